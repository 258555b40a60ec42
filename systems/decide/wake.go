package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/internal/guard"
)

// A wakeCondition says when an active node needs its turn. Only machines and actions have one that is known, and only
// if all their conditions are guards and they run no function every tick.
type wakeCondition struct {
	guard guard.Guard // any transition is true, or the node's `when` is false
	// known is false for a node that needs its turn in every tick.
	known bool
	// needsChild is for a node that starts a child when it has none; outlastsEnd, for a state.
	needsChild, outlastsEnd bool
	isAction, timed         bool
}

func wakeConditionOf(n *Node) wakeCondition {
	c := wakeCondition{known: n.timeout == nil}
	wakesIf := func(x *expr.Expr, truth bool) {
		var g guard.Guard
		ok := x != nil
		if ok {
			g, ok = x.Guard()
		}
		if ok && !truth {
			g = g.Not()
		}
		if ok {
			c.guard, ok = c.guard.Or(g)
		}
		c.known = c.known && ok
	}
	if n.When != nil {
		wakesIf(n.When, false)
	}
	switch logic := n.Logic.(type) {
	case *Machine:
		c.needsChild = true
	case *Action:
		c.known = c.known && logic.tick == nil && logic.Till == nil && len(logic.Claims) <= 1
		c.isAction, c.needsChild, c.timed = true, logic.brain != nil, logic.ends && logic.timed
	default:
		return wakeCondition{}
	}
	if n.Parent == nil {
		return c
	}
	if m, ok := n.Parent.Logic.(*Machine); ok {
		c.outlastsEnd = true
		for _, to := range m.From[slices.Index(n.Parent.Children, n)] {
			wakesIf(to.Condition, true)
		}
	}
	return c
}

// Steady reports whether [Run.Think] is sure to change nothing in a frame, as in most ticks of a machine.
// It tests the same conditions as Think, at a fraction of the cost.
func (p *Program) Steady(frame []Slot, needs, shared []float64, now int32) bool {
	for i := p.firstTested; uint(i) < uint(len(frame)); i++ {
		s := &frame[i]
		c := &p.wake[s.Node]
		switch {
		case !c.known || c.isAction && !c.isUneventful(s, now):
			return false
		case !c.needsChild: // a case of its own, so that the loop's variables leave the registers to Holds
			return !c.guard.Holds(needs, shared)
		case c.guard.Holds(needs, shared):
			return false
		}
	}
	return false
}

// isUneventful reports whether an action has nothing to take in: no answer to a claim, no death, no arrival, no end.
func (c *wakeCondition) isUneventful(s *Slot, now int32) bool {
	switch {
	case s.Stage != Underway || s.aimsAtNPC():
		return false
	case s.Status != Running:
		return c.outlastsEnd
	case s.Due != 0:
		return now < s.Due && (s.Arrived || s.Goal.Type == expr.Nil)
	}
	return !c.timed || !s.Arrived && s.Goal.Type != expr.Nil
}

func (p *Program) findWakeConditions() {
	p.wake = []wakeCondition{{}} // for an empty slot, which its parent is about to fill
	for _, n := range p.Nodes[1:] {
		p.wake = append(p.wake, wakeConditionOf(n))
	}
	if _, isMachine := p.Root.Logic.(*Machine); isMachine && p.Root.When == nil && p.Root.timeout == nil {
		p.firstTested = 1
	}
	var guards []*guard.Guard
	for i := range p.wake {
		if c := &p.wake[i]; c.known && c.isAction {
			guards = append(guards, &c.guard)
		}
	}
	guard.Level(guards)
}
