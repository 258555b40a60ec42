package nav

import (
	"maps"
	"slices"
)

// Clone returns a grid that is equal to g, and is edited apart from it. The two share what no edit changes:
// the cells as loaded, the obstacles' shapes and the landmarks. It must not run beside an edit of g.
func (g *Grid) Clone() *Grid {
	clone := &Grid{
		width: g.width, height: g.height, cellSize: g.cellSize, openEdges: g.openEdges, palette: g.palette, costs: g.costs,
		loaded: g.loaded, painted: maps.Clone(g.painted), obstacles: slices.Clone(g.obstacles), cells: slices.Clone(g.cells),
		counts: slices.Clone(g.counts), cheapest: g.cheapest, dearest: g.dearest, landmarks: g.landmarks,
	}
	clone.walls.init(clone, 0)
	copy(clone.walls.rows.bytes, g.walls.rows.bytes)
	copy(clone.walls.cols.bytes, g.walls.cols.bytes)
	return clone
}
