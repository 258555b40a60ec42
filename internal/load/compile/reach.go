package compile

import (
	"math"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file finds how far off a candidate can be for a condition to hold. It solves a comparison for the distance in it.

// A ceiling gives a number that something is no more than. It is infinite where nothing is known, and never NaN.
type ceiling = func(*expr.Env) float64

// reach has ceilings on the distance to a candidate, and on how far off it is along each axis. Any of them may be nil.
type reach struct{ distance, x, y ceiling }

func (r reach) and(other reach) reach {
	return reach{lower(r.distance, other.distance), lower(r.x, other.x), lower(r.y, other.y)}
}

// radius returns a ceiling on the distance, or nil.
func (r reach) radius() ceiling {
	if r.x == nil || r.y == nil {
		return r.distance
	}
	return lower(r.distance, func(e *expr.Env) float64 {
		x, y := r.x(e), r.y(e)
		return loosened(math.Sqrt(float64(x*x)+float64(y*y)), 0)
	})
}

func lower(a, b ceiling) ceiling {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return func(e *expr.Env) float64 {
		first := a(e)
		if first < 0 { // then there is no member
			return first
		}
		return min(first, b(e))
	}
}

// loosened allows for the rounding in a number that was worked out with another.
func loosened(n, with float64) float64 {
	if n += float64(1e-9*(math.Abs(n)+math.Abs(with))) + 1e-100; !math.IsNaN(n) {
		return n
	}
	return math.Inf(1)
}

// reachOf is for a condition that leaves no trace.
func (p planner) reachOf(x *expr.Expr) (r reach) {
	if parts := x.Parts(); len(parts) > 1 || parts[0] != x {
		for _, part := range parts {
			r = r.and(p.reachOf(part))
		}
		return r
	}
	switch lesser, greater := orderIn(x); {
	case x.Syntax() == nil:
	case p.isFixed(x): // it holds for all candidates, or for none
		value := p.foreseen(x)
		r.distance = func(e *expr.Env) float64 {
			if v, known := value(e); known && !v.Truthy() {
				return -1
			}
			return math.Inf(1)
		}
	case p.isCall(x, "sees"):
		r.distance = func(e *expr.Env) float64 { return agent.Of(e).Ask.SightReach() }
	case p.isCall(x, "at") && !p.group.HasPlaces():
		r.distance = func(e *expr.Env) float64 { return agent.Of(e).Ask.TouchReach(p.group) }
	case lesser != nil && p.isFixed(greater):
		return p.solve(lesser, 1, p.ceilingOf(greater, 1))
	case lesser != nil && p.isFixed(lesser):
		return p.solve(greater, -1, p.ceilingOf(lesser, -1))
	default:
		return p.reachOfAny(x.Negated().Parts())
	}
	return r
}

// reachOfAny is reachOf for the condition that not all of some hold.
func (p planner) reachOfAny(failures []*expr.Expr) (r reach) {
	if len(failures) < 2 {
		return r
	}
	for _, failure := range failures {
		before, next := r.distance, p.reachOf(failure.Negated()).radius()
		if r.distance = next; next == nil {
			return r
		}
		if before != nil {
			r.distance = func(e *expr.Env) float64 { return max(before(e), next(e)) }
		}
	}
	return r
}

// isFixed reports whether x is the same for all candidates.
func (p planner) isFixed(x *expr.Expr) bool { return x.Locals == 0 && !p.dependenceOf(x).dice }

// foreseen returns a way to evaluate x ahead of its turn. It knows no value where that is a script error.
func (p planner) foreseen(x *expr.Expr) func(*expr.Env) (v expr.Value, known bool) {
	if p.certaintyOf(x) > mayFail {
		return func(e *expr.Env) (expr.Value, bool) { return x.Value(e), true }
	}
	return func(e *expr.Env) (expr.Value, bool) { return agent.Of(e).Foresee(x) }
}

// numberIn is foreseen for what should be a finite number. It gives NaN for anything else.
func (p planner) numberIn(x *expr.Expr) func(*expr.Env) float64 {
	value := p.foreseen(x)
	return func(e *expr.Env) float64 {
		if v, known := value(e); known && v.Type() == expr.Number && !math.IsInf(v.Number(), 0) {
			return v.Number()
		}
		return math.NaN()
	}
}

// ceilingOf returns x times a sign, which is 1 or -1.
func (p planner) ceilingOf(x *expr.Expr, sign float64) ceiling {
	number := p.numberIn(x)
	return func(e *expr.Env) float64 {
		if n := number(e); !math.IsNaN(n) {
			return sign * n
		}
		return math.Inf(1)
	}
}

// solve returns the reach within which x, times a sign, can be no more than a ceiling.
func (p planner) solve(x *expr.Expr, sign float64, most ceiling) reach {
	s, args := x.Syntax(), x.Operands()
	if s == nil {
		return reach{}
	}
	then := func(f func(most float64) float64) ceiling {
		return func(e *expr.Env) float64 { return loosened(f(most(e)), 0) }
	}
	switch function := p.functionIn(x); {
	case s.Op == op.Negate:
		return p.solve(args[0], -sign, most)
	case s.Op >= op.Add && s.Op <= op.Divide && (p.isFixed(args[0]) || p.isFixed(args[1])):
		return p.solveArithmetic(x, sign, most)
	case sign < 0:
	case p.isDistance(x):
		return reach{distance: most}
	case s.Op == op.Add && p.isSize(x):
		return p.solve(args[0], 1, most).and(p.solve(args[1], 1, most))
	case p.squaredIn(x) != nil:
		return p.solveSize(p.squaredIn(x), then(func(most float64) float64 { return math.Sqrt(max(most, 0)) }))
	case function == "abs":
		return p.solveSize(args[0], most)
	case function == "sqrt":
		return p.solve(args[0], 1, then(func(most float64) float64 { return most * most }))
	case function == "floor":
		return p.solve(args[0], 1, then(func(most float64) float64 { return most + 1 }))
	case function == "ceil":
		return p.solve(args[0], 1, most)
	}
	return reach{}
}

// solveArithmetic is solve for +, -, * or / with one operand that is the same for all candidates.
func (p planner) solveArithmetic(x *expr.Expr, sign float64, most ceiling) reach {
	o, inner, fixed := x.Syntax().Op, x.Operand(0), x.Operand(1)
	innerSign, fixedSign := sign, sign
	if o == op.Subtract {
		fixedSign = -sign
	}
	if p.isFixed(inner) {
		if o == op.Divide {
			return reach{}
		}
		inner, fixed, innerSign, fixedSign = fixed, inner, fixedSign, innerSign
	}
	number := p.numberIn(fixed)
	return p.solve(inner, innerSign, func(e *expr.Env) float64 {
		switch n := number(e); {
		case o == op.Add || o == op.Subtract:
			return loosened(most(e)-float64(fixedSign*n), n)
		case !(n > 1e-100 && n < 1e100): // beyond which a product may round to 0
			return math.Inf(1)
		case o == op.Multiply:
			return loosened(most(e)/n, 0)
		default:
			return loosened(float64(most(e)*n), 0)
		}
	})
}

// solveSize is solve for the absolute value of x.
func (p planner) solveSize(x *expr.Expr, most ceiling) reach {
	switch {
	case p.isOffset(x, "x"):
		return reach{x: most}
	case p.isOffset(x, "y"):
		return reach{y: most}
	}
	return p.solve(x, 1, most)
}

// isSize reports whether x is made of distances to the candidate, so that it is never below 0 nor NaN.
func (p planner) isSize(x *expr.Expr) bool {
	inner := p.squaredIn(x)
	if p.functionIn(x) == "abs" {
		inner = x.Operand(0)
	}
	switch {
	case inner != nil:
		return p.isOffset(inner, "x") || p.isOffset(inner, "y") || p.isSize(inner)
	case x.Syntax() != nil && x.Syntax().Op == op.Add:
		return p.isSize(x.Operand(0)) && p.isSize(x.Operand(1))
	}
	return p.isDistance(x)
}

// squaredIn returns a, if x is a ^ 2 or a * a, and else nil.
func (p planner) squaredIn(x *expr.Expr) *expr.Expr {
	switch s := x.Syntax(); {
	case s == nil:
	case s.Op == op.Power && isNumber(x.Operand(1), 2), s.Op == op.Multiply && s.Args[0].String() == s.Args[1].String() && !p.dependenceOf(x).dice:
		return x.Operand(0)
	}
	return nil
}
