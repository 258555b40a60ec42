package systems

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// walkRows is steerOne for walkers in the open. It evaluates nothing for those whose goal is a place, or who have none.
func walkRows(a *agent.Context, body *steer.Body, from, to int) {
	w, t := a.World, a.Table
	var busy rowSet
	for ; from < to; from += len(busy.rows) {
		end := min(from+len(busy.rows), to)
		positions, velocities, headings := t.Position[from:end], t.Velocity[from:end], t.Heading[from:end]
		requests, out := t.Path[from:end], t.Steering[from:end]
		findBusy(&busy, t, from, end, w.Places, body.Speed)
		for _, i := range busy.list() {
			body.Pos, body.Vel, body.Heading = positions[i], velocities[i], headings[i]
			if goal := &requests[i].Goal; goal.Type == expr.Place && w.Space.Edges != space.Wrap {
				out[i].Force = steer.Walk(body, w.Places[goal.Value().Index()].Center, 0)
			} else {
				a.Bind(from + int(i))
				steerOne(a, body, nil, nil)
			}
		}
	}
}

// findBusy writes a Steering with no force for some walkers, and picks those for whom that will not do: all but those
// at rest who have no goal, or have arrived in the very middle of their place.
func findBusy(busy *rowSet, t *ecs.Table, from, to int, places []*ecs.Place, speed float64) {
	const there = 1e-10 // nearer than steer.Walk ever tries to get
	requests := t.Path[from:to]
	positions, velocities, out := t.Position[from:][:len(requests)], t.Velocity[from:][:len(requests)], t.Steering[from:][:len(requests)]
	count := 0
	for i := range requests {
		request, busyBits := &requests[i], anyOf(velocities[i])
		if request.Goal.Type == expr.Place {
			busyBits |= bit(places[request.Goal.Value().Index()].Center.Sub(positions[i]).Len2() > there*there) | bit(!request.Arrived)
		} else {
			busyBits |= bit(request.Goal.Type != expr.Nil)
		}
		s := &out[i]
		s.Force, s.Speed, s.Route, s.Facing, s.Exact, s.Settled = geom.Vec{}, speed, 0, false, true, busyBits == 0
		count = busy.putIf(count, i, busyBits)
	}
	busy.count = count
}
