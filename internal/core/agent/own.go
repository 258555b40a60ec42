package agent

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/steer"
)

// Put places the NPC at a point, or as near it as its body fits. A thing fits anywhere in the world.
func Put(a *Context, at geom.Vec) {
	w := a.World
	if a.Kind.Thing != nil {
		a.Table.Position[a.Row], _ = w.Space.Confine(at, geom.Vec{}, 0)
		return
	}
	at, _ = w.Space.Confine(at, geom.Vec{}, a.Radius())
	if grid := a.Grid(); grid != nil {
		if fit, ok := grid.NearestFit(at, a.Radius()); ok {
			at = fit
		}
	}
	a.Table.Position[a.Row] = at
	for _, thing := range a.carried.Loads[a.ID()] {
		t, row := w.Locate(thing)
		t.Position[row] = at
		a.changes.Note(thing)
	}
}

// FollowBrain calls [RequestPath] if the NPC's brain has changed since the last call.
func FollowBrain(a *Context) {
	if a.Changed {
		a.Changed = false
		RequestPath(a)
	}
}

// RequestPath points the NPC's PathRequest at the goal of its innermost action that has one.
// A path to the same goal is kept.
func RequestPath(a *Context) {
	request := &a.Table.Path[a.Row]
	way := request.Way
	for i := range slices.Backward(a.Slots) {
		slot := &a.Slots[i]
		if !slot.Going() {
			continue
		}
		if w := a.World; way == nil && (w.Grid != nil || w.Graph != nil) {
			way = a.Worker.ways.New()
		}
		// A path that ends short of its goal may not be near enough for another action.
		if way != nil && (slot.Goal != request.Goal || slot.Node != request.Node && endsShort(way)) {
			way.Reset()
			way.Asked = a.Now
		}
		*request = ecs.PathRequest{Goal: slot.Goal, Within: -1, Way: way, Node: slot.Node, Slot: int16(i), Arrived: slot.Arrived}
		return
	}
	if way != nil {
		way.Reset()
	}
	*request = ecs.PathRequest{Way: way}
}

// FollowRoute returns the force that takes the NPC along a route from a given progress, and has the routes system advance it.
func FollowRoute(a *Context, body *steer.Body, route int, legs, offset float64) geom.Vec {
	a.Table.Steering[a.Row].Route, a.Table.Progress[a.Row].Legs = int32(route)+1, legs
	return a.Scene.Routes[route].Lane.Follow(body, legs, offset)
}

func endsShort(way *ecs.Way) bool {
	return len(way.Points) > 0 && way.Points[len(way.Points)-1] != way.To
}
