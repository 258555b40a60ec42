package tests

import (
	"testing"

	"github.com/terrarium/terrarium"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect checks conditions of the scene.
func expect(t testing.TB, sim *terrarium.Sim, conditions ...string) {
	t.Helper()
	for _, condition := range conditions {
		if v, err := sim.Eval(condition); err != nil || !v.Truthy() {
			t.Errorf("after tick %d, %s does not hold (%v)", sim.Tick(), condition, err)
		}
	}
}
