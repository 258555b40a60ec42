package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
)

// Quietly runs f such that nothing that it does lasts, and no script error in it counts.
func (a *Context) Quietly(f func()) {
	needs, vars, locals, message, readOnly := a.Needs, a.Vars, a.Locals, a.Message, a.ReadOnly
	effects, events, stack, groupDepth := len(*a.effects), len(*a.events), len(a.Stack), a.groupDepth
	a.Worker.Looking++
	defer func() {
		a.Worker.Looking--
		a.Needs, a.Vars, a.Locals, a.Message, a.ReadOnly = needs, vars, locals, message, readOnly
		*a.effects, *a.events, a.Stack, a.groupDepth = (*a.effects)[:effects], (*a.events)[:events], a.Stack[:stack], groupDepth
		if failure := recover(); failure != nil && problemIn(failure) == nil {
			panic(failure)
		}
	}()
	a.Needs, a.Vars, a.ReadOnly = slices.Clone(needs), slices.Clone(vars), false
	f()
}

func problemIn(failure any) *problem.Problem {
	err, _ := failure.(error)
	p, _ := errors.AsType[*problem.Problem](err)
	return p
}

// Recovered turns what a turn panicked with into an error that names the NPC, its state and the tick.
// It leaves the context ready for another turn.
func (a *Context) Recovered(failure any) error {
	if a.reset(); a.isBound() {
		a.Interrupted = a.ID()
	}
	if p := problemIn(failure); p != nil {
		return a.placed(p)
	}
	return fmt.Errorf("a fault in Go code, not in a script: %v (%s)", failure, a.whereabouts(""))
}

func (a *Context) isBound() bool {
	return a.Table != nil && uint(a.Row) < uint(a.Table.Len()) && a.Roster.Alive(a.ID())
}

// placed returns a script error that names the NPC, its state and the tick.
func (a *Context) placed(p *problem.Problem) *problem.Problem {
	return p.Errorf("%s (%s)", p.Message, a.whereabouts(p.File))
}

// whereabouts names the NPC's script too, if an error in that file would not tell which it is.
func (a *Context) whereabouts(file string) string {
	who := ""
	if a.isBound() {
		who = "NPC " + a.Roster.Name(a.ID())
		if file != "" && (len(a.Kind.Bases) > 0 || file != a.Kind.File && strings.HasSuffix(file, ".lua")) {
			who += " of " + a.Kind.Script()
		}
		who += ", "
		if state := a.Program.State(a.Table.Brain[a.Row].Slots); state != "" {
			who += "state " + state + ", "
		}
	}
	return fmt.Sprintf("%stick %d", who, a.World.Tick)
}

// reset clears what a turn that was cut short has left behind.
func (a *Context) reset() {
	a.Stack, a.Locals, a.groupDepth, a.ReadOnly = a.Stack[:0], [expr.MaxLocals]expr.Value{}, 0, a.viewDepth > 0
	if a.ForgetTurn(); a.view != nil {
		a.view.reset()
	}
}
