package ui

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

type scroll struct {
	offset, height, grip float64
	speed                float64 // at which a swipe has left it moving, in points a second
}

// Scroll shows as much of a tall column as fits in r. The contents take their room with [Area.Top].
func (k *Kit) Scroll(id string, r geom.Rect, margin float64, contents func(column *Area)) {
	if k.scrolls == nil {
		k.scrolls = map[string]*scroll{}
	}
	s := k.scrolls[id]
	if s == nil {
		s = &scroll{}
		k.scrolls[id] = s
	}
	spare := max(0, s.height-r.Size().Y)
	if k.Over(r) {
		s.offset -= 48 * k.In.Wheel
	}
	k.swipe(id+" swipe", r, s)
	if spare > 0 {
		k.scrollBar(id, r, s)
	}
	if within := min(max(s.offset, 0), spare); within != s.offset {
		s.offset, s.speed = within, 0
	}

	outer, top := k.clip, r.Min.Y-math.Round(s.offset)
	k.clip = r
	k.List.Clip(r)
	column := Area{geom.R(r.Min.X+margin, top, r.Size().X-2*margin, 0)}
	contents(&column)
	s.height = column.Min.Y - top + margin
	k.clip = outer
	k.List.Clip(outer)
}

// swipe lets a finger that goes up or down move the column, whatever widget it came down on.
func (k *Kit) swipe(id string, r geom.Rect, s *scroll) {
	const slowest, friction = 60, 3 // points a second, and per second
	g := &k.gesture
	if k.In.Touch && k.In.Down && !k.deaf && !g.pinched && r.Contains(g.start) && (g.upright || s.speed != 0) {
		k.grabbed = id
	}
	if k.grabbed != id {
		s.offset, s.speed = s.offset+s.speed*k.In.Seconds, s.speed*math.Exp(-friction*k.In.Seconds)
	} else if k.In.Down && k.In.Seconds > 0 {
		s.offset, s.speed = s.offset-g.step.Y, (s.speed-g.step.Y/k.In.Seconds)/2
	}
	if math.Abs(s.speed) < slowest {
		s.speed = 0
	}
}

func (k *Kit) scrollBar(id string, r geom.Rect, s *scroll) {
	room := r.Size().Y
	length := max(24, room*room/s.height)
	perPoint := (s.height - room) / max(room-length, 1)
	thumb := geom.R(r.Max.X-10, r.Min.Y+min(max(s.offset/perPoint, 0), room-length), 10, length)
	color := Rule.Shade(0.1)
	if !k.In.Touch && k.Grab(id+" bar", thumb) {
		if k.In.Pressed {
			s.grip = k.In.Mouse.Y - thumb.Min.Y
		}
		s.offset, color = (k.In.Mouse.Y-s.grip-r.Min.Y)*perPoint, Dim
	}
	k.Fill(Inset(thumb, 3, 2), 2, color)
}

// IfVisible draws a costly part of a scrolling column only while it is in view. Otherwise it leaves the room
// that the part last took.
func (k *Kit) IfVisible(id string, column *Area, part func()) {
	if k.heights == nil {
		k.heights = map[string]float64{}
	}
	top, height := column.Min.Y, max(k.heights[id], LineHeight(Body))
	if !k.Shows(geom.R(0, top, 0, height)) {
		column.Top(height)
		return
	}
	part()
	k.heights[id] = column.Min.Y - top
}
