package decide

import (
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/systems/expr"
)

// Frames is a batch of NPCs with their brains.
type Frames struct {
	expr.Batch
	Slots  [][]Slot
	Memory [][][]float64 // nil if the brain keeps no notes
	// Active has, by node, the rows in which it is active, as far as their slots have been sorted. At 0 are those with an empty slot.
	Active []expr.Rows
}

// SlotRows tells how one slot stands in the rows of a batch.
type SlotRows struct {
	// Working has those for which [Slot.Working] holds.
	Working expr.Rows
	// plain has those with an action that is under way, has not failed and is not counting its time, and done those of them that are done.
	plain, done expr.Rows
}

// Reset empties Active, for a brain.
func (f *Frames) Reset(p *Program) {
	f.Active = slab.Resized(f.Active, len(p.Nodes))
	clear(f.Active)
}

// Sort adds each row to Active, under the node in one of its slots.
func (f *Frames) Sort(slot int) SlotRows {
	frames, active := f.Slots, f.Active
	var working, done, other expr.Rows
	row := expr.Rows(1)
	for i := 0; i < len(frames); i, row = i+1, row<<1 {
		s := &frames[i][slot]
		active[s.Node] |= row
		if s.Stage != Underway || s.Status == Failed || int(s.Due)*bit(s.Status == Running) != 0 {
			other, working, done = other|row, working*2+expr.Rows(bit(s.Working())), done*2
			continue
		}
		// There is no branch on these, since some of the NPCs have arrived, and some have not.
		working, done = working*2+expr.Rows(bit(s.Arrived)|bit(s.Goal.Type == expr.Nil)), done*2+expr.Rows(s.Status)
	}
	return SlotRows{working.Reversed(len(frames)), expr.FirstRows(len(frames)) &^ other, done.Reversed(len(frames))}
}
