package nav

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

const (
	// slack is how far, in cells, a body may reach into a wall and still only touch it. It absorbs rounding.
	slack = 1e-9
	// thin is the least radius, in cells. It keeps a point from slipping between walls that meet at a corner.
	thin = 1e-6
)

// Hit is a place on a wall.
type Hit struct {
	Point    geom.Vec // on the wall's surface
	Normal   geom.Vec // of length 1, pointing away from the wall
	Distance float64  // for NearestWall, to Point; for Cast, how far the body's centre went
}

// Blocked reports whether p is in a wall.
func (g *Grid) Blocked(p geom.Vec) bool { return g.blocked(g.toCells(p)) }

func (g *Grid) blocked(p geom.Vec) bool {
	if !g.holds(p) {
		return !g.openEdges
	}
	return g.walls.rows.has(within(p.X, g.width-1), within(p.Y, g.height-1))
}

// Speed returns the Speed of the terrain at p, or 1 outside the grid.
func (g *Grid) Speed(p geom.Vec) float64 {
	if !g.pacesDiffer {
		return 1
	}
	return g.speedAt(p)
}

func (g *Grid) speedAt(p geom.Vec) float64 {
	x, y, inside := g.CellAt(p)
	if !inside {
		return 1
	}
	return g.palette[g.cells[y*g.width+x]].Speed
}

// body returns a body's centre and radius in cells. A point becomes a thin body, just inside its own cell.
func (g *Grid) body(p geom.Vec, radius float64) (geom.Vec, float64) {
	p, radius = g.toCells(p), radius/g.cellSize
	if radius > thin {
		return p, radius
	}
	if g.holds(p) {
		cell := geom.R(float64(within(p.X, g.width-1)), float64(within(p.Y, g.height-1)), 1, 1)
		p = cell.Grow(-thin).Clamp(p)
	}
	return p, thin
}

// Fits reports whether a body at p overlaps no wall.
func (g *Grid) Fits(p geom.Vec, radius float64) bool { return g.fits(g.body(p, radius)) }

func (g *Grid) fits(p geom.Vec, radius float64) bool {
	if g.plainlyClear(p, radius) {
		return true
	}
	_, found := g.nearestWall(p, radius-slack)
	return !found && finite(p)
}

// plainlyClear is a quick test that settles most questions: whether the square around p is inside the grid
// and free of walls.
func (g *Grid) plainlyClear(p geom.Vec, reach float64) bool {
	x0, y0, x1, y1 := p.X-reach, p.Y-reach, p.X+reach, p.Y+reach
	if x0 >= 0 && y0 >= 0 && x1 < float64(g.width) && y1 < float64(g.height) {
		return !g.walls.rows.anyIn(area{int(x0), int(y0), int(x1) + 1, int(y1) + 1})
	}
	return false
}

// inTheOpen is plainlyClear for a body that moves between two points, all in world units. It gives up on a long move.
func (g *Grid) inTheOpen(a, b geom.Vec, radius float64) bool {
	const longest = 24
	middle, half := a.Add(b).Scale(0.5*g.perUnit), b.Sub(a).Scale(0.5*g.perUnit)
	margin := float64(math.Abs(radius)*g.perUnit) + 8*thin
	half = geom.V(math.Abs(half.X)+margin, math.Abs(half.Y)+margin)
	low, high := middle.Sub(half), middle.Add(half)
	if !(half.Y < longest/2 && half.X < longest/2 && low.X >= 0 && low.Y >= 0 && high.X < float64(g.width) && high.Y < float64(g.height)) {
		return false
	}
	x, y := int(low.X), int(low.Y)
	return !g.walls.rows.anyInWindow(g.walls.rows.at(x, y), int(high.X)-x+1, int(high.Y)-y+1)
}

// NearestWall returns the point of wall that is nearest to p, if one is nearer than reach.
// If p is in a wall, that is p itself, and the normal is zero.
func (g *Grid) NearestWall(p geom.Vec, reach float64) (Hit, bool) {
	if g.inTheOpen(p, p, reach) {
		return Hit{}, false
	}
	from := g.toCells(p)
	nearest, found := g.nearestWall(from, reach/g.cellSize)
	if !found {
		return Hit{}, false
	}
	away := from.Sub(nearest)
	return Hit{g.toWorld(nearest), away.Unit(), float64(away.Len() * g.cellSize)}, true
}

func (g *Grid) nearestWall(p geom.Vec, reach float64) (nearest geom.Vec, found bool) {
	if g.blocked(p) {
		return p, true
	}
	try := func(q geom.Vec) {
		if distance := q.Dist(p); distance < reach {
			nearest, found, reach = q, true, distance
		}
	}
	if !g.openEdges {
		size := g.size()
		try(geom.V(nearerEnd(p.X, size.X), p.Y))
		try(geom.V(p.X, nearerEnd(p.Y, size.Y)))
	}
	tryRow := func(y int) bool {
		if y < 0 || y >= g.height || math.Abs(float64(y)+0.5-p.Y)-0.5 >= reach {
			return false
		}
		a := g.around(p, reach)
		for x0, x1 := range g.walls.rows.runs(shutCells, a.x0, a.x1, y) {
			try(wallBox(x0, x1, y).Clamp(p))
		}
		return true
	}
	home := within(p.Y, g.height-1)
	tryRow(home)
	for dy := 1; ; dy++ {
		if up, down := tryRow(home-dy), tryRow(home+dy); !up && !down {
			return nearest, found
		}
	}
}

// nearerEnd returns 0 or size, whichever is nearer to v.
func nearerEnd(v, size float64) float64 {
	if v <= size-v {
		return 0
	}
	return size
}

func wallBox(x0, x1, y int) geom.Rect {
	return geom.Rect{Min: geom.V(float64(x0), float64(y)), Max: geom.V(float64(x1), float64(y+1))}
}
