package state

import (
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/influence"
)

// GroundValues holds the numbers in the cells of the grid.
type GroundValues struct{ maps []*influence.Map }

func newGroundValues(scene *model.Scene) *GroundValues {
	g := &GroundValues{}
	for range scene.Ground {
		g.maps = append(g.maps, influence.New(scene.Grid.Width(), scene.Grid.Height()))
	}
	return g
}

// Map returns the cells of the ground value with that index in the scene.
func (g *GroundValues) Map(index int) *influence.Map { return g.maps[index] }
