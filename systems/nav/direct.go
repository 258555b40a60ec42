package nav

// maxDirect is the most steps in a way that is tried without a search.
const maxDirect = 32

// goDirect fills corners if the goal is near, and no wall is on a way of one diagonal and one straight leg.
// Where all cells cost the same, no way is cheaper. It reports whether there is one.
func (f *Finder) goDirect(l *layer, goal node) bool {
	start := l.grid.node(f.sources[0].index)
	dx, dy := goal.x-start.x, goal.y-start.y
	if len(f.sources) > 1 || max(dx, -dx, dy, -dy) > maxDirect {
		return false
	}
	for _, ends := range [...][2]node{{start, goal}, {goal, start}} {
		bend, steps, open := l.diagonalThenStraight(ends[0], ends[1])
		if f.result.Work += steps; open {
			f.addCorner(start)
			f.addCorner(bend)
			f.addCorner(goal)
			return true
		}
	}
	return false
}

// diagonalThenStraight follows that way between two open nodes, and returns where it bends, or meets a wall.
func (l *layer) diagonalThenStraight(from, to node) (bend node, steps int, open bool) {
	step := toward(from, to)
	dx, dy := step.x, step.y
	for bend = from; bend.x != to.x && bend.y != to.y; steps++ {
		if l.rows.has(bend.x+dx, bend.y) || l.rows.has(bend.x, bend.y+dy) || l.rows.has(bend.x+dx, bend.y+dy) {
			return bend, steps, false
		}
		bend = node{bend.x + dx, bend.y + dy}
	}
	return bend, steps, !l.rows.anyIn(area{min(bend.x, to.x), min(bend.y, to.y), max(bend.x, to.x) + 1, max(bend.y, to.y) + 1})
}
