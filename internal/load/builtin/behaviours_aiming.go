package builtin

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// aiming has the behaviours that steer by where a target is.
var aiming = []ecs.Behaviour{
	toward("seek", "Head for a target at top speed, overshoot it and come back.",
		func(_ *ecs.Agent, body *steer.Body, _ expr.Value, at geom.Vec) geom.Vec { return steer.Seek(body, at) }),
	toward("pursue", "Head for where a moving target can be met.", moving(steer.Pursue)),
	away("flee", "Run from a target.",
		func(_ *ecs.Agent, body *steer.Body, _ expr.Value, at geom.Vec) geom.Vec { return steer.Flee(body, at) }),
	away("evade", "Run from where a moving target is going to be.", moving(steer.Evade)),
	{
		Form: spec.Form{Name: "arrive", Doc: "Head for a target, slow down and stop dead.", Items: "Target", Keys: []spec.Key{
			{Name: "slow", Type: "Number", Doc: "The distance at which it starts to slow. By default, stop plus what it covers in 0.6 s."},
			{Name: "stop", Type: "Number", Doc: "The distance at which it stops; 0 if left out."},
		}},
		Build: buildArrive,
	},
	{
		Form: spec.Form{Name: "formation", Doc: "Keep a station beside a leader.", Items: "Target", Keys: []spec.Key{
			{Name: "offset", Type: "Number[]|Target", Doc: "How far ahead of the leader, and how far to its right; { -2, 0 } if left out."},
		}},
		Build: buildFormation,
	},
	{
		Form:  spec.Form{Name: "interpose", Doc: "Keep halfway between two targets.", Items: "Target"},
		Build: buildInterpose,
	},
	{
		Form: spec.Form{Name: "hide", Doc: "Get behind a wall, out of a target's sight; evade it if there is none.", Items: "Target", Keys: []spec.Key{
			{Name: "within", Type: "Number", Doc: "How far to look for a hiding place; 15 if left out."},
		}},
		Build: buildHide,
	},
	{
		Form:  spec.Form{Name: "velocity", Doc: "Take a velocity, given as a point, within the body's speed and force.", Items: "Target|Number"},
		Build: buildVelocity,
	},
}

// aim gives the force toward, or away from, a chosen target that the body sees at a point.
type aim func(a *ecs.Agent, body *steer.Body, target expr.Value, at geom.Vec) geom.Vec

// moving makes an aim that heeds the target's velocity too.
func moving(force func(*steer.Body, steer.Other) geom.Vec) aim {
	return func(a *ecs.Agent, body *steer.Body, target expr.Value, at geom.Vec) geom.Vec {
		return force(body, steer.Other{Pos: at, Vel: ask(a).VelocityOf(target)})
	}
}

func toward(name, doc string, force aim) ecs.Behaviour {
	return ecs.Behaviour{
		Form: spec.Form{Name: name, Doc: doc, Items: "Target"},
		Build: func(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
			return aimed(oneTarget(b, t), func(a *ecs.Agent, body *steer.Body, target expr.Value) (geom.Vec, bool) {
				return force(a, body, target, whereSeen(a, body, target)), true
			})
		},
	}
}

func away(name, doc string, force aim) ecs.Behaviour {
	return ecs.Behaviour{
		Form: spec.Form{Name: name, Doc: doc, Items: "Target", Keys: []spec.Key{
			{Name: "within", Type: "Number", Doc: "Only while the target is this near; always, if left out."},
		}},
		Build: func(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
			within := b.Measure(t, "within")
			return aimed(oneTarget(b, t), func(a *ecs.Agent, body *steer.Body, threat expr.Value) (geom.Vec, bool) {
				at := whereSeen(a, body, threat)
				if within != nil && at.Dist(body.Pos) > within.Number(&a.Env) {
					return geom.Vec{}, false
				}
				return force(a, body, threat, at), true
			})
		},
	}
}

func buildArrive(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	slow, stop := b.Measure(t, "slow"), setting(b, t, "stop", 0)
	return aimed(oneTarget(b, t), func(a *ecs.Agent, body *steer.Body, target expr.Value) (geom.Vec, bool) {
		near := a.Measure(stop)
		far := near + float64(0.6*body.Speed)
		if slow != nil {
			far = a.Measure(slow)
		}
		return steer.Arrive(body, whereSeen(a, body, target), far, near), true
	})
}

func buildFormation(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	x, offset := oneTarget(b, t), station(b, t.Get("offset"))
	b.(Builder).ReadsAllOf(x) // for the leader's heading
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		leader, heading := a.Choose(x.Target(&a.Env), false, x.Pos), geom.V(1, 0)
		if !leader.Truthy() || ecs.IDOf(leader) == a.ID() {
			return geom.Vec{}, false
		}
		if id := ecs.IDOf(leader); id != 0 {
			heading = ask(a).HeadingOf(id)
		}
		return steer.Formation(body, asSeen(a, body, leader), heading, offset(a)), true
	}
}

// station compiles a formation's offset: two numbers, or an expression that gives a point.
func station(b ecs.BehaviourBuilder, v spec.Value) func(*ecs.Agent) geom.Vec {
	const hint = "a formation's offset is two numbers, such as { -2, 1 }: how far ahead of the leader, and how far to its right"
	switch {
	case !v.Given():
		return func(*ecs.Agent) geom.Vec { return geom.V(-2, 0) }
	case v.Made("") && len(v.Table.Items) == 2 && len(v.Table.Fields) == 0:
		ahead, right := b.Expr(v.Table.Items[0], expr.Number), b.Expr(v.Table.Items[1], expr.Number)
		return func(a *ecs.Agent) geom.Vec { return geom.V(signed(a, ahead), signed(a, right)) }
	case v.Type != spec.Text && v.Type != spec.Function:
		b.Errorf(v.Pos, hint)
		return nil
	}
	x := b.Expr(v, expr.Target)
	return func(a *ecs.Agent) geom.Vec {
		point := x.Value(&a.Env)
		if point.Type() != expr.Point {
			expr.Fail(x.Pos, hint+"; or point(ahead, right)")
		}
		return point.Point()
	}
}

func buildInterpose(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	targets := items(b, t, 2, 2, `interpose { "wolf", "lamb" }`)
	return aimed(targets[0], func(a *ecs.Agent, body *steer.Body, first expr.Value) (geom.Vec, bool) {
		second := a.Choose(targets[1].Target(&a.Env), false, targets[1].Pos)
		if !second.Truthy() {
			return geom.Vec{}, false
		}
		one, other := asSeen(a, body, first), asSeen(a, body, second)
		other.Pos = a.World.Space.Toward(one.Pos, other.Pos)
		return steer.Interpose(body, one, other), true
	})
}

func buildHide(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	within, notes := setting(b, t, "within", 15), b.Notes()
	return aimed(oneTarget(b, t), func(a *ecs.Agent, body *steer.Body, target expr.Value) (geom.Vec, bool) {
		threat := asSeen(a, body, target)
		if a.World.Grid == nil {
			return steer.Evade(body, threat), true
		}
		kept := a.Fixed(notes, 4)
		hideout := steer.Hideout{Spot: geom.V(kept[0], kept[1]), Found: kept[2] == 1, Wait: kept[3]}
		force := hideout.Hide(body, ask(a).Grid(), a.World.Grid.Sight(), threat, a.Measure(within))
		kept[0], kept[1], kept[2], kept[3] = hideout.Spot.X, hideout.Spot.Y, 0, hideout.Wait
		if hideout.Found {
			kept[2] = 1
		}
		return force, true
	})
}

func buildVelocity(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	const usage = `velocity takes a point, or its two numbers; write velocity "point(3, 0)" or velocity { 3, 0 }`
	take := func(body *steer.Body, velocity geom.Vec) (geom.Vec, bool) {
		return steer.Reach(body, velocity.Limit(body.Speed)).Limit(body.Force), true
	}
	switch len(t.Items) {
	case 1:
		x := b.Expr(t.Items[0], expr.Target)
		expect(b, t, x, expr.Point)
		return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
			if point := only(a, t.Maker, x, expr.Point); point.Truthy() {
				return take(body, point.Point())
			}
			return geom.Vec{}, false
		}
	case 2:
		x, y := b.Expr(t.Items[0], expr.Number), b.Expr(t.Items[1], expr.Number)
		return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
			return take(body, geom.V(signed(a, x), signed(a, y)))
		}
	}
	b.Errorf(t.Pos, usage)
	return nil
}
