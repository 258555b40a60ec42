package agent

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// Capacity returns how many claims a place, an NPC or the cell of a point has room for.
func (q Questions) Capacity(target expr.Value) int {
	switch target.Type() {
	case expr.Place:
		return q.World.Places[target.Index()].Capacity
	case expr.NPC:
		return q.Roster.Origin(ecs.IDOf(target)).Capacity
	case expr.Point:
		return 1
	}
	return 0
}

// IsVacant reports whether a place or an NPC has fewer claims than its capacity.
func (q Questions) IsVacant(target expr.Value) bool {
	return q.claims.Granted[target] < q.Capacity(target)
}

// HasRoom reports whether a place or an NPC has room for a claim of this NPC's. That is true if the NPC holds one there,
// or has released one in this turn.
func (q Questions) HasRoom(target expr.Value) bool {
	if q.IsTaken(target) {
		return false
	}
	if target.Type() == expr.Point {
		target = expr.PointOf(q.Scene.Cells().Snap(target.Point()))
	}
	if q.Table == nil {
		return q.IsVacant(target)
	}
	return q.HasRoomIn(target, q.IsVacant(target) || q.hasReleased(func(claim expr.Value) bool { return claim == target }))
}

// hasReleased reports whether the NPC has, in this turn, released a claim that matches.
func (q Questions) hasReleased(matches func(claim expr.Value) bool) bool {
	for _, e := range slices.Backward(*q.effects) {
		if e.By != q.ID() || q.Phase != ecs.PhaseThink {
			break
		}
		if e.Type == state.Release && matches(e.Target) {
			return true
		}
	}
	return false
}
