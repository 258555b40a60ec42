package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// Starter is a [Logic] that can tell beforehand which child it would start. The node then counts as able to start
// only if that child is. A node that is no Starter can start whenever its own `when`, `start` and `cooldown` allow.
type Starter interface {
	// First is called while n is not active. It returns the index of the child that n would start now, or -1 if
	// n would start without one. It returns false if n has nothing to do.
	First(r *Run, n *Node) (child int, ok bool)
}

// A picker is a Starter whose First returns only a child that can start, so nobody need ask that child again.
type picker interface {
	Starter
	picks()
}

// A bar is what keeps a node from starting. The zero bar is none.
type bar struct {
	cause cause
	// node is the node that was asked about, or the one within it that has the cause.
	node *Node
	// index is that of the claim or the spend that is the cause.
	index int
	// fails is true if the node would fail at once if it were entered, and false if it would wait.
	fails bool
}

type cause uint8

const (
	noCause cause = iota
	whenFalse
	startFalse
	coolingDown
	cannotAfford
	noRoom
	noTarget
	noWay
	nothingToPick
)

// CanPick reports whether n can start now: its `when`, `start` and `cooldown` allow it, it can afford what it
// spends, its claims are free, there is a way to its target, and the same holds of the child that it would start.
// Of a node that is active, CanPick reports whether its `when` still holds.
func (r *Run) CanPick(n *Node) bool {
	if r.Active(n) {
		return n.When == nil || n.When.Holds(&r.Env)
	}
	return r.barTo(n).cause == noCause
}

// admits reports whether n may be entered. It is for a parent that has no other child to prefer, such as a sequence
// at its next step or a machine at a transition: there an action that lacks its target is entered, and fails.
func (r *Run) admits(n *Node) bool { return !n.gated || r.gate(n).cause == noCause }

// gate tests the conditions that n itself sets for being entered.
func (r *Run) gate(n *Node) bar {
	switch {
	case !n.gated:
	case n.cooldown != nil && r.coolsDown(n):
		return bar{cause: coolingDown, node: n}
	case n.When != nil && !n.When.Holds(&r.Env):
		return bar{cause: whenFalse, node: n}
	case n.Start != nil && !r.hasBid(n) && !n.Start.Holds(&r.Env): // a node that bids has been picked already
		return bar{cause: startFalse, node: n}
	case n.Action != nil && n.Action.foresees.spends:
		if i := n.Action.unaffordable(r, n); i >= 0 {
			return bar{cause: cannotAfford, node: n, index: i}
		}
	}
	return bar{}
}

// barTo returns what keeps n, which is not active, from starting.
func (r *Run) barTo(n *Node) bar {
	if b := r.gate(n); b.cause != noCause {
		return b
	}
	if n.Action != nil {
		return n.Action.bar(r, n)
	}
	if p, ok := n.Logic.(parallel); ok {
		return p.bar(r, n)
	}
	starter, ok := n.Logic.(Starter)
	if !ok {
		return bar{}
	}
	child, ok := starter.First(r, n)
	if !ok {
		return bar{cause: nothingToPick, node: n, fails: isSelector(n)}
	}
	if _, asked := starter.(picker); asked || child < 0 {
		return bar{}
	}
	b := r.barTo(n.Children[child])
	if _, inSteps := stepsOf(n); inSteps && b.node == n.Children[child] && b.cause < noRoom {
		b.fails = true
	}
	return b
}

// bar returns what keeps an action that has passed its gate from starting.
func (a *Action) bar(r *Run, n *Node) bar {
	if b := a.targetBar(r, n, true); b.cause != noCause || !a.foresees.brain {
		return b
	}
	if b := r.barTo(a.brain); b.fails || !a.works {
		return b
	}
	return bar{}
}

// targetBar tests an action's claims and its go. Without wholeWay it stops at whether a kind or group has a member.
func (a *Action) targetBar(r *Run, n *Node, wholeWay bool) bar {
	goal := expr.False
	if len(a.Claims) > 0 {
		if !a.foresees.claims {
			return bar{}
		}
		chosen, lacking := a.wouldClaim(r, n)
		if lacking >= 0 {
			return bar{cause: noRoom, node: n, index: lacking, fails: true}
		}
		if a.goesTo >= 0 {
			goal = r.Program.target(chosen[a.goesTo])
		}
	}
	if !a.foresees.goal || !wholeWay && !a.Go.Group.Truthy() {
		return bar{}
	}
	if a.goesTo < 0 {
		goal = a.chooseGoal(r, n)
	}
	switch {
	case !goal.Truthy():
		return bar{cause: noTarget, node: n, fails: true}
	case wholeWay && !a.canGo(r, n, goal):
		return bar{cause: noWay, node: n, fails: true}
	}
	return bar{}
}

// foresight says which parts of an action can be tested before it is entered: those that it has, and that do not
// depend on its `set` or `enter`.
type foresight struct{ claims, goal, spends, brain bool }

// foresee works out an action's foresight. inBrain has all the expressions within its brain.
func (a *Action) foresee(b *Builder, inBrain []*expr.Expr) {
	prepared := func(x *expr.Expr) bool {
		if x == nil || a.enter == nil && len(a.Set) == 0 {
			return false
		}
		read := b.compiler.Sources(x)
		return a.enter != nil && (read.Unknown || len(read.Variables) > 0) || slices.ContainsFunc(a.Set, func(c Change) bool {
			return c.Own != nil && (read.Unknown || slices.Contains(read.Variables, c.Own))
		})
	}
	f := &a.foresees
	f.claims = !slices.ContainsFunc(a.Claims, func(c Claim) bool { return prepared(c.Target) }) && (a.goesTo < 0 || !prepared(a.Within))
	targets := f.claims && (a.goesTo >= 0 || !prepared(a.Go) && !prepared(a.Within))
	f.goal = a.Go != nil && targets
	f.spends = len(a.spends) > 0 && (targets || !a.spendsOnOthers) && !slices.ContainsFunc(a.spends, func(c Change) bool {
		return c.Carry == Drops && (a.brain != nil || a.enter != nil || a.tick != nil) || // which may pick something up
			prepared(c.Value) || prepared(c.Other) || c.Own != nil && slices.ContainsFunc(a.Set, func(set Change) bool { return set.Own == c.Own })
	})
	// What enter does, and what set does to others, may be just what the brain waits for.
	f.brain = a.brain != nil && targets && a.enter == nil && !slices.ContainsFunc(a.Set, Change.isOthers) && !slices.ContainsFunc(inBrain, prepared)
}

// WhyBarred says which of n's own conditions keeps it from being entered: its `when`, `start`, `cooldown` or
// `spends`. It returns "" if none does, and changes nothing.
func (r *Run) WhyBarred(n *Node) (text string) {
	r.look(func() { text = r.describe(n, r.gate(n)) })
	return text
}

// describe puts the bar to n in words. Call it within [Run.look].
func (r *Run) describe(n *Node, b bar) string {
	if b.cause == noCause {
		return ""
	}
	if b.node != n {
		return b.node.Title() + " cannot start: " + r.describe(b.node, b)
	}
	switch a := n.Action; b.cause {
	case whenFalse:
		return r.lacks(n)
	case startFalse:
		return "to start it needs " + r.Explain(n.Start)
	case coolingDown:
		if r.Active(n) {
			return "it must cool down first"
		}
		return "it cools down for another " + expr.ShowNumber((n.ReadyAt(r.Memory)-float64(r.Now))/r.Rate) + " s"
	case cannotAfford:
		return a.spends[b.index].shortfall(r)
	case noRoom:
		if a.lacksWayToClaim(r, n) {
			return noWayToClaim
		}
		if name := a.Claims[b.index].Name; name != "" {
			return "nothing is free to claim as " + name
		}
		return "nothing is free to claim"
	case noTarget:
		return "there is no " + a.Go.String() + " to go to"
	case noWay:
		return "there is no way to " + expr.Show(&r.Env, a.wouldGoTo(r, n))
	}
	return r.waiting(n).String()
}
