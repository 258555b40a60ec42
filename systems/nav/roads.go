package nav

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// workPerWallTest is for one look along a link.
const workPerWallTest = 20

// stand returns where the query's body stands for a point: as near as the Walls let it.
func (q *Query) stand(p geom.Vec) geom.Vec {
	if q.Walls != nil {
		p, _ = q.Walls.NearestFit(p, q.Radius)
	}
	return p
}

// clear reports whether the Walls let the query's body go straight from a to b.
func (q *Query) clear(a, b geom.Vec) bool {
	return q.Walls == nil || !q.Walls.Blocked(a) && !q.Walls.Blocked(b) && q.Walls.Sweeps(q.stand(a), q.stand(b), q.Radius)
}

// A spot is where a point joins a graph: part of the way along a link, or at a node.
type spot struct {
	point geom.Vec
	link  *Link // nil at a node
	along float64
	node  int // less than 0 if walls hide every node
}

// An access is a node that a spot leads to or is reached from, and the cost of the stretch between them.
type access struct {
	node int
	cost float64
}

// spotOf returns the link that a body stands on or, if it stands on a node or on nothing, the nearest node.
func (g *Graph) spotOf(p geom.Vec, q *Query) spot {
	s := spot{point: p, node: g.nearest(p, q)}
	if s.node >= 0 && g.nodes[s.node].At.Dist(p) <= q.Radius {
		return s
	}
	reach := q.Radius
	for i := range g.links {
		a, b := g.nodes[g.links[i].From].At, g.nodes[g.links[i].To].At
		foot := p.NearestOnSegment(a, b)
		if gap := foot.Dist(p); gap < reach && a != b {
			s.link, s.along, reach = &g.links[i], foot.Dist(a)/a.Dist(b), gap
		}
	}
	return s
}

// accesses lists the ways to leave a spot, or else to arrive at it.
func (g *Graph) accesses(s spot, leaving bool, q *Query, into []access) []access {
	if s.link == nil {
		return append(into, access{node: s.node})
	}
	if (leaving || !s.link.OneWay) && q.clear(s.point, g.nodes[s.link.To].At) {
		into = append(into, access{s.link.To, float64(s.link.Cost * (1 - s.along))})
	}
	if (!leaving || !s.link.OneWay) && q.clear(s.point, g.nodes[s.link.From].At) {
		into = append(into, access{s.link.From, float64(s.link.Cost * s.along)})
	}
	return into
}

// FindOnGraph returns a cheapest path from the node nearest to q.From to the node nearest to q.To.
// But an end that is within q.Radius of a link, and not of a node, counts as a point of that link: the path
// keeps to the link, heeds its direction, and pays for the part that it uses.
func (f *Finder) FindOnGraph(g *Graph, q Query) Result {
	r := f.findOnGraph(g, q)
	if r.Found || !q.OrNear {
		return r
	}
	work := r.Work
	q.To = f.nearestLinked(g, &q)
	work += f.result.Work
	if q.To == q.From {
		r = f.straight(q, 0, 0)
	} else {
		r = f.findOnGraph(g, q)
	}
	r.Work, r.Partial = r.Work+work, r.Found
	return r
}

// nearestLinked returns the point that is nearest to q.To, among q.From and the nodes that links lead to from there.
func (f *Finder) nearestLinked(g *Graph, q *Query) geom.Vec {
	f.begin(Query{})
	nearest := q.From
	var room [2]access
	for _, start := range g.accesses(g.spotOf(q.From, q), true, q, room[:0]) {
		if start.node < 0 {
			continue
		}
		f.searchGraph(g, int32(start.node), noNode, 0, q)
		for i, n := range g.nodes {
			if f.visits[i].mark >= f.search && n.At.Dist(q.To) < nearest.Dist(q.To) {
				nearest = n.At
			}
		}
	}
	f.result.Work += workPerExpansion*f.result.Expanded + len(g.links)
	return nearest
}

func (f *Finder) findOnGraph(g *Graph, q Query) Result {
	from, to := g.spotOf(q.From, &q), g.spotOf(q.To, &q)
	work, best := len(g.links), math.Inf(1)
	if link := from.link; link != nil && link == to.link && (!link.OneWay || from.along <= to.along) && q.clear(q.From, q.To) {
		best = float64(link.Cost * math.Abs(to.along-from.along))
	}
	var room [4]access
	starts, goals := g.accesses(from, true, &q, room[:0:2]), g.accesses(to, false, &q, room[2:2])
	start, goal := access{node: -1}, access{node: -1}
	if len(starts) == 1 && len(goals) == 1 && math.IsInf(best, 1) {
		start, goal, starts = starts[0], goals[0], nil // there is nothing to compare
	}
	for _, a := range starts {
		for _, b := range goals {
			if a.cost+b.cost >= best {
				continue
			}
			r := f.FindBetween(g, a.node, b.node, Query{Algorithm: q.Algorithm, Radius: q.Radius, Walls: q.Walls})
			if work += r.Work; r.Found && a.cost+r.Cost+b.cost < best {
				start, goal, best = a, b, a.cost+r.Cost+b.cost
			}
		}
	}
	if start.node < 0 && !math.IsInf(best, 1) {
		return f.straight(q, best, work)
	}
	r := f.FindBetween(g, start.node, goal.node, q)
	if r.Work += work; r.Found {
		r.Cost += start.cost + goal.cost
	}
	return r
}

// straight answers a query with the line between its ends.
func (f *Finder) straight(q Query, cost float64, work int) Result {
	f.begin(q)
	r := &f.result
	r.Found, r.Cost, r.Work = true, cost, r.Work+work
	r.Points = slices.Compact(append(r.Points, q.From, q.To))
	if q.Walk {
		r.Walk = append(r.Walk, r.Points...)
	}
	return *r
}
