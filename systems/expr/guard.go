package expr

import (
	"math"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/systems/internal/guard"
)

// compareNeed returns the guard that compares a need with a shared number, unless the scope shares no more numbers.
func compareNeed(o op.Op, need int, bound *Expr, scope Scope) (guard.Guard, bool) {
	if o == op.Equal {
		atMost, _ := compareNeed(op.LessOrEqual, need, bound, scope)
		atLeast, ok := compareNeed(op.GreaterOrEqual, need, bound, scope)
		g, _ := atMost.And(atLeast)
		return g, ok
	}
	sign := 1.0
	if o == op.Less || o == op.LessOrEqual {
		sign = -1
	}
	index, ok := scope.Share(func(e *Env) float64 {
		switch n := sign * bound.Number(e); {
		case o == op.LessOrEqual || o == op.GreaterOrEqual:
			return n
		case n < math.Inf(1):
			return math.Nextafter(n, math.Inf(1))
		}
		return math.NaN() // nothing is above infinity, or NaN
	})
	return guard.AtLeast(need, sign, index), ok
}

// Guard returns x as a truth table, if it only compares needs with shared numbers.
func (x *Expr) Guard() (guard.Guard, bool) { return x.guard, !x.guard.Empty() }

// Guarded returns a truth table as an expression.
func Guarded(g guard.Guard) *Expr {
	x := Condition(func(e *Env) bool { return g.Holds(e.Needs, e.Shared) })
	x.guard = g
	return x
}
