package systems

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// steerPlainly steers those of a batch of rows in the open that need no expression for it: they have no behaviours, and go
// to a place or nowhere. It returns the others.
func steerPlainly(a *agent.Context, body *steer.Body, traits *motionTraits, from, to int) (others expr.Rows) {
	t, places := a.Table, a.World.Places
	moving, others := settleRows(t, from, to, places, body.Speed)
	if !traits.allPlain {
		for i, brain := range t.Brain[from:to] {
			for j := range brain.Slots {
				others |= expr.RowIf(!traits.plain[brain.Slots[j].Node], i)
			}
		}
	}
	if a.World.Space.Edges == space.Wrap {
		return others | moving
	}
	positions, velocities, headings, requests, out := t.Position[from:to], t.Velocity[from:to], t.Heading[from:to], t.Path[from:to], t.Steering[from:to]
	for rows := moving &^ others; rows != 0; rows = rows.Rest() {
		i := rows.First()
		body.Pos, body.Vel, body.Heading = positions[i], velocities[i], headings[i]
		if goal := &requests[i].Goal; goal.Type == expr.Place {
			out[i].Force = steer.Walk(body, places[goal.Value().Index()].Center, 0)
		} else {
			out[i].Force = steer.Brake(body)
		}
	}
	return others
}

// settleRows writes a Steering with no force for a batch of rows. That will do for those at rest who have no goal, or have arrived in
// the very middle of their place. It returns those who are not, and those whose goal is no place.
func settleRows(t *ecs.Table, from, to int, places []*ecs.Place, speed float64) (moving, others expr.Rows) {
	const there = 1e-10 // nearer than steer.Walk ever tries to get
	requests := t.Path[from:to]
	positions, velocities, out := t.Position[from:][:len(requests)], t.Velocity[from:][:len(requests)], t.Steering[from:][:len(requests)]
	for i := range requests {
		request, moves := &requests[i], anyOf(velocities[i])
		if request.Goal.Type == expr.Place {
			moves |= bit(places[request.Goal.Value().Index()].Center.Sub(positions[i]).Len2() > there*there) | bit(!request.Arrived)
		} else if request.Goal.Type != expr.Nil {
			others |= expr.RowIf(true, i)
		}
		s := &out[i]
		s.Force, s.Speed, s.Route, s.Facing, s.Exact, s.Settled = geom.Vec{}, speed, 0, false, true, moves == 0
		moving = moving*2 + expr.RowIf(moves != 0, 0)
	}
	return moving.Reversed(len(requests)), others
}
