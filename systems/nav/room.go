package nav

import (
	"iter"
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// NearestFit returns p if a body fits there, and else the nearest point where it does, to within a cell.
// It reports false if the body fits nowhere.
func (g *Grid) NearestFit(p geom.Vec, radius float64) (geom.Vec, bool) {
	at, r := g.body(p, radius)
	if g.fits(at, r) {
		return p, true
	}
	if !finite(at) || r > maxRadius {
		return p, false
	}
	if pushed, ok := g.pushOut(at, r); ok {
		return g.toWorld(pushed), true
	}
	l := g.layerFor(r)
	n, found := l.nearestNode(at, math.Inf(1), anyRegion, g.all(), nil)
	if !found {
		return p, false
	}
	end, _ := g.slide(l.point(n), at.Sub(l.point(n)), r)
	return g.toWorld(end), true
}

// pushOut moves a body whose centre is in the open off the walls that it overlaps.
func (g *Grid) pushOut(p geom.Vec, radius float64) (geom.Vec, bool) {
	if g.blocked(p) {
		return p, false
	}
	for range 8 {
		wall, found := g.nearestWall(p, radius-slack)
		if !found {
			return p, true
		}
		away := p.Sub(wall).Unit()
		if away == (geom.Vec{}) { // on the very surface, where the way out is into its own cell
			middle := geom.V(float64(within(p.X, g.width-1))+0.5, float64(within(p.Y, g.height-1))+0.5)
			p = p.Lerp(middle, slack)
			continue
		}
		p = wall.Add(away.Scale(radius))
	}
	return p, false
}

// RandomPoint returns a point of the grid where a body fits, chosen by the dice alone. If inside is not nil,
// the point lies in that shape. It reports false if it finds no room.
func (g *Grid) RandomPoint(dice geom.Dice, inside geom.Shape, radius float64) (geom.Vec, bool) {
	bounds := g.Bounds()
	if inside != nil {
		b := inside.Bounds()
		bounds = geom.Rect{Min: bounds.Clamp(b.Min), Max: bounds.Clamp(b.Max)}
	}
	const tries = 64
	for try := range uint64(tries) {
		if p := dice.With(try).In(bounds); (inside == nil || inside.Contains(p)) && g.Fits(p, radius) {
			return p, true
		}
	}
	// Room is scarce, so choose among the nodes that have it.
	_, r := g.body(geom.Vec{}, radius)
	if r > maxRadius {
		return geom.Vec{}, false
	}
	var chosen geom.Vec
	var seen uint64
	for p := range g.layerFor(r).openPoints(bounds) {
		if inside == nil || inside.Contains(p) {
			if seen++; uint64(dice.With(tries+seen))%seen == 0 {
				chosen = p
			}
		}
	}
	return chosen, seen > 0
}

// openPoints yields the open nodes in and around a rectangle. Both are in world units.
func (l *layer) openPoints(bounds geom.Rect) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		g := l.grid
		left, top, _ := g.CellAt(bounds.Min)
		right, bottom, _ := g.CellAt(bounds.Max)
		for y := top; y <= bottom; y++ {
			for x := l.rows.next(openCells, left, right+1, y); x <= right; x = l.rows.next(openCells, x+1, right+1, y) {
				if !yield(g.toWorld(l.point(node{x, y}))) {
					return
				}
			}
		}
	}
}
