package state

import (
	"slices"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// Effects holds the commands that wait for the settle phase.
type Effects struct {
	Pending []Effect
	// Paints has the Paint effects that have been sorted out, until the grid is edited.
	Paints []Effect
	// Buffered is about how many more the workers hold, during a job.
	Buffered atomic.Int64

	order []uint64 // scratch space
}

// EffectType is what an [Effect] does.
type EffectType uint8

// The effects, and the fields that each uses. A Target with a Variable may be a point, if that is a ground value.
const (
	Set      EffectType = iota // Target's Variable becomes Value
	Add                        // Value is added to Target's Variable
	Send                       // Message
	Say                        // Value
	Claim                      // the claims of the brain's node with the ID Slot
	Release                    // Target
	Pay                        // the brain's node with the ID Slot asks for the Spend, Transfer, Take and Give effects that follow: all of them, or none
	Spend                      // Value, which is 0 or less, is added to Target's Variable, unless that would fall below its least
	Transfer                   // Value is added to Target's Variable if it is a number, and else assigned
	PickUp                     // the NPC Value picks up the thing Target, unless somebody carries it
	Drop                       // the NPC Value drops the thing Target, if it carries it
	Take                       // PickUp as a part of a Pay, which is refused if another carries the thing
	Give                       // Drop as a part of a Pay, which is refused unless the NPC carries the thing
	Spawn                      // an NPC of the kind with index Slot at the point Target, with the table Value
	Paint                      // the cell at the point Target gets the terrain with the index Slot
	Launch                     // how the NPC of the Spawn before it starts: Target is its velocity, and Value its heading, as points
	Move                       // Target is put at the point Value
	Perform                    // the action with the node ID Slot asks the game, with the table Value
	Dropped                    // nothing: an earlier command of the same NPC has failed
	Kill                       // Target dies, and Value is the reason
)

// Effect is a command that waits.
type Effect struct {
	Type EffectType
	// By is the NPC that gave it, or 0 for a Go program.
	By            ecs.ID
	Slot          int32
	Target, Value expr.Value
	Variable      *expr.Variable
	Message       *ecs.Message
	Pos           expr.Pos
}

// Sort puts the effects in order of By, and each NPC's in the order in which it gave them.
func (e *Effects) Sort() {
	e.order = e.order[:0]
	for i := range e.Pending {
		e.order = append(e.order, uint64(e.Pending[i].By)<<32|uint64(i))
	}
	if slices.IsSorted(e.order) {
		return
	}
	slices.Sort(e.order)         // an effect is too large to be swapped often
	for start := range e.order { // follow each cycle of the permutation
		if int(uint32(e.order[start])) == start {
			continue
		}
		first, to := e.Pending[start], start
		for from := int(uint32(e.order[to])); from != start; to, from = from, int(uint32(e.order[from])) {
			e.Pending[to], e.order[to] = e.Pending[from], uint64(to)
		}
		e.Pending[to], e.order[to] = first, uint64(to)
	}
}
