package script

import (
	"slices"
	"strings"
	"time"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Use is one place where a script gave a function.
type Use struct {
	Function int
	Site     ecs.Site
	// Argument, if not nil, gives what the function gets after self.
	Argument *expr.Expr
	// ReadOnly forbids it to act.
	ReadOnly bool
}

// call is one running function. Calls nest when a function reads a computed value that is one too.
type call struct {
	agent    *agent.Context
	id       ecs.ID
	use      *Use
	site     ecs.Site
	rolls    uint64
	readOnly bool
	open     []openTable
	// args has the arguments of the method that it is calling, and list the result of one that gives a list.
	args, list []expr.Value
	// reads, while the call is being explained, collects what it reads.
	reads *[]string

	// compiled is whether the machine runs it. The rest is for that case.
	compiled   bool
	checkpoint agent.Checkpoint
	other      agent.Other // the last whose field it has read
}

// begin readies a call to run from its start.
func (c *call) begin() {
	c.site, c.rolls, c.open, c.compiled, c.other.ID = c.use.Site, 0, c.open[:0], false, 0
}

// caller returns the line of Lua that is reading a field or calling a method.
func (w *worker) caller(c *call) problem.Pos {
	if c.compiled {
		return w.machine.Pos()
	}
	return w.vm.Caller()
}

// nextSite gives each built-in that a call uses its own dice.
func (c *call) nextSite() *ecs.Site {
	c.rolls++
	c.site.Dice = c.use.Site.Dice.With(c.rolls)
	return &c.site
}

// Call calls a function for the NPC of a context. A script error panics, as in package expr.
func (h *Host) Call(a *agent.Context, use *Use) expr.Value {
	w := h.borrow(a)
	if !w.run.Profiling {
		return w.call(a, use, nil)
	}
	start := time.Now()
	result := w.call(a, use, nil)
	spent := w.cost(use.Function)
	spent.Calls++
	spent.Time += time.Since(start)
	return result
}

func (w *worker) cost(function int) *Cost {
	for len(w.spent) <= function {
		w.spent = append(w.spent, Cost{})
	}
	return &w.spent[function]
}

// maxReads keeps the explanation of a long function short.
const maxReads = 8

// Explain calls a function again, and tells what it read.
func (h *Host) Explain(a *agent.Context, use *Use) string {
	var reads []string
	h.borrow(a).call(a, use, &reads)
	text := "the function at " + use.Site.Pos.String()
	if len(reads) > maxReads {
		reads = append(reads[:maxReads], "...")
	}
	if len(reads) > 0 {
		text += " read " + strings.Join(reads, ", ")
	}
	return text
}

func (c *call) note(what string, v expr.Value) {
	if text := what + " (" + expr.Show(&c.agent.Env, v) + ")"; len(*c.reads) <= maxReads && !slices.Contains(*c.reads, text) {
		*c.reads = append(*c.reads, text)
	}
}

// maxNested bounds functions that call each other through computed values.
const maxNested = 40

func (w *worker) call(a *agent.Context, use *Use, reads *[]string) expr.Value {
	if w.depth == maxNested {
		expr.Fail(use.Site.Pos, "computed values read each other past the limit of %d deep; is it a circle?", maxNested)
	}
	if w.depth == len(w.calls) {
		w.calls = append(w.calls, &call{})
	}
	c := w.calls[w.depth]
	c.agent, c.id, c.use, c.reads = a, a.ID(), use, reads
	c.readOnly = use.ReadOnly || a.ReadOnly || w.depth > 0 && w.current.readOnly
	c.begin()
	defer w.endCall(a, a.Caller, w.current)
	w.depth, w.current = w.depth+1, c
	a.Caller = use.Site.Focus

	var argument expr.Value
	if use.Argument != nil {
		argument = use.Argument.Value(&a.Env)
	}
	if result, ok := w.tryCompiled(c, argument); ok {
		return result
	}
	return w.interpret(c, argument)
}

func (w *worker) endCall(a *agent.Context, caller decide.Focus, outer *call) {
	a.Caller, w.current = caller, outer
	if w.depth--; w.depth == 0 {
		w.handles.reset()
		w.vm.ReleaseNumbers()
		if w.machine != nil {
			w.machine.Release()
		}
	}
}
