package compile

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/load/builtin"
	"github.com/terrarium/terrarium/systems/expr"
)

// Call compiles a call of a built-in.
func (s *scope) Call(name string, args []*expr.Expr, at problem.Pos) *expr.Expr {
	switch f := s.functions[name]; {
	case f == nil && name == aroundForm.Name:
		s.Errorf(at, aroundUsage)
	case f == nil:
		s.Errorf(at, "there is no function %q%s", name, problem.Suggest(name, slices.Collect(maps.Keys(s.functions))))
	case f.Bare:
		s.Errorf(at, "%s is not a function; write it without brackets", name)
	case !f.Takes(len(args)):
		s.Errorf(at, "%s is called as %s", name, f.Usage())
	default:
		return s.invoke(f, slices.Clone(args), at)
	}
	return expr.Invalid()
}

func (s *scope) invoke(f *ecs.Function, args []*expr.Expr, at problem.Pos) *expr.Expr {
	if s.of == nil && f.Personal != nil && f.Personal(len(args)) {
		s.Errorf(at, "%s is about one NPC, and here there is none; name the NPC, as in distance(guard, door) or guard.speed", f.Name)
		return expr.Invalid()
	}
	s.Reads(f.Reads)
	asTarget := make([]bool, len(args))
	for i := range args {
		arg, _ := f.Arg(i)
		args[i], asTarget[i] = s.argument(f, arg, args[i]), arg.Type.IsTarget()
		s.checkNaming(arg.Names, args[0], args[i])
		name, _ := args[i].Constant()
		s.readArgument(arg, s.mayBe(args[0]), name.Text())
	}
	if builtin.UsesSightings(f.Name) && len(args) > 0 {
		s.readSightings(s.mayBe(args[0]))
	}
	site := new(s.site(at))
	call := func(e *expr.Env) expr.Value {
		a := agent.Of(e)
		base := len(a.Stack)
		for i, arg := range args {
			var v expr.Value
			switch {
			case !asTarget[i]:
				v = arg.Value(e)
			case arg.Group.Truthy(): // Invoke knows whether it stands for a chosen member
				v = arg.Group
			default:
				v = arg.Target(e)
			}
			a.Stack = append(a.Stack, v)
		}
		return a.Invoke(f, site, base)
	}
	var x *expr.Expr
	if f.Result == expr.Number {
		x = expr.Numeric(func(e *expr.Env) float64 { return call(e).Number() })
	} else {
		x = expr.Dynamic(f.Result, call)
	}
	if len(args) == 1 && f.Args[0].Type == expr.Group && f.Result == expr.Target {
		x.Among = args[0].Group
	}
	return x
}

// argument checks an argument as far as is possible at load.
func (s *scope) argument(f *ecs.Function, arg ecs.Arg, x *expr.Expr) *expr.Expr {
	if v, constant := x.Constant(); constant && v.Type() == expr.Text && arg.Type.IsTarget() {
		// A target may be named in quotes, as in a function.
		if claim := s.claimNamed(v.Text()); claim != nil && arg.Type == expr.Target {
			return claim.Called(x.String(), x.Pos)
		}
		if named := s.of != nil && s.of.own[v.Text()] != nil || s.model.SharedVariable(v.Text()) != nil; !named && !s.IsSceneName(v.Text()) && !s.Expects(v.Text(), x.Pos) && !numbered.MatchString(v.Text()) {
			s.Errorf(x.Pos, "%s", s.unknown(v.Text()))
		}
	}
	if arg.Names != ecs.NamesNothing && x.Name() != "" && x.Type != expr.Text && x.Type != expr.Any {
		s.Errorf(x.Pos, "in %s, %s is a name; put it in quotes, as '%s'", f.Usage(), arg.Name, x)
		return x
	}
	if !arg.Type.IsTarget() || arg.Type == expr.Target {
		return s.want(x, arg.Type)
	}
	if group := s.groupBehindClaim(x.Name()); arg.Type == expr.Group && group.Type() == expr.Group {
		return s.MemberOf(group, x.Pos)
	}
	npc, isNPC := s.npcs[x.Name()]
	if kind := s.model.Names[x.Name()]; arg.Type == expr.Group && kind.Type() == expr.Group && isNPC && x.Among == s.model.Kind(npc.kind).Group {
		return s.MemberOf(kind, x.Pos) // where an NPC is named after its kind or its tag, that is meant
	}
	given := x.Type
	if x.Group.Truthy() {
		given = expr.Group
	}
	if given != arg.Type && given != expr.Any && given != expr.Text && (given != expr.Target || arg.Type == expr.Group) {
		s.Errorf(x.Pos, "in %s, %s must be %s, and %s is not", f.Usage(), arg.Name, arg.Type, x)
		return x
	}
	return s.want(x, expr.Target)
}

// groupBehindClaim returns what a name would stand for if it were not that of a claim, as in claim = { seat = "seat" }.
func (s *scope) groupBehindClaim(name string) expr.Value {
	if s.context.Focus.ClaimNamed(name) == nil {
		return expr.False
	}
	if own := s.of.own[name]; own != nil {
		return own.group
	}
	return s.model.Names[name]
}

// checkNaming checks the spelling of an argument that names a value, a state or a message.
func (s *scope) checkNaming(naming ecs.Naming, of, arg *expr.Expr) {
	v, constant := arg.Constant()
	name := v.Text()
	switch {
	case naming == ecs.NamesMessage && s.of != nil && !s.observing:
		s.of.kind.Hears[name], s.of.kind.HearsAll = true, s.of.kind.HearsAll || !constant
	case !constant || v.Type() != expr.Text || s.expected != nil:
	case naming == ecs.NamesValue:
		s.CheckField(of, name, arg.Pos)
	case naming == ecs.NamesState:
		s.later = append(s.later, func() { s.CheckState(of, name, arg.Pos) })
	}
}

// CheckState reports an error if no NPC that `of` may give has a state or action of that name.
func (s *scope) CheckState(of *expr.Expr, name string, at problem.Pos) {
	kinds, _ := s.kindsOf(of)
	var known []string
	for _, k := range kinds {
		for _, n := range k.kind.Brain.Nodes[1:] {
			if n.IsState() {
				known = append(known, n.Name, n.Path)
			}
		}
	}
	if !slices.Contains(known, name) {
		s.Errorf(at, "%s has no state or action %q%s", of, name, problem.Suggest(name, known))
	}
}
