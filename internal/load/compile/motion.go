package compile

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// SteerKeys are the fields that every behaviour has.
var SteerKeys = []spec.Key{
	{Name: "weight", Type: "Number", Doc: "Its share among behaviours of one priority; 1 by default."},
	{Name: "priority", Type: "Number", Doc: "A higher priority is served first from the body's force; 0 by default."},
	{Name: "when", Type: "Condition", Doc: "It steers only while this holds."},
}

// compileMotions reads steer, face and speed from every state and action.
func (k *kindCompiler) compileMotions() {
	for _, n := range k.kind.Brain.Nodes[1:] {
		if n.Action == nil {
			continue
		}
		b := behaviourBuilder{scope: k.reading, node: n}
		m := &model.Motion{Speed: b.Measure(n.Spec, "speed"), Face: b.Expr(n.Spec.Get("face"), expr.Target)}
		for _, item := range spec.List("steer", n.Spec.Get("steer"), &k.problems) {
			if built, ok := b.build(item); ok {
				m.Steer = append(m.Steer, built)
			}
		}
		if m.Speed == nil && m.Face == nil && len(m.Steer) == 0 {
			continue
		}
		if k.kind.Motions == nil {
			k.kind.Motions = make([]*model.Motion, len(k.kind.Brain.Nodes))
		}
		k.kind.Motions[n.ID] = m
	}
}

// behaviourBuilder implements [builtin.Builder].
type behaviourBuilder struct {
	*scope
	node  *decide.Node
	steer *model.Steer // the one being built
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

func (b behaviourBuilder) SignedWeight(t *spec.Table) *expr.Expr {
	x := cmp.Or(b.Expr(t.Get("weight"), expr.Number), expr.Const(expr.NumberOf(1)))
	b.steer.Weight = expr.Numeric(func(e *expr.Env) float64 { return math.Abs(x.Number(e)) }).Called(x.String(), x.Pos)
	return x
}

func (b behaviourBuilder) Notes() int { return b.of.kind.Brain.NewNotes(b.node, b.steer.Name) }

func (b behaviourBuilder) ReadsAllOf(target *expr.Expr) {
	if target != nil {
		b.read(b.mayBe(target), model.AllParts)
	}
}

func (b behaviourBuilder) Neighbours(x *expr.Expr) *model.Group {
	group := b.of.kind.Group
	if x != nil {
		group = x.Group
	}
	b.read(b.kindsIn(group), model.BodyPart)
	return b.model.Groups[group.Index()]
}

// Reacts finds the kind's gathering that will do, or adds one.
func (b behaviourBuilder) Reacts(among *model.Group, radius *expr.Expr, personal float64, react model.Reaction) *model.Gathering {
	k := b.of.kind
	i := slices.IndexFunc(k.Gatherings, func(g *model.Gathering) bool {
		return g.Among == among && sameNumber(g.Radius, radius) && (personal == 0 || g.Personal == 0 || g.Personal == personal)
	})
	if i < 0 {
		i, k.Gatherings = len(k.Gatherings), append(k.Gatherings, &model.Gathering{Index: b.model.Gatherings, Among: among, Radius: radius})
		b.model.Gatherings++
	}
	g := k.Gatherings[i]
	g.Personal, b.steer.Gathering, b.steer.React = max(g.Personal, personal), g, react
	return g
}

// sameNumber reports whether two shared numbers are always equal.
func sameNumber(x, y *expr.Expr) bool {
	first, firstIsConstant := x.Constant()
	second, secondIsConstant := y.Constant()
	if firstIsConstant || secondIsConstant {
		return first == second
	}
	return x.Syntax() != nil && y.Syntax() != nil && x.String() == y.String()
}

func (b behaviourBuilder) build(v spec.Value) (model.Steer, bool) {
	known := map[string]ecs.Behaviour{}
	for _, behaviour := range b.Behaviours {
		known[behaviour.Form.Name] = behaviour
	}
	if v.Type != spec.Tab || known[v.Table.Maker].Build == nil {
		b.Errorf(v.Pos, `%s is not a steering behaviour; write one as seek "home" or wander {}%s`, v,
			problem.Suggest(v.Text, slices.Collect(maps.Keys(known))))
		return model.Steer{}, false
	}
	t, behaviour := v.Table, known[v.Table.Maker]
	form := behaviour.Form
	form.Keys = slices.Concat(form.Keys, SteerKeys)
	form.Check(t, &b.problems)
	s := &model.Steer{Name: t.Maker, Guard: behaviour.Guard}
	b.steer = s
	force := behaviour.Build(b, t)
	s.Force = func(e *expr.Env, body *steer.Body) (geom.Vec, bool) { return force(&agent.Of(e).Public, body) }
	if s.Weight == nil {
		s.Weight = b.Measure(t, "weight")
	}
	s.Priority, s.When = b.Expr(t.Get("priority"), expr.Number), b.Expr(t.Get("when"), expr.Bool)
	return *s, true
}
