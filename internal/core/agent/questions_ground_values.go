package agent

import (
	"cmp"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// A ground value is the only need of each cell, so it is read, bounded, spent and foreseen as an NPC's need is.

// cellScratch is where a context shows one cell to expressions.
type cellScratch struct {
	env expr.Env
	// outside stands in for all that lies off the grid, where a value is always 0.
	outside [1]float64
}

// CellAt returns the cell of the grid that a point is in, across the seam in a world that wraps.
func (q Questions) CellAt(p geom.Vec) (x, y int, inside bool) {
	if q.World.Space.Edges == space.Wrap {
		p, _ = q.World.Space.Confine(p, geom.Vec{}, 0)
	}
	return q.World.Grid.CellAt(p)
}

// cell returns an environment whose only need is a ground value at a point, and the negative id by which a plan knows it.
// The environment lasts until the next call.
func (a *Context) cell(index int, p geom.Vec, edit bool) (env *expr.Env, id int) {
	scratch, cells := &a.cellScratch, a.groundValues.Map(index)
	env = &scratch.env
	env.Shared, env.Host = a.Shared, a
	x, y, inside := a.Ask.CellAt(p)
	if !inside {
		scratch.outside[0], env.Needs = 0, scratch.outside[:]
		return env, -1
	}
	i := y*a.World.Grid.Width() + x
	if env.Needs, id = cells.Cells()[i:i+1], -2-index*len(cells.Cells())-i; edit {
		cells.Edit(i)
	} else {
		a.asker.Suppose(id, env)
	}
	return env, id
}

// EditCell returns the environment in which to write a ground value at a point, in the settle phase.
func (a *Context) EditCell(v *expr.Variable, p geom.Vec) *expr.Env {
	env, _ := a.cell(a.Scene.GroundValue(v.Name), p, true)
	return env
}

// GroundAt returns the ground value with that index at a point.
func (q Questions) GroundAt(index int, p geom.Vec) float64 {
	env, _ := q.cell(index, p, false)
	return env.Needs[0]
}

// GroundValue implements [ecs.GroundReader].
func (q Questions) GroundValue(name string, at geom.Vec) (float64, error) {
	index, err := q.Scene.FindGroundValue(name)
	if err = cmp.Or(err, CheckPoint(at)); err != nil {
		return 0, err
	}
	return q.GroundAt(index, at), nil
}

// groundValueOf returns the index of the ground value that a name means on a chosen target, or -1.
// An NPC or a thing has none, and a place's own value hides one.
func (q Questions) groundValueOf(target expr.Value, name string) int {
	if holder := q.Scene.HolderOf(target); target.Type() == expr.NPC || holder != 0 && q.KindOf(holder).Variable(name) != nil {
		return -1
	}
	return q.Scene.GroundValue(name)
}

// cellCenter returns the middle of the cell that a point is in, or the point if it is off the grid.
func (q Questions) cellCenter(p geom.Vec) geom.Vec {
	if x, y, inside := q.CellAt(p); inside {
		return q.World.Grid.Center(x, y)
	}
	return p
}
