package nav

import (
	"math"
	"slices"
)

// What things cost, in units of Result.Work.
const (
	workPerQuery     = 40
	workPerExpansion = 16 // in a textbook search
	workPerCell      = 10 // that Auto expands
	workPerFieldCell = 4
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

	sources []source  // of a search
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
	f.listEnds(&t)
	before := f.result.Work
	if len(f.sources) > 1 { // a step costs the same both ways, so search from all the ends to the start
		f.searchTo(t.layer, t.start.node, q.Algorithm)
		slices.Reverse(f.corners)
	} else {
		f.sources = append(f.sources[:0], source{index: g.index(t.start.node)})
		f.searchTo(t.layer, t.goal.node, q.Algorithm)
	}
	f.result.SearchWork = f.result.Work - before
	f.finish(&t, q)
	return f.result
}

// finish fills the result from corners, which lead from the trip's start to one of its ends.
func (f *Finder) finish(t *trip, q Query) {
	if last := f.corners[len(f.corners)-1]; last != t.goal.node {
		t.goal = t.area.endAt(last)
	}
	f.result.Partial = t.partial
	f.report(t)
	if q.Walk {
		f.walk(t, q)
	}
}

// searchTo fills corners with the cheapest path from any of the sources to a node of their region.
func (f *Finder) searchTo(l *layer, goal node, algorithm Algorithm) {
	switch g := l.grid; {
	case len(f.sources) == 1 && f.sources[0].index == g.index(goal):
		f.corners = append(f.corners, goal)
	case algorithm == Dijkstra:
		f.searchPlain(l, goal, 0)
	case algorithm == AStar || !g.moderateCosts():
		f.searchPlain(l, goal, g.cheapest)
	case g.cheapest == g.dearest:
		if !f.goDirect(l, goal) {
			f.searchUniform(l, goal)
		}
	default:
		f.searchWeighted(l, goal)
	}
}

// seed begins a guided search with the sources in the buckets. It returns what a way to the goal must beat.
func (f *Finder) seed(g *Grid, to *guide) (limit float64) {
	f.forget(len(g.cells))
	limit, least := math.Inf(1), math.Inf(1)
	for _, s := range f.sources {
		least = min(least, s.cost+to.estimate(g.node(s.index), s.index))
	}
	f.buckets.reset(least, g.cheapest*bucketWidth)
	for _, s := range f.sources {
		f.visits[s.index] = visit{s.cost, s.index, f.search}
		if n := g.node(s.index); n == to.goal {
			limit = s.cost * clearlyLess
		} else {
			f.buckets.push(s.cost+to.estimate(n, s.index), s.index)
		}
	}
	return limit
}
