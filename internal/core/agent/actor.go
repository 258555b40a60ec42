package agent

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// actor is a context as a [decide.Actor]: its questions, and the methods that only a brain calls.
type actor struct{ Questions }

func (a actor) IsAt(goal expr.Value, within *expr.Expr) bool {
	near := -1.0
	if within != nil {
		near = a.Measure(within)
	}
	return goal.Type() != expr.Route && a.IsNear(a.ID().Value(), goal, near)
}

// Journey estimates by the straight line.
func (a actor) Journey(goal expr.Value) (seconds float64, end geom.Vec) {
	end = a.Locate(goal)
	distance := a.World.Space.Dist(a.Position(), end)
	if distance == 0 {
		return 0, end
	}
	return distance / a.Measure(a.Kind.Body.Speed), end
}

func (a actor) Other(target expr.Value, name string, at expr.Pos) (int, *expr.Env, *expr.Variable) {
	holder, variable := a.Do.variableOf(target, name, at)
	if holder.Type() == expr.Point {
		env, id := a.cell(a.Scene.GroundValue(name), holder.Point(), false)
		return id, env, variable
	}
	return holder.Index(), &a.View(ecs.IDOf(holder), at).Env, variable
}

func (a actor) Carries(thing expr.Value) bool { return a.Carrier(ecs.IDOf(thing)) == a.ID() }

func (a actor) CanReach(goal expr.Value, within *expr.Expr) bool {
	if a.IsTaken(goal) {
		return false
	}
	if a.World.Grid == nil && a.World.Graph == nil {
		return true
	}
	near := -1.0
	if within != nil && goal.Type() != expr.Route {
		near = a.Measure(within)
	}
	query := a.PathQuery(a.ID().Value(), goal, near)
	query.To = a.Destination(goal)
	return a.IsAt(goal, within) || a.Ground().HasWay(&a.Finder, query)
}

func (a actor) ChooseReachable(target expr.Value, free bool, goer *decide.Node, at expr.Pos) (reachable, usual expr.Value) {
	target = a.AsTarget(target, at)
	usual = a.Choose(target, free, at)
	if target.Type() != expr.Group || !usual.Truthy() || a.Reaches(goer, usual) {
		return usual, usual
	}
	group, accept := a.Scene.Groups[target.Index()], func(member expr.Value) bool { return a.Reaches(goer, member) }
	if free {
		return a.PickFree(group, a.Viewpoint(), accept), usual
	}
	return a.Pick(group, a.Viewpoint(), accept), usual
}

func (a actor) AskClaim(node int32) { a.Do.Queue(state.Effect{Type: state.Claim, Slot: node}) }

func (a actor) Take(claim expr.Value) { a.claims.Granted[claim]++ }

func (a actor) AskSpend(node int32, transfers []decide.Transfer) {
	a.Do.Queue(state.Effect{Type: state.Pay, Slot: node})
	for _, t := range transfers {
		e := state.Effect{Type: state.Take, Target: t.Of, Value: a.ID().Value(), Pos: t.Pos}
		switch t.Carry {
		case decide.Drops:
			e.Type = state.Give
		case decide.NoCarrying:
			holder, variable := a.Do.variableOf(cmp.Or(t.Of, a.ID().Value()), t.Name, t.Pos)
			if e.Type, e.Target, e.Variable, e.Value = state.Transfer, holder, variable, t.Value; t.Spent {
				e.Type = state.Spend
			}
		}
		a.Do.Queue(e)
	}
}

func (a actor) Request(n *decide.Node, values expr.Value) bool {
	perform := n.Action.Perform
	if values.Depth() > expr.MaxDepth {
		expr.Fail(perform.Pos, "the values of perform pass the limit of tables nested %d deep", expr.MaxDepth)
	}
	a.Tell(ecs.Event{Type: "perform", Node: n, State: n.Path, Text: perform.Name, Data: values})
	answers := a.requests.Performs(perform.Name)
	if answers {
		a.Do.Queue(state.Effect{Type: state.Perform, Slot: n.ID, Value: values, Pos: perform.Pos})
	}
	return answers
}

func (a actor) Answer(n *decide.Node) (decide.Status, expr.Value) {
	if r := a.requests.Of(a.ID(), n.ID); r != nil && r.Since == a.Slots[n.Slot].Since {
		return r.Answer, a.Env.Current(cmp.Or(r.Result, expr.False))
	}
	return decide.Running, expr.False
}

func (a actor) Say(text expr.Value, at expr.Pos) {
	a.Do.Queue(state.Effect{Type: state.Say, Value: text, Pos: at})
}

func (a actor) Release(claim expr.Value) {
	a.Do.Queue(state.Effect{Type: state.Release, Target: claim})
}

func (a actor) Crowd() (id, size int) { return int(a.ID()), len(a.Roster.Members(a.Kind)) }

func (a actor) Report(event string, n *decide.Node, why decide.Reasons) {
	e := ecs.Event{Type: event, Node: n, State: n.Path}
	if a.Explaining {
		e.Why = slices.Clone(why)
	}
	if event == "rule" {
		e.Text = why[0].Rule
	}
	if entering := a.sharedEvents.Entering; entering != nil && a.Explaining && event == "enter" {
		entering(&a.Env, n)
	}
	a.Tell(e)
}

func (a actor) ChangeOther(other expr.Value, name string, value expr.Value, add bool, at expr.Pos) {
	a.Do.Change(other, name, value, add, at)
}
