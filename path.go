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
// For more kinds of query, give a [nav.Finder] of your own to [ecs.World.FindPath].
func (s *Sim) FindPath(from, to geom.Vec, radius float64) (Path, error) {
	if !(radius >= 0 && radius <= ecs.Largest) {
		return Path{}, fmt.Errorf("%v is no radius; it must be a number from 0 to %g", radius, ecs.Largest)
	}
	if err := cmp.Or(agent.CheckPoint(from), agent.CheckPoint(to)); err != nil {
		return Path{}, err
	}
	var path Path
	err := s.world.With(0, func(a *agent.Context) {
		result := s.world.FindPath(&a.Finder, nav.Query{From: from, To: to, Radius: radius, Walk: true})
		if path.Found, path.Failure = result.Found, result.Failure; path.Found {
			path.Cost, path.Points = result.Cost, slices.Clone(result.Walk)
		}
	})
	return path, err
}
