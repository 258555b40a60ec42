package guard

import (
	"math/rand/v2"
	"testing"
)

// randomGuard returns a guard of so many comparisons, and the same condition in plain Go.
func randomGuard(t *testing.T, r *rand.Rand, size int) (Guard, func(needs []float64) bool) {
	if size == 1 {
		need, sign, bound := r.IntN(3), float64(1-2*r.IntN(2)), float64(r.IntN(5)-2)
		return AtLeast(need, sign, int(bound)+2), func(needs []float64) bool { return needs[need]*sign >= bound }
	}
	left := 1 + r.IntN(size-1)
	g, first := randomGuard(t, r, left)
	h, second := randomGuard(t, r, size-left)
	joined, ok := g.And(h.Not())
	plain := func(needs []float64) bool { return first(needs) && !second(needs) }
	if r.IntN(2) == 0 {
		joined, ok = g.Or(h)
		plain = func(needs []float64) bool { return first(needs) || second(needs) }
	}
	if !ok {
		t.Fatalf("%d comparisons were refused", size)
	}
	return joined, plain
}

func TestGuardsAgreeWithPlainGoAlsoWhenLevelled(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		g, plain := randomGuard(t, r, 1+r.IntN(maxTests))
		other, _ := randomGuard(t, r, 1+r.IntN(maxTests))
		levelled, never := g, Guard{}
		Level([]*Guard{&levelled, &never, &other})
		if len(levelled.tests) != len(other.tests) || len(never.tests) != len(other.tests) {
			t.Fatalf("the lengths are %d, %d and %d", len(levelled.tests), len(never.tests), len(other.tests))
		}
		for range 20 {
			needs := []float64{float64(r.IntN(5) - 2), float64(r.IntN(5) - 2), float64(r.IntN(5) - 2)}
			if want := plain(needs); g.Holds(needs, []float64{-2, -1, 0, 1, 2}) != want || levelled.Holds(needs, []float64{-2, -1, 0, 1, 2}) != want || never.Holds(needs, []float64{-2, -1, 0, 1, 2}) {
				t.Fatalf("%v and %v for %v: want %v", g, levelled, needs, want)
			}
		}
	}
}

func TestTooLongAGuardIsRefused(t *testing.T) {
	full, _ := randomGuard(t, rand.New(rand.NewPCG(1, 2)), maxTests)
	if _, ok := full.And(AtLeast(0, 1, 0)); ok {
		t.Error("seven comparisons were taken")
	}
}
