package nav

import "math/bits"

// searchPlain is textbook A*, whose estimate is the open distance times rate. With rate 0 it is Dijkstra's search.
func (f *Finder) searchPlain(l *layer, end node, rate float64) {
	g := l.grid
	goal := g.index(end)
	f.forget(len(g.cells))
	for _, s := range f.sources {
		f.visits[s.index] = visit{s.cost, s.index, f.search}
		rest := float64(octile(g.node(s.index), end) * rate)
		f.heap.push(entry{s.cost + rest, float32(rest), s.index})
	}
	for {
		here := f.heap.pop().index // the ends are in one region, so the goal comes before the heap runs out
		if !f.expand(here) {
			continue
		}
		if here == goal {
			break
		}
		n, soFar, ground := g.node(here), f.visits[here].cost, g.costs[g.cells[here]]
		for steps := l.steps(n); steps != 0; steps &= steps - 1 {
			direction := bits.TrailingZeros8(steps)
			to := n.step(direction)
			next := g.index(to)
			cost := soFar + float64((ground+g.costs[g.cells[next]])*halfStep[direction&1])
			if v := &f.visits[next]; v.mark != f.search|expandedFlag && f.improves(v, cost) {
				*v = visit{cost, here, f.search}
				rest := float64(octile(to, end) * rate)
				f.heap.push(entry{cost + rest, float32(rest), next})
			}
		}
	}
	f.result.Work += workPerExpansion * f.result.Expanded
	f.traceBack(g, goal)
}
