package core

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
)

// Job is work on rows of NPCs, for [World.Each].
type Job struct {
	// For picks the tables that it concerns; nil means all.
	For func(t *ecs.Table) bool
	// Things makes For pick among the tables of things too.
	Things bool
	// Run does the rows of a.Table from one up to another. It may write only those rows. After a script error it is called
	// again for the rows after the one that was bound, so it must have finished those before, and not begun those after.
	// A job that goes over its rows more than once catches errors itself, with [agent.Context.Try].
	Run func(a *agent.Context, from, to int)
	// Grain is the fewest rows for which one more worker repays the cost of waking it.
	Grain int
	// Skips is how far a row must be halted to be left out; by default, at all.
	Skips state.Halt
	// Added is for an extension's job, which gets every row, and which a script error ends.
	Added bool
}

// link is a job in a chain, with where in the tick it belongs.
type link struct {
	*Job
	phase ecs.Phase
	step  *Step
}

func (l link) concerns(t *ecs.Table) bool {
	return t == nil || (l.Things || !t.Kind.Thing) && (l.For == nil || l.For(t))
}

// batch is the rows that a worker takes at a time.
type batch struct {
	table    *ecs.Table
	from, to int
}

// batchRows returns the length of a table's batches. A large table does not fit in the cache, and the CPU fetches long
// runs of it better. It does not depend on the number of workers, so that neither does which error is found first.
func (w *World) batchRows(t *ecs.Table) int {
	if w.tuning.FinestGrain {
		return 1
	}
	if t.Len() < 2048 && w.Scene.KindOf(t).CallsFunctions { // rows that take microseconds, to be shared evenly
		return 32
	}
	return 256 * min(max(t.Len()/4096, 1), 8)
}

// grain returns a job's Grain for a table. A turn that calls Lua takes several times as long as another.
func (w *World) grain(l link, t *ecs.Table) int {
	if l.phase == ecs.PhaseThink && w.Scene.KindOf(t).CallsFunctions {
		return l.Grain / 4
	}
	return l.Grain
}

// Each runs a job over all rows, shared among the workers, and returns the first script error.
// In a [Step] that is Chained it only notes the job, to be run later in the tick.
func (w *World) Each(job *Job) error {
	p := &w.pool
	if p.chain = append(p.chain, link{job, w.clock.Phase, p.step}); w.isChained(p.step) {
		return nil
	}
	return w.runChain()
}

// runChain runs the jobs that have been noted, all of them on one batch before the next.
func (w *World) runChain() error {
	p, useful := &w.pool, 0.0
	p.batches = p.batches[:0]
	for _, t := range w.AllTables() {
		before, rows := useful, w.batchRows(t)
		for _, l := range p.chain {
			if l.concerns(t) {
				useful += float64(t.Len()) / float64(max(w.grain(l, t), 1))
			}
		}
		for from := 0; from < t.Len() && useful > before; from += rows {
			p.batches = append(p.batches, batch{t, from, min(from+rows, t.Len())})
		}
	}
	return w.runBatches(int(useful))
}

// Split runs a job for each number below count, shared among the workers, in place of rows: Run is given one
// number at a time, and a context that is bound to nobody. It is for work that is not per row, such as searches.
func (w *World) Split(job *Job, count int) error {
	p := &w.pool
	w.Tables() // brought up to date before the workers share them
	p.chain, p.batches = append(p.chain, link{job, w.clock.Phase, p.step}), p.batches[:0]
	for i := range count {
		p.batches = append(p.batches, batch{nil, i, i + 1})
	}
	return w.runBatches(count / max(job.Grain, 1))
}
