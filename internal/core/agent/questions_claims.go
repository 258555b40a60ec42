package agent

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// Capacity returns how many claims a place or an NPC has room for.
func (q Questions) Capacity(target expr.Value) int {
	switch target.Type() {
	case expr.Place:
		return q.World.Places[target.Index()].Capacity
	case expr.NPC:
		return q.Roster.Origin(ecs.IDOf(target)).Capacity
	}
	return 0
}

// HasRoom reports whether a place or an NPC has room for a claim of this NPC's. That is true if the NPC holds one there.
func (q Questions) HasRoom(target expr.Value) bool {
	if q.claims.Granted[target] < q.Capacity(target) {
		return true
	}
	if q.Table == nil {
		return false
	}
	for i := range q.Slots {
		if s := &q.Slots[i]; s.Holds() && s.Claim() == target {
			return true
		}
	}
	for _, e := range slices.Backward(*q.effects) { // or if it has released one in this turn
		if e.By != q.ID() || q.Phase != ecs.PhaseThink {
			break
		}
		if e.Type == state.Release && e.Target == target {
			return true
		}
	}
	return false
}
