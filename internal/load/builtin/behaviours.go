package builtin

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// Behaviours returns the built-in steering behaviours.
func Behaviours() []ecs.Behaviour {
	return slices.Concat(aiming, roaming, flocking, []ecs.Behaviour{climb})
}

// Builder is the [ecs.BehaviourBuilder] that the compiler gives, with what only built-in behaviours use.
type Builder interface {
	ecs.BehaviourBuilder
	// ReadsAllOf declares that the behaviour reads more than the bodies of the NPCs that a target may be.
	ReadsAllOf(target *expr.Expr)
	// GroundValue returns the index of a ground value, and reports a name that the scene lacks.
	GroundValue(name string, at expr.Pos) int
	// SignedWeight returns the behaviour's weight, which may then be negative. Its force is scaled by the size of that.
	SignedWeight(t *spec.Table) *expr.Expr
	// Neighbours returns the group that x names or, if x is nil, the NPC's own kind, and declares that its bodies are read.
	Neighbours(x *expr.Expr) *model.Group
	// Reacts declares that the behaviour's force is just a reaction to sums over neighbours, and returns their gathering.
	Reacts(among *model.Group, radius *expr.Expr, personal float64, react model.Reaction) *model.Gathering
}

// items checks that a behaviour lists between least and most targets, and compiles them. Those left out are nil.
func items(b ecs.BehaviourBuilder, t *spec.Table, least, most int, example string) []*expr.Expr {
	switch n := len(t.Items); {
	case n < least:
		b.Errorf(t.Pos, "%s needs %s; write %s", t.Maker, [...]string{1: "a target", 2: "two targets"}[least], example)
	case n > most:
		b.Errorf(t.Items[most].Pos, "%s has no use for %s; write %s, and give settings by name", t.Maker, t.Items[most], example)
	}
	targets := make([]*expr.Expr, most)
	for i := range targets {
		targets[i] = b.Expr(t.Item(i), expr.Target)
	}
	return targets
}

// oneTarget compiles the target of a behaviour that must have one.
func oneTarget(b ecs.BehaviourBuilder, t *spec.Table) *expr.Expr {
	return items(b, t, 1, 1, t.Maker+` "name"`)[0]
}

// setting compiles a size that has a usual value.
func setting(b ecs.BehaviourBuilder, t *spec.Table, name string, usual float64) *expr.Expr {
	if x := b.Measure(t, name); x != nil {
		return x
	}
	return expr.Const(expr.NumberOf(usual))
}

// signed evaluates a distance that may be negative.
func signed(a *ecs.Agent, x *expr.Expr) float64 {
	n := x.Number(&a.Env)
	if !(math.Abs(n) <= ecs.Largest) {
		expr.Fail(x.Pos, "%s is %s, where a number of at most %g is needed", x, expr.ShowNumber(n), ecs.Largest)
	}
	return n
}

// asSeen returns a chosen target as the body sees it, across the seam if that is nearer.
func asSeen(a *ecs.Agent, body *steer.Body, target expr.Value) steer.Other {
	return steer.Other{Pos: whereSeen(a, body, target), Vel: ask(a).VelocityOf(target)}
}

// whereSeen is the position that asSeen gives.
func whereSeen(a *ecs.Agent, body *steer.Body, target expr.Value) geom.Vec {
	return a.World.Space.Toward(body.Pos, ask(a).Destination(target))
}

// aimed makes the force of a behaviour that has nothing to do without its target.
func aimed(x *expr.Expr, force func(a *ecs.Agent, body *steer.Body, target expr.Value) (geom.Vec, bool)) ecs.Force {
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		target := ask(a).Choose(x.Target(&a.Env), false, x.Pos)
		if !target.Truthy() {
			return geom.Vec{}, false
		}
		return force(a, body, target)
	}
}

// expect reports at load a target that is known to be of another type than the behaviour needs.
func expect(b ecs.BehaviourBuilder, t *spec.Table, x *expr.Expr, want expr.Type) {
	if x == nil {
		return
	}
	if v, constant := x.Constant(); constant && v.Type().IsTarget() && v.Type() != want {
		b.Errorf(x.Pos, "%s needs %s, and %s is %s", t.Maker, want, x, v.Type())
	}
}

// only returns the chosen target of a behaviour that needs one of a type, or false if there is none.
func only(a *ecs.Agent, behaviour string, x *expr.Expr, want expr.Type) expr.Value {
	target := a.Choose(x.Target(&a.Env), false, x.Pos)
	if target.Truthy() && target.Type() != want {
		expr.Fail(x.Pos, "%s needs %s, and %s is %s", behaviour, want, x, target.Type())
	}
	return target
}
