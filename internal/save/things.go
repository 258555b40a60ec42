package save

import (
	"maps"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

// thingRoster codes whether each thing that there has ever been is gone, and then their births. When reading, it creates them.
func (c *coder) thingRoster() {
	const part = "the list of things"
	w := c.w
	first, last := w.Things()
	gone := make([]bool, c.count(int(last-first+1), 3))
	living := 0
	for i := range gone {
		if gone[i] = c.flag(!w.Alive(first + ecs.ID(i))); !gone[i] {
			living++
		}
	}
	c.require(living <= w.Scene.Limits.Things+len(w.Scene.Places)+1, part)
	if c.mode == reading {
		c.readBirths(gone, true)
	}
	for id := first; id <= last; id++ { // of which there are none when reading
		origin, number := w.Birth(id)
		c.birth(&origin, &number)
	}
	if c.mode == hashing {
		return
	}
	c.require(w.Scene.Shared == nil || w.Alive(ecs.Shared) && w.Origin(ecs.Shared).Kind == w.Scene.Shared, part)
	for _, holder := range w.Scene.PlaceHolders {
		c.require(holder == 0 || w.Alive(holder) && w.Origin(holder).Kind.IsHolder(), part)
	}
}

// carried codes the things of each carrier.
func (c *coder) carried() {
	const part = "what is carried"
	carried := ark.GetResource[state.Carried](c.w.Ark)
	carriers := slices.Sorted(maps.Keys(carried.Loads))
	for _, npc := range list(c, &carriers, 2) {
		c.id(&npc)
		c.require(c.w.Alive(npc) && !npc.IsThing(), part)
		things := carried.Loads[npc]
		for _, thing := range list(c, &things, 1) {
			c.id(&thing)
			if c.require(c.w.Alive(thing) && thing.IsThing(), part); c.mode == reading {
				carried.PickUp(npc, thing)
			}
		}
	}
}

func (c *coder) doomed() {
	doomed := ark.GetResource[state.Doomed](c.w.Ark)
	for i := range list(c, &doomed.Kills, 2) {
		kill := &doomed.Kills[i]
		c.id(&kill.ID)
		c.require(c.mode == hashing || kill.ID != 0 && !c.w.Origin(kill.ID).Kind.IsHolder(), "who is to die")
		if c.mode != hashing { // it names a file
			c.text(&kill.Reason)
		}
	}
}
