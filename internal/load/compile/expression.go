package compile

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Expr compiles a constant, a string or a function.
func (s *scope) Expr(v spec.Value, want expr.Type, context decide.Context) *expr.Expr {
	outer := s.context
	s.context = context
	defer func() { s.context = outer }()

	var x *expr.Expr
	switch v.Type {
	case spec.Text:
		x = s.parse(v, want)
	case spec.Function:
		x = s.function(v, want)
	default:
		if v.Made(aroundForm.Name) {
			s.Errorf(v.Pos, aroundUsage)
			return expr.Invalid()
		}
		if v.Type == spec.Tab && want == expr.Bool {
			s.Errorf(v.Pos, `%s is no condition; write one in quotes, as "logs >= 3 and not tired"`, v)
			return expr.Invalid()
		}
		x = expr.Const(s.constant(v)).Called(v.String(), v.Pos)
	}
	if s.of != nil && !s.loaded && len(context.Locals) == 0 { // with locals, it is part of a query
		s.whenCompiled(func() { s.of.putCheapFirst(x) })
	}
	return s.want(x, want)
}

func (s *scope) want(x *expr.Expr, want expr.Type) *expr.Expr {
	if v, constant := x.Constant(); constant && want == expr.Target {
		if p, ok := agent.PointIn(v); ok {
			return expr.Const(expr.PointOf(p)).Called(x.String(), x.Pos)
		}
	} else if x.Type == expr.Table && want == expr.Target { // it may turn out to be a point
		return x
	}
	if want.IsTarget() {
		s.read(s.mayBe(x), model.BodyPart)
	}
	return expr.Want(x, want, s)
}

func (s *scope) parse(v spec.Value, want expr.Type) *expr.Expr {
	syntax, err := script.Parse(v.Text, v.Pos)
	if want == expr.Target && (err != nil || syntax.Op != op.Name) && s.IsSceneName(v.Text) {
		// A name that is no Lua name, such as "old mill" or "guard-2", can stand alone as a target.
		syntax, err = &expr.Syntax{Op: op.Literal, Pos: v.Pos, Value: expr.TextOf(v.Text)}, nil
	}
	if err != nil {
		s.problems.Add(v.Pos, err)
		return expr.Invalid().Called(v.Text, v.Pos)
	}
	if len(s.context.Locals) > 0 {
		s.shortenOwn(syntax)
	}
	s.mayBeText = want == expr.Any && syntax.Op == op.Name
	defer func() { s.mayBeText = false }()
	return expr.Compile(syntax, s)
}

// shortenOwn turns self.team into team wherever that means the same, so that the planner need know only the one.
func (s *scope) shortenOwn(x *expr.Syntax) {
	for _, arg := range x.Args {
		s.shortenOwn(arg)
	}
	if x.Op != op.Index || x.Args[0].Op != op.Name || x.Args[0].Name != "self" || s.of == nil {
		return
	}
	isHidden := func(name string) bool {
		return s.context.Focus.ClaimNamed(name) != nil || slices.ContainsFunc(s.context.Locals, func(l decide.Local) bool { return l.Name == name })
	}
	name := x.Args[1].Value.Text()
	if own := s.of.own[name]; own != nil && own.variable != nil && !isHidden(name) && !isHidden("self") && s.isSelf(expr.Compile(x.Args[0], s)) {
		*x = expr.Syntax{Op: op.Name, Name: name, Pos: x.Pos}
	}
}

// IsSceneName reports whether a place, route, kind or NPC of the scene has that name.
func (s *scope) IsSceneName(name string) bool {
	_, found := s.model.Names[name]
	for _, list := range [...][]scene.Entry{s.scene.NPCs, s.scene.Things} {
		for i := range list {
			found = found || hasName(&list[i], name)
		}
	}
	return found
}

var numbered = regexp.MustCompile(`-(\d{1,9})$`)

func hasName(e *scene.Entry, name string) bool {
	i := 0
	if match := numbered.FindStringSubmatch(name); match != nil && e.First > 0 {
		number, _ := strconv.Atoi(match[1])
		i = number - e.First
	}
	return i >= 0 && i < e.Count && e.NameOf(i) == name
}

var quoted = regexp.MustCompile(`^'[^']*'$`)

// constant converts plain data. Inside a table, text is text, with or without the quotes that it needs outside.
func (s *scope) constant(v spec.Value) expr.Value {
	switch {
	case v.Type == spec.Nil:
		return expr.Value{}
	case v.Type == spec.Bool:
		return expr.BoolOf(v.Bool)
	case v.Type == spec.Number && !math.IsNaN(v.Number):
		return expr.NumberOf(v.Number)
	case v.Type == spec.Text && quoted.MatchString(v.Text):
		return expr.TextOf(v.Text[1 : len(v.Text)-1])
	case v.Type == spec.Text:
		return expr.TextOf(v.Text)
	case v.Made(""):
		var entries []expr.Entry
		for i, item := range v.Table.Items {
			entries = append(entries, expr.Entry{Key: expr.NumberOf(float64(i + 1)), Value: s.constant(item)})
		}
		for _, field := range v.Table.Fields {
			entries = append(entries, expr.Entry{Key: s.constant(field.Key), Value: s.constant(field.Value)})
		}
		return expr.TableOf(entries)
	case v.Made(decide.FuzzyForm.Name):
		s.Errorf(v.Pos, "fuzzy { ... } belongs in computed; give it a name there, and use the name here")
	default:
		s.Errorf(v.Pos, "%s cannot be a value; use a number, true or false, an expression in quotes or a plain table", v)
	}
	return expr.NumberOf(0)
}

// describe gives a scene's value the form of a script's.
func describe(v scene.Value) spec.Value {
	switch v.Kind {
	case scene.Number:
		return spec.Value{Type: spec.Number, Number: v.Number, Pos: v.Pos}
	case scene.Boolean:
		return spec.Value{Type: spec.Bool, Bool: v.Boolean, Pos: v.Pos}
	case scene.Expression, scene.Text:
		return spec.Value{Type: spec.Text, Text: v.Source, Pos: v.Pos}
	}
	t := &spec.Table{Pos: v.Pos}
	for _, item := range v.Items {
		t.Items = append(t.Items, describe(item))
	}
	for _, field := range v.Fields {
		t.Fields = append(t.Fields, spec.Field{Key: spec.Value{Type: spec.Text, Text: field.Name}, Value: describe(field.Value)})
	}
	return spec.Value{Type: spec.Tab, Table: t, Pos: v.Pos}
}
