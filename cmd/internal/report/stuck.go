package report

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/expr"
)

// stuckSeconds is for how long an NPC must have got no nearer to its goal to count as stuck.
const stuckSeconds = 10

// Stuck notices NPCs that other bodies keep from their goals.
type Stuck struct {
	world    *core.World
	solids   *state.Solids
	warned   []bool // by kind
	warnings problem.List
}

// WatchForStuck starts watching a simulation.
func WatchForStuck(sim *terrarium.Sim) *Stuck {
	w := core.Of(sim.World())
	return &Stuck{world: w, solids: ark.GetResource[state.Solids](w.Ark), warned: make([]bool, len(w.Scene.Kinds))}
}

// Look is to be called after every tick.
func (s *Stuck) Look() {
	for _, gaveUp := range s.solids.GaveUp {
		if warned := &s.warned[s.world.Origin(gaveUp.NPC).Kind.Index]; !*warned {
			*warned = true
			s.warnings.Warnf(gaveUp.Why.Node.Spec.Pos, "%s was stuck at tick %d, and %s; widen the way, or have those in it move",
				s.world.Name(gaveUp.NPC), s.world.Tick, gaveUp.Why.Text)
		}
	}
}

// Warnings returns one for each kind of which an NPC has given up its `go` because of others, and one for each of which
// an NPC is stuck now.
func (s *Stuck) Warnings() problem.List {
	w, warnings := s.world, slices.Clone(s.warnings)
	for _, k := range w.Scene.NPCKinds() {
		for _, id := range w.Members(k) {
			solid := s.solids.Of(id)
			if solid == nil {
				break
			}
			t, row := w.Locate(id)
			request, seconds := &t.Path[row], float64(w.Tick-solid.Best.Tick)/w.Rate
			if solid.Status >= crowd.Waiting && request.Goal.Type != expr.Nil && !request.Arrived && seconds >= stuckSeconds {
				warnings.Warnf(k.Brain.Nodes[request.Node].Spec.Pos, "%s is stuck: it has got no nearer to %s for %.0f s, and %s; "+
					"give the crowd more room (`terrarium why` shows who waits for whom)", w.Name(id), w.NameOf(request.Goal.Value()), seconds, s.solids.Describe(id))
				break
			}
		}
	}
	return warnings
}
