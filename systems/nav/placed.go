package nav

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// mark is what a placed obstacle leaves in one cell.
type mark struct {
	key     int
	terrain uint16
}

// Place adds an obstacle under a key of the caller's, in place of any that has that key. Such obstacles lie over those that
// the grid was made with, in order of key. They are not among its [Edits]: whoever places them keeps the list.
func (g *Grid) Place(key int, o Obstacle) error {
	if err := o.check(len(g.palette)); err != nil {
		return err
	}
	g.Lift(key)
	drawn := g.rasterize(o)
	g.placed[key] = drawn
	g.editMarks(drawn, func(marks []mark) []mark {
		i, _ := slices.BinarySearchFunc(marks, key, func(m mark, key int) int { return cmp.Compare(m.key, key) })
		return slices.Concat(marks[:i], []mark{{key, uint16(o.Terrain)}}, marks[i:])
	})
	return nil
}

// Lift removes the obstacle that was placed under a key, if there is one.
func (g *Grid) Lift(key int) {
	if drawn, ok := g.placed[key]; ok {
		delete(g.placed, key)
		g.editMarks(drawn, func(marks []mark) []mark {
			return slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return m.key == key })
		})
	}
}

// editMarks replaces the marks of an obstacle's cells. Clones share the old lists, so edit must not write to them.
func (g *Grid) editMarks(o obstacle, edit func([]mark) []mark) {
	for _, strip := range o.strips {
		for cell := strip.y0*g.width + strip.x0; cell < strip.y0*g.width+strip.x1; cell++ {
			if g.marks[cell] = edit(g.marks[cell]); len(g.marks[cell]) == 0 {
				delete(g.marks, cell)
			}
		}
	}
	g.redraw(o.bounds)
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
