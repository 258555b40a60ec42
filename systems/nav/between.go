package nav

import "github.com/terrarium/terrarium/ecs/geom"

// WallsBetween counts the unbroken runs of wall on the line from a to b. It is 0 just if [Grid.Sees] is true.
func (g *Grid) WallsBetween(a, b geom.Vec) int {
	if g.Sees(a, b) {
		return 0
	}
	if b.X < a.X || b.X == a.X && b.Y < a.Y { // so that the answer is the same both ways
		a, b = b, a
	}
	a, b = g.clipLine(g.toCells(a), g.toCells(b))
	x, y := crossingsOf(a.X, b.X, g.width), crossingsOf(a.Y, b.Y, g.height)
	count, wasInWall := 0, false
	for {
		inWall := g.walls.rows.has(x.cell, y.cell)
		if inWall && !wasInWall {
			count++
		}
		if wasInWall = inWall; x.left+y.left == 0 {
			return max(count, 1) // it may only touch a corner
		}
		// Through the very corner of two cells, it enters neither.
		stepsX, stepsY := x.left > 0 && (y.left == 0 || x.time <= y.time+slack), y.left > 0 && (x.left == 0 || y.time <= x.time+slack)
		if stepsX {
			x.advance()
		}
		if stepsY {
			y.advance()
		}
	}
}

// clipLine returns the part of a line that is inside the grid, if there is any.
func (g *Grid) clipLine(a, b geom.Vec) (from, to geom.Vec) {
	if g.holds(a) && g.holds(b) {
		return a, b
	}
	entersX, leavesX := between(a.X, b.X-a.X, 0, float64(g.width))
	entersY, leavesY := between(a.Y, b.Y-a.Y, 0, float64(g.height))
	enters := min(max(entersX, entersY, 0), 1)
	return a.Lerp(b, enters), a.Lerp(b, max(min(leavesX, leavesY, 1), enters))
}
