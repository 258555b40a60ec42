package systems

import (
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/steer"
)

// solids hands the solid bodies to a [crowd.Crowd], which resolves their jams. The movement system then moves them through it.
//
// It reads Position, Velocity, Heading, Steering and Progress, and writes crowd.State, PathRequest and Brain.
type solids struct {
	controls *state.Controls
	shared   *state.Solids

	kinds   []*model.Kind // those that may be solid
	crowd   crowd.Crowd
	ids     []ecs.ID
	byID    []int32    // an index into the crowd's bodies, or -1; up to date only for the living of kinds
	points  []geom.Vec // holds the paths of the bodies that have no Way
	workers []crowd.Scratch
}

func newSolids(w *core.World) *solids {
	s := &solids{controls: ark.GetResource[state.Controls](w.Ark), shared: ark.GetResource[state.Solids](w.Ark)}
	s.crowd.Space, s.crowd.Rate = w.Space, w.Rate
	for _, k := range w.Scene.Kinds {
		if k.MaybeSolid() {
			s.kinds = append(s.kinds, k)
		}
	}
	return s
}

func (s *solids) Update(w *core.World) error {
	for len(s.workers) < w.Workers() {
		s.workers = append(s.workers, crowd.Scratch{})
	}
	for len(s.byID) <= int(w.LastID()) {
		s.byID = append(s.byID, -1)
	}
	c := &s.crowd
	c.Bodies, s.ids, s.points, s.shared.GaveUp = c.Bodies[:0], s.ids[:0], s.points[:0], nil
	for _, k := range s.kinds {
		s.ids = append(s.ids, w.Members(k)...)
	}
	slices.Sort(s.ids)
	var table *ecs.Table
	var states []crowd.State
	for _, id := range s.ids {
		a := w.Agent(id)
		if a.Table != table {
			table, states = a.Table, s.shared.In(a.Table)
		}
		if a.Kind.Body.Solid.Holds(&a.Env) {
			s.byID[id] = int32(len(c.Bodies))
			c.Bodies = append(c.Bodies, crowd.Body{ID: int32(id), Grid: a.Grid(), State: &states[a.Row]})
			s.describe(a, &c.Bodies[len(c.Bodies)-1])
		} else {
			s.byID[id], states[a.Row] = -1, crowd.State{}
		}
	}
	s.shared.Debt = c.Update(w.Tick, s.shared.Debt)
	for _, news := range c.News {
		s.tell(w.Agent(ecs.ID(c.Bodies[news.Body].ID)), news)
	}
	return nil
}

// describe fills in the body of the bound NPC.
func (s *solids) describe(a *agent.Context, b *crowd.Body) {
	asked := &a.Table.Steering[a.Row]
	loadLimits(a, &b.Body)
	loadState(a, &b.Body, asked.Speed)
	b.Priority, b.Steering, b.Facing = evalPriority(a, a.Kind.Body.Priority), asked.Force, asked.Facing
	if asked.Exact {
		b.Want = b.WantNow(asked.Force)
	} else {
		b.Want, b.Blended = b.WantSoon(asked.Force), true
	}
	if _, b.Player = s.controls.ByNPC[a.ID()]; !b.Player {
		s.describeGoal(a, b)
	}
}

// describeGoal fills in where the bound NPC's `go` leads it, if anywhere.
func (s *solids) describeGoal(a *agent.Context, b *crowd.Body) {
	request := &a.Table.Path[a.Row]
	goal := request.Goal.Value()
	if goal.Type() == expr.Nil || goal.Type() == expr.NPC && !a.Roster.Alive(ecs.IDOf(goal)) {
		return
	}
	b.Goal, b.Arrived = crowd.Goal{Kind: crowd.AreaGoal, At: a.Ask.Destination(goal), Within: request.Within}, request.Arrived
	box, isBox := a.Ask.Box(goal)
	switch way := request.Way; {
	case way != nil && way.Partial:
		b.Goal.At, b.Goal.Within = way.Points[len(way.Points)-1], b.Radius+agent.Touching
	case isBox && request.Within < 0:
		b.Box = box.Grow((b.Radius + agent.Touching) / math.Sqrt2) // so that its corners are near enough too
	case goal.Type() == expr.NPC:
		b.Goal.Kind, b.Goal.Body = crowd.BodyGoal, int32(goal.Index())
	case goal.Type() == expr.Route:
		route := a.Scene.Routes[goal.Index()]
		b.Goal.Kind, b.Goal.Within = crowd.RouteGoal, route.Radius
		if int(a.Table.Steering[a.Row].Route) == goal.Index()+1 { // it has joined the route, and its Way is out of date
			leg := math.Floor(a.Table.Progress[a.Row].Legs)
			if b.Goal.At = route.Lane.Point(leg + 2); route.Lane.Done(leg + 1) {
				b.Goal.Kind = crowd.AreaGoal
			}
			b.Path, b.OnRoute = s.path(route.Lane.Point(leg+1), b.Goal.At), true
			return
		}
	case request.Within >= 0:
	case goal.Type() == expr.Point:
		b.Goal.Kind, b.Goal.Within = crowd.PointGoal, a.Ask.Nearness(a.ID().Value(), goal)
	default:
		place := a.World.Places[goal.Index()]
		if b.Goal.Within = place.Radius; place.Radius == 0 {
			b.Box = place.Bounds
		}
	}
	if way := request.Way; way == nil {
		b.Path = s.path(a.World.Space.Toward(b.Pos, b.Goal.At))
	} else {
		b.Path = way.Points[min(way.Next, len(way.Points)):]
	}
}

// path returns a copy of points that lasts for the tick.
func (s *solids) path(points ...geom.Vec) []geom.Vec {
	s.points = append(s.points, points...)
	return s.points[len(s.points)-len(points):]
}

// move moves a body that may be solid among those around it.
func (s *solids) move(a *agent.Context, body *steer.Body, asked *ecs.Steering) {
	if self := s.byID[a.ID()]; self >= 0 {
		*body = s.crowd.Move(self, &s.workers[a.Worker.Index])
	} else {
		advance(body, asked.Force, asked)
	}
}

// gathered reports whether the bound NPC has arrived by joining the crowd round the point that it goes to.
func (s *solids) gathered(a *agent.Context) bool {
	return a.Kind.MaybeSolid() && s.byID[a.ID()] >= 0 && s.crowd.Bodies[s.byID[a.ID()]].State.Gathered
}
