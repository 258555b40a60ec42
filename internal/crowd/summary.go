package crowd

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/systems/steer"
)

// This file takes the bodies in as a tick begins. What the whole crowd is gone through for, and what a body reads of its
// neighbours, is kept apart from the bodies, in one cache line for each.

type summary struct {
	vel, want               geom.Vec
	radius, speed, priority float64
	id                      int32
	traits                  traits
}

// traits is a set of facts about a body.
type traits uint8

const (
	isSolid traits = 1 << iota
	isRooted
	hasGoal
	isBusy     // it has gathered, or has a detour or a part in a plan
	unyielding // it gives way to nobody
	roams      // it moves without a goal, so no plan will ask others to make room for it
)

func (t traits) with(trait traits, holds bool) traits {
	if holds {
		return t | trait
	}
	return t &^ trait
}

// update takes up what plans may change of a body.
func (s *summary) update(b *Body) {
	s.want = b.Want
	s.traits = s.traits.with(unyielding, b.directed || b.Speed == 0 || b.Force == 0).with(roams, b.Goal.Kind == NoGoal && !b.standing())
}

// rank returns the summed-up body's [steer.Solid.Rank] for one of some priority. Among equals, it is above 0 with any of some traits.
func (s *summary) rank(priority float64, outranking traits) int {
	switch {
	case s.priority == priority || s.traits&unyielding != 0:
		return min(int(s.traits&outranking), 1)
	case s.priority < priority:
		return -1
	}
	return 1
}

// Begin starts a tick with a body for each of some ids, which must be in order.
func (c *Crowd) Begin(now int32, ids []int32) {
	c.now = now
	if !slices.Equal(c.ids, ids) {
		c.ids = append(c.ids[:0], ids...)
		c.renumber()
	}
	c.resize(len(ids))
	clear(c.summaries)
}

func (c *Crowd) resize(count int) {
	c.Bodies, c.summaries = slab.Resized(c.Bodies, count), slab.Resized(c.summaries, count)
	c.positions = slab.Resized(c.positions, count)
}

func (c *Crowd) renumber() {
	if c.places = c.places[:0]; len(c.ids) > 0 {
		c.places = slab.Resized(c.places, int(c.ids[len(c.ids)-1]-c.ids[0])+1)
	}
	for i, id := range c.ids {
		c.places[id-c.ids[0]] = int32(i)
	}
}

// Find returns the index of the body with an id, or -1. It may change in [Crowd.Update].
func (c *Crowd) Find(id int32) int32 {
	if len(c.ids) > 0 && uint32(id-c.ids[0]) < uint32(len(c.places)) {
		if i := c.places[id-c.ids[0]]; int(i) < len(c.ids) && c.ids[i] == id {
			return i
		}
	}
	return -1
}

// Note takes in a body that has been filled in. One that is not noted is left out of the tick.
// Any number of goroutines may call it at once, for different bodies.
func (c *Crowd) Note(i int32) {
	b, s := &c.Bodies[i], &c.summaries[i]
	c.positions[i], b.was = b.Pos, b.State.Status
	s.vel, s.radius, s.speed, s.priority, s.id = b.Vel, b.Radius, b.Speed, b.Priority, b.ID
	s.traits = isSolid.with(isRooted, b.rooted()).with(hasGoal, b.Goal.Kind != NoGoal)
	c.noteGoal(b)
	b.restIfDue()
	state := b.State
	s.traits = s.traits.with(isBusy, state.Gathered || len(state.Moves)+len(state.Detour) > 0 || state.Status >= Passing)
	s.update(b)
}

// restIfDue has a body stand still that rests, or waits for room.
func (b *Body) restIfDue() {
	if b.State.Status == Resting || b.State.Status == WaitingRoom {
		b.Steering, b.Want = steer.Brake(&b.Body), geom.Vec{}
	}
}

// dropUnnoted closes the gaps of the bodies that have not been noted.
func (c *Crowd) dropUnnoted() {
	kept := slices.IndexFunc(c.summaries, func(s summary) bool { return s.traits == 0 })
	if kept < 0 {
		return
	}
	for i := kept; i < len(c.summaries); i++ {
		if c.summaries[i].traits != 0 {
			c.Bodies[kept], c.summaries[kept], c.positions[kept], c.ids[kept] = c.Bodies[i], c.summaries[i], c.positions[i], c.ids[i]
			kept++
		}
	}
	c.ids = c.ids[:kept]
	c.resize(kept)
	c.renumber()
}
