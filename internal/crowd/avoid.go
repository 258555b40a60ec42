package crowd

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Scratch is the space that one goroutine needs for [Crowd.Move].
type Scratch struct {
	avoid  steer.Crowd
	body   steer.Body
	search space.Search
	others []steer.Solid
	// ahead has the neighbours of the body that is moved, and of the next, whose summaries load in the meantime.
	ahead [2]nearby
	_     [64]byte // keeps the next worker's off this one's cache line
}

// Move calls moved with each of some bodies, by its place in that list, as it is after its move among the others.
// Walls have yet to stop it. Any number of goroutines may call it at once.
func (c *Crowd) Move(bodies []int32, scratch *Scratch, moved func(i int, body *steer.Body)) {
	for i := range len(bodies) + 1 {
		if i < len(bodies) {
			c.findNearby(bodies[i], &scratch.search, &scratch.ahead[i%2])
		}
		if i > 0 {
			c.move(&c.Bodies[bodies[i-1]], &scratch.ahead[(i-1)%2], scratch)
			moved(i-1, &scratch.body)
		}
	}
}

// move leaves the result in scratch.body.
func (c *Crowd) move(b *Body, near *nearby, scratch *Scratch) {
	body := &scratch.body
	if b.directed {
		*body = b.glide()
		return
	}
	others, goals := c.describe(b, near, scratch.others[:0])
	scratch.others, *body = others, b.Body
	walls := c.walls(b)
	force := scratch.avoid.GiveWay(body, b.Steering, b.Want, others[goals:], walls)
	if b.Facing {
		body.Strafe(force)
	} else {
		body.Move(force)
	}
	unbumped := body.Vel
	scratch.avoid.Bump(body, b.Pos, int(b.ID), others, walls)
	if len(others) > 0 && body.Pos != b.Pos {
		c.shorten(b, body, others, near.longest)
	}
	if jostled := force != b.Steering || body.Vel != unbumped; jostled && !b.Facing && b.Turn == 0 {
		body.Heading = b.shuffle(body.Vel)
	}
}

// describe appends a body's neighbours, and the nearest points of the lanes that it must keep out of. It does not
// swerve round the first goals of them, which is the one that it goes to.
func (c *Crowd) describe(b *Body, near *nearby, list []steer.Solid) (others []steer.Solid, goals int) {
	others = slices.Grow(list, near.count+4)[:near.count] // with room for the vector code
	outranking := unyielding.with(roams, b.standing())    // no plan will ask it to make room for those
	for i, body := range near.bodies[:near.count] {
		s, other := &c.summaries[body], &others[i]
		other.Pos, other.Vel, other.Radius, other.Want, other.Rank = c.positions[body], s.vel, s.radius, s.want, s.rank(b.Priority, outranking)
		if c.Space.Edges == space.Wrap {
			other.Pos = c.Space.Toward(b.Pos, other.Pos)
		}
		if s.id == b.Goal.Body && b.Goal.Kind == BodyGoal {
			others[0], others[i], goals = others[i], others[0], 1
		}
	}
	for at := b.lanes; at != 0; at = c.nearLanes[at-1].next {
		lane := &c.nearLanes[at-1]
		others = append(others, steer.Solid{Other: steer.Other{Pos: b.Pos.NearestOnSegment(lane.from, lane.to), Radius: lane.radius}})
	}
	return others, goals
}

// shorten cuts a move short that would take a body into another after all: because a wall turns it aside,
// or because it is longer than longest.
func (c *Crowd) shorten(b *Body, moved *steer.Body, others []steer.Solid, longest float64) {
	end := moved.Pos
	if b.Grid != nil {
		end, _ = b.Grid.Move(b.Pos, end.Sub(b.Pos), b.Radius)
	}
	if c.Space.Edges == space.Wall {
		end, _ = c.Space.Confine(end, geom.Vec{}, b.Radius)
	}
	step, share := end.Sub(b.Pos), 1.0
	if step.Len2() > longest*longest {
		share = longest / step.Len()
	}
	if end.Sub(moved.Pos).Len2() > tiny*tiny {
		for i := range others {
			offset := others[i].Pos.Sub(b.Pos)
			allowed := float64(max(offset.Len()-b.Radius-others[i].Radius, 0)/2) + tiny
			if closing := step.Dot(offset.Unit()); closing > allowed {
				share = min(share, allowed/closing)
			}
		}
	}
	if share < 1 {
		moved.Pos, moved.Vel = b.Pos.Add(step.Scale(share)), step.Scale(share/b.Tick)
	}
}

// shuffle returns the heading of a body that others have made take a velocity. It turns only as it covers ground, and
// partly faces where it wants to go, so that small steps to and fro do not spin it.
func (b *Body) shuffle(vel geom.Vec) geom.Vec {
	if b.standing() {
		return b.Heading
	}
	pull := vel.Add(b.Want.Scale(0.15)).Scale(2 * b.Tick / max(b.Radius, tiny)).Limit(0.9)
	return b.Heading.Add(pull).Unit()
}
