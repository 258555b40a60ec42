package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/internal/guard"
)

// calm tells when a turn would leave one active node as it is. Only machines and actions can tell, and only
// if all their conditions are guards and they run no function every tick.
type calm struct {
	stirs guard.Guard // any transition is true, or the node's `when` is false
	// known is whether the node can tell at all.
	known bool
	// needsChild is for a node that starts a child when it has none; outlastsEnd, for a state.
	needsChild, outlastsEnd bool
	isAction, timed         bool
}

func calmOf(n *Node) calm {
	c := calm{known: true}
	stirredBy := func(x *expr.Expr, truth bool) {
		var g guard.Guard
		ok := x != nil
		if ok {
			g, ok = x.Guard()
		}
		if ok && !truth {
			g = g.Not()
		}
		if ok {
			c.stirs, ok = c.stirs.Or(g)
		}
		c.known = c.known && ok
	}
	if n.When != nil {
		stirredBy(n.When, false)
	}
	switch logic := n.Logic.(type) {
	case *Machine:
		c.needsChild = true
	case *Action:
		c.known = c.known && logic.tick == nil && logic.Till == nil
		c.isAction, c.needsChild, c.timed = true, logic.brain != nil, logic.ends && logic.timed
	default:
		return calm{}
	}
	if n.Parent == nil {
		return c
	}
	if m, ok := n.Parent.Logic.(*Machine); ok {
		c.outlastsEnd = true
		for _, to := range m.From[slices.Index(n.Parent.Children, n)] {
			stirredBy(to.Condition, true)
		}
	}
	return c
}

// Steady reports whether [Run.Think] is sure to change nothing in a frame, as in most ticks of a machine.
// It tests the same conditions as Think, at a fraction of the cost.
func (p *Program) Steady(frame []Slot, needs, shared []float64, now int32) bool {
	for i := p.firstTested; uint(i) < uint(len(frame)); i++ {
		s := &frame[i]
		c := &p.calm[s.Node]
		switch {
		case !c.known || c.isAction && !c.lets(s, now):
			return false
		case !c.needsChild: // a case of its own, so that the loop's variables leave the registers to Holds
			return !c.stirs.Holds(needs, shared)
		case c.stirs.Holds(needs, shared):
			return false
		}
	}
	return false
}

// lets reports whether an action has nothing to take in: no answer to a claim, no death, no arrival, no end.
func (c *calm) lets(s *Slot, now int32) bool {
	switch {
	case s.Stage != Underway || s.aimsAtNPC():
		return false
	case s.Status != Running:
		return c.outlastsEnd
	case s.Due != 0:
		return now < s.Due
	}
	return !c.timed || !s.Arrived && s.Goal.Type != expr.Nil
}

func (p *Program) findCalm() {
	p.calm = []calm{{}} // an empty slot is not calm: its parent is about to fill it
	for _, n := range p.Nodes[1:] {
		p.calm = append(p.calm, calmOf(n))
	}
	if _, isMachine := p.Root.Logic.(*Machine); isMachine && p.Root.When == nil {
		p.firstTested = 1
	}
	var guards []*guard.Guard
	for i := range p.calm {
		if c := &p.calm[i]; c.known && c.isAction {
			guards = append(guards, &c.stirs)
		}
	}
	guard.Level(guards)
}
