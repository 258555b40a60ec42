package ui

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// The icons of buttons.
var (
	PlayIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		l.Polygon(bold(ink), geom.V(-26, -36), geom.V(36, 0), geom.V(-26, 36))
	}}

	PauseIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		l.Rect(geom.R(-32, -38, 23, 76), 5, draw.Style{Fill: ink})
		l.Rect(geom.R(9, -38, 23, 76), 5, draw.Style{Fill: ink})
	}}

	StepIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		l.Polygon(bold(ink), geom.V(-32, -30), geom.V(12, 0), geom.V(-32, 30))
		l.Line(stroke(ink), geom.V(30, -30), geom.V(30, 30))
	}}

	RestartIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		var arc []geom.Vec
		for degrees := -125.0; degrees < 170; degrees += 10 {
			arc = append(arc, geom.Direction(degrees).Scale(35))
		}
		l.Line(stroke(ink), arc...)
		l.Polygon(bold(ink), geom.V(-38, -44), geom.V(-38, -12), geom.V(-6, -12))
	}}

	ScenesIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		for _, corner := range [...]geom.Vec{{X: -40, Y: -40}, {X: 6, Y: -40}, {X: -40, Y: 6}, {X: 6, Y: 6}} {
			l.Rect(geom.R(corner.X, corner.Y, 34, 34), 8, draw.Style{Fill: ink})
		}
	}}

	FitIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		for degrees := 0.0; degrees < 360; degrees += 90 {
			turn := geom.Direction(degrees)
			l.Line(stroke(ink), geom.V(16, 36).Rotate(turn), geom.V(36, 36).Rotate(turn), geom.V(36, 16).Rotate(turn))
		}
	}}

	UpIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		l.Line(stroke(ink), geom.V(-32, 16), geom.V(0, -16), geom.V(32, 16))
	}}

	DownIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		l.Line(stroke(ink), geom.V(-32, -16), geom.V(0, 16), geom.V(32, -16))
	}}

	CloseIcon = &draw.Figure{Sketch: func(l *draw.List, ink draw.Color) {
		l.Line(stroke(ink), geom.V(-26, -26), geom.V(26, 26))
		l.Line(stroke(ink), geom.V(26, -26), geom.V(-26, 26))
	}}
)

func bold(ink draw.Color) draw.Style   { return draw.Style{Fill: ink, Stroke: ink, Width: 8} }
func stroke(ink draw.Color) draw.Style { return draw.Style{Stroke: ink, Width: 13} }
