package decide

import "slices"

// Waiter is a [Logic] that can say why it runs none of its children. Nothing that Waiting does lasts.
type Waiter interface {
	Waiting(r *Run, n *Node) Reason
}

// Idle says, between ticks, why the NPC or a part of its brain is doing nothing: no plan exists, no action
// helps, a state has failed. It returns nothing if every part is at work, and changes nothing.
func (r *Run) Idle() Reasons {
	if r.Program.Root == nil {
		return nil
	}
	return r.idle(r.Program.Root)
}

func (r *Run) idle(n *Node) (reasons Reasons) {
	r.look(func() { reasons = r.idleWithin(n) })
	return reasons
}

func (r *Run) idleWithin(n *Node) (reasons Reasons) {
	if !r.Active(n) {
		switch b := r.barTo(n); b.cause {
		case noCause:
			if _, starts := n.Logic.(Starter); starts || n.Action != nil {
				return nil
			}
		case nothingToPick:
			return Reasons{r.waiting(b.node)}
		default:
			return Reasons{{Node: b.node, Text: b.node.Title() + " cannot start", Condition: r.describe(b.node, b)}}
		}
	}
	switch s, a := &r.Slots[n.Slot], n.Action; {
	case a != nil && s.Status == Failed:
		return Reasons{r.ending(n, Failed)}
	case a != nil && (s.Stage == Refused || s.Stage == Unpaid):
		return Reasons{{Node: n, Text: n.Name + " is about to fail", Condition: a.causeOfFailure(r, n)}}
	case a != nil && s.Stage < Underway:
		return Reasons{{Node: n, Text: n.Name + " waits for the answer to its claim on " + a.showClaim(r, n)}}
	case a != nil && a.brain != nil:
		return r.idleWithin(a.brain)
	case !slices.ContainsFunc(n.Children, r.Active):
		if _, waits := n.Logic.(Waiter); waits || len(r.barredAmong(n.Children)) > 0 {
			return Reasons{r.waiting(n)}
		}
		return nil
	}
	for _, child := range n.Children {
		if r.Active(child) {
			reasons = append(reasons, r.idleWithin(child)...)
		}
	}
	trees, endless := n.RunsOnce()
	for _, tree := range trees {
		if r.Fixed(n.Logic.(parallel).finished, len(n.Children))[slices.Index(n.Children, tree)] != 0 {
			reasons = append(reasons, Reason{Node: tree, Text: "the " + tree.Kind + " is done, and does not start again, because " +
				endless.Title() + " beside it never ends; put it in a loop"})
		}
	}
	return reasons
}

// waiting says why a node runs none of its children.
func (r *Run) waiting(n *Node) Reason {
	if waiter, ok := n.Logic.(Waiter); ok {
		return waiter.Waiting(r, n)
	}
	return nothingToRun(n, r.barredAmong(n.Children))
}

func nothingToRun(n *Node, barred []Option) Reason {
	return Reason{Node: n, Text: "the " + n.Kind + " has nothing to run", Options: barred}
}

// barredAmong lists the nodes that cannot start.
func (r *Run) barredAmong(nodes []*Node) (options []Option) {
	for _, n := range nodes {
		if b := r.barTo(n); b.cause != noCause {
			options = append(options, Option{Name: n.Title(), Barred: r.describe(n, b)})
		}
	}
	return options
}

// Rivals lists, between ticks, the children that could take over from the running child of a selector or a best,
// each with why it cannot now or, in a best, with its score. It changes nothing.
func (r *Run) Rivals(n *Node) []Option {
	switch logic := n.Logic.(type) {
	case selector:
		return logic.earlier(r, n, max(r.Current(n), 0))
	case *best:
		return logic.options(r, n, -1)
	}
	return nil
}
