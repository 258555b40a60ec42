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
	slower      = 0.9  // a body overtakes one who wants less than this share of its speed
	overtake    = 0.2  // the share of keepRight with which it does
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
	var c courtesy
	c.way, c.speed = split(want)
	if c.weigh(b, others); c.pace == 1 && c.veer == 0 && c.dodge == 0 {
		return want.Add(c.nudge)
	}
	// Even a body that must wait may step aside.
	pace := max(c.pace, 0)
	sideways := float64(keepRight*c.veer*(waitingVeer+float64((1-waitingVeer)*pace))) + float64(goRound*c.dodge*pace)
	return want.Scale(pace).Add(want.Perp().Scale(sideways)).Limit(c.speed).Add(c.nudge)
}

// courtesy is what the others ask of a body that wants to go one way at some speed. The assembly reads the fields by name.
type courtesy struct {
	way   geom.Vec
	speed float64
	// pace is the share of its speed that it may keep. It veers to the right for those who move, dodges the nearest who stands,
	// and is nudged by those who are close.
	pace, veer, dodge float64
	nudge             geom.Vec
}

// weighPlain works out what the others ask. The vector code gives the same bits.
func (c *courtesy) weighPlain(b *Body, others []Solid) {
	way, speed := c.way, c.speed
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
			if urge < slower*speed { // slower by choice, so overtake
				veer = max(veer, overtake*(1-aside)*(1-urge/speed)/(1+gap))
			}
		}
	}
	c.pace, c.veer, c.dodge, c.nudge = pace, veer, dodge, nudge
}
