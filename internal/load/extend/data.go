// Package extend gives a Go program's own components, resources and systems their place in a world:
// scripts read and write them, and saves hold them.
package extend

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// Data is a component or a resource that has been checked.
type Data struct {
	Name, Doc  string
	IsResource bool
	// Fields are those that scripts see.
	Fields []Field

	// Named is whether scripts know it by its name. That of a resource gives way to any other word.
	Named bool

	// fromEnd tells which of an NPC's Vars holds its writes: the last is 1.
	fromEnd int
	typ     reflect.Type
	start   []byte // encoded, so that no two copies share a slice or a map
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// NewData checks a declaration.
func NewData(declared ecs.Data, isResource bool) (*Data, error) {
	d := &Data{Name: declared.Name, Doc: declared.Doc, IsResource: isResource, typ: reflect.TypeOf(declared.Start)}
	if d.typ == nil || d.typ.Kind() != reflect.Struct {
		return nil, fmt.Errorf("the Start of %s must be a struct, not %v", d.Name, d.typ)
	}
	if d.typ.PkgPath() == reflect.TypeFor[ecs.World]().PkgPath() {
		return nil, fmt.Errorf("the Start of %s must have a type of your own, not %v", d.Name, d.typ)
	}
	if err := checkSavable(d.typ, map[reflect.Type]bool{}); err != nil {
		return nil, fmt.Errorf("%s cannot be saved: %w", d.Name, err)
	}
	for field := range d.typ.Fields() {
		if t := scriptType(field.Type); t != expr.Nil {
			name := strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_${2}"))
			d.Fields = append(d.Fields, Field{Name: name, Doc: field.Tag.Get("doc"), Type: t, key: expr.TextOf(name), field: field})
		}
	}
	d.start = encode(reflect.ValueOf(declared.Start))
	return d, nil
}

func checkSavable(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				return fmt.Errorf("the field %s of %v is not exported", field.Name, t)
			}
			if err := checkSavable(field.Type, seen); err != nil {
				return err
			}
		}
	case kind == reflect.Map:
		if err := checkSavable(t.Key(), seen); err != nil {
			return err
		}
		return checkSavable(t.Elem(), seen)
	case kind == reflect.Slice || kind == reflect.Array:
		return checkSavable(t.Elem(), seen)
	case kind != reflect.String && (kind > reflect.Float64 || kind == reflect.Uintptr):
		return fmt.Errorf("it holds a %v; use numbers, booleans, strings, slices, maps and structs, and ecs.ID for an NPC", t)
	}
	return nil
}

// Type returns the Go type of the component or resource.
func (d *Data) Type() reflect.Type { return d.typ }

// id returns a component's id in a world.
func (d *Data) id(w *ecs.World) ark.ID { return ark.TypeID(w.Ark, d.typ) }

// of returns the resource, or a living NPC's component, which it may lack.
func (d *Data) of(w *ecs.World, npc ecs.ID) (reflect.Value, bool) {
	if d.IsResource {
		return reflect.ValueOf(w.Ark.Resources().Get(ark.ResourceTypeID(w.Ark, d.typ))).Elem(), true
	}
	t, row := w.Locate(npc)
	if id := d.id(w); t != nil && w.Ark.Unsafe().Has(t.Entity[row], id) {
		return reflect.NewAt(d.typ, w.Ark.Unsafe().Get(t.Entity[row], id)).Elem(), true
	}
	return reflect.Zero(d.typ), false
}

// Start gives the resource, or the component of the context's NPC, its declared value, and then those of fields.
func (d *Data) Start(a *ecs.Context, fields []*expr.Expr) {
	value, _ := d.of(a.World, a.ID())
	if err := decode(d.start, value); err != nil {
		panic(err) // it was encoded from this very type
	}
	for i, x := range fields {
		if f := &d.Fields[i]; x != nil {
			f.store(value, f.fit(&a.Env, f.evaluate(&a.Env, x), x.Pos))
		}
	}
}
