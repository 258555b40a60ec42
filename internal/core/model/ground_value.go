package model

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// GroundValue is a number in every cell of the grid. Its Variable is that number as the only need of one cell.
// Start, Min and Max read only params; Rate, Decay and Spread are expressions of the scene.
type GroundValue struct {
	expr.Variable
	Decay, Spread *expr.Expr
	Patches       []Patch
}

// Patch is a part of the map whose cells start with a value of their own: those whose middles are in the shape, and the
// one at its centre if it is too small to hold a middle. A later patch covers an earlier one.
type Patch struct {
	Shape geom.Shape
	Value float64
}

// GroundValue returns the index in Ground of the value with that name, or -1.
func (s *Scene) GroundValue(name string) int {
	for i, g := range s.Ground {
		if g.Name == name {
			return i
		}
	}
	return -1
}

// GroundNames returns the names of the ground values, in order.
func (s *Scene) GroundNames() (names []string) {
	for _, g := range s.Ground {
		names = append(names, g.Name)
	}
	return names
}

// FindGroundValue is [Scene.GroundValue] with an error for a name that the scene lacks.
func (s *Scene) FindGroundValue(name string) (int, error) {
	if i := s.GroundValue(name); i >= 0 {
		return i, nil
	}
	return -1, fmt.Errorf("this scene has no ground value %q%s", name, problem.Suggest(name, s.GroundNames()))
}

// Fill gives each cell of a grid its starting value, under the params of e.
func (g *GroundValue) Fill(cells []float64, grid *nav.Grid, e *expr.Env) {
	low, high := g.Min.Number(e), g.Max.Number(e)
	start := expr.Clamp(g.Start.Number(e), low, high)
	for cell := range cells {
		cells[cell] = start
	}
	for _, p := range g.Patches {
		value, bounds, filled := expr.Clamp(p.Value, low, high), p.Shape.Bounds(), false
		left, top, _ := grid.CellAt(bounds.Min)
		right, bottom, _ := grid.CellAt(bounds.Max)
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				if p.Shape.Contains(grid.Center(x, y)) {
					cells[y*grid.Width()+x], filled = value, true
				}
			}
		}
		if x, y, inside := grid.CellAt(bounds.Center()); inside && !filled {
			cells[y*grid.Width()+x] = value
		}
	}
}
