package state

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Answers keeps the member that each NPC has chosen from each of its groups, so that a script which names a group several
// times in a tick searches once. It is open only while the engine's own systems run, from the needs phase to the move phase.
type Answers struct {
	open   bool
	epoch  int32 // counts the times that it has been opened
	scene  *model.Scene
	tables *TableIndex
	kinds  []kindAnswers // by Kind.Index
}

// Answer is one NPC's choice from one group, and what that was based on. Only the NPC's worker may touch it.
type Answer struct {
	epoch             int32
	id                ecs.ID
	position, heading geom.Vec
	// Member is nil until there is an answer. At is where it is, if that is an NPC.
	Member expr.Flat
	At     geom.Vec
	// Distance is how far off the last member was. It outlasts the tick, as a guess for the next search.
	Distance float64
}

type kindAnswers struct {
	tables []*ecs.Table
	groups []groupAnswers // as in Kind.Chooses
}

type groupAnswers struct {
	answers []Answer     // by row, table after table
	inputs  []expr.Value // for each answer, a value for each of the query's Inputs
}

// SetOpen opens or closes it. Opening forgets all answers.
func (a *Answers) SetOpen(open bool) {
	if was := a.open; open == was || !open {
		a.open = open
		return
	}
	a.open, a.epoch, a.kinds = true, a.epoch+1, slab.Resized(a.kinds, len(a.scene.Kinds))
	for _, k := range a.scene.Kinds {
		if len(k.Chooses) == 0 {
			continue
		}
		kept, rows := &a.kinds[k.Index], 0
		kept.tables, kept.groups = append(kept.tables[:0], a.tables.TablesOf(k)...), slab.Resized(kept.groups, len(k.Chooses))
		for _, t := range kept.tables {
			rows += t.Len()
		}
		for i, g := range k.Chooses {
			group := &kept.groups[i]
			group.answers, group.inputs = slab.Resized(group.answers, rows), slab.Resized(group.inputs, rows*len(g.Query.Inputs))
		}
	}
}

// Epoch returns a number that is the same for as long as it stays open, and whether it is open.
func (a *Answers) Epoch() (epoch int32, open bool) { return a.epoch, a.open }

// Recall returns the answer that is kept for an NPC and a group, or nil if none is, and whether it is still right.
// If it is not, the caller searches, and fills it in.
func (a *Answers) Recall(c *ecs.Context, k *model.Kind, g *model.Group) (answer *Answer, right bool) {
	slot := slices.Index(k.Chooses, g)
	if !a.open || slot < 0 {
		return nil, false
	}
	kept, row := &a.kinds[k.Index], c.Row
	for _, t := range kept.tables {
		if t == c.Table {
			break
		}
		row += t.Len()
	}
	if row >= len(kept.groups[slot].answers) { // a listener has moved entities between tables
		return nil, false
	}
	answer = &kept.groups[slot].answers[row]
	position, heading := c.Position(), c.Table.Heading[c.Row]
	right = answer.epoch == a.epoch && answer.id == c.ID() && answer.position == position && answer.heading == heading && answer.Member.Type != expr.Nil
	inputs := kept.groups[slot].inputs[row*len(g.Query.Inputs):]
	for i, input := range g.Query.Inputs {
		if v := input.Stored(&c.Env); inputs[i] != v {
			inputs[i], right = v, false
		}
	}
	if !right {
		answer.epoch, answer.id, answer.position, answer.heading, answer.Member.Type = a.epoch, c.ID(), position, heading, expr.Nil
	}
	return answer, right
}
