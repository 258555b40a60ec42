package state

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// Obstacles holds those that a game has added, and keeps the grid in line with that.
type Obstacles struct {
	// Added is in order of Number.
	Added []Obstacle
	// Last is the latest Number, or 0.
	Last int

	grid *nav.Grid
	// drawn is what the grid has of them.
	drawn []Obstacle
}

// Obstacle is one that a game has added.
type Obstacle struct {
	Number  int
	Outline Outline
	Terrain int // an index into the grid's palette
}

// Outline is a shape as plain data. One point is the centre of a circle, two are the corners of a rectangle, and more those of a polygon.
type Outline struct {
	Points []geom.Vec
	Radius float64
}

// OutlineOf returns the outline of a circle, a rectangle or a polygon. For any other shape it is empty.
func OutlineOf(shape geom.Shape) Outline {
	switch shape := shape.(type) {
	case geom.Circle:
		return Outline{[]geom.Vec{shape.Center}, shape.Radius}
	case geom.Rect:
		return Outline{Points: []geom.Vec{shape.Min, shape.Max}}
	case geom.Polygon:
		if len(shape) > 2 {
			return Outline{Points: slices.Clone(shape)}
		}
	}
	return Outline{}
}

// maxCorners bounds the work of drawing a polygon.
const maxCorners = 4096

// Check returns an error unless the outline is a shape with an area.
func (o Outline) Check() error {
	wrong := func(p geom.Vec) bool { return !(math.Abs(p.X) <= ecs.Largest && math.Abs(p.Y) <= ecs.Largest) }
	switch {
	case len(o.Points) == 0 || len(o.Points) > maxCorners:
		return fmt.Errorf("the shape must be a Circle, a Rect or a Polygon of 3 to %d corners", maxCorners)
	case slices.ContainsFunc(o.Points, wrong) || wrong(geom.V(o.Radius, 0)):
		return fmt.Errorf("the shape must have coordinates and a size that are numbers of at most %g", ecs.Largest)
	case len(o.Points) == 1 && o.Radius <= 0, len(o.Points) == 2 && (o.Points[1].X <= o.Points[0].X || o.Points[1].Y <= o.Points[0].Y):
		return errors.New("the shape must have a radius, or a width and a height, above 0")
	}
	return nil
}

// Shape returns the shape of an outline that has passed [Outline.Check].
func (o Outline) Shape() geom.Shape {
	switch len(o.Points) {
	case 1:
		return geom.Circle{Center: o.Points[0], Radius: o.Radius}
	case 2:
		return geom.Rect{Min: o.Points[0], Max: o.Points[1]}
	}
	return geom.Polygon(o.Points)
}

func (a Obstacle) equal(b Obstacle) bool {
	return a.Number == b.Number && a.Terrain == b.Terrain && a.Outline.Radius == b.Outline.Radius && slices.Equal(a.Outline.Points, b.Outline.Points)
}

// Next returns the number for one more. Those that the grid was made with have the numbers from 1.
func (s *Obstacles) Next() int { return max(s.Last, s.grid.Obstacles()) + 1 }

// Find returns the index in Added of the obstacle with a number, or -1.
func (s *Obstacles) Find(number int) int {
	return slices.IndexFunc(s.Added, func(o Obstacle) bool { return o.Number == number })
}

// Redraw is due after Added has changed. It drops those for which the grid has no room, and then returns an error.
func (s *Obstacles) Redraw() (err error) {
	if slices.EqualFunc(s.Added, s.drawn, Obstacle.equal) {
		return nil
	}
	among := func(list []Obstacle, o Obstacle) bool {
		i, found := slices.BinarySearchFunc(list, o, func(a, b Obstacle) int { return cmp.Compare(a.Number, b.Number) })
		return found && list[i].equal(o)
	}
	s.drawn = slices.DeleteFunc(s.drawn, func(o Obstacle) bool {
		gone := !among(s.Added, o)
		if gone {
			s.grid.Lift(o.Number)
		}
		return gone
	})
	kept, drawn := s.Added[:0], make([]Obstacle, 0, len(s.Added))
	for _, o := range s.Added {
		own := Obstacle{o.Number, Outline{slices.Clone(o.Outline.Points), o.Outline.Radius}, o.Terrain} // a rewind writes over Added
		if !among(s.drawn, o) {
			if failure := s.grid.Place(o.Number, nav.Obstacle{Shape: own.Outline.Shape(), Terrain: o.Terrain}); failure != nil {
				err = fmt.Errorf("the obstacle %w", failure)
				continue
			}
		}
		kept, drawn = append(kept, o), append(drawn, own)
	}
	clear(s.Added[len(kept):])
	s.Added, s.drawn = kept, drawn
	return err
}

// Rewound implements [Rewinder].
func (s *Obstacles) Rewound() { _ = s.Redraw() } // they have all been in this map together
