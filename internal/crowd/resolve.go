package crowd

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// The nodes that may be searched in a second: so many, and so many more for each body.
const (
	budgetBase    = 40_000
	budgetPerBody = 50
)

// A body gives up once so many plans in a row have failed: the first number if the last one was shown to be
// impossible, and else the second.
const (
	provenFailures = 6
	maxFailures    = 16
)

// resolveStalls makes plans for the stalled bodies, while the tick's budget lasts. Those of the highest priority come
// first, and among them those who have waited longest.
func (c *Crowd) resolveStalls(debt int) int {
	budget := int((budgetBase+float64(budgetPerBody*float64(len(c.Bodies))))/c.Rate) + 1 - debt
	slices.SortFunc(c.stalled, func(x, y stall) int {
		a, b := &c.Bodies[x.body], &c.Bodies[y.body]
		since := func(s *State) int32 { return max(s.Best.Tick, s.Retry) }
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(since(a.State), since(b.State)), cmp.Compare(a.ID, b.ID))
	})
	for _, s := range c.stalled {
		if c.Work >= budget {
			break
		}
		if status := c.Bodies[s.body].State.Status; status != Passing && status != GivingWay && !c.divert(s.body) && s.needsPlan {
			c.resolve(s.body)
		}
	}
	return max(c.Work-budget, 0)
}

// resolve gets a stalled body past its blocker, or the blocker past it.
func (c *Crowd) resolve(i int32) {
	b, p := &c.Bodies[i], &c.planner
	s := b.State
	blocker := c.byID(s.Other)
	if blocker == nil {
		s.Retry = c.now + c.ticks(1)
		if p.reset(c, i, 0); b.OnRoute && p.advance() {
			c.adopt(p.result(), 0)
		}
		return
	}
	if s.Failures >= maxFailures {
		c.giveUp(i, NoRoomToPass, []int32{c.indexOf(blocker)})
		return
	}
	failures := s.Failures
	if s.Status == WaitingRoom && failures > maxDoublings { // its goal is full, unless somebody has left
		failures = 0
	}
	var best *plan
	if j := c.indexOf(blocker); blocker.walking() && blocker.State.Status <= Waiting && len(blocker.ahead()) > 0 &&
		blocker.Priority >= b.Priority && (blocker.Priority > b.Priority || c.way(b).Dot(c.way(blocker)) < 0.3) {
		if p.reset(c, j, failures); p.advance() && slices.ContainsFunc(p.steps, func(s step) bool { return s.body == i }) {
			if best = p.result(); c.repeats(best) {
				best = nil
			}
		}
	}
	if best != nil && blocker.Priority > b.Priority {
		c.adopt(best, b.ID)
		return
	}
	p.reset(c, i, failures)
	if p.advance() {
		own := p.result()
		if best == nil && c.jumpsQueue(own) {
			s.Retry = c.now + c.ticks(stallSeconds)
			return
		}
		if best == nil || own.cost <= best.cost && !c.repeats(own) {
			c.adopt(own, blocker.ID)
			return
		}
	}
	if best != nil {
		c.adopt(best, b.ID)
		return
	}
	stuck := slices.DeleteFunc(slices.Clone(p.pinned), func(j int32) bool { return j == i })
	busy := slices.ContainsFunc(p.obstacles, func(j int32) bool { return len(c.Bodies[j].State.Moves) > 0 })
	full := p.goalFull || b.yieldsRoom(blocker) && !busy
	if !busy && !full && p.retreatAndAdvance(stuck, geom.Dice(b.ID).With(uint64(s.Failures))) {
		c.adopt(p.result(), blocker.ID)
		return
	}
	s.Retry = c.now + c.ticks(0.25*float64(int(1)<<min(s.Failures, 3)))
	switch {
	case full && (blocker.Goal.same(&b.Goal) || b.yieldsRoom(blocker)):
		c.waitForRoom(b, blocker)
		if s.Failures = min(s.Failures+1, maxDoublings+1); !p.cutShort || s.Failures > maxDoublings {
			s.Retry = c.now + c.ticks(min(1+c.since(s.Recent.Tick), 30))
		}
	case busy || full:
	case s.Failures+1 >= provenFailures && !p.cutShort:
		c.giveUp(i, NoRoomToPass, append(stuck, c.indexOf(blocker)))
	default:
		s.Failures++
	}
}

// jumpsQueue reports whether a plan would move a walker that has waited far longer than its leader, who has only just stalled.
// That walker should have its chance first.
func (c *Crowd) jumpsQueue(made *plan) bool {
	const senior, chance = 15, 4 // seconds
	leader := &c.Bodies[made.leader]
	return c.since(leader.State.Recent.Tick) < chance && slices.ContainsFunc(made.steps, func(s step) bool {
		b := &c.Bodies[s.body]
		return b.walking() && b.Priority >= leader.Priority && c.since(b.State.Best.Tick) > c.since(leader.State.Best.Tick)+senior
	})
}

// repeats reports whether a plan jumps the queue for a body that keeps coming back to its goal. However cheap, such a plan
// only leads to the same jam again. Without it, the walker gets past, or counts a failure and searches farther.
func (c *Crowd) repeats(made *plan) bool { return c.Bodies[made.leader].tired() && c.jumpsQueue(made) }

// giveUp tells that a body's goal cannot be reached because of others, nearest first.
func (c *Crowd) giveUp(i int32, why NewsKind, others []int32) {
	b := &c.Bodies[i]
	c.News = append(c.News, News{Kind: why, Body: i, Others: c.nearestFirst(b, others)})
	*b.State = State{}
}

func (c *Crowd) nearestFirst(b *Body, others []int32) []int32 {
	others = slices.Clone(others)
	slices.SortFunc(others, func(i, j int32) int {
		return cmp.Or(cmp.Compare(c.Space.Dist(b.Pos, c.Bodies[i].Pos), c.Space.Dist(b.Pos, c.Bodies[j].Pos)), cmp.Compare(i, j))
	})
	return slices.Compact(others)
}

// adopt hands out the moves of a plan. Passed is the body that its leader has waited for.
func (c *Crowd) adopt(made *plan, passed int32) {
	leader := &c.Bodies[made.leader]
	id := PlanID{c.now, c.adopted}
	c.adopted++
	for n, s := range made.steps {
		b := &c.Bodies[s.body]
		c.active, c.planned = append(c.active, s.body), append(c.planned, s.body)
		if b.State.Moves = append(b.State.Moves, Move{Plan: id, Step: int32(n), Lane: s.lane}); b != leader {
			b.State.set(GivingWay, leader.ID)
		}
	}
	c.active = append(c.active, made.leader)
	leader.State.set(Passing, passed)
}
