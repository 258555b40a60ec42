package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Node is a waypoint.
type Node struct {
	Name string // for whoever shows a path; it may be empty
	At   geom.Vec
}

// Link joins two nodes, by their numbers.
type Link struct {
	From, To int
	Cost     float64 // 0 stands for the link's length
	OneWay   bool
}

// Graph is a map of waypoints. It never changes.
type Graph struct {
	nodes []Node
	links []Link
	exits [][]exit
	// rate is the least that any link costs for a unit of its length,
	// so a straight line at this rate never overestimates.
	rate float64
}

type exit struct {
	to   int32
	cost float64
}

// NewGraph returns a graph whose nodes are numbered from 0, in the order given.
func NewGraph(nodes []Node, links []Link) (*Graph, error) {
	if len(nodes) == 0 {
		return nil, errors.New("a graph needs at least one node")
	}
	g := &Graph{
		nodes: slices.Clone(nodes), links: slices.Clone(links),
		exits: make([][]exit, len(nodes)), rate: math.Inf(1),
	}
	for i, n := range nodes {
		if !finite(n.At) {
			return nil, fmt.Errorf("node %d has a position that is not a finite number", i+1)
		}
	}
	for i := range g.links {
		if err := g.join(&g.links[i]); err != nil {
			return nil, fmt.Errorf("link %d %w", i+1, err)
		}
	}
	if math.IsInf(g.rate, 1) {
		g.rate = 0
	}
	return g, nil
}

func (g *Graph) join(l *Link) error {
	if min(l.From, l.To) < 0 || max(l.From, l.To) >= len(g.nodes) {
		return errors.New("names a node that is not in the graph")
	}
	length := g.nodes[l.From].At.Dist(g.nodes[l.To].At)
	if l.Cost == 0 {
		l.Cost = length
	} else if !positive(l.Cost) {
		return fmt.Errorf("costs %v; a cost must be above 0", l.Cost)
	}
	if length > 0 {
		g.rate = min(g.rate, l.Cost/length)
	}
	g.exits[l.From] = append(g.exits[l.From], exit{int32(l.To), l.Cost})
	if !l.OneWay {
		g.exits[l.To] = append(g.exits[l.To], exit{int32(l.From), l.Cost})
	}
	return nil
}

// Nodes returns the nodes. The caller must not change them.
func (g *Graph) Nodes() []Node { return g.nodes }

// Nearest returns the number of the node that is nearest to p; among equals, the first.
func (g *Graph) Nearest(p geom.Vec) int { return max(g.nearest(p, &Query{}), 0) }

// nearest is Nearest among the nodes that the query's body can go straight to, or -1 if there is none.
func (g *Graph) nearest(p geom.Vec, q *Query) int {
	nearest, best := -1, math.Inf(1)
	for i := range g.nodes {
		if squared := g.nodes[i].At.Sub(p).Len2(); squared < best && q.clear(p, g.nodes[i].At) {
			nearest, best = i, squared
		}
	}
	return nearest
}

// FindBetween returns a cheapest path between two nodes of a graph. q.From and q.To count only for the Walk,
// which leads from q.From through the nodes to q.To. Auto is A*. No way leads to or from a node that does not exist.
func (f *Finder) FindBetween(g *Graph, from, to int, q Query) Result {
	f.begin(q)
	r := &f.result
	rate := g.rate
	if q.Algorithm == Dijkstra {
		rate = 0
	}
	r.Found = min(from, to) >= 0 && max(from, to) < len(g.nodes) && f.searchGraph(g, int32(from), int32(to), rate, &q)
	r.Work += workPerExpansion*r.Expanded + len(g.nodes)/4
	if !r.Found {
		r.Failure = Unlinked
		return *r
	}
	r.Cost = f.visits[to].cost
	for r.Nodes = append(r.Nodes, to); to != from; r.Nodes = append(r.Nodes, to) {
		to = int(f.visits[to].parent)
	}
	slices.Reverse(r.Nodes)
	for _, n := range r.Nodes {
		r.Points = append(r.Points, g.nodes[n].At)
	}
	if q.Walk {
		r.Walk = append(r.Walk, q.From)
		for _, p := range r.Points {
			r.Walk = append(r.Walk, q.stand(p))
		}
		r.Walk = slices.Compact(append(r.Walk, q.stand(q.To)))
	}
	return *r
}

// noNode is the goal of a search that visits all that it can.
const noNode = -1

func (f *Finder) searchGraph(g *Graph, start, goal int32, rate float64, q *Query) bool {
	f.forget(len(g.nodes))
	f.visits[start] = visit{parent: start, mark: f.search}
	f.heap.push(entry{index: start})
	for len(f.heap) > 0 {
		here := f.heap.pop().index
		if !f.expand(here) {
			continue
		}
		if here == goal {
			return true
		}
		for _, e := range g.exits[here] {
			cost := f.visits[here].cost + e.cost
			if v := &f.visits[e.to]; v.mark != f.search|expandedFlag && f.improves(v, cost) {
				if q.Walls != nil {
					if f.result.Work += workPerWallTest; !q.clear(g.nodes[here].At, g.nodes[e.to].At) {
						continue
					}
				}
				*v = visit{cost, here, f.search}
				rest := 0.0
				if goal != noNode {
					rest = float64(g.nodes[e.to].At.Dist(g.nodes[goal].At) * rate)
				}
				f.heap.push(entry{cost + rest, float32(rest), e.to})
			}
		}
	}
	return false
}
