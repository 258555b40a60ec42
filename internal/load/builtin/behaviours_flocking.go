package builtin

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// flocking has the behaviours that steer by the sums over an NPC's neighbours.
var flocking = []ecs.Behaviour{
	sociable("separation", "Keep away from neighbours.", 2, 1,
		func(body *steer.Body, near *space.Neighbours, radius float64) (geom.Vec, bool) {
			return steer.Separation(body, near, radius), near.Count > 0
		}),
	sociable("cohesion", "Move toward the middle of the neighbours.", 5, 0,
		func(body *steer.Body, near *space.Neighbours, radius float64) (geom.Vec, bool) {
			return steer.Cohesion(body, near, radius), near.Count > 0
		}),
	sociable("alignment", "Go the way the neighbours go, at top speed.", 5, 0,
		func(body *steer.Body, near *space.Neighbours, _ float64) (geom.Vec, bool) {
			return steer.Alignment(body, near), true
		}),
	sociable("flock", "Separation, alignment and cohesion together.", 5, steer.Personal,
		func(body *steer.Body, near *space.Neighbours, radius float64) (geom.Vec, bool) {
			return steer.Flock(body, near, radius), true
		}),
}

// sociable makes a behaviour among neighbours. Personal is the share of its radius within which they push, or 0 if it does not care.
func sociable(name, doc string, usual, personal float64, react ecs.Reaction) ecs.Behaviour {
	form := spec.Form{Name: name, Doc: doc + " They are of its own kind, unless a kind or group is given.", Items: "Target", Keys: []spec.Key{
		{Name: "radius", Type: "Number", Doc: fmt.Sprintf("How near a neighbour is; %v if left out.", usual)},
	}}
	return ecs.Behaviour{Form: form, Build: func(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
		b.Reads(ecs.ReadsBodies)
		among, radius := b.Kind().Group, setting(b, t, "radius", usual)
		if x := items(b, t, 0, 1, name+` "bird"`)[0]; x != nil {
			if among = x.Group; !among.Truthy() {
				if x.Type != expr.Any || x.Name() == "" { // else the name is unknown, which has been reported
					b.Errorf(x.Pos, "%s needs a kind or a group, and %s is not one", name, x)
				}
				return nil
			}
		}
		var shared *ecs.Gathering
		if radius.Shared() {
			shared = gathering(b.Kind(), among, radius, personal)
			b.Reacts(shared, react)
		}
		return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
			if shared != nil {
				if near := shared.Around(a); near != nil {
					return react(body, near, radius.Number(nil))
				}
			}
			reach := a.Measure(radius)
			return react(body, a.Gather(a.World.Groups[among.Index()], reach, float64(reach*personal)), reach)
		}
	}}
}

// gathering returns the kind's gathering that will do, or adds one.
func gathering(k *ecs.Kind, among expr.Value, radius *expr.Expr, personal float64) *ecs.Gathering {
	for _, g := range k.Gatherings {
		if g.Among == among && sameNumber(g.Radius, radius) && (personal == 0 || g.Personal == 0 || g.Personal == personal) {
			g.Personal = max(g.Personal, personal)
			return g
		}
	}
	g := &ecs.Gathering{Among: among, Radius: radius, Personal: personal}
	k.Gatherings = append(k.Gatherings, g)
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
