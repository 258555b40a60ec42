package nav

import (
	"fmt"
	"maps"
	"slices"
)

// Edits is how a grid differs from when it was made. Grids that are equal give equal lists.
type Edits struct {
	Off     []int         // the obstacles that are switched off, in rising order
	Painted []PaintedCell // row by row
}

// PaintedCell is a cell whose ground is not what the grid was made with.
type PaintedCell struct{ X, Y, Terrain int }

// Version counts the edits that changed the grid. It tells when to look again, and is no part of the state.
func (g *Grid) Version() uint64 { return g.version }

// Obstacles returns the number of obstacles.
func (g *Grid) Obstacles() int { return len(g.obstacles) }

// Obstacle returns an obstacle, counting from 0, and whether it is switched on. It must exist.
func (g *Grid) Obstacle(i int) (o Obstacle, on bool) {
	return g.obstacles[i].Obstacle, !g.obstacles[i].off
}

// Switch turns an obstacle on or off, and reports whether it was otherwise before.
// An obstacle that does not exist changes nothing.
func (g *Grid) Switch(obstacle int, on bool) bool {
	if obstacle < 0 || obstacle >= len(g.obstacles) || g.obstacles[obstacle].off != on {
		return false
	}
	o := &g.obstacles[obstacle]
	o.off = !on
	g.redraw(o.bounds)
	return true
}

// Paint sets the ground of a cell, under any obstacles, to an entry of the palette. It reports whether
// that changed it. A cell or terrain that does not exist changes nothing.
func (g *Grid) Paint(x, y, terrain int) bool {
	if !g.canPaint(PaintedCell{x, y, terrain}) || g.GroundAt(x, y) == terrain {
		return false
	}
	if i := y*g.width + x; int(g.loaded[i]) == terrain {
		delete(g.painted, i)
	} else {
		g.painted[i] = uint16(terrain)
	}
	g.redraw(area{x, y, x + 1, y + 1})
	return true
}

func (g *Grid) canPaint(c PaintedCell) bool {
	return c.X >= 0 && c.X < g.width && c.Y >= 0 && c.Y < g.height && c.Terrain >= 0 && c.Terrain < len(g.palette)
}

// Edits lists what is switched off and painted.
func (g *Grid) Edits() Edits {
	var e Edits
	for i := range g.obstacles {
		if g.obstacles[i].off {
			e.Off = append(e.Off, i)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(g.painted)) {
		e.Painted = append(e.Painted, PaintedCell{i % g.width, i / g.width, int(g.painted[i])})
	}
	return e
}

// Restore makes e the grid's only edits. If e does not fit the grid, it changes nothing.
func (g *Grid) Restore(e Edits) error {
	off := make([]bool, len(g.obstacles))
	for _, i := range e.Off {
		if i < 0 || i >= len(off) {
			return fmt.Errorf("obstacle %d is switched off, but the map has %d obstacles", i+1, len(off))
		}
		off[i] = true
	}
	for _, c := range e.Painted {
		if !g.canPaint(c) {
			return fmt.Errorf("cell %d,%d is painted with terrain %d, but the map has no such cell or terrain",
				c.X, c.Y, c.Terrain)
		}
	}
	for i := range off {
		g.Switch(i, !off[i])
	}
	unwanted := maps.Clone(g.painted)
	for _, c := range e.Painted {
		delete(unwanted, c.Y*g.width+c.X)
		g.Paint(c.X, c.Y, c.Terrain)
	}
	for _, i := range slices.Sorted(maps.Keys(unwanted)) {
		g.Paint(i%g.width, i/g.width, int(g.loaded[i]))
	}
	return nil
}

// redraw brings an area up to date in every view.
func (g *Grid) redraw(a area) {
	g.version++
	fresh := make([]uint16, a.size())
	for _, view := range g.views {
		view.redrawOwn(a, fresh)
	}
}

// redrawOwn brings an area of one view, and all that is derived from it, up to date. Fresh is scratch space for its cells.
func (g *Grid) redrawOwn(a area, fresh []uint16) {
	g.compose(a, fresh)
	wallsMoved := false
	for i, terrain := range fresh {
		x, y := a.x0+i%(a.x1-a.x0), a.y0+i/(a.x1-a.x0)
		cell := y*g.width + x
		if g.cells[cell] == terrain {
			continue
		}
		g.change.note(x, y, !g.palette[terrain].Blocked)
		g.landmarks.noteChange(g.costs, cell, g.cells[cell], terrain)
		g.counts[g.cells[cell]]--
		g.counts[terrain]++
		g.fingerprint ^= hashOfCost(cell, g.costs[g.cells[cell]]) ^ hashOfCost(cell, g.costs[terrain])
		g.cells[cell] = terrain
		if g.walls.put(x, y, g.palette[terrain].Blocked) {
			wallsMoved = true
		}
	}
	g.findRanges()
	if wallsMoved {
		g.walls.regions.forget()
		for _, l := range g.wide.list() {
			l.redraw(a)
		}
	}
}
