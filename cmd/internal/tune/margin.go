package tune

import (
	"math"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/expr"
)

// A margin measures how nearly a condition holds. It is above 0 while the condition fails, and NaN if it fails for lack
// of a number, as a comparison with a dead NPC's value does.
type margin func(w *core.World) float64

const (
	// barely is the margin of a comparison that fails with equal sides, as 0 > 0 does.
	barely = 1e-9
	// maxMargin keeps sums and products of margins finite.
	maxMargin = 1e100
)

// marginsOf returns margins that are all 0 or less just when a condition has the wanted truth.
func marginsOf(x *expr.Expr, wanted bool) []margin {
	switch operation := operationOf(x); operation {
	case op.Not:
		return marginsOf(x.Operand(0), !wanted)
	case op.And, op.Or:
		first, second := marginsOf(x.Operand(0), wanted), marginsOf(x.Operand(1), wanted)
		if wanted == (operation == op.And) {
			return append(first, second...)
		}
		return []margin{either(all(first), all(second))}
	case op.Less, op.LessOrEqual, op.Greater, op.GreaterOrEqual:
		if wanted == (operation == op.Less || operation == op.LessOrEqual) {
			return []margin{comparison(x, wanted, func(a, b float64) float64 { return a - b })}
		}
		return []margin{comparison(x, wanted, func(a, b float64) float64 { return b - a })}
	case op.Equal, op.Unequal:
		if wanted == (operation == op.Equal) {
			return []margin{
				comparison(x, wanted, func(a, b float64) float64 { return a - b }),
				comparison(x, wanted, func(a, b float64) float64 { return b - a }),
			}
		}
		return []margin{comparison(x, wanted, func(a, b float64) float64 { return -math.Abs(a - b) })}
	}
	return []margin{func(w *core.World) float64 { return yesOrNo(w, x, wanted) }}
}

func operationOf(x *expr.Expr) op.Op {
	if x.Syntax() == nil {
		return op.Literal
	}
	return x.Syntax().Op
}

// yesOrNo is the margin of a condition that tells nothing of how nearly it holds.
func yesOrNo(w *core.World, x *expr.Expr, wanted bool) float64 {
	switch v, err := w.Eval(0, x); {
	case err != nil:
		return math.NaN()
	case v.Truthy() == wanted:
		return 0
	}
	return 1
}

// comparison returns the margin that gap gives for the two sides of x, where those are numbers.
func comparison(x *expr.Expr, wanted bool, gap func(a, b float64) float64) margin {
	return func(w *core.World) float64 {
		verdict := yesOrNo(w, x, wanted)
		a, _ := w.Eval(0, x.Operand(0)) // an error has made the verdict NaN
		b, _ := w.Eval(0, x.Operand(1))
		size := gap(a.Number(), b.Number())
		switch numbers := a.Type() == expr.Number && b.Type() == expr.Number && math.Abs(size) <= math.MaxFloat64; {
		case numbers && size == 0 && verdict > 0:
			return barely
		case numbers:
			return min(max(size, -maxMargin), maxMargin)
		case verdict > 0 && (a.Type() == expr.Number || b.Type() == expr.Number):
			return math.NaN()
		}
		return verdict
	}
}

// all joins margins that must all hold: into the sum of those that fail, or else the tightest.
func all(margins []margin) margin {
	return func(w *core.World) float64 {
		sum, tightest := 0.0, math.Inf(-1)
		for _, m := range margins {
			value := m(w)
			sum, tightest = sum+max(value, 0), max(tightest, value)
		}
		if sum > 0 && !math.IsNaN(tightest) {
			return sum
		}
		return tightest
	}
}

// either joins two margins of which one must hold. While both fail it is their product, which falls when either does,
// whatever their units.
func either(first, second margin) margin {
	return func(w *core.World) float64 {
		switch a, b := first(w), second(w); {
		case math.IsNaN(a):
			return b
		case math.IsNaN(b):
			return a
		case a > 0 && b > 0:
			return min(max(a*b, math.SmallestNonzeroFloat64), maxMargin)
		default:
			return min(a, b)
		}
	}
}

// overTime returns the last of a margin's values during a run. A count or a flag that fails tells little of how nearly
// it held, so up to 1 is taken off for the share of the run in which it was lower: to die late is nearer to living.
func overTime(values []float64) float64 {
	last, asBad := values[len(values)-1], 0.0
	if !(last > 0) || last != math.Floor(last) && last != barely {
		return last
	}
	for _, value := range values {
		if !(value < last) {
			asBad++
		}
	}
	return last - float64(min(last, 1)*(1-asBad/float64(len(values))))
}
