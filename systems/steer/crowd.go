package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
)

// CrowdSize is how many of the nearest solid bodies a body needs to be told of.
const CrowdSize = 8

// Solid is what a solid body knows of another, from before either has moved.
type Solid struct {
	Other
	Want geom.Vec // the velocity it would take if it were alone
	// Rank is above 0 if it has the right of way over the body that is told of it, and below 0 if that body has.
	Rank int
}

// Crowd keeps solid bodies out of each other. In each tick, first work out every body's force and
// from that its [Solid]; then, for each body, call [Crowd.GiveWay], [Body.Move] and [Crowd.Bump].
//
// It holds only scratch space: the zero value is ready, and each goroutine needs its own. Walls may be nil.
type Crowd struct{ limits []limit }

// WantNow returns the velocity that [Walk], [Chase], [Brake] or a loose [Path] asks for with a force.
func (b *Body) WantNow(force geom.Vec) geom.Vec {
	way, speed := split(b.Vel.Add(force.Scale(b.Tick)))
	return way.Scale(min(speed, b.Speed))
}

// WantSoon returns about the velocity that other behaviours are working toward with a force.
func (b *Body) WantSoon(force geom.Vec) geom.Vec {
	want := b.Vel.Add(force.Scale(1 / max(b.gain(), tiny)))
	if course, speed := split(b.Vel); speed > b.Force*b.Tick { // braking is no wish to go back
		want = want.Sub(course.Scale(min(want.Dot(course), 0)))
	}
	return want.Limit(b.Speed)
}

// GiveWay returns the force to use in place of the given one, which asks for the velocity want.
// The body takes the velocity nearest to its wish that does its share of avoiding each of the others,
// by optimal reciprocal collision avoidance (ORCA). It is faster if others has the capacity for three more.
func (c *Crowd) GiveWay(b *Body, force, want geom.Vec, others []Solid, walls Walls) geom.Vec {
	vel := b.manners(want, others)
	if vel != want {
		vel = b.Vel.Lerp(vel, min(b.Tick/reaction, 0.6)) // never all at once, however long a tick is
	}
	// Where no velocity is safe for long, one that is safe for a moment will do.
	for horizon := longHorizon; want != (geom.Vec{}) && horizon > 0.04; horizon /= 4 {
		c.limits = b.wallLimit(c.limits[:0], walls, max(wallHorizon, b.Tick))
		walled := len(c.limits)
		c.limits = b.shareLimits(c.limits, others, horizon)
		if vel == want && allowed(want, c.limits[walled:]) {
			break
		}
		if safe, ok := nearestAllowed(vel, b.Speed, c.limits); ok {
			vel = safe
			break
		}
	}
	if vel == want {
		return force
	}
	return Reach(b, vel)
}

// shareLimitsPlain appends a limit for each of the others. The vector code gives the same bits.
func (b *Body) shareLimitsPlain(limits []limit, others []Solid, horizon float64) []limit {
	for i := range others {
		limits = append(limits, b.shareLimit(&others[i], horizon))
	}
	return limits
}

// shareLimit returns the velocities with which the body does its part to miss another for some seconds.
func (b *Body) shareLimit(other *Solid, horizon float64) limit {
	offset, closing := other.Pos.Sub(b.Pos), b.Vel.Sub(other.Vel)
	toward, distance := split(offset)
	if distance == 0 {
		return limit{} // which allows all
	}
	room := min((b.Radius+other.Radius)*comfort, distance)
	// Bodies that shuffle along together look less far ahead, or a dense crowd would freeze.
	horizon = min(horizon, max(closing.Len()/max(b.Speed, tiny), slowHorizon))

	// The closing velocities that collide form a cone with a rounded tip. Find the shortest way out of it.
	var out geom.Vec
	var depth float64
	fromTip := closing.Sub(offset.Scale(1 / horizon))
	if along := fromTip.Dot(offset); along < 0 && along*along > room*room*fromTip.Len2() {
		out, depth = split(fromTip)
		depth = room/horizon - depth
	} else {
		sin := room / distance
		out = toward.Rotate(geom.V(-sin, math.Copysign(math.Sqrt(1-float64(sin*sin)), offset.Cross(closing)+tiny)))
		depth = -closing.Dot(out)
	}
	switch {
	case other.Rank < 0: // it does nearly all
		depth = min(depth, float64(depth/8))
	case other.Rank == 0 && other.Want != (geom.Vec{}): // it does the other half
		depth = float64(depth / 2)
	}
	return limit{out.Scale(-1), -b.Vel.Dot(out) - depth}
}

// wallLimit appends the velocities that keep the body off the nearest wall for some seconds.
func (b *Body) wallLimit(limits []limit, walls Walls, seconds float64) []limit {
	if walls == nil {
		return limits
	}
	if wall, found := walls.NearestWall(b.Pos, b.Radius+float64(b.Speed*seconds)); found && wall.Distance > 0 {
		limits = append(limits, limit{wall.Normal.Scale(-1), max(wall.Distance-b.Radius, 0) / seconds})
	}
	return limits
}

// Bump corrects a move that began at from, whatever force that takes. The body closes no more than its half of
// the gap to each of the others, so bodies that are apart stay apart. Bodies that overlap are pushed apart,
// and id, which must differ between bodies, decides which way when they are on one point.
func (c *Crowd) Bump(b *Body, from geom.Vec, id int, others []Solid, walls Walls) {
	c.limits = c.limits[:0]
	var push geom.Vec
	for i := range others {
		offset, apart := others[i].Pos.Sub(from), b.Radius+others[i].Radius+float64(2*b.Speed*b.Tick)+1e-6
		if offset.Len2() > 1.001*apart*apart {
			continue
		}
		way, distance := split(offset)
		closing := (distance - b.Radius - others[i].Radius) / (2 * b.Tick)
		if distance == 0 {
			way = space.Apart(id)
		} else if closing < b.Speed {
			c.limits = append(c.limits, limit{way, max(closing, 0)})
		}
		if closing < -1e-6 {
			push = push.Add(way.Scale(closing))
		}
	}
	if push == (geom.Vec{}) && allowed(b.Vel, c.limits) {
		return
	}
	b.Pos = from
	c.limits = b.wallLimit(c.limits, walls, b.Tick)
	b.Vel, _ = nearestAllowed(b.Vel.Add(push), b.Speed, c.limits) // standing still is always allowed
	b.Pos = from.Add(b.Vel.Scale(b.Tick))
}
