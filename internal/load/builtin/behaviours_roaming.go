package builtin

import (
	"cmp"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// roaming has the behaviours that steer by routes, walls and areas.
var roaming = []ecs.Behaviour{
	{Form: spec.Form{Name: "wander", Doc: "Roam at top speed in smooth curves."}, Build: buildWander},
	{
		Form: spec.Form{Name: "follow", Doc: "Go along a route, keeping inside its radius.", Items: "Target", Keys: []spec.Key{
			{Name: "offset", Type: "Number", Doc: "Keep this far to the right of the route's middle; to the left, if negative."},
		}},
		Build: buildFollow,
	},
	{
		Form: spec.Form{Name: "follow_wall", Doc: "Go along the nearest wall and round its corners.", Keys: []spec.Key{
			{Name: "gap", Type: "Number", Doc: "The space between the wall and the body; 1 if left out."},
		}},
		Build: buildFollowWall,
	},
	{
		Form:  spec.Form{Name: "contain", Doc: "Turn before leaving a place or, without one, the world.", Items: "Target"},
		Guard: true, Build: buildContain,
	},
	{
		Form:  spec.Form{Name: "avoid", Doc: "Steer round the walls ahead or, given a kind or an NPC, round those.", Items: "Target"},
		Guard: true, Build: buildAvoid,
	},
}

func buildWander(b ecs.BehaviourBuilder, _ *spec.Table) ecs.Force {
	notes := b.Notes()
	site := geom.Dice(0).With(uint64(notes))
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		return steer.Wander(body, &a.Fixed(notes, 1)[0], a.Dice(site)), true
	}
}

func buildFollow(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	x, offset := oneTarget(b, t), cmp.Or(b.Expr(t.Get("offset"), expr.Number), expr.Const(expr.NumberOf(0)))
	expect(b, t, x, expr.Route)
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		route := only(a, "follow", x, expr.Route)
		if !route.Truthy() {
			return geom.Vec{}, false
		}
		legs, _ := ask(a).Along(route.Index(), false)
		return agent.FollowRoute(agent.Of(&a.Env), body, route.Index(), legs, signed(a, offset)), true
	}
}

func buildFollowWall(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	gap, notes := setting(b, t, "gap", 1), b.Notes()
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		walls := a.Ground().Walls()
		if walls == nil {
			return geom.Vec{}, false
		}
		return steer.FollowWall(body, walls, a.Measure(gap), &a.Fixed(notes, 1)[0]), true
	}
}

func buildContain(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	x := items(b, t, 0, 1, `contain "pen"`)[0]
	expect(b, t, x, expr.Place)
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		w := a.World
		if x == nil {
			return steer.Contain(body, geom.Rect{Max: w.Space.Size}), true
		}
		target := only(a, "contain", x, expr.Place)
		if !target.Truthy() {
			return geom.Vec{}, false
		}
		place := *w.Places[target.Index()]
		if center := w.Space.Toward(body.Pos, place.Center); center != place.Center {
			place.MoveTo(center)
		}
		if place.Radius > 0 {
			return steer.ContainCircle(body, geom.Circle{Center: place.Center, Radius: place.Radius}), true
		}
		return steer.Contain(body, place.Bounds), true
	}
}

func buildAvoid(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	x := items(b, t, 0, 1, `avoid "car"`)[0]
	if x != nil {
		return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
			target := x.Group // all its members, even in an action that has chosen one
			if !target.Truthy() {
				target = ask(a).AsTarget(x.Target(&a.Env), x.Pos)
			}
			return avoidOthers(a, body, target), true
		}
	}
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		if walls := a.Ground().Walls(); walls != nil {
			return steer.Avoid(body, walls), true
		}
		return geom.Vec{}, true
	}
}

// avoidOthers steers round one target, or the nearest members of a group. A place counts as the circle that holds it.
func avoidOthers(a *ecs.Agent, body *steer.Body, target expr.Value) geom.Vec {
	var room [4 * steer.CrowdSize]steer.Other
	others := room[:0]
	add := func(target expr.Value) {
		other := asSeen(a, body, target)
		if other.Radius = a.RadiusOf(target); target.Type() == expr.Place {
			place := a.World.Places[target.Index()]
			if other.Radius = place.Radius; place.Radius == 0 {
				other.Radius = float64(place.Bounds.Size().Len() / 2)
			}
		}
		if other.Pos.Dist(body.Pos) < steer.Lookout(body)+float64(2*other.Radius) {
			others = append(others, other)
		}
	}
	if target.Type() == expr.Group {
		group := ask(a).Scene.Groups[target.Index()]
		for _, index := range ask(a).PlacesIn(group) {
			if place := expr.RefOf(expr.Place, index); ask(a).IsMember(place, target) {
				add(place)
			}
		}
		ask(a).EachMemberPoint(group, add)
		ask(a).Near(group, 2*steer.Lookout(body), steer.CrowdSize, func(id ecs.ID, _, _ geom.Vec) { add(id.Value()) })
	} else if target.Truthy() {
		add(target)
	}
	return steer.AvoidOthers(body, others)
}
