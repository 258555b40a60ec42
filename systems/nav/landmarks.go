package nav

import "slices"

const (
	maxLandmarks = 32
	// landmarkEntries bounds the table, and so the time that it takes to fill. A larger map gets fewer landmarks.
	landmarkEntries = 1 << 24
)

// landmarks holds the cost of the way from a few far-flung cells to every cell. No way from a to b can cost
// less than the difference of their costs from one landmark, and that estimate knows of walls and terrain.
//
// The costs are measured on the floor: the grid as it was made, with each switchable obstacle on or off as is
// cheaper. So they hold whatever is switched, for a body of any size, and under any paint that is no cheaper
// than the floor. While some cell is cheaper than that, searches go without them.
type landmarks struct {
	count    int
	floor    []uint16
	undercut int            // how many cells are now cheaper than the floor
	table    *landmarkTable // measured when it is first needed
}

// planLandmarks decides how many landmarks a new grid gets, and notes its floor.
func (g *Grid) planLandmarks() {
	m := &g.landmarks
	m.count = min(maxLandmarks, landmarkEntries/len(g.cells), max(g.width, g.height)/8) &^ 3
	if m.count == 0 {
		return
	}
	m.floor = slices.Clone(g.loaded)
	for i := range g.obstacles {
		o := &g.obstacles[i]
		o.eachCell(g.all(), m.floor, func(cell *uint16) {
			if !o.Switchable || g.costs[o.Terrain] < g.costs[*cell] {
				g.cover(cell, uint16(o.Terrain))
			}
		})
	}
	m.table = &landmarkTable{count: m.count, floor: m.floor}
}

// noteChange keeps undercut right when a cell goes from one terrain to another.
func (m *landmarks) noteChange(costs []float64, cell int, before, after uint16) {
	if m.count == 0 {
		return
	}
	if costs[before] < costs[m.floor[cell]] {
		m.undercut--
	}
	if costs[after] < costs[m.floor[cell]] {
		m.undercut++
	}
}

// usableLandmarks returns the table of the grid's landmarks, measured, or nil.
func (g *Grid) usableLandmarks() *landmarkTable {
	m := &g.landmarks
	if m.count == 0 || m.undercut > 0 {
		return nil
	}
	m.table.measured.Do(func() { m.table.measure(g) })
	if m.table.costs == nil {
		return nil
	}
	return m.table
}
