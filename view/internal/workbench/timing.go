package workbench

import "time"

// timing measures something that may take less than a step of a browser's clock. It runs it in batches,
// one to a frame, and goes by the fastest batch, since all else that the machine does can only add time.
type timing struct {
	each          time.Duration // the time of one run
	batches, runs int
	spent         time.Duration
}

// sample runs one more batch, unless there are enough.
func (t *timing) sample(run func()) {
	const (
		maxBatches, leastBatches = 48, 3
		batchLength, maxSpent    = 2 * time.Millisecond, 500 * time.Millisecond
	)
	if t.batches == maxBatches || t.batches >= leastBatches && t.spent >= maxSpent {
		return
	}
	for called := time.Now(); time.Since(called) == 0; { // a batch begins and ends as the clock steps
		run()
	}
	start, runs := time.Now(), 0
	var took time.Duration
	for ; took < batchLength; took = time.Since(start) {
		for range 1 + runs/32 { // reading the clock may take longer than a run
			run()
			runs++
		}
	}
	if each := took / time.Duration(runs); t.batches == 0 || each < t.each {
		t.each = each
	}
	t.batches, t.runs, t.spent = t.batches+1, t.runs+runs, t.spent+took
}
