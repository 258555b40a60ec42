package expr

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/op"
)

// Explain writes the part of x that decides its value, with the values that it reads:
//
//	must_eat: food (39.99) < 40 and pantry (40) > 0
//
// It evaluates again only what evaluating x would.
func (x *Expr) Explain(e *Env) string {
	if x.meaning != nil && x.meaning.hasReasons() {
		if x.meaning.Type == Bool {
			return x.String() + ": " + x.meaning.Explain(e)
		}
		return x.explain(e, rounding{digits: usualDigits}) + ": " + x.meaning.Explain(e)
	}
	if x.syntax != nil && (x.syntax.Op == op.And || x.syntax.Op == op.Or) {
		if part := x.decidingPart(e); part != nil {
			return part.Explain(e)
		}
	}
	return x.explain(e, rounding{digits: usualDigits})
}

func (x *Expr) hasReasons() bool { return !x.constant && (x.syntax != nil || x.Detail != nil) }

// decidingPart returns the operand of an `and` or `or` that settles it alone, if one does.
func (x *Expr) decidingPart(e *Env) *Expr {
	for _, operand := range x.operands {
		if operand.holds(e) == (x.syntax.Op == op.Or) {
			return operand
		}
	}
	return nil
}

func (x *Expr) explain(e *Env, r rounding) string {
	s := x.syntax
	switch {
	case x.Detail != nil:
		return x.Detail(e)
	case x.constant:
		return x.String()
	case s == nil || s.Op < op.Or || s.Op == op.Length:
		return x.withValue(e, r)
	case s.Op == op.Not && x.operands[0].isPlain() && x.holds(e):
		return x.String()
	case s.Op == op.And || s.Op == op.Or:
		if part := x.decidingPart(e); part != nil {
			return part.explainPart(e, r)
		}
	case s.Op >= op.Less && s.Op <= op.Unequal:
		r = roundingToTellApart(x.operands[0].value(e), x.operands[1].value(e))
	}
	texts := make([]string, len(x.operands))
	for i, operand := range x.operands {
		texts[i] = operand.explainPart(e, r)
	}
	return s.join(texts...)
}

// explainPart opens up a computed condition inside a longer one.
func (x *Expr) explainPart(e *Env, r rounding) string {
	if x.meaning != nil && x.Type == Bool && x.meaning.hasReasons() {
		return "(" + x.Explain(e) + ")"
	}
	return x.explain(e, r)
}

func (x *Expr) isPlain() bool { return x.meaning == nil && x.syntax != nil && x.syntax.Op < op.Or }

// withValue leaves out a value that says nothing new: true, or the name of a place.
func (x *Expr) withValue(e *Env, r rounding) string {
	source, value := x.String(), show(e, r.apply(x.value(e)), r.digits)
	if value == "true" || value == source {
		return source
	}
	return source + " (" + value + ")"
}

// rounding is how an explanation writes numbers: to so many digits, and with shown in place of exact.
type rounding struct {
	digits       int
	exact, shown float64
}

func (r rounding) apply(v Value) Value {
	if v == NumberOf(r.exact) {
		return NumberOf(r.shown)
	}
	return v
}

// roundingToTellApart keeps "39.99 < 40" from reading "40 < 40". Closer than five digits show, the number that
// is not round is rounded away from the other.
func roundingToTellApart(v, w Value) rounding {
	const most = 5
	a, b, r := v.x, w.x, rounding{digits: usualDigits}
	for ; v.typ == Number && w.typ == Number && a != b && rounded(a, r.digits) == rounded(b, r.digits); r.digits++ {
		if r.digits == most {
			both := rounded(a, most)
			if math.Abs(a-both) < math.Abs(b-both) {
				a, b = b, a
			}
			step := min(geom.Pow(10, math.Ceil(geom.Log10(math.Abs(a)))-most), 1)
			return rounding{most, a, both + math.Copysign(step, a-b)}
		}
	}
	return r
}
