package compile

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file lets expressions reach the fields of added components and resources, as in gun.ammo.

// declareComponents gives a kind of NPC, which has declared its own names, a variable for each added component.
func (k *kindCompiler) declareComponents() {
	for _, d := range k.Data {
		if d.IsResource || k.kind.Thing != nil {
			continue
		}
		v := &expr.Variable{Pos: k.table.Pos, Index: k.kind.VarSlots(), Record: d}
		if k.own[d.Name] == nil && k.reading.dataNamed(d.Name) == d {
			v.Name = d.Name
		}
		k.kind.Components = append(k.kind.Components, v)
	}
}

// dataNamed returns the component or resource that a word stands for, if no name of the script's or the scene's hides it.
func (s *scope) dataNamed(word string) *extend.Data {
	for _, d := range s.Data {
		if d.Name == word && d.Named && (!isBuiltIn(word) || s.of != nil && s.of.hiding[word] != nil) {
			return d
		}
	}
	return nil
}

// componentBehind returns the variable of the component that a word, such as gun or ammo, reads, or nil.
func (k *kindCompiler) componentBehind(word string) *expr.Variable {
	for _, v := range k.kind.Components {
		d := v.Record.(*extend.Data)
		if d.Name == word || slices.ContainsFunc(d.Fields, func(f extend.Field) bool { return f.Bare && f.Name == word }) {
			return v
		}
	}
	return nil
}

// readData compiles the name of a component or resource. As a condition it makes no table.
func (s *scope) readData(d *extend.Data, at problem.Pos) *expr.Expr {
	if s.of == nil && !d.IsResource {
		return s.invoke(s.bare(d.Name), nil, at) // which says that there is no NPC here
	}
	x := expr.Dynamic(expr.Any, d.Get).WithTruth(d.Has)
	x.Record = d
	return x
}

// RecordField implements [expr.RecordScope].
func (s *scope) RecordField(of *expr.Expr, name string) *expr.Expr {
	d, own := of.Record.(*extend.Data)
	if !own {
		d = s.othersComponent(of)
	}
	if d == nil {
		return nil
	}
	if err := d.Check(name); err != nil {
		s.problems.Add(of.Pos, err)
		return expr.Invalid()
	}
	if name = d.Name + "." + name; own {
		return s.invoke(s.functions[name], nil, of.Pos)
	}
	owner := of.Operand(0)
	return expr.Dynamic(expr.Any, func(e *expr.Env) expr.Value {
		if npc := owner.Value(e); npc.Type() == expr.NPC {
			return e.Host.Field(npc, name)
		}
		return expr.Value{}
	})
}

// othersComponent returns the component that an expression such as foe.gun is sure to stand for, or nil.
func (s *scope) othersComponent(x *expr.Expr) *extend.Data {
	if x.Syntax() == nil || x.Syntax().Op != op.Index || !x.Operand(0).Type.IsTarget() {
		return nil
	}
	name, _ := x.Operand(1).Constant()
	if slices.ContainsFunc(s.kinds, func(k *kindCompiler) bool { return k.own[name.Text()] != nil }) || isBuiltIn(name.Text()) {
		return nil
	}
	return s.dataNamed(name.Text())
}

// qualifiedAdvice says how to write a field that is not known by its name alone, if there is one of that name.
func (s *scope) qualifiedAdvice(name string) string {
	var ways []string
	for _, d := range s.Data {
		if d.Check(name) == nil {
			ways = append(ways, d.Name+"."+name)
		}
	}
	if ways == nil {
		return ""
	}
	return "; write " + strings.Join(ways, " or ")
}
