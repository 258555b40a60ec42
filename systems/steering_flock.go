package systems

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// flockBatch steers rows of NPCs that flock alike. It takes one behaviour at a time for all of them, which is several
// times faster than steerOne and gives the same bits. Each worker has one.
type flockBatch struct {
	near         [expr.BatchSize]space.Neighbours
	idle, driven [expr.BatchSize]bool // as in blend
}

// flocks reports whether a flockBatch can steer those whose only motion is m: they flock, and only blend.
func flocks(m *model.Motion) bool {
	return m != nil && m.Face == nil && (m.Speed == nil || m.Speed.Shared()) &&
		slices.ContainsFunc(m.Steer, func(s model.Steer) bool { return s.React != nil }) &&
		!slices.ContainsFunc(m.Steer, func(s model.Steer) bool { return s.Priority != nil })
}

// onlyMotion returns the node of a row's one active motion. It returns 0 if there are more, or none, or a `go`.
func onlyMotion(a *agent.Context, row int, goes bool) (node int32) {
	slots, motions := a.Table.Brain[row].Slots, a.Kind.Motions
	for i := range slots {
		if active := slots[i].Node; motions[active] != nil {
			if node != 0 {
				return 0
			}
			node = active
		}
	}
	if goes && a.Table.Path[row].Goal.Type != expr.Nil {
		return 0
	}
	return node
}

// steer writes the Steering of some rows, given a body with their limits.
func (f *flockBatch) steer(a *agent.Context, body *steer.Body, motion *model.Motion, from, to int) {
	t := a.Table
	if a.Bind(from); motion.Speed != nil {
		body.Speed = a.Measure(motion.Speed)
	}
	out, speed := t.Steering[from:to], body.Speed
	for i := range out {
		s := &out[i]
		s.Force, s.Speed, s.Route, s.Facing, s.Exact, s.Settled = geom.Vec{}, speed, 0, false, false, false
		if a.World.Grid != nil {
			body.Pos, body.Speed = t.Position[from+i], speed
			s.Speed = underfoot(a.GridOf(t.Identity[from+i].ID), body)
		}
	}
	f.idle, f.driven = [expr.BatchSize]bool{}, [expr.BatchSize]bool{}

	var gathered *model.Gathering
	for i := range motion.Steer {
		s := &motion.Steer[i]
		if a.Bind(from); s.React != nil && s.When == nil && (s.Weight == nil || s.Weight.Shared()) &&
			(s.Gathering == gathered || a.Ask.NeighboursOfRows(s.Gathering, from, f.near[:to-from])) {
			gathered = s.Gathering
			f.react(a, body, s, from, out)
		} else {
			f.ask(a, body, s, from, out)
		}
	}
	for i := range out {
		if f.idle[i] && !f.driven[i] {
			body.Vel = t.Velocity[from+i]
			out[i].Force, out[i].Exact = brakeLast(body, nil, out[i].Force)
		}
	}
}

// react adds a reaction to the sums that have been gathered.
func (f *flockBatch) react(a *agent.Context, body *steer.Body, s *model.Steer, from int, out []ecs.Steering) {
	t, radius, weight, tick := a.Table, s.Gathering.Radius.Number(&a.Env), weightOf(a, s), body.Tick
	positions, velocities, headings := t.Position[from:][:len(out)], t.Velocity[from:][:len(out)], t.Heading[from:][:len(out)]
	body.Tick = weightedTick(tick, weight)
	for i := range out {
		body.Pos, body.Vel, body.Heading, body.Speed = positions[i], velocities[i], headings[i], out[i].Speed
		if force, active := s.React(body, &f.near[i], radius); active && weight != 0 {
			out[i].Force, f.driven[i] = out[i].Force.Add(force.Scale(weight)), true
		} else {
			f.idle[i] = true
		}
	}
	body.Tick = tick
}

// ask adds any behaviour.
func (f *flockBatch) ask(a *agent.Context, body *steer.Body, s *model.Steer, from int, out []ecs.Steering) {
	for i := 0; i < len(out); i++ {
		a.Try(func() {
			for ; i < len(out); i++ {
				if a.Bind(from + i); a.IsHalted(a.ID(), state.Frozen) {
					continue
				}
				loadState(a, body, out[i].Speed)
				if force, active := weigh(a, body, s); active {
					out[i].Force, f.driven[i] = out[i].Force.Add(force), f.driven[i] || !s.Guard
				} else {
					f.idle[i] = true
				}
			}
		})
	}
}
