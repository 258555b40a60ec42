package save

import (
	"maps"
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

// places codes where the places are and, from format 2 on, those that a game has added or removed.
func (c *coder) places() {
	const part = "a place"
	index, own := ark.GetResource[state.PlaceIndex](c.w.Ark), len(c.w.Scene.Places)
	all := index.AppendAll(nil)
	if c.version < 2 {
		c.same(len(all), own, "the number of places")
	} else if count := c.count(len(all), 48); c.mode == reading {
		all = append(all, make([]ecs.Place, max(count-own, 0))...)
		c.require(count == len(all), "the number of places")
	}
	c.require(c.mode == reading || index.Holds(len(all)), "the number of places")
	for i := range all {
		place := &all[i]
		c.vec(&place.Center)
		c.vec(&place.Bounds.Min)
		c.vec(&place.Bounds.Max)
		c.require(place.Bounds.Min.X <= place.Bounds.Max.X && place.Bounds.Min.Y <= place.Bounds.Max.Y, part)
		if c.version < 2 {
			continue
		}
		c.bool(&place.Removed)
		c.finite(&place.Radius)
		integer(c, &place.Capacity, math.MaxInt32, part)
		if c.require(place.Radius >= 0, part); i >= own {
			c.text(&place.Name)
			c.text(&place.Kind)
		}
	}
	if c.mode == reading {
		index.Replace(all)
	}
}

// addedObstacles codes those that a game has added.
func (c *coder) addedObstacles() {
	const part = "an added obstacle"
	obstacles := ark.GetResource[state.Obstacles](c.w.Ark)
	integer(c, &obstacles.Last, int(ecs.Shared)-1, part)
	for i := range list(c, &obstacles.Added, 27) {
		o := &obstacles.Added[i]
		integer(c, &o.Number, obstacles.Last, part)
		c.points(&o.Outline.Points)
		c.finite(&o.Outline.Radius)
		index(c, &o.Terrain, c.of.terrains, part)
		c.require(o.Outline.Check() == nil && (i == 0 || obstacles.Added[i-1].Number < o.Number), part)
	}
	c.require(c.mode != reading || obstacles.Redraw() == nil, part)
}

// givenNames codes the names that NPCs and things have in place of those that they were born with.
func (c *coder) givenNames() {
	if c.version < 2 {
		return
	}
	ids := slices.Sorted(maps.Keys(c.w.Given))
	for _, id := range list(c, &ids, 3) {
		integer(c, &id, math.MaxInt32, "an NPC's id")
		given := c.w.Given[id]
		c.text(&given.Name)
		if c.bool(&given.Brought); c.mode == reading {
			c.w.Given[id] = given
		}
	}
}

// checkGivenNames follows the rosters.
func (c *coder) checkGivenNames() {
	if c.mode == reading {
		c.w.IndexGivenNames()
	}
	for id, given := range c.w.Given {
		c.require(c.w.Exists(id) && c.w.Renamed(given.Name) == id, "an NPC's name")
	}
}
