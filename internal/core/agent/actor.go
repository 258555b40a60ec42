package agent

import (
	"math"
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

// Journey estimates by the straight line, if there is any way at all.
func (a actor) Journey(goal expr.Value) (seconds float64, end geom.Vec) {
	end = a.Locate(goal)
	distance := a.World.Space.Dist(a.Position(), end)
	if distance == 0 {
		return 0, end
	}
	if !a.HasWay(a.ID().Value(), goal) {
		return math.Inf(1), end
	}
	return distance / a.Measure(a.Kind.Body.Speed), end
}

func (a actor) Other(npc expr.Value, name string, at expr.Pos) (*expr.Env, *expr.Variable) {
	other := a.View(ecs.IDOf(npc), at)
	return &other.Env, VariableOf(other.Kind, name, at)
}

func (a actor) AskClaim(slot int32) { a.Do.Queue(state.Effect{Type: state.Claim, Slot: slot}) }

func (a actor) Release(claim expr.Value) {
	a.Do.Queue(state.Effect{Type: state.Release, Target: claim})
}

func (a actor) Crowd() (id, size int) { return int(a.ID()), len(a.Roster.Members(a.Kind)) }

func (a actor) Report(event string, n *decide.Node, why decide.Reasons) {
	e := ecs.Event{Type: event, Node: n, State: n.Path, Why: slices.Clone(why)}
	if event == "rule" {
		e.Text = why[0].Rule
	}
	a.Tell(e)
}

func (a actor) ChangeOther(other expr.Value, name string, value expr.Value, add bool, at expr.Pos) {
	a.Do.Change(other, name, value, add, at)
}
