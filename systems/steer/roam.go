package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Wander roams at top speed in smooth curves. The caller keeps bend, which begins at 0,
// and passes dice that differ from tick to tick and from body to body.
func Wander(b *Body, bend *float64, dice geom.Dice) geom.Vec {
	const sharpest = 2 // radians/s
	// A random walk that is drawn back to 0 in about a second, whatever the length of a tick.
	fade := min(b.Tick, 1)
	*bend = clamp(float64(*bend*(1-fade))+float64(dice.With(0).Between(-1.2, 1.2)*math.Sqrt(fade)), -1, 1)
	course := b.course()
	sideways := *bend * min(sharpest*b.Speed, b.Force/2)
	return Ease(b, course.Scale(b.Speed)).Add(course.Perp().Scale(sideways))
}

// Contain turns the body before it leaves an area, and brings it back if it is outside. Elsewhere the force is
// zero. It grows to several times the body's force, so that it prevails in a blend.
func Contain(b *Body, area geom.Rect) geom.Vec {
	size := area.Size()
	return b.turnBack(geom.V(
		b.alarm(b.Pos.X-area.Min.X, -b.Vel.X, size.X)-b.alarm(area.Max.X-b.Pos.X, b.Vel.X, size.X),
		b.alarm(b.Pos.Y-area.Min.Y, -b.Vel.Y, size.Y)-b.alarm(area.Max.Y-b.Pos.Y, b.Vel.Y, size.Y),
	))
}

// ContainCircle is [Contain] for a round area.
func ContainCircle(b *Body, area geom.Circle) geom.Vec {
	out, distance := split(b.Pos.Sub(area.Center))
	if distance == 0 {
		out = b.course()
	}
	// The rim curves in to meet a body that moves along it.
	along := math.Abs(out.Cross(b.Vel))
	speed := out.Dot(b.Vel) + float64(along*min(b.swerve(along)/max(area.Radius, tiny), 1))
	return b.turnBack(out.Scale(-b.alarm(area.Radius-distance, speed, 2*area.Radius)))
}

// alarm says how urgent it is to turn from an edge that lies a gap away and nears at a speed. Width is that of the area.
func (b *Body) alarm(gap, speed, width float64) float64 {
	margin := min(b.Radius+float64(0.1*b.Speed), float64(width/4))
	need := func(speed float64) float64 { return margin + float64(1.5*b.swerve(speed)) + float64(0.2*speed) }
	urgency := 0.0
	if need := need(max(speed, 0)); gap < need {
		urgency = min(5*(need-gap)/max(need, tiny), 4)
	}
	// It goes on turning until it heads away from the edge, or it would run along it for ever.
	if parting := float64(0.6 * b.Vel.Len()); speed > -parting && gap < min(need(parting), width/4) {
		urgency = max(urgency, min(2*(speed+parting), parting)/max(b.Speed, parting))
	}
	return urgency
}

// turnBack returns a force along inward, whose length is the urgency. Head on, a push alone would
// only stop the body, so it also turns it.
func (b *Body) turnBack(inward geom.Vec) geom.Vec {
	if inward == (geom.Vec{}) {
		return inward
	}
	course := b.course()
	if against := -inward.Dot(course); against > 0 {
		inward = inward.Add(course.Perp().Scale(math.Copysign(against/2, course.Cross(inward)+tiny)))
	}
	return inward.Scale(b.Force)
}

// FollowWall goes along the nearest wall and round its corners, with a gap between the wall and the body's rim.
// With no wall near it goes straight on. The caller keeps side, which begins at 0.
func FollowWall(b *Body, walls Walls, gap float64, side *float64) geom.Vec {
	keep := b.Radius + gap
	wall, found := walls.NearestWall(b.Pos, float64(3*keep)+float64(2*b.swerve(b.Speed)))
	out, distance := split(b.Pos.Sub(wall.Point))
	if !found || distance == 0 {
		*side = 0
		return Ease(b, b.course().Scale(b.Speed))
	}
	if *side == 0 {
		*side = math.Copysign(1, out.Cross(b.course())+tiny)
	}

	// Trace the line at the right gap ahead: aim at its second step, and slow for its first bend.
	const maxSteps = 24
	step, along := float64(keep/4), out.Perp().Scale(*side)
	point, aim := wall.Point.Add(out.Scale(keep)), geom.Vec{}
	pace, first := b.Speed, along
	for i := 0.0; i < maxSteps && (i < 2 || i*step < b.swerve(b.Speed)+keep); i++ {
		point = point.Add(along.Scale(step))
		for range 2 { // in a corner, one wall and then the other
			if wall, found = walls.NearestWall(point, 2*keep); found {
				out, _ = split(point.Sub(wall.Point))
				point = wall.Point.Add(out.Scale(keep))
				if turned := out.Perp().Scale(*side); *side*along.Cross(turned) < -0.5 {
					along = turned
					break
				}
			}
			along = out.Perp().Scale(*side)
		}
		if i < 2 {
			aim = point
		}
		if along.Dot(first) < 0.9 {
			pace = min(pace, b.slowingTo(b.circling(keep/2), max(i-1, 0)*step))
		}
	}
	way, _ := split(aim.Sub(b.Pos))
	if distance > 1.5*keep {
		pace = min(pace, b.slowingTo(b.circling(keep/2), distance-float64(1.5*keep)))
	}
	return Reach(b, way.Scale(pace)).Limit(b.Force)
}
