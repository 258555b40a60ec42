package render

import (
	"image"
	imagedraw "image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium/internal/picture/canvas"
)

const atlasSide = 2048

// whiteTexel is the middle of the white square that starts the atlas.
var whiteTexel = image.Pt(3, 3)

// atlas packs sprites and glyphs into one texture, in rows. When it is full it starts again.
type atlas struct {
	texture *ebiten.Image
	sprites map[canvas.Sprite]image.Rectangle
	glyphs  map[*image.Alpha]image.Rectangle
	next    image.Point
	bottom  int    // of the present row
	flush   func() // draws what still needs the texture as it is
}

func newAtlas(flush func()) *atlas {
	a := &atlas{texture: ebiten.NewImage(atlasSide, atlasSide), flush: flush}
	a.reset()
	return a
}

func (a *atlas) reset() {
	a.sprites, a.glyphs = map[canvas.Sprite]image.Rectangle{}, map[*image.Alpha]image.Rectangle{}
	a.next, a.bottom = image.Point{}, 0
	a.add(image.White, image.Rect(0, 0, 4, 4))
}

// add copies part of a bitmap in, with a clear border so that its neighbours do not bleed into it.
func (a *atlas) add(bitmap image.Image, part image.Rectangle) image.Rectangle {
	size := image.Pt(min(part.Dx()+2, atlasSide), min(part.Dy()+2, atlasSide/2))
	if a.next.X+size.X > atlasSide {
		a.next = image.Pt(0, a.bottom)
	}
	if a.next.Y+size.Y > atlasSide {
		a.flush()
		a.reset()
		return a.add(bitmap, part)
	}
	bordered := image.NewRGBA(image.Rectangle{Min: a.next, Max: a.next.Add(size)})
	inner := bordered.Rect.Inset(1)
	imagedraw.Draw(bordered, inner, bitmap, part.Min, imagedraw.Src)
	a.texture.SubImage(bordered.Rect).(*ebiten.Image).WritePixels(bordered.Pix)
	a.next.X, a.bottom = bordered.Rect.Max.X, max(a.bottom, bordered.Rect.Max.Y)
	return inner
}

func (a *atlas) sprite(s canvas.Sprite) image.Rectangle {
	part, found := a.sprites[s]
	if !found {
		bitmap := s.Image()
		part = a.add(bitmap, bitmap.Rect)
		a.sprites[s] = part
	}
	return part
}

func (a *atlas) glyph(mask *image.Alpha) image.Rectangle {
	part, found := a.glyphs[mask]
	if !found {
		part = a.add(mask, mask.Rect)
		a.glyphs[mask] = part
	}
	return part
}
