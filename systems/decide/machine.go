package decide

import (
	"fmt"
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var machineKind = Kind{
	Form: spec.Form{
		Name: "machine", Doc: "A state machine. It starts in its first state.", Items: "Node|Transition",
		Keys: []spec.Key{{Name: "history", Type: "boolean", Doc: "Resume in the state in which it was left."}},
	},
	Build: buildMachine,
}

var toForm = spec.Form{
	Name: "to", Style: spec.Arguments,
	Doc: "A transition. The first true one wins. Directly in a machine, it applies from any other state.",
	Keys: []spec.Key{
		{Name: "state", Type: "string", Doc: "The state to go to."},
		{Name: "condition", Type: "Condition?", Doc: "When to go; always, if left out."},
	},
}

// Machine is the logic of a state machine. Its states are its node's children.
type Machine struct {
	// From has each state's transitions, in the order in which they are tested: those from any state first.
	From    [][]Transition
	history int // its notes, or -1
}

// Transition leads to the state with index To when its condition, which may be nil, holds.
type Transition struct {
	To        int
	Condition *expr.Expr
	FromAny   bool
	Pos       expr.Pos
}

func buildMachine(b *Builder, t *spec.Table) Logic {
	n, m := b.Node(), &Machine{history: -1}
	if b.Flag(t, "history") {
		m.history = b.Notes()
	}
	var names []string
	var fromAny []spec.Value
	for _, item := range t.Items {
		switch {
		case item.Made(toForm.Name):
			fromAny = append(fromAny, item)
		case !item.Made("state") && !item.Made("action"):
			b.Errorf(item.Pos, `a machine holds states and to(...), not %s; nest a node as state "name" { brain = ... }`, item)
		case slices.Contains(names, item.Table.Name):
			b.Errorf(item.Pos, "this machine already has a state %q", item.Table.Name)
		default:
			names = append(names, b.Child(item).Name)
		}
	}
	if len(t.Items) == len(fromAny) {
		b.Errorf(t.Pos, `this machine has no states; add one, as state "idle" {}`)
	}
	shared := buildTransitions(b, fromAny, names, Focus{node: n, child: true})
	for i, state := range n.Children {
		others := slices.DeleteFunc(slices.Clone(shared), func(to Transition) bool { return to.To == i })
		m.From = append(m.From, append(others, buildTransitions(b, state.Spec.Items, names, FocusOn(state))...))
	}
	return m
}

func buildTransitions(b *Builder, items []spec.Value, states []string, focus Focus) []Transition {
	var transitions []Transition
	for _, item := range items {
		if !item.Made(toForm.Name) {
			b.Errorf(item.Pos, "a state holds named fields and to(...), not %s; nest a node as brain = ...", item)
			continue
		}
		toForm.Check(item.Table, b.Problems())
		name, condition := item.Table.Item(0), item.Table.Item(1)
		to := Transition{To: slices.Index(states, name.Text), FromAny: focus.child, Pos: item.Pos}
		switch {
		case condition.Given():
			to.Condition = b.expr(condition, expr.Bool, Context{Focus: focus})
		case len(item.Table.Items) > 1:
			b.Errorf(item.Pos, "this condition is nil; if it is an expression, put it in quotes")
		}
		switch {
		case name.Type != spec.Text:
			b.Errorf(item.Pos, `to needs a state's name in quotes first, as to("idle", "done"), not %s`, name)
		case to.To < 0:
			b.Errorf(item.Pos, "this machine has no state %q%s", name.Text, whereIs(name.Text, b.Node(), states))
		default:
			transitions = append(transitions, to)
		}
	}
	return transitions
}

// whereIs ends the message about a state that a machine lacks.
func whereIs(name string, machine *Node, states []string) string {
	named := func(v spec.Value) bool { return v.Type == spec.Tab && v.Table.Name == name }
	for n := machine; n.Parent != nil; n = n.Parent {
		if n.Parent.Kind == "machine" && slices.ContainsFunc(n.Parent.Spec.Items, named) {
			return fmt.Sprintf("; that is in a machine around it, so move this transition out to the state %q", n.Name)
		}
	}
	return problem.Suggest(name, states)
}

// Enter implements [Logic].
func (m *Machine) Enter(*Run, *Node) {}

// First implements [Starter]. The state need not have a target, since its transitions can deal with a failure.
func (m *Machine) First(r *Run, n *Node) (int, bool) {
	return -1, slices.ContainsFunc(n.Children, r.admits)
}

// Tick implements [Logic]. A machine never ends.
func (m *Machine) Tick(r *Run, n *Node) Status {
	current := r.Current(n)
	if current < 0 {
		m.start(r, n)
		return Running
	}
	state, s := n.Children[current], &r.Slots[n.Slot+1]
	lapsed := r.lapsed(state)
	a := state.Action
	if s.Status == Running {
		if a.advance(r, state, s); s.Status == Running && r.overdue(state) {
			r.fail(s)
		}
	}
	transitions := m.From[current]
	for i := range transitions {
		to := &transitions[i]
		if (to.Condition == nil || to.Condition.Holds(&r.Env)) && r.admits(n.Children[to.To]) {
			if r.Explaining {
				to.explain(r, n, state)
			}
			m.moveTo(r, n, to.To)
			return Running
		}
	}
	if lapsed {
		r.Switch(n, -1)
		m.start(r, n)
		return Running
	}
	if s.Status == Done && s.aimsAtNPC() && a.targetDied(r, state, s) { // only now, so that the transitions have seen it done
		r.fail(s)
	}
	if a.tick != nil || a.brain != nil {
		a.act(r, state, s)
	}
	return Running
}

func (to *Transition) explain(r *Run, machine, from *Node) {
	if to.Condition == nil {
		r.Because(Reason{Node: machine, Text: from.Name + " leads here when nothing else applies"})
		return
	}
	condition, status := r.Explain(to.Condition), r.Slots[from.Slot].Status
	if status == Failed || status == Done && condition == "done" {
		r.Ended(from, status)
	}
	if condition != status.String() {
		r.Because(Reason{Node: machine, Condition: condition})
	}
}

// start enters the remembered state, or else the first that may be entered.
func (m *Machine) start(r *Run, n *Node) {
	if m.history >= 0 {
		if last := int(r.Fixed(m.history, 1)[0]); last > 0 && last < len(n.Children) && r.admits(n.Children[last]) {
			r.Because(Reason{Node: n, Text: "the machine resumes where it was left"})
			m.moveTo(r, n, last)
			return
		}
	}
	if first := slices.IndexFunc(n.Children, r.admits); first >= 0 {
		r.Because(Reason{Node: n, Text: "the machine starts here"})
		m.moveTo(r, n, first)
		return
	}
	r.stalled = n
}

func (m *Machine) moveTo(r *Run, n *Node, next int) {
	if m.history >= 0 {
		r.Fixed(m.history, 1)[0] = float64(next)
	}
	r.Switch(n, next)
	state := n.Children[next]
	state.Action.Tick(r, state)
}
