package decide

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// In most ticks a brain only waits. This file finds, for a batch of NPCs at once, those whose turn could change anything.

// A wakeCondition says when an active node needs its turn, besides when its slot has something to take in.
type wakeCondition struct {
	// always is for a node that needs it in every tick.
	always bool
	// It needs it if while, which may be nil, does not hold, or if any of until does.
	while *expr.Expr
	until []*expr.Expr
	// needsChild is for a node that starts a child when it has none; outlastsEnd, for a state.
	needsChild, outlastsEnd                 bool
	isMachine, isAction, timed, mayAimAtNPC bool
	// failures, for a child of a selector, is that selector's notes, and earlier how many children come before this one.
	failures, earlier int
}

// FindWakeConditions lets [Run.Awake] pass over NPCs. Repeatable must report whether evaluating a condition leaves no trace,
// for an NPC that has no message.
func (p *Program) FindWakeConditions(repeatable func(*expr.Expr) bool) {
	p.wake, p.bySlot = []wakeCondition{{}}, make([][]*Node, p.Slots)
	for _, n := range p.Nodes[1:] {
		c := wakeConditionOf(p, n)
		c.always = c.always || c.while != nil && !repeatable(c.while) ||
			slices.ContainsFunc(c.until, func(x *expr.Expr) bool { return x == nil || !repeatable(x) })
		p.wake, p.bySlot[n.Slot] = append(p.wake, c), append(p.bySlot[n.Slot], n)
	}
}

// wakeConditionOf lists nil in until for a condition that always holds.
func wakeConditionOf(p *Program, n *Node) wakeCondition {
	c := wakeCondition{always: n.timeout != nil, while: n.When, needsChild: true}
	switch logic := n.Logic.(type) {
	case *Machine:
		c.isMachine = true
	case selector, sequence, *loop:
	case *Action:
		c.always = c.always || logic.tick != nil || logic.Perform != nil || len(logic.Claims) > 1
		c.mayAimAtNPC = len(logic.Claims) > 0 || logic.Go != nil && logic.Go.Type != expr.Place && logic.Go.Type != expr.Point
		if c.isAction, c.needsChild, c.timed = true, logic.brain != nil, logic.timed; logic.Till != nil {
			c.until = append(c.until, logic.Till)
		}
	default:
		c.always = true
	}
	if n.Parent == nil {
		return c
	}
	index := slices.Index(n.Parent.Children, n)
	switch parent := n.Parent.Logic.(type) {
	case *Machine:
		c.outlastsEnd = true
		for _, to := range parent.From[index] {
			c.until = append(c.until, to.Condition)
		}
	case selector:
		c.failures, c.earlier = parent.tried, index
		for _, rival := range n.Parent.Children[:index] { // one that has notes or bids of its own may have to drop them
			c.always = c.always || isSelector(rival) || slices.ContainsFunc(p.claimants, rival.contains)
			c.until = append(c.until, cmp.Or(rival.When, rival.Start))
		}
	}
	return c
}

// Awake returns those of some rows for which [Run.Think] may change anything, if they have no message.
// It changes nothing itself, and may meet a script error that Think would not.
func (r *Run) Awake(f *Frames, rows expr.Rows) (awake expr.Rows) {
	p := r.Program
	if p.wake == nil || p.wake[p.Root.ID].always {
		return rows
	}
	f.Reset(p)
	first := 0
	if root := &p.wake[p.Root.ID]; root.isMachine && root.while == nil && p.Slots > 1 {
		first = 1 // it never ends, so its state tells all
	}
	for slot := first; slot < p.Slots && rows&^awake != 0; slot++ {
		sorted := f.Sort(slot)
		if slot == first {
			awake |= f.Active[0]
		}
		for _, n := range p.bySlot[slot] {
			if c, waiting := &p.wake[n.ID], f.Active[n.ID]&rows&^awake; c.always {
				awake |= waiting
			} else if waiting != 0 {
				awake |= waiting &^ r.stillWaiting(f, c.withoutNews(f, waiting, slot, sorted, r.Now), n, c)
			}
		}
	}
	return awake & rows
}

// withoutNews returns those of some rows, in all of which the node is active, in which it has nothing to take in:
// no answer to a claim, no arrival, no end.
func (c *wakeCondition) withoutNews(f *Frames, rows expr.Rows, slot int, sorted SlotRows, now int32) expr.Rows {
	plain := sorted.plain
	if c.needsChild {
		plain = 0
	}
	for rest := rows &^ plain; rest != 0; rest = rest.Rest() {
		if c.hasNews(&f.Slots[rest.First()][slot], now) {
			rows &^= rest & -rest
		}
	}
	if !c.outlastsEnd {
		rows &^= plain & sorted.done
	}
	if c.timed {
		rows &^= plain & sorted.Working &^ sorted.done
	}
	return rows
}

func (c *wakeCondition) hasNews(s *Slot, now int32) bool {
	switch {
	case c.needsChild && s.Child == 0, c.isAction && s.Stage != Underway:
		return true
	case s.Status != Running:
		return !c.outlastsEnd
	case s.Due != 0:
		return now >= s.Due || !s.Working()
	}
	return c.timed && s.Working()
}

// stillWaiting returns those of some rows, in all of which a node is active, for which its conditions and its targets stand as they did.
func (r *Run) stillWaiting(f *Frames, rows expr.Rows, n *Node, c *wakeCondition) expr.Rows {
	if c.earlier > 0 || c.mayAimAtNPC {
		for rest := rows; rest != 0; rest = rest.Rest() {
			row := rest.First()
			if c.earlier > 0 && !allZero(f.Memory[row][c.failures], c.earlier) || r.mayHaveLostTarget(&f.Slots[row][n.Slot]) {
				rows &^= rest & -rest
			}
		}
	}
	for _, x := range c.until {
		rows &^= x.Select(&f.Batch, rows)
	}
	if c.while != nil {
		return c.while.Select(&f.Batch, rows)
	}
	return rows
}

func allZero(notes []float64, count int) bool {
	return len(notes) >= count && !slices.ContainsFunc(notes[:count], func(note float64) bool { return note != 0 })
}

// mayHaveLostTarget is a quick test that comes before [Action.targetDied].
func (r *Run) mayHaveLostTarget(s *Slot) bool {
	id := s.Goal.Value().Index()
	return s.ClaimType == expr.NPC && !r.Host.Alive(int(s.ClaimID)) ||
		s.Goal.Type == expr.NPC && (!r.Host.Alive(id) || id >= expr.FirstThing && r.Actor.IsTaken(s.Goal.Value()))
}
