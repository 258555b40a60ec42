package agent

import (
	"maps"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
)

// Questions is what an NPC can find out. During a tick it reads the NPC itself as it is now, and all others from [state.Previous].
type Questions struct{ *Context }

// Touching is the gap between two bodies, or a body and a point, that counts as having arrived.
const Touching = 0.5

// AsTarget checks that v is a target, and looks it up if it is a name. The result may be a group, or false.
func (q Questions) AsTarget(v expr.Value, at expr.Pos) expr.Value {
	switch {
	case v.Type() == expr.Text:
		return q.named(v.Text(), at)
	case !v.Truthy():
		return expr.False
	case !v.Type().IsTarget():
		if p, ok := PointIn(v); ok {
			return expr.PointOf(p)
		}
		expr.Fail(at, "%s is no target; give a place, a route, an NPC, a kind or a point", expr.Describe(&q.Env, v))
	}
	return q.Env.Current(v)
}

// PointIn returns the point that a table such as { 3, 4 } or { x = 3, y = 4 } stands for, if v is one.
func PointIn(v expr.Value) (p geom.Vec, ok bool) {
	entries := v.Entries()
	if len(entries) != 2 || v.Len() != 2 && (entries[0].Key.Text() != "x" || entries[1].Key.Text() != "y") {
		return p, false
	}
	isCoordinate := func(v expr.Value) bool { return v.Type() == expr.Number && math.Abs(v.Number()) <= ecs.Largest }
	x, y := entries[0].Value, entries[1].Value
	return geom.V(x.Number(), y.Number()), isCoordinate(x) && isCoordinate(y)
}

func (q Questions) named(name string, at expr.Pos) expr.Value {
	target, known := q.Lookup(name)
	if !known {
		names := q.Scene.TargetNames()
		if q.Kind != nil {
			names = slices.AppendSeq(names, maps.Keys(q.Kind.Fields))
			names = slices.DeleteFunc(names, func(name string) bool { return q.Kind.Builtin[name] != nil && name != "target" && name != "sender" })
		}
		advice := "; add it to the scene, where a kind to spawn needs only count: 0"
		if nearest, ok := problem.Nearest(name, names); ok {
			advice = `; did you mean "` + nearest + `"?`
		}
		expr.Fail(at, "there is no place, route, NPC, kind or group %q%s", name, advice)
	}
	if target.Type() == expr.Text {
		expr.Fail(at, "%s is %s, which is no target", name, expr.Describe(&q.Env, target))
	}
	return q.AsTarget(target, at)
}

// Lookup returns what a name stands for as a target: a claim, one of the NPC's own values or groups, or the scene's
// places, routes, kinds and NPCs.
func (q Questions) Lookup(name string) (expr.Value, bool) {
	if claim, ok := q.Claimed(q.Caller, name); ok {
		return claim, true
	}
	if q.Kind != nil {
		if x := q.Kind.Fields[name]; x != nil && q.Kind.Builtin[name] == nil {
			return x.Target(&q.Env), true
		}
	}
	if v := q.Scene.SharedVariable(name); v != nil {
		return v.Get(&q.View(ecs.Shared, v.Pos).Env), true
	}
	if target, ok := q.Scene.Names[name]; ok {
		return q.Env.Current(target), true
	}
	if index, ok := q.places.Added(name); ok {
		return q.Env.Current(expr.RefOf(expr.Place, index)), true
	}
	if id := q.Roster.Find(name); id != 0 {
		return q.Env.Current(id.Value()), true
	}
	if q.Kind != nil && q.Kind.Builtin[name] != nil {
		return q.Kind.Fields[name].Value(&q.Env), true
	}
	return expr.False, false
}

// Choose returns the one place, route, NPC or point that a target stands for, or false.
// With free, it chooses among a group's members that have room for a claim.
func (q Questions) Choose(target expr.Value, free bool, at expr.Pos) expr.Value {
	if target.Type() != expr.Group {
		if target = q.AsTarget(target, at); target.Type() != expr.Group {
			return target
		}
	}
	if free {
		return q.PickFree(q.Scene.Groups[target.Index()], q.Viewpoint(), func(expr.Value) bool { return true })
	}
	return q.Choice(q.Scene.Groups[target.Index()])
}

// Locate returns where a chosen target is: a place's centre, or the start of a route.
func (q Questions) Locate(target expr.Value) geom.Vec {
	switch i := target.Index(); target.Type() {
	case expr.Place:
		return q.World.Places[i].Center
	case expr.Route:
		return q.Scene.Routes[i].Points[0]
	case expr.NPC:
		if ecs.ID(i) == q.ID() {
			return q.Position()
		}
		if ecs.ID(i) == q.located.id {
			return q.located.at
		}
		if ecs.ID(i).IsThing() {
			if at, ok := q.imaginedPosition(ecs.ID(i)); ok {
				return at
			}
		}
		t, row := q.Previous.Locate(ecs.ID(i), model.BodyPart)
		return t.Position[row]
	}
	return target.Point()
}

// located is the NPC that a search has last come across, and where the copy of the previous tick has it. In a large
// scene that is in no cache of the CPU's, and it is most often asked for next.
type located struct {
	id ecs.ID
	at geom.Vec
}

func (q Questions) noteLocated(member expr.Value, at geom.Vec) {
	if id := ecs.IDOf(member); !id.IsThing() && id != q.ID() && q.clock.InJob && q.clock.Ticking {
		q.located = located{id, at}
	}
}

// VelocityOf returns the velocity of a chosen target, which is zero unless it is an NPC.
func (q Questions) VelocityOf(target expr.Value) geom.Vec {
	if id := ecs.IDOf(target); id != 0 {
		t, row := q.Previous.Locate(id, model.BodyPart)
		return t.Velocity[row]
	}
	return geom.Vec{}
}

// HeadingOf returns the way that a living NPC faces.
func (q Questions) HeadingOf(id ecs.ID) geom.Vec {
	t, row := q.Previous.Locate(id, model.BrainPart)
	return t.Heading[row]
}

// RadiusOf returns the radius of a chosen target's body, which is 0 unless it is an NPC.
func (q Questions) RadiusOf(target expr.Value) float64 {
	id := ecs.IDOf(target)
	if id == 0 {
		return 0
	}
	radius := q.KindOf(id).Body.Radius
	if radius.Shared() {
		return q.Measure(radius)
	}
	return q.View(id, radius.Pos).Radius()
}

// IsNear reports whether one chosen target is within a distance of another, with no wall between. If the distance
// is less than 0 the usual nearness counts: inside a place, or else touching.
func (q Questions) IsNear(who, goal expr.Value, within float64) bool {
	w := q.World
	if within < 0 && goal.Type() == expr.NPC && ecs.IDOf(who).IsThing() {
		if _, isBox := q.Box(who); isBox { // so that it holds both ways or neither
			who, goal = goal, who
		}
	}
	from, to := q.Locate(who), q.Locate(goal)
	if ecs.IDOf(goal).IsThing() {
		to, _ = q.outline(goal)
	}
	if within < 0 && goal.Type() == expr.Place {
		return w.Places[goal.Index()].Contains(w.Space.Toward(to, from))
	}
	if within < 0 {
		within = q.Nearness(who, goal)
	}
	return w.Space.Offset(from, to).Len2() <= within*within && q.exposedOn(q.GroundFrom(who).Grid, from, goal)
}

// Exposed reports whether no opaque wall of the NPC's stands between a point and the nearest edge of a chosen target, but for the wall
// that the target stands in.
func (q Questions) Exposed(from geom.Vec, target expr.Value) bool {
	return q.exposedOn(q.Grid(), from, target)
}

func (q Questions) exposedOn(grid *nav.Grid, from geom.Vec, target expr.Value) bool {
	if grid == nil {
		return true
	}
	w := q.World
	to, outline := q.outline(target)
	// Across a seam, the line is tested once from each end.
	return grid.Exposed(from, w.Space.Toward(from, to), outline) &&
		(w.Space.Edges != space.Wrap || grid.Exposed(w.Space.Toward(to, from), to, outline))
}

// outline returns the middle of a chosen target, and its shape about that.
func (q Questions) outline(target expr.Value) (geom.Vec, nav.Outline) {
	if box, ok := q.Box(target); ok {
		return box.Center(), nav.Outline{Half: box.Size().Scale(0.5)}
	}
	if target.Type() != expr.Place {
		return q.Locate(target), nav.Outline{Radius: q.RadiusOf(target)}
	}
	place := q.World.Places[target.Index()]
	if place.Radius > 0 {
		return place.Center, nav.Outline{Radius: place.Radius}
	}
	return place.Center, nav.Outline{Half: place.Bounds.Size().Scale(0.5)}
}

// Nearness returns how far from the middle of goal who usually counts as having arrived. For a [Questions.Box]
// that depends on where who is, and is exact only as to whether it has.
func (q Questions) Nearness(who, goal expr.Value) float64 {
	if ecs.IDOf(goal).IsThing() { // tested here too, since a call would slow down every walker
		if box, ok := q.Box(goal); ok {
			from := q.World.Space.Toward(box.Center(), q.Locate(who))
			return from.Dist(box.Center()) - from.Dist(box.Clamp(from)) + q.RadiusOf(who) + Touching
		}
	}
	if goal.Type() != expr.Place {
		return q.RadiusOf(who) + q.RadiusOf(goal) + Touching
	}
	size := q.World.Places[goal.Index()].Bounds.Size()
	return float64(min(size.X, size.Y) / 2)
}
