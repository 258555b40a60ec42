package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// Canvas is a bitmap that lists are painted on. It starts out transparent.
type Canvas struct{ painter painter }

// New returns a canvas of so many pixels, with density pixels to a point.
func New(width, height int, density float64) *Canvas {
	whole := image.NewRGBA(image.Rect(0, 0, width, height))
	return &Canvas{painter{whole: whole, density: density, sprites: map[Sprite]*image.RGBA{}}}
}

// Screen returns the canvas's extent in points.
func (c *Canvas) Screen() geom.Rect {
	size := c.painter.whole.Rect.Size()
	return geom.Rect{Max: geom.V(float64(size.X), float64(size.Y)).Scale(1 / c.painter.density)}
}

// Clear fills the canvas with one colour.
func (c *Canvas) Clear(background draw.Color) {
	xdraw.Draw(c.painter.whole, c.painter.whole.Rect, image.NewUniform(background), image.Point{}, xdraw.Src)
}

// Paint paints what the camera sees of a list over what is there.
func (c *Canvas) Paint(list *draw.List, camera draw.Camera) { list.Paint(&c.painter, camera) }

// Image returns the canvas's own pixels, which later painting changes.
func (c *Canvas) Image() *image.RGBA { return c.painter.whole }

// painter implements draw.Painter.
type painter struct {
	whole   *image.RGBA
	density float64
	target  *image.RGBA // the part of whole that is inside the clip
	paths   *gg.Context // draws on target, with (0, 0) at its corner
	sprites map[Sprite]*image.RGBA
	letters Type
}

// Pixels returns the pixels that a rectangle in points covers.
func Pixels(r geom.Rect, density float64) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v * density)) }
	return image.Rect(round(r.Min.X), round(r.Min.Y), round(r.Max.X), round(r.Max.Y))
}

func (p *painter) Clip(r geom.Rect) {
	p.target = p.whole.SubImage(Pixels(r, p.density)).(*image.RGBA)
	fromZero := *p.target // gg takes every image to start at (0, 0)
	fromZero.Rect = fromZero.Rect.Sub(fromZero.Rect.Min)
	p.paths = gg.NewContextForRGBA(&fromZero)
}

func (p *painter) trace(points []geom.Vec, c draw.Color) {
	corner := p.target.Rect.Min
	for _, point := range points {
		p.paths.LineTo(point.X*p.density-float64(corner.X), point.Y*p.density-float64(corner.Y))
	}
	p.paths.SetColor(c.NRGBA())
}

func (p *painter) Fill(corners []geom.Vec, c draw.Color) {
	p.trace(corners, c)
	p.paths.Fill()
}

func (p *painter) Stroke(points []geom.Vec, closed bool, width float64, c draw.Color) {
	p.trace(points, c)
	if closed {
		p.paths.ClosePath()
	}
	p.paths.SetLineWidth(width * p.density)
	p.paths.Stroke()
}

func (p *painter) Stamp(figure *draw.Figure, center, across, down geom.Vec, tint draw.Color) {
	const maxSprites = 512
	sprite := SpriteFor(figure, tint, across.Len()*p.density)
	bitmap := p.sprites[sprite]
	if bitmap == nil {
		if len(p.sprites) == maxSprites {
			clear(p.sprites)
		}
		bitmap = sprite.Image()
		p.sprites[sprite] = bitmap
	}
	across, down = across.Scale(SpriteMargin), down.Scale(SpriteMargin)
	p.Image(draw.Image{
		Source: bitmap, Part: bitmap.Rect, Smooth: true, Transparency: 1 - float64(tint&0xff)/0xff,
		Origin: center.Sub(across).Sub(down), Across: across.Scale(2), Down: down.Scale(2),
	})
}

func (p *painter) Image(placed draw.Image) {
	part := placed.Part
	across := placed.Across.Scale(p.density / float64(part.Dx()))
	down := placed.Down.Scale(p.density / float64(part.Dy()))
	if across.Cross(down) == 0 {
		return
	}
	origin := placed.Origin.Scale(p.density).Sub(across.Scale(float64(part.Min.X))).Sub(down.Scale(float64(part.Min.Y)))
	var sampler xdraw.Transformer = xdraw.NearestNeighbor
	switch enlarged := across.Len(); {
	case enlarged < 0.5:
		sampler = xdraw.BiLinear // slower, but it looks at every pixel
	case enlarged < 1 || placed.Smooth:
		sampler = xdraw.ApproxBiLinear
	}
	var options xdraw.Options
	if placed.Transparency > 0 {
		options.SrcMask = image.NewUniform(color.Alpha{A: uint8(255 * max(0, 1-placed.Transparency))})
	}
	sampler.Transform(p.target, f64.Aff3{across.X, down.X, origin.X, across.Y, down.Y, origin.Y}, placed.Source, part, xdraw.Over, &options)
}

func (p *painter) Text(text string, at geom.Vec, font draw.Font, c draw.Color) {
	font.Size *= p.density
	ink := image.NewUniform(c)
	p.letters.Set(text, at.Scale(p.density), font, func(mask *image.Alpha, offset image.Point) {
		xdraw.DrawMask(p.target, mask.Rect.Add(offset), ink, image.Point{}, mask, mask.Rect.Min, xdraw.Over)
	})
}

func (p *painter) Measure(text string, font draw.Font) float64 {
	font.Size *= p.density
	return p.letters.Measure(text, font) / p.density
}
