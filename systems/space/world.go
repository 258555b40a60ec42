package space

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Edges says what happens at the rim of the world.
type Edges uint8

// The kinds of edge.
const (
	Wall Edges = iota // bodies stop there
	Wrap              // bodies come back on the other side, and distances cross the seam
	Open              // bodies may leave
)

// World is the rectangle from (0, 0) to Size, whose sides must be above 0.
type World struct {
	Size  geom.Vec
	Edges Edges
}

// Offset returns the shortest vector from one point to another.
func (w World) Offset(from, to geom.Vec) geom.Vec {
	if w.Edges == Wrap {
		return w.acrossSeam(from, to)
	}
	return geom.Vec{X: to.X - from.X, Y: to.Y - from.Y}
}

func (w World) acrossSeam(from, to geom.Vec) geom.Vec {
	offset := w.fold(to).Sub(w.fold(from))
	return geom.V(shorter(offset.X, w.Size.X), shorter(offset.Y, w.Size.Y))
}

// Dist returns the length of the shortest way between two points.
func (w World) Dist(from, to geom.Vec) float64 { return w.Offset(from, to).Len() }

// Toward returns where to appears when seen from from: to itself, or its image beyond the seam
// if that is nearer. Steer at the result.
func (w World) Toward(from, to geom.Vec) geom.Vec {
	if w.Edges == Wrap {
		return from.Add(w.acrossSeam(from, to))
	}
	return to
}

// Horizon returns the distance within which nothing is met twice, once each way round: half the shorter side of
// a world that wraps, and else infinity.
func (w World) Horizon() float64 {
	if w.Edges == Wrap {
		return float64(min(w.Size.X, w.Size.Y) / 2)
	}
	return math.Inf(1)
}

// Confine returns the position and velocity of a body once the edges have had their say.
// A wall stops the body one radius short of it, and lets it slide along.
func (w World) Confine(pos, vel geom.Vec, radius float64) (geom.Vec, geom.Vec) {
	if w.Inside(pos, radius) {
		return pos, vel
	}
	if w.Edges != Wall {
		return w.fold(pos), vel
	}
	pos.X, vel.X = stop(pos.X, vel.X, radius, w.Size.X)
	pos.Y, vel.Y = stop(pos.Y, vel.Y, radius, w.Size.Y)
	return pos, vel
}

// Inside reports whether a body is clear of every edge, in which case [World.Confine] would not change it.
func (w World) Inside(pos geom.Vec, radius float64) bool {
	return pos.X > radius && pos.Y > radius && pos.X < w.Size.X-radius && pos.Y < w.Size.Y-radius
}

// fold brings a point into a world that wraps.
func (w World) fold(p geom.Vec) geom.Vec {
	if w.Edges != Wrap {
		return p
	}
	return w.wrap(p)
}

func (w World) wrap(p geom.Vec) geom.Vec {
	if w.Inside(p, 0) {
		return p
	}
	return geom.V(modulo(p.X, w.Size.X), modulo(p.Y, w.Size.Y))
}

// modulo returns a number that is at least 0 and less than size.
func modulo(x, size float64) float64 {
	x = math.Mod(x, size)
	if x < 0 {
		x += size
	}
	if x < size {
		return x
	}
	return 0
}

func shorter(offset, size float64) float64 {
	switch {
	case offset > size/2:
		return offset - size
	case offset < -size/2:
		return offset + size
	}
	return offset
}

func stop(at, speed, radius, size float64) (float64, float64) {
	switch {
	case 2*radius >= size:
		return float64(size / 2), 0
	case at < radius:
		return radius, max(speed, 0)
	case at > size-radius:
		return size - radius, min(speed, 0)
	}
	return at, speed
}
