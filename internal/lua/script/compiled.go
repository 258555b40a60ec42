package script

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/machine"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file runs a function in the machine. If that stops, the call is undone and left to the interpreter.

// compiler is a worker's state for that. None of it has a bearing on results.
type compiler struct {
	machine  *machine.Machine
	attempts []attempts // by function
	// abandoned is whether the interpreter has run a call within a compiled one. The two share a budget that only the interpreter
	// counts exactly, so the outermost call is then repeated. It runs to its end first, since the engine is in the middle of it.
	abandoned bool
}

// attempts keeps a function that often stops from being run twice each time.
type attempts struct {
	// pause doubles with each stop in a row, and left is how many calls of it remain.
	pause, left int
	// why and at tell of the last stop.
	why machine.Stop
	at  problem.Pos
}

const maxPause = 255

// tryCompiled returns false, with nothing done, if the interpreter has to run the call.
func (w *worker) tryCompiled(c *call, argument expr.Value) (result expr.Value, ok bool) {
	nested := w.depth > 1
	if !nested {
		w.abandoned = false
	}
	if c.reads != nil || w.tuning.NoShortcuts {
		return result, false
	}
	if w.machine == nil {
		w.machine, w.attempts = machine.New(w.vm, machineHost{w}), make([]attempts, len(w.functions))
	}
	tries := &w.attempts[c.use.Function]
	switch {
	case nested && (!w.calls[w.depth-2].compiled || w.abandoned):
		w.noteInterpreted(c, &attempts{why: "is called for a function that needs the interpreter", at: c.use.Site.Pos})
		return result, false
	case tries.left > 0:
		tries.left--
	default:
		if result, tries.why = w.runCompiled(c, argument); tries.why == "" {
			tries.pause = 0
			return result, true
		}
		tries.left, tries.pause, tries.at = tries.pause, min(2*tries.pause+1, maxPause), cmp.Or(w.machine.Pos(), c.use.Site.Pos)
		c.agent.Undo(&c.checkpoint, c.use.Site.Pos)
		c.agent.Caller = c.use.Site.Focus
		c.begin()
	}
	if w.abandoned = nested; nested {
		w.vm.Refill() // the machine has overcharged, and that must not become an error
	} else {
		w.handles.reset()
	}
	w.noteInterpreted(c, tries)
	return result, false
}

// runCompiled returns the result, or else why the call stopped. It lets through an error that the engine has found,
// which is the one that the interpreter would get.
func (w *worker) runCompiled(c *call, argument expr.Value) (result expr.Value, why machine.Stop) {
	m := w.machine
	c.compiled = true
	c.agent.Mark(&c.checkpoint, !c.readOnly)
	w.vm.Enter()
	defer func() {
		w.vm.Leave()
		cause := recover()
		_, isError := cause.(*problem.Problem)
		fault, isFault := cause.(runtime.Error)
		switch stop, _ := cause.(machine.Stop); {
		case w.abandoned:
			why = "reads a value or a group whose function needs the interpreter"
		case cause == nil:
		case w.vm.Overspent():
			why = "comes near the limit of instructions or memory"
		case isError:
			panic(cause)
		case isFault:
			why = machine.Stop("meets a fault in Go code: " + fault.Error())
		default:
			why = cmp.Or(stop, "makes a mistake")
		}
	}()
	v := m.Call(w.functions[c.use.Function], m.FromTarget(c.id.Value()), m.Import(argument))
	if !w.abandoned {
		w.storeTables(c, c.use.Site.Pos)
	}
	return m.Export(v, maxEntries), ""
}

func (w *worker) noteInterpreted(c *call, last *attempts) {
	if !w.run.Profiling {
		return
	}
	spent := w.cost(c.use.Function)
	if spent.Interpreted++; spent.Why == "" {
		spent.Why = fmt.Sprintf("%s: it %s", last.at, last.why)
	}
}
