package terrarium

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems"
)

// AddObstacle draws a [Circle], a [Rect] or a [Polygon] into the grid during play, and returns its number. Terrain is the name of one
// that the scene has; "" stands for "wall". It takes every cell that it reaches into. Bodies are pushed out, and paths found again.
func (s *Sim) AddObstacle(shape Shape, terrain string) (int, error) {
	if err := give(s, addObstacle{state.OutlineOf(shape), cmp.Or(terrain, scene.WallTerrain.Name)}); err != nil {
		return 0, err
	}
	return ark.GetResource[state.Obstacles](s.world.Ark).Next() - 1, nil
}

type addObstacle struct {
	Outline state.Outline
	Terrain string
}

func (c addObstacle) apply(s *Sim) error {
	if s.world.Grid == nil {
		return errors.New("this scene has no cells for an obstacle; give it a Cell, or in YAML map: { grid: true }")
	}
	terrain, err := s.world.Scene.Terrain(c.Terrain)
	if err = cmp.Or(c.Outline.Check(), err); err != nil {
		return err
	}
	obstacles := ark.GetResource[state.Obstacles](s.world.Ark)
	failure := systems.EditGrid(s.world, func() {
		obstacles.Added = append(obstacles.Added, state.Obstacle{Number: obstacles.Next(), Outline: c.Outline, Terrain: terrain})
		if err = obstacles.Redraw(); err == nil {
			obstacles.Last = obstacles.Next()
		}
	})
	return cmp.Or(err, failure)
}

// RemoveObstacle removes the obstacle with a number from [Sim.AddObstacle]. Those of the scene have the numbers from 1, in its order.
// One with a `when` cannot be removed.
func (s *Sim) RemoveObstacle(number int) error { return give(s, removeObstacle{number}) }

type removeObstacle struct{ Number int }

func (c removeObstacle) apply(s *Sim) error {
	w, obstacles := s.world, ark.GetResource[state.Obstacles](s.world.Ark)
	if i := obstacles.Find(c.Number); i >= 0 {
		return systems.EditGrid(w, func() {
			obstacles.Added = slices.Delete(obstacles.Added, i, i+1)
			_ = obstacles.Redraw() // which fails only to add
		})
	}
	if w.Grid != nil && c.Number >= 1 && c.Number <= w.Grid.Obstacles() {
		if o, on := w.Grid.Obstacle(c.Number - 1); o.Switchable {
			return fmt.Errorf("the obstacle %d comes and goes by its when, and cannot be removed", c.Number)
		} else if on {
			return systems.EditGrid(w, func() { w.Grid.Switch(c.Number-1, false) })
		}
	}
	return fmt.Errorf("there is no obstacle with the number %d", c.Number)
}
