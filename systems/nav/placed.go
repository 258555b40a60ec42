package nav

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// mark is what a placed obstacle leaves in one cell.
type mark struct {
	key     int
	terrain uint16
}

// MaxPlacedCells is the most cells within the bounds of a grid's placed obstacles, summed.
const MaxPlacedCells = 1 << 22

// Place adds an obstacle under a key of the caller's, in place of any that has that key. Such obstacles lie over those that
// the grid was made with, in order of key. They are not among its [Edits]: whoever places them keeps the list.
// After an error there is none with that key.
func (g *Grid) Place(key int, o Obstacle) error {
	g.Lift(key)
	if err := o.check(len(g.palette)); err != nil {
		return err
	}
	drawn := g.rasterize(o)
	if g.placedCells+drawn.bounds.size() > MaxPlacedCells {
		return fmt.Errorf("passes the limit of %d cells in all", MaxPlacedCells)
	}
	g.placed[key], g.placedCells = drawn, g.placedCells+drawn.bounds.size()
	g.editMarks(key, drawn, func(marks []mark, i int) []mark { return slices.Insert(marks, i, mark{key, uint16(o.Terrain)}) })
	return nil
}

// Lift removes the obstacle that was placed under a key, if there is one.
func (g *Grid) Lift(key int) {
	if drawn, ok := g.placed[key]; ok {
		delete(g.placed, key)
		g.placedCells -= drawn.bounds.size()
		g.editMarks(key, drawn, func(marks []mark, i int) []mark { return slices.Delete(marks, i, i+1) })
	}
}

// editMarks calls edit with the marks of each of an obstacle's cells, and the index at which its key belongs.
func (g *Grid) editMarks(key int, o obstacle, edit func(marks []mark, i int) []mark) {
	for _, strip := range o.strips {
		for cell := strip.y0*g.width + strip.x0; cell < strip.y0*g.width+strip.x1; cell++ {
			i, _ := slices.BinarySearchFunc(g.marks[cell], key, func(m mark, key int) int { return cmp.Compare(m.key, key) })
			if g.marks[cell] = edit(g.marks[cell], i); len(g.marks[cell]) == 0 {
				delete(g.marks, cell)
			}
		}
	}
	g.redraw(o.bounds)
}

// coverWithMarks draws the placed obstacles over a cell.
func (g *Grid) coverWithMarks(cell *uint16, marks []mark) {
	for _, m := range marks {
		if under := g.rules[*cell]; under.firm && under.Blocked { // nothing covers it any more
			return
		}
		g.cover(cell, m.terrain)
	}
}

// Snap returns the smallest rectangle of whole cells that holds all of the grid that r reaches into. If there is none, it returns r.
func (g *Grid) Snap(r geom.Rect) geom.Rect {
	low, high := g.toCells(r.Min), g.toCells(r.Max)
	x0, x1 := cellsBetween(low.X, high.X, g.width)
	y0, y1 := cellsBetween(low.Y, high.Y, g.height)
	if (area{x0, y0, x1, y1}).empty() {
		return r
	}
	return geom.Rect{Min: g.toWorld(geom.V(float64(x0), float64(y0))), Max: g.toWorld(geom.V(float64(x1), float64(y1)))}
}
