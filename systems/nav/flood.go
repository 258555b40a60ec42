package nav

import (
	"math"
	"math/bits"
	"slices"
)

// Floods answers many questions about the cost of ways that have one end in common, with one search from that end:
// Dijkstra's, which goes on only as far as each question needs. The zero value is ready. Use one for each goroutine.
type Floods struct {
	// recent has the searches that are kept, the latest first.
	recent [4]*flood
}

// A flood is a search that can go on.
type flood struct {
	layer   *layer
	version uint64
	roots   []source

	// pages has the visits by node, in blocks that are made as the search gets there, since it seldom covers a large map.
	pages    []*[pageSize]floodVisit
	search   uint64 // the number of this search
	heap     heap
	expanded int32
}

const pageSize = 256

type floodVisit struct {
	cost   float64 // of the best way there so far, with the cost that its root starts with
	search uint64
	root   int32 // an index into roots
	order  int32 // how many nodes were expanded up to this one, or 0 until it is
}

// Cost returns the Found, Cost and Work of a query's result. The search starts at q.From or, with backward, at q.To.
// Work is that of a new search from there which ends with this answer.
func (s *Floods) Cost(f *Finder, g *Grid, q Query, backward bool) Result {
	t, ok := g.trip(q)
	if !ok || g.bypasses(q, ok) { // neither needs a search
		return f.Find(g, q)
	}
	f.begin(q)
	f.listEnds(&t)
	start := [...]source{{index: g.index(t.start.node)}}
	roots, ends := start[:], f.sources
	if backward { // a step costs the same both ways
		roots, ends = ends, roots
	}
	search, least, cost, expanded := s.from(t.layer, roots), math.Inf(1), 0.0, int32(0)
	for _, end := range ends {
		v := search.reach(end.index)
		if expanded = max(expanded, v.order); v.cost+end.cost < least {
			least, cost = v.cost+end.cost, v.cost-roots[v.root].cost
		}
	}
	return Result{Found: true, Cost: float64(cost * g.cellSize), Work: f.result.Work + workPerExpansion*int(expanded)}
}

// from returns the search from some roots: one that is kept, or else a new one in place of the oldest.
func (s *Floods) from(l *layer, roots []source) *flood {
	i := slices.IndexFunc(s.recent[:], func(kept *flood) bool {
		return kept != nil && kept.layer == l && kept.version == l.grid.version && slices.Equal(kept.roots, roots)
	})
	if i < 0 {
		if i = len(s.recent) - 1; s.recent[i] == nil {
			s.recent[i] = new(flood)
		}
		s.recent[i].begin(l, roots)
	}
	search := s.recent[i]
	copy(s.recent[1:], s.recent[:i])
	s.recent[0] = search
	return search
}

func (f *flood) begin(l *layer, roots []source) {
	if pages := len(l.grid.cells)/pageSize + 1; len(f.pages) < pages {
		f.pages = make([]*[pageSize]floodVisit, pages)
	}
	f.layer, f.version, f.roots = l, l.grid.version, append(f.roots[:0], roots...)
	f.search, f.heap, f.expanded = f.search+1, f.heap[:0], 0
	for i, root := range roots {
		f.offer(root.index, root.cost, int32(i))
	}
}

func (f *flood) visit(index int32) *floodVisit {
	page := &f.pages[index/pageSize]
	if *page == nil {
		*page = new([pageSize]floodVisit)
	}
	return &(*page)[index%pageSize]
}

// offer notes a way to a node, if it is the first or the best.
func (f *flood) offer(index int32, cost float64, root int32) {
	if v := f.visit(index); v.search != f.search || v.order == 0 && cost < v.cost {
		*v = floodVisit{cost: cost, search: f.search, root: root}
		f.heap.push(entry{key: cost, index: index})
	}
}

// reach goes on until the cheapest way to a node of the roots' region is known.
func (f *flood) reach(goal int32) *floodVisit {
	g, wanted := f.layer.grid, f.visit(goal)
	for wanted.search != f.search || wanted.order == 0 {
		here := f.heap.pop().index
		v := f.visit(here)
		if v.order != 0 {
			continue
		}
		f.expanded++
		v.order = f.expanded
		n, ground := g.node(here), g.costs[g.cells[here]]
		for steps := f.layer.steps(n); steps != 0; steps &= steps - 1 {
			direction := bits.TrailingZeros8(steps)
			next := g.index(n.step(direction))
			f.offer(next, v.cost+float64((ground+g.costs[g.cells[next]])*halfStep[direction&1]), v.root)
		}
	}
	return wanted
}
