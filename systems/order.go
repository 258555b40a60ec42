package systems

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/model"
)

// The fewest rows that repay waking one more worker, for work of a few nanoseconds a row and for heavier work.
const (
	lightGrain = 4096
	heavyGrain = 256
)

// Install gives a world the built-in systems. It leaves out those that the scene has no use for,
// which lets more of the others be chained.
func Install(w *core.World) {
	s, solids, commands := &w.Schedule, newSolids(w), newEffects(w)
	bodies := newGameBodies(w, solids)
	s.Add("capture", ecs.PhaseSense, newCapture(w, bodies))
	if slices.ContainsFunc(w.Scene.Kinds, func(k *model.Kind) bool { return len(k.Gatherings) > 0 }) {
		s.Add("neighbours", ecs.PhaseSense, newNeighbours(w))
	}
	s.Add("sight", ecs.PhaseSense, newSight(w))
	s.Add("mail", ecs.PhaseSense, newMail(w))
	if slices.ContainsFunc(w.Scene.Kinds, func(k *model.Kind) bool { return k.Thing != nil && (k.HearsAll || len(k.Hears) > 0) }) {
		s.Add("things", ecs.PhaseSense, newThingHandlers(w))
	}
	if slices.ContainsFunc(w.Scene.Queries, func(g *model.Group) bool { return g.Query.HasSubsets() }) {
		s.Add("subsets", ecs.PhaseNeeds, newSubsets(w))
	}
	addPaths := func(phase ecs.Phase) {
		if w.Grid != nil || w.Graph != nil {
			paths := newPathfinding(w)
			s.Add("queue", phase, core.SystemFunc(paths.lineUp)).Chained = true
			s.Add("pathfinding", phase, paths)
		}
	}
	goes := slices.ContainsFunc(w.Scene.Kinds, travels)
	if !goes { // then it only pays off what path_cost owes, which it can do without parting the chain
		addPaths(ecs.PhaseNeeds)
	}
	s.Add("needs", ecs.PhaseNeeds, newNeeds(w)).Chained = true
	s.Add("brains", ecs.PhaseThink, newBrains(w)).Chained = true
	if goes {
		addPaths(ecs.PhaseNavigate)
	}
	s.Add("steering", ecs.PhaseSteer, newSteering(w)).Chained = true
	if slices.ContainsFunc(w.Scene.Kinds, (*model.Kind).MaybeSolid) {
		s.Add("solids", ecs.PhaseMove, core.SystemFunc(solids.describeAll)).Chained = true
		s.Add("crowd", ecs.PhaseMove, solids)
	}
	s.Add("movement", ecs.PhaseMove, newMovement(w, solids)).Chained = true
	s.Add("bodies", ecs.PhaseMove, bodies)
	if len(w.Scene.Routes) > 0 {
		s.Add("routes", ecs.PhaseMove, newRoutes(w))
	}
	if len(w.Scene.Ground) > 0 {
		s.Add("ground", ecs.PhaseSettle, newGroundValues(w))
	}
	s.Add("effects", ecs.PhaseSettle, commands)
	s.Add("obstacles", ecs.PhaseSettle, newObstacles())
	removals := newDeaths(w, commands)
	s.Add("deaths", ecs.PhaseSettle, removals)
	s.Add("requests", ecs.PhaseSettle, newRequests(w))
	edits := newGridEdits(w)
	if w.Grid != nil {
		s.Add("grid", ecs.PhaseSettle, edits)
	}
	s.Settle = func() error {
		if err := removals.settle(w); err != nil {
			return err
		}
		return edits.Update(w)
	}
}
