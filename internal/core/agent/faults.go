package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// Fault is a script error that has cut an NPC's turn short, and that nobody has dealt with yet.
type Fault struct {
	NPC   ecs.ID
	Phase ecs.Phase
	// Problem names the NPC, its state and the tick.
	Problem *problem.Problem
	// Batch is the job's batch in which it arose, if any.
	Batch int64
}

// Halt returns how far the error halts its NPC. In the settle phase it may come from the very tests that a frozen NPC still has.
func (f *Fault) Halt() state.Halt {
	if f.Phase == ecs.PhaseSettle {
		return state.Inert
	}
	return state.Failed
}

// Try runs f, and reports whether it got to its end. A script error in f is blamed on the NPC that is bound then.
// That one has no further turn in this tick, and its commands are dropped. Any other failure is passed on.
func (a *Context) Try(f func()) bool {
	p := a.Catch(f)
	if p != nil {
		a.Blame(p)
	}
	return p == nil
}

// Catch runs f, and returns the script error that it meets, unless that is a limit of the whole scene.
func (a *Context) Catch(f func()) (p *problem.Problem) {
	done := false
	defer func() {
		if done {
			return
		}
		failure := recover()
		if p = problemIn(failure); failure != nil && (p == nil || p.WholeScene) {
			panic(failure)
		}
		a.reset()
	}()
	f()
	done = true
	return nil
}

// Foresee evaluates an expression that leaves no trace, in the middle of another. It knows no value where that is a script error,
// nor within another such call, since the expression may depend on itself.
func (a *Context) Foresee(x *expr.Expr) (v expr.Value, known bool) {
	if a.Worker.foreseeing {
		return v, false
	}
	stack, locals, depth, readOnly := len(a.Stack), a.Locals, a.groupDepth, a.ReadOnly
	a.Worker.foreseeing = true
	defer func() {
		if a.Worker.foreseeing = false; known {
			return
		}
		if failure := recover(); problemIn(failure) == nil {
			panic(failure)
		}
		if a.Stack, a.Locals, a.groupDepth, a.ReadOnly = a.Stack[:stack], locals, depth, readOnly; a.view != nil {
			a.view.reset()
		}
	}()
	return x.Value(&a.Env), true
}

// Blame makes a fault of an error from [Context.Catch], for the bound NPC. With none bound, it passes the error on.
func (a *Context) Blame(p *problem.Problem) {
	if !a.isBound() || !a.patience.Spend(p.Limit) {
		panic(p)
	}
	if a.failed == nil {
		a.failed = map[ecs.ID]bool{}
	}
	if !a.failed[a.ID()] {
		a.failed[a.ID()], p = true, a.placed(p)
		a.Tell(ecs.Event{Type: "error", Text: p.Error()})
		a.Faults = append(a.Faults, Fault{NPC: a.ID(), Phase: a.Phase, Problem: p, Batch: a.Batch})
	}
}

// IsHalted reports whether an NPC or a thing is halted at least so far, or has failed in this context.
func (a *Context) IsHalted(id ecs.ID, halt state.Halt) bool {
	return a.AnyHalted() && (a.faults.HaltOf(id) >= halt || a.failed[id])
}

// AnyHalted reports whether [Context.IsHalted] may be true of anybody.
func (a *Context) AnyHalted() bool { return a.faults.Any() || len(a.Faults) > 0 }

// TakeFaults appends the context's faults to a list, and forgets them.
func (a *Context) TakeFaults(to []Fault) []Fault {
	to, a.Faults = append(to, a.Faults...), a.Faults[:0]
	clear(a.failed)
	return to
}
