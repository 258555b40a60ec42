package compile

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// starts has added components or resources, each with the starting values that were given for its fields.
type starts []start

type start struct {
	data   *extend.Data
	fields []*expr.Expr
}

// compileStarts reads a table of components or resources, as what says, on top of earlier ones.
func (s *scope) compileStarts(what string, v spec.Value, earlier starts) starts {
	known := map[string]*extend.Data{}
	for _, d := range s.Data {
		if d.IsResource == (what == "resources") {
			known[d.Name] = d
		}
	}
	all := slices.Clone(earlier)
	for _, field := range spec.Fields(what, v, &s.problems) {
		d := known[field.Name()]
		if d == nil && len(known) == 0 {
			s.Errorf(field.Pos, "%s come from a Go program, and this one adds none; use the program that has %q", what, field.Name())
			continue
		} else if d == nil {
			s.Errorf(field.Pos, "there is no %q among the %s%s", field.Name(), what, problem.Suggest(field.Name(), slices.Collect(maps.Keys(known))))
			continue
		}
		i := slices.IndexFunc(all, func(other start) bool { return other.data == d })
		if i < 0 {
			i, all = len(all), append(all, start{d, make([]*expr.Expr, len(d.Fields))})
		}
		all[i].fields = s.compileFields(all[i], field.Value)
	}
	return all
}

func (s *scope) compileFields(earlier start, v spec.Value) []*expr.Expr {
	form, fields := spec.Form{Name: earlier.data.Name}, slices.Clone(earlier.fields)
	for _, f := range earlier.data.Fields {
		form.Keys = append(form.Keys, spec.Key{Name: f.Name})
	}
	t := form.Plain(v, &s.problems)
	for i, f := range earlier.data.Fields {
		if given := t.Get(f.Name); given.Given() {
			fields[i] = s.Expr(given, f.Wanted(), decide.Context{})
		}
	}
	return fields
}

func (c *compiler) compileResources() {
	for _, d := range c.Data {
		if d.IsResource {
			c.warnOfHiding(d, problem.Pos{File: c.scene.File, Line: 1})
			c.resources = append(c.resources, start{d, make([]*expr.Expr, len(d.Fields))})
		}
	}
	s := c.newScope(nil, "resources")
	s.observing = true
	c.resources = s.compileStarts("resources", describeAll(c.scene.Resources), c.resources)
}

// findHiding finds the built-ins that the kind's components hide: those that its script or the scene attaches.
func (k *kindCompiler) findHiding() {
	k.hiding = map[string]*ecs.Function{}
	attached := spec.Fields("components", k.table.Get("components"), new(problem.List))
	for _, e := range k.scene.NPCs {
		if e.Kind == k.kind.Name {
			attached = append(attached, describeAll(e.Components).Table.Fields...)
		}
	}
	for _, d := range k.Data {
		if i := slices.IndexFunc(attached, func(f spec.Field) bool { return f.Name() == d.Name }); i >= 0 && !d.IsResource {
			for _, f := range k.warnOfHiding(d, attached[i].Pos) {
				k.hiding[f.Name] = &f
			}
		}
	}
}

// warnOfHiding warns of the names from a component or resource that are also built-ins, and returns their functions.
func (c *compiler) warnOfHiding(d *extend.Data, at problem.Pos) []ecs.Function {
	hiding := slices.DeleteFunc(d.Functions(), func(f ecs.Function) bool { return !isBuiltIn(f.Name) })
	for _, f := range hiding {
		c.problems.Warnf(at, "%s now means the %[1]s of %s, and not the built-in; to have both, rename it in the Go program", f.Name, d.Name)
	}
	return hiding
}

// isAdded reports whether a Go program has added a function or a field of that name.
func (c *compiler) isAdded(name string) bool {
	return slices.ContainsFunc(c.added, func(f ecs.Function) bool { return f.Name == name })
}

func describeAll(values []scene.Named) spec.Value {
	return describe(scene.Value{Kind: scene.Table, Fields: values})
}

func (all starts) start(a *ecs.Context) {
	for _, s := range all {
		s.data.Start(a, s.fields)
	}
}

func (all starts) attachments() []model.Attachment {
	var list []model.Attachment
	for i, s := range all {
		list = append(list, model.Attachment{Type: s.data.Type(), Start: all[i : i+1].start})
	}
	return list
}
