package reload

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

// keepSolid keeps how an NPC stands with other solid bodies. A plan that no longer fits is dropped when it is found blocked.
func (m *reload) keepSolid(old, new ecs.ID) {
	was, now := resource[state.Solids](m.old).Of(old), resource[state.Solids](m.new).Of(new)
	if was == nil || now == nil {
		return
	}
	*now = *was
	now.Other, now.Goal.Body = int32(m.ids.Get(ecs.ID(was.Other))), int32(m.ids.Get(ecs.ID(was.Goal.Body)))
	now.Recent.Tick, now.Best.Tick, now.Retry = m.tick(was.Recent.Tick), m.tick(was.Best.Tick), m.tick(was.Retry)
	if m.old.Rate != m.new.Rate { // plans are ordered by their ticks
		now.Moves = nil
	}
}
