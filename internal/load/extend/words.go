package extend

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// Arrange settles, for all of a program's data, by which words scripts know it. Taken has the names of its functions.
//
// Every field is known after the name of its component or resource. It is known by its name alone unless another field, or
// another added word, has that too. A float64, int, bool or string goes before a field of another type, and only it hides a built-in.
func Arrange(all []*Data, taken []string, isBuiltIn func(name string) bool) {
	components := 0
	for _, d := range slices.Backward(all) {
		if !d.IsResource {
			components++
			d.fromEnd, d.Named, taken = components, true, append(taken, d.Name)
		}
	}
	for _, plain := range [...]bool{true, false} {
		var fields []*Field
		uses := map[string]int{}
		for _, d := range all {
			for i := range d.Fields {
				if f := &d.Fields[i]; f.isPlain() == plain {
					fields = append(fields, f)
					uses[f.Name]++
				}
			}
		}
		for _, f := range fields {
			f.Bare = uses[f.Name] == 1 && !slices.Contains(taken, f.Name) && (plain || !isBuiltIn(f.Name))
		}
		taken = slices.AppendSeq(taken, maps.Keys(uses))
	}
	for _, d := range all {
		d.Named = d.Named || !slices.Contains(taken, d.Name) && !isBuiltIn(d.Name)
	}
}

// Functions returns the words by which scripts read the data. Those with a dot, as gun.ammo, are for [expr.RecordScope].
func (d *Data) Functions() (functions []ecs.Function) {
	add := func(name, doc string, result expr.Type, read func(e *expr.Env) expr.Value) {
		functions = append(functions, ecs.Function{
			Name: name, Doc: doc, Bare: true, Result: result, Personal: func(int) bool { return !d.IsResource },
			Call: func(c ecs.Call) expr.Value { return read(&c.Env) },
		})
	}
	if d.Named {
		add(d.Name, d.Doc, expr.Any, d.Get)
	}
	for i := range d.Fields {
		f := &d.Fields[i]
		result, read := f.Wanted(), func(e *expr.Env) expr.Value { return d.read(e, f) }
		if add(d.Name+"."+f.Name, f.Doc, result, read); f.Bare {
			add(f.Name, f.Doc, result, read)
		}
	}
	return functions
}
