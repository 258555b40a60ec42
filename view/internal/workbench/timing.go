package workbench

import (
	"slices"
	"time"
)

// timing measures something that may take less than a step of a browser's clock. It runs it in batches,
// one to a frame, and takes the median, which a pause of the machine does not move.
type timing struct {
	batches []time.Duration // the time of one run in each, sorted
	runs    int
	spent   time.Duration
}

// sample runs one more batch, unless there are enough.
func (t *timing) sample(run func()) {
	const (
		maxBatches, leastBatches = 21, 3
		batchLength, maxSpent    = 2 * time.Millisecond, 500 * time.Millisecond
	)
	if len(t.batches) == maxBatches || len(t.batches) >= leastBatches && t.spent >= maxSpent {
		return
	}
	start, runs := time.Now(), 0
	var took time.Duration
	for more := 1; took < batchLength; more = runs { // the clock is read seldom, since that may take longer than a run
		for range more {
			run()
		}
		runs, took = runs+more, time.Since(start)
	}
	t.batches, t.runs, t.spent = append(t.batches, took/time.Duration(runs)), t.runs+runs, t.spent+took
	slices.Sort(t.batches)
}

// milliseconds returns the time of one run. There must have been a sample.
func (t *timing) milliseconds() float64 { return t.batches[len(t.batches)/2].Seconds() * 1000 }
