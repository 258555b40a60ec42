package agent

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Carrier returns who carries a thing, or 0. While a plan is searched, that is as the plan imagines it.
func (q Questions) Carrier(thing ecs.ID) ecs.ID {
	if !thing.IsThing() {
		return 0
	}
	switch moved, ok := q.asker.MovedThing(int(thing)); {
	case !ok:
		return q.carried.Carrier(thing)
	case moved.Carried:
		return Of(&q.asker.Env).ID()
	}
	return 0
}

// IsTaken reports whether a target is a thing that somebody else carries.
func (q Questions) IsTaken(target expr.Value) bool {
	carrier := q.Carrier(ecs.IDOf(target))
	return carrier != 0 && carrier != q.ID()
}

// Carrying returns the first of the things that the NPC carries, or false. With a group, it is the first that is a member.
func (q Questions) Carrying(among *model.Group) expr.Value {
	fits := func(thing ecs.ID) bool {
		return q.Carrier(thing) == q.ID() && (among == nil || slices.Contains(among.Kinds, q.KindOf(thing)) && q.belongs(thing.Value(), among))
	}
	for _, thing := range q.carried.Loads[q.ID()] {
		if fits(thing) {
			return thing.Value()
		}
	}
	for _, moved := range q.asker.MovedThings() {
		if thing := ecs.ID(moved.ID); q.Table != nil && fits(thing) {
			return thing.Value()
		}
	}
	return expr.False
}

// Load returns all that the NPC carries. The caller must not change it.
func (q Questions) Load() []ecs.ID { return q.carried.Loads[q.ID()] }

// ThingToCarry returns the thing that a target stands for, to be picked up or else dropped, or false.
// A kind that is to be dropped stands for the first of it that the NPC carries.
func (q Questions) ThingToCarry(target expr.Value, pickUp bool, at expr.Pos) expr.Value {
	if q.Kind.Thing != nil {
		expr.Fail(at, "a thing cannot carry another; only an NPC can")
	}
	if target = q.AsTarget(target, at); target.Type() == expr.Group && !pickUp {
		return q.Carrying(q.Scene.Groups[target.Index()])
	}
	thing := q.Choose(target, false, at)
	if id := ecs.IDOf(thing); thing.Truthy() && (!id.IsThing() || q.KindOf(id).IsHolder()) {
		expr.Fail(at, "%s cannot be carried; only a thing can", expr.Describe(&q.Env, thing))
	}
	return thing
}

// imaginedPosition returns where a plan that is being searched has taken a thing, if it has.
func (q Questions) imaginedPosition(thing ecs.ID) (at geom.Vec, ok bool) {
	if q.asker.Imagined == nil && len(q.asker.MovedThings()) == 0 {
		return at, false
	}
	if asker := Of(&q.asker.Env); q.Carrier(thing) == asker.ID() {
		return asker.Position(), true
	}
	moved, ok := q.asker.MovedThing(int(thing))
	return moved.At, ok
}
