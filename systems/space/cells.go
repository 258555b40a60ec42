package space

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Cells divides the plane into squares of one size. The cell (0, 0) has its top left corner at the origin.
type Cells struct{ Size float64 }

// MaxCell bounds a cell's column and row: they are at least -MaxCell, and less than MaxCell.
const MaxCell = 1 << 24

// At returns the cell that is nearest to a point. A point on the line between two is in the one to the right or below.
func (c Cells) At(p geom.Vec) (x, y int) { return cellIndex(p.X / c.Size), cellIndex(p.Y / c.Size) }

// Center returns the middle of a cell.
func (c Cells) Center(x, y int) geom.Vec { return geom.V(float64(x)+0.5, float64(y)+0.5).Scale(c.Size) }

// Snap returns the middle of a point's cell.
func (c Cells) Snap(p geom.Vec) geom.Vec { return c.Center(c.At(p)) }

func cellIndex(v float64) int {
	if v > -MaxCell {
		return int(math.Floor(min(v, MaxCell-1)))
	}
	return -MaxCell
}
