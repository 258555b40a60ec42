package decide

import (
	"math"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// A timer is a node's `cooldown` or `timeout`.
type timer struct {
	seconds *expr.Expr
	notes   int // the tick at which it runs out
}

// timer compiles a field of the node being built, or returns nil if it was left out.
func (b *Builder) timer(name string, v spec.Value) *timer {
	if !v.Given() {
		return nil
	}
	return &timer{b.nonNegative(name, v), b.program.NewNotes(b.node, name)}
}

// start makes the timer run from a tick.
func (t *timer) start(r *Run, from int32) {
	seconds := t.seconds.Number(&r.Env)
	if math.IsNaN(seconds) {
		expr.Fail(t.seconds.Pos, "%s is NaN (not a number), as after 0 / 0, where seconds are needed; check its arithmetic", t.seconds)
	}
	r.Fixed(t.notes, 1)[0] = float64(r.After(seconds) - r.Now + from)
}

// end returns the tick at which the timer runs out, or 0 if there is no timer or it has never run.
func (t *timer) end(notes [][]float64) float64 {
	if t == nil || t.notes >= len(notes) || len(notes[t.notes]) == 0 {
		return 0
	}
	return notes[t.notes][0]
}

// ReadyAt returns the tick at which n's cooldown is over in an NPC with these notes, or 0.
func (n *Node) ReadyAt(notes [][]float64) float64 { return n.cooldown.end(notes) }

// Deadline returns the tick at which n, if it is active in an NPC with these notes, times out; or 0.
func (n *Node) Deadline(notes [][]float64) float64 { return n.timeout.end(notes) }

// coolsDown reports whether n's cooldown keeps it from being entered. An active node would have to be left first.
func (r *Run) coolsDown(n *Node) bool {
	if r.Active(n) {
		return n.cooldown.seconds.Number(&r.Env) > 0
	}
	return float64(r.Now) < n.ReadyAt(r.Memory)
}

// overdue reports whether an active node has reached its timeout.
func (r *Run) overdue(n *Node) bool {
	return n.timeout != nil && float64(r.Now) >= n.Deadline(r.Memory) && !r.finishing(n)
}
