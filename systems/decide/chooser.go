package decide

import "math"

// benchSeconds is how long goals, best and plan pass over an action that has failed. Without that, the best
// action would be picked and fail again forever, and the second best would never get its turn.
const benchSeconds = 1

// chooser is what goals, best and plan, which compare actions, have in common.
type chooser struct {
	benched int // notes: for each child, the tick until which it is passed over
}

func newChooser(b *Builder) chooser {
	for _, child := range b.Node().Children {
		if child.Action == nil {
			b.Errorf(child.Spec.Pos, `%s chooses among actions; nest this %s as action "name" { brain = ... }`, b.Node().Kind, child.Kind)
			child.Action = &Action{}
		}
	}
	return chooser{benched: b.Notes()}
}

func (chooser) picks() {}

// Enter implements [Logic].
func (chooser) Enter(*Run, *Node) {}

// tickCurrent ticks the running child, and leaves it if it ends. It is Done if none was running, and Failed if the
// child has nothing to do.
func (c chooser) tickCurrent(r *Run, n *Node) Status {
	current := r.Current(n)
	if current < 0 {
		return Done
	}
	child := n.Children[current]
	s, status := &r.Slots[child.Slot], Failed
	if s.Status == Done || !r.lapsed(child) {
		status = r.proceed(child)
		stalled := status == Running && r.stalled == child
		if status == Failed || stalled && s.Since == r.Now {
			r.Fixed(c.benched, len(n.Children))[current] = float64(r.After(benchSeconds))
		}
		if stalled {
			r.leaveStalled(n, child)
			return Failed
		}
	}
	if r.lingers(child, status) {
		return Running
	}
	if status != Running {
		r.Ended(child, status)
		r.Switch(n, -1)
	}
	return status
}

func (c chooser) isBenched(r *Run, n *Node, i int) bool {
	return float64(r.Now) < r.Fixed(c.benched, len(n.Children))[i]
}

// isCandidate is the part of [Run.CanPick] that is cheap, and that can be asked of an imagined state:
// all but the way to the target, and the action's brain.
func (c chooser) isCandidate(r *Run, n *Node, i int) bool {
	child := n.Children[i]
	if r.Active(child) {
		return r.CanPick(child)
	}
	return !c.isBenched(r, n, i) && r.admits(child) && child.Action.targetBar(r, child, false).cause == noCause
}

// A rank says how good a child is. The lower score is better, and then the shorter chain of actions.
type rank struct {
	score  float64
	length int
}

// unranked is the rank of a child that is not to be picked.
var unranked = rank{score: math.Inf(1)}

func (a rank) beats(b rank) bool {
	return a.score < b.score || a.score == b.score && a.length < b.length
}

// top returns the child with the best rank that can start, or -1. Only a winner is tested in full.
func (c chooser) top(r *Run, n *Node, rankOf func(child int) rank) int {
	base := len(r.ranks)
	for i := range n.Children {
		next := unranked
		if c.isCandidate(r, n, i) {
			next = rankOf(i)
		}
		r.ranks = append(r.ranks, next)
	}
	for {
		top, topRank := -1, unranked
		for i, rank := range r.ranks[base:] {
			if rank.beats(topRank) {
				top, topRank = i, rank
			}
		}
		if top < 0 || top == r.Current(n) || n.Children[top].Action.bar(r, n.Children[top]).cause == noCause {
			r.ranks = r.ranks[:base]
			return top
		}
		r.ranks[base+top] = unranked
	}
}

// whyOut says why a child cannot be picked, or returns "". Call it within [Run.look].
func (c chooser) whyOut(r *Run, n *Node, i int) string {
	child := n.Children[i]
	if r.Active(child) {
		if r.CanPick(child) {
			return ""
		}
		return r.lacks(child)
	}
	text := r.describe(child, r.barTo(child))
	if text == "" && c.isBenched(r, n, i) {
		return "it has just failed"
	}
	return text
}

// optionsBy lists the children for an explanation: why each is out, or else what score makes of its option.
func (c chooser) optionsBy(r *Run, n *Node, picked int, score func(child int, option *Option)) (options []Option) {
	r.look(func() {
		for i, child := range n.Children {
			option := Option{Name: child.Name, Picked: i == picked, Barred: c.whyOut(r, n, i)}
			if option.Barred == "" {
				score(i, &option)
			}
			options = append(options, option)
		}
	})
	return options
}

// noneWins is why a node that has found top the best of its children, or -1, runs none.
func noneWins(n *Node, top int, options []Option) Reason {
	if top >= 0 {
		return Reason{Node: n, Text: "it is about to start " + n.Children[top].Name}
	}
	return Reason{Node: n, Text: "no action can be picked", Options: options}
}
