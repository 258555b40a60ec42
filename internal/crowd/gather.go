package crowd

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

const (
	// Gaps between two bodies, as shares of the sum of their radii.
	besideGap = 0.35 // they stand side by side
	nearGap   = 0.8  // there is no room for another between them
	// packing is the share of the ground that a crowd round a point covers.
	packing = 0.6
	// joinSeconds is how long a body that has stalled by the crowd at its goal tries to get nearer.
	joinSeconds = 0.6
)

// tiredArrivals is how often a body comes back to a goal from which it was moved before it stops moving others from theirs.
const tiredArrivals = 4

func (b *Body) tired() bool { return b.State.Arrivals == tiredArrivals }

// yieldsRoom reports whether a body must leave another inside that one's goal. Two who want the same spot would
// otherwise take turns there for ever.
func (b *Body) yieldsRoom(other *Body) bool {
	return other.Arrived && other.Priority >= b.Priority &&
		(b.tired() || b.Goal.Kind != PointGoal && b.Goal.Kind != RouteGoal && b.Goal.same(&other.Goal))
}

// countGathered adds a body to the size of the crowd round its point.
func (c *Crowd) countGathered(b *Body) {
	if s := b.State; s.Gathered {
		if c.gatherings == nil {
			c.gatherings = map[geom.Vec]float64{}
		}
		c.gatherings[s.Goal.At] += float64(b.Radius * b.Radius)
	}
}

// crowdRadius returns the radius of the disc that the crowd round a body's point would fill, with that body.
func (c *Crowd) crowdRadius(b *Body) float64 {
	return math.Sqrt((c.gatherings[b.Goal.At] + float64(b.Radius*b.Radius)) / packing)
}

// joinGathering has a body arrive at a point if it is right behind one that has, and within the disc that they all would fill.
func (c *Crowd) joinGathering(b *Body) bool {
	if b.Goal.Kind == PointGoal && len(c.gatherings) > 0 && c.Space.Dist(b.Pos, b.Goal.At) <= c.crowdRadius(b) {
		b.State.Gathered = c.gatheredInFront(b, besideGap) != nil
	}
	return b.State.Gathered
}

// gatheredInFront returns a body that has arrived at the same point as b, and is in front of it within a gap; or nil.
func (c *Crowd) gatheredInFront(b *Body, gap float64) *Body {
	way := c.way(b)
	for _, i := range c.nearest(b, float64((1+gap)*(b.Radius+c.widest)), fewNearest) {
		o := &c.Bodies[i]
		if o.State.Gathered && o.State.Goal.same(&b.Goal) && c.gap(b, o) < gap && c.inFront(b, way, o) && c.sees(b, o) {
			return o
		}
	}
	return nil
}

func (c *Crowd) inFront(b *Body, way geom.Vec, other *Body) bool {
	return c.Space.Offset(b.Pos, other.Pos).Unit().Dot(way) > 0.25
}

// settle looks after a body that has arrived. It goes on toward the middle of its goal, to leave room for others,
// and rests once it is there or somebody is in the way.
func (c *Crowd) settle(b *Body) {
	s := b.State
	s.Best, s.Failures, s.Detour, s.Diverted = Progress{unknown, c.now}, 0, nil, false
	if s.Gathered && c.Space.Dist(b.Pos, b.Goal.At) > b.Goal.Within && c.gatheredInFront(b, 2*nearGap) == nil {
		s.Gathered = false // the crowd has left, or it has
	} else if s.Status == Resting {
		return
	}
	s.set(Free, 0)
	if b.Goal.moves() || b.fixed() || b.Goal.Kind == PointGoal && !s.Gathered {
		c.restart(b)
		return
	}
	stalled := !c.advanced(b)
	if blocker := c.blocker(b); blocker != nil &&
		(stalled || b.standing() || blocker.standing() && c.gap(b, blocker) < besideGap && c.inFront(b, c.way(b), blocker)) {
		s.set(Resting, 0)
		s.Recent.Tick = c.now
	}
}

// waitAtGoal deals with a body that has stalled behind the crowd at its own goal, and reports whether it did.
func (c *Crowd) waitAtGoal(b, blocker *Body) bool {
	tried := func(front *Body) bool {
		return front.standing() && c.since(max(b.State.Recent.Tick, front.State.Recent.Tick)) >= joinSeconds
	}
	if b.Goal.Kind == PointGoal {
		front := c.gatheredInFront(b, nearGap)
		b.State.Gathered = front != nil && tried(front)
		return front != nil
	}
	if blocker.State.Status != WaitingRoom || !blocker.Goal.same(&b.Goal) {
		return false
	}
	if tried(blocker) {
		c.waitForRoom(b, blocker)
	}
	return true
}

func (c *Crowd) waitForRoom(b, blocker *Body) {
	if b.State.Status != WaitingRoom {
		c.restart(b)
	}
	b.State.set(WaitingRoom, blocker.ID)
}

// checkRoom wakes a body that waits for room at its goal if the one in front has moved on. Those at the front
// keep trying for a plan.
func (c *Crowd) checkRoom(i int32) {
	b := &c.Bodies[i]
	s := b.State
	front := c.byID(s.Other)
	switch {
	case front == nil || !front.Goal.same(&b.Goal) && !b.yieldsRoom(front) || c.gap(b, front) > 3 || front.walking() && front.State.Status != WaitingRoom ||
		front.walking() && front.State.Recent.Tick > s.Recent.Tick:
		s.set(Free, 0)
		c.restart(b)
	case !front.walking() && c.now >= s.Retry:
		c.stalled = append(c.stalled, stall{i, true})
	}
}
