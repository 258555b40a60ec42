package terrarium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/nav"
)

// Path is the answer of [Sim.FindPath].
type Path struct {
	Found bool
	// Failure tells why not, if no way was found.
	Failure nav.Failure
	// Cost is that of the cheapest path over the grid's cells or the graph's links.
	Cost float64
	// Points is the walk for the body: the start, the turning points and the goal.
	Points []geom.Vec
}

// FindPath returns the cheapest way for a body of that radius, on the map as it is now and by the rules of `go`.
// It answers at once, outside the NPCs' queue, and changes nothing. That there is no way is not an error.
//
// The body has no terrain of its own, and no obstacle is open to it. For more kinds of query, give a [nav.Finder] of your own to [ecs.Ground.FindPath].
func (s *Sim) FindPath(from, to geom.Vec, radius float64) (Path, error) {
	return s.findPath(s.world.Grid, from, to, radius)
}

// FindPathFor is [Sim.FindPath] with the `body.terrain` of the NPC or the kind that has that name, and the obstacles that are open to it.
func (s *Sim) FindPathFor(name string, from, to geom.Vec, radius float64) (Path, error) {
	grid, err := s.world.GridFor(name)
	if err != nil {
		return Path{}, err
	}
	return s.findPath(grid, from, to, radius)
}

func (s *Sim) findPath(grid *nav.Grid, from, to geom.Vec, radius float64) (Path, error) {
	if !(radius >= 0 && radius <= ecs.Largest) {
		return Path{}, fmt.Errorf("%v is no radius; it must be a number from 0 to %g", radius, ecs.Largest)
	}
	if err := cmp.Or(agent.CheckPoint(from), agent.CheckPoint(to)); err != nil {
		return Path{}, err
	}
	var path Path
	err := s.world.With(0, func(a *agent.Context) {
		result := ecs.Ground{World: s.world.World, Grid: grid}.FindPath(&a.Finder, nav.Query{From: from, To: to, Radius: radius, Walk: true})
		if path.Found, path.Failure = result.Found, result.Failure; path.Found {
			path.Cost, path.Points = result.Cost, slices.Clone(result.Walk)
		}
	})
	return path, err
}
