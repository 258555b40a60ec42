package state

import (
	"slices"
	"sort"
	"sync/atomic"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/slab"
)

// Rewinder is implemented by a resource of this package, or a system, that keeps anything derived from state from one tick
// to the next. Rewound is called after the whole state has been replaced by that of a snapshot, which may be of any tick.
// A cache that lasts for one [Clock].Stamp needs nothing.
type Rewinder interface{ Rewound() }

// RosterCopy is a [Roster] as it once was. Births and deaths are only ever added to a roster, so copying one
// to or from a RosterCopy costs time only for those since the two were last alike, and for the living.
type RosterCopy struct {
	npcs, things []birth
	dead         []Death
	milestones   []milestone
	members      [][]ecs.ID // by Kind.Index
}

type birth struct{ origin, number int32 }

// milestone is how many births and deaths a roster had when it was copied. Two rosters that have one with the same
// serial agree on all of those.
type milestone struct {
	serial             uint64
	npcs, things, dead int
}

var milestoneSerials atomic.Uint64

// lastShared returns the last milestone that two lists share, and how many they share.
func lastShared(a, b []milestone) (last milestone, count int) {
	if count = sort.Search(min(len(a), len(b)), func(i int) bool { return a[i].serial != b[i].serial }); count > 0 {
		last = a[count-1]
	}
	return last, count
}

// Size returns about how many bytes it holds.
func (c *RosterCopy) Size() int {
	return 8*(len(c.npcs)+len(c.things)+len(c.dead)) + 32*len(c.milestones)
}

// CopyTo makes c a copy of the roster.
func (r *Roster) CopyTo(c *RosterCopy) {
	now := milestone{0, int(r.lastNPC), int(r.lastThing - r.firstThing + 1), len(r.Dead)}
	if last := len(r.milestones) - 1; last < 0 || r.milestones[last] != (milestone{r.milestones[last].serial, now.npcs, now.things, now.dead}) {
		now.serial = milestoneSerials.Add(1)
		r.milestones = append(r.milestones, now)
	}
	shared, count := lastShared(r.milestones, c.milestones)
	c.milestones, c.dead = append(c.milestones[:count], r.milestones[count:]...), append(c.dead[:shared.dead], r.Dead[shared.dead:]...)
	c.npcs, c.things = r.appendBirths(c.npcs[:shared.npcs], 1, r.lastNPC), r.appendBirths(c.things[:shared.things], r.firstThing, r.lastThing)
	c.members = slab.Resized(c.members, len(r.kinds))
	for i := range r.kinds {
		r.prune(&r.kinds[i])
		c.members[i] = append(c.members[i][:0], r.kinds[i].ids...)
	}
}

// appendBirths completes a list of the births from first to last.
func (r *Roster) appendBirths(births []birth, first, last ecs.ID) []birth {
	for id := first + ecs.ID(len(births)); id <= last; id++ {
		births = append(births, birth{r.records.at(id).origin, r.records.at(id).number})
	}
	return births
}

// Rewind makes the roster equal to a copy, with an entity for each of the living. Those who live in both keep their
// entities; the others' components are for the caller to fill in. It returns the last thing whose birth is the same in both.
func (e *Entities) Rewind(c *RosterCopy) (lastSharedThing ecs.ID) {
	r := e.roster
	shared, count := lastShared(r.milestones, c.milestones)
	lastSharedNPC, lastSharedThing := ecs.ID(shared.npcs), r.firstThing-1+ecs.ID(shared.things)
	for i, k := range e.scene.Kinds {
		e.leaving = e.leaving[:0]
		wanted := c.members[i]
		for _, id := range r.Members(k) {
			for len(wanted) > 0 && wanted[0] < id {
				wanted = wanted[1:]
			}
			if len(wanted) == 0 || wanted[0] != id || id > lastSharedThing || id > lastSharedNPC && !id.IsThing() {
				e.leaving = append(e.leaving, id)
			}
		}
		for _, id := range e.leaving {
			e.Remove(id)
		}
		r.prune(&r.kinds[i])
	}
	for r.lastNPC > lastSharedNPC {
		r.forgetBirth(r.lastNPC)
	}
	for r.lastThing > lastSharedThing {
		r.forgetBirth(r.lastThing)
	}
	for _, births := range [...][]birth{c.npcs[shared.npcs:], c.things[shared.things:]} {
		for _, b := range births {
			r.enrol(int(b.origin), int(b.number))
		}
	}
	r.milestones, r.Dead = append(r.milestones[:count], c.milestones[count:]...), append(r.Dead[:shared.dead], c.dead[shared.dead:]...)

	e.changes.restart()
	for i, k := range e.scene.Kinds {
		if m := &r.kinds[i]; !slices.Equal(m.ids, c.members[i]) {
			for _, id := range c.members[i] {
				if !r.Alive(id) {
					e.embody(id)
				}
			}
			m.ids = append(m.ids[:0], c.members[i]...)
		}
		for j := 0; k.Thing != nil && j < len(c.members[i]); j++ {
			e.changes.Note(c.members[i][j])
		}
	}
	return lastSharedThing
}

// Entity returns the entity of a living NPC or thing.
func (r *Roster) Entity(id ecs.ID) ark.Entity { return r.records.at(id).entity }
