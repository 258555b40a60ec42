package compile

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// SteerKeys are the fields that every behaviour has.
var SteerKeys = []spec.Key{
	{Name: "weight", Type: "Number", Doc: "Its share among behaviours of one priority; 1 by default."},
	{Name: "priority", Type: "Number", Doc: "A higher priority is served first from the body's force; 0 by default."},
	{Name: "when", Type: "Condition", Doc: "It steers only while this holds."},
}

// compileMotions reads steer, face and speed from every state and action.
func (k *kindCompiler) compileMotions() {
	if solid, constant := k.kind.Body.Solid.Constant(); !constant || solid.Truthy() {
		k.reading.Reads(ecs.ReadsBodies)
	}
	for _, n := range k.kind.Brain.Nodes[1:] {
		if n.Action == nil {
			continue
		}
		b := behaviourBuilder{scope: k.reading, node: n}
		m := &ecs.Motion{Speed: b.Measure(n.Spec, "speed"), Face: b.Expr(n.Spec.Get("face"), expr.Target)}
		for _, item := range spec.List("steer", n.Spec.Get("steer"), &k.problems) {
			if steer, ok := b.build(item); ok {
				m.Steer = append(m.Steer, steer)
			}
		}
		if m.Speed == nil && m.Face == nil && len(m.Steer) == 0 {
			continue
		}
		if k.kind.Motions == nil {
			k.kind.Motions = make([]*ecs.Motion, len(k.kind.Brain.Nodes))
		}
		k.kind.Motions[n.ID] = m
	}
}

// behaviourBuilder implements [ecs.BehaviourBuilder].
type behaviourBuilder struct {
	*scope
	node  *decide.Node
	steer *ecs.Steer // the one being built
}

func (b behaviourBuilder) Expr(v spec.Value, want expr.Type) *expr.Expr {
	if !v.Given() {
		return nil
	}
	return b.scope.Expr(v, want, decide.Context{Focus: decide.FocusOn(b.node)})
}

func (b behaviourBuilder) Measure(t *spec.Table, key string) *expr.Expr {
	v := t.Get(key)
	if v.Type == spec.Number && v.Number < 0 {
		b.Errorf(v.Pos, "%s must be 0 or more, not %s", key, v)
	}
	return b.Expr(v, expr.Number)
}

func (b behaviourBuilder) Reacts(to *ecs.Gathering, react ecs.Reaction) {
	b.steer.Gathering, b.steer.React = to, react
}

func (b behaviourBuilder) Notes() int      { return b.Kind().Brain.NewNotes(b.node, b.steer.Name) }
func (b behaviourBuilder) Kind() *ecs.Kind { return b.of.kind }

func (b behaviourBuilder) build(v spec.Value) (ecs.Steer, bool) {
	known := map[string]ecs.Behaviour{}
	for _, behaviour := range b.Behaviours {
		known[behaviour.Form.Name] = behaviour
	}
	if v.Type != spec.Tab || known[v.Table.Maker].Build == nil {
		b.Errorf(v.Pos, `%s is not a steering behaviour; write one as seek "home" or wander {}%s`, v,
			problem.Suggest(v.Text, slices.Collect(maps.Keys(known))))
		return ecs.Steer{}, false
	}
	t, behaviour := v.Table, known[v.Table.Maker]
	form := behaviour.Form
	form.Keys = slices.Concat(form.Keys, SteerKeys)
	form.Check(t, &b.problems)
	s := &ecs.Steer{Name: t.Maker, Guard: behaviour.Guard}
	b.steer = s
	s.Force = behaviour.Build(b, t)
	s.Weight, s.Priority, s.When = b.Measure(t, "weight"), b.Expr(t.Get("priority"), expr.Number), b.Expr(t.Get("when"), expr.Bool)
	return *s, true
}
