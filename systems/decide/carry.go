package decide

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Carrying is what an action does with a thing as it ends. It is one of the action's Spends, so it applies together
// with them and its changes, or not at all.
type Carrying uint8

// What an action can do with a thing.
const (
	NoCarrying Carrying = iota
	PicksUp
	Drops
)

// MovedThing is a thing that the plan being searched has picked up, or has dropped at At.
type MovedThing struct {
	ID      int
	Carried bool
	At      geom.Vec
}

// MovedThings returns the things that the plan being searched has moved, in the order in which it last moved them.
func (r *Run) MovedThings() []MovedThing {
	if r.supposed == nil {
		return nil
	}
	return r.supposed.things
}

// MovedThing returns one of [Run.MovedThings].
func (r *Run) MovedThing(id int) (MovedThing, bool) {
	for _, moved := range r.MovedThings() {
		if moved.ID == id {
			return moved, true
		}
	}
	return MovedThing{}, false
}

// buildCarrying compiles drops and picks_up.
func (b *Builder) buildCarrying(t *spec.Table, c Context) (changes []Change) {
	for _, field := range []struct {
		key   string
		carry Carrying
	}{{"drops", Drops}, {"picks_up", PicksUp}} {
		if v := t.Get(field.key); v.Given() {
			x := b.expr(v, expr.Target, c)
			if x.Type == expr.Place || x.Type == expr.Point || x.Type == expr.Route {
				b.Errorf(v.Pos, "%s is %s, which cannot be carried; only a thing can", x, x.Type)
			}
			changes = append(changes, Change{Other: x, Value: x, Carry: field.carry})
		}
	}
	return changes
}

// thing returns what the change would pick up or drop now, or false if there is nothing that it can.
func (c Change) thing(r *Run) expr.Value {
	thing := r.Actor.ThingToCarry(c.Other.Target(&r.Env), c.Carry == PicksUp, c.Other.Pos)
	if thing.Truthy() && (r.Actor.IsTaken(thing) || c.Carry == Drops && !r.Actor.Carries(thing)) {
		return expr.False
	}
	return thing
}

// whyNotCarried says why [Change.thing] is false.
func (c Change) whyNotCarried(r *Run) string {
	thing := r.Actor.ThingToCarry(c.Other.Target(&r.Env), c.Carry == PicksUp, c.Other.Pos)
	switch {
	case c.Carry == Drops && c.Other.Name() == "carrying":
		return "it carries nothing to drop"
	case c.Carry == Drops:
		return "it carries no " + c.Other.String() + " to drop"
	case thing.Truthy():
		return takenByAnother(r, thing)
	}
	return "there is no " + c.Other.String() + " to pick up"
}

// imagineCarrying picks a thing up, or drops it, in the state being imagined.
func (r *Run) imagineCarrying(c Change) {
	if thing := c.thing(r); thing.Truthy() {
		moved := MovedThing{ID: thing.Index(), Carried: c.Carry == PicksUp}
		if !moved.Carried {
			moved.At = r.Actor.Locate(thing)
		}
		state := r.supposed
		state.things = append(slices.DeleteFunc(slices.Clone(state.things), func(m MovedThing) bool { return m.ID == moved.ID }), moved)
	}
}

// whyTargetIsGone says why [Action.targetDied] is true.
func (a *Action) whyTargetIsGone(r *Run, n *Node, s *Slot) string {
	targets := []expr.Value{s.Goal.Value()}
	for holder, claim := range r.Program.Claims(r.Slots, r.Memory) {
		if holder == n {
			targets = append(targets, claim)
		}
	}
	if i := slices.IndexFunc(targets, r.Actor.IsTaken); i >= 0 {
		return takenByAnother(r, targets[i])
	}
	if slices.ContainsFunc(targets, func(t expr.Value) bool { return t.Type() == expr.Place && !r.Host.HasPlace(t.Index()) }) {
		return "its target was removed"
	}
	return "its target died"
}

func takenByAnother(r *Run, thing expr.Value) string {
	return "another has picked up " + expr.Show(&r.Env, thing)
}
