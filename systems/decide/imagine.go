package decide

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// imagined is the NPC as it would be after some actions. The rest of the world is taken to stay as it is,
// but for the values of others that a plan's actions change.
type imagined struct {
	needs []float64
	vars  []expr.Value
	at    geom.Vec
	moved bool
	// others is in order of id. States share it, so it is replaced and never written to.
	others []other
	// things is shared in the same way.
	things []MovedThing
}

type other struct {
	id    int
	needs []float64
	vars  []expr.Value
}

// Suppose points env, which reads the NPC with that id, at that one's values as a plan imagines them.
// It does nothing unless a plan is being searched that has changed them.
func (r *Run) Suppose(id int, env *expr.Env) {
	if r.supposed == nil {
		return
	}
	for _, o := range r.supposed.others {
		if o.id == id {
			env.Needs, env.Vars = o.needs, o.vars
		}
	}
}

// SupposesOthers reports whether a plan is being searched that has changed other NPCs, or moved things.
func (r *Run) SupposesOthers() bool {
	return r.supposed != nil && len(r.supposed.others)+len(r.supposed.things) > 0
}

// imagineChangingOther is [Run.Store] for another NPC in the state being imagined.
func (r *Run) imagineChangingOther(c *Change, value expr.Value, add bool) {
	if c.Carry != NoCarrying {
		r.imagineCarrying(*c)
		return
	}
	target := r.Actor.Choose(c.Other.Target(&r.Env), false, c.Value.Pos)
	if !target.Truthy() {
		return
	}
	id, env, variable := r.Actor.Other(target, c.Name, c.Value.Pos)
	if state := r.supposed; env != &r.Env {
		changed := other{id, slices.Clone(env.Needs), slices.Clone(env.Vars)}
		at, known := slices.BinarySearchFunc(state.others, changed.id, func(o other, id int) int { return o.id - id })
		state.others = slices.Concat(state.others[:at], []other{changed}, state.others[at+bit(known):])
		env.Needs, env.Vars = changed.needs, changed.vars
	}
	if add && value.Type() == expr.Number {
		variable.Add(env, value.Number(), c.Value.Pos)
	} else {
		variable.Set(env, value, c.Value.Pos)
	}
}

// present returns the NPC's state itself, not a copy, for [Run.become] to return to.
func (r *Run) present() *imagined {
	r.start = imagined{needs: r.Needs, vars: r.Vars}
	return &r.start
}

// become makes expressions read the given state.
func (r *Run) become(state *imagined) {
	r.Needs, r.Vars, r.Imagined, r.supposed = state.needs, state.vars, nil, state
	if state.moved {
		r.Imagined = &state.at
	}
}

// branch copies a state into the scratch space with the given number, and makes expressions read the copy.
func (r *Run) branch(from *imagined, number int) *imagined {
	for len(r.worlds) <= number {
		r.worlds = append(r.worlds, &imagined{})
	}
	to := r.worlds[number]
	*to = imagined{append(to.needs[:0], from.needs...), append(to.vars[:0], from.vars...), from.at, from.moved, from.others, from.things}
	r.become(to)
	return to
}

// imagineDoing plays an action through in the present state, and returns what it takes.
// The needs in drifting also change at their own rates meanwhile.
func (r *Run) imagineDoing(a *Action, drifting []*expr.Variable) (seconds float64) {
	r.apply(a.Set, false, nil)
	seconds = a.seconds(r)
	r.imagineDrift(drifting, a.Rates, seconds)
	r.apply(a.outcome, true, nil)
	return seconds
}

func (r *Run) imagineDrift(drifting []*expr.Variable, rates []Change, seconds float64) {
	if seconds == 0 {
		return
	}
	for _, v := range drifting {
		rate := r.number(v.Rate, 0)
		for _, c := range rates {
			if c.Own == v {
				rate += c.Value.Number(&r.Env)
			}
		}
		if rate != 0 {
			v.Add(&r.Env, float64(rate*seconds), v.Pos)
		}
	}
}

// warnOfEndlessRates finds the children of the node being built of which nothing can be imagined but their rates,
// and those not for how long.
func warnOfEndlessRates(b *Builder) {
	for _, child := range b.Node().Children {
		if a := child.Action; len(a.Rates) > 0 && a.Takes == nil && len(a.Set)+len(a.outcome) == 0 {
			b.Problems().Warnf(child.Spec.Pos, "%s cannot tell what the rates of %q will do; say how long it runs with takes", b.Node().Kind, child.Name)
		}
	}
}
