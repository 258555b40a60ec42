package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// Revision leads from one version of a brain to the next, for a script that is edited while it runs.
// Two nodes are the same if they are of one kind and have the same path.
type Revision struct {
	// Target gives what an NPC, place or route of the old world is in the new one, or false.
	Target func(expr.Value) expr.Value
	// Tick gives what a tick is in the new world.
	Tick func(int32) int32
	// Retry makes actions that found no way try again.
	Retry bool

	old, new *Program
	next     []*Node // by old ID; nil for a node that is gone
	alike    bool    // no node was added, removed or moved
}

// Revise matches the nodes of two programs. Set Target and Tick before use.
func Revise(old, new *Program) *Revision {
	type key struct{ kind, path string }
	keyOf := func(n *Node) key {
		if n.Action != nil {
			return key{path: n.Path}
		}
		return key{n.Kind, n.Path}
	}
	unmatched := map[key][]*Node{}
	for _, n := range new.Nodes[1:] {
		unmatched[keyOf(n)] = append(unmatched[keyOf(n)], n)
	}
	v := &Revision{old: old, new: new, next: make([]*Node, len(old.Nodes))}
	v.alike = len(old.Nodes) == len(new.Nodes) && slices.EqualFunc(old.Owners, new.Owners, func(a, b NotesOwner) bool {
		return a.Node.ID == b.Node.ID && a.User == b.User
	})
	for _, n := range old.Nodes[1:] {
		if same := unmatched[keyOf(n)]; len(same) > 0 {
			v.next[n.ID], unmatched[keyOf(n)] = same[0], same[1:]
		}
		next := v.next[n.ID]
		v.alike = v.alike && next != nil && next.ID == n.ID && len(next.Children) == len(n.Children)
	}
	return v
}

// Next returns what the node with an ID of the old program has become, or nil.
func (v *Revision) Next(id int32) *Node { return v.next[id] }

// LeaveGone leaves, in a run of the old program, the states and actions that the new one lacks.
// Each [Exiter] that stays hears of its exit too, since [Run.Retarget] enters it again.
func (v *Revision) LeaveGone(r *Run) {
	for i := range r.Slots {
		if n := v.old.Nodes[r.Slots[i].Node]; n != nil && n.IsState() && v.next[n.ID] == nil {
			r.Leave(n)
		}
	}
	for _, s := range slices.Backward(r.Slots) {
		if n := v.old.Nodes[s.Node]; n != nil && isExiter(n) {
			n.Logic.(Exiter).Exit(r, n)
		}
	}
}

func isExiter(n *Node) bool {
	_, exits := n.Logic.(Exiter)
	return exits
}

// Carry fills the empty frame of a run of the new program from a frame and notes of the old one. No action is
// entered again. One whose target has changed is left at the stage Entering, for [Run.Retarget].
func (v *Revision) Carry(r *Run, frame []Slot, notes [][]float64) {
	for _, actions := range [...]bool{true, false} { // names are the surer guide, so they go first
		for _, slot := range frame {
			old, n := v.old.Nodes[slot.Node], v.next[slot.Node]
			if n == nil || (n.Action != nil) != actions || !activate(r, n) {
				continue
			}
			s := &r.Slots[n.Slot]
			if s.Since, s.Status = v.Tick(slot.Since), slot.Status; actions {
				v.carryAction(s, slot, old.Action, n.Action)
			}
		}
	}
	if v.alike {
		for i, list := range notes {
			r.Memory[i] = slices.Clone(list)
		}
	}
	for _, old := range v.old.Nodes[1:] {
		if n := v.next[old.ID]; n != nil {
			v.carryNotes(r, old, n, notes)
			v.carryTimers(r, old, n, frame, notes)
			if n.Action != nil && len(n.Action.Claims) > 0 {
				v.carryClaims(r, old, n, frame, notes)
			}
		}
	}
	if !v.new.Fits(r.Slots, r.Memory, func(expr.Value) bool { return true }) { // the notes were alike only by chance
		clear(r.Memory)
	}
	for _, s := range r.Slots {
		if n := v.new.Nodes[s.Node]; n != nil && n.timeout != nil && n.Deadline(r.Memory) == 0 {
			n.timeout.start(r, s.Since)
		}
	}
}

// activate makes n active with the nodes that lead to it, unless another is in the way.
func activate(r *Run, n *Node) bool {
	if r.Slots[n.Slot].Node != 0 {
		return r.Active(n)
	}
	if parent := n.Parent; parent != nil {
		if !r.Active(parent) && (parent.Action != nil || !activate(r, parent)) {
			return false
		}
		if parent.Kind != parallelKind.Form.Name {
			r.Slots[parent.Slot].Child = int32(slices.Index(parent.Children, n) + 1)
		}
	}
	if r.Slots[n.Slot] = (Slot{Node: n.ID, Since: r.Now}); n.Action == nil && !isExiter(n) {
		n.Logic.Enter(r, n)
	}
	return true
}

func sameSource(a, b *expr.Expr) bool {
	return a == b || a != nil && b != nil && a.String() == b.String()
}

func sameClaims(a, b *Action) bool {
	return slices.EqualFunc(a.Claims, b.Claims, func(c, d Claim) bool { return c.Name == d.Name && sameSource(c.Target, d.Target) })
}

// carryClaims keeps an action's bid, and those of its claims that are not in its slot.
func (v *Revision) carryClaims(r *Run, old, n *Node, frame []Slot, notes [][]float64) {
	a, s := n.Action, &r.Slots[n.Slot]
	r.Memory[a.claimNotes] = nil
	if !sameClaims(old.Action, a) || r.Active(n) != (frame[old.Slot].Node == old.ID) || r.Active(n) && s.Stage == Entering {
		return
	}
	stage, claims := old.Action.claimState(frame, notes, old)
	for i, claim := range claims[:len(a.Claims)] {
		if claims[i] = v.new.refTo(v.Target(v.old.target(claim))); claim != 0 && claims[i] == 0 {
			if r.Active(n) {
				s.chooseAgain()
			}
			return
		}
	}
	a.setClaims(r, n, stage, claims)
}

// chooseAgain puts an action back to the stage Entering, for [Run.Retarget].
func (s *Slot) chooseAgain() { *s = Slot{Node: s.Node, Child: s.Child, Since: s.Since} }

// Reclaim takes again the claims that [Revision.Carry] has kept. An action for which vacant says that there is
// no room any more is left at the stage Entering, for [Run.Retarget].
func (r *Run) Reclaim(vacant func(target expr.Value) bool) {
	for _, active := range [...]bool{true, false} { // a bid may share the room of a running action
		for _, n := range r.Program.claimants {
			a := n.Action
			stage, claims := a.claimState(r.Slots, r.Memory, n)
			switch {
			case r.Active(n) != active || !stage.holds():
			case slices.ContainsFunc(claims[:len(a.Claims)], func(claim ref) bool {
				return !vacant(r.Program.target(claim)) && (active || !r.holdsAlready(n, r.Program.target(claim)))
			}):
				if a.setClaims(r, n, Entering, claimSet{}); active {
					r.Slots[n.Slot].chooseAgain()
				}
			default:
				a.answer(r, n, claims, true)
				a.setClaims(r, n, stage, claims)
			}
		}
	}
}

// holdsAlready reports whether an action other than n holds a claim on a target.
func (r *Run) holdsAlready(n *Node, target expr.Value) bool {
	for holder, claim := range r.Program.Claims(r.Slots, r.Memory) {
		if holder != n && claim == target {
			return true
		}
	}
	return false
}

// carryTimers keeps a node's cooldown, and its deadline unless its timeout was edited.
func (v *Revision) carryTimers(r *Run, old, n *Node, frame []Slot, notes [][]float64) {
	if end := old.ReadyAt(notes); end > 0 && n.cooldown != nil {
		r.Fixed(n.cooldown.notes, 1)[0] = float64(v.Tick(int32(end)))
	}
	if n.timeout == nil {
		return
	}
	r.Memory[n.timeout.notes] = nil
	if end := old.Deadline(notes); end > 0 && sameSource(old.timeout.seconds, n.timeout.seconds) && r.Active(n) == (frame[old.Slot].Node == old.ID) {
		r.Fixed(n.timeout.notes, 1)[0] = float64(v.Tick(int32(end)))
	}
}

func (v *Revision) carryAction(s *Slot, slot Slot, old, a *Action) {
	claim, goal := v.Target(slot.Claim()), v.Target(slot.Goal.Value())
	if !sameSource(old.Go, a.Go) || !sameClaims(old, a) || claim == expr.False || goal == expr.False ||
		(v.Retry || old.OrNear != a.OrNear) && slot.Status == Failed && a.Go != nil {
		if s.Status = Running; slot.Stage == Paid {
			s.Status = Done
		}
		return
	}
	s.Stage, s.Arrived, s.Goal, s.ClaimType, s.ClaimID = slot.Stage, slot.Arrived && old.OrNear == a.OrNear, goal.Flat(), claim.Type(), int32(claim.Index())
	if slot.Due != 0 && (slot.Due != AwaitsAnswer || old.Perform == nil) && sameSource(old.Takes, a.Takes) { // whoever keeps the requests renews the wait for one
		s.Due = max(v.Tick(slot.Due), 1)
	}
}

// Retarget has the actions that are at the stage Entering choose what they claim and where they go.
// It ends what [Revision.Carry] began, and enters each [Exiter], which may give commands then.
func (r *Run) Retarget() {
	for i := range r.Slots {
		if n := r.Program.Nodes[r.Slots[i].Node]; n != nil && n.Action != nil && r.Slots[i].Stage == Entering {
			r.Changed = true
			n.Action.choose(r, n)
		} else if n != nil && isExiter(n) {
			n.Logic.Enter(r, n)
		}
	}
}

// carryNotes keeps what a node would otherwise do twice. What is lost is only worked out again, as a plan is.
func (v *Revision) carryNotes(r *Run, old, n *Node, notes [][]float64) {
	child := func(i int) int { return slices.Index(n.Children, v.next[old.Children[i].ID]) }
	perChild := func(from, to int) {
		for i, note := range notes[from] {
			if child(i) >= 0 {
				r.Fixed(to, len(n.Children))[child(i)] = note
			}
		}
	}
	history := func(from, to int) {
		if from >= 0 && to >= 0 && len(notes[from]) == 1 {
			r.Fixed(to, 1)[0] = float64(max(child(int(notes[from][0])), 0))
		}
	}
	if steps, ok := stepsOf(n); ok {
		was, _ := stepsOf(old)
		if history(was.history, steps.history); !v.alike && r.Current(n) >= 0 {
			steps.remember(r, r.Current(n))
		}
	}
	switch logic := n.Logic.(type) {
	case *Machine:
		history(old.Logic.(*Machine).history, logic.history)
	case *loop:
		if was := old.Logic.(*loop); was.times != nil && sameSource(was.times, logic.times) {
			r.Memory[logic.left] = slices.Clone(notes[was.left])
		} else if r.Active(n) {
			logic.Enter(r, n)
		}
	case selector:
		perChild(old.Logic.(selector).tried, logic.tried)
		for i, note := range r.Memory[logic.tried] {
			if !v.alike && note >= lackedTarget { // the action that it counts to may have moved
				r.Memory[logic.tried][i] = untried
			}
		}
	case parallel:
		perChild(old.Logic.(parallel).finished, logic.finished)
	case *Rules:
		unmatched := slices.Clone(old.Logic.(*Rules).Rules)
		for _, rule := range logic.Rules {
			r.Memory[rule.fired] = nil
			if i := slices.IndexFunc(unmatched, func(was *Rule) bool { return was.Name == rule.Name && len(was.each) == len(rule.each) }); i >= 0 {
				r.Memory[rule.fired] = v.carryFired(notes[unmatched[i].fired], len(rule.each))
				unmatched = slices.Delete(unmatched, i, i+1)
			}
		}
	}
}

// carryFired returns a rule's notes for the new world. Each match has so many members.
func (v *Revision) carryFired(fired []float64, members int) []float64 {
	var records [][]float64
	for record := range slices.Chunk(slices.Clone(fired), members+1) {
		whole := true
		for i, number := range record[:members] {
			member := v.Target(v.old.target(ref(number)))
			record[i], whole = float64(v.new.refTo(member)), whole && member.Truthy()
		}
		if again := record[members]; again < 1<<31 {
			record[members] = float64(v.Tick(int32(again)))
		}
		if whole {
			records = append(records, record)
		}
	}
	slices.SortFunc(records, slices.Compare)
	return slices.Concat(records...)
}
