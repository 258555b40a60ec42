package compile

import (
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/internal/lua/translate"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// function compiles a Lua function: as an expression if it only reads and computes, and else as a call.
// Which of the two it is changes nothing in a run but its speed.
func (s *scope) function(v spec.Value, want expr.Type) *expr.Expr {
	use := &script.Use{Function: v.Function, Site: s.site(v.Pos), Argument: s.context.Argument, ReadOnly: !s.mayAct}
	if k := s.of.kind; k.Thing == nil { // a thing hears all only if a function is seen to ask
		k.HearsAll = true
	}
	host, title := s.host, "the function at "+v.Pos.String()
	call := func(e *expr.Env) expr.Value { return host.Call(agent.Of(e), use) }
	explain := func(e *expr.Env) string { return host.Explain(agent.Of(e), use) }

	var x *expr.Expr
	if t := s.translate(v.Function, want); t != nil {
		x = t.standIn(want, call)
		if s.translations[x], s.madeOf[x] = t, append([]*expr.Expr{t.Expr}, t.kept...); t.ofGroup { // the planner sees the expression
			s.joins[x] = s.madeOf[x]
		}
		x.Detail = func(e *expr.Env) string {
			if !t.applies(e) {
				return explain(e)
			}
			return title + ": " + t.Explain(e)
		}
	} else {
		s.readLua(v.Function)
		s.of.kind.CallsFunctions = true
		x = expr.Dynamic(expr.Any, call)
		x.Detail = explain
	}
	if use.Argument != nil {
		x.Locals = use.Argument.Locals
	}
	return x.Called(title, v.Pos)
}

// translation is a function as an expression.
type translation struct {
	*expr.Expr
	// assumes is nil if it always stands for the function.
	assumes *model.Assumptions
	ofGroup bool
	// kept has the groups that it assumes to be stable.
	kept []*expr.Expr
}

// translate returns nil for a function that has to be called, be it only to word an error.
func (s *scope) translate(function int, want expr.Type) *translation {
	within := newFunctionScope(s)
	result, ok := s.host.Translate(function, within, want == expr.Bool)
	if !ok {
		return nil
	}
	problems, later := s.problems, s.later
	s.problems = nil
	t := &translation{Expr: expr.Compile(result.Syntax, within), ofGroup: within.group != nil}
	for _, group := range result.Kept {
		t.kept = append(t.kept, expr.Compile(group, within))
	}
	ok = len(s.problems) == 0
	if s.problems, s.later = problems, later; !ok {
		return nil
	}
	if len(result.Own.Read)+len(t.kept) > 0 || t.Locals != 0 {
		t.assumes = &model.Assumptions{Own: s.of.varTypes(result.Own)}
	}
	if t.Locals != 0 {
		t.assumes.Candidates = make([]model.VarTypes, len(s.kinds))
		for _, k := range within.group.Kinds {
			t.assumes.Candidates[k.Index] = s.kinds[k.Index].varTypes(result.Candidate)
		}
	}
	return t
}

func (k *kindCompiler) varTypes(vars translate.Vars) (types model.VarTypes) {
	for _, name := range vars.Read {
		types.NoTables = append(types.NoTables, k.own[name].variable.Index)
	}
	for _, name := range vars.Numbers {
		types.Numbers = append(types.Numbers, k.own[name].variable.Index)
	}
	return types
}

func (t *translation) applies(e *expr.Env) bool {
	for _, x := range t.kept {
		if !agent.Of(e).Scene.Groups[x.Group.Index()].Query.Stable {
			return false
		}
	}
	return t.assumes == nil || agent.Of(e).Meets(t.assumes, t.Pos)
}

// assumedBy returns what the translations within a group's `where` or `by` assume.
func (c *compiler) assumedBy(list ...*expr.Expr) (all []*model.Assumptions) {
	for _, x := range list {
		if t := c.translations[x]; t != nil && t.assumes != nil {
			all = append(all, t.assumes)
		}
		all = append(all, c.assumedBy(c.madeOf[x]...)...)
	}
	return all
}

// standIn returns an expression of which as little is known at load as of any function.
func (t *translation) standIn(want expr.Type, call func(*expr.Env) expr.Value) *expr.Expr {
	switch {
	case t.assumes == nil && want == expr.Bool:
		return expr.AsCondition(t.Expr)
	case t.assumes == nil && want == expr.Number && t.Type == expr.Number:
		return expr.Numeric(t.Number)
	}
	return expr.Dynamic(expr.Any, func(e *expr.Env) expr.Value {
		if t.applies(e) {
			return t.Value(e)
		}
		return call(e)
	}).WithTruth(func(e *expr.Env) bool {
		if t.applies(e) {
			return t.Holds(e)
		}
		return call(e).Truthy()
	})
}
