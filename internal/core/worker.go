package core

import (
	"runtime"
	"sync/atomic"
	"time"
)

// worker is one goroutine of the pool. Waking a thread can take longer than a whole phase does,
// so after a job it spins for a moment, in case there is another.
type worker struct {
	state atomic.Int32
	start func() // made once, since `go` allocates for a function with arguments

	// next and end are the rest of its share of the batches.
	next atomic.Int64
	end  int64

	batch int64 // the one that it has taken last
	err   error
	spent []time.Duration // by Kind.Index
	_     [64]byte        // keeps the next worker off this one's cache line
}

// The states of a worker.
const (
	stopped = iota
	spinning
	woken
	working
)

// spinTime is how long a worker waits for the next job before its goroutine ends.
const spinTime = time.Millisecond

func (w *worker) wake() {
	if w.state.Swap(woken) == stopped {
		go w.start()
	}
}

// wait returns when the worker has finished. A worker that has not started its batch yet is not waited for.
// It spins before it yields: a goroutine that is locked to its thread, as Ebitengine's main one is, yields by putting that thread to sleep.
func (w *worker) wait() {
	w.state.CompareAndSwap(woken, spinning)
	for since := time.Now(); w.state.Load() == working; {
		if time.Since(since) > spinTime {
			runtime.Gosched()
		}
	}
}

func (w *worker) serve(work func()) {
	for since := time.Now(); time.Since(since) < spinTime || !w.state.CompareAndSwap(spinning, stopped); runtime.Gosched() {
		if w.state.Load() == woken && w.state.CompareAndSwap(woken, working) {
			work()
			w.state.Store(spinning)
			since = time.Now()
		}
	}
}
