package canvas

import (
	"image"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// Sprite names a bitmap of a figure. It is comparable, to serve as the key of a cache.
type Sprite struct {
	Figure *draw.Figure
	Tint   draw.Color // opaque
	Side   int        // in pixels
}

// SpriteMargin is how much farther a sprite reaches than its figure, to leave room for outlines.
const SpriteMargin = 1.08

// SpriteFor returns the sprite that serves a figure drawn with the given radius in pixels.
// There are few sizes, so zooming makes few sprites.
func SpriteFor(figure *draw.Figure, tint draw.Color, radius float64) Sprite {
	const largest = 512
	side := 4
	for side < largest && float64(side) < 2.5*radius {
		if side&(side-1) == 0 {
			side += side / 2
		} else {
			side += side / 3
		}
	}
	return Sprite{figure, tint | 0xff, side}
}

// Image draws the sprite.
func (s Sprite) Image() *image.RGBA {
	var sketch draw.List
	s.Figure.Sketch(&sketch, s.Tint)
	const span = 2 * draw.Reach * SpriteMargin
	c := New(s.Side, s.Side, float64(s.Side)/span)
	c.Paint(&sketch, draw.Camera{Screen: geom.R(0, 0, span, span), Zoom: 1})
	return c.Image()
}
