package nav

import (
	"maps"
	"slices"
)

// Clone returns a grid that is equal to g, with all its views, and is edited apart from it. The two share what no edit changes:
// the cells as loaded, the obstacles' shapes and the landmarks. It must not run beside an edit of g.
func (g *Grid) Clone() *Grid {
	s := &base{
		loaded: g.loaded, painted: maps.Clone(g.painted), obstacles: slices.Clone(g.obstacles),
		placed: maps.Clone(g.placed), marks: map[int][]mark{}, placedCells: g.placedCells,
	}
	for cell, marks := range g.marks {
		s.marks[cell] = slices.Clone(marks)
	}
	for _, v := range g.views {
		clone := &Grid{
			frame: v.frame, palette: v.palette, rules: v.rules, costs: v.costs,
			base: s, sight: v.sight, barrier: v.barrier, cells: slices.Clone(v.cells),
			counts: slices.Clone(v.counts), cheapest: v.cheapest, dearest: v.dearest, pacesDiffer: v.pacesDiffer,
			fingerprint: v.fingerprint, landmarks: v.landmarks,
		}
		clone.walls.init(clone, 0)
		copy(clone.walls.rows.bytes, v.walls.rows.bytes)
		copy(clone.walls.cols.bytes, v.walls.cols.bytes)
		s.views = append(s.views, clone)
	}
	return s.views[slices.Index(g.views, g)]
}
