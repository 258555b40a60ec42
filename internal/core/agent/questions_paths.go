package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// PathQuery returns the query for the way from one chosen target to another. It must end that near to the goal
// or, if within is less than 0, wherever counts as having arrived.
func (q Questions) PathQuery(who, goal expr.Value, within float64) nav.Query {
	query := nav.Query{From: q.Locate(who), Radius: q.RadiusOf(who), Within: within}
	if query.To, query.Outline = q.outline(goal); within >= 0 {
		return query
	}
	if _, query.FromEdge = q.Box(goal); query.FromEdge {
		query.Within = query.Radius + Touching
		return query
	}
	query.Within = q.Nearness(who, goal)
	if goal.Type() == expr.Place && q.World.Places[goal.Index()].Radius == 0 {
		query.Inside = q.World.Places[goal.Index()].Bounds
	}
	return query
}

// HasWay reports whether `go` would find a way from one chosen target to another.
func (q Questions) HasWay(who, goal expr.Value) bool {
	return q.World.Grid == nil && q.World.Graph == nil || q.GroundFrom(who).HasWay(&q.Finder, q.PathQuery(who, goal, -1))
}

// Within returns the action's `within` for the NPC's PathRequest, or less than 0 if it has none.
func (q Questions) Within(request *ecs.PathRequest) float64 {
	if within := q.Program.Nodes[request.Node].Action.Within; within != nil {
		return q.Measure(within)
	}
	return -1
}

// Along returns the NPC's progress on a route, and whether it followed it in the last tick. If not, that is
// where it joins: a loop at its nearest point, and any other route where it left it, unless it has been to the end.
// Such a route is begun at its start with fromStart, and else at its nearest point.
func (q Questions) Along(route int, fromStart bool) (legs float64, following bool) {
	r, at := q.Scene.Routes[route], q.Position()
	for _, p := range q.Table.Progress[q.Row].Routes {
		switch {
		case int(p.Route) != route:
		case p.Followed >= q.Now-1:
			return p.Legs, true
		case r.Loop:
			return r.Lane.Rejoin(p.Legs, at), false
		case !r.Lane.Done(p.Legs) || r.Lane.AtEnd(at):
			return p.Legs, false
		}
	}
	if fromStart && !r.Loop {
		return 0, false
	}
	return r.Lane.Join(at), false
}

// Destination returns where `go` heads for a chosen target: where that is or, for a route, where the NPC joins it.
func (q Questions) Destination(goal expr.Value) geom.Vec {
	if ecs.IDOf(goal).IsThing() {
		middle, _ := q.outline(goal)
		return middle
	}
	if goal.Type() != expr.Route {
		return q.Locate(goal)
	}
	legs, _ := q.Along(goal.Index(), true)
	return q.Scene.Routes[goal.Index()].Lane.Point(legs)
}
