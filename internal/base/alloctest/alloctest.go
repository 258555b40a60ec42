// Package alloctest counts allocations for tests.
//
// [testing.AllocsPerRun] counts those of the whole process, and the runtime's own goroutines, the scavenger for one,
// allocate now and then. What the code under test allocates shows in every try, and what the runtime adds does not,
// so the count here is the lowest of several tries.
package alloctest

import "testing"

const tries = 5

// PerRun is [testing.AllocsPerRun] for work that is the same at every call.
func PerRun(runs int, work func()) float64 {
	return PerRunFrom(runs, func() func() { return work })
}

// PerRunFrom is [PerRun] for work that moves on, as a simulation does. Each try calls start for work that begins anew,
// so all tries measure the same stretch of it.
func PerRunFrom(runs int, start func() (work func())) float64 {
	fewest := testing.AllocsPerRun(runs, start())
	for try := 1; try < tries && fewest > 0; try++ {
		fewest = min(fewest, testing.AllocsPerRun(runs, start()))
	}
	return fewest
}
