package ui

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// key draws the body of a button, and returns the colour for what is written on it.
func (k *Kit) key(id string, r geom.Rect, lit bool) (ink draw.Color, clicked bool) {
	color, ink := Raised, Bright
	if lit {
		color, ink = Accent, Sunken
	}
	if clicked = k.Clicked(id, r); k.grabbed == id {
		color = color.Shade(-0.2)
	} else if k.Over(r) {
		color = color.Shade(0.1)
	}
	k.Fill(r, Corner, color)
	return ink, clicked
}

// Button reports whether it was clicked. Its label must differ from those of the other buttons on show.
func (k *Kit) Button(r geom.Rect, label string, lit bool) bool {
	ink, clicked := k.key("button "+label, r, lit)
	k.Text(Inset(r, 3, 0), label, Strong, ink, Center)
	return clicked
}

// IconButton is a button that shows an icon, and a hint when the mouse is on it.
func (k *Kit) IconButton(r geom.Rect, icon *draw.Figure, hint string, lit bool) bool {
	ink, clicked := k.key("button "+hint, r, lit)
	k.List.Stamp(icon, r.Center(), geom.Vec{}, 8, ink)
	k.Tip(r, hint)
	return clicked
}

// Toggle is a check box with a label. It reports whether it changed on.
func (k *Kit) Toggle(r geom.Rect, label string, on *bool) bool {
	clicked := k.Clicked("toggle "+label, r)
	if clicked {
		*on = !*on
	}
	box, color := geom.R(r.Min.X, math.Round(r.Center().Y-8), 16, 16), Raised.Shade(0.06)
	if *on {
		color = Accent
	}
	if k.Over(r) {
		color = color.Shade(0.12)
	}
	k.Fill(box, 4, color)
	if at := box.Min; *on {
		k.List.Line(draw.Style{Stroke: Sunken, Width: 2}, at.Add(geom.V(4, 8.5)), at.Add(geom.V(7, 11.5)), at.Add(geom.V(12, 5)))
	}
	r.Min.X += 23
	k.Text(r, label, Body, Bright, Left)
	return clicked
}

// Slider shows a value between low and high. While it is held it returns the value under the mouse,
// rounded to a whole number of steps, and true.
func (k *Kit) Slider(id string, r geom.Rect, value, low, high, step float64) (float64, bool) {
	const knob = 7
	track := geom.R(r.Min.X+knob, math.Round(r.Center().Y-2), r.Size().X-2*knob, 4)
	held := k.Grab("slider "+id, r) && !k.mayBeSwipe()
	if held {
		share := (k.In.Mouse.X - track.Min.X) / track.Size().X
		steps := math.Round((low + share*(high-low)) / step)
		value = steps * step
		if step < 1 {
			value = steps / math.Round(1/step) // 3/10 is 0.3, and 3 times 0.1 is not
		}
		value = min(max(value, low), high)
	}
	share := 0.0
	if high > low {
		share = min(max((value-low)/(high-low), 0), 1)
	}
	at := geom.V(track.Min.X+share*track.Size().X, track.Center().Y)
	k.Fill(Inset(track, -knob, 0), 2, Rule)
	k.Fill(geom.Rect{Min: geom.V(r.Min.X, track.Min.Y), Max: geom.V(at.X, track.Max.Y)}, 2, Accent)
	if held || k.Over(r) {
		k.List.Circle(at, knob+4, draw.Style{Fill: Accent.Fade(0.25)})
	}
	k.List.Circle(at, knob, draw.Style{Fill: Bright})
	return value, held
}

// Step returns the power of ten that cuts a slider's range into between 100 and 1,000 steps.
func Step(low, high float64) float64 {
	if !(high > low) {
		return 1
	}
	return math.Pow(10, math.Floor(math.Log10(high-low))-2)
}
