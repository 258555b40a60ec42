package decide

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
)

// Reason is why one node chose as it did, with the values as they were then.
type Reason struct {
	Node *Node
	// Text says it in words, where Condition does not say it all.
	Text string
	// Condition is the test that settled it, with the values that it read.
	Condition string
	// Options are the choices that were weighed, in the order listed.
	Options []Option
	// Rule is the rule that fired, and Match who it fired for.
	Rule  string
	Match []Binding
	// Content, in a reason for doing nothing, says that nothing is wanted: all goals are met.
	Content bool
}

// Option is one choice that a node weighed.
type Option struct {
	Name   string
	Score  float64
	Picked bool
	// Barred, if not empty, is why it could not be picked; it then has no score.
	Barred string
}

// Binding is a name in a rule's `each`, and the name of who it stood for.
type Binding struct{ Name, Is string }

// Reasons lead from an outer node down to the action that was picked.
type Reasons []Reason

func (rs Reasons) String() string {
	texts := make([]string, len(rs))
	for i, r := range rs {
		texts[i] = r.String()
	}
	return strings.Join(texts, "; ")
}

func (r Reason) String() string {
	text := r.Headline()
	if len(r.Options) == 0 {
		return text
	}
	options := make([]string, len(r.Options))
	for i, option := range r.Options {
		options[i] = option.String()
	}
	return text + " (" + strings.Join(options, ", ") + ")"
}

// Headline is the reason without its options.
func (r Reason) Headline() string {
	text := r.Text
	if r.Rule != "" {
		text = r.Rule
		for i, b := range r.Match {
			text += [...]string{" for ", ", "}[min(i, 1)] + b.Name + " = " + b.Is
		}
	}
	if text != "" && r.Condition != "" {
		text += ": "
	}
	return text + r.Condition
}

func (o Option) String() string {
	if o.Barred != "" {
		return o.Name + " is out: " + o.Barred
	}
	return o.Name + " " + expr.ShowNumber(o.Score)
}

// Because records a reason for whatever is left and entered next. Work the reason out only while
// Run.Explaining, and before anything is left, since leaving may change the values.
func (r *Run) Because(reason Reason) {
	if r.Explaining {
		r.why = append(r.why, reason)
	}
}

func (r *Run) reportEntry(n *Node) {
	if r.Explaining || r.Reporting {
		r.Actor.Report("enter", n, r.why)
		r.why = nil
	}
}

func (r *Run) reportExit(n *Node) {
	if !r.Explaining && !r.Reporting {
		return
	}
	if status := r.Slots[n.Slot].Status; len(r.why) == 0 && status != Running {
		r.Ended(n, status)
	}
	r.Actor.Report("exit", n, r.why)
}

// Explain writes a condition with the values that it reads, and without its side effects.
func (r *Run) Explain(x *expr.Expr) string {
	text := x.String()
	r.Actor.Quietly(func() { text = x.Explain(&r.Env) })
	return text
}

// lacks writes the `when` that keeps a node from running.
func (r *Run) lacks(n *Node) string { return "it needs " + r.Explain(n.When) }

// conditionsOf writes the `when` and `start` that let a node be picked, or returns "" if it has neither.
func (r *Run) conditionsOf(n *Node) string {
	var texts []string
	if n.When != nil {
		texts = append(texts, r.Explain(n.When))
	}
	if n.Start != nil && r.hasBid(n) && !r.wouldHold(n.Start) {
		texts = append(texts, n.Start.String()+" held when it asked for its claim")
	} else if n.Start != nil {
		texts = append(texts, r.Explain(n.Start))
	}
	return strings.Join(texts, ", and ")
}

// look runs f such that nothing that it does lasts, in the brain or outside it.
func (r *Run) look(f func()) {
	slots, memory, ranks := r.Slots, r.Memory, len(r.ranks)
	defer func() { r.Slots, r.Memory, r.ranks, r.Imagined, r.supposed = slots, memory, r.ranks[:ranks], nil, nil }()
	r.Slots, r.Memory = slices.Clone(slots), make([][]float64, len(memory))
	for i, notes := range memory {
		r.Memory[i] = slices.Clone(notes)
	}
	r.Actor.Quietly(f)
}

// wouldHold is a look at a condition, which may be nil, that has no side effects.
func (r *Run) wouldHold(x *expr.Expr) (holds bool) {
	r.Actor.Quietly(func() { holds = x == nil || x.Holds(&r.Env) })
	return holds
}

// Ended records that a child's end is why its parent moves on. The child must still be active.
func (r *Run) Ended(child *Node, status Status) {
	if r.Explaining && (len(r.why) == 0 || r.why[len(r.why)-1].Node != child) {
		r.Because(r.ending(child, status))
	}
}

// ending works out from a node's slot why it has ended, so that a tick need not keep the cause.
func (r *Run) ending(n *Node, status Status) Reason {
	reason := Reason{Node: n, Text: n.Title() + [...]string{Done: " is done", Failed: " failed"}[status]}
	switch a := n.Action; {
	case status == Failed && r.Slots[n.Slot].Status == Failed && r.overdue(n):
		reason.Text += ": it timed out after " + expr.ShowNumber((n.Deadline(r.Memory)-float64(r.Slots[n.Slot].Since))/r.Rate) + " s"
	case a == nil:
	case status == Failed:
		reason.Text += ": " + a.causeOfFailure(r, n)
	case a.Till != nil && r.wouldHold(a.Till):
		reason.Condition = r.Explain(a.Till)
	}
	return reason
}

func (a *Action) causeOfFailure(r *Run, n *Node) string {
	s := &r.Slots[n.Slot]
	switch answer, result := r.answer(n); {
	case answer == Failed && result.Truthy():
		return "the game could not " + a.Perform.Name + ": " + expr.Show(&r.Env, result)
	case answer == Failed:
		return "the game could not " + a.Perform.Name
	case s.Stage == Unpaid:
		text := "there was not enough left of what it spends"
		r.look(func() {
			if i := a.unaffordable(r, n); i >= 0 {
				text = a.spends[i].shortfall(r)
			}
		})
		return text
	case a.targetDied(r, n, s):
		return a.whyTargetIsGone(r, n, s)
	case s.Stage == Refused && s.ClaimType == expr.Nil:
		var walledOff bool
		if r.look(func() { walledOff = a.lacksWayToClaim(r, n) }); walledOff {
			return noWayToClaim
		}
		return "there is nothing free to claim"
	case s.Stage == Refused:
		return "its claim on " + a.showClaim(r, n) + " was refused"
	case a.Go != nil && s.Goal.Type == expr.Nil:
		return "there is no " + a.Go.String() + " to go to"
	}
	if a.Go != nil {
		var hasWay bool
		r.Actor.Quietly(func() { hasWay = a.canGo(r, n, s.Goal.Value()) })
		if !hasWay || a.tick == nil && a.brain == nil {
			return "there is no way to " + expr.Show(&r.Env, s.Goal.Value())
		}
	}
	switch {
	case a.tick == nil:
		return "its brain failed"
	case a.brain == nil:
		return "its tick function said so"
	}
	return "its tick function or its brain failed"
}
