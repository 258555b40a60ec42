package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/spec"
)

var selectorKind = Kind{
	Form: spec.Form{
		Name: "selector", Items: "Node",
		Doc: "Tries its children in order until one is done. An earlier child takes over as soon as it can start.",
	},
	Build: func(b *Builder, t *spec.Table) Logic {
		b.Children(t)
		return selector{tried: b.Notes()}
	},
}

// selector notes which children have failed. Such a child takes over again only once it has been unable to start,
// or else it would forever interrupt the child that stands in for it.
//
// A selector directly in another keeps its notes for as long as the outer one is active, so the two act as one list.
type selector struct{ tried int }

// A selector's note for a child is one of these.
const (
	untried   = 0
	hasFailed = 1
	// lackedTarget, plus how far an action's ID is from the child's, says that the child failed because that action
	// had nothing to claim or no way. The child is tried again when the action has.
	lackedTarget = 2
)

func isSelector(n *Node) bool {
	if n == nil {
		return false
	}
	_, ok := n.Logic.(selector)
	return ok
}

func (selector) picks() {}

func (selector) Enter(r *Run, n *Node) {
	if !isSelector(n.Parent) {
		r.forgetFailures(n)
	}
}

// forgetFailures clears the notes of n, if it is a selector, and of the selectors directly in it.
func (r *Run) forgetFailures(n *Node) {
	if s, ok := n.Logic.(selector); ok {
		clear(r.Fixed(s.tried, len(n.Children)))
		for _, child := range n.Children {
			r.forgetFailures(child)
		}
	}
}

// remembers reports whether a selector's notes count: it, or the selector that it is directly in, is active.
func (r *Run) remembers(n *Node) bool {
	return r.Active(n) || isSelector(n.Parent) && r.remembers(n.Parent)
}

// First implements [Starter].
func (s selector) First(r *Run, n *Node) (int, bool) {
	remembers := r.remembers(n)
	for i, child := range n.Children {
		if remembers && s.mayTry(r, n, i) || !remembers && r.CanPick(child) {
			return i, true
		}
	}
	return -1, false
}

// mayTry reports whether a child that is not running can start, and is not out for having failed.
func (s selector) mayTry(r *Run, n *Node, i int) bool {
	child, note := n.Children[i], &r.Fixed(s.tried, len(n.Children))[i]
	if b := r.barTo(child); b.cause != noCause {
		if *note = untried; b.cause < noRoom {
			r.forgetFailures(child)
		}
		return false
	}
	if *note >= lackedTarget && !r.lacksTarget(r.Program.Nodes[child.ID+int32(*note-lackedTarget)]) {
		*note = untried
	}
	return *note == untried
}

func (r *Run) lacksTarget(n *Node) bool { return n.Action.targetBar(r, n, true).cause != noCause }

func (s selector) Tick(r *Run, n *Node) Status {
	// passed is the first child that was not given its chance because the running one goes on, or -1.
	passed := -1
	if job := r.Current(n); job > 0 && r.keepsTurn(n.Children[job]) {
		passed = 0
	}
	for i := 0; i < len(n.Children); i++ {
		if job := r.Current(n); i != job {
			if passed >= 0 || !s.mayTry(r, n, i) {
				continue
			}
			if job >= 0 && !r.mayTakeOver(n.Children[i], n.Children[job]) {
				passed = i
				continue
			}
			if r.Explaining {
				s.explain(r, n, i)
			}
			r.Switch(n, i)
		}
		if status := s.tickChild(r, n, i); status != Failed {
			return status
		}
		if passed >= 0 {
			i, passed = passed-1, -1
		}
	}
	return Failed
}

// tickChild ticks the running child. If that fails, no longer applies or has nothing to do, it is left, and the
// result is Failed.
func (s selector) tickChild(r *Run, n *Node, i int) Status {
	child, note := n.Children[i], &r.Fixed(s.tried, len(n.Children))[i]
	if r.lapsed(child) {
		r.Switch(n, -1)
		r.forgetFailures(child)
		return Failed
	}
	r.failed, r.lostTarget, r.outbid = nil, nil, nil
	status := r.proceed(child)
	if status == Running && r.stalled == child {
		if r.Slots[child.Slot].Since == r.Now { // it seemed able to start, and would seem so again
			*note = hasFailed
		}
		r.leaveStalled(n, child)
		return Failed
	}
	if status != Running {
		r.Ended(child, status)
	}
	if status != Failed {
		return status
	}
	culprit, keepsOwnNotes := r.failed, isSelector(child) && !r.overdue(child)
	r.Switch(n, -1)
	switch {
	case keepsOwnNotes:
	case culprit != nil && (culprit == r.lostTarget || culprit == r.outbid && culprit == child): // trying again need not end the same way
	case culprit != nil && r.admits(culprit) && r.lacksTarget(culprit):
		*note = float64(lackedTarget + culprit.ID - child.ID)
	default:
		*note = hasFailed
	}
	return Failed
}

// whyOut says why a child that is not running is not tried, or returns "" if it would be. Call it within [Run.look].
func (s selector) whyOut(r *Run, n *Node, i int) string {
	child := n.Children[i]
	if b := r.barTo(child); b.cause != noCause || !r.remembers(n) || s.mayTry(r, n, i) {
		return r.describe(child, b)
	}
	if note := r.Fixed(s.tried, len(n.Children))[i]; note >= lackedTarget {
		culprit := r.Program.Nodes[child.ID+int32(note-lackedTarget)]
		return r.describe(child, culprit.Action.targetBar(r, culprit, true))
	}
	return "it has failed"
}

// earlier lists the children before the one with that index, each with why it is out, if it is.
func (s selector) earlier(r *Run, n *Node, before int) (options []Option) {
	r.look(func() {
		for i, child := range n.Children[:before] {
			options = append(options, Option{Name: child.Title(), Barred: s.whyOut(r, n, i)})
		}
	})
	return options
}

func (s selector) explain(r *Run, n *Node, picked int) {
	reason := Reason{Node: n, Text: "it is the first that can run"}
	if condition := r.conditionsOf(n.Children[picked]); condition != "" {
		reason = Reason{Node: n, Condition: condition}
	}
	for i, option := range s.earlier(r, n, picked) {
		told := slices.ContainsFunc(r.why, func(earlier Reason) bool { return earlier.Node == n.Children[i] })
		if !told && option.Barred != "" {
			reason.Options = append(reason.Options, option)
		}
	}
	r.Because(reason)
}

// Waiting implements [Waiter].
func (s selector) Waiting(r *Run, n *Node) Reason {
	return nothingToRun(n, s.earlier(r, n, len(n.Children)))
}
