package ecs

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// Touching is the gap between two bodies, or a body and a point, that counts as having arrived.
const Touching = 0.5

// AsTarget checks that v is a target, and looks it up if it is a name. The result may be a group, or false.
func (a *Agent) AsTarget(v expr.Value, at expr.Pos) expr.Value {
	switch {
	case v.Type() == expr.Text:
		return a.named(v.Text(), at)
	case !v.Truthy():
		return expr.False
	case !v.Type().IsTarget():
		expr.Fail(at, "%s is no target; give a place, a route, an NPC, a kind or a point", expr.Describe(&a.Env, v))
	}
	return a.Env.Current(v)
}

func (a *Agent) named(name string, at expr.Pos) expr.Value {
	target, known := a.Lookup(name)
	if !known {
		names := a.World.TargetNames()
		if a.Kind != nil {
			names = slices.AppendSeq(names, maps.Keys(a.Kind.Fields))
			names = slices.DeleteFunc(names, func(name string) bool { return a.Kind.Builtin[name] && name != "target" && name != "sender" })
		}
		advice := "; add it to the scene, where a kind to spawn needs only count: 0"
		if nearest, ok := problem.Nearest(name, names); ok {
			advice = `; did you mean "` + nearest + `"?`
		}
		expr.Fail(at, "there is no place, route, NPC, kind or group %q%s", name, advice)
	}
	if target.Type() == expr.Text {
		expr.Fail(at, "%s is %s, which is no target", name, expr.Describe(&a.Env, target))
	}
	return a.AsTarget(target, at)
}

// Lookup returns what a name stands for as a target: one of the NPC's own values or groups, or the scene's
// places, routes, kinds and NPCs.
func (a *Agent) Lookup(name string) (expr.Value, bool) {
	if a.Kind != nil {
		if x := a.Kind.Fields[name]; x != nil && !a.Kind.Builtin[name] {
			return x.Target(&a.Env), true
		}
	}
	if target, ok := a.World.Names[name]; ok {
		return target, true
	}
	if id := a.World.Find(name); id != 0 {
		return a.Env.Current(id.Value()), true
	}
	if a.Kind != nil && a.Kind.Builtin[name] {
		return a.Kind.Fields[name].Value(&a.Env), true
	}
	return expr.False, false
}

// TargetNames lists the scene's places, routes, kinds and named NPCs, to suggest one for a misspelled name.
func (w *World) TargetNames() []string {
	names := slices.Collect(maps.Keys(w.Names))
	for name, ids := range w.numbered {
		if ids[0] != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Choose returns the one place, route, NPC or point that a target stands for, or false.
// With free, it chooses among a group's members that have room for a claim.
func (a *Agent) Choose(target expr.Value, free bool, at expr.Pos) expr.Value {
	if target = a.AsTarget(target, at); target.Type() != expr.Group {
		return target
	}
	return a.Pick(a.World.Groups[target.Index()], a.Viewpoint(), func(member expr.Value) bool { return !free || a.HasRoom(member) })
}

// Locate returns where a chosen target is: a place's centre, or the start of a route.
func (a *Agent) Locate(target expr.Value) geom.Vec {
	switch i := target.Index(); target.Type() {
	case expr.Place:
		return a.World.Places[i].Center
	case expr.Route:
		return a.World.Routes[i].Points[0]
	case expr.NPC:
		if ID(i) == a.ID() {
			return a.Position()
		}
		if census, row := a.World.Counted(ID(i)); row >= 0 {
			return census.Position[row]
		}
		t, row := a.World.Locate(ID(i))
		return t.Position[row]
	}
	return target.Point()
}

// VelocityOf returns the velocity of a chosen target, which is zero unless it is an NPC.
func (a *Agent) VelocityOf(target expr.Value) geom.Vec {
	if id := IDOf(target); id != 0 {
		if census, row := a.World.Counted(id); row >= 0 {
			return census.Velocity[row]
		}
	}
	return geom.Vec{}
}

// RadiusOf returns the radius of a chosen target's body, which is 0 unless it is an NPC.
func (a *Agent) RadiusOf(target expr.Value) float64 {
	id := IDOf(target)
	if id == 0 {
		return 0
	}
	radius := a.World.Origin(id).Kind.Body.Radius
	if radius.Shared() {
		return a.Measure(radius)
	}
	return a.As(id, radius.Pos).Radius()
}

// IsNear reports whether one chosen target is within a distance of another. If that is less than 0 the usual
// nearness counts: inside a place, or else touching.
func (a *Agent) IsNear(who, goal expr.Value, within float64) bool {
	w := a.World
	from, to := a.Locate(who), a.Locate(goal)
	if within < 0 && goal.Type() == expr.Place {
		return w.Places[goal.Index()].Contains(w.Space.Toward(to, from))
	}
	if within < 0 {
		within = a.Nearness(who, goal)
	}
	return w.Space.Offset(from, to).Len2() <= within*within
}

// Nearness returns how far from the middle of goal who usually counts as having arrived.
func (a *Agent) Nearness(who, goal expr.Value) float64 {
	if goal.Type() != expr.Place {
		return a.RadiusOf(who) + a.RadiusOf(goal) + Touching
	}
	size := a.World.Places[goal.Index()].Bounds.Size()
	return float64(min(size.X, size.Y) / 2)
}

// Capacity returns how many claims a place or an NPC has room for.
func (w *World) Capacity(target expr.Value) int {
	switch target.Type() {
	case expr.Place:
		return w.Places[target.Index()].Capacity
	case expr.NPC:
		return w.Origin(IDOf(target)).Capacity
	}
	return 0
}

// HasRoom reports whether a place or an NPC could take a claim of this NPC's, as it can if it holds one now.
func (a *Agent) HasRoom(target expr.Value) bool {
	if a.World.Claims[target] < a.World.Capacity(target) {
		return true
	}
	if a.Table == nil {
		return false
	}
	for i := range a.Slots {
		if s := &a.Slots[i]; s.Holds() && s.Claim() == target {
			return true
		}
	}
	for _, e := range slices.Backward(a.effects) { // or it has let one go in this very turn
		if e.By != a.ID() || a.phase != PhaseThink {
			break
		}
		if e.Type == Releases && e.Target == target {
			return true
		}
	}
	return false
}

// Sees reports whether a point is within the NPC's range and cone, with no wall between.
func (a *Agent) Sees(p geom.Vec) bool {
	w, from := a.World, a.Position()
	offset := w.Space.Offset(from, p)
	distance := offset.Len()
	if !(distance <= a.Kind.Senses.Range.Number(&a.Env)) {
		return false
	}
	if angle := a.Measure(a.Kind.Senses.Angle); angle < 360 &&
		offset.Dot(a.Table.Heading[a.Row]) < float64(distance*geom.Direction(angle/2).X)-1e-9 {
		return false
	}
	// Across a seam, the way is seen once from each end.
	return w.Grid == nil || w.Grid.Sees(from, w.Space.Toward(from, p)) &&
		(w.Space.Edges != space.Wrap || w.Grid.Sees(w.Space.Toward(p, from), p))
}
