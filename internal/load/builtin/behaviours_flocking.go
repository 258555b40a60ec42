package builtin

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// flocking has the behaviours that steer by the sums over an NPC's neighbours.
var flocking = []ecs.Behaviour{
	amongNeighbours("separation", "Keep away from neighbours.", 2, 1,
		func(body *steer.Body, near *space.Neighbours, radius float64) (geom.Vec, bool) {
			return steer.Separation(body, near, radius), near.Count > 0
		}),
	amongNeighbours("cohesion", "Move toward the middle of the neighbours.", 5, 0,
		func(body *steer.Body, near *space.Neighbours, radius float64) (geom.Vec, bool) {
			return steer.Cohesion(body, near, radius), near.Count > 0
		}),
	amongNeighbours("alignment", "Go the way the neighbours go, at top speed.", 5, 0,
		func(body *steer.Body, near *space.Neighbours, _ float64) (geom.Vec, bool) {
			return steer.Alignment(body, near), true
		}),
	amongNeighbours("flock", "Separation, alignment and cohesion together.", 5, steer.Personal,
		func(body *steer.Body, near *space.Neighbours, radius float64) (geom.Vec, bool) {
			return steer.Flock(body, near, radius), true
		}),
}

// amongNeighbours makes a behaviour among neighbours. Personal is the share of its radius within which they push, or 0 if it does not care.
func amongNeighbours(name, doc string, usual, personal float64, react model.Reaction) ecs.Behaviour {
	form := spec.Form{Name: name, Doc: doc + " They are of its own kind, unless a kind or group is given.", Items: "Target", Keys: []spec.Key{
		{Name: "radius", Type: "Number", Doc: fmt.Sprintf("How near a neighbour is; %v if left out.", usual)},
	}}
	return ecs.Behaviour{Form: form, Build: func(b ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
		radius, x := setting(b, t, "radius", usual), items(b, t, 0, 1, name+` "bird"`)[0]
		if x != nil && !x.Group.Truthy() {
			if x.Type != expr.Any || x.Name() == "" { // else the name is unknown, which has been reported
				b.Errorf(x.Pos, "%s needs a kind or a group, and %s is not one", name, x)
			}
			return nil
		}
		among := b.(Builder).Neighbours(x)
		var shared *model.Gathering
		if radius.Shared() {
			shared = b.(Builder).Reacts(among, radius, personal, react)
		}
		return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
			if shared != nil {
				if near := ask(a).Neighbours(shared); near != nil {
					return react(body, near, radius.Number(&a.Env))
				}
			}
			reach := a.Measure(radius)
			return react(body, ask(a).Gather(among, reach, float64(reach*personal)), reach)
		}
	}}
}
