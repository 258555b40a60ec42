package expr

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
)

func logic(o op.Op, a, b *Expr) *Expr {
	decisive := o == op.Or // the truth of a that makes b irrelevant
	tests := &[2]*Expr{a, b}
	holds := func(e *Env) bool {
		if tests[0].holds(e) == decisive {
			return decisive
		}
		return tests[1].holds(e)
	}
	x := Condition(holds)
	if a.Type != Bool || b.Type != Bool {
		x = Dynamic(Any, func(e *Env) Value {
			if v := a.value(e); v.Truthy() == decisive {
				return v
			}
			return b.value(e)
		})
	}
	x.holds, x.selects, x.tests = holds, selectsJoined(tests, decisive), tests
	return x
}

// Reorder has an `and` test its [Expr.Parts] in another order wherever only its truth counts.
func (x *Expr) Reorder(parts []*Expr) {
	rest := parts[len(parts)-1]
	for _, part := range slices.Backward(parts[1 : len(parts)-1]) {
		rest = logic(op.And, part, rest)
	}
	*x.tests = [2]*Expr{parts[0], rest}
}

func not(x *Expr) *Expr {
	y := Condition(func(e *Env) bool { return !x.holds(e) })
	if x.selects != nil {
		y.selects = func(b *Batch, rows Rows) Rows { return rows &^ x.selects(b, rows) }
	}
	return y
}

// outcome is a set of the ways in which two numbers can compare. NaN compares in none of them.
type outcome uint8

const (
	below outcome = 1 << iota
	same
	above
)

// mirrored returns the same for the numbers in the other order.
func (o outcome) mirrored() outcome { return o&same | o&below<<2 | o&above>>2 }

var accepts = [...]outcome{
	op.Less: below, op.LessOrEqual: below | same, op.Greater: above, op.GreaterOrEqual: above | same, op.Equal: same,
}

func compareNumbers(a, b float64) (o outcome) {
	if a < b {
		o = below
	}
	if a == b {
		o = same
	}
	if a > b {
		o = above
	}
	return o
}

func comparison(s *Syntax, a, b *Expr, scope Scope) *Expr {
	if s.Op == op.Unequal {
		return not(comparison(&Syntax{Op: op.Equal}, a, b, scope))
	}
	accept := accepts[s.Op]
	switch {
	case a.need != 0 && b.Shared():
		return compareNeed(a.need-1, accept, b)
	case b.need != 0 && a.Shared():
		return compareNeed(b.need-1, accept.mirrored(), a)
	case a.Type == Number && b.Type == Number:
		return Condition(func(e *Env) bool { return compareNumbers(a.Number(e), b.Number(e))&accept != 0 })
	case s.Op == op.Equal:
		return Condition(func(e *Env) bool { return a.value(e).Equal(b.value(e)) })
	case !orderable(a.Type, b.Type):
		scope.Errorf(s.Pos, "%s compares %s with %s", s, a.Type, b.Type)
	}
	return Condition(func(e *Env) bool {
		v, w := a.value(e), b.value(e)
		switch {
		case v.typ == Number && w.typ == Number:
			return compareNumbers(v.x, w.x)&accept != 0
		case v.typ == Text && w.typ == Text:
			return compareNumbers(float64(strings.Compare(v.box.text, w.box.text)), 0)&accept != 0
		case v.typ != Nil && w.typ != Nil:
			Fail(s.Pos, "%s compares %s with %s", s, Describe(e, v), Describe(e, w))
		}
		return false
	})
}

// orderable reports whether values of two types might be compared with < and the like.
func orderable(a, b Type) bool {
	ordered := func(t Type) bool { return t == Number || t == Text || t == Any }
	return a == Nil || b == Nil || ordered(a) && ordered(b) && (a == b || a == Any || b == Any)
}
