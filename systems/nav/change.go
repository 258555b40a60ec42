package nav

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Change sums up edits that were made to a grid at one time, for those who must deal with the bodies and paths on it.
// The zero value is ready for [Change.Record], and it keeps its buffers.
type Change struct {
	grid    *Grid
	patches []patch
	// lasting has only the walls that stood both before the edits and after them.
	lasting Grid
	// views has the change to each view of the grid, by its number. The first is this one.
	views []*Change
}

// A patch is a part of the grid in which cells have changed.
type patch struct {
	cells    area
	repriced bool // more happened there than that walls went up
}

// maxPatches is how many parts of the grid a change tells apart. Later ones are joined with the last.
const maxPatches = 16

// Record calls edit, which may change the grid in any way, and reports whether any cell of any view changed.
// The Change describes that until the grid is next edited.
func (c *Change) Record(g *Grid, edit func()) (changed bool) {
	if c.views == nil {
		c.views = []*Change{c}
	}
	for len(c.views) < len(g.views) {
		c.views = append(c.views, new(Change))
	}
	for i, view := range g.views {
		own := c.views[i]
		own.grid, own.patches, view.change = view, own.patches[:0], own
	}
	defer func() {
		for _, view := range g.views {
			view.change = nil
		}
	}()
	edit()
	for i, view := range g.views {
		if own := c.views[i]; len(own.patches) > 0 {
			own.lasting.walls.rows.keepOnly(&view.walls.rows)
			own.lasting.walls.cols.keepOnly(&view.walls.cols)
			changed = true
		}
	}
	return changed
}

// Of returns what the edits did to a view of the grid.
func (c *Change) Of(view *Grid) *Change { return c.views[slices.Index(view.views, view)] }

// note is called before a cell changes. A nil Change ignores it.
func (c *Change) note(x, y int, repriced bool) {
	if c == nil {
		return
	}
	if g, old := c.grid, &c.lasting; len(c.patches) == 0 {
		old.frame = g.frame
		old.walls.rows.copyOf(&g.walls.rows)
		old.walls.cols.copyOf(&g.walls.cols)
	}
	const near = 8
	cell := area{x, y, x + 1, y + 1}
	if n := len(c.patches); n == 0 || n < maxPatches && c.patches[n-1].cells.grow(near).clip(cell).empty() {
		c.patches = append(c.patches, patch{})
	}
	last := &c.patches[len(c.patches)-1]
	last.cells, last.repriced = last.cells.join(cell), last.repriced || repriced
}

// bounds returns where the centre of a body can be that touches the patch, give or take a cell.
func (p patch) bounds(radius float64) geom.Rect {
	a := p.cells
	return geom.Rect{Min: geom.V(float64(a.x0), float64(a.y0)), Max: geom.V(float64(a.x1), float64(a.y1))}.Grow(radius + 1)
}

// Repriced reports whether the edits did more than put up walls.
func (c *Change) Repriced() bool {
	for _, p := range c.patches {
		if p.repriced {
			return true
		}
	}
	return false
}

// Near reports whether a cell may have changed within a distance of the line from a to b.
func (c *Change) Near(a, b geom.Vec, distance float64) bool {
	a, b = c.grid.toCells(a), c.grid.toCells(b)
	for _, p := range c.patches {
		r := p.bounds(distance / c.grid.cellSize)
		if max(a.X, b.X) >= r.Min.X && min(a.X, b.X) <= r.Max.X && max(a.Y, b.Y) >= r.Min.Y && min(a.Y, b.Y) <= r.Max.Y {
			return true
		}
	}
	return false
}

// Cuts reports whether a new wall stands in the way of a walk from the point from through the given points.
func (c *Change) Cuts(from geom.Vec, points []geom.Vec, radius float64) bool {
	for i, to := range points {
		if c.Near(from, to, radius) && !c.grid.Passable(from, points[i:i+1], radius) {
			return true
		}
		from = to
	}
	return false
}

// MayUndercut reports whether the edits might have made some way cheaper than such a walk.
func (c *Change) MayUndercut(from geom.Vec, points []geom.Vec, radius float64) bool {
	g := c.grid
	at, end := g.toCells(from), g.toCells(points[len(points)-1])
	shortest := math.Inf(1) // of the ways through a patch
	for _, p := range c.patches {
		if r := p.bounds(radius / g.cellSize); p.repriced {
			shortest = min(shortest, max(at.Dist(end), r.Clamp(at).Dist(at)+r.Clamp(end).Dist(end)))
		}
	}
	least, cost, work := shortest*g.cheapest*(1+1e-9), 0.0, 0
	for i := 0; i < len(points) && cost <= least && !math.IsInf(least, 1); i++ {
		next := g.toCells(points[i])
		cost, at = cost+g.walls.lineCost(at, next, &work), next
	}
	return cost > least
}

// Evict returns where a body at p goes if a new wall covers it: to the nearest room that it could have walked to
// before. If there is none, or nothing covers it, it stays at p.
func (f *Finder) Evict(c *Change, p geom.Vec, radius float64) geom.Vec {
	g, lasting := c.grid, &c.lasting
	at, r := g.body(p, radius)
	if !c.Near(p, p, radius) || g.fits(at, r) || lasting.blocked(at) || r > maxRadius {
		return p
	}
	fit, ok := g.NearestFit(p, radius)
	if !ok || lasting.clearLine(at, g.toCells(fit), r) {
		return fit
	}
	// A wall is in the way, so search breadth first among the nodes at which the body used to fit.
	l := g.layerFor(r)
	f.forget(len(g.cells))
	f.corners = f.corners[:0]
	reach := func(n node, from geom.Vec) {
		if n.x < 0 || n.y < 0 || n.x >= g.width || n.y >= g.height {
			return
		}
		if v := &f.visits[g.index(n)]; v.mark < f.search && lasting.fits(l.point(n), r) && lasting.clearLine(from, l.point(n), r) {
			v.mark, f.corners = f.search, append(f.corners, n)
		}
	}
	home := l.nodeNear(at, g.all())
	reach(home, at)
	for direction := range 8 {
		reach(home.step(direction), at)
	}
	for i := 0; i < len(f.corners); i++ {
		n := f.corners[i]
		if !l.rows.has(n.x, n.y) {
			for _, other := range f.corners[i+1:] { // these are as many steps away, or one more
				if !l.rows.has(other.x, other.y) && l.point(other).Dist(at) < l.point(n).Dist(at) {
					n = other
				}
			}
			end, _ := g.slide(l.point(n), at.Sub(l.point(n)).Limit(1), r)
			return g.toWorld(end)
		}
		for direction := east; direction <= north; direction += 2 {
			reach(n.step(direction), l.point(n))
		}
	}
	return p
}
