package compile

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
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
	if t := s.translate(v.Function); t != nil {
		if len(t.vars) > 0 { // what they hold may need the interpreter
			s.readLua(v.Function)
		}
		x = t.standIn(want, call)
		x.Detail = func(e *expr.Env) string {
			if !t.applies(e) {
				return explain(e)
			}
			return title + ": " + t.Explain(e)
		}
	} else {
		s.readLua(v.Function)
		x = expr.Dynamic(expr.Any, call)
		x.Detail = explain
	}
	if use.Argument != nil {
		x.Locals = use.Argument.Locals
	}
	return x.Called(title, v.Pos)
}

// translation is a function as an expression, with the indices of the vars that it reads.
type translation struct {
	*expr.Expr
	vars, numbers []int
}

// translate returns nil for a function that needs the interpreter, be it only to word an error.
func (s *scope) translate(function int) *translation {
	within := functionScope{*s} // a copy, which uses up none of the scope's dice
	within.context.Locals = nil
	result, ok := s.host.Translate(function, &within)
	if !ok {
		return nil
	}
	problems, later := s.problems, s.later
	s.problems = nil
	t := &translation{Expr: expr.Compile(result.Syntax, &within)}
	ok = len(s.problems) == 0
	if s.problems, s.later = problems, later; !ok {
		return nil
	}
	for _, name := range result.Vars {
		t.vars = append(t.vars, s.of.own[name].variable.Index)
	}
	for _, name := range result.Numbers {
		t.numbers = append(t.numbers, s.of.own[name].variable.Index)
	}
	return t
}

// applies reports whether the NPC's vars hold what the translation takes for granted.
func (t *translation) applies(e *expr.Env) bool {
	return !slices.ContainsFunc(t.vars, func(i int) bool { return e.Vars[i].Type() == expr.Table }) &&
		!slices.ContainsFunc(t.numbers, func(i int) bool { return e.Vars[i].Type() != expr.Number })
}

// standIn returns an expression of which as little is known at load as of any function.
func (t *translation) standIn(want expr.Type, call func(*expr.Env) expr.Value) *expr.Expr {
	switch guard, guarded := t.Guard(); {
	case guarded && want == expr.Bool:
		return expr.Guarded(guard)
	case len(t.vars) == 0 && want == expr.Bool:
		return expr.Condition(t.Holds)
	case len(t.vars) == 0 && want == expr.Number && t.Type == expr.Number:
		return expr.Numeric(t.Number)
	}
	return expr.Dynamic(expr.Any, func(e *expr.Env) expr.Value {
		if t.applies(e) {
			return t.Value(e)
		}
		return call(e)
	})
}

// functionScope is a [translate.Self], and the scope of what is translated with it.
type functionScope struct{ scope }

func (s *functionScope) Field(name string) (t expr.Type, certain, ok bool) {
	switch own := s.of.own[name]; {
	case s.context.Focus.ClaimNamed(name) != nil:
		return 0, false, false
	case own != nil && own.variable != nil && own.variable.IsNeed, own == nil && s.model.Param(name) >= 0:
		return expr.Number, true, true
	case own != nil && own.variable != nil:
		return expr.Any, true, true
	case own != nil && own.meaning != nil:
		return own.meaning.Type, false, isPlain(own.meaning.Type)
	case own != nil, s.model.SharedVariable(name) != nil:
		return 0, false, false
	}
	_, isNPC := s.npcs[name]
	_, isInScene := s.model.Names[name] // in a string, these would go before a built-in
	f := s.diceless(name)
	if f == nil || !f.Bare || isNPC || isInScene {
		return 0, false, false
	}
	return f.Result, true, isPlain(f.Result)
}

func (s *functionScope) Method(name string) (expr.Type, bool) {
	f := s.diceless(name)
	if f == nil || f.Bare || s.of.own[name] != nil || s.model.Param(name) >= 0 {
		return 0, false
	}
	return f.Result, isPlain(f.Result)
}

func isPlain(t expr.Type) bool { return t == expr.Number || t == expr.Bool }

// diceless returns a built-in that rolls no dice, which a function and a string would roll differently.
func (s *functionScope) diceless(name string) *ecs.Function {
	if name == "often" || name == "random" || s.isAdded(name) {
		return nil
	}
	return s.functions[name]
}

func (s *functionScope) Call(name string, args []*expr.Expr, at problem.Pos) *expr.Expr {
	switch f := translate.Library[name]; {
	case f.One != nil:
		return expr.Numeric(func(e *expr.Env) float64 { return f.One(args[0].Number(e)) })
	case f.Two != nil:
		return expr.Numeric(func(e *expr.Env) float64 { return f.Two(args[0].Number(e), args[1].Number(e)) })
	}
	return s.scope.Call(name, args, at)
}
