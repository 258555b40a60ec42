package nav

import "math"

// What things cost, in units of Result.Work.
const (
	workPerQuery     = 40
	workPerExpansion = 16 // in a textbook search
	workPerCell      = 10 // that Auto expands
)

// Finder searches for paths. The zero value is ready. It keeps its buffers, 16 bytes for each cell of the
// largest map, so that a search allocates nothing once they have grown. Use one for each goroutine.
type Finder struct {
	visits  []visit
	search  uint32 // the number of this search
	heap    heap
	buckets buckets
	record  bool
	result  Result

	corners []node    // the path on a layer
	costs   []float64 // while cutting corners: of the way to each point of the walk
}

// A visit is what a search knows of one cell or graph node.
type visit struct {
	cost   float64 // of the best way there so far
	parent int32   // where that way comes from; its own number at the start
	mark   uint32  // the search's number, in the bits above the flags
}

// The flags of a visit's mark. The lowest three bits hold the direction of the last step.
const (
	expandedFlag = 1 << 3
	searchUnit   = 1 << 4
)

// begin empties the result, and forgets the visits without touching them.
func (f *Finder) begin(q Query) {
	r := &f.result
	*r = Result{Work: workPerQuery, Points: r.Points[:0], Walk: r.Walk[:0], Nodes: r.Nodes[:0], Looked: r.Looked[:0]}
	f.record = q.Record
	f.corners = f.corners[:0]
}

// forget makes room for count visits, none of which has been made.
func (f *Finder) forget(count int) {
	if len(f.visits) < count {
		f.visits = make([]visit, count)
	}
	if f.search >= math.MaxUint32-2*searchUnit {
		clear(f.visits)
		f.search = 0
	}
	f.search += searchUnit
	f.heap = f.heap[:0]
}

// clearlyLess scales a cost down by more than rounding can, so that ways of equal cost do not replace each other.
const clearlyLess = 1 - 1e-13

// improves reports whether a way with this cost is the first or the best to v.
func (f *Finder) improves(v *visit, cost float64) bool {
	return v.mark < f.search || cost < v.cost*clearlyLess
}

// expand reports whether the search has yet to go on from a visit, and notes that it now does.
func (f *Finder) expand(index int32) bool {
	v := &f.visits[index]
	if v.mark&expandedFlag != 0 {
		return false
	}
	v.mark |= expandedFlag
	f.result.Expanded++
	if f.record {
		f.result.Looked = append(f.result.Looked, int(index))
	}
	return true
}

// Find returns a cheapest path on a grid. There is none, and no search is made, if From is in a wall or
// no way leads to To. A body that starts or ends outside a grid with open edges goes straight to or from its rim,
// or all the way straight if that is clear and it has no use for the grid.
func (f *Finder) Find(g *Grid, q Query) Result {
	f.begin(q)
	t, ok := g.trip(q)
	if g.bypasses(q, ok) {
		return f.straight(q, q.From.Dist(q.To), 0)
	}
	if !ok {
		f.result.Failure = g.failure(q)
		return f.result
	}
	switch {
	case t.start.node == t.goal.node:
		f.corners = append(f.corners, t.start.node)
	case q.Algorithm == Dijkstra:
		f.searchPlain(&t, 0)
	case q.Algorithm == AStar || !g.moderateCosts():
		f.searchPlain(&t, g.cheapest)
	case g.cheapest == g.dearest:
		f.searchUniform(&t)
	default:
		f.searchWeighted(&t)
	}
	f.report(&t)
	if q.Walk {
		f.walk(&t, q)
	}
	return f.result
}
