package systems

import (
	"math"
	"slices"
	"sync/atomic"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
)

// roundSize is how many requests are handed to the workers at a time.
const roundSize = 64

// pathfinding serves the requests for paths, oldest first, until the tick's budget of work is spent.
//
// The workers search ahead of the budget, and the answers are then handed out in order for as long as it lasts.
// An answer beyond it is thrown away, so the number of workers makes no difference.
// A request whose field has yet to reach it holds up the queue, and the budget goes to that field.
//
// It reads Position and Progress, and writes PathRequest and Brain.
type pathfinding struct {
	owed    *state.PathBudget
	charges *state.PathCharges

	listing  core.Job
	waiting  []*[]uint64 // by worker, as in queue
	fields   fields
	job      core.Job
	queue    []uint64 // the tick of asking above the NPC's id, so that plain order is the order of service
	round    [roundSize]search
	points   slab.Slab[geom.Vec]
	budget   int
	finished atomic.Int64 // the work of this round's finished searches
}

// A search is one request on its way through a round.
type search struct {
	npc    ecs.ID
	ground ecs.Ground
	query  nav.Query
	goal   expr.Flat
	target ecs.ID // the goal, if that is an NPC or a thing
	asked  int32

	done       bool
	field      int       // that gave the path or, unless it is done, has to grow first; or noField
	served     nav.Query // the query, or one to where its target was
	failure    nav.Failure
	partial    bool
	cost       float64
	work       int
	searchWork int
	walk       []geom.Vec
}

// newPathfinding also prepares the views of the grid that anybody may search, so that no tick stalls for that.
func newPathfinding(w *core.World) *pathfinding {
	for _, origin := range w.Scene.Origins {
		if w.Grid != nil && w.Graph == nil && travels(origin.Kind) {
			w.Grid.View(origin.View).Prepare(0)
		}
	}
	s := &pathfinding{owed: ark.GetResource[state.PathBudget](w.Ark), charges: ark.GetResource[state.PathCharges](w.Ark)}
	s.fields.budget = s.owed
	goes := make([]bool, len(w.Scene.Kinds))
	for i, k := range w.Scene.Kinds {
		goes[i] = travels(k)
	}
	s.listing = core.Job{For: func(t *ecs.Table) bool { return goes[t.Kind.Index] }, Run: s.list, Grain: lightGrain}
	s.job = core.Job{Run: s.searchAhead, Grain: 4}
	return s
}

func travels(k *model.Kind) bool {
	return slices.ContainsFunc(k.Brain.Nodes[1:], func(n *decide.Node) bool { return n.Action != nil && n.Action.Go != nil })
}

func (s *pathfinding) Update(w *core.World) error {
	s.queue = s.queue[:0]
	for _, list := range s.waiting {
		s.queue = append(s.queue, *list...)
	}
	s.queue = slices.DeleteFunc(s.queue, func(key uint64) bool { return w.Agent(0).IsHalted(ecs.ID(key&math.MaxInt32), state.Frozen) })
	slices.Sort(s.queue)
	var alone search // the last that no field served; the more of the budget a goal takes, the likelier it is this one's
	for queue := s.queue; len(queue) > 0 && s.budget > 0; {
		round := s.round[:0]
		for ; len(queue) > 0 && len(round) < roundSize; queue = queue[1:] {
			if a := w.Agent(ecs.ID(queue[0] & math.MaxInt32)); a.Try(func() { s.round[len(round)].ask(a) }) {
				round = round[:len(round)+1]
			}
		}
		s.finished.Store(0)
		if err := w.Split(&s.job, len(round)); err != nil {
			return err
		}
		for i := 0; i < len(round) && s.budget > 0; i++ {
			if s.serve(w.Agent(round[i].npc), &round[i]); round[i].done && round[i].field == noField {
				alone = round[i]
			}
		}
	}
	if s.budget <= 0 && alone.searchWork > 0 {
		s.fields.consider(w, &alone, len(s.queue))
	}
	s.owed.Debt = max(-s.budget, 0)
	s.charges.SetSpare(s.budget > 0)
	return nil
}

// lineUp is a system of its own, which comes first. It has each worker list those of its rows who wait for a search.
func (s *pathfinding) lineUp(w *core.World) error {
	for len(s.waiting) < w.Workers() {
		s.waiting = append(s.waiting, new([]uint64))
	}
	for _, list := range s.waiting {
		*list = (*list)[:0]
	}
	if s.budget = w.Scene.Limits.PathWork - s.owed.Debt; s.budget <= 0 {
		return nil
	}
	return w.Each(&s.listing)
}

// list passes over whoever is already there, who needs no search.
func (s *pathfinding) list(a *agent.Context, from, to int) {
	t, list := a.Table, *s.waiting[a.Worker.Index]
	for row := from; row < to; row++ {
		switch request := &t.Path[row]; {
		case request.Goal.Type == expr.Nil || request.Way == nil || request.Way.Asked == 0 || request.Way.Asked > a.Now:
		case request.Goal.Type == expr.NPC && !a.Roster.Alive(ecs.IDOf(request.Goal.Value())): // it fails when it next thinks
		case request.Arrived && !request.Way.Partial:
			a.Bind(row)
			request.Way.Reset()
			request.Way.To = a.Ask.Destination(request.Goal.Value())
		default:
			list = append(list, uint64(request.Way.Asked)<<32|uint64(t.Identity[row].ID))
		}
	}
	*s.waiting[a.Worker.Index] = list
}

func (s *pathfinding) searchAhead(a *agent.Context, i, _ int) {
	if s.finished.Load() >= int64(s.budget) {
		return
	}
	if s.round[i].run(a, &s.fields); s.round[i].done {
		s.finished.Add(int64(s.round[i].work))
	} else { // its field may take all the budget
		s.finished.Add(int64(s.budget))
	}
}

// serve finishes the bound NPC's search and answers it, unless the budget runs out on its field.
func (s *pathfinding) serve(a *agent.Context, next *search) {
	for !next.done { // its worker took the budget for spent, or its field has to grow
		if next.run(a, &s.fields); !next.done {
			if s.budget -= s.fields.grow(next, s.budget, a.Now); s.budget <= 0 {
				return
			}
		}
	}
	if next.field != noField {
		s.fields.credit(next.field, a.Now)
	}
	s.budget -= next.work
	next.answer(a, &s.points)
}

// ask takes down the bound NPC's request.
func (s *search) ask(a *agent.Context) {
	request := &a.Table.Path[a.Row]
	goal, within := request.Goal.Value(), -1.0
	if goal.Type() != expr.Route {
		within = a.Ask.Within(request)
	}
	s.npc, s.ground, s.done = a.ID(), a.Ask.Ground(), false
	s.goal, s.target, s.asked = request.Goal, 0, request.Way.Asked
	if goal.Type() == expr.NPC {
		s.target = ecs.IDOf(goal)
	}
	s.query = a.Ask.PathQuery(s.npc.Value(), goal, within)
	s.query.To, s.query.Walk, s.query.OrNear = a.Ask.Destination(goal), true, a.Program.Nodes[request.Node].Action.OrNear
	if grid := s.ground.Grid; a.Kind.MaybeSolid() && a.World.Graph == nil && grid != nil && 2*s.query.Radius > grid.CellSize() {
		s.query.From = wayOutOfNook(grid, s.query)
	}
}

// wayOutOfNook returns where a wide solid body's path starts. Others may have edged it into a nook, or through a slanted gap,
// from which no path leads. It then starts at a point nearby that it can walk straight to.
func wayOutOfNook(grid *nav.Grid, q nav.Query) geom.Vec {
	const directions, rings = 16, 4
	at := q.From
	q.OrNear = false
	if grid.HasWay(q) {
		return at
	}
	for i := range directions * rings {
		q.From = at.Add(geom.Direction(float64(i%directions) * 360 / directions).Scale(float64(1+i/directions) * q.Radius))
		if grid.Sweeps(at, q.From, 0.999*q.Radius) && grid.HasWay(q) {
			return q.From
		}
	}
	return at
}

// run searches, with any worker's context. It leaves the search undone if a field has to grow first.
func (s *search) run(a *agent.Context, shared *fields) {
	w := a.World
	result := shared.follow(&a.Finder, s)
	if s.field == noField {
		tried := result.Work
		result = s.ground.FindPath(&a.Finder, s.query)
		result.Work += tried
	} else if !result.Found {
		return
	}
	s.searchWork = result.SearchWork
	s.done, s.failure, s.partial, s.cost, s.work = true, result.Failure, result.Partial, result.Cost, result.Work
	s.walk = append(s.walk[:0], result.Walk...)
	if w.Graph != nil && w.Space.Edges == space.Wall { // a node may lie nearer to the edge than a body can
		for i, p := range s.walk {
			s.walk[i], _ = w.Space.Confine(p, geom.Vec{}, s.query.Radius)
		}
	}
}

// answer gives the bound NPC its path, or fails its action.
func (s *search) answer(a *agent.Context, points *slab.Slab[geom.Vec]) {
	request := &a.Table.Path[a.Row]
	if a.Explaining {
		a.Tell(s.event(a, request))
	}
	if way := request.Way; s.failure == nav.NoFailure {
		*way = ecs.Way{To: s.served.To, Points: points.Append(way.Points[:0], s.walk...), From: s.query.From, Partial: s.partial}
	} else {
		a.Slots[request.Slot].Status = decide.Failed
		agent.RequestPath(a)
	}
}

func (s *search) event(a *agent.Context, request *ecs.PathRequest) ecs.Event {
	if s.failure != nav.NoFailure {
		return noWay(a, request, s.failure.String())
	}
	goal := a.NameOf(request.Goal.Value())
	why := decide.Reason{Node: a.Program.Nodes[request.Node], Text: "the cheapest way to " + goal + " costs " + expr.ShowNumber(s.cost)}
	if s.partial {
		why.Text = "there is no way to " + goal + ", so " + why.Node.Name + " goes as near as there is one, which costs " + expr.ShowNumber(s.cost)
	}
	return ecs.Event{Type: "path", Text: goal, Data: expr.NumberOf(s.cost), Why: decide.Reasons{why}}
}

// noWay returns the event of a `go` that fails. Since is a clause, such as "the goal is in a wall".
func noWay(a *agent.Context, request *ecs.PathRequest, since string) ecs.Event {
	goal, node := a.NameOf(request.Goal.Value()), a.Program.Nodes[request.Node]
	why := decide.Reason{Node: node, Text: node.Name + " failed: there is no way to " + goal + ", since " + since}
	return ecs.Event{Type: "path", Text: goal, Data: expr.False, Why: decide.Reasons{why}}
}
