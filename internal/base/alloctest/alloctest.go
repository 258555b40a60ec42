// Package alloctest counts allocations for tests.
//
// [testing.AllocsPerRun] counts those of the whole process, and the runtime's own goroutines, the scavenger for one,
// allocate now and then. What the code under test allocates shows in every try, and what the runtime adds does not,
// so the count here is the lowest of several tries.
package alloctest

import "testing"

const tries = 5

// Count returns how many allocations that many calls of work make in all, after one call to warm up.
// The work must be the same at every call.
func Count(runs int, work func()) int {
	return CountFrom(runs, func() func() { return work })
}

// CountFrom is [Count] for work that moves on, as a simulation does. Each try calls start for work that begins anew,
// so all tries measure the same stretch of it.
func CountFrom(runs int, start func() (work func())) int {
	fewest := countOnce(runs, start())
	for try := 1; try < tries && fewest > 0; try++ {
		fewest = min(fewest, countOnce(runs, start()))
	}
	return fewest
}

// countOnce has [testing.AllocsPerRun] measure one run of all the calls, since its mean over several is rounded down.
func countOnce(runs int, work func()) int {
	calls := 1
	return int(testing.AllocsPerRun(1, func() {
		for range calls {
			work()
		}
		calls = runs
	}))
}
