package expr

import (
	"math"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/systems/internal/guard"
)

// compareNeed returns the guard that compares a need with a shared number.
func compareNeed(o op.Op, need int, bound *Expr, scope Scope) guard.Guard {
	if o == op.Equal {
		g, _ := compareNeed(op.LessOrEqual, need, bound, scope).And(compareNeed(op.GreaterOrEqual, need, bound, scope))
		return g
	}
	sign := 1.0
	if o == op.Less || o == op.LessOrEqual {
		sign = -1
	}
	least := func() float64 {
		switch n := sign * *bound.cell; {
		case o == op.LessOrEqual || o == op.GreaterOrEqual:
			return n
		case n < math.Inf(1):
			return math.Nextafter(n, math.Inf(1))
		}
		return math.NaN() // nothing is above infinity, or NaN
	}
	cell := new(least())
	if !bound.constant {
		cell = scope.Share(least)
	}
	return guard.AtLeast(need, sign, cell)
}

// Guard returns x as a truth table, if it only compares needs with shared numbers.
func (x *Expr) Guard() (guard.Guard, bool) { return x.guard, !x.guard.Empty() }

// Guarded returns a truth table as an expression.
func Guarded(g guard.Guard) *Expr {
	x := Condition(func(e *Env) bool { return g.Holds(e.Needs) })
	x.guard = g
	return x
}
