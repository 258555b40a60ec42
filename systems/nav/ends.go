package nav

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// An end is where a path starts or stops: a point where the body fits, and a node that it can go straight to.
type end struct {
	point geom.Vec
	node  node
	moved bool // the point is not the one that was asked for
}

// A trip is a query that is known to have an answer.
type trip struct {
	layer       *layer
	radius      float64
	start, goal end
	area        goal // where else it may end, if goal has been moved
	partial     bool // it ends short of all that counts as the goal
}

// HasWay reports whether [Finder.Find] would find a way. It does not search, and takes about the same time on any map.
func (g *Grid) HasWay(q Query) bool {
	_, ok := g.trip(q)
	return ok || g.bypasses(q, false)
}

// failure tells why a query has no way.
func (g *Grid) failure(q Query) Failure {
	from, to, radius := g.toCells(q.From), g.toCells(q.To), q.Radius
	q.Radius, q.Within = 0, q.Within-q.Radius // a point gets nearer to a wall by just that much
	switch {
	case !finite(from) || !g.holds(from) && !g.openEdges:
		return StartOffMap
	case g.blocked(from):
		return StartInWall
	case radius > 0 && g.HasWay(q):
		return TooNarrow
	case !g.holds(to):
		return GoalOffMap
	case g.blocked(to):
		return GoalInWall
	}
	return WalledOff
}

// bypasses reports whether the way is a straight line outside a grid with open edges: either both its ends
// are outside, or one is and there is no way by the nodes.
func (g *Grid) bypasses(q Query, byNodes bool) bool {
	if !g.openEdges {
		return false
	}
	fromOutside, toOutside := !g.holds(g.toCells(q.From)), !g.holds(g.toCells(q.To))
	return (fromOutside && toOutside || (fromOutside || toOutside) && !byNodes) && g.Sweeps(q.From, q.To, q.Radius)
}

func (g *Grid) trip(q Query) (t trip, ok bool) {
	from, radius := g.body(q.From, q.Radius)
	to, _ := g.body(q.To, q.Radius)
	if !finite(from) || !finite(to) || radius > maxRadius || g.blocked(from) {
		return t, false
	}
	l := g.layerFor(radius)
	t = trip{layer: l, radius: radius}
	if t.start, ok = l.startAt(from, radius); !ok {
		return t, false
	}
	if ok = t.findGoal(&q, to); !ok && q.OrNear && !g.bypasses(q, false) {
		t.endNear()
		t.partial, ok = true, true
	}
	return t, ok
}

// startAt finds the way onto the layer from a point that is not in a wall.
func (l *layer) startAt(p geom.Vec, radius float64) (end, bool) {
	g := l.grid
	if pushed, ok := g.pushOut(p, radius); ok && (pushed == p || g.clearLine(p, pushed, thin)) {
		if n, ok := l.attach(pushed, radius, anyRegion); ok {
			return end{pushed, n, pushed != p}, true
		}
	}
	// The body is wedged. It may leave for a node nearby, if that takes it no further into a wall.
	n, ok := l.nearestNode(p, radius+1.5, anyRegion, g.all(), nil)
	return end{l.point(n), n, true}, ok && g.clearLine(p, l.point(n), radius)
}

// attach returns the nearest node of a region, or of anyRegion, that a body at p can go straight to.
func (l *layer) attach(p geom.Vec, radius float64, region int32) (nearest node, found bool) {
	g := l.grid
	home := node{within(p.X, g.width-1), within(p.Y, g.height-1)}
	usable := func(n node) bool { return !l.rows.has(n.x, n.y) && (region == anyRegion || l.region(n) == region) }
	if l == &g.walls && g.holds(p) { // a body no wider than a cell can always get to the middle of its own
		return home, usable(home)
	}
	best := math.Inf(1)
	a := area{home.x, home.y, home.x + 1, home.y + 1}.grow(2).clip(g.all())
	for y := a.y0; y < a.y1; y++ {
		for x := a.x0; x < a.x1; x++ {
			n := node{x, y}
			if distance := l.point(n).Dist(p); distance < best && usable(n) && g.clearLine(p, l.point(n), radius) {
				nearest, found, best = n, true, distance
			}
		}
	}
	return nearest, found
}
