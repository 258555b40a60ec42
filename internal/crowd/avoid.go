package crowd

import (
	"cmp"
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Scratch is the space that one goroutine needs for [Crowd.Move].
type Scratch struct {
	avoid  steer.Crowd
	others []steer.Solid
	_      [64]byte // keeps the next worker's off this one's cache line
}

// Move returns a body as it is after its move among the others. Walls have yet to stop it.
// Any number of goroutines may call it at once.
func (c *Crowd) Move(self int32, scratch *Scratch) steer.Body {
	b := &c.Bodies[self]
	if b.directed {
		return b.glide()
	}
	others, goals, longest := c.neighbours(self, scratch.others[:0])
	scratch.others = others

	body, walls := b.Body, c.walls(b)
	force := scratch.avoid.GiveWay(&body, b.Steering, b.Want, others[goals:], walls)
	if b.Facing {
		body.Strafe(force)
	} else {
		body.Move(force)
	}
	unbumped := body.Vel
	scratch.avoid.Bump(&body, b.Pos, int(b.ID), others, walls)
	if len(others) > 0 && body.Pos != b.Pos {
		c.shorten(b, &body, others, longest)
	}
	if jostled := force != b.Steering || body.Vel != unbumped; jostled && !b.Facing && b.Turn == 0 {
		body.Heading = b.shuffle(body.Vel)
	}
	return body
}

// neighbours appends the nearest bodies, and the nearest points of the lanes that a body must keep out of. It does not
// swerve round the first goals of them, which is the one that it goes to. A step of up to longest meets nobody else.
func (c *Crowd) neighbours(self int32, list []steer.Solid) (others []steer.Solid, goals int, longest float64) {
	b := &c.Bodies[self]
	others, longest = list, math.Inf(1)
	reach := float64(2*(b.Radius+c.widest)) + b.Speed + c.fastest
	var room [steer.CrowdSize]space.Hit
	for s := range c.sizes {
		class := &c.sizes[s]
		isOther := func(index int) bool { return class.members[index] != self }
		hits := class.index.KNearestWhere(b.Pos, space.Nobody, reach, room[:], isOther)
		if len(hits) == len(room) {
			longest = min(longest, max((math.Sqrt(hits[len(hits)-1].Dist2)-b.Radius-class.widest)/2, b.unit()/4))
		}
		for _, hit := range hits {
			o := &c.Bodies[class.members[hit.Index]]
			other := steer.Solid{Other: steer.Other{Pos: c.Space.Toward(b.Pos, o.Pos), Vel: o.Vel, Radius: o.Radius}, Want: o.Want, Rank: o.rankOver(b)}
			if others = append(others, other); b.Goal.Kind == BodyGoal && o.ID == b.Goal.Body {
				others[0], others[len(others)-1], goals = other, others[0], 1
			}
		}
	}
	for at := b.lanes; at != 0; at = c.nearLanes[at-1].next {
		lane := &c.nearLanes[at-1]
		others = append(others, steer.Solid{Other: steer.Other{Pos: b.Pos.NearestOnSegment(lane.from, lane.to), Radius: lane.radius}})
	}
	return others, goals, longest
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

// rankOver returns the body's [steer.Solid.Rank] for another.
func (b *Body) rankOver(other *Body) int {
	switch {
	case b.directed || b.Speed == 0 || b.Force == 0:
		return 1
	case b.Priority == other.Priority && b.Goal.Kind == NoGoal && !b.standing() && other.standing(): // no plan will ask for it
		return 1
	}
	return cmp.Compare(b.Priority, other.Priority)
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
