package machine

import (
	"math"
	"testing"

	"github.com/terrarium/terrarium/internal/lua/vm"
)

// The machine is held to the interpreter in package script, which has all that a function can use.

// Machine.compute relies on this to tell that the argument was no number.
func TestUnaryMathGivesNaNForAllButNumbers(t *testing.T) {
	for name, f := range vm.UnaryMath {
		for _, v := range []Value{Nil, trueValue, tagged(tagText, 3), tagged(tagNPC, 1<<30)} {
			if got := f.Apply(v.float()); !math.IsNaN(got) {
				t.Errorf("%s of %x is %v", name, v, got)
			}
		}
	}
}

func TestNoNumberIsTakenForAnotherValue(t *testing.T) {
	for _, n := range []float64{0, math.Copysign(0, -1), -1, math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN(), Nil.float(), math.Float64frombits(math.MaxUint64)} {
		if v := Number(n); !v.isNumber() || !v.truthy() || v.isTarget() || v.tag() <= tagNPC {
			t.Errorf("%v has become %x", n, v)
		}
	}
}
