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
	for i := range args {
		arg, _ := f.Arg(i)
		args[i] = s.argument(f, arg, args[i])
		s.checkNaming(arg.Names, args[0], args[i])
		name, _ := args[i].Constant()
		s.readArgument(arg, s.mayBe(args[0]), name.Text())
	}
	if builtin.UsesSightings(f.Name) && len(args) > 0 {
		s.readSightings(s.mayBe(args[0]))
	}
	call := caller(f, new(s.site(at)), args)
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

// operand is an argument of a call, with what is known of it at load.
type operand struct {
	ecs.Arg
	x *expr.Expr
	// fixed, unless it is nil, is what the function is always given.
	fixed expr.Value
}

// caller returns what evaluates a call. It does as [agent.Context.Invoke], less what it can do beforehand.
func caller(f *ecs.Function, site *ecs.Site, args []*expr.Expr) func(*expr.Env) expr.Value {
	if len(args) == 0 {
		return func(e *expr.Env) expr.Value { return f.Call(ecs.Call{Agent: &agent.Of(e).Public, Site: site}) }
	}
	operands := make([]operand, len(args))
	for i, x := range args {
		o := &operands[i]
		o.x = x
		o.Arg, _ = f.Arg(i)
		_, chosen := site.Focus.ChoiceFrom(x.Group)
		if v, constant := x.Constant(); constant && v.Type() == o.Type {
			o.fixed = v
		} else if x.Group.Truthy() && (o.Type == expr.Group || o.Type == expr.Target && (o.AnyMember || !chosen)) {
			o.fixed = x.Group
		}
	}
	return func(e *expr.Env) expr.Value {
		a := agent.Of(e)
		base := len(a.Stack)
		for i := range operands {
			v := operands[i].fixed
			if v.Type() == expr.Nil {
				v = operands[i].evaluate(a, f, site)
			}
			a.Stack = append(a.Stack, v)
		}
		return a.Call(f, site, base)
	}
}

func (o *operand) evaluate(a *agent.Context, f *ecs.Function, site *ecs.Site) expr.Value {
	v := o.x.Group // Convert knows whether it stands for a chosen member
	if !v.Truthy() || !o.Type.IsTarget() {
		v = o.x.Value(&a.Env)
	}
	if v.Type() == o.Type || o.Type == expr.Any {
		return v
	}
	return a.Convert(v, f, &o.Arg, site)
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
