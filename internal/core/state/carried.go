package state

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
)

// Carried says who carries which things. It changes only in the settle phase.
type Carried struct {
	// Loads has the things of each carrier, in the order in which it picked them up.
	Loads    map[ecs.ID][]ecs.ID
	carriers map[ecs.ID]ecs.ID
	changes  *Changes
}

func newCarried(changes *Changes) *Carried {
	return &Carried{map[ecs.ID][]ecs.ID{}, map[ecs.ID]ecs.ID{}, changes}
}

// Carrier returns who carries a thing, or 0.
func (c *Carried) Carrier(thing ecs.ID) ecs.ID {
	if !thing.IsThing() {
		return 0
	}
	return c.carriers[thing]
}

// PickUp has an NPC carry a thing, unless somebody does already.
func (c *Carried) PickUp(npc, thing ecs.ID) {
	if c.carriers[thing] == 0 {
		c.carriers[thing], c.Loads[npc] = npc, append(c.Loads[npc], thing)
		c.changes.Note(thing)
	}
}

// Drop ends the carrying of a thing.
func (c *Carried) Drop(thing ecs.ID) {
	npc := c.carriers[thing]
	delete(c.carriers, thing)
	c.changes.Note(thing)
	if c.Loads[npc] = slices.DeleteFunc(c.Loads[npc], func(id ecs.ID) bool { return id == thing }); len(c.Loads[npc]) == 0 {
		delete(c.Loads, npc)
	}
}

// Rewound implements [Rewinder].
func (c *Carried) Rewound() {
	clear(c.carriers)
	for npc, things := range c.Loads {
		for _, thing := range things {
			c.carriers[thing] = npc
		}
	}
}

// forget drops a thing that is removed, or all that an NPC who is removed carries.
func (c *Carried) forget(id ecs.ID) {
	if c.Carrier(id) != 0 {
		c.Drop(id)
	}
	for _, thing := range c.Loads[id] {
		delete(c.carriers, thing)
		c.changes.Note(thing)
	}
	delete(c.Loads, id)
}
