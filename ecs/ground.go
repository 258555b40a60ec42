package ecs

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Ground is a world as one body finds it, with its own walls, costs and speeds. [Questions.Ground] and [NPCs.GroundOf] return one.
type Ground struct {
	World *World
	// Grid is the world's grid or a view of it, or nil if there is none.
	Grid *nav.Grid
}

// FindPath is [Ground.FindPath] for a body that has no terrain of its own, and to which no obstacle is open.
func (w *World) FindPath(f *nav.Finder, q nav.Query) nav.Result {
	return Ground{w, w.Grid}.FindPath(f, q)
}

// FindPath searches what `go` travels on: the graph, less the links that walls shut; else the grid.
// With neither, the way is a straight line.
func (g Ground) FindPath(f *nav.Finder, q nav.Query) nav.Result {
	w := g.World
	switch {
	case w.Graph != nil:
		q.Walls = g.Grid
		return f.FindOnGraph(w.Graph, q)
	case g.Grid != nil:
		return f.Find(g.Grid, w.folded(q))
	}
	line := slices.Compact([]geom.Vec{q.From, w.Space.Toward(q.From, q.To)})
	return nav.Result{Found: true, Cost: w.Space.Dist(q.From, q.To), Work: 1, Points: line, Walk: line}
}

// folded brings a query's goal onto the grid of a world that wraps.
func (w *World) folded(q nav.Query) nav.Query {
	if w.Space.Edges == space.Wrap {
		q.To, _ = w.Space.Confine(q.To, geom.Vec{}, 0)
	}
	return q
}

// HasWay reports whether [Ground.FindPath] would find a way. On a grid it does not search.
func (g Ground) HasWay(f *nav.Finder, q nav.Query) bool {
	if g.World.Graph == nil && g.Grid != nil {
		return g.Grid.HasWay(g.World.folded(q))
	}
	return g.World.Graph == nil || g.FindPath(f, q).Found
}

// Walls returns what the body bumps into: the grid, or else the world's edges if they are walls, or else nil.
func (g Ground) Walls() steer.Walls {
	switch {
	case g.Grid != nil:
		return g.Grid
	case g.World.Space.Edges == space.Wall:
		return (*steer.Room)(&g.World.Space.Size)
	}
	return nil
}

// RandomPoint returns a point where the body fits, inside a shape or, if that is nil, anywhere in the world.
func (g Ground) RandomPoint(dice geom.Dice, inside geom.Shape, radius float64) (geom.Vec, bool) {
	if g.Grid != nil {
		return g.Grid.RandomPoint(dice, inside, radius)
	}
	bounds := geom.Rect{Max: g.World.Space.Size}
	if inside != nil {
		bounds = inside.Bounds()
	}
	p := dice.In(bounds)
	for try := uint64(2); inside != nil && !inside.Contains(p); try++ {
		if p = dice.With(try).In(bounds); try == 100 {
			return bounds.Center(), true
		}
	}
	p, _ = g.World.Space.Confine(p, geom.Vec{}, radius)
	return p, true
}
