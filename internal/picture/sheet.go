package picture

import (
	"image"
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

// Backdrop is the colour of what lies outside the world.
const Backdrop draw.Color = 0x272d38ff

// sheetSize is the most room that a picture gives the world, in points, and the pixels to a point.
type sheetSize struct{ width, height, density float64 }

var (
	stillSize = sheetSize{960, 720, 1.5}
	filmSize  = sheetSize{720, 540, 1}
)

// sheet is a picture of a whole world with a caption under it.
type sheet struct {
	canvas *canvas.Canvas
	camera draw.Camera
}

const sheetMargin, captionHeight = 12, 22

func newSheet(world geom.Rect, size sheetSize) *sheet {
	const leastWidth, leastHeight = 320, 60
	zoom := draw.Fit(world, geom.R(0, 0, size.width, size.height)).Zoom
	shown := world.Size().Scale(zoom)
	width := math.Ceil(max(shown.X, leastWidth)/2)*2 + 2*sheetMargin
	height := math.Ceil(max(shown.Y, leastHeight)/2)*2 + 2*sheetMargin
	s := &sheet{
		canvas: canvas.New(int(width*size.density), int((height+captionHeight)*size.density), size.density),
		camera: draw.Camera{Screen: geom.R(0, 0, width, height), Center: world.Center(), Zoom: zoom},
	}
	s.canvas.Clear(Backdrop)
	return s
}

// captioned writes the caption, and returns the canvas's own pixels.
func (s *sheet) captioned(caption string) *image.RGBA {
	var list draw.List
	list.Label(draw.Label{
		Text: caption, At: geom.V(sheetMargin, s.camera.Screen.Max.Y+5), Align: geom.V(1, 0),
		Font: draw.Font{Size: 13}, Color: draw.Paper.Fade(0.9),
	})
	s.canvas.Paint(&list, draw.Fit(s.canvas.Screen(), s.canvas.Screen()))
	return s.canvas.Image()
}

// Image returns a picture of a whole world as it is now.
func Image(w *core.World, o Options) image.Image {
	var list draw.List
	p := New(w, nil)
	s := newSheet(p.stage.bounds(), stillSize)
	p.Draw(&list, s.camera, o)
	s.canvas.Paint(&list, s.camera)
	return s.captioned(p.Clock())
}

// Thumbnail returns a small picture, with no labels, of the middle of a world.
func Thumbnail(w *core.World, width, height int) image.Image {
	const density = 0.6 // as if it were larger, so that the ground keeps its detail
	var list draw.List
	p, c := New(w, nil), canvas.New(width, height, density)
	camera := draw.Fit(p.stage.bounds(), c.Screen())
	camera.Zoom = max(camera.Screen.Max.X/w.Space.Size.X, camera.Screen.Max.Y/w.Space.Size.Y)
	if p.stage.scene.Map == nil { // bare ground goes on past the edges, so nothing need be cut off
		c.Clear(plainGround)
		camera = draw.Fit(p.stage.bounds(), c.Screen())
	}
	p.Draw(&list, camera, Options{Layers: Scenery | Figures | Paths | Heat})
	c.Paint(&list, camera)
	return c.Image()
}
