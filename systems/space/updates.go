package space

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// updates lets an index of members that seldom change follow a change without growing its tree again. A member that
// has changed is struck out of the main tree, and goes in a second one, which lies after it in members and nodes.
type updates struct {
	// members and nodes are the lengths of the main tree; nodes is 0 if there is none.
	members, nodes int
	// slots has each member's place in the main tree, or -1. It is made at the first change.
	slots   []int32
	changed []int // the members of the second tree
	removed map[int]bool
	// work counts the members of all second trees since the main one was grown.
	work int
}

func (u *updates) reset() {
	u.begin(0, 0)
	clear(u.removed)
}

func (u *updates) begin(members, nodes int) {
	u.members, u.nodes, u.slots, u.changed, u.work = members, nodes, u.slots[:0], u.changed[:0], 0
}

// Update tells the index that a member has moved, or has been appended to the positions.
// It costs about as much as a question. Like Build, it must not run beside one.
func (x *Index) Update(positions []geom.Vec, member int) {
	x.positions = positions
	if x.strikeOut(member) {
		x.updates.changed = append(x.updates.changed, member)
	}
}

// Remove makes the index pass over a member from now on. The others keep their numbers.
func (x *Index) Remove(member int) {
	if x.strikeOut(member); x.updates.removed == nil {
		x.updates.removed = map[int]bool{}
	}
	x.updates.removed[member] = true
}

// strikeOut takes a member out of the main tree, and reports whether it has to be listed for the second.
func (x *Index) strikeOut(member int) bool {
	u := &x.updates
	x.buckets.usable = false
	x.buckets.filled.Store(true)
	if x.grown.Store(false); u.nodes == 0 {
		return false
	}
	const unplaced, listed = -1, -2
	if len(u.slots) == 0 {
		u.slots = slices.Repeat([]int32{unplaced}, len(x.positions))
		for slot, m := range x.members[:u.members] {
			u.slots[m.index] = int32(slot)
		}
	}
	for len(u.slots) <= member {
		u.slots = append(u.slots, unplaced)
	}
	slot := u.slots[member]
	if u.slots[member] = listed; slot < 0 {
		return slot == unplaced
	}
	x.members[slot].pos.X = math.NaN() // which is no distance from anywhere
	for n := &x.nodes[0]; ; {
		if n.gone++; n.child == 0 {
			return true
		}
		if first := &x.nodes[n.child]; slot < first.to {
			n = first
		} else {
			n = &x.nodes[n.child+1]
		}
	}
}

// growUpdated grows the second tree, unless that has by now cost more than growing the main one again.
func (x *Index) growUpdated() bool {
	u := &x.updates
	if u.work += len(u.changed); u.nodes == 0 || u.work > 2*u.members || int(x.nodes[0].gone) > u.members/2 {
		return false
	}
	x.members, x.nodes = x.members[:u.members], x.nodes[:u.nodes]
	for _, i := range u.changed {
		if !u.removed[i] {
			x.members = append(x.members, member{x.world.fold(x.positions[i]), i})
		}
	}
	x.growTree(u.members)
	return true
}

// second returns the top of the second tree, or nil. The trees must have been grown.
func (x *Index) second() *node {
	if len(x.nodes) == x.updates.nodes {
		return nil
	}
	return &x.nodes[x.updates.nodes]
}
