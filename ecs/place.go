package ecs

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// Place is the component of a named area: a circle about Center if it has a Radius, else the rectangle Bounds.
type Place struct {
	Name, Kind string
	Center     geom.Vec
	Radius     float64
	Bounds     geom.Rect
	Capacity   int
	Node       bool // whether it is a node of the graph
	Shape      string
	Color      draw.Color
	// Removed is set once a game has removed it. To scripts it is then false.
	Removed bool
}

// Contains reports whether p is inside the place.
func (pl *Place) Contains(p geom.Vec) bool {
	if pl.Radius > 0 {
		return p.Sub(pl.Center).Len2() <= pl.Radius*pl.Radius
	}
	return pl.Bounds.Contains(p)
}

// Area returns the place's shape.
func (pl *Place) Area() geom.Shape {
	if pl.Radius > 0 {
		return geom.Circle{Center: pl.Center, Radius: pl.Radius}
	}
	return pl.Bounds
}

// MoveTo moves the place's centre.
func (pl *Place) MoveTo(center geom.Vec) {
	half := pl.Bounds.Size().Scale(0.5)
	pl.Center, pl.Bounds = center, geom.Rect{Min: center.Sub(half), Max: center.Add(half)}
}
