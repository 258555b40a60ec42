package nav

import (
	"math"
	"math/bits"
)

// diagonalStride is how far one expansion follows a diagonal. The rest goes into the queue,
// where it stays if it leads away from the goal.
const diagonalStride = 16

// A jumper is a jump point search (Harabor and Grastien), for a map whose open cells all cost the same.
// Of all the shortest ways it follows only those that take their diagonal steps first. Such a way turns
// only just past a wall's corner, so only those nodes enter the queue. Lines are scanned 56 cells at a time
// in the layer's bitmaps, so there is no table of jumps to mend after an edit.
type jumper struct {
	*Finder
	layer *layer
	guide guide
	limit float64 // what a way to the goal must beat
	// The node that is being expanded.
	parent int32
	// The goal's position in each bitmap.
	goalInRows, goalInCols int
}

func (f *Finder) searchUniform(l *layer, goal node) {
	g := l.grid
	j := jumper{
		Finder: f, layer: l, guide: g.guideFor(f.sources[0].index, goal),
		goalInRows: l.rows.at(goal.x, goal.y), goalInCols: l.cols.at(goal.y, goal.x),
	}
	j.limit = f.seed(g, &j.guide)
	for {
		here, ok := f.buckets.pop(j.limit)
		if !ok {
			break
		}
		if f.expand(here) {
			j.jumpFrom(here)
		}
	}
	f.result.Work += workPerCell * f.result.Expanded
	f.traceBack(g, g.index(goal))
}

// turns gives the directions in which a shortest way may leave a node, by the direction of arrival and the
// node's 3 by 3 pattern of walls. A straight way may turn to a side on which it has just passed a wall.
var turns = func() (table [8][512]uint8) {
	for d := range table {
		for walls := range table[d] {
			allowed := onward[d]
			for _, side := range [2]int{-1, 1} {
				behind := (d + 3*side) & 7
				if d&1 == 0 && walls>>(3*(stepY[behind]+1)+stepX[behind]+1)&1 == 1 {
					allowed |= 1<<((d+side)&7) | 1<<((d+2*side)&7)
				}
			}
			table[d][walls] = allowed & stepsByWalls[walls]
		}
	}
	return table
}()

func (j *jumper) jumpFrom(here int32) {
	l := j.layer
	n, from := l.grid.node(here), j.visits[here]
	walls := l.pattern(n)
	steps := turns[from.mark&7][walls]
	if from.parent == here {
		steps = stepsByWalls[walls]
	}
	j.parent = here
	inRows, inCols := l.rows.at(n.x, n.y), l.cols.at(n.y, n.x)
	for ; steps != 0; steps &= steps - 1 {
		switch direction := bits.TrailingZeros8(steps); direction {
		case east:
			j.land(n, from.cost, east, l.rows.jumpAhead(inRows, j.goalInRows))
		case west:
			j.land(n, from.cost, west, l.rows.jumpBack(inRows, j.goalInRows))
		case south:
			j.land(n, from.cost, south, l.cols.jumpAhead(inCols, j.goalInCols))
		case north:
			j.land(n, from.cost, north, l.cols.jumpBack(inCols, j.goalInCols))
		default:
			j.diagonal(n, from.cost, direction)
		}
	}
}

// diagonal follows a diagonal whose first step is allowed, and jumps along both its sides from each node.
func (j *jumper) diagonal(n node, cost float64, direction int) {
	rows, cols := &j.layer.rows, &j.layer.cols
	dx, dy := stepX[direction&7], stepY[direction&7]
	inRows, inCols := rows.at(n.x, n.y), cols.at(n.y, n.x)
	stepCost := float64(math.Sqrt2 * j.guide.rate)
	for taken := 1; ; taken++ {
		n, cost = node{n.x + dx, n.y + dy}, cost+stepCost
		inRows, inCols = inRows+dy*rows.stride+dx, inCols+dx*cols.stride+dy
		if taken == diagonalStride || inRows == j.goalInRows {
			j.offer(n, cost, direction)
			return
		}
		j.result.Work++
		if dx > 0 {
			j.land(n, cost, east, rows.jumpAhead(inRows, j.goalInRows))
		} else {
			j.land(n, cost, west, rows.jumpBack(inRows, j.goalInRows))
		}
		if dy > 0 {
			j.land(n, cost, south, cols.jumpAhead(inCols, j.goalInCols))
		} else {
			j.land(n, cost, north, cols.jumpBack(inCols, j.goalInCols))
		}
		beyond := inRows + dy*rows.stride
		if (rows.ahead(inRows+dx)|rows.ahead(beyond)|rows.ahead(beyond+dx))&1 != 0 {
			return
		}
	}
}

// land offers the end of a straight jump, if it has one.
func (j *jumper) land(from node, cost float64, direction, length int) {
	if length > 0 {
		j.landed(from, cost, direction, length)
	}
}

func (j *jumper) landed(from node, cost float64, direction, length int) {
	n := node{from.x + length*stepX[direction&7], from.y + length*stepY[direction&7]}
	j.offer(n, cost+float64(float64(length)*j.guide.rate), direction)
}

func (j *jumper) offer(n node, cost float64, direction int) {
	index := j.layer.grid.index(n)
	j.result.Work += 2
	v := &j.visits[index]
	if !j.improves(v, cost) {
		return
	}
	*v = visit{cost, j.parent, j.search | uint32(direction)}
	if n == j.guide.goal {
		j.limit = cost * clearlyLess
	} else {
		j.buckets.push(cost+j.guide.estimate(n, index), index)
	}
}

// jumpAhead returns how far it is from position p along its row to the goal, or to the first cell that is
// just past a wall in a row beside it. It returns 0 if a wall comes first.
func (b *bitmap) jumpAhead(p, goal int) int {
	for at := p; ; at += window {
		above, walls, below := b.ahead(at-b.stride), b.ahead(at), b.ahead(at+b.stride)
		if n := bits.TrailingZeros64(above<<1&^above | below<<1&^below | walls); n <= window {
			if length := at + n - p; uint(goal-p) <= uint(length) {
				return goal - p
			} else if walls>>n&1 == 0 {
				return length
			}
			return 0
		}
	}
}

// jumpBack is jumpAhead in the other direction.
func (b *bitmap) jumpBack(p, goal int) int {
	for at := p; ; at -= window {
		above, walls, below := b.behind(at-b.stride), b.behind(at), b.behind(at+b.stride)
		if n := bits.LeadingZeros64(above>>1&^above | below>>1&^below | walls); n <= window {
			if length := p - at + n; uint(p-goal) <= uint(length) {
				return p - goal
			} else if walls<<n>>63 == 0 {
				return length
			}
			return 0
		}
	}
}
