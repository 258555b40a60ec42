package decide

import (
	"math"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// A ref is a target that can be claimed, as one number, so that it fits in notes. It is 0 for none, an NPC's id,
// less than 0 for a place, and from firstCell on the cell of a point. Saves hold these numbers.
type ref float64

const (
	firstCell   = 1 << 51
	cellsInARow = 2 * space.MaxCell
)

func (p *Program) refTo(target expr.Value) ref {
	if target.Type() != expr.Point {
		return indexRef(target)
	}
	x, y := p.Cells.At(target.Point())
	return ref(firstCell + int64(y+space.MaxCell)*cellsInARow + int64(x+space.MaxCell))
}

// indexRef returns the ref of an NPC or a place, and else 0.
func indexRef(target expr.Value) ref {
	switch target.Type() {
	case expr.NPC:
		return ref(target.Index())
	case expr.Place:
		return ref(-1 - target.Index())
	}
	return 0
}

// target returns what a ref stands for: of a cell, its centre.
func (p *Program) target(f ref) expr.Value {
	switch {
	case f >= firstCell:
		cell := int64(f) - firstCell
		return expr.PointOf(p.Cells.Center(int(cell%cellsInARow)-space.MaxCell, int(cell/cellsInARow)-space.MaxCell))
	case f > 0:
		return expr.RefOf(expr.NPC, int(f))
	case f < 0:
		return expr.RefOf(expr.Place, -1-int(f))
	}
	return expr.False
}

// isValid reports whether a ref from outside stands for a cell, or for an NPC or a place that exists.
func (p *Program) isValid(f ref, exists func(expr.Value) bool) bool {
	if f >= firstCell {
		return f < firstCell+cellsInARow*cellsInARow && float64(f) == math.Floor(float64(f))
	}
	return math.Abs(float64(f)) <= math.MaxInt32 && exists(p.target(f))
}
