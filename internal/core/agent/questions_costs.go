package agent

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
)

// costQuery returns the query for the way between two chosen targets. The body is that of the first, if it is an NPC,
// and else the asker's.
func (q Questions) costQuery(from, to expr.Value) nav.Query {
	body := from
	if id := ecs.IDOf(from); (id == 0 || id.IsThing()) && q.Table != nil {
		body = q.ID().Value()
	}
	query := q.PathQuery(body, to, -1)
	query.From = q.Locate(from)
	return query
}

// HasCost reports whether [Questions.PathCost] is finite. On a grid it does not search.
func (q Questions) HasCost(from, to expr.Value) bool {
	return q.GroundFrom(from).HasWay(&q.Finder, q.costQuery(from, to))
}

// PathCost implements [ecs.Questions].
func (q Questions) PathCost(from, to expr.Value) float64 {
	w, ground, query := q.World, q.GroundFrom(from), q.costQuery(from, to)
	if w.Grid == nil && w.Graph == nil {
		return w.Space.Dist(query.From, query.To)
	}
	if w.Space.Edges == space.Wrap {
		query.From, _ = w.Space.Confine(query.From, geom.Vec{}, 0)
		query.To, _ = w.Space.Confine(query.To, geom.Vec{}, 0)
	}
	var result nav.Result
	search := state.Search{Grid: ground.Grid, From: query.From, To: query.To, Radius: query.Radius, Shared: q.groupDepth > 0 && w.Graph == nil}
	switch {
	case !search.Shared:
		result = ground.FindPath(&q.Finder, query)
	case from == q.Locals[0]: // the candidates are the starts
		result, search.From = q.Worker.floods.Cost(&q.Finder, ground.Grid, query, true), query.To
	default:
		result, search.To = q.Worker.floods.Cost(&q.Finder, ground.Grid, query, false), query.From
	}
	if q.clock.Ticking && q.Worker.Looking == 0 {
		q.charges.Charge(search, result.Work)
	}
	if !result.Found {
		return math.Inf(1)
	}
	return roundCost(result.Cost)
}

// roundCost keeps about 12 digits, so that ways of equal cost tie in whatever order their steps were added up.
func roundCost(cost float64) float64 {
	const dropped = 1<<12 - 1
	return math.Float64frombits((math.Float64bits(cost) + dropped/2) &^ dropped)
}
