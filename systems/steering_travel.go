package systems

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// travel returns the force that takes the NPC toward the goal of its `go`, and whether that is exact.
// With loose, or among solid bodies, it does not insist on the very line of a path.
func travel(a *agent.Context, body *steer.Body, loose bool) (force geom.Vec, exact bool) {
	w, request := a.World, &a.Table.Path[a.Row]
	goal := request.Goal.Value()
	request.Within = a.Ask.Within(request)
	within := max(request.Within, 0)
	switch goal.Type() {
	case expr.NPC:
		if !a.Roster.Alive(ecs.IDOf(goal)) { // its action fails when it next thinks
			return steer.Brake(body), true
		}
		if _, isBox := a.Ask.Box(goal); isBox && request.Within < 0 { // how near is enough changes as it moves, so it aims for nearer
			within = a.Ask.Nearness(a.ID().Value(), goal) - agent.Touching/2
		} else if request.Within < 0 {
			request.Within = a.Ask.Nearness(a.ID().Value(), goal)
			within = request.Within
		}
	case expr.Route:
		route := a.Scene.Routes[goal.Index()]
		legs, following := a.Ask.Along(goal.Index(), true)
		entry := route.Lane.Point(legs)
		if (following || entry.Dist(body.Pos) <= route.Radius+body.Radius) && (w.Grid == nil || a.Grid().Sees(body.Pos, entry)) {
			return agent.FollowRoute(a, body, goal.Index(), legs, 0), false
		}
		within = 0
	}

	target := steer.Other{Pos: a.Ask.Destination(goal), Vel: a.Ask.VelocityOf(goal)}
	if request.Way != nil {
		if !request.Arrived && target.Pos.Dist(body.Pos) <= within && !a.Ask.Exposed(body.Pos, goal) {
			within = 0 // it is near enough, but has to get round a wall
		}
		return keepTo(a, body, request, target, within, loose), true
	}
	if target.Pos = w.Space.Toward(body.Pos, target.Pos); goal.Type() == expr.NPC {
		return steer.Chase(body, target, within), true
	}
	return steer.Walk(body, target.Pos, within), true
}

// keepTo walks the NPC's path, and asks for another when this one no longer serves.
func keepTo(a *agent.Context, body *steer.Body, request *ecs.PathRequest, target steer.Other, within float64, loose bool) geom.Vec {
	way, grid := request.Way, a.Grid()
	stale := hasStrayed(target.Pos, way.To, body.Pos)
	force, ok := steer.Brake(body), request.Arrived
	switch last := len(way.Points) - 1; {
	case request.Goal.Type == expr.NPC && (way.Next == last || request.Arrived) &&
		(grid == nil || grid.Sweeps(body.Pos, target.Pos.Add(body.Pos.Sub(target.Pos).Limit(min(within, body.Radius))), body.Radius*0.999)):
		force, ok, way.From = steer.Chase(body, target, within), true, body.Pos
		stale = stale && !request.Arrived
	case last >= 0:
		// The path may end short of the goal, where the body can get no nearer.
		path := steer.Path{Points: way.Points, From: way.From, Next: way.Next, Drift: target.Vel, Jostled: jostled(a, body)}
		path.Loose = loose || path.Jostled || a.IsMovedByGame()
		if way.Partial {
			path.Drift = geom.Vec{}
		}
		if within > 0 {
			path.Within = max(within-way.Points[last].Dist(target.Pos), 0)
		}
		var walls steer.Walls
		if grid != nil {
			walls = grid
		}
		force, ok = path.Walk(body, walls)
		way.From, way.Next = path.From, path.Next
		stale = stale || target.Pos != way.To && !request.Arrived && body.Pos.Dist(way.Points[last]) < 1e-6
	}
	if (way.Asked == 0 || way.Asked > a.Now) && (stale || !ok) {
		way.Asked = a.Now
	}
	return force
}

// hasStrayed reports whether a target is too far from where it was for a path to there to serve a body.
// The farther off it is, the more it may move before that changes the first steps.
func hasStrayed(target, was, body geom.Vec) bool {
	return target != was && target.Dist(was) > max(agent.Touching, target.Dist(body)/4)
}

// jostled reports whether the NPC may be solid, and has another such near enough to matter.
func jostled(a *agent.Context, body *steer.Body) bool {
	if !a.Kind.MaybeSolid() {
		return false
	}
	reach := float64(8*body.Radius) + body.Speed
	for _, k := range a.Scene.Kinds {
		if !k.MaybeSolid() {
			continue
		}
		others, self := a.Previous.Of(k), space.Nobody
		if k == a.Kind {
			self = a.Previous.Row(a.ID())
		}
		if others.Index.Any(body.Pos, self, reach) {
			return true
		}
	}
	return false
}

// obey returns the force that does what a person asks.
func obey(a *agent.Context, body *steer.Body, control ecs.Control) geom.Vec {
	w, grid := a.World, a.Grid()
	if !control.ToGoal {
		return steer.Reach(body, control.Direction.Limit(1).Scale(body.Speed))
	}
	if grid == nil || grid.Sweeps(body.Pos, control.Goal, body.Radius*0.999) {
		return steer.Walk(body, w.Space.Toward(body.Pos, control.Goal), 0)
	}
	found := a.Finder.Find(grid, nav.Query{
		From: body.Pos, To: control.Goal, Radius: body.Radius, Within: body.Radius + 2*grid.CellSize(), Walk: true,
	})
	path := steer.Path{Points: found.Walk, From: body.Pos, Loose: true}
	force, _ := path.Walk(body, grid)
	return force
}
