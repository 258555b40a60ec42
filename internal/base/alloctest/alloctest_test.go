package alloctest_test

import (
	"testing"

	"github.com/terrarium/terrarium/internal/base/alloctest"
)

var kept []byte

// allocatingAt returns work that allocates at that call, and at no other. The first call is the warm-up.
func allocatingAt(call int) func() {
	return func() {
		if call--; call == 0 {
			kept = make([]byte, 64)
		}
	}
}

func TestAnAllocationInOneTryAloneIsLeftOut(t *testing.T) {
	if got := alloctest.Count(1, allocatingAt(2)); got != 0 || kept == nil {
		t.Errorf("counted %v", got)
	}
}

func TestASingleAllocationInEveryTryCounts(t *testing.T) {
	if got := alloctest.CountFrom(1, func() func() { return allocatingAt(2) }); got != 1 {
		t.Errorf("counted %v", got)
	}
}

func TestOneAllocationInManyRunsCounts(t *testing.T) {
	if got := alloctest.CountFrom(30, func() func() { return allocatingAt(20) }); got != 1 {
		t.Errorf("got %d allocations, want 1", got)
	}
}
