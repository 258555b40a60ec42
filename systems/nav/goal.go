package nav

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// A goal is where a query's path may end if the body cannot stand on the point that was asked for.
type goal struct {
	layer   *layer
	radius  float64 // the body's
	region  int32   // the body's
	at      geom.Vec
	outline Outline
	reach   float64
	// core is half the size of the rectangle about at from which reach is measured.
	core  geom.Vec
	nodes area
	// blind is whether the end need not have a clear line to the target.
	blind bool
}

// findGoal sets where a trip ends, and reports whether there is any such place.
func (t *trip) findGoal(q *Query, to geom.Vec) (ok bool) {
	l, g := t.layer, t.layer.grid
	t.area = goal{
		layer: l, radius: t.radius, region: l.region(t.start.node), at: to, outline: g.outlineInCells(q.Outline), nodes: g.all(),
		reach: q.Within/g.cellSize - 4*thin, // a body that could only just get that near might, by rounding, never arrive
	}
	area := &t.area
	if q.FromEdge {
		area.core = area.outline.Half
	}
	if pushed, ok := g.pushOut(to, t.radius); ok && (pushed == to || area.accepts(pushed)) {
		if n, ok := l.attach(pushed, t.radius, area.region); ok {
			t.goal = end{pushed, n, pushed != to}
			return true
		}
	}
	if area.reach > 0 && !area.hiddenFrom(t.start.node) {
		if t.goal, ok = area.nearest(); ok {
			return true
		}
	}
	area.reach, area.blind = math.Inf(1), true
	if q.Inside != (geom.Rect{}) {
		area.nodes = l.nodesIn(q.Inside)
		if n, ok := l.nearestNode(to, area.reach, area.region, area.nodes, nil); ok {
			t.goal = end{l.point(n), n, true}
			return true
		}
	}
	return false
}

// endNear ends a trip for which findGoal has failed as near to its goal as the body gets.
func (t *trip) endNear() {
	t.area.nodes, t.area.core = t.layer.grid.all(), geom.Vec{}
	t.goal, _ = t.area.nearest() // the start's own node will do
	t.area.reach = t.goal.point.Dist(t.area.at) + thin
}

// hiddenFrom is a quick test for a target that no point of a node's region has a clear line to.
func (a *goal) hiddenFrom(n node) bool {
	g := a.layer.grid.barriers()
	return !g.walls.rows.has(n.x, n.y) && g.holds(a.at) && g.fits(a.at, max(a.outline.Radius+a.outline.Half.Len(), thin)) &&
		g.walls.region(n) != g.walls.region(node{within(a.at.X, g.width-1), within(a.at.Y, g.height-1)})
}

// distance returns how far p is from the target, as reach is measured.
func (a *goal) distance(p geom.Vec) float64 {
	return p.Dist(geom.Rect{Min: a.at.Sub(a.core), Max: a.at.Add(a.core)}.Clamp(p))
}

// farthest returns how far from the target's centre a node can be that serves.
func (a *goal) farthest() float64 { return a.reach + 1.5 + a.core.Len() }

// accepts reports whether a body at p has arrived.
func (a *goal) accepts(p geom.Vec) bool {
	return a.distance(p) <= a.reach && (a.blind || a.layer.grid.barriers().exposed(p, a.at, a.outline))
}

// serves reports whether a path may end at a node, or just beyond it.
func (a *goal) serves(n node) bool {
	p := a.layer.point(n)
	if a.distance(p) > a.reach {
		p = a.closeIn(p)
	}
	return a.accepts(p)
}

// closeIn returns how near to the target a body gets that heads straight for it from p.
func (a *goal) closeIn(p geom.Vec) geom.Vec {
	g := a.layer.grid
	if nearer, _ := g.slide(p, a.at.Sub(p), a.radius); g.holds(nearer) && g.clearLine(p, nearer, a.radius) {
		return nearer
	}
	return p
}

// endAt returns the end of a path whose last node serves.
func (a *goal) endAt(n node) end {
	p := a.layer.point(n)
	if nearer := a.closeIn(p); a.nodes == a.layer.grid.all() && a.accepts(nearer) {
		p = nearer
	}
	return end{p, n, true}
}

// nearest returns the end that is nearest to the target.
func (a *goal) nearest() (end, bool) {
	n, ok := a.layer.nearestNode(a.at, a.farthest(), a.region, a.nodes, a.serves)
	if !ok {
		return end{}, false
	}
	return a.endAt(n), true
}

// A source is a node from which a search starts, and the cost that it starts with.
type source struct {
	index int32
	cost  float64
}

// listSides fills f.sources with the nodes at which a trip may end: of each stretch of a row, the one that is
// nearest to the target. Each starts with twice the cost of the line that is left from there, so a path takes the
// side of a wall that is cheapest to get to, and there goes as near as it can.
func (f *Finder) listSides(t *trip) {
	l, g, a := t.layer, t.layer.grid, &t.area
	rate := 2 * min(g.costs[g.cells[g.index(t.goal.node)]], g.dearest)
	f.sources = append(f.sources[:0], source{g.index(t.goal.node), float64(rate * a.distance(l.point(t.goal.node)))})
	in := g.around(a.at, a.farthest()).clip(a.nodes)
	if in.empty() {
		return
	}
	home := l.nodeNear(a.at, in)
	for y := in.y0; y < in.y1; y++ {
		for _, s := range l.joined().row(in.x0, y) {
			if int(s.x0) >= in.x1 {
				break
			}
			n := node{min(max(home.x, int(s.x0)), int(s.x1)-1), y}
			distance := a.distance(l.point(n))
			if f.result.Work++; s.region != a.region || n == t.goal.node || distance > a.reach+1.5 {
				continue
			}
			if f.result.Work += workPerWallTest; a.serves(n) {
				f.sources = append(f.sources, source{g.index(n), float64(rate * distance)})
			}
		}
	}
}

// listEnds fills f.sources with the nodes at which a trip may end.
func (f *Finder) listEnds(t *trip) {
	if t.goal.moved {
		if f.listSides(t); len(f.sources) > 1 {
			return
		}
	}
	f.sources = append(f.sources[:0], source{index: t.layer.grid.index(t.goal.node)})
}
