// Package viewtest serves the tests of what is drawn. It reads a frame as a person would, so that they find
// things by their text, and gives them a display.
// Of Terrarium's packages it imports only internal/picture/canvas, view/draw and ecs/geom.
package viewtest

import (
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

// Frame is what is on the screen.
type Frame struct {
	Texts  []Text      // in the order painted
	Camera draw.Camera // of the first list
	Stamps int
}

// Text is a line of text, and the left end of its middle line.
type Text struct {
	Text string
	At   geom.Vec
}

// Reader reads frames. The zero Reader is ready to use.
type Reader struct{ canvas.Type }

// Read takes in the lists that paint hands over.
func (r *Reader) Read(paint func(func(*draw.List, draw.Camera))) Frame {
	p := &painter{Type: &r.Type}
	paint(func(list *draw.List, camera draw.Camera) {
		if p.Camera.Zoom == 0 {
			p.Camera = camera
		}
		list.Paint(p, camera)
	})
	return p.Frame
}

// Find returns a point on the topmost text that is exactly this.
func (f Frame) Find(text string) (at geom.Vec, found bool) {
	for _, t := range f.Texts {
		if t.Text == text {
			at, found = t.At.Add(geom.V(3, 0)), true
		}
	}
	return at, found
}

// String joins the texts with spaces, which also joins the lines of a paragraph.
func (f Frame) String() string {
	var all strings.Builder
	for _, t := range f.Texts {
		all.WriteString(t.Text + " ")
	}
	return all.String()
}

// Shows reports whether the words are anywhere on the screen.
func (f Frame) Shows(words string) bool { return strings.Contains(f.String(), words) }

// Slider returns a point a share of the way along the slider of a param.
func (f Frame) Slider(param string, share float64) (at geom.Vec, found bool) {
	const below, length = 21, 278
	at, found = f.Find(param)
	return at.Add(geom.V(4+share*length, below)), found
}

// Timeline returns a point a share of the way along the timeline.
func (f Frame) Timeline(share float64) geom.Vec {
	const afterClock, beforeSave = 111, 266
	save, _ := f.Find("Save")
	return geom.V(afterClock+share*(save.X-beforeSave-afterClock), save.Y)
}

type painter struct {
	*canvas.Type
	Frame
}

func (*painter) Clip(geom.Rect)                               {}
func (*painter) Fill([]geom.Vec, draw.Color)                  {}
func (*painter) Stroke([]geom.Vec, bool, float64, draw.Color) {}
func (*painter) Image(draw.Image)                             {}

func (p *painter) Stamp(*draw.Figure, geom.Vec, geom.Vec, geom.Vec, draw.Color) { p.Stamps++ }

func (p *painter) Text(text string, at geom.Vec, font draw.Font, _ draw.Color) {
	p.Texts = append(p.Texts, Text{text, at.Sub(geom.V(0, 0.35*font.Size))})
}
