package model

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// Thing is what a kind of thing has besides what it shares with a kind of NPC. A thing has no brain, and does not move by itself.
type Thing struct {
	// Holder is set for a kind without a script, whose things only hold the values of places, or the shared ones.
	Holder bool
	// Size is the width and height of a thing that is a rectangle, and zero for a round one.
	Size geom.Vec
	// Drifts is whether a need can change with no command: it has a rate, or a bound that is no constant.
	Drifts bool
	// DiesAtRest is whether its `dies` can become true while neither its own values nor a param change.
	DiesAtRest bool
	// Blocker is nil unless it has `blocks`.
	Blocker *Blocker
}

// Blocker is how a kind of thing is an obstacle.
type Blocker struct {
	When *expr.Expr
	// ChangesAtRest is whether When can change while neither the thing's own values nor a param do.
	ChangesAtRest bool
	// Terrain is an index into the grid's palette.
	Terrain int
	Radius  float64
}

// Shape returns the shape at a point of a thing that has a Size or a Blocker.
func (t *Thing) Shape(at geom.Vec) geom.Shape {
	if t.Size == (geom.Vec{}) {
		return geom.Circle{Center: at, Radius: t.Blocker.Radius}
	}
	return t.Bounds(at)
}

// Bounds returns the rectangle that holds [Thing.Shape].
func (t *Thing) Bounds(at geom.Vec) geom.Rect {
	half := t.Size.Scale(0.5)
	if t.Size == (geom.Vec{}) {
		half = geom.V(t.Blocker.Radius, t.Blocker.Radius)
	}
	return geom.Rect{Min: at.Sub(half), Max: at.Add(half)}
}

// CanBlock reports whether it is a kind of thing that has `blocks`.
func (k *Kind) CanBlock() bool { return k.Thing != nil && k.Thing.Blocker != nil }

// IsHolder reports whether it is a kind of [Thing.Holder].
func (k *Kind) IsHolder() bool { return k.Thing != nil && k.Thing.Holder }

// NPCKinds returns the kinds of NPC, which come before those of things in Kinds.
func (s *Scene) NPCKinds() []*Kind {
	if first := slices.IndexFunc(s.Kinds, func(k *Kind) bool { return k.Thing != nil }); first >= 0 {
		return s.Kinds[:first]
	}
	return s.Kinds
}

// ThingKinds returns the kinds of thing that have a script. Those of the holders follow them in Kinds.
func (s *Scene) ThingKinds() []*Kind {
	things := s.Kinds[len(s.NPCKinds()):]
	if first := slices.IndexFunc(things, (*Kind).IsHolder); first >= 0 {
		return things[:first]
	}
	return things
}

// HolderOf returns the id that has a target's needs and vars: an NPC's or a thing's own, or that of a place's holder. Otherwise it returns 0.
func (s *Scene) HolderOf(target expr.Value) ecs.ID {
	if target.Type() == expr.Place && target.Index() < len(s.PlaceHolders) {
		return s.PlaceHolders[target.Index()]
	}
	return ecs.IDOf(target)
}

// TargetOf undoes [Scene.HolderOf]: it returns the place whose values an id holds, or else the NPC or thing itself.
func (s *Scene) TargetOf(id ecs.ID) expr.Value {
	if place := slices.Index(s.PlaceHolders, id); place >= 0 {
		return expr.RefOf(expr.Place, place)
	}
	return id.Value()
}

// SharedVariable returns the shared value of that name, or nil.
func (s *Scene) SharedVariable(name string) *expr.Variable {
	if s.Shared == nil {
		return nil
	}
	return s.Shared.Variable(name)
}

// HasBlockers reports whether any kind of thing has `blocks`.
func (s *Scene) HasBlockers() bool { return slices.ContainsFunc(s.Kinds, (*Kind).CanBlock) }
