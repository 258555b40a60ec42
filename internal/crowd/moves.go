package crowd

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/steer"
)

// blockedSeconds is how long a move may be blocked before its plan is dropped.
const blockedSeconds = 0.5

// A nearLane is a leg of a lane that a body must keep out of, as that body sees it.
type nearLane struct {
	from, to geom.Vec
	radius   float64
	next     int32 // as in Body.lanes
}

// direct works out the velocity of every body that has a part in a plan.
func (c *Crowd) direct() {
	c.nearLanes, c.dropped = c.nearLanes[:0], c.dropped[:0]
	for _, i := range c.active {
		b := &c.Bodies[i]
		if len(b.State.Moves) > 0 {
			c.trim(b)
		}
	}
	for _, i := range c.active {
		b := &c.Bodies[i]
		s := b.State
		if len(s.Moves) > 0 && len(c.dropped) > 0 {
			s.Moves = slices.DeleteFunc(s.Moves, func(m Move) bool { return slices.Contains(c.dropped, m.Plan) })
			if len(s.Moves) == 0 && s.Status == Passing {
				s.Failures++
			}
		}
		for m := range s.Moves {
			c.reserve(b, &s.Moves[m])
		}
	}
	for _, i := range c.active {
		b := &c.Bodies[i]
		switch s := b.State; {
		case len(s.Moves) > 0:
			b.directed, b.Want = true, c.pace(b)
		case s.Status == GivingWay && c.holdsBack(b):
			b.directed, b.Want = true, geom.Vec{}
		case s.Status == GivingWay || s.Status == Passing:
			s.set(Free, 0)
			c.restart(b)
			c.News = append(c.News, News{Kind: OffPath, Body: i})
		}
	}
}

// holdsBack reports whether a body that has made room should still stand aside.
func (c *Crowd) holdsBack(b *Body) bool {
	leader := c.byID(b.State.Other)
	return leader != nil && leader.State.Status == Passing && len(leader.State.Moves) > 0 && !b.Player
}

// trim cuts from a body's first move what it has done. If the move cannot go on, its plan is listed in c.dropped.
func (c *Crowd) trim(b *Body) {
	s := b.State
	m := &s.Moves[0]
	at := c.Space.Toward(m.Lane[0], b.Pos)
	along, astray := project(m.Lane[:2], at)
	if astray > float64(b.Radius/4)+1e-3 || m.Blocked > c.ticks(blockedSeconds) || b.fixed() {
		c.dropped = append(c.dropped, m.Plan)
		return
	}
	if along > m.Lane[0].Dist(m.Lane[1])-1e-3 {
		m.Lane = m.Lane[1:]
	}
	if m.Lane[0] = at; len(m.Lane) == 1 {
		s.Moves = s.Moves[1:]
	}
}

// lookahead returns how far ahead a body must know that its lane is clear.
func (b *Body) lookahead() float64 {
	speed := min(b.Vel.Len()+float64(b.Force*b.Tick), b.Speed)
	return min(speed*speed/max(b.Force, tiny), 8*b.Radius) + float64(2*speed*b.Tick) + float64(b.Radius/2)
}

// reserve lists the legs of a move with each body near them that has no earlier move.
func (c *Crowd) reserve(owner *Body, m *Move) {
	reach := owner.Radius + float64(8.5*c.widest) + float64(2*c.fastest/c.Rate)
	for leg := 1; leg < len(m.Lane); leg++ {
		from, to := m.Lane[leg-1], m.Lane[leg]
		middle := from.Lerp(to, 0.5)
		for _, i := range c.around(middle, float64(from.Dist(to)/2)+reach) {
			b := &c.Bodies[i]
			if b == owner || len(b.State.Moves) > 0 && b.State.Moves[0].before(m) {
				continue
			}
			at := c.Space.Toward(middle, b.Pos)
			if at.NearestOnSegment(from, to).Dist(at) < owner.Radius+b.Radius+b.lookahead() {
				shift := b.Pos.Sub(at)
				c.nearLanes = append(c.nearLanes, nearLane{from.Add(shift), to.Add(shift), owner.Radius, b.lanes})
				b.lanes = int32(len(c.nearLanes))
			}
		}
	}
}

// pace returns the velocity that takes a body along its first move. It keeps exactly to the lane, and stops short of
// the lanes of earlier moves and of any body.
func (c *Crowd) pace(b *Body) geom.Vec {
	s := b.State
	m := &s.Moves[0]
	leg := m.Lane[1].Sub(m.Lane[0])
	way := leg.Unit()
	braking := float64(0.7 * b.Force)
	slowing := func(to, distance float64) float64 { return math.Sqrt(float64(to*to) + float64(2*braking*distance)) }

	speed := min(b.Speed, max(b.Vel.Dot(way), 0)+float64(b.Force*b.Tick), leg.Len()/b.Tick)
	if len(m.Lane) > 2 {
		straightness := max(way.Dot(m.Lane[2].Sub(m.Lane[1]).Unit()), 0)
		speed = min(speed, slowing(float64(b.Speed*straightness*straightness), leg.Len()))
	}
	if s.Status == GivingWay || len(s.Moves) > 1 || c.inGoal(b, last(m.Lane)) {
		speed = min(speed, slowing(0, length(m.Lane)))
	}
	if free := c.freeLength(b, m.Lane); free < b.lookahead() {
		speed = min(speed, slowing(0, free), free/b.Tick)
	}
	if speed < 1e-3 {
		return geom.Vec{}
	}
	if c.obstructed(b, b.Pos.Add(way.Scale(speed*b.Tick))) {
		m.Blocked++
		return geom.Vec{}
	}
	m.Blocked = 0
	return way.Scale(speed)
}

// freeLength returns how far a body can go along its lane before it enters that of an earlier move.
// It looks no farther than it must.
func (c *Crowd) freeLength(b *Body, lane []geom.Vec) float64 {
	shift := b.Pos.Sub(lane[0])
	taken := func(along float64) bool {
		p, _ := pointAt(lane, along)
		p = p.Add(shift)
		for at := b.lanes; at != 0; at = c.nearLanes[at-1].next {
			l := &c.nearLanes[at-1]
			distance := p.NearestOnSegment(l.from, l.to).Dist(p)
			if distance < 1.01*(l.radius+b.Radius) && distance < b.Pos.NearestOnSegment(l.from, l.to).Dist(b.Pos)-tiny {
				return true
			}
		}
		return false
	}
	most := b.lookahead()
	stride := max(b.Radius/4, most/64)
	for free := 0.0; b.lanes != 0 && free < most; free += stride {
		if taken(free + stride) {
			for range 4 {
				if stride = float64(stride / 2); !taken(free + stride) {
					free += stride
				}
			}
			return free
		}
	}
	return math.Inf(1)
}

// obstructed reports whether a body would run into a wall or another body on its way to a point.
func (c *Crowd) obstructed(b *Body, to geom.Vec) bool {
	if walls := c.walls(b); walls != nil && !walls.Sweeps(b.Pos, to, 0.99*b.Radius) {
		return true
	}
	return slices.ContainsFunc(c.nearest(b, b.Radius+b.Pos.Dist(to), maxNearest), func(i int) bool {
		o := &c.Bodies[i]
		return hits(b.Pos, to, c.Space.Toward(b.Pos, o.Pos), 0.99*(b.Radius+o.Radius))
	})
}

// glide returns a directed body as it is after its move. One with a turn limit first turns on the spot.
func (b *Body) glide() steer.Body {
	body := b.Body
	if body.Vel = b.Want; !b.Facing && b.Want != (geom.Vec{}) {
		if body.Face(body.Pos.Add(b.Want)); body.Heading.Dot(b.Want.Unit()) < 1-tiny {
			body.Vel = geom.Vec{}
		}
	}
	body.Pos = body.Pos.Add(body.Vel.Scale(body.Tick))
	return body
}
