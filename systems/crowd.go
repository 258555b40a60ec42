package systems

import (
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/steer"
)

// solids hands the solid bodies to a [crowd.Crowd], which resolves their jams. The movement system then moves them through it.
// It is two systems: the first describes each body, and the second works on the whole crowd.
//
// It reads Position, Velocity, Heading, Steering and Progress, and writes crowd.State, PathRequest and Brain.
type solids struct {
	controls *state.Controls
	shared   *state.Solids

	kinds []*model.Kind // those that may be solid
	crowd crowd.Crowd
	// members has the ids of each of the kinds, one after another, and ids the same in order.
	members, ids []int32
	paths        [][2]geom.Vec // by body, for one that has no Way
	workers      []solidsScratch
	job          core.Job
}

type solidsScratch struct {
	crowd.Scratch
	bodies []int32
	rows   []int
}

func newSolids(w *core.World) *solids {
	s := &solids{controls: ark.GetResource[state.Controls](w.Ark), shared: ark.GetResource[state.Solids](w.Ark)}
	s.crowd.Space, s.crowd.Rate = w.Space, w.Rate
	for _, k := range w.Scene.Kinds {
		if k.MaybeSolid() {
			s.kinds = append(s.kinds, k)
		}
	}
	s.job = core.Job{For: func(t *ecs.Table) bool { return w.Scene.KindOf(t).MaybeSolid() }, Run: s.describeRows, Skips: state.Failed, Grain: 4 * heavyGrain}
	return s
}

// describeAll is the first system.
func (s *solids) describeAll(w *core.World) error {
	count, same := 0, true
	for _, k := range s.kinds {
		for _, id := range w.Members(k) {
			if count == len(s.members) {
				s.members = append(s.members, 0)
			}
			same, s.members[count] = same && s.members[count] == int32(id), int32(id)
			count++
		}
	}
	if s.members = s.members[:count]; !same || count != len(s.ids) {
		s.ids = append(s.ids[:0], s.members...)
		slices.Sort(s.ids)
	}
	s.crowd.Begin(w.Tick, s.ids)
	s.paths = slab.Resized(s.paths, count)
	return w.Each(&s.job)
}

func (s *solids) describeRows(a *agent.Context, from, to int) {
	states := s.shared.In(a.Table)
	for row := from; row < to; row++ {
		if a.Bind(row); a.IsHalted(a.ID(), state.Frozen) { // an error has been reported for it already
			_ = a.Catch(func() { s.describeRow(a, &states[row]) })
		} else {
			s.describeRow(a, &states[row])
		}
	}
}

func (s *solids) describeRow(a *agent.Context, own *crowd.State) {
	if !a.Kind.Body.Solid.Holds(&a.Env) {
		*own = crowd.State{}
		return
	}
	i := s.crowd.Find(int32(a.ID()))
	b := &s.crowd.Bodies[i]
	*b = crowd.Body{}
	b.ID, b.Grid, b.State, b.Path = int32(a.ID()), a.Grid(), own, s.paths[i][:0]
	s.describe(a, b)
	s.crowd.Note(i)
}

// Update is the second system.
func (s *solids) Update(w *core.World) error {
	for len(s.workers) < w.Workers() {
		s.workers = append(s.workers, solidsScratch{})
	}
	c := &s.crowd
	s.shared.GaveUp, s.shared.Debt = nil, c.Update(s.shared.Debt)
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
	_, b.Player = s.controls.ByNPC[a.ID()]
	if b.Player = b.Player || a.Program.Root == nil && a.IsMovedByGame(); !b.Player {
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
		if touching := crowd.Touching * (b.Radius + a.Ask.RadiusOf(goal)); b.Goal.Within < touching && s.crowd.Find(b.Goal.Body) >= 0 {
			b.Goal.Within, b.Arrived = touching, b.Arrived || a.World.Space.Dist(b.Pos, b.Goal.At) <= touching // it can get no nearer
		}
	case goal.Type() == expr.Route:
		route := a.Scene.Routes[goal.Index()]
		b.Goal.Kind, b.Goal.Within = crowd.RouteGoal, route.Radius
		if int(a.Table.Steering[a.Row].Route) == goal.Index()+1 { // it has joined the route, and its Way is out of date
			leg := math.Floor(a.Table.Progress[a.Row].Legs)
			if b.Goal.At = route.Lane.Point(leg + 2); route.Lane.Done(leg + 1) {
				b.Goal.Kind = crowd.AreaGoal
			}
			b.Path, b.OnRoute = append(b.Path, route.Lane.Point(leg+1), b.Goal.At), true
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
		b.Path = append(b.Path, a.World.Space.Toward(b.Pos, b.Goal.At))
	} else {
		b.Path = way.Points[min(way.Next, len(way.Points)):]
	}
}

// move moves the bodies in some rows that are solid now among those around them, and returns the other rows.
func (s *solids) move(a *agent.Context, first int, rows expr.Rows) (others expr.Rows) {
	scratch := &s.workers[a.Worker.Index]
	scratch.bodies, scratch.rows = scratch.bodies[:0], scratch.rows[:0]
	for ; rows != 0; rows = rows.Rest() {
		i := rows.First()
		if body := s.crowd.Find(int32(a.Table.Identity[first+i].ID)); body >= 0 {
			scratch.bodies, scratch.rows = append(scratch.bodies, body), append(scratch.rows, first+i)
		} else {
			others |= 1 << i
		}
	}
	s.crowd.Move(scratch.bodies, &scratch.Scratch, func(i int, body *steer.Body) { place(a, scratch.rows[i], body) })
	return others
}

// gathered reports whether the bound NPC has arrived by joining the crowd round the point that it goes to.
func (s *solids) gathered(a *agent.Context) bool {
	i := s.crowd.Find(int32(a.ID()))
	return i >= 0 && s.crowd.Bodies[i].State.Gathered
}
