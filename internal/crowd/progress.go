package crowd

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Times, in seconds.
const (
	checkSeconds   = 0.1 // between two looks at a body's progress
	stallSeconds   = 0.4 // without progress, after which a body has stalled
	maxPatience    = 20  // for which a jam is left to clear by itself
	starvedSeconds = 40  // for which a body waits for an oncoming stream to end
)

// checksPerSurvey is how rarely a body in a queue looks whether its way is shut.
const checksPerSurvey = 20

// Touching is how far apart two bodies count as touching, as a multiple of the sum of their radii.
const Touching = 1.1

// unknown is the Left of a [Progress] that has yet to be measured.
const unknown = 1e29

// noteGoal starts afresh for a body whose goal has changed, and wakes one that rests away from its goal.
func (c *Crowd) noteGoal(b *Body) {
	s := b.State
	switch {
	case b.Goal.same(&s.Goal):
		s.Goal = b.Goal
	case b.Goal.Kind == NoGoal && s.Goal.Kind == PointGoal && (s.Gathered || c.Space.Dist(b.Pos, s.Goal.At) <= s.Goal.Within) &&
		(b.Want == geom.Vec{}):
		if s.Gathered, s.Detour = true, nil; s.Status != GivingWay {
			s.set(Free, 0)
			s.Moves = nil
		}
	default:
		start := Progress{Left: unknown, Tick: c.now}
		old := *s
		*s = State{Goal: b.Goal, Recent: start, Best: start, Mark: b.Pos}
		if old.Status == GivingWay {
			s.Status, s.Other, s.Moves = old.Status, old.Other, old.Moves
		}
	}
	if b.Arrived && !s.There && !b.Goal.moves() {
		s.Arrivals = min(s.Arrivals+1, tiredArrivals)
	}
	if s.There = b.Arrived; b.Goal.Kind == PointGoal && b.Arrived {
		s.Gathered = true
	}
	if s.Status == Resting && !b.Arrived && !s.Gathered || s.Status == WaitingRoom && b.Arrived {
		s.set(Free, 0)
	}
}

// ahead returns the turning points of a body's way, which may be none.
func (b *Body) ahead() []geom.Vec {
	if len(b.State.Detour) > 0 {
		return b.State.Detour[1:]
	}
	return b.Path
}

// way returns the direction in which a body's way leads.
func (c *Crowd) way(b *Body) geom.Vec {
	for _, p := range b.ahead() {
		if offset := p.Sub(b.Pos); offset.Len2() > b.Radius*b.Radius/16 {
			return offset.Unit()
		}
	}
	return c.Space.Offset(b.Pos, b.Goal.At).Unit()
}

// advanced notes how much of a body's way is left, and reports whether it has stalled less than stallSeconds ago, if at all.
func (c *Crowd) advanced(b *Body) bool {
	s, ahead := b.State, b.ahead()
	if len(ahead) == 0 {
		s.Recent.Tick = c.now
		return true
	}
	left := b.Pos.Dist(ahead[0]) + length(ahead)
	if b.Goal.moves() {
		left = min(s.Recent.Left, 0) - float64(b.Pos.Dist(s.Mark)/2)
	}
	stride := min(b.unit(), float64(b.Speed*stallSeconds)/4)
	if left < s.Recent.Left-stride || left > s.Recent.Left+float64(8*b.unit()) { // the second is a new, longer path
		s.Recent, s.Mark = Progress{left, c.now}, b.Pos
	}
	if left < s.Best.Left-stride {
		s.Best, s.Failures = Progress{left, c.now}, 0
	}
	return c.since(s.Recent.Tick) < stallSeconds
}

// A stall is a body that needs a search. Unless it also needs a plan, that is only for a detour.
type stall struct {
	body      int32
	needsPlan bool
}

// check looks at the progress of a body that has a goal, and lists it in c.stalled if it needs a search.
// With survey, one that waits in a queue looks whether the way ahead is shut.
func (c *Crowd) check(i int32, survey bool) {
	b := &c.Bodies[i]
	s := b.State
	switch {
	case s.Status == Passing || s.Status == GivingWay:
		return
	case !b.walking():
		c.settle(b)
		return
	case c.joinGathering(b):
		s.set(Free, 0)
		return
	case s.Status == WaitingRoom:
		c.checkRoom(i)
		return
	case s.Diverted && len(s.Detour) == 0 && c.now >= s.Retry: // it has strayed from its detour
		c.stalled = append(c.stalled, stall{i, false})
		return
	case c.advanced(b):
		s.set(Free, 0)
		return
	}
	blocker := c.blocker(b)
	if blocker == nil {
		if s.set(Free, 0); c.since(s.Recent.Tick) > maxPatience {
			c.restart(b)
		} else if b.OnRoute && b.Vel.Len() < b.Want.Len()/4 && c.now >= s.Retry { // it was moved aside, and a wall is in the way
			c.stalled = append(c.stalled, stall{i, true})
		}
		return
	}
	s.set(Waiting, blocker.ID)
	if c.waitAtGoal(b, blocker) || c.now < s.Retry {
		return
	}
	if needsPlan := !c.queues(b, blocker); needsPlan || survey && len(c.rooted) > 0 {
		c.stalled = append(c.stalled, stall{i, needsPlan})
	}
}

// restart measures a body's recent progress from where it is now.
func (c *Crowd) restart(b *Body) {
	s := b.State
	if s.Recent.Tick, s.Mark = c.now, b.Pos; !b.Goal.moves() {
		s.Recent.Left = unknown
	}
}

// blocker returns the body nearby that is most in the way of another, or nil.
func (c *Crowd) blocker(b *Body) (blocker *Body) {
	way, least := c.way(b), 3.0
	for _, i := range c.nearest(b, float64(4*b.Radius)+float64(2*c.widest), fewNearest) {
		o := &c.Bodies[i]
		offset := c.Space.Offset(b.Pos, o.Pos)
		score := c.gap(b, o) + float64(1.25*(1-offset.Unit().Dot(way)))
		if score < least && (!b.Blended || c.inFront(b, way, o)) && c.sees(b, o) {
			blocker, least = o, score
		}
	}
	return blocker
}

// queues reports whether a stalled body should go on waiting, and not make a plan. Plans hold others up, so in a crowd
// that still flows they do harm. And in a queue, it is for the head to clear the jam.
func (c *Crowd) queues(b, blocker *Body) bool {
	waited, theirs := c.since(b.State.Recent.Tick), blocker.State
	if theirs.Status == Passing || theirs.Status == GivingWay {
		return true
	}
	if !blocker.walking() || theirs.Status == WaitingRoom {
		return false
	}
	oncoming := c.way(b).Dot(c.way(blocker)) < 0
	if theirs.Status == Free && waited > maxPatience/2 && (blocker.Want.Len() < b.Speed/8 || c.since(theirs.Best.Tick) > starvedSeconds) {
		return false // the head of the queue crawls, or is held by something other than bodies
	}
	if !oncoming && !c.waitsInCircle(b) && theirs.Failures < 2 {
		return true
	}
	return min(waited, c.since(theirs.Recent.Tick)) < c.patience(b, blocker) && !(oncoming && waited > starvedSeconds)
}

// waitsInCircle reports whether the chain of who waits for whom leads from a body back to itself.
func (c *Crowd) waitsInCircle(b *Body) bool {
	const longest = 32
	for next, n := b, 0; next != nil && next.State.Status == Waiting && n < longest; next, n = c.byID(next.State.Other), n+1 {
		if next.State.Other == b.ID {
			return true
		}
	}
	return false
}

// patience returns for how many seconds a body waits for a jam to clear by itself: the more walkers there are nearby,
// the longer, unless walls leave no room to get past the blocker. It starts the wait again while a plan is under way nearby.
func (c *Crowd) patience(b, blocker *Body) float64 {
	walkers := 0.0
	for _, i := range c.nearest(b, float64(7*b.Radius), maxNearest) {
		if o := &c.Bodies[i]; o.State.Status == Passing {
			c.restart(b)
			return math.Inf(1)
		} else if o.walking() && o.State.Status <= Waiting {
			walkers++
		}
	}
	if c.hemmedIn(b, blocker) || c.hemmedIn(blocker, b) {
		return stallSeconds + float64(0.03*walkers)
	}
	return min(stallSeconds+float64(0.03*walkers*walkers), maxPatience)
}

// hemmedIn reports whether the walls on either side of a body's way, where it is or just ahead, are too close for another to pass it.
func (c *Crowd) hemmedIn(b, other *Body) bool {
	if b.Grid == nil {
		return false
	}
	way, needed := c.way(b), 2*(b.Radius+other.Radius)
	for _, at := range [...]geom.Vec{b.Pos, b.Pos.Add(way.Scale(b.Radius + b.Radius))} {
		left, walledLeft := b.Grid.Cast(at, way.Perp().Scale(needed), 0)
		right, walledRight := b.Grid.Cast(at, way.Perp().Scale(-needed), 0)
		if width := left.Distance + right.Distance; walledLeft && walledRight && width > 0 && width < 1.2*needed {
			return true
		}
	}
	return false
}
