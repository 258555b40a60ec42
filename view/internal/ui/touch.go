package ui

import "github.com/terrarium/terrarium/ecs/geom"

// TapSlack is how far a finger may slip, in points, and still make a tap.
const TapSlack = 10

// gesture is what the fingers have done since the first of them came down.
type gesture struct {
	fingers     int
	start, last geom.Vec // of one finger, or of the point between two
	spread      float64  // the distance between two
	seconds     float64

	step geom.Vec // the movement in this frame
	zoom float64  // the factor by which the spread grew in this frame

	moved   bool // too far for a tap
	upright bool // it set out more up or down than sideways
	pinched bool // there has been a second finger
}

// followFingers lets one finger stand in for the mouse. A second one takes the press away from whatever had it.
func (k *Kit) followFingers() {
	in, g := &k.In, &k.gesture
	before, at, spread := g.fingers, g.last, 0.0
	if len(in.Fingers) > 0 {
		at = in.Fingers[0]
	}
	if len(in.Fingers) > 1 {
		at, spread = at.Lerp(in.Fingers[1], 0.5), at.Dist(in.Fingers[1])
	}
	in.Mouse, in.Down, in.Pressed = at, len(in.Fingers) > 0, len(in.Fingers) > 0 && before == 0
	if in.Pressed {
		*g = gesture{start: at}
	}
	if g.step, g.zoom = (geom.Vec{}), 1; len(in.Fingers) == before {
		g.step = at.Sub(g.last)
		if spread > 0 && g.spread > 0 {
			g.zoom = spread / g.spread
		}
	}
	g.fingers, g.last, g.spread, g.seconds = len(in.Fingers), at, spread, g.seconds+in.Seconds
	if way := at.Sub(g.start); !g.moved && way.Len() > TapSlack {
		g.moved, g.upright = true, way.Y*way.Y > way.X*way.X
	}
	if g.fingers > 1 {
		g.pinched, g.moved, k.grabbed = true, true, "pinch"
	}
}

// Pinch returns how far a pinch that began on r has moved in this frame, and by what factor it has widened.
func (k *Kit) Pinch(r geom.Rect) (step geom.Vec, zoom float64, pinching bool) {
	g := &k.gesture
	return g.step, g.zoom, !k.deaf && k.In.Down && g.pinched && r.Contains(g.start)
}

// mayBeSwipe reports whether a finger is down and has not yet shown where it is going.
func (k *Kit) mayBeSwipe() bool { return k.In.Touch && k.In.Down && !k.gesture.moved }

// restsOn reports whether a finger has been held still on r, which is how a finger points.
func (k *Kit) restsOn(r geom.Rect) bool {
	const wait = 0.4 // seconds
	return k.mayBeSwipe() && k.gesture.seconds > wait && k.reaches(r)
}
