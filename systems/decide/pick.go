package decide

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var pickKind = Kind{
	Form: spec.Form{
		Name: "pick", Items: "Node",
		Doc: "Runs one of the children that can start, at random by weight, and ends as that child does.",
	},
	Build: func(b *Builder, t *spec.Table) Logic {
		b.Children(t)
		for _, child := range b.Node().Children {
			if child.weight != nil {
				child.Label = child.weight.String()
			}
		}
		return pick{}
	},
}

type pick struct{}

func (pick) picks() {}

func (pick) Enter(*Run, *Node) {}

func (p pick) Tick(r *Run, n *Node) Status {
	if r.Current(n) < 0 {
		child, ok := p.First(r, n)
		if !ok {
			r.stalled = n
			return Running
		}
		if r.Explaining {
			r.Because(Reason{Node: n, Text: "picked at random, by weight", Options: p.options(r, n, child)})
		}
		r.Switch(n, child)
	}
	child := n.Children[r.Current(n)]
	status := r.Tick(child)
	if status != Running || r.stalled != child {
		return status
	}
	justPicked := r.Slots[child.Slot].Since == r.Now
	if r.leaveStalled(n, child); justPicked {
		r.stalled = n
		return Running
	}
	return p.Tick(r, n)
}

// First rolls once. It keeps to a child that has a bid, which an earlier roll chose.
func (pick) First(r *Run, n *Node) (int, bool) {
	if i := slices.IndexFunc(n.Children, r.hasBid); i >= 0 && r.CanPick(n.Children[i]) {
		return i, true
	}
	dice, total, picked := r.dice(n), 0.0, -1
	for i, child := range n.Children {
		if !r.CanPick(child) {
			continue
		}
		// Each child replaces the one picked so far with its share of the weight so far.
		if weight := r.weightOf(child); weight > 0 {
			if total += weight; dice.With(uint64(i)).Float() < weight/total {
				picked = i
			}
		}
	}
	return picked, picked >= 0
}

func (r *Run) weightOf(n *Node) float64 {
	weight := r.number(n.weight, 1)
	if math.IsNaN(weight) || math.IsInf(weight, 1) {
		expr.Fail(n.weight.Pos, "the weight %s is %s, where a finite number is needed", n.weight, expr.ShowNumber(weight))
	}
	return weight
}

// options lists each child's weight, or why it is out.
func (pick) options(r *Run, n *Node, picked int) (options []Option) {
	r.look(func() {
		for i, child := range n.Children {
			option := Option{Name: child.Title(), Picked: i == picked, Barred: r.describe(child, r.barTo(child))}
			if option.Barred == "" {
				if option.Score = r.weightOf(child); option.Score <= 0 {
					option.Barred = "its weight is " + expr.ShowNumber(option.Score)
				}
			}
			options = append(options, option)
		}
	})
	return options
}

// Waiting implements [Waiter].
func (p pick) Waiting(r *Run, n *Node) Reason {
	if _, ok := p.First(r, n); ok {
		return Reason{Node: n, Text: "it is about to pick"}
	}
	return Reason{Node: n, Text: "there is nothing to pick", Options: p.options(r, n, -1)}
}

// dice returns the dice of a node, which depend only on the seed, the NPC and the tick.
func (r *Run) dice(n *Node) geom.Dice { return r.Actor.Dice(geom.Dice(0).With(uint64(n.ID))) }
