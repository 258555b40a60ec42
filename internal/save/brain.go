package save

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

const aBrain = "an NPC's brain"

// The numbers of statuses and stages. Add only at the end.
var (
	statuses = []decide.Status{decide.Running, decide.Done, decide.Failed}
	stages   = []decide.Stage{decide.Entering, decide.Asking, decide.Granted, decide.Refused, decide.Underway, decide.Paid, decide.Unpaid}
)

// brain codes the active nodes, and then the notes. Which slot a node has is no part of the format.
func (c *coder) brain(t *ecs.Table, row int) {
	program, slots, of := c.w.Scene.KindOf(t).Brain, t.Brain[row].Slots, &c.of.kinds[t.Kind.Index]
	if of.lost {
		c.skipBrain(of)
		return
	}
	if c.mode == reading {
		for n := c.node(program, nil, of); n != nil; n = c.node(program, nil, of) {
			c.require(slots[n.Slot].Node == 0, aBrain)
			slots[n.Slot].Node = n.ID
			c.slot(program, &slots[n.Slot], of)
		}
	} else {
		for i := range slots {
			if s := &slots[i]; s.Node != 0 {
				c.node(program, program.Nodes[s.Node], of)
				c.slot(program, s, of)
			}
		}
		c.node(program, nil, of)
	}

	var notes [][]float64
	if t.Memory != nil {
		notes = t.Memory[row].Notes
	}
	for _, i := range of.notes {
		if i >= 0 {
			c.numbers(&notes[i])
		} else { // this engine has no use for them
			c.numbers(new([]float64))
		}
	}
	c.require(c.mode == hashing || program.Fits(slots, notes, c.exists), aBrain)
	if c.mode != reading {
		return
	}
	for _, claim := range program.Claims(slots, notes) {
		c.claims.Granted[claim]++
	}
}

// node codes a node, or nil, and returns it.
func (c *coder) node(program *decide.Program, n *decide.Node, of *kindNumberings) *decide.Node {
	var id int32
	if n != nil {
		id = n.ID
	}
	index(c, &id, of.nodes, aBrain)
	return program.Nodes[id]
}

func (c *coder) slot(program *decide.Program, s *decide.Slot, of *kindNumberings) {
	var child *decide.Node
	children := program.Nodes[s.Node].Children
	if s.Child > 0 {
		child = children[s.Child-1]
	}
	if child = c.node(program, child, of); c.mode == reading && child != nil {
		s.Child = int32(1 + slices.Index(children, child))
		c.require(s.Child > 0, aBrain)
	}
	c.slotFields(s)
}

func (c *coder) slotFields(s *decide.Slot) {
	choice(c, &s.Status, statuses, aBrain)
	choice(c, &s.Stage, stages, aBrain)
	c.bool(&s.Arrived)
	choice(c, &s.ClaimType, types, aBrain)
	integer(c, &s.ClaimID, math.MaxInt32, aBrain)
	c.require(s.ClaimType == expr.Nil || s.ClaimType == expr.NPC || s.ClaimType == expr.Place || s.ClaimType == expr.Point, aBrain)
	c.tick(&s.Since)
	c.tick(&s.Due)
	c.goal(&s.Goal)
}

func (c *coder) numbers(numbers *[]float64) {
	for i := range list(c, numbers, 8) {
		c.number(&(*numbers)[i])
	}
}
