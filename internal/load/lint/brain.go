package lint

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// checkBrain warns of the parts of a brain that can never run, or never rest.
func (k *scriptLinter) checkBrain() {
	for _, n := range k.Kind.Brain.Nodes[1:] {
		for _, condition := range []*expr.Expr{n.When, n.Start} {
			if !k.newReasoner(nil).possible(condition) {
				k.problems.Warnf(condition.Pos, "%s is never picked, because %s can never be true", n.Title(), condition)
			}
		}
		if m, ok := n.Logic.(*decide.Machine); ok {
			k.checkEntrances(n, m)
			k.checkTransitions(n, m)
			k.checkLoops(n, m)
		}
		k.checkSuccession(n)
		k.checkNodeKeys(n)
		k.checkSets(n)
	}
}

func (k *scriptLinter) checkEntrances(n *decide.Node, m *decide.Machine) {
	if k.hasErrorsIn(n) { // a misspelled to(...) is why
		return
	}
	reached := make([]bool, len(n.Children))
	var reach func(state int)
	reach = func(state int) {
		if !reached[state] {
			reached[state] = true
			for _, to := range m.From[state] {
				reach(to.To)
			}
		}
	}
	for i, state := range n.Children {
		if reach(i); state.Unconditional() {
			break
		}
	}
	for i, state := range n.Children {
		if !reached[i] {
			k.problems.Warnf(state.Spec.Pos, "nothing leads to the state %q; add to(%q, ...) to a state that is reached, or remove it",
				state.Name, state.Name)
		}
	}
}

// hasErrorsIn reports whether one of a machine's transitions was dropped for an error.
func (k *scriptLinter) hasErrorsIn(machine *decide.Node) bool {
	items := slices.Clone(machine.Spec.Items)
	for _, state := range machine.Children {
		items = append(items, state.Spec.Items...)
	}
	for _, item := range items {
		if item.Made("to") && !slices.ContainsFunc(machine.Children, func(s *decide.Node) bool { return s.Name == item.Table.Item(0).Text }) {
			return true
		}
	}
	return false
}

// checkTransitions warns of those that cannot fire from any state that has them.
func (k *scriptLinter) checkTransitions(n *decide.Node, m *decide.Machine) {
	why, live := map[decide.Transition]string{}, map[problem.Pos]bool{}
	var all []decide.Transition
	for i, state := range n.Children {
		var before []decide.Transition
		for _, to := range m.From[i] {
			if _, seen := why[to]; !seen {
				all = append(all, to)
			}
			if !to.FromAny || !live[to.Pos] {
				why[to] = k.whyNever(to, state, before)
				live[to.Pos] = live[to.Pos] || to.FromAny && why[to] == ""
			}
			if n.Children[to.To].Unconditional() {
				before = append(before, to)
			}
		}
	}
	for _, to := range all {
		if why[to] != "" && (!to.FromAny || !live[to.Pos]) {
			k.problems.Warnf(to.Pos, "the transition to %q can never fire, because %s", n.Children[to.To].Name, why[to])
		}
	}
}

// whyNever returns why a transition cannot fire from a state, given those that are tested before it, or "".
func (k *scriptLinter) whyNever(to decide.Transition, state *decide.Node, before []decide.Transition) string {
	switch {
	case !k.newReasoner(nil).possible(to.Condition):
		return to.Condition.String() + " can never be true" + k.boundsIn(to.Condition.Syntax())
	case state.Parent.Children[to.To] == state && isPositive(state.Spec.Get("cooldown")):
		return state.Name + " cannot be entered again until its cooldown is over; lead to another state, and from there back"
	case !k.newReasoner(state).possible(to.Condition):
		return endless(state, to.Condition)
	}
	var earlier []*expr.Expr
	for _, other := range before {
		if !k.newReasoner(state).possible(to.Condition, other.Condition) {
			return "the one to \"" + state.Parent.Children[other.To].Name + "\" at " + other.Pos.String() +
				" always fires first; the first true one wins, so change their order or their conditions"
		}
		earlier = append(earlier, other.Condition)
	}
	if !k.newReasoner(state).possible(to.Condition, earlier...) {
		return "one of those before it always fires first; the first true one wins, so change their order or their conditions"
	}
	return ""
}

// boundsIn tells the range of the first need in a condition, if it has a fixed one.
func (k *scriptLinter) boundsIn(condition *expr.Syntax) string {
	for s := range condition.All() {
		if v := k.Kind.Variable(s.Name); s.Op == op.Name && v != nil && v.IsNeed {
			return " (" + v.Name + " stays within " + v.Min.String() + " and " + v.Max.String() + ")"
		}
	}
	return ""
}

func endless(state *decide.Node, condition *expr.Expr) string {
	switch text := condition.String(); {
	case strings.Contains(text, "done") && !state.CanFinish():
		return state.Name + " is never done; give it takes, till, changes, or a go without stay"
	case strings.Contains(text, "arrived") && state.Action.Go == nil:
		return state.Name + " has no go, so it never arrives; give it one, or test at(...)"
	}
	return state.Name + " cannot fail; only a state with go, claim, spends, when, timeout, tick or brain can"
}

// checkLoops warns of states that lead to each other whatever happens, and of any other state that is left
// before it can do what it is for.
func (k *scriptLinter) checkLoops(n *decide.Node, m *decide.Machine) {
	next := make([]*decide.Transition, len(n.Children))
	for i := range n.Children {
		always := func(to decide.Transition) bool {
			return n.Children[to.To].Unconditional() && !k.newReasoner(nil).possible(nil, to.Condition)
		}
		if j := slices.IndexFunc(m.From[i], always); j >= 0 {
			next[i] = &m.From[i][j]
		}
	}
	for i, state := range n.Children {
		round := []int{i}
		for last := i; next[last] != nil && len(round) <= len(next) && (len(round) == 1 || last != i); last = next[last].To {
			round = append(round, next[last].To)
		}
		switch loops := len(round) > 1 && round[len(round)-1] == i; {
		case loops && slices.Min(round) == i:
			var names []string
			for _, j := range round {
				names = append(names, n.Children[j].Name)
			}
			k.problems.Warnf(next[i].Pos, "%s is a loop with no condition, so the state changes in every tick; give one of its transitions a condition",
				strings.Join(names, " -> "))
		case !loops && next[i] != nil && (state.Action.Go != nil || state.Action.Takes != nil || state.Action.Perform != nil):
			k.problems.Warnf(next[i].Pos, `%s is left after one tick, before it can be done; write to(%q, "done")`,
				state.Name, n.Children[next[i].To].Name)
		}
	}
}

// checkSuccession warns of the children of a behaviour tree's node that never get their turn.
func (k *scriptLinter) checkSuccession(n *decide.Node) {
	trees, endless := n.RunsOnce()
	for _, tree := range trees {
		k.problems.Warnf(tree.Spec.Pos, "this %s runs only once, because %s beside it never ends, and so neither does their parallel; "+
			"to repeat it, write loop { %[1]s { ... } }", tree.Kind, endless.Title())
	}
	for i := 1; i < len(n.Children); i++ {
		before, child := n.Children[i-1], n.Children[i]
		switch {
		case (n.Kind == "sequence" || n.Kind == "loop") && !before.CanFinish():
			k.problems.Warnf(child.Spec.Pos, "nothing leads to %s, because %s before it is never done; give that a way to end, such as takes",
				child.Title(), before.Title())
		case n.Kind == "selector" && before.AlwaysRuns():
			k.problems.Warnf(child.Spec.Pos, "nothing leads to %s, because %s before it always runs; give that a when, or put it last",
				child.Title(), before.Title())
		default:
			continue
		}
		return
	}
}

func isPositive(v spec.Value) bool { return v.Type == spec.Number && v.Number > 0 }

// checkNodeKeys warns of a commit that no sibling could ever test, and of a timeout that leaves no time.
func (k *scriptLinter) checkNodeKeys(n *decide.Node) {
	if parent := n.Parent; n.Commit && (parent == nil || slices.Contains(neverSwitch, parent.Kind)) {
		k.problems.Warnf(n.Spec.Get("commit").Pos, "commit does nothing here, since no sibling could take over from %s; "+
			"put it on a node directly in a selector, best or decide", n.Title())
	}
	timeout, takes := n.Spec.Get("timeout"), n.Spec.Get("takes")
	if a := n.Action; a != nil && timeout.Type == spec.Number && takes.Type == spec.Number && timeout.Number < takes.Number &&
		a.Till == nil && a.Perform == nil && len(n.Children) == 0 && !n.Spec.Get("tick").Given() {
		k.problems.Warnf(timeout.Pos, "%s always fails, because it takes %s s and times out after %s s", n.Name, takes, timeout)
	}
}

// neverSwitch lists the nodes in which commit would seem to protect a child from something, and does not.
var neverSwitch = []string{"action", "state", "machine", "sequence", "loop", "parallel"}
