package reload

import (
	"slices"

	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/nav"
)

// keepPlaces keeps a place where it was dragged, unless the edit moves it too.
func (m *reload) keepPlaces() {
	for i, place := range m.new.Places {
		m.places[place.Name] = i
	}
	for i, written := range compile.Of(m.old).Scene.Places {
		old := m.old.Places[i]
		index, kept := m.places[old.Name]
		if !kept {
			continue
		}
		switch place := m.new.Places[index]; {
		case place.Node || place.Center != written.Center():
		case place.Bounds == written.Area.Bounds():
			place.Center, place.Bounds = old.Center, old.Bounds
		case old.Center != place.Center:
			place.MoveTo(old.Center)
		}
	}
}

// keepGrid keeps the cells that were painted, if the grid is of the same size.
func (m *reload) keepGrid() {
	old, grid := m.old.Grid, m.new.Grid
	if old == nil || grid == nil || old.Width() != grid.Width() || old.Height() != grid.Height() {
		return
	}
	for _, cell := range old.Edits().Painted {
		terrain := cell.Terrain
		if m.reshaped {
			name := old.Palette()[terrain].Name
			terrain = slices.IndexFunc(grid.Palette(), func(t nav.Terrain) bool { return t.Name == name })
		}
		grid.Paint(cell.X, cell.Y, terrain)
	}
	if m.reshaped {
		return
	}
	for i := range old.Obstacles() {
		_, on := old.Obstacle(i)
		grid.Switch(i, on)
	}
}
