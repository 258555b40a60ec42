package nav

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Sees reports whether no wall lies between a and b. A line through a wall's corner is blocked.
// The answer is the same both ways.
func (g *Grid) Sees(a, b geom.Vec) bool {
	if g.inTheOpen(a, b, 0) {
		return true
	}
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a
	}
	return g.sweepsAmongWalls(a, b, 0)
}

// Sweeps reports whether a body fits at every point from a to b.
func (g *Grid) Sweeps(a, b geom.Vec, radius float64) bool {
	return g.inTheOpen(a, b, radius) || g.sweepsAmongWalls(a, b, radius)
}

// sweepsAmongWalls is [Grid.Sweeps] without the quick test, also in world units.
func (g *Grid) sweepsAmongWalls(a, b geom.Vec, radius float64) bool {
	a, _ = g.body(a, radius)
	b, radius = g.body(b, radius)
	return g.fits(a, radius) && finite(b) && g.clearLine(a, b, radius)
}

// Passable reports whether a body can still walk from the point from through the given points, as after an edit.
// It may overlap a wall at first, if it moves no further into it.
func (g *Grid) Passable(from geom.Vec, points []geom.Vec, radius float64) bool {
	a, r := g.body(from, radius)
	for _, p := range points {
		b, _ := g.body(p, radius)
		if g.blocked(a) || !g.clearLine(a, b, r) || b != a && !g.fits(b, r) {
			return false
		}
		a = b
	}
	return true
}

// Cast sends a body, or with radius 0 a ray, from p along delta, and returns the first wall that it meets.
// A wall that the body already overlaps counts only if delta leads further into it. From inside a wall,
// the hit is at p and faces against delta.
func (g *Grid) Cast(p, delta geom.Vec, radius float64) (Hit, bool) {
	from, r := g.body(p, radius)
	if g.blocked(from) {
		return Hit{Point: p, Normal: delta.Unit().Scale(-1)}, true
	}
	c := caster{from: from, delta: g.toCells(delta), radius: r - slack, time: 1}
	if !c.run(g) {
		return Hit{}, false
	}
	point := from.Add(c.delta.Scale(c.time)).Sub(c.normal.Scale(r - c.overlap))
	return Hit{g.toWorld(point), c.normal, float64(delta.Len() * c.time)}, true
}

// Move returns where a body ends that tries to move from p by delta, sliding along the walls in its way.
// It passes through no wall, however long delta is. The normal is that of the last wall that it met, or zero.
// A body whose centre is in a wall stays where it is; see [Grid.NearestFit].
func (g *Grid) Move(p, delta geom.Vec, radius float64) (end, normal geom.Vec) {
	if end = p.Add(delta); g.inTheOpen(p, end, radius) {
		return end, geom.Vec{}
	}
	at, r := g.body(p, radius)
	left := g.toCells(delta)
	if g.blocked(at) || !finite(left) {
		return p, geom.Vec{}
	}
	if at, normal = g.slide(at, left, r); normal == (geom.Vec{}) && r > thin {
		return p.Add(delta), normal
	}
	return g.toWorld(at), normal
}

func (g *Grid) slide(at, delta geom.Vec, radius float64) (end, normal geom.Vec) {
	const skin = slack / 4
	wish := delta
	for range 4 {
		c := caster{from: at, delta: delta, radius: radius - skin, time: 1}
		if !c.run(g) {
			return at.Add(delta), normal
		}
		at, normal = at.Add(delta.Scale(c.time)), c.normal
		// Standing back by the skin keeps the seams of a flat wall from catching the body.
		if back := at.Add(normal.Scale(skin)); !g.blocked(back) {
			at = back
		}
		delta = delta.Scale(1 - c.time)
		delta = delta.Sub(normal.Scale(delta.Dot(normal)))
		if delta.Dot(wish) <= 0 {
			break
		}
	}
	return at, normal
}

func (g *Grid) clearLine(a, b geom.Vec, radius float64) bool {
	c := caster{from: a, delta: b.Sub(a), radius: radius - slack, time: 1, anyHit: true}
	return !c.run(g)
}

// A caster finds where a moving circle first meets a wall.
type caster struct {
	from, delta geom.Vec
	radius      float64
	anyHit      bool // any hit will do, not only the first

	hit     bool
	time    float64 // of the hit, as a part of delta
	normal  geom.Vec
	overlap float64 // how deep in the wall the circle was to begin with
}

func (c *caster) run(g *Grid) bool {
	if !g.openEdges {
		c.meetEdges(c.from.X, c.delta.X, float64(g.width), geom.V(1, 0))
		c.meetEdges(c.from.Y, c.delta.Y, float64(g.height), geom.V(0, 1))
	}
	// A row is scanned many cells at a time, so it pays to cross as few rows as possible.
	if math.Abs(c.delta.Y) <= math.Abs(c.delta.X) {
		c.scan(&g.walls.rows)
	} else {
		c.swapAxes()
		c.scan(&g.walls.cols)
		c.swapAxes()
	}
	return c.hit
}

func (c *caster) swapAxes() {
	c.from, c.delta = geom.V(c.from.Y, c.from.X), geom.V(c.delta.Y, c.delta.X)
	c.normal = geom.V(c.normal.Y, c.normal.X)
}

func (c *caster) note(time float64, normal geom.Vec, overlap float64) {
	if time < c.time {
		c.hit, c.time, c.normal, c.overlap = true, time, normal, overlap
	}
}

// meetEdges tries the two edges of the grid that lie across one axis.
func (c *caster) meetEdges(at, speed, size float64, axis geom.Vec) {
	gap := at - c.radius
	if speed > 0 {
		gap, axis = size-at-c.radius, geom.Vec{}.Sub(axis)
	}
	if speed = math.Abs(speed); gap < speed && speed > 0 {
		c.note(max(gap, 0)/speed, axis, max(-gap, 0))
	}
}

// scan tries the walls near the circle's way, from its start. It passes over several rows at a time where they have none.
func (c *caster) scan(walls *bitmap) {
	const band = 6
	from, delta, radius := c.from, c.delta, c.radius
	top, bottom := from.Y, from.Y+delta.Y
	if delta.Y < 0 {
		top, bottom = bottom, top
	}
	first, end := within(top-radius, walls.height), within(bottom+radius+1, walls.height)
	y, step := first, 1
	if delta.Y < 0 {
		y, step = end-1, -1
	}
	perRow := 1 / (math.Abs(delta.Y) + 1e-100) // the time that it takes to cross one
	lead := float64((0.5 + radius + slack) * perRow)
	middle := func(y int) float64 { return float64(float64((float64(y)+0.5-from.Y)*float64(step)) * perRow) }
	// columns returns those that the circle touches between two times.
	columns := func(enters, leaves float64) (x0, x1 int) {
		if enters < 0 {
			enters = 0
		}
		if leaves > c.time {
			leaves = c.time
		}
		left, right := from.X+float64(delta.X*enters), from.X+float64(delta.X*leaves)
		if delta.X < 0 {
			left, right = right, left
		}
		return within(left-radius, walls.width), within(right+radius+1, walls.width)
	}
	for left := end - first; left > 0; left -= band {
		rows := min(left, band)
		last := y + (rows-1)*step
		if x0, x1 := columns(middle(y)-lead, middle(last)+lead); !walls.anyIn(area{x0, min(y, last), x1, max(y, last) + 1}) {
			y = last + step
			continue
		}
		for ; rows > 0; rows, y = rows-1, y+step {
			at := middle(y)
			if at-lead > c.time || c.hit && c.anyHit {
				return
			}
			start, stop := columns(at-lead, at+lead)
			for x0, x1 := range walls.runs(shutCells, start, stop, y) {
				c.meetBox(wallBox(x0, x1, y))
			}
		}
	}
}

// meetBox tries one wall: the circle's centre against the box, grown by the radius and with round corners.
func (c *caster) meetBox(box geom.Rect) {
	if away := c.from.Sub(box.Clamp(c.from)); away.Len2() <= c.radius*c.radius {
		normal := away.Unit()
		if normal == (geom.Vec{}) { // a centre in an open cell can lie only on a wall's right or lower side
			normal = geom.V(1, 0)
			if c.from.X < box.Max.X || c.from.Y == box.Max.Y && c.delta.Y > c.delta.X {
				normal = geom.V(0, 1)
			}
		}
		// The margin lets a body slide on, although rounding tilts its way a little.
		if normal.Dot(c.delta) < -1e-12*c.delta.Len() {
			c.note(0, normal, c.radius-away.Len())
		}
		return
	}
	entersX, leavesX := between(c.from.X, c.delta.X, box.Min.X-c.radius, box.Max.X+c.radius)
	entersY, leavesY := between(c.from.Y, c.delta.Y, box.Min.Y-c.radius, box.Max.Y+c.radius)
	time := max(entersX, entersY, 0)
	if time >= min(leavesX, leavesY, c.time) {
		return
	}
	at := c.from.Add(c.delta.Scale(time))
	nearest := box.Clamp(at)
	if at.X == nearest.X || at.Y == nearest.Y {
		if normal := at.Sub(nearest).Unit(); normal.Dot(c.delta) < 0 {
			c.note(time, normal, 0)
		}
		return
	}
	// Measured from the line's nearest approach to the corner, which stays exact for a thin body from afar.
	length, along, toCorner := c.delta.Len(), c.delta.Unit(), nearest.Sub(c.from)
	aside := along.Cross(toCorner)
	if depth := float64(c.radius*c.radius) - float64(aside*aside); depth > 0 && along.Dot(toCorner) > 0 {
		before := math.Sqrt(depth)
		normal := along.Scale(-before).Sub(along.Perp().Scale(aside)).Unit()
		c.note(max(along.Dot(toCorner)-before, 0)/length, normal, 0)
	}
}

// between returns the times at which a moving point enters and leaves the range from low to high.
func between(at, speed, low, high float64) (enters, leaves float64) {
	switch {
	case speed > 0:
		return (low - at) / speed, (high - at) / speed
	case speed < 0:
		return (high - at) / speed, (low - at) / speed
	case at > low && at < high:
		return 0, math.Inf(1)
	}
	return 0, 0
}
