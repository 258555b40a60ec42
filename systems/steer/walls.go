package steer

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// Walls is what steering needs to know of a map. A [nav.Grid] is one.
type Walls interface {
	// Sees reports whether no wall lies between a and b.
	Sees(a, b geom.Vec) bool
	// Sweeps reports whether a disc fits at every point from a to b.
	Sweeps(a, b geom.Vec, radius float64) bool
	// NearestWall returns the point of wall that is nearest to p, if one is nearer than reach.
	NearestWall(p geom.Vec, reach float64) (nav.Hit, bool)
}

// Room is [Walls] for an empty rectangle from (0, 0) to the given corner.
type Room geom.Vec

// Sees implements [Walls].
func (r *Room) Sees(a, b geom.Vec) bool { return r.Sweeps(a, b, 0) }

// Sweeps implements [Walls].
func (r *Room) Sweeps(a, b geom.Vec, radius float64) bool {
	floor := geom.Rect{Max: geom.Vec(*r)}.Grow(-radius)
	return floor.Contains(a) && floor.Contains(b)
}

// NearestWall implements [Walls].
func (r *Room) NearestWall(p geom.Vec, reach float64) (nav.Hit, bool) {
	if p.X >= reach && p.Y >= reach && r.X-p.X >= reach && r.Y-p.Y >= reach {
		return nav.Hit{}, false
	}
	nearest := nav.Hit{Distance: reach}
	for _, side := range [...]nav.Hit{
		{Normal: geom.V(1, 0), Distance: p.X}, {Normal: geom.V(-1, 0), Distance: r.X - p.X},
		{Normal: geom.V(0, 1), Distance: p.Y}, {Normal: geom.V(0, -1), Distance: r.Y - p.Y},
	} {
		if side.Distance < nearest.Distance {
			nearest = side
		}
	}
	if nearest.Distance <= 0 {
		return nav.Hit{Point: p}, reach > 0
	}
	nearest.Point = p.Sub(nearest.Normal.Scale(nearest.Distance))
	return nearest, nearest.Distance < reach
}

// fits reports whether the body can move straight between two points. It may graze a wall.
func (b *Body) fits(walls Walls, from, to geom.Vec) bool {
	return walls == nil || walls.Sweeps(from, to, b.Radius*0.999)
}
