package maps

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
)

// tint multiplies red, green, blue and opacity.
type tint [4]float64

var noTint = tint{1, 1, 1, 1}

// times returns t with a further colour, unless that is the zero value, and opacity.
func (t tint) times(c color.NRGBA, opacity float64) tint {
	if c != (color.NRGBA{}) {
		for i, level := range [4]uint8{c.R, c.G, c.B, c.A} {
			t[i] *= float64(level) / 255
		}
	}
	t[3] *= min(max(opacity, 0), 1)
	return t
}

// spriteKey says how a part of an image is to look.
type spriteKey struct {
	from  image.Image
	part  image.Rectangle
	size  image.Point
	flips gid
	tint  tint
}

// sprite returns a part of an image scaled, flipped and tinted, or nil if there is nothing to draw.
func (p *painter) sprite(key spriteKey) *image.RGBA {
	if made, ok := p.sprites[key]; ok || key.part.Empty() || p.painted > maxPainted || key.size.X > (maxSprites-p.kept)/key.size.Y {
		return made
	}
	p.kept += key.size.X*key.size.Y + 16*leastCharge
	p.painted += key.part.Dx() * key.part.Dy()
	upright := image.NewRGBA(image.Rectangle{Max: key.size})
	if key.flips&flipDiagonal != 0 {
		upright = image.NewRGBA(image.Rect(0, 0, key.size.Y, key.size.X))
	}
	var scaler draw.Scaler = draw.NearestNeighbor // keeps pixel art crisp
	if upright.Rect.Dx() < key.part.Dx() && upright.Rect.Dy() <= key.part.Dy() {
		scaler = draw.BiLinear
	}
	scaler.Scale(upright, upright.Rect, key.from, key.part, draw.Src, nil)
	made := image.NewRGBA(image.Rectangle{Max: key.size})
	for y := range key.size.Y {
		for x := range key.size.X {
			from := image.Pt(x, y)
			if key.flips&flipX != 0 {
				from.X = key.size.X - 1 - x
			}
			if key.flips&flipY != 0 {
				from.Y = key.size.Y - 1 - y
			}
			if key.flips&flipDiagonal != 0 {
				from.X, from.Y = from.Y, from.X
			}
			c, t := upright.RGBAAt(from.X, from.Y), key.tint
			made.SetRGBA(x, y, color.RGBA{
				R: uint8(float64(c.R) * t[0] * t[3]), G: uint8(float64(c.G) * t[1] * t[3]),
				B: uint8(float64(c.B) * t[2] * t[3]), A: uint8(float64(c.A) * t[3]),
			})
		}
	}
	p.sprites[key] = made
	return made
}
