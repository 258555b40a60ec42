package nav

import "github.com/terrarium/terrarium/ecs/geom"

// Outline is the shape of a target about its centre: a circle, a rectangle of twice the size Half, or,
// as the zero value, a point.
type Outline struct {
	Radius float64
	Half   geom.Vec
}

func (g *Grid) outlineInCells(o Outline) Outline {
	return Outline{o.Radius / g.cellSize, g.toCells(o.Half)}
}

// Exposed reports whether no opaque wall stands between the point from and the nearest edge of a target,
// but for the wall that the target's centre is in.
func (g *Grid) Exposed(from, center geom.Vec, o Outline) bool {
	if g.barriers().inTheOpen(from, center, 0) {
		return true
	}
	from, _ = g.body(from, 0)
	center, _ = g.body(center, 0)
	return g.barriers().exposed(from, center, g.outlineInCells(o))
}

func (g *Grid) exposed(from, center geom.Vec, o Outline) bool {
	const gap = 4 * thin // keeps the line's end off a wall that it would only touch
	core := geom.Rect{Min: center.Sub(o.Half), Max: center.Add(o.Half)}.Clamp(from)
	outward := from.Sub(core)
	if outward.Len() <= o.Radius+gap {
		return true
	}
	edge := core.Add(outward.Limit(o.Radius))
	if o != (Outline{}) {
		edge = core.Add(outward.Limit(o.Radius + gap))
	}
	if g.blocked(center) {
		if _, leaves := g.firstOnLine(center, edge, false); !leaves { // the edge is in the target's own wall
			surface, leaves := g.firstOnLine(edge, from, false)
			if !leaves {
				return true
			}
			// The line may leave that wall at a slant, and so is given no width.
			_, meets := g.firstOnLine(from, surface.Add(from.Sub(surface).Limit(gap)), true)
			return !meets
		}
	}
	return !g.blocked(edge) && g.clearLine(from, edge, thin)
}

// LeaveCell returns the point just outside its own cell at which the line from a to b leaves it, or b if it does not.
func (g *Grid) LeaveCell(a, b geom.Vec) geom.Vec {
	x, y, _ := g.CellAt(a)
	from, delta, cell := g.toCells(a), g.toCells(b.Sub(a)), wallBox(x, x+1, y).Grow(4*thin)
	_, leavesX := between(from.X, delta.X, cell.Min.X, cell.Max.X)
	_, leavesY := between(from.Y, delta.Y, cell.Min.Y, cell.Max.Y)
	if time := min(leavesX, leavesY); time < 1 {
		return a.Lerp(b, time)
	}
	return b
}

// firstOnLine follows the line from a to b from cell to cell, and returns where it first enters one that is blocked,
// or one that is not.
func (g *Grid) firstOnLine(a, b geom.Vec, blocked bool) (geom.Vec, bool) {
	delta, size := b.Sub(a), g.size()
	entersX, _ := between(a.X, delta.X, 0, size.X)
	entersY, _ := between(a.Y, delta.Y, 0, size.Y)
	if !g.holds(a) { // skip what lies outside the grid
		if g.blocked(a) == blocked {
			return a, true
		}
		a = a.Add(delta.Scale(min(max(entersX, entersY, 0), 1)))
	}
	x, y := crossingsOf(a.X, b.X, g.width), crossingsOf(a.Y, b.Y, g.height)
	for time := 0.0; ; {
		if g.walls.rows.has(x.cell, y.cell) == blocked {
			return a.Lerp(b, min(time, 1)), true
		}
		if x.left+y.left == 0 {
			return b, g.blocked(b) == blocked
		}
		next := &y
		if y.left == 0 || x.left > 0 && x.time < y.time {
			next = &x
		}
		time = next.time
		next.advance()
	}
}
