package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// The numbers of local avoidance, tuned on crowds that cross in a door and in the open. A gap between two bodies is
// a share of the sum of their radii.
const (
	queueGap    = 0.45 // left behind somebody who is held up
	catchUp     = 0.56 // the share of its speed with which a body closes a unit of gap beyond that
	elbowGap    = 1.0  // nearer than this, bodies that are on the move edge apart
	elbowPush   = 0.38 // at this share of the other's speed, when they touch
	inLine      = 1.25 // how far to the side, in sums of radii, another body is still in the way
	sameWay     = 0.45 // the least cosine between the wishes of two who go the same way
	veerHorizon = 0.87 // seconds ahead in which a body turns aside for others
	keepRight   = 1.65 // the most that it goes sideways for oncoming bodies, per unit of its speed
	waitingVeer = 0.33 // the share of that which is left when it has to wait
	goRound     = 1.2  // the most that it goes sideways for one who stands
	reaction    = 0.05 // seconds over which it takes up a change of wish, without which it would shiver
	comfort     = 1.07 // ORCA takes bodies to be so much wider
	longHorizon = 0.55 // seconds for which ORCA avoids collisions
	slowHorizon = 0.16 // the same, between bodies that shuffle along together
	wallHorizon = 0.08 // the same, for walls
)

// manners returns the velocity that the body asks for among others, when alone it would ask for want.
//
// They keep a crowd flowing: a body keeps to the right, queues and does not push, keeps some elbow room, goes round
// those who stand, and steps aside for those who have the right of way. They do not undo a jam.
func (b *Body) manners(want geom.Vec, others []Solid) geom.Vec {
	way, speed := split(want)
	pace, veer, dodge, nearest := 1.0, 0.0, 0.0, 0.0
	var nudge geom.Vec
	for i := range others {
		other := &others[i]
		offset, room := other.Pos.Sub(b.Pos), max(b.Radius+other.Radius, tiny)
		if wide := 1.001 * room; offset.Len2() > (1+elbowGap)*(1+elbowGap)*wide*wide && (speed > 0 || other.Rank <= 0) &&
			(math.Abs(way.Cross(offset)) > inLine*wide || way.Dot(offset) <= 0) { // most are neither close nor in the way
			continue
		}
		toward, distance := split(offset)
		gap := max(distance/room-1, 0)
		theirs, urge := split(other.Want)

		if gap < elbowGap && other.Rank >= 0 {
			nudge = nudge.Sub(toward.Scale((1 - gap/elbowGap) * elbowPush * max(urge, other.Vel.Len())))
		}
		if speed == 0 && other.Rank > 0 && theirs.Dot(toward) < 0 {
			// It steps out of their line, or it would be driven along in front of them.
			depth, nearness := inLine-math.Abs(theirs.Cross(toward))*distance/room, 1-gap*room/(urge+room)
			side := theirs.Perp().Scale(math.Copysign(1, toward.Cross(theirs)-tiny))
			nudge = nudge.Add(side.Scale(urge * max(depth, 0) * max(nearness, 0)))
		}

		aside := math.Abs(way.Cross(toward)) * distance / room
		if way.Dot(toward) <= 0 || aside > inLine {
			continue
		}
		switch nearness := 1 - gap*room/(float64(veerHorizon*speed)+room); {
		case urge == 0:
			if aside < 1 && nearness > nearest && other.Rank >= 0 {
				nearest, dodge = nearness, math.Copysign(nearness*(1-aside), tiny-way.Cross(toward))
			}
		case theirs.Dot(way) <= sameWay: // oncoming or crossing
			if other.Rank >= 0 {
				veer = max(veer, nearness)
			}
		case theirs.Add(way).Dot(toward) > 0: // in front, and going the same way
			flowing := max(other.Vel.Dot(theirs), 0) / urge // 0 if it is held up, 1 if not
			pace = min(pace, flowing+float64(catchUp*(gap-queueGap)))
			if urge < 0.9*speed { // slower by choice, so overtake
				veer = max(veer, 0.2*(1-aside)*(1-urge/speed)/(1+gap))
			}
		}
	}
	if pace == 1 && veer == 0 && dodge == 0 {
		return want.Add(nudge)
	}
	// Even a body that must wait may step aside.
	pace = max(pace, 0)
	sideways := float64(keepRight*veer*(waitingVeer+float64((1-waitingVeer)*pace))) + float64(goRound*dodge*pace)
	return want.Scale(pace).Add(want.Perp().Scale(sideways)).Limit(speed).Add(nudge)
}
