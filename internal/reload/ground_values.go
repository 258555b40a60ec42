package reload

import (
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// keepGroundValues gives each cell what was at its middle, unless that still was the starting value.
func (m *reload) keepGroundValues() error {
	return m.new.Edit(0, func(a *agent.Context) {
		old, grid := m.old.Grid, m.new.Grid
		for i, g := range m.new.Scene.Ground {
			index := m.old.Scene.GroundValue(g.Name)
			if index < 0 {
				continue
			}
			was, cells := resource[state.GroundValues](m.old).Map(index).Cells(), resource[state.GroundValues](m.new).Map(i).EditAll()
			start := make([]float64, len(was))
			m.old.Scene.Ground[index].Fill(start, old, &expr.Env{Shared: m.old.Params.Shared})
			low, high := g.Min.Number(&a.Env), g.Max.Number(&a.Env)
			for cell := range cells {
				if x, y, inside := old.CellAt(grid.Center(cell%grid.Width(), cell/grid.Width())); inside && was[y*old.Width()+x] != start[y*old.Width()+x] {
					cells[cell] = expr.Clamp(was[y*old.Width()+x], low, high)
				}
			}
		}
	})
}
