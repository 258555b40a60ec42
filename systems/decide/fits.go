package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// Fits reports whether the program can run on from a frame and notes that come from outside, such as from
// a save. They must have the program's lengths. exists tells whether there is such an NPC or place.
func (p *Program) Fits(frame []Slot, notes [][]float64, exists func(expr.Value) bool) bool {
	for i := range frame {
		s := &frame[i]
		if s.Node == 0 {
			continue
		}
		if int(s.Node) >= len(p.Nodes) || int(p.Nodes[s.Node].Slot) != i || !p.Nodes[s.Node].fits(frame, exists) {
			return false
		}
	}
	return len(notes) == 0 || !slices.ContainsFunc(p.Nodes[1:], func(n *Node) bool { return !p.notesFit(n, frame, notes, exists) })
}

// fits checks the slot of an active node.
func (n *Node) fits(frame []Slot, exists func(expr.Value) bool) bool {
	active := func(n *Node) bool { return frame[n.Slot].Node == n.ID }
	s := &frame[n.Slot]
	if n.Parent != nil && !active(n.Parent) || int(s.Child) > len(n.Children) || s.Child > 0 && !active(n.Children[s.Child-1]) {
		return false
	}
	if s.Stage == Spending || s.Stage > Underway && n.Action == nil {
		return false
	}
	if s.Goal.Type != expr.Nil && (n.Action == nil || n.Action.Go == nil) {
		return false
	}
	if n.Action == nil || len(n.Action.Claims) == 0 {
		return s.ClaimType == expr.Nil && (s.Stage == Entering || s.Stage >= Underway)
	}
	return s.ClaimType == expr.Nil || s.ClaimType == expr.Point || exists(s.Claim())
}

// notesFit checks those of a node's notes that serve as indices.
func (p *Program) notesFit(n *Node, frame []Slot, notes [][]float64, exists func(expr.Value) bool) bool {
	notAChild := func(i float64) bool { return !(i >= 0 && i < float64(len(n.Children))) }
	dangles := func(number float64) bool { return !p.isValid(ref(number), exists) }
	if steps, ok := stepsOf(n); ok {
		return steps.history < 0 || !slices.ContainsFunc(notes[steps.history], notAChild)
	}
	switch logic := n.Logic.(type) {
	case *plan:
		return !slices.ContainsFunc(notes[logic.steps], notAChild)
	case selector:
		for i, note := range notes[logic.tried][:min(len(notes[logic.tried]), len(n.Children))] {
			child := n.Children[i]
			if id := float64(child.ID) + note - lackedTarget; note >= lackedTarget && (id > float64(child.last) || p.Nodes[int(id)].Action == nil) {
				return false
			}
		}
	case *Action:
		if len(logic.Claims) == 0 || len(notes[logic.claimNotes]) == 0 {
			return true
		}
		list, latest := notes[logic.claimNotes], float64(Refused)
		if frame[n.Slot].Node == n.ID {
			latest = float64(Entering)
		}
		return len(list) == 1+len(logic.Claims) && list[0] >= 0 && list[0] <= latest &&
			!slices.ContainsFunc(list[1:], func(number float64) bool { return number != 0 && dangles(number) })
	case *Rules:
		for _, rule := range logic.Rules {
			width := len(rule.each) + 1
			for i, number := range notes[rule.fired] {
				if i%width < width-1 && (number == 0 || dangles(number)) {
					return false
				}
			}
		}
	}
	return true
}
