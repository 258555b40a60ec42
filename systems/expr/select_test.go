package expr

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium/internal/base/op"
)

func TestSelectAgreesWithHolds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	numbers := []float64{0, 1, 2, math.Inf(1), math.Inf(-1), math.NaN()}
	var condition func(depth int) *Expr
	condition = func(depth int) *Expr {
		need, bound := (&Variable{IsNeed: true, Index: r.IntN(2)}).Read(), Const(NumberOf(numbers[r.IntN(len(numbers))]))
		compare := &Syntax{Op: []op.Op{op.Less, op.LessOrEqual, op.Greater, op.GreaterOrEqual, op.Equal, op.Unequal}[r.IntN(6)]}
		switch choice := r.IntN(3 + 3*min(depth, 1)); choice {
		case 0:
			return comparison(compare, need, bound, nil)
		case 1:
			return comparison(compare, bound, need, nil)
		case 2:
			return comparison(compare, need, Numeric(func(e *Env) float64 { return e.Needs[0] }), nil)
		case 3:
			return not(condition(depth - 1))
		default:
			return logic([]op.Op{op.And, op.Or}[choice-4], condition(depth-1), condition(depth-1))
		}
	}
	b := &Batch{Env: &Env{}}
	b.Bind = func(row int) { b.Env.Needs = b.Needs[row] }
	for range BatchSize {
		b.Needs = append(b.Needs, []float64{numbers[r.IntN(5)], numbers[r.IntN(5)]})
	}
	for round := range 2000 {
		x, rows := condition(3), Rows(r.Uint64())
		var want Rows
		for row := range BatchSize {
			b.Bind(row)
			want |= rows & RowIf(x.Holds(b.Env), row)
		}
		if got := x.Select(b, rows); got != want {
			t.Fatalf("round %d: Select = %x, want %x", round, got, want)
		}
	}
}

func TestANeedComparesAlikeOnEitherSide(t *testing.T) {
	need, e := (&Variable{IsNeed: true}).Read(), &Env{Needs: []float64{1}}
	for o, want := range map[op.Op]bool{op.Less: false, op.LessOrEqual: false, op.Greater: true, op.GreaterOrEqual: true, op.Equal: false} {
		if got := comparison(&Syntax{Op: o}, Const(NumberOf(2)), need, nil).Holds(e); got != want {
			t.Errorf("2 %s 1 is %v", o.Symbol(), got)
		}
	}
}
