package nav

import "slices"

// traceBack fills corners from the parents that a search left. From a parent, the way goes diagonally
// for as long as that helps, and then straight.
func (f *Finder) traceBack(g *Grid, goal int32) { f.traceIn(f.visits, g, goal) }

// traceIn is traceBack for the visits of any search.
func (f *Finder) traceIn(visits []visit, g *Grid, goal int32) {
	at := g.node(goal)
	f.addCorner(at)
	for index := goal; visits[index].parent != index; {
		index = visits[index].parent
		parent := g.node(index)
		step := toward(parent, at)
		diagonal := min((at.x-parent.x)*step.x, (at.y-parent.y)*step.y)
		f.addCorner(node{parent.x + diagonal*step.x, parent.y + diagonal*step.y})
		f.addCorner(parent)
		at = parent
	}
	slices.Reverse(f.corners)
}

// addCorner leads the path on to n, and keeps only its turning points.
func (f *Finder) addCorner(n node) {
	last := len(f.corners) - 1
	switch {
	case last >= 0 && f.corners[last] == n:
	case last >= 1 && toward(f.corners[last-1], f.corners[last]) == toward(f.corners[last], n):
		f.corners[last] = n
	default:
		f.corners = append(f.corners, n)
	}
}

// report fills the result from corners.
func (f *Finder) report(t *trip) {
	g, r := t.layer.grid, &f.result
	cost := 0.0
	for i, n := range f.corners {
		r.Points = append(r.Points, g.toWorld(t.layer.point(n)))
		if i > 0 {
			cost += g.legCost(f.corners[i-1], n)
		}
	}
	r.Found, r.Cost = true, float64(cost*g.cellSize)
	r.Work += len(f.corners)
}

// legCost returns the cost of the steps from a to b, which all have one direction.
func (g *Grid) legCost(a, b node) float64 {
	if g.cheapest == g.dearest {
		return float64(octile(a, b) * g.cheapest)
	}
	step, sum := toward(a, b), 0.0
	stride := g.index(step)
	for at, end := g.index(a), g.index(b); at != end; at += stride {
		sum += g.costs[g.cells[at]] + g.costs[g.cells[at+stride]]
	}
	return float64(sum * halfStep[step.x&step.y&1])
}
