// Package stubs writes the LuaLS annotations of the Lua API, from the tables that the loader itself uses.
// It imports compile, scenario and the packages below them.
package stubs

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/scenario"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// prelude has the types that the tables name.
//
//go:embed prelude.txt
var prelude string

// made is what the constructors give that are neither nodes nor behaviours.
var made = map[string]string{
	"npc": "NPC", "thing": "Thing", "around": "Around", "to": "Transition", "rule": "Rule", "fuzzy": "Fuzzy",
	"ramp": "Set", "triangle": "Set", "trapezoid": "Set", "gaussian": "Set",
}

// Lua returns the annotations for the built-in words and the added ones.
func Lua(added compile.Vocabulary) string {
	v, w := added.Full(), &writer{}
	w.WriteString(prelude)
	for _, form := range compile.PlainForms() {
		w.fields(form)
	}
	for _, form := range v.Forms() {
		result := made[form.Name]
		switch {
		case slices.ContainsFunc(v.Nodes, func(n decide.Kind) bool { return n.Form.Name == form.Name }):
			result, form.Keys = "Node", slices.Concat(form.Keys, decide.NodeKeys(form))
		case slices.ContainsFunc(v.Behaviours, func(b ecs.Behaviour) bool { return b.Form.Name == form.Name }):
			result, form.Keys = "Behaviour", slices.Concat(form.Keys, compile.SteerKeys)
		}
		w.constructor(form, result)
	}
	w.self(w.data(v))
	w.tests()
	return w.String()
}

type writer struct{ strings.Builder }

func (w *writer) line(format string, args ...any) {
	w.WriteString(strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ") + "\n")
}

// className turns follow_wall into FollowWall.
func className(name string) (class string) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		class += strings.ToUpper(word[:1]) + word[1:]
	}
	return class
}

// typeOf allows anything where a table has given no type.
func typeOf(key spec.Key) string {
	if key.Type == "" {
		return "any"
	}
	return key.Type
}

// comment sets a doc apart from the type before it, which might otherwise read on into it.
func comment(doc string) string {
	if doc == "" {
		return ""
	}
	return "# " + doc
}

// fields writes the class of the table that a form takes, and returns its name.
func (w *writer) fields(form spec.Form) string {
	class := className(form.Name) + "Fields"
	w.line("")
	w.line("---@class %s", class)
	if form.Items != "" {
		w.line("---@field [integer] %s", form.Items)
	}
	for _, key := range form.Keys {
		w.line("---@field %s? %s %s", key.Name, typeOf(key), comment(key.Doc))
	}
	if form.Open != "" {
		w.line("---@field [any] any")
	}
	return class
}

func (w *writer) constructor(form spec.Form, result string) {
	switch form.Style {
	case spec.Arguments:
		w.function(form.Name, form.Doc, form.Keys, result)
	case spec.Named:
		fields, named := w.fields(form), className(form.Name)+"Name"
		w.line("")
		w.line("---@class %s: %s", named, result)
		w.line("---@overload fun(fields: %s): %s", fields, result)
		w.function(form.Name, form.Doc, []spec.Key{{Name: "name", Type: "string"}, {Name: "fields", Type: fields + "?"}}, named)
	default:
		takes := w.fields(form)
		if result == "Behaviour" && form.Items != "" {
			takes += "|string"
		}
		w.function(form.Name, form.Doc, []spec.Key{{Name: "fields", Type: takes}}, result)
	}
}

func (w *writer) function(name, doc string, args []spec.Key, result string) {
	w.line("")
	w.line("--- %s", doc)
	var names []string
	for _, arg := range args {
		names = append(names, arg.Name)
		w.line("---@param %s %s %s", arg.Name, typeOf(arg), comment(arg.Doc))
	}
	if result != "" {
		w.line("---@return %s", result)
	}
	w.line("function %s(%s) end", name, strings.Join(names, ", "))
}

// luaType returns the type of what a built-in gives or, as an argument, takes.
func luaType(t expr.Type, argument bool) string {
	switch {
	case t.IsTarget() && argument:
		return "Whom"
	case t == expr.NPC || t == expr.Point:
		return "Self"
	case t.IsTarget():
		return "Self|false"
	}
	return map[expr.Type]string{expr.Nil: "nil", expr.Bool: "boolean", expr.Number: "number", expr.Text: "string", expr.Table: "table", expr.Any: "any"}[t]
}

// data writes a class for each component and resource. It returns the functions that self has, and the types of those that have a class.
func (w *writer) data(v compile.Vocabulary) (functions []ecs.Function, classes map[string]string) {
	classes = map[string]string{}
	for _, d := range v.Data {
		if !d.Named {
			continue
		}
		classes[d.Name] = className(d.Name) + "Data"
		w.line("")
		w.line("---@class %s", classes[d.Name])
		for _, f := range d.Fields {
			w.line("---@field %s %s %s", f.Name, luaType(f.Type, false), comment(f.Doc))
		}
	}
	return slices.DeleteFunc(v.Functions, func(f ecs.Function) bool { return strings.Contains(f.Name, ".") }), classes
}

func (w *writer) self(functions []ecs.Function, classes map[string]string) {
	w.line("")
	w.line("--- An NPC, or any other target. Its needs, vars and computed values, and the params, are its fields too.")
	w.line("---@class Self")
	for _, f := range functions {
		if f.Bare {
			w.line("---@field %s %s %s", f.Name, cmp.Or(classes[f.Name], luaType(f.Result, false)), comment(f.Doc))
		}
	}
	w.line("---@field [string] any")
	w.line("local Self = {}")
	for _, f := range functions {
		var args []spec.Key
		for _, arg := range f.Args {
			key := spec.Key{Name: arg.Name, Type: luaType(arg.Type, true)}
			if arg.Optional {
				key.Type += "?"
			}
			if args = append(args, key); arg.Many {
				args = append(args, spec.Key{Name: "...", Type: luaType(arg.Type, true)})
			}
		}
		if !f.Bare {
			w.function("Self:"+f.Name, f.Doc, args, luaType(f.Result, false))
		}
	}
	for _, m := range script.Methods {
		w.function("Self:"+m.Name, m.Doc, m.Args, m.Result)
	}
}

func (w *writer) tests() {
	w.line("")
	w.line("---@class TestEvent")
	for _, field := range scenario.EventFields {
		w.line("---@field %s %s %s", field.Name, field.Type, comment(field.Doc))
	}
	w.WriteString("\n---@class TestScene\nlocal TestScene = {}\n\n---@class TestNPC: TestScene\nlocal TestNPC = {}\n")
	for _, m := range scenario.Methods {
		class := "TestScene:"
		if m.OnlyNPC {
			class = "TestNPC:"
		}
		w.function(class+m.Name, m.Doc, m.Args, m.Result)
	}
	for _, f := range scenario.Globals {
		w.function(f.Name, f.Doc, f.Args, f.Result)
	}
}
