package decide

import (
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var bestKind = Kind{
	Form: spec.Form{
		Name: "best", Doc: "Runs the action with the highest score, asked again every tick.", Items: "Node",
		Keys: []spec.Key{{Name: "stickiness", Type: "Number", Doc: "Added to the running action's score, so that it does not dither."}},
	},
	Build: func(b *Builder, t *spec.Table) Logic {
		b.Children(t)
		for _, child := range b.Node().Children {
			if child.Action != nil && child.Action.score == nil {
				b.Errorf(child.Spec.Pos, "%s %q is in best, so it needs score = ...", child.Kind, child.Name)
			} else if child.Action != nil {
				child.Label = child.Action.score.String()
			}
		}
		return &best{chooser: newChooser(b), stickiness: b.Optional(t.Get("stickiness"), expr.Number)}
	},
}

type best struct {
	chooser
	stickiness *expr.Expr
}

func (b *best) Tick(r *Run, n *Node) Status {
	job := r.Current(n)
	if job >= 0 && (r.keepsTurn(n.Children[job]) || !b.challenge(r, n)) {
		if b.tickCurrent(r, n) == Running {
			return Running
		}
	}
	if r.Current(n) < 0 {
		top, ok := b.First(r, n)
		if !ok {
			r.stalled = n
			return Running
		}
		b.start(r, n, top)
	}
	b.tickCurrent(r, n)
	return Running
}

// challenge switches from the running child to one with a higher score, and reports whether it did.
func (b *best) challenge(r *Run, n *Node) bool {
	job := r.Current(n)
	top, ok := b.First(r, n)
	if !ok || top == job || !r.mayTakeOver(n.Children[top], n.Children[job]) {
		return false
	}
	b.start(r, n, top)
	return true
}

func (b *best) start(r *Run, n *Node, child int) {
	if r.Explaining {
		r.Because(Reason{Node: n, Text: "the highest score", Options: b.options(r, n, child)})
	}
	r.Switch(n, child)
}

// First implements [Starter].
func (b *best) First(r *Run, n *Node) (int, bool) {
	top := b.top(r, n, func(i int) rank { return rank{score: -b.score(r, n, i)} })
	return top, top >= 0
}

func (b *best) score(r *Run, n *Node, i int) float64 {
	score := n.Children[i].Action.score.Number(&r.Env)
	if i == r.Current(n) {
		score += r.number(b.stickiness, 0)
	}
	return score
}

func (b *best) options(r *Run, n *Node, picked int) []Option {
	return b.optionsBy(r, n, picked, func(i int, option *Option) { option.Score = b.score(r, n, i) })
}

// Waiting implements [Waiter].
func (b *best) Waiting(r *Run, n *Node) Reason {
	top, _ := b.First(r, n)
	return noneWins(n, top, b.options(r, n, -1))
}
