package model

import (
	"fmt"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
)

// GroundValue is a number in every cell of the grid. Its Variable is that number as the only need of one cell.
// Start, Min and Max read only params; Rate, Decay and Spread are expressions of the scene.
type GroundValue struct {
	expr.Variable
	Decay, Spread *expr.Expr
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

// Initial returns what every cell starts with, under the params of e.
func (g *GroundValue) Initial(e *expr.Env) float64 {
	return expr.Clamp(g.Start.Number(e), g.Min.Number(e), g.Max.Number(e))
}
