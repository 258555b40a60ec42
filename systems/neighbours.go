package systems

import (
	"cmp"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
)

// neighbours works out the sums for flocking for whole kinds at once, which is much faster than NPC by NPC.
//
// It uses no components.
type neighbours struct {
	flocks   *state.Flocks
	previous *state.Previous
	tuning   *state.Tuning

	job   core.Job
	do    func(part int)
	share func(parts int, do func(part int))
	err   error
}

func newNeighbours(w *core.World) *neighbours {
	s := &neighbours{
		flocks: ark.GetResource[state.Flocks](w.Ark), previous: ark.GetResource[state.Previous](w.Ark), tuning: ark.GetResource[state.Tuning](w.Ark),
	}
	s.job = core.Job{Grain: 2, Run: func(_ *agent.Context, part, _ int) { s.do(part) }}
	s.share = func(parts int, do func(part int)) {
		s.do = do
		s.err = cmp.Or(s.err, w.Split(&s.job, parts))
	}
	return s
}

func (s *neighbours) Update(w *core.World) error {
	s.err = nil
	for _, k := range w.Scene.Kinds {
		for _, g := range k.Gatherings {
			if radius, ok := w.Agent(0).Ask.CanGather(g); ok && !s.tuning.NoShortcuts {
				among := g.Among.Kinds[0]
				s.flocks.Prepare(g, s.previous.Of(among), w.Space, radius, among == k, s.share)
			}
		}
	}
	return s.err
}
