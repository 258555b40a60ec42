package state

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
)

// Changes lists the things that may have been written to, so that those at rest cost a tick nothing. A thing is noted when it
// is created or removed, and whenever a context is bound to it for writing. It is not saved: a restored run has created them all.
type Changes struct {
	// now has those since this tick began, and before those of the last tick and after it, in order and each once.
	now, before []ecs.ID
	// copied is how many of now [Previous] has taken up.
	copied int
	// undone is set when the creation of a thing has been taken back, or the run rewound.
	undone bool
	// died and diedBefore are whether any NPC or thing was removed, in the times of now and before.
	died, diedBefore bool
	both             []ecs.ID
	// ticks counts the ticks that have begun.
	ticks int
}

// ChangesMark is how far somebody has read the [Changes]. The zero value has read nothing.
type ChangesMark struct{ ticks, count int }

// Since is [Changes.Recent], less some things that were listed before mark was last moved here. It moves mark to the present.
func (c *Changes) Since(mark *ChangesMark) []ecs.ID {
	before := *mark
	if *mark = (ChangesMark{c.ticks, len(c.now)}); before.ticks != c.ticks || before.count == 0 {
		return c.Recent()
	}
	c.both = append(c.both[:0], c.now[before.count-1:]...) // the last may have been noted again
	slices.Sort(c.both)
	return slices.Compact(c.both)
}

// Note adds an id, if it is a thing's.
func (c *Changes) Note(id ecs.ID) {
	if id.IsThing() && (len(c.now) == c.copied || c.now[len(c.now)-1] != id) {
		c.now = append(c.now, id)
	}
}

// Recent returns, in order, the things that were noted in this tick or the last. The result lasts until the next call.
func (c *Changes) Recent() []ecs.ID {
	c.both = append(append(c.both[:0], c.before...), c.now...)
	slices.Sort(c.both)
	c.both = slices.Compact(c.both)
	return c.both
}

// AnyDied reports whether an NPC or a thing was removed in this tick or the last.
func (c *Changes) AnyDied() bool { return c.died || c.diedBefore }

// restart forgets all changes, and has the copies of things made afresh.
func (c *Changes) restart() {
	c.now, c.before, c.copied, c.undone = c.now[:0], c.before[:0], 0, true
	c.ticks++
}

func (c *Changes) beginTick() {
	c.diedBefore, c.died = c.died, false
	c.ticks++
	slices.Sort(c.now)
	c.before, c.now, c.copied = slices.Compact(c.now), c.before[:0], 0
}
