package ecs

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// PathRequest is where the innermost action with a `go` wants the NPC. If none does, it is zero
// but for an empty Way that it may keep.
type PathRequest struct {
	Goal expr.Flat
	// Within is the action's `within` as last worked out, or less than 0 without one.
	Within float64
	// Way is nil where there is no grid or graph to search.
	Way *Way
	// Node and Slot are the action's. Arrived mirrors its slot, so that moving need not read the Brain.
	Node    int32
	Slot    int16
	Arrived bool
}

// Way is a path, or the wait for one.
type Way struct {
	// Asked is the tick since which the NPC has waited for a search, or from which it will, or 0. It keeps to an old path meanwhile.
	Asked int32
	// To is where the goal was when the path was found.
	To     geom.Vec
	Points []geom.Vec
	// The NPC is on the leg from From to Points[Next].
	From geom.Vec
	Next int
	// Partial is whether there is no way, and the path ends as near as there is one, for an action with `or_near`.
	Partial bool
}

// Reset empties the way, and keeps its memory for the next path.
func (w *Way) Reset() { *w = Way{Points: w.Points[:0]} }

// Steering is what the steer phase hands to the move phase. Nothing in it outlasts the tick.
type Steering struct {
	Force geom.Vec
	Speed float64 // top speed
	// Route is 1 + the index of the route that the NPC follows, or 0.
	Route int32
	// Facing is whether its heading has been turned toward a target, and so does not follow its motion.
	Facing bool
	// Exact is whether Force asks for a velocity in this very tick, as `go` and braking do.
	Exact bool
	// Settled is whether the move phase can pass it over, unless it has a force or a velocity.
	Settled bool
}

// Contact is what an NPC's body met in its latest move.
type Contact struct {
	// Wall is whether a wall, or the edge of the world, stopped or turned it.
	Wall bool
}

// Progress is how far an NPC is along the routes that it has joined. In a scene without routes NPCs lack it.
type Progress struct {
	// Routes changes only in the move phase.
	Routes []RouteProgress
	// Legs goes with Steering.Route: it is the progress from which the NPC steers in this tick.
	Legs float64
}

// RouteProgress counts the legs done of one route.
type RouteProgress struct {
	Route int32
	// Followed is the last tick in which the NPC followed it.
	Followed int32
	Legs     float64
}

// Control is how a person steers an NPC: along Direction, or if ToGoal, to Goal.
type Control struct {
	Direction, Goal geom.Vec
	ToGoal          bool
}
