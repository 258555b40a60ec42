package compile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// scope gives meaning to the names in one kind's expressions or, if it has no kind, in the scene's.
// It is an [expr.Scope] and a [decide.Compiler].
type scope struct {
	*compiler
	of      *kindCompiler
	context decide.Context
	// mayAct is whether its functions may change things; observing, whether it runs only between ticks.
	mayAct, observing bool
	// mayBeText is whether the name being compiled is a whole value, and so may be text that lacks its inner quotes.
	mayBeText bool
	// dice gives each call its own random numbers. It starts from the owner's name, so that an edit
	// in one script does not change the rolls in another.
	dice geom.Dice
}

func (c *compiler) newScope(of *kindCompiler, owner string) *scope {
	return &scope{compiler: c, of: of, dice: geom.Dice(xxh3.HashString(owner))}
}

func (s *scope) site(at problem.Pos) ecs.Site {
	s.dice = s.dice.With(0)
	return ecs.Site{Pos: at, Focus: s.context.Focus, Dice: s.dice}
}

func (s *scope) Problems() *problem.List { return &s.problems }

func (s *scope) Errorf(at problem.Pos, format string, args ...any) {
	s.problems.Errorf(at, format, args...)
}

// Share refuses once the scene has loaded, since its runs have their numbers by then.
func (s *scope) Share(compute func(*expr.Env) float64) (index int, ok bool) {
	if s.loaded {
		return 0, false
	}
	s.model.Derived = append(s.model.Derived, compute)
	return len(s.model.Params) + len(s.model.Derived) - 1, true
}

// bare returns the function that a name without brackets stands for, or nil.
func (s *scope) bare(name string) *ecs.Function {
	if s.of != nil && s.of.hiding[name] != nil {
		return s.of.hiding[name]
	}
	if f := s.functions[name]; f != nil && f.Bare {
		return f
	}
	return nil
}

func (s *scope) TickLength() *expr.Expr {
	if s.of.table.Get("think").Given() {
		return expr.Numeric(func(e *expr.Env) float64 { return agent.Of(e).TurnLength() })
	}
	return expr.Const(expr.NumberOf(1 / s.model.Rate))
}

func (s *scope) Variables() []*expr.Variable {
	return slices.Concat(s.of.kind.Variables(), s.of.kind.Components)
}

func (s *scope) Variable(name string, at problem.Pos) *expr.Variable {
	k := s.of.kind
	v := k.Variable(name)
	switch {
	case v != nil:
	case s.of.own[name] != nil || s.model.Param(name) >= 0:
		s.Errorf(at, "%s can only be read; a script can change needs and vars", name)
	default:
		s.Errorf(at, "%s has no need or var %q%s", k.Name, name, cmp.Or(s.groundAdvice("", name), s.qualifiedAdvice(name), problem.Suggest(name, s.changeable())))
	}
	return v
}

// changeable lists the names that the script can assign.
func (s *scope) changeable() []string {
	if s.model.Shared == nil {
		return s.of.kind.VariableNames()
	}
	return append(s.of.kind.VariableNames(), s.model.Shared.VariableNames()...)
}

// Name looks, nearest first, among bound names, the NPC's own, params, shared values, the scene's and the built-ins.
func (s *scope) Name(name string, at problem.Pos) *expr.Expr {
	for i, local := range s.context.Locals {
		if local.Name == name {
			return expr.Local(i, local.Among)
		}
	}
	if x := s.claimNamed(name); x != nil {
		return x
	}
	if s.of != nil && s.of.own[name] != nil {
		own := s.of.own[name]
		if own.what == "computed" {
			return expr.Computed(s.of.meaningOf(own))
		}
		return s.asChosen(s.of.meaningOf(own))
	}
	if p := s.model.Param(name); p >= 0 {
		s.usedParams[name] = true
		return expr.SharedNumber(p)
	}
	if v := s.model.SharedVariable(name); v != nil {
		return readShared(v)
	}
	if x := s.sceneName(name, at); x != nil {
		return s.asChosen(x)
	}
	watch := slices.IndexFunc(s.model.Watches, func(w model.Named) bool { return w.Name == name })
	switch f := s.functions[name]; {
	case s.dataNamed(name) != nil:
		return s.readData(s.dataNamed(name), at)
	case s.bare(name) != nil:
		return s.invoke(s.bare(name), nil, at)
	case watch >= 0 && s.observing && s.of == nil:
		return expr.Computed(s.model.Watches[watch].Expr)
	case f != nil:
		s.Errorf(at, "%s is a function; write %s", name, f.Usage())
	case !s.Expects(name, at):
		s.Errorf(at, "%s", s.unknown(name))
	}
	return expr.Invalid()
}

// claimNamed returns the expression for the name of a claim of an action around, or nil.
func (s *scope) claimNamed(name string) *expr.Expr {
	focus := s.context.Focus
	claim := focus.ClaimNamed(name)
	if claim == nil {
		return nil
	}
	x := expr.Dynamic(expr.Target, func(e *expr.Env) expr.Value {
		target, _ := agent.Of(e).Claimed(focus, name)
		return target
	})
	x.Among = claim.Among
	return x
}

// asChosen makes the expression for a kind or a group mean the member that an action around has chosen from it.
func (s *scope) asChosen(x *expr.Expr) *expr.Expr {
	if !x.Group.Truthy() {
		return x
	}
	choice, ok := s.context.Focus.ChoiceFrom(x.Group)
	if !ok {
		return x
	}
	return x.Preferring(func(e *expr.Env) expr.Value { return agent.Of(e).Chosen(choice) })
}

func (s *scope) sceneName(name string, at problem.Pos) *expr.Expr {
	if npc, ok := s.npcs[name]; ok {
		x := expr.Dynamic(expr.Target, func(e *expr.Env) expr.Value {
			if v := e.Current(npc.id.Value()); v.Truthy() {
				return v
			}
			return e.Current(agent.Of(e).Roster.Renamed(name).Value()) // one of that name may have been brought since
		})
		x.Among = s.model.Kind(npc.kind).Group
		return x
	}
	target, ok := s.model.Names[name]
	switch {
	case !ok:
		return nil
	case target.Type() == expr.Group:
		return s.MemberOf(target, at)
	}
	return expr.Dynamic(target.Type(), func(e *expr.Env) expr.Value { return e.Current(target) })
}

// MemberOf returns the expression for a kind or a group, whose value is its chosen member.
func (s *scope) MemberOf(group expr.Value, at problem.Pos) *expr.Expr {
	s.read(s.kindsIn(group), model.BodyPart)
	g := s.model.Groups[group.Index()]
	if s.of != nil && !s.loaded && !s.observing && !slices.Contains(s.of.kind.Chooses, g) {
		s.of.kind.Chooses, g.Query.Pos = append(s.of.kind.Chooses, g), cmp.Or(g.Query.Pos, at)
	}
	x := expr.Dynamic(expr.Target, func(e *expr.Env) expr.Value { return agent.Of(e).Ask.Choice(g) })
	x.Group, x.Among = group, group
	return x.Called(g.Name, at)
}

func (s *scope) unknown(name string) string {
	if advice := cmp.Or(s.groundAdvice("", name), s.qualifiedAdvice(name)); advice != "" {
		return fmt.Sprintf("unknown name %q%s", name, advice)
	}
	known := slices.Concat(s.model.TargetNames(), slices.Collect(maps.Keys(s.npcs)), slices.Collect(maps.Keys(s.paramsAt)))
	for _, local := range s.context.Locals {
		known = append(known, local.Name)
	}
	if s.model.Shared != nil {
		known = append(known, s.model.Shared.VariableNames()...)
	}
	if s.of != nil {
		known = slices.AppendSeq(known, maps.Keys(s.of.own))
	}
	if owner := slices.IndexFunc(s.kinds, func(k *kindCompiler) bool { return k.own[name] != nil && !k.kind.IsHolder() }); owner >= 0 {
		return fmt.Sprintf("%s belongs to each %s; write %[2]s.%[1]s for one of them, or mean(%[2]s, '%[1]s') for all", name, s.kinds[owner].kind.Name)
	}
	for _, f := range s.Functions {
		if f.Bare {
			known = append(known, f.Name)
		}
	}
	switch nearest, ok := problem.Nearest(name, known); {
	case ok && s.mayBeText:
		return fmt.Sprintf(`unknown name %q; did you mean %q? For plain text, write "'%[1]s'"`, name, nearest)
	case ok:
		return fmt.Sprintf("unknown name %q; did you mean %q?", name, nearest)
	}
	return fmt.Sprintf(`unknown name %q; declare it, give the scene a place or an NPC of that name, or for plain text write "'%[1]s'"`, name)
}

// kindsOf returns the kinds that hold the values of what x may give, and whether it may give a place or a point.
func (s *scope) kindsOf(x *expr.Expr) (kinds []*kindCompiler, elsewhere bool) {
	if !x.Among.Truthy() {
		switch named := s.model.Names[x.Name()]; {
		case x.Type == expr.Place && named.Type() == expr.Place:
			return s.holdersOf(named.Index()), true
		case x.Type == expr.Place:
			return s.holdersOf(slices.Sorted(maps.Keys(s.placeHolders))...), true
		case isPoint(x) || x.Type == expr.Route:
			return nil, true
		}
		return slices.DeleteFunc(slices.Clone(s.kinds), func(k *kindCompiler) bool { return k.kind == s.model.Shared }), true
	}
	g := s.model.Groups[x.Among.Index()]
	return append(s.kindsIn(x.Among), s.holdersOf(g.Places...)...), g.HasPlaces() || len(g.Around) > 0
}

// FieldReader implements [expr.Scope].
func (s *scope) FieldReader(name string) func(*expr.Env, expr.Value) (expr.Value, bool) {
	byKind := make([]*expr.Variable, len(s.kinds))
	for i, k := range s.kinds {
		if own := k.own[name]; own != nil {
			byKind[i] = own.variable
		}
	}
	if !slices.ContainsFunc(byKind, func(v *expr.Variable) bool { return v != nil }) {
		return nil
	}
	return func(e *expr.Env, of expr.Value) (expr.Value, bool) { return agent.Of(e).Variable(ecs.IDOf(of), byKind) }
}

func (s *scope) CheckField(of *expr.Expr, name string, at problem.Pos) {
	if !s.isSelf(of) {
		s.readField(s.mayBe(of), name)
	}
	isTarget := of.Type.IsTarget() || isPoint(of)
	if name != "" && !isTarget && of.Syntax() != nil && s.of != nil && !s.loaded && (of.Name() == "" || s.of.own[of.Name()] != nil) {
		s.of.unchecked = append(s.of.unchecked, FieldRead{of.Syntax(), name, at})
	}
	if name == "" || !isTarget || s.expected != nil { // it may be a table, with any fields
		return
	}
	kinds, elsewhere := s.kindsOf(of)
	var known []string
	if elsewhere {
		known = slices.Concat(agent.PlaceFields, s.model.GroundNames())
	}
	for _, k := range kinds {
		known = slices.AppendSeq(slices.AppendSeq(known, maps.Keys(k.own)), maps.Keys(k.hiding))
	}
	for _, f := range s.Functions {
		if f.Bare && slices.ContainsFunc(kinds, func(k *kindCompiler) bool { return !k.kind.IsHolder() }) {
			known = append(known, f.Name)
		}
	}
	if !slices.Contains(known, name) {
		s.Errorf(at, "%s has no value %q%s", of, name, cmp.Or(s.groundAdvice(of.String()+".", name), problem.Suggest(name, known)))
	}
}

func (s *scope) CheckOther(of *expr.Expr, name string, at problem.Pos) {
	path := name
	name, _, _ = strings.Cut(name, ".")
	kinds, elsewhere := s.kindsOf(of)
	var known []string
	if elsewhere {
		known = s.model.GroundNames()
	}
	if isPoint(of) {
		s.GroundValue(name, at)
		return
	}
	for _, k := range kinds {
		if v := k.kind.Variable(name); v != nil {
			s.of.changed = append(s.of.changed, k)
			s.problems.Add(at, v.CheckEntry(path))
			known = append(known, name)
		}
		known = append(known, k.kind.VariableNames()...)
	}
	if !slices.Contains(known, name) && s.expected == nil {
		advice := cmp.Or(s.groundAdvice(of.String()+".", name), problem.Suggest(name, known))
		if _, near := problem.Nearest(name, known); !near && s.of.kind.Variable(of.Name()) != nil {
			advice = fmt.Sprintf("; if %s is to hold a table, let it start as one: %[1]s = {}", of)
		}
		s.Errorf(at, "%s has no need or var %q%s", of, name, advice)
	}
}

// Expects reports whether a script is being checked without a scene, and if so notes a name that it needs from one.
func (c *compiler) Expects(name string, at problem.Pos) bool {
	if _, noted := c.expected[name]; c.expected != nil && !noted {
		c.expected[name] = at
	}
	return c.expected != nil
}
