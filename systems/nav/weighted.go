package nav

import (
	"math"
	"math/bits"
)

// bucketWidth is the range of keys in one bucket, as a part of the cheapest step.
const bucketWidth = 0.08

// onward gives the directions that are worth trying from the middle of even ground, by the direction of arrival.
// Any other neighbour is as cheap to reach without passing here, taking the diagonal step first.
var onward = func() (table [8]uint8) {
	for d := range table {
		table[d] = 1 << d
		if d&1 == 1 {
			table[d] = bits.RotateLeft8(0b111, d-1)
		}
	}
	return table
}()

// moderateCosts reports whether the open cells' costs are near enough to each other that a sum of them
// still tells a step from no step. The searches that prune rely on it.
func (g *Grid) moderateCosts() bool {
	return g.dearest > 1e-100 && g.dearest < 1e100 && g.dearest/g.cheapest <= 1e6
}

// even reports whether a cell that is not on the rim has the terrain of all its neighbours.
func (g *Grid) even(index int32) bool {
	i := int(index) - 1
	above, row, below := (*[3]uint16)(g.cells[i-g.width:]), (*[3]uint16)(g.cells[i:]), (*[3]uint16)(g.cells[i+g.width:])
	t := row[1]
	return (above[0]^t)|(above[1]^t)|(above[2]^t)|(row[0]^t)|(row[2]^t)|(below[0]^t)|(below[1]^t)|(below[2]^t) == 0
}

// searchWeighted is A* from cell to cell, with landmarks, pruning and buckets.
func (f *Finder) searchWeighted(l *layer, end node) {
	g := l.grid
	to, goal := g.guideFor(f.sources[0].index, end), g.index(end)
	f.spread(l, &to, goal, f.seed(g, &to), math.MaxInt)
	f.result.Work += workPerCell * f.result.Expanded
	f.traceBack(g, goal)
}

// flood visits every node of the sources' regions, by its cheapest way from a source.
func (f *Finder) flood(l *layer, sources []int32) {
	f.sources = f.sources[:0]
	for _, index := range sources {
		f.sources = append(f.sources, source{index: index})
	}
	f.beginFlood(l.grid)
	f.spread(l, nil, -1, math.Inf(1), math.MaxInt)
}

// beginFlood puts f.sources in the buckets, for a search with no guide.
func (f *Finder) beginFlood(g *Grid) {
	f.forget(len(g.cells))
	f.buckets.reset(0, g.cheapest)
	for _, s := range f.sources {
		f.visits[s.index] = visit{s.cost, s.index, f.search}
		f.buckets.push(s.cost, s.index)
	}
}

// spread expands what is in the buckets until the best way to the goal is known. Limit is what a way there must beat.
// A flood has no guide and no goal. It stops early once the search has expanded most cells, and can then be called again.
func (f *Finder) spread(l *layer, to *guide, goal int32, limit float64, most int) {
	g := l.grid
	for f.result.Expanded < most {
		here, ok := f.buckets.pop(limit)
		if !ok {
			return
		}
		if !f.expand(here) {
			continue
		}
		n, from, ground := g.node(here), f.visits[here], g.costs[g.cells[here]]
		steps := l.steps(n)
		if steps == 0xff && from.parent != here && g.even(here) {
			steps = onward[from.mark&7]
		}
		for ; steps != 0; steps &= steps - 1 {
			direction := bits.TrailingZeros8(steps)
			neighbour := n.step(direction)
			next := g.index(neighbour)
			cost := from.cost + float64((ground+g.costs[g.cells[next]])*halfStep[direction&1])
			v := &f.visits[next]
			if !f.improves(v, cost) {
				continue
			}
			*v = visit{cost, here, f.search | uint32(direction)}
			switch {
			case to == nil:
				f.buckets.push(cost, next)
			case next == goal:
				limit = cost * clearlyLess
			default:
				f.buckets.push(cost+to.estimate(neighbour, next), next)
			}
		}
	}
}
