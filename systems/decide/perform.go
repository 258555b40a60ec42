package decide

import (
	"math"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// AwaitsAnswer is the [Slot.Due] of an action whose request the game has yet to answer.
const AwaitsAnswer = math.MaxInt32

// Perform is what an action asks of the game.
type Perform struct {
	Name string
	Pos  expr.Pos

	keys   []expr.Value
	values []*expr.Expr
}

const performUsage = `write perform = "fire", or with values perform = { "fire", target = "foe" }`

// buildPerform compiles an action's perform, or returns nil if it was left out.
func (b *Builder) buildPerform(v spec.Value, c Context) *Perform {
	if !v.Given() {
		return nil
	}
	p, name := &Perform{Pos: v.Pos}, v
	if v.Made("") {
		if name = v.Table.Item(0); len(v.Table.Items) > 1 {
			b.Errorf(v.Table.Items[1].Pos, "in perform, %s has no name; %s", v.Table.Items[1], performUsage)
		}
		for _, field := range v.Table.Fields {
			p.keys, p.values = append(p.keys, expr.TextOf(field.Name())), append(p.values, b.expr(field.Value, expr.Any, c))
		}
	}
	if p.Name = name.Text; p.Name == "" {
		b.Errorf(v.Pos, "perform needs the name of what the game is to do; %s", performUsage)
	}
	b.program.endsLate = true
	return p
}

// ask works out the values, makes the request, and reports whether a game will answer it.
func (p *Perform) ask(r *Run, n *Node) bool {
	entries := make([]expr.Entry, len(p.values))
	for i, x := range p.values {
		if entries[i] = (expr.Entry{Key: p.keys[i], Value: x.Value(&r.Env)}); math.IsNaN(entries[i].Value.Number()) {
			expr.Fail(x.Pos, "in perform, %s is NaN (not a number), as after 0 / 0; check its arithmetic", p.keys[i].Text())
		}
	}
	return r.Actor.Request(n, expr.TableOf(entries))
}

// answer returns what the game has answered an active action: Running if it has not, or has not been asked.
func (r *Run) answer(n *Node) (Status, expr.Value) {
	if s := &r.Slots[n.Slot]; n.Action == nil || n.Action.Perform == nil || s.Due == 0 || s.Due == AwaitsAnswer {
		return Running, expr.False
	}
	return r.Actor.Answer(n)
}

// Result returns the data of the game's answer to the focused action, or to the nearest around it that has a perform.
// It is false if there is none.
func (r *Run) Result(f Focus) expr.Value {
	for n := r.focusedNode(f); n != nil; n = n.Parent {
		if n.Action != nil && n.Action.Perform != nil && r.Active(n) {
			_, result := r.answer(n)
			return result
		}
	}
	return expr.False
}

// Performs returns what the brain's actions ask of a game, in the order written.
func (p *Program) Performs() (all []*Perform) {
	for _, n := range p.Nodes[1:] {
		if n.Action != nil && n.Action.Perform != nil {
			all = append(all, n.Action.Perform)
		}
	}
	return all
}
