package compile

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Sources errs on the side of too much: any text in an expression may be the name of something.
func (s *scope) Sources(x *expr.Expr) decide.Sources {
	t := tracer{kindCompiler: s.of, seen: map[string]bool{}}
	t.expression(x)
	return t.found
}

// tracer follows an expression through the names that it reads.
type tracer struct {
	*kindCompiler
	seen  map[string]bool
	found decide.Sources
	// namesOnly passes over text, and with that the fields of other NPCs.
	namesOnly bool
}

func (t *tracer) expression(x *expr.Expr) {
	if x == nil {
		return
	}
	if _, constant := x.Constant(); !constant && x.Syntax() == nil {
		t.found.Unknown = true
	}
	t.syntax(x.Syntax())
}

// placeless are the built-in functions that read nothing but their arguments.
var placeless = slices.Concat(pureFunctions, []string{"random", "often", "heard"})

func (t *tracer) syntax(s *expr.Syntax) {
	if s == nil {
		return
	}
	switch s.Op {
	case op.Literal:
		if t.own[s.Value.Text()] != nil && !t.namesOnly {
			t.name(s.Value.Text())
		}
	case op.Name:
		t.name(s.Name)
	case op.Call:
		t.found.Position = t.found.Position || !slices.Contains(placeless, s.Name)
	case op.Index:
		t.found.Others = true
		t.found.Unknown = t.found.Unknown || s.Args[0].Name == "self" && s.Args[1].Op != op.Literal
	}
	for _, arg := range s.Args {
		t.syntax(arg)
	}
}

func (t *tracer) name(name string) {
	if t.seen[name] {
		return
	}
	t.seen[name] = true
	switch own := t.own[name]; {
	case own == nil && t.model.SharedVariable(name) != nil:
		t.found.Others = true
	case own == nil && t.componentBehind(name) != nil && !t.namesOnly:
		t.found.Variables, t.found.Position = append(t.found.Variables, t.componentBehind(name)), true
	case own == nil:
		t.found.Position = t.found.Position || t.model.Param(name) < 0
	case own.variable != nil:
		t.found.Variables = append(t.found.Variables, own.variable)
	case own.group.Truthy():
		g := t.model.Groups[own.group.Index()]
		t.found.Position = true
		t.expression(g.Where)
		t.expression(g.By)
	default:
		t.expression(own.meaning)
	}
}

// orderStarts lists an origin's needs and vars so that each starts after those that its starting value and its
// bounds read. Those that a function gives come as late as they can.
func (s *scope) orderStarts(origin *model.Origin) {
	startOf := func(v *expr.Variable) *expr.Expr {
		if x := origin.Start[v]; x != nil {
			return x
		}
		return v.Start
	}
	var opening []string
	var add func(v *expr.Variable)
	add = func(v *expr.Variable) {
		if slices.Contains(origin.Order, v) {
			return
		}
		if i := slices.Index(opening, v.Name); i >= 0 {
			if _, constant := startOf(v).Constant(); !constant {
				s.problems.Warnf(startOf(v).Pos, "the starting value of %s reads itself before it has one: %s -> %s; "+
					"if something else of that name is meant, rename the need or var",
					v.Name, strings.Join(opening[i:], " -> "), v.Name)
			}
			return
		}
		opening = append(opening, v.Name)
		for _, x := range []*expr.Expr{startOf(v), v.Min, v.Max} {
			for _, source := range s.namedSources(x) {
				if source != v || x == startOf(v) {
					add(source)
				}
			}
		}
		if opening = opening[:len(opening)-1]; !slices.Contains(origin.Order, v) {
			origin.Order = append(origin.Order, v)
		}
	}
	for _, late := range []bool{false, true} {
		for _, v := range s.of.kind.Variables() {
			if s.Sources(startOf(v)).Unknown == late {
				add(v)
			}
		}
	}
}

// namedSources returns the needs and vars that an expression is sure to read, if it gets that far.
func (s *scope) namedSources(x *expr.Expr) []*expr.Variable {
	t := tracer{kindCompiler: s.of, seen: map[string]bool{}, namesOnly: true}
	t.expression(x)
	return t.found.Variables
}
