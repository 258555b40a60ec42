package agent

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// Grid returns the grid as the NPC's body finds it, or nil if the world has none. Sight is the same for all: see [nav.Grid.Sight].
func (a *Context) Grid() *nav.Grid {
	if !a.Scene.HasViews {
		return a.World.Grid
	}
	return a.GridOf(a.ID())
}

// GridOf is [Context.Grid] for any NPC. For 0 it is the world's own.
func (a *Context) GridOf(id ecs.ID) *nav.Grid {
	if !a.Scene.HasViews || id == 0 {
		return a.World.Grid
	}
	return a.World.Grid.View(a.Roster.Origin(id).View)
}

// Ground returns the world as the NPC's body finds it.
func (q Questions) Ground() ecs.Ground { return ecs.Ground{World: q.World, Grid: q.Grid()} }

// GroundFrom returns the ground for a way that starts at a chosen target: its own if it is an NPC, and else the asker's.
func (q Questions) GroundFrom(start expr.Value) ecs.Ground {
	if id := ecs.IDOf(start); id != 0 && !id.IsThing() {
		return ecs.Ground{World: q.World, Grid: q.GridOf(id)}
	}
	return q.Ground()
}

// Box returns the rectangle of a chosen target that is a thing with a `size`, or one that can block. For the latter that is whole cells.
func (q Questions) Box(target expr.Value) (box geom.Rect, ok bool) {
	id := ecs.IDOf(target)
	if !id.IsThing() {
		return box, false
	}
	switch thing := q.KindOf(id).Thing; {
	case thing.Blocker != nil:
		return q.World.Grid.Snap(thing.Bounds(q.Locate(target))), true
	case thing.Size != geom.Vec{}:
		return thing.Bounds(q.Locate(target)), true
	}
	return box, false
}

// extent returns how far from its position one of a kind can reach that has this radius, the corners of its [Questions.Box] included.
func (q Questions) extent(k *model.Kind, radius float64) float64 {
	switch {
	case k.CanBlock():
		return float64(math.Sqrt2 * (radius + q.World.Grid.CellSize()))
	case k.Thing != nil && k.Thing.Size != geom.Vec{}:
		return float64(math.Sqrt2 * radius)
	}
	return radius
}

// terrainAt returns the name of the terrain at a point, obstacles included, or false off the grid.
func (q Questions) terrainAt(p geom.Vec) expr.Value {
	grid := q.World.Grid
	if grid == nil {
		return expr.TextOf(nav.OpenGround)
	}
	if x, y, inside := q.CellAt(p); inside {
		return expr.TextOf(grid.Palette()[grid.TerrainAt(x, y)].Name)
	}
	return expr.False
}
