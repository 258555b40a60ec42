package script

import (
	"slices"
	"strings"
	"time"

	"github.com/terrarium/terrarium/ecs"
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
	use      *Use
	site     ecs.Site
	rolls    uint64
	readOnly bool
	open     []openTable
	// args has the arguments of the method that it is calling, and list the result of one that gives a list.
	args, list []expr.Value
	// reads, while the call is being explained, collects what it reads.
	reads *[]string
}

// nextSite gives each built-in that a call uses its own dice.
func (c *call) nextSite() *ecs.Site {
	c.rolls++
	c.site.Dice = c.use.Site.Dice.With(c.rolls)
	return &c.site
}

func (w *worker) current() *call { return w.calls[w.depth-1] }

// Call calls a function for the NPC of a context. A script error panics, as in package expr.
func (h *Host) Call(a *agent.Context, use *Use) expr.Value {
	w := h.borrow(a)
	if !w.run.Profiling {
		return w.call(a, use, nil)
	}
	start := time.Now()
	result := w.call(a, use, nil)
	for len(w.spent) <= use.Function {
		w.spent = append(w.spent, Cost{})
	}
	w.spent[use.Function].Calls++
	w.spent[use.Function].Time += time.Since(start)
	return result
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
	*c = call{agent: a, use: use, site: use.Site, open: c.open[:0], args: c.args, list: c.list, reads: reads, readOnly: use.ReadOnly || a.ReadOnly}
	c.readOnly = c.readOnly || w.depth > 0 && w.current().readOnly
	w.depth++
	defer w.endCall(a, a.Caller)
	a.Caller = use.Site.Focus

	var argument expr.Value
	if use.Argument != nil {
		argument = use.Argument.Value(&a.Env)
	}
	return w.interpret(c, argument)
}

func (w *worker) endCall(a *agent.Context, caller decide.Focus) {
	a.Caller = caller
	if w.depth--; w.depth == 0 {
		w.handles.reset()
		w.vm.ReleaseNumbers()
	}
}
