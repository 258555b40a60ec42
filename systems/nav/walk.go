package nav

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// walk fills the result's Walk: the ends and the corners between them, less those that can be cut.
func (f *Finder) walk(t *trip, q Query) {
	g, r := t.layer.grid, &f.result
	r.Walk, f.costs = append(r.Walk, t.start.point), append(f.costs[:0], 0)
	for _, n := range f.corners {
		f.walkOn(t, t.layer.point(n))
	}
	f.walkOn(t, t.goal.point)
	f.tighten(t)
	if len(r.Walk) == 2 && r.Walk[0] == r.Walk[1] {
		r.Walk = r.Walk[:1]
	}
	for i, p := range r.Walk {
		r.Walk[i] = g.toWorld(p)
	}
	if t.start.moved {
		r.Walk = slices.Insert(r.Walk, 0, q.From)
	}
	r.Walk[0] = q.From
	if last := len(r.Walk) - 1; !t.goal.moved && last > 0 {
		r.Walk[last] = q.To
	}
}

// walkOn leads the walk on to p, straight from as early a point as it can.
func (f *Finder) walkOn(t *trip, p geom.Vec) {
	walk := f.result.Walk
	keep := len(walk)
	if walk[keep-1] == p {
		return
	}
	cost := f.costs[keep-1] + t.layer.lineCost(walk[keep-1], p, &f.result.Work)
	for ; keep >= 2; keep-- {
		direct := f.costs[keep-2] + f.shortcut(t.layer, walk[keep-2], p, t.radius)
		if direct > cost*(1+1e-12) {
			break
		}
		cost = direct
	}
	f.result.Walk, f.costs = append(walk[:keep], p), append(f.costs[:keep], cost)
}

// shortcut returns the cost of the line from a to b, which is infinite if a body of that radius does not fit along it.
func (f *Finder) shortcut(l *layer, a, b geom.Vec, radius float64) float64 {
	f.result.Work += 8 + within(min(math.Abs(b.X-a.X), math.Abs(b.Y-a.Y)), maxSide)
	if !l.grid.clearLine(a, b, radius) {
		return math.Inf(1)
	}
	return l.lineCost(a, b, &f.result.Work)
}

// tighten draws each bend that lies in the open toward whatever keeps it from being cut. Such a bend is only
// where the grid's diagonal steps ran out, and an NPC that turned there would seem to do so for no reason.
func (f *Finder) tighten(t *trip) {
	walk, work := f.result.Walk, &f.result.Work
	for i := 1; i < len(walk)-1; i++ {
		before, bend, after := walk[i-1], walk[i], walk[i+1]
		inward := before.Sub(bend).Unit().Add(after.Sub(bend).Unit()).Unit()
		if t.layer.grid.plainlyClear(bend.Add(inward), t.radius+0.25) {
			cost := t.layer.lineCost(before, bend, work) + t.layer.lineCost(bend, after, work)
			bend, cost = f.slideBend(t, before, bend, after, cost)
			walk[i], _ = f.slideBend(t, after, bend, before, cost)
		}
	}
}

// slideBend moves a bend along its leg to one end, for as long as that lowers the cost of the way from the other.
func (f *Finder) slideBend(t *trip, other, bend, end geom.Vec, cost float64) (geom.Vec, float64) {
	roomy := float64(t.radius * 1.25) // a line that is drawn taut would leave a walking body no leeway
	along, best := end.Sub(bend).Unit(), bend
	// A bend that cannot move by one cell is the usual case, so that is tried first.
	for good, try, bad := 0.0, 1.0, bend.Dist(end); bad-good > 1; try = float64((good + bad) / 2) {
		p := bend.Add(along.Scale(try))
		if c := f.shortcut(t.layer, other, p, roomy) + t.layer.lineCost(p, end, &f.result.Work); c < cost*(1-1e-9) {
			good, best, cost = try, p, c
		} else {
			bad = try
		}
	}
	return best, cost
}

// lineCost returns the cost of a line that is clear of walls: each node's cost, times the length of line
// that is nearest to that node. For a step, that is the step's cost. It adds its effort to work.
func (l *layer) lineCost(a, b geom.Vec, work *int) float64 {
	g := l.grid
	if g.cheapest == g.dearest {
		return float64(a.Dist(b) * g.cheapest)
	}
	x := crossingsOf(a.X+0.5-l.offset, b.X+0.5-l.offset, g.width)
	y := crossingsOf(a.Y+0.5-l.offset, b.Y+0.5-l.offset, g.height)
	*work += (x.left + y.left) / 2
	sum, time := 0.0, 0.0
	for {
		cost := min(g.costs[g.cells[y.cell*g.width+x.cell]], g.dearest) // the line may touch a wall's corner
		if x.left+y.left == 0 {
			return float64((sum + float64(cost*(1-time))) * a.Dist(b))
		}
		next := &y
		if y.left == 0 || x.left > 0 && x.time < y.time {
			next = &x
		}
		sum += float64(cost * (next.time - time))
		time = next.time
		next.advance()
	}
}

// crossings follows a line from cell to cell along one axis. Time runs from 0 to 1 along the line.
type crossings struct {
	cell, step, left int
	time, interval   float64 // of the next crossing, and between two
}

func (c *crossings) advance() { c.cell, c.left, c.time = c.cell+c.step, c.left-1, c.time+c.interval }

func crossingsOf(from, to float64, cells int) crossings {
	first, last := within(from, cells-1), within(to, cells-1)
	switch {
	case last > first:
		return crossings{first, 1, last - first, (float64(first+1) - from) / (to - from), 1 / (to - from)}
	case last < first:
		return crossings{first, -1, first - last, (from - float64(first)) / (from - to), 1 / (from - to)}
	}
	return crossings{cell: first}
}
