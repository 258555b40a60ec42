package compile

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/lua/translate"
	"github.com/terrarium/terrarium/systems/expr"
)

// functionScope is a [translate.Self], and the scope of what is translated with it.
type functionScope struct {
	scope
	// group is the one whose `where` or `by` the function is, or nil.
	group *model.Group
}

// newFunctionScope returns a copy of a scope, which uses up none of its dice.
func newFunctionScope(s *scope) *functionScope {
	within := &functionScope{scope: *s}
	if argument := s.context.Argument; argument != nil && argument.Among.Truthy() {
		within.group = s.model.Groups[argument.Among.Index()]
	} else {
		within.context.Locals = nil
	}
	return within
}

func (s *functionScope) HasCandidate() bool { return s.group != nil }

func (s *functionScope) Field(name string) (translate.Field, bool) {
	if s.context.Focus.ClaimNamed(name) != nil || s.group != nil && name == translate.Candidate {
		return translate.Field{}, false
	}
	if s.of.own[name] == nil && s.model.Param(name) >= 0 {
		return translate.Field{Type: expr.Number}, true
	}
	if own := s.of.own[name]; own != nil && own.group.Truthy() && own.meaning != nil {
		return translate.Field{Type: expr.Target, MayFail: true}, s.group == nil
	}
	return s.fieldOf(s.of, name)
}

func (s *functionScope) CandidateField(name string) (translate.Field, bool) {
	return s.fieldOfAll(s.group, name)
}

func (s *functionScope) MemberField(group, name string) (translate.Field, bool) {
	return s.fieldOfAll(s.model.Groups[s.of.own[group].group.Index()], name)
}

// fieldOfAll takes only what every candidate of a group has.
func (s *functionScope) fieldOfAll(g *model.Group, name string) (translate.Field, bool) {
	if len(g.Places)+len(g.Around) > 0 || len(g.Kinds) == 0 {
		return translate.Field{}, false
	}
	var all translate.Field
	for i, k := range g.Kinds {
		f, ok := s.fieldOf(s.kinds[k.Index], name)
		if !ok || i > 0 && f.Type != all.Type {
			return all, false
		}
		all.Type, all.MayFail = f.Type, all.MayFail || f.MayFail
	}
	return all, true
}

// fieldOf tells of a value of a kind's NPCs, if a string and a function would find the same under its name.
func (s *functionScope) fieldOf(k *kindCompiler, name string) (translate.Field, bool) {
	switch own := k.own[name]; {
	case own != nil && own.variable != nil && own.variable.IsNeed:
		return translate.Field{Type: expr.Number}, true
	case own != nil && own.variable != nil:
		return translate.Field{Type: expr.Any}, true
	case own != nil && own.meaning != nil:
		return translate.Field{Type: own.meaning.Type, MayFail: true}, isPlain(own.meaning.Type)
	case own != nil, s.model.SharedVariable(name) != nil, s.model.Param(name) >= 0, k.hiding[name] != nil:
		return translate.Field{}, false
	}
	_, isNPC := s.npcs[name]
	_, isInScene := s.model.Names[name] // in a string, these would go before a built-in
	f := s.diceless(name)
	if f == nil || !f.Bare || isNPC || isInScene {
		return translate.Field{}, false
	}
	return translate.Field{Type: f.Result}, isPlain(f.Result) || f.Result == expr.NPC
}

func (s *functionScope) Method(name string) (expr.Type, bool) {
	f := s.diceless(name)
	if f == nil || f.Bare || s.of.own[name] != nil || s.model.Param(name) >= 0 {
		return 0, false
	}
	return f.Result, isPlain(f.Result)
}

func isPlain(t expr.Type) bool { return t == expr.Number || t == expr.Bool || t == expr.Text }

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
	args = slices.Clone(args)
	for i, x := range args {
		if x.Group.Truthy() { // a function passes the member, where a string may mean the whole group
			args[i] = expr.Dynamic(expr.Target, x.Value).Called(x.String(), x.Pos)
			args[i].Among = x.Among
		}
	}
	return s.scope.Call(name, args, at)
}
