package core

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// enter begins a call from outside. The host may have written any component since the last one.
func (w *World) enter() {
	if w.depth++; w.depth == 1 {
		w.clock.Stamp++
	}
}

func (w *World) leave() {
	if w.depth--; w.depth > 0 {
		return
	}
	for _, a := range w.pool.contexts {
		if worker := a.Worker; worker.Interpreter != nil {
			worker.Interpreter.Release()
			worker.Interpreter = nil
		}
	}
}

// With runs f with a context that is bound to a living NPC, or to nobody if id is 0, and returns the script error
// that it meets, if any. Scripts can only read there. If f writes components, use [World.Edit].
func (w *World) With(id ecs.ID, f func(a *agent.Context)) (err error) {
	a := w.observer
	w.enter()
	w.observing = true
	a.Worker.Looking++
	defer func() {
		if failure := recover(); failure != nil {
			err = a.Recovered(failure)
		}
		w.observing = false
		a.Worker.Looking--
		w.leave()
	}()
	a.BindID(id)
	a.ReadOnly = true
	f(a)
	return nil
}

// Edit is [World.With] for an f that writes components or params.
func (w *World) Edit(id ecs.ID, f func(a *agent.Context)) error {
	defer func() { w.clock.Stamp++ }()
	return w.Write(id, f)
}

// Write is [World.Edit] within a [World.Batch] that writes many NPCs. Sums and searches among NPCs stay as they were until that ends.
func (w *World) Write(id ecs.ID, f func(a *agent.Context)) error {
	defer w.changes.Note(id)
	return w.With(id, f)
}

// Eval evaluates an expression as [World.With] would.
func (w *World) Eval(id ecs.ID, x *expr.Expr) (v expr.Value, err error) {
	err = w.With(id, func(a *agent.Context) { v = x.Value(&a.Env) })
	return v, err
}

// Batch runs f, whose many calls of [World.With] then share one neighbour index and one set of sums.
func (w *World) Batch(f func()) {
	w.enter()
	defer w.leave()
	f()
}

// Between runs f between ticks as if it were a system of the settle phase, and then applies the commands that wait.
func (w *World) Between(f func() error) (err error) {
	w.enter()
	w.clock.Phase = ecs.PhaseSettle
	defer w.finish(&err)
	w.Agent(0)
	w.patience.Reset(true)
	if err = f(); err == nil {
		err = w.Schedule.Settle()
	}
	if err == nil {
		w.endFaults()
		w.events.Flush()
	}
	return err
}

// finish ends a tick or [World.Between], and turns a panic into its error.
func (w *World) finish(err *error) {
	if failure := recover(); failure != nil {
		*err = w.serial.Recovered(failure)
	}
	if w.Schedule.Commit != nil {
		w.Schedule.Commit()
	}
	w.clock.Ticking, w.clock.InJob, w.clock.Added = false, false, false
	w.answers.SetOpen(false)
	w.clock.Stamp++
	w.pool.step, w.pool.chain = nil, w.pool.chain[:0]
	w.leave()
}
