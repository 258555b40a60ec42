package core

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
)

// pool is the workers that share a job's batches. The first is the goroutine that runs the tick.
type pool struct {
	contexts []*agent.Context
	workers  []*worker

	step    *Step // the one being run, if any
	chain   []link
	batches []batch
	sharing []*worker    // those that share the batches
	failed  atomic.Int64 // the first batch known to have failed
}

// MaxWorkers is the most goroutines that share a run's rows.
const MaxWorkers = 256

func (w *World) startPool(count int) {
	for i := range min(max(count, 1), MaxWorkers) {
		a := agent.NewBuffered(w.World, w.Scene, &agent.Worker{Index: i})
		each := &worker{spent: make([]time.Duration, len(w.Scene.Kinds))}
		each.start = func() { each.serve(func() { w.work(each, a) }) }
		w.pool.contexts, w.pool.workers = append(w.pool.contexts, a), append(w.pool.workers, each)
	}
}

// Workers returns how many goroutines share the rows.
func (w *World) Workers() int { return len(w.pool.workers) }

// runBatches runs the chain on every batch, with up to useful workers.
func (w *World) runBatches(useful int) error {
	p := &w.pool
	if len(p.batches) == 0 {
		p.chain = p.chain[:0]
		return nil
	}
	if !w.clock.Ticking { // copies are then made on demand
		useful = 1
	} else if w.tuning.FinestGrain {
		useful = MaxWorkers
	}
	workers := p.workers[:max(min(useful, len(p.workers), len(p.batches)), 1)]
	for i, each := range workers {
		each.next.Store(int64(i * len(p.batches) / len(workers)))
		each.end = int64((i + 1) * len(p.batches) / len(workers))
	}
	p.sharing = workers
	p.failed.Store(math.MaxInt64)
	if w.clock.Added {
		w.places.Refresh()
	}
	w.clock.InJob = true
	w.clock.Stamp++
	for _, other := range workers[1:] {
		other.wake()
	}
	w.work(workers[0], p.contexts[0])
	for _, other := range workers[1:] {
		other.wait()
	}
	w.clock.InJob, p.chain = false, p.chain[:0]
	w.clock.Stamp++
	var first error
	earlier := len(w.fresh)
	for i, each := range workers {
		if p.contexts[i].Flush(); len(p.contexts[i].Faults) > 0 {
			w.collectFaults(p.contexts[i])
		}
		if each.err != nil && each.batch == p.failed.Load() {
			first = each.err
		}
		each.err = nil
	}
	if first != nil {
		first = w.firstError(first, p.failed.Load(), earlier)
	}
	return first
}

// work takes batches until there are none left before one that has failed. A worker begins with its own share, whose rows
// are so likely to be in its cache from the last job, and then helps with those of the others.
func (w *World) work(self *worker, a *agent.Context) {
	p := &w.pool
	defer p.catch(self, a)
	for i := range p.sharing {
		owner := p.sharing[(a.Worker.Index+i)%len(p.sharing)]
		for self.batch = owner.next.Add(1) - 1; self.batch < min(owner.end, p.failed.Load()); self.batch = owner.next.Add(1) - 1 {
			a.Batch = self.batch
			w.runBatch(self, a, &p.batches[self.batch])
		}
	}
}

func (w *World) runBatch(self *worker, a *agent.Context, b *batch) {
	timed := w.Schedule.Timed && w.clock.Ticking && b.table != nil && (len(w.pool.chain) > 1 || w.Schedule.Profiled)
	var start time.Duration
	if timed {
		start = time.Since(clockStart)
	}
	for _, l := range w.pool.chain {
		if !l.concerns(b.table) {
			continue
		}
		a.BindTable(b.table)
		a.Phase = l.phase
		if l.Added || b.table == nil {
			l.Run(a, b.from, b.to)
		} else {
			runRows(a, l.Job, b.from, b.to)
		}
		if timed {
			end := time.Since(clockStart)
			if l.step.worked.Add(int64(end - start)); w.Schedule.Profiled {
				self.spent[b.table.Kind.Index] += end - start
			}
			start = end
		}
	}
}

// clockStart lets the clock be read by time.Since, which costs half as much as time.Now.
var clockStart = time.Now()

func (p *pool) catch(self *worker, a *agent.Context) {
	failure := recover()
	if failure == nil {
		return
	}
	self.err = a.Recovered(failure)
	for first := p.failed.Load(); self.batch < first && !p.failed.CompareAndSwap(first, self.batch); {
		first = p.failed.Load()
	}
}

// Spent returns the time that all workers together have spent on a kind's rows, in profiled ticks.
func (w *World) Spent(k *model.Kind) (total time.Duration) {
	for _, each := range w.pool.workers {
		total += each.spent[k.Index]
	}
	return total
}
