package decide

import (
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/systems/spec"
)

var parallelKind = Kind{
	Form: spec.Form{
		Name: "parallel", Doc: "Runs its children at once. It is done when all are, and fails as soon as one does.", Items: "Node",
		Keys: []spec.Key{{Name: "any", Type: "boolean", Doc: "It is done as soon as one child is."}},
	},
	Build: func(b *Builder, t *spec.Table) Logic {
		b.needItems(t)
		for _, item := range t.Items {
			b.ChildBeside(item)
		}
		return parallel{finished: b.Notes(), first: b.Flag(t, "any")}
	},
}

// parallel lets a child wait while its own conditions keep it from starting. It does not wait for such a child
// if another is done and none runs.
type parallel struct {
	finished int
	first    bool
}

func (p parallel) Enter(r *Run, n *Node) { clear(r.Fixed(p.finished, len(n.Children))) }

func (p parallel) Tick(r *Run, n *Node) Status {
	finished := r.Fixed(p.finished, len(n.Children))
	anyRuns, anyWorks, anyDone := false, false, false
	for i, child := range n.Children {
		if finished[i] == 0 {
			status, ran := p.run(r, n, i)
			if status == Failed || status == Done && p.first {
				for _, branch := range slices.Backward(n.Children) {
					r.Leave(branch)
				}
				return status
			}
			finished[i] = float64(bit(status == Done))
			anyRuns = anyRuns || ran && status == Running
			anyWorks = anyWorks || ran && r.stalled != child
			if status == Done {
				r.Leave(child)
			}
		}
		anyDone = anyDone || finished[i] != 0
	}
	if anyDone && !anyRuns {
		return Done
	}
	if !anyDone && !anyWorks {
		r.stalled = n
	}
	return Running
}

func (parallel) run(r *Run, n *Node, i int) (status Status, ran bool) {
	child := n.Children[i]
	if !r.Active(child) {
		if !r.admits(child) {
			return Running, false
		}
		if _, isRules := child.Logic.(*Rules); r.Explaining && !isRules { // a rule has a reason of its own
			r.Because(Reason{Node: n, Text: "it is branch " + strconv.Itoa(i+1) + " of a parallel"})
		}
		r.Enter(child)
	} else if r.lapsed(child) {
		r.Leave(child)
		return Running, false
	}
	if status = r.proceed(child); status != Running {
		r.Ended(child, status)
	}
	return status, true
}

// bar is none if some branch can start, and no branch would fail at once.
func (parallel) bar(r *Run, n *Node) bar {
	result := bar{cause: nothingToPick, node: n}
	for _, child := range n.Children {
		switch b := r.barTo(child); {
		case b.cause == noCause:
			result = bar{}
		case b.fails:
			return b
		}
	}
	return result
}

// RunsOnce returns, for a parallel that can never be done, the branches that are trees and can be. Each of them
// runs once and never again. endless is a branch that keeps the parallel from being done.
func (n *Node) RunsOnce() (trees []*Node, endless *Node) {
	if p, ok := n.Logic.(parallel); !ok || p.first {
		return nil, nil
	}
	i := slices.IndexFunc(n.Children, func(child *Node) bool { return !child.CanFinish() && !child.gated })
	if i < 0 {
		return nil, nil
	}
	for _, child := range n.Children {
		switch child.Logic.(type) {
		case selector, sequence, pick, *decision, *plan:
			if child.CanFinish() {
				trees = append(trees, child)
			}
		}
	}
	return trees, n.Children[i]
}
