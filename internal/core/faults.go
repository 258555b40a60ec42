package core

import (
	"cmp"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/crowd"
)

// A script error in the turn of an NPC or a thing is a fault. The NPC is halted, the others finish the tick, and the run then
// stands still until each fault is resolved. Any other error is a failure, which ends the run in the middle of a tick.

// runRows runs a job on the rows that are not halted. After a fault it goes on with the next row.
func runRows(a *agent.Context, job *Job, from, to int) {
	skips := func(row int) bool { return a.IsHalted(a.Table.Identity[row].ID, max(job.Skips, state.Frozen)) }
	for end := from; from < to; from = max(from, end) {
		if end = to; a.AnyHalted() {
			for from < to && skips(from) {
				from++
			}
			for end = from; end < to && !skips(end); {
				end++
			}
		}
		for from < end && !a.Try(func() { job.Run(a, from, end) }) {
			from = max(a.Row, from) + 1
		}
	}
}

// Blame is [agent.Context.Blame] for the context that [World.Agent] has last returned.
func (w *World) Blame(p *problem.Problem) { w.serial.Blame(p) }

// collectFaults takes the faults that a context has met, and halts their NPCs.
func (w *World) collectFaults(a *agent.Context) {
	before := len(w.fresh)
	w.fresh = a.TakeFaults(w.fresh)
	for _, f := range w.fresh[before:] {
		w.faults.Suspend(f.NPC, f.Halt())
	}
}

// firstError returns the error that one worker would have met first, in a job that has failed in a batch after so many earlier faults.
func (w *World) firstError(failure error, batch int64, earlier int) error {
	if w.Patient || len(w.fresh) == 0 {
		return failure
	}
	if earlier > 0 {
		return w.fresh[0].Problem
	}
	if first := slices.MinFunc(w.fresh, func(a, b agent.Fault) int { return cmp.Compare(a.Batch, b.Batch) }); first.Batch <= batch {
		return first.Problem
	}
	return failure
}

// containFaults follows each system. It drops the commands of those who have failed, and stops their brains and bodies.
func (w *World) containFaults() {
	if len(w.serial.Faults) > 0 {
		w.collectFaults(w.serial)
	}
	if w.contained == len(w.fresh) {
		return
	}
	newest, failed := w.fresh[w.contained:], map[ecs.ID]bool{}
	for _, f := range newest {
		failed[f.NPC] = true
	}
	w.effects.Pending = slices.DeleteFunc(w.effects.Pending, func(e state.Effect) bool { return failed[e.By] })
	for _, f := range newest {
		if a := w.Agent(f.NPC); a.Table != nil {
			w.abandon(a, "its script has failed")
		}
	}
	w.contained = len(w.fresh)
}

// abandon leaves an NPC at rest, with a brain that starts afresh. [World.recountClaims] is due afterwards.
func (w *World) abandon(a *agent.Context, why string) {
	if a.Kind.Thing != nil {
		return
	}
	a.Abandon(why, func(exit func()) { _ = a.Catch(exit) })
	agent.RequestPath(a)
	t, row := a.Table, a.Row
	t.Velocity[row], t.Steering[row], t.Contact[row] = geom.Vec{}, ecs.Steering{}, ecs.Contact{}
	if solid := ark.GetResource[state.Solids](w.Ark).Of(a.ID()); solid != nil {
		*solid = crowd.State{}
	}
}

// recountClaims counts the claims that brains hold. A turn that was cut short may have given one up, or half of one.
func (w *World) recountClaims() {
	claims := ark.GetResource[state.Claims](w.Ark)
	clear(claims.Granted)
	for _, t := range w.Tables() {
		brain := w.Scene.KindOf(t).Brain
		for row, memory := range t.Memory {
			for _, claim := range brain.Claims(t.Brain[row].Slots, memory.Notes) {
				claims.Granted[claim]++
			}
		}
	}
	claims.Rewound()
}

// endFaults ends a tick, or [World.Between]. Its faults wait to be resolved, in an order that does not depend on rows.
func (w *World) endFaults() {
	if w.containFaults(); len(w.fresh) == 0 {
		return
	}
	slices.SortStableFunc(w.fresh, func(a, b agent.Fault) int { return cmp.Or(cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.NPC, b.NPC)) })
	for _, f := range w.fresh {
		w.faults.Resume(f.NPC)
		w.faults.Add(state.Fault{NPC: f.NPC, Tick: w.Tick, Pos: f.Problem.Pos, Message: f.Problem.Message})
	}
	w.unresolved, w.fresh, w.contained = append(w.unresolved, w.fresh...), nil, 0
	w.recountClaims()
	w.events.Flush()
}

// Unresolved returns the faults that keep the run from going on. The caller must not change them.
func (w *World) Unresolved() []agent.Fault { return w.unresolved }

// Resolve takes an NPC's first fault off the unresolved ones, if it has any. If the NPC lives, its brain starts afresh,
// and it is halted as far as given.
func (w *World) Resolve(id ecs.ID, halt state.Halt) error {
	switch i := slices.IndexFunc(w.unresolved, func(f agent.Fault) bool { return f.NPC == id }); {
	case w.failure != nil:
		return w.failure
	case i == 0: // as when they are resolved in turn, which is then no more work than there are faults
		w.unresolved = w.unresolved[1:]
	case i > 0:
		w.unresolved = slices.Delete(w.unresolved, i, i+1)
	case w.Alive(id):
		err := w.Between(func() error {
			w.abandon(w.Agent(id), "its brain is stopped")
			w.recountClaims()
			return nil
		})
		if err != nil {
			return err
		}
	}
	if w.Alive(id) {
		w.faults.Freeze(id, halt)
		w.changes.Note(id)
	}
	return nil
}

// fail ends the run, and leaves the world such that it can be saved and go on from the next tick: what is left of this
// one never happens.
func (w *World) fail(err error) {
	if w.failure = err; len(w.serial.Faults) > 0 && !w.Patient {
		w.failure = w.serial.Faults[0].Problem
	}
	_ = w.Edit(0, func(*agent.Context) { // if Go code has broken the world, saving says so
		for _, a := range append([]*agent.Context{w.serial}, w.pool.contexts...) {
			if w.Alive(a.Interrupted) {
				w.abandon(w.Agent(a.Interrupted), "the run has ended")
			}
			a.Interrupted = 0
		}
		w.events.Pending = w.events.Pending[:0]
		w.endFaults()
		for _, e := range w.effects.Pending {
			if a := w.Agent(e.By); e.Type == state.Perform && a.Table != nil && a.Active(a.Program.Nodes[e.Slot]) {
				a.Slots[a.Program.Nodes[e.Slot].Slot].Due = 0 // so that it asks the game again
			}
		}
		w.effects.Pending, w.effects.Paints = w.effects.Pending[:0], w.effects.Paints[:0]
		for _, t := range w.Tables() {
			w.serial.BindTable(t)
			for row := range t.Len() {
				w.serial.Bind(row)
				w.serial.Refuse()
			}
		}
		mail, blockers := ark.GetResource[state.Mail](w.Ark), ark.GetResource[state.Blockers](w.Ark)
		mail.Messages = slices.DeleteFunc(mail.Messages, func(m *ecs.Message) bool { return m.Due <= w.Tick })
		for id := range blockers.At {
			if !w.Alive(id) {
				blockers.Unblock(id)
			}
		}
		w.recountClaims()
		w.charges.Collect(0)
		w.CountStored()
	})
}
