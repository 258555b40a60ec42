package systems

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// movement advances bodies, stops them at walls, and notes who has arrived.
//
// It reads Steering, and writes Position, Velocity, Heading, Contact, PathRequest and Brain.
type movement struct {
	job    core.Job
	traits []motionTraits // by kind
	crowd  *solids
}

func newMovement(w *core.World, c *solids) *movement {
	s := &movement{traits: traitsOf(w), crowd: c}
	s.job = core.Job{Run: s.run, Grain: lightGrain}
	if len(c.kinds) > 0 {
		s.job.Grain = heavyGrain / 2
	} else if w.Grid != nil {
		s.job.Grain = 4 * heavyGrain
	}
	return s
}

func (s *movement) Update(w *core.World) error { return w.Each(&s.job) }

func (s *movement) run(a *agent.Context, from, to int) {
	if a.Bind(from); sameBodies(a.Kind) {
		loadLimits(a, &a.Body)
	}
	clear(a.Table.Contact[from:to])
	solid, goes := a.Kind.MaybeSolid(), s.traits[a.Kind.Index].goes
	for ; from < to; from += expr.BatchSize {
		moving := findMoving(a.Table.Steering[from:min(from+expr.BatchSize, to)], a.Table.Velocity[from:])
		free := moving
		if goes && !s.traits[a.Kind.Index].inTheOpen {
			prefetchGoals(a, from, moving)
		}
		if solid {
			free = s.crowd.move(a, from, moving)
		}
		tryRows(a, from, free, func(rows expr.Rows) { moveFreely(a, from, rows) })
		if goes {
			tryRows(a, from, moving, func(rows expr.Rows) { s.noteArrivals(a, from, rows) })
		}
	}
}

func findMoving(steerings []ecs.Steering, velocities []geom.Vec) (moving expr.Rows) {
	velocities = velocities[:len(steerings)]
	for i := range steerings {
		asked := &steerings[i]
		moving = moving*2 + expr.RowIf(bit(!asked.Settled)|anyOf(asked.Force)|anyOf(velocities[i]) != 0, 0)
	}
	return moving.Reversed(len(steerings))
}

// moveFreely advances bodies that pass through each other. Their rows are counted from first.
func moveFreely(a *agent.Context, first int, rows expr.Rows) {
	w, t, body, same := a.World, a.Table, &a.Body, sameBodies(a.Kind)
	positions, velocities, headings, steerings := t.Position[first:], t.Velocity[first:], t.Heading[first:], t.Steering[first:]
	for ; rows != 0; rows = rows.Rest() {
		i := rows.First()
		asked := &steerings[i]
		if anyOf(asked.Force)|anyOf(velocities[i]) == 0 {
			continue
		}
		if !same {
			a.Bind(first + i)
			loadLimits(a, body)
		}
		if body.Pos, body.Vel, body.Heading, body.Speed = positions[i], velocities[i], headings[i], asked.Speed; asked.Facing {
			body.Strafe(asked.Force)
		} else {
			body.Move(asked.Force)
		}
		if w.Grid != nil || !w.Space.Inside(body.Pos, body.Radius) {
			place(a, first+i, body)
		} else {
			positions[i], velocities[i], headings[i] = body.Pos, body.Vel, body.Heading
		}
	}
}

// place ends the move of a row's body at the walls, and stores it.
func place(a *agent.Context, row int, body *steer.Body) {
	w, t := a.World, a.Table
	t.Contact[row].Wall = collide(w, a.GridOf(t.Identity[row].ID), body, t.Position[row])
	t.Position[row], t.Velocity[row], t.Heading[row] = body.Pos, body.Vel, body.Heading
}

// noteArrivals keeps up who is at the goal of their `go`. Routes have a system of their own.
func (s *movement) noteArrivals(a *agent.Context, first int, rows expr.Rows) {
	t, places, wraps := a.Table, a.World.Places, a.World.Space.Edges == space.Wrap
	requests, positions := t.Path[first:], t.Position[first:]
	for ; rows != 0; rows = rows.Rest() {
		i := rows.First()
		request, arrived := &requests[i], false
		switch goal, whole := &request.Goal, request.Way == nil || !request.Way.Partial; {
		case whole && goal.Type == expr.Place && request.Within < 0 && !wraps:
			arrived = places[goal.Value().Index()].Contains(positions[i])
		case whole && (goal.Type == expr.Nil || goal.Type == expr.Route):
			continue
		default:
			a.Bind(first + i)
			arrived = hasArrived(a, request, s.crowd)
		}
		if arrived != request.Arrived {
			request.Arrived, t.Brain[first+i].Slots[request.Slot].Arrived = arrived, arrived
		}
	}
}

// collide stops a move from start at the walls and the world's edges, and reports whether any was in its way.
func collide(w *ecs.World, grid *nav.Grid, body *steer.Body, start geom.Vec) (stopped bool) {
	if grid != nil && w.Space.Edges == space.Wrap {
		stopped = slideRound(w, grid, body, start)
	} else if grid != nil {
		stopped = slide(w, grid, body, start, geom.Vec{})
	}
	before := body.Pos
	body.Pos, body.Vel = w.Space.Confine(body.Pos, body.Vel, body.Radius)
	return stopped || w.Space.Edges == space.Wall && body.Pos != before && body.Pos.Dist(before) > 1e-9
}

// slideRound is slide for a world that wraps, where the walls beyond a seam count too.
func slideRound(w *ecs.World, grid *nav.Grid, body *steer.Body, start geom.Vec) (met bool) {
	size := w.Space.Size
	if step := body.Pos.Sub(start); step.Len() > w.Space.Horizon() { // so that it meets no seam twice
		body.Pos = start.Add(step.Limit(w.Space.Horizon()))
	}
	if w.Space.Inside(start, body.Radius) && w.Space.Inside(body.Pos, body.Radius) {
		if met = slide(w, grid, body, start, geom.Vec{}); !met || w.Space.Inside(body.Pos, body.Radius) {
			return met
		}
	}
	// What one copy of the map turns aside may then meet another.
	seam := geom.V(math.Copysign(size.X, size.X-start.X-start.X), math.Copysign(size.Y, size.Y-start.Y-start.Y))
	for range 3 {
		stopped := false
		for _, shift := range [...]geom.Vec{{}, {X: seam.X}, {Y: seam.Y}, seam} {
			stopped = slide(w, grid, body, start, shift) || stopped
		}
		if !stopped {
			return met
		}
		met = true
	}
	body.Pos, body.Vel = start, geom.Vec{}
	return true
}

// slide stops a move from start at the walls that would be in its way if it were shifted, and reports whether
// there are any. The velocity loses what they take.
func slide(w *ecs.World, grid *nav.Grid, body *steer.Body, start, shift geom.Vec) bool {
	if body.Pos == start && shift != (geom.Vec{}) {
		return false
	}
	from := start.Add(shift)
	end, normal := grid.Move(from, body.Pos.Sub(start), body.Radius)
	if normal == (geom.Vec{}) && end != from {
		return false
	}
	before, vel := body.Pos, end.Sub(from).Scale(w.Rate)
	body.Pos, body.Vel = end.Sub(shift), vel.Sub(normal.Scale(min(vel.Dot(normal), 0)))
	return body.Pos.Dist(before) > 1e-9
}

// hasArrived reports whether the bound NPC is at its goal, in the crowd round it, or at the end of a path that leads only near it.
func hasArrived(a *agent.Context, request *ecs.PathRequest, crowd *solids) bool {
	if way := request.Way; way != nil && way.Partial {
		return isAtEnd(a, way) || request.Goal.Type != expr.Route && isThere(a, request)
	}
	return isThere(a, request) || crowd.gathered(a)
}

// isThere reports whether the bound NPC is at the goal of its request.
func isThere(a *agent.Context, request *ecs.PathRequest) bool {
	goal, within := request.Goal.Value(), request.Within
	if goal.Type() == expr.NPC && !a.Roster.Alive(ecs.IDOf(goal)) {
		return false
	}
	if within >= 0 {
		within = max(within+1e-6, 0.005) // bodies stop no more exactly than this, and `within = 0` must be met
	}
	return a.Ask.IsNear(a.ID().Value(), goal, within)
}

// isAtEnd reports whether the bound NPC has walked its path to the end. A body that others
// or its steering behaviours push about need only touch that point.
func isAtEnd(a *agent.Context, way *ecs.Way) bool {
	near := 0.01
	if a.Kind.MaybeSolid() || !a.Table.Steering[a.Row].Exact || a.IsMovedByGame() {
		near = a.Radius() + agent.Touching
	}
	at, end := a.Position(), way.Points[len(way.Points)-1]
	return at.Dist(end) <= near && (a.World.Grid == nil || a.Grid().Sees(at, end))
}
