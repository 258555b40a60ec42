package compile

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// compileValues compiles the starting values of a scene's entry, by need or var.
func (s *scope) compileValues(values []scene.Named) map[*expr.Variable]*expr.Expr {
	starts, k := map[*expr.Variable]*expr.Expr{}, s.of.kind
	for _, value := range values {
		if value.Value.Optional && k.Variable(value.Name) == nil {
			s.problems.Warnf(value.Pos, "%s has no need or var %q, so this value is left out%s; if it is the game's own, list it in the scene's map.ignore",
				k.Name, value.Name, problem.Suggest(value.Name, k.VariableNames()))
		} else if v := s.Variable(value.Name, value.Pos); v != nil && v.Record != nil {
			s.Errorf(value.Pos, "%s is a component; give its fields under components, not under values", v.Name)
		} else if v != nil && v.IsNeed {
			starts[v] = s.startingValue(value.Value, expr.Number)
		} else if v != nil {
			starts[v] = s.startingValue(value.Value, expr.Any)
		}
	}
	return starts
}

func (s *scope) startingValue(v scene.Value, want expr.Type) *expr.Expr {
	if !v.FromMap {
		return s.Expr(describe(v), want, decide.Context{})
	} else if v.Kind >= scene.List {
		return s.want(expr.Const(s.sceneConstant(v)).Called(v.String(), v.Pos), want)
	}
	before := len(s.problems)
	x := s.Expr(describe(v), want, decide.Context{})
	if len(s.problems) > before && v.Kind == scene.Expression && want == expr.Any {
		// In an editor's field, text needs only the inner of the quotes that it needs in a script or a scene.
		p := s.problems[before]
		if p.Message = innerQuotes.Replace(p.Message); !strings.Contains(p.Message, "plain text") {
			p.Message += "; a string here is an expression, so quote plain text as 'like this'"
		}
	}
	return x
}

var innerQuotes = strings.NewReplacer(`"'`, "'", `'"`, "'")

// sceneConstant converts a typed value from a map.
func (s *scope) sceneConstant(v scene.Value) expr.Value {
	var entries []expr.Entry
	switch v.Kind {
	case scene.Target:
		return s.targetNamed(v.Source)
	case scene.Point:
		return expr.PointOf(v.Point)
	case scene.List:
		for i, item := range v.Items {
			entries = append(entries, expr.Entry{Key: expr.NumberOf(float64(i + 1)), Value: s.sceneConstant(item)})
		}
	case scene.Table:
		for _, field := range v.Fields {
			entries = append(entries, expr.Entry{Key: s.sceneConstant(scene.Value{Kind: scene.Text, Source: field.Name}), Value: s.sceneConstant(field.Value)})
		}
	default:
		return s.constant(describe(v))
	}
	return expr.TableOf(entries)
}

// targetNamed returns the place, route, NPC or thing of the scene that has a name, or false.
func (s *scope) targetNamed(name string) expr.Value {
	if target := s.model.Names[name]; target.Type() == expr.Place || target.Type() == expr.Route {
		return target
	}
	if i := slices.IndexFunc(s.scene.Places, func(p scene.Place) bool { return p.Name == name }); i >= 0 {
		return expr.RefOf(expr.Place, i) // its kind has the same name
	}
	if id := firstNamed(s.scene.NPCs, 1, name); id != 0 {
		return id.Value()
	}
	if id := firstNamed(s.scene.Things, ecs.Shared+1, name); id != 0 {
		return id.Value()
	}
	return expr.BoolOf(false)
}

// firstNamed returns the id of the entry's first member that has a name, or 0. The entries' ids start at id.
func firstNamed(entries []scene.Entry, id ecs.ID, name string) ecs.ID {
	for i := range entries {
		e := &entries[i]
		if e.Count > 0 && e.NameOf(0) == name {
			return id
		}
		id += ecs.ID(e.Count)
	}
	return 0
}
