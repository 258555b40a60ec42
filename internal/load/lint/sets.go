package lint

import (
	"slices"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// checkSets warns of a `set` that makes the `when` of its action, or of a node around it, false, so that the action
// is left in the next tick with its work undone.
func (k *scriptLinter) checkSets(n *decide.Node) {
	if n.Action == nil || len(n.Action.Set) == 0 || n.Spec.Get("enter").Given() || !lasts(n) {
		return
	}
	after := afterSet{k, n.Action.Set}
	for around := n; around != nil; around = around.Parent {
		if around.When == nil || around.When.Syntax() == nil || after.truth(around.When.Syntax()) != 0 {
			continue
		}
		k.problems.Warnf(n.Spec.Get("set").Pos, "this set makes %s false, which is the when of %s, so %s is left before it is done; "+
			"write start in place of when, or use changes or cooldown", around.When, around.Title(), n.Name)
		return
	}
}

// lasts reports whether an action is meant to go on after the tick in which it is entered.
func lasts(n *decide.Node) bool {
	takes := n.Spec.Get("takes")
	if takes.Type == spec.Number && takes.Number == 0 {
		return n.Action.Go != nil || n.Action.Perform != nil
	}
	return takes.Given() || n.Action.Go != nil || n.Action.Till != nil || n.Action.Perform != nil
}

// afterSet reads conditions as they stand just after a `set`.
type afterSet struct {
	*scriptLinter
	set []decide.Change
}

// assigned returns what the set gives to the need or var that s names, or nil.
func (a afterSet) assigned(s *expr.Syntax) *expr.Expr {
	if i := slices.IndexFunc(a.set, func(c decide.Change) bool { return c.Own != nil && s.Op == op.Name && c.Name == s.Name }); i >= 0 {
		return a.set[i].Value
	}
	return nil
}

// truth gives 0 for a condition that the set makes false, 1 for one that it makes true, and else maybe.
func (a afterSet) truth(s *expr.Syntax) float64 {
	switch s.Op {
	case op.Not:
		return 1 - a.truth(s.Args[0])
	case op.And:
		return min(a.truth(s.Args[0]), a.truth(s.Args[1]))
	case op.Or:
		return max(a.truth(s.Args[0]), a.truth(s.Args[1]))
	case op.Less, op.LessOrEqual, op.Greater, op.GreaterOrEqual, op.Equal, op.Unequal:
		return a.comparison(s)
	case op.Name:
		if value := a.assigned(s); value != nil {
			if v, constant := constantIn(value); constant {
				return truth(v.Truthy())
			}
		}
		if section, own := a.Own(s.Name); section == "computed" && own.Type == spec.Text {
			if meaning, err := script.Parse(own.Text, own.Pos); err == nil && a.problems.Err() == nil { // it may be a circle
				return a.truth(meaning)
			}
		}
	}
	return maybe
}

func constantIn(x *expr.Expr) (expr.Value, bool) {
	if s := x.Syntax(); s != nil && s.Op == op.Literal {
		return s.Value, true
	}
	return x.Constant()
}

func (a afterSet) comparison(s *expr.Syntax) float64 {
	left, right := a.term(s.Args[0]), a.term(s.Args[1])
	if !left.known || !right.known || !left.set && !right.set || left.times != right.times {
		return maybe
	}
	if left.text != "" || right.text != "" {
		if s.Op != op.Equal && s.Op != op.Unequal {
			return maybe
		}
		return truth((left.text == right.text) == (s.Op == op.Equal))
	}
	x, y := left.plus, right.plus
	return truth([...]bool{x < y, x <= y, x > y, x >= y, x == y, x != y}[s.Op-op.Less])
}

// A term is a text, or the number times * time + plus.
type term struct {
	known, set  bool // set is whether it reads what was set
	times, plus float64
	text        string
}

func (a afterSet) term(s *expr.Syntax) term {
	if value := a.assigned(s); value != nil {
		before := afterSet{a.scriptLinter, nil}
		t := term{}
		if v, constant := value.Constant(); constant {
			t = before.term(&expr.Syntax{Op: op.Literal, Value: v})
		} else if value.Syntax() != nil {
			t = before.term(value.Syntax())
		}
		t.set = true
		return t
	}
	section, _ := a.Own(s.Name)
	switch param := a.Model.Param(s.Name); {
	case s.Op == op.Literal && s.Value.Type() == expr.Number:
		return term{known: true, plus: s.Value.Number()}
	case s.Op == op.Literal:
		return term{known: s.Value.Text() != "", text: s.Value.Text()}
	case s.Op == op.Name && section == "" && param >= 0:
		return term{known: true, plus: a.Model.Params[param].Value}
	case s.Op == op.Name && s.Name == "time" && section == "":
		return term{known: true, times: 1}
	case s.Op != op.Add && s.Op != op.Subtract && s.Op != op.Multiply:
		return term{}
	}
	x, y := a.term(s.Args[0]), a.term(s.Args[1])
	t := term{known: x.known && y.known && x.text+y.text == "", set: x.set || y.set}
	switch s.Op {
	case op.Add:
		t.times, t.plus = x.times+y.times, x.plus+y.plus
	case op.Subtract:
		t.times, t.plus = x.times-y.times, x.plus-y.plus
	default:
		t.known, t.plus = t.known && x.times == 0 && y.times == 0, x.plus*y.plus
	}
	return t
}
