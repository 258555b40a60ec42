package systems

import (
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/steer"
)

// Pull is what one behaviour asks for, with its weight applied, before the body's force limits it.
// Besides the behaviours there are "go", "player" and "brake".
type Pull struct {
	Name  string
	Force geom.Vec
}

// Forces returns what pulls on a living NPC as things stand, between ticks. It changes nothing.
func Forces(world *ecs.World, id ecs.ID) (pulls []Pull, err error) {
	w, controls := core.Of(world), ark.GetResource[state.Controls](world.Ark)
	if err := w.CheckAlive(id); err != nil {
		return nil, err
	}
	err = w.With(id, func(a *agent.Context) {
		t, row := a.Table, a.Row
		request, out, heading := t.Path[row], t.Steering[row], t.Heading[row]
		defer func() { t.Path[row], t.Steering[row], t.Heading[row] = request, out, heading }()
		if request.Way != nil {
			t.Path[row].Way = new(*request.Way)
		}
		a.Memory = slices.Clone(a.Memory)
		for i := range a.Memory {
			a.Memory[i] = slices.Clone(a.Memory[i])
		}
		var body steer.Body
		loadState(a, &body, a.Measure(a.Kind.Body.Speed))
		loadLimits(a, &body)
		a.Quietly(func() { steerOne(a, &body, controls.ByNPC, &pulls) })
	})
	return pulls, err
}

// explain lists a force that may be more than the body has, if anybody asks, and returns it.
func explain(pulls *[]Pull, name string, body *steer.Body, force geom.Vec) geom.Vec {
	if pulls != nil {
		*pulls = append(*pulls, Pull{name, force.Limit(body.Force)})
	}
	return force
}

// maxTiers is how many priorities one NPC can have at once before they take an allocation.
const maxTiers = 8

// tier is the weighted sum of the behaviours of one priority.
type tier struct {
	priority float64
	force    geom.Vec
}

// blend combines the behaviours of all active actions with `go`, and reports whether the force is exact.
func blend(a *agent.Context, body *steer.Body, pulls *[]Pull) (force geom.Vec, exact bool) {
	var room [maxTiers]tier
	ranked := room[:0] // highest first; priority 0, which most have, is summed apart
	var usual geom.Vec
	driven, idle := false, false
	for i := range a.Slots {
		motion := a.Kind.Motions[a.Slots[i].Node]
		if motion == nil {
			continue
		}
		for j := range motion.Steer {
			s := &motion.Steer[j]
			force, active := weigh(a, body, s)
			if !active {
				idle = true
				continue
			}
			driven = driven || !s.Guard
			if pulls != nil {
				*pulls = append(*pulls, Pull{s.Name, force})
			}
			if priority := priorityOf(a, s); priority == 0 {
				usual = usual.Add(force)
			} else if force != (geom.Vec{}) {
				ranked = rank(ranked, priority, force)
			}
		}
	}

	if a.Table.Path[a.Row].Goal.Type != expr.Nil {
		alone := len(ranked) == 0 && usual == geom.Vec{}
		force, exact = travel(a, body, !alone)
		if alone {
			return explain(pulls, "go", body, force), exact
		}
		if exact { // it would cancel whatever the others ask for
			force = steer.Ease(body, body.WantNow(force)).Scale(2).Limit(body.Force)
		}
		usual = usual.Add(explain(pulls, "go", body, force))
	} else if idle && !driven {
		explain(pulls, "brake", body, steer.Brake(body))
		return brakeLast(body, ranked, usual)
	}
	if len(ranked) == 0 {
		return usual, false
	}
	return serve(body, ranked, usual), false
}

// brakeLast brakes with what force the behaviours leave, and reports whether the result is exact.
func brakeLast(body *steer.Body, ranked []tier, usual geom.Vec) (force geom.Vec, exact bool) {
	if len(ranked) == 0 && usual == (geom.Vec{}) {
		return steer.Brake(body), true
	}
	var room [maxTiers]tier
	return serve(body, rank(append(room[:0], ranked...), math.Inf(-1), steer.Brake(body)), usual), false
}

// serve shares the body's force among the tiers. Usual is that of priority 0.
func serve(body *steer.Body, ranked []tier, usual geom.Vec) geom.Vec {
	shares := steer.Blend{Left: body.Force}
	for _, tier := range rank(ranked, 0, usual) {
		shares.Add(tier.force, 1)
		shares.Serve()
	}
	return shares.Total
}

// weigh returns a behaviour's force times its weight, if it applies.
func weigh(a *agent.Context, body *steer.Body, s *model.Steer) (force geom.Vec, active bool) {
	if s.When != nil && !s.When.Holds(&a.Env) {
		return force, false
	}
	weight, tick := weightOf(a, s), body.Tick
	if weight == 0 {
		return force, false
	}
	body.Tick = weightedTick(tick, weight)
	force, active = s.Force(&a.Env, body)
	body.Tick = tick
	return force.Scale(weight), active
}

func weightOf(a *agent.Context, s *model.Steer) float64 {
	if s.Weight == nil {
		return 1
	}
	return a.Measure(s.Weight)
}

// weightedTick is the tick that a behaviour is told of. With a weight above 1, one that makes up a velocity in
// a real tick would overshoot it.
func weightedTick(tick, weight float64) float64 {
	if weight > 1 {
		return float64(tick * weight)
	}
	return tick
}

func priorityOf(a *agent.Context, s *model.Steer) float64 {
	if s.Priority == nil {
		return 0
	}
	return evalPriority(a, s.Priority)
}

func evalPriority(a *agent.Context, x *expr.Expr) float64 {
	priority := x.Number(&a.Env)
	if math.IsNaN(priority) {
		expr.Fail(x.Pos, "the priority %s is NaN (not a number), as after 0 / 0; check its arithmetic", x)
	}
	return priority
}

// rank adds a force to the tier of its priority.
func rank(tiers []tier, priority float64, force geom.Vec) []tier {
	i := 0
	for i < len(tiers) && tiers[i].priority > priority {
		i++
	}
	if i == len(tiers) || tiers[i].priority != priority {
		tiers = slices.Insert(tiers, i, tier{priority: priority})
	}
	tiers[i].force = tiers[i].force.Add(force)
	return tiers
}
