package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Obstacle is a shape that is drawn into a grid. It takes every cell that it reaches into, so a thin wall
// leaves no holes. It never opens a blocked cell; otherwise a later obstacle covers an earlier one.
type Obstacle struct {
	Shape   geom.Shape
	Terrain int // index into the palette
	// Switchable tells that the obstacle will come and go. Any obstacle can be switched,
	// but searches are slower while one that is not Switchable is off.
	Switchable bool
}

func (o Obstacle) check(terrains int) error {
	if o.Terrain < 0 || o.Terrain >= terrains {
		return fmt.Errorf("has terrain %d, which is not in the palette", o.Terrain)
	}
	if corners, ok := o.Shape.(geom.Polygon); o.Shape == nil || ok && len(corners) < 3 {
		return errors.New("has no shape; give it a rectangle, a circle or at least three corners")
	}
	if bounds := o.Shape.Bounds(); !finite(bounds.Min) || !finite(bounds.Max) {
		return errors.New("has a size or position that is not a finite number")
	}
	return nil
}

type obstacle struct {
	Obstacle
	off    bool
	strips []area // the cells that it takes; each strip is one row high
	bounds area
}

// inset keeps a shape out of the cells that it only touches, in spite of rounding.
const inset = 1e-7

func (g *Grid) rasterize(o Obstacle) obstacle {
	drawn := obstacle{Obstacle: o}
	bounds := o.Shape.Bounds()
	low, high := g.toCells(bounds.Min), g.toCells(bounds.Max)
	y, end := cellsBetween(low.Y, high.Y, g.height)
	take := func(left, right float64) {
		x0, x1 := cellsBetween(left, right, g.width)
		if strip := (area{x0, y, x1, y + 1}); !strip.empty() {
			drawn.strips = append(drawn.strips, strip)
			drawn.bounds = drawn.bounds.join(strip)
		}
	}
	for ; y < end; y++ {
		switch shape := o.Shape.(type) {
		case geom.Rect:
			take(low.X, high.X)
		case geom.Circle:
			center, radius := g.toCells(shape.Center), shape.Radius/g.cellSize
			gap := max(float64(y)-center.Y, center.Y-float64(y+1), 0)
			half := math.Sqrt(max(float64(radius*radius)-float64(gap*gap), 0))
			take(center.X-half, center.X+half)
		case geom.Polygon:
			g.polygonRow(shape, float64(y), take)
		default: // of another shape we can only ask about points
			for x, x1 := cellsBetween(low.X, high.X, g.width); x < x1; x++ {
				start := x
				for x < x1 && shape.Contains(g.Center(x, y)) {
					x++
				}
				take(float64(start), float64(x))
			}
		}
	}
	return drawn
}

// cellsBetween returns the first and the end of the cells, out of count, that reach in between low and high.
func cellsBetween(low, high float64, count int) (first, end int) {
	return within(low+inset, count), within(math.Ceil(high-inset), count)
}

// polygonRow takes the parts of the row below top that an edge passes through, or whose middle is inside.
func (g *Grid) polygonRow(corners geom.Polygon, top float64, take func(left, right float64)) {
	var crossings []float64
	middle := top + 0.5
	for i := range corners {
		a, b := g.toCells(corners[i]), g.toCells(corners[(i+1)%len(corners)])
		if a.Y > b.Y {
			a, b = b, a
		}
		if b.Y <= top+inset || a.Y >= top+1-inset {
			continue
		}
		xAt := func(y float64) float64 { return a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).X }
		enters, leaves := a.X, b.X
		if a.Y < top {
			enters = xAt(top)
		}
		if b.Y > top+1 {
			leaves = xAt(top + 1)
		}
		take(min(enters, leaves), max(enters, leaves))
		if a.Y <= middle && middle < b.Y {
			crossings = append(crossings, xAt(middle))
		}
	}
	slices.Sort(crossings)
	for i := 1; i < len(crossings); i += 2 {
		take(crossings[i-1], crossings[i])
	}
}

// compose writes the cells of an area, row by row: the ground, its paint, the obstacles that are on, and those that were placed.
func (g *Grid) compose(a area, into []uint16) {
	width := a.x1 - a.x0
	for y := a.y0; y < a.y1; y++ {
		row := into[(y-a.y0)*width:][:width]
		copy(row, g.loaded[y*g.width+a.x0:])
		if len(g.painted) > 0 {
			for i := range row {
				row[i] = uint16(g.GroundAt(a.x0+i, y))
			}
		}
	}
	for i := range g.obstacles {
		if o := &g.obstacles[i]; !o.off {
			o.eachCell(a, into, func(cell *uint16) { g.cover(cell, uint16(o.Terrain)) })
		}
	}
	for i := 0; i < len(into) && len(g.marks) > 0; i++ {
		g.coverWithMarks(&into[i], g.marks[(a.y0+i/width)*g.width+a.x0+i%width])
	}
}

// eachCell visits what the obstacle takes of cells, which holds the given area row by row.
func (o *obstacle) eachCell(a area, cells []uint16, visit func(cell *uint16)) {
	if o.bounds.clip(a).empty() {
		return
	}
	for _, strip := range o.strips {
		if strip = strip.clip(a); !strip.empty() {
			row := cells[(strip.y0-a.y0)*(a.x1-a.x0):]
			for x := strip.x0; x < strip.x1; x++ {
				visit(&row[x-a.x0])
			}
		}
	}
}
