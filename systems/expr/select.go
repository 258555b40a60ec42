package expr

import (
	"math"
	"math/bits"
)

// This file tests a condition for many NPCs at once. That takes few branches, and the same ones for row after row.

// Rows is a set of the rows of a [Batch], with a bit for each.
type Rows uint64

// BatchSize is the most rows in a [Batch].
const BatchSize = 64

// FirstRows returns the set of so many rows, from 1 to [BatchSize].
func FirstRows(count int) Rows { return ^Rows(0) >> (BatchSize - count) }

// RowIf returns the set of one row if a condition holds, and else the empty set.
func RowIf(holds bool, row int) (rows Rows) {
	if holds {
		rows = 1
	}
	return rows << (row & (BatchSize - 1))
}

// Reversed returns a set of so many rows in the opposite order. The quickest loop doubles a set and adds each row's bit,
// which reverses it; one that goes backward instead keeps the CPU from loading the next batch.
func (r Rows) Reversed(count int) Rows { return Rows(bits.Reverse64(uint64(r)) >> (BatchSize - count)) }

// First returns the lowest row of a set that is not empty.
func (r Rows) First() int { return bits.TrailingZeros64(uint64(r)) }

// Rest returns the set without its [Rows.First].
func (r Rows) Rest() Rows { return r & (r - 1) }

// Batch is some NPCs of one kind.
type Batch struct {
	// Needs has each row's.
	Needs [][]float64
	// Bind makes Env that of a row.
	Env  *Env
	Bind func(row int)
}

// Select returns those of some rows for which x holds. It evaluates for each just what [Expr.Holds] would.
func (x *Expr) Select(b *Batch, rows Rows) (selected Rows) {
	if x.selects != nil && rows != 0 {
		return x.selects(b, rows)
	}
	for ; rows != 0; rows = rows.Rest() {
		b.Bind(rows.First())
		selected |= RowIf(x.holds(b.Env), rows.First())
	}
	return selected
}

// AsCondition returns an expression for whether x holds, of which nothing more is known.
func AsCondition(x *Expr) *Expr {
	y := Condition(x.holds)
	y.selects = x.selects
	return y
}

// compareNeed returns the condition that a need compares with a shared number in one of some ways.
func compareNeed(need int, accept outcome, bound *Expr) *Expr {
	x := Condition(func(e *Env) bool { return compareNumbers(e.Needs[need], bound.Number(e))&accept != 0 })
	x.selects = func(b *Batch, rows Rows) Rows {
		// A need is never NaN, so what is not on one side is on the other.
		switch limit := bound.Number(b.Env); {
		case math.IsNaN(limit):
			return 0
		case accept == below:
			return selectAbove(b.Needs, rows, need, -1, -limit)
		case accept == above:
			return selectAbove(b.Needs, rows, need, 1, limit)
		default:
			if accept&below == 0 {
				rows &^= selectAbove(b.Needs, rows, need, -1, -limit)
			}
			if accept&above == 0 {
				rows &^= selectAbove(b.Needs, rows, need, 1, limit)
			}
			return rows
		}
	}
	return x
}

// selectAbove returns the rows in which a need, times 1 or -1, is above a limit.
// Inlined, its loops would run out of registers.
//
//go:noinline
func selectAbove(needs [][]float64, rows Rows, need int, sign, limit float64) (selected Rows) {
	if 2*bits.OnesCount64(uint64(rows)) > len(needs) { // then it is faster to test them all
		for _, values := range needs {
			selected = selected*2 + RowIf(values[need]*sign > limit, 0)
		}
		return selected.Reversed(len(needs)) & rows
	}
	for ; rows != 0; rows = rows.Rest() {
		row := rows.First()
		selected |= RowIf(needs[row][need]*sign > limit, row)
	}
	return selected
}

// selectsJoined returns how to select by either of two tests, or by both. It returns nil if that is no faster than row by row.
func selectsJoined(tests *[2]*Expr, either bool) func(*Batch, Rows) Rows {
	switch {
	case tests[0].selects == nil && tests[1].selects == nil:
		return nil
	case either:
		return func(batch *Batch, rows Rows) Rows {
			first := tests[0].Select(batch, rows)
			return first | tests[1].Select(batch, rows&^first)
		}
	}
	return func(batch *Batch, rows Rows) Rows { return tests[1].Select(batch, tests[0].Select(batch, rows)) }
}
