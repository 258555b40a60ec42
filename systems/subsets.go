package systems

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
)

// subsets builds, before any NPC asks, the subsets of groups that many have shared in the last ticks.
//
// It uses no components.
type subsets struct {
	subsets *agent.Subsets
	job     core.Job
}

func newSubsets(w *core.World) *subsets {
	s := &subsets{subsets: ark.GetResource[agent.Subsets](w.Ark)}
	s.job = core.Job{Grain: 1, Run: func(a *agent.Context, i, _ int) { s.subsets.BuildDue(a, i) }}
	return s
}

func (s *subsets) Update(w *core.World) error { return w.Split(&s.job, s.subsets.ListDue(w.Agent(0))) }
