package ecs

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// FindPath searches what `go` travels on: the graph, less the links that walls shut; else the grid.
// With neither, the way is a straight line.
func (w *World) FindPath(f *nav.Finder, q nav.Query) nav.Result {
	switch {
	case w.Graph != nil:
		q.Walls = w.Grid
		return f.FindOnGraph(w.Graph, q)
	case w.Grid != nil:
		return f.Find(w.Grid, w.folded(q))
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

// HasWay reports whether [World.FindPath] would find a way. On a grid it does not search.
func (w *World) HasWay(f *nav.Finder, q nav.Query) bool {
	if w.Graph == nil && w.Grid != nil {
		return w.Grid.HasWay(w.folded(q))
	}
	return w.Graph == nil || w.FindPath(f, q).Found
}

// Walls returns what bodies bump into: the grid, or else the world's edges if they are walls, or else nil.
func (w *World) Walls() steer.Walls {
	switch {
	case w.Grid != nil:
		return w.Grid
	case w.Space.Edges == space.Wall:
		return (*steer.Room)(&w.Space.Size)
	}
	return nil
}

// RandomPoint returns a point where a body fits, inside a shape or, if that is nil, anywhere in the world.
func (w *World) RandomPoint(dice geom.Dice, inside geom.Shape, radius float64) (geom.Vec, bool) {
	if w.Grid != nil {
		return w.Grid.RandomPoint(dice, inside, radius)
	}
	bounds := geom.Rect{Max: w.Space.Size}
	if inside != nil {
		bounds = inside.Bounds()
	}
	p := dice.In(bounds)
	for try := uint64(2); inside != nil && !inside.Contains(p); try++ {
		if p = dice.With(try).In(bounds); try == 100 {
			return bounds.Center(), true
		}
	}
	p, _ = w.Space.Confine(p, geom.Vec{}, radius)
	return p, true
}
