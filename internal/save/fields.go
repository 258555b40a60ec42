package save

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
)

// AppendFields appends the exported fields of a struct, in order, as a recording holds an input. They may be numbers,
// booleans, strings and [expr.Value]s, and structs, pointers, slices and maps with string keys of those.
func AppendFields(to []byte, fields reflect.Value) []byte {
	c := coder{mode: writing, bytes: to}
	c.fields(fields)
	return c.bytes
}

// ReadFields fills a struct with what [AppendFields] gave for one of its type.
func ReadFields(from []byte, fields reflect.Value) error {
	c := coder{mode: reading, bytes: from}
	err := func() (err error) {
		defer catchRefusal(&err)
		c.fields(fields)
		return nil
	}()
	if err != nil || len(c.bytes) > 0 {
		return errors.New("an input of this recording is damaged; use another copy")
	}
	return nil
}

func (c *coder) fields(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[expr.Value]():
		value, _ := reflect.TypeAssert[expr.Value](v)
		if c.outsideValue(&value, 0); c.mode == reading {
			v.Set(reflect.ValueOf(value))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			c.fields(v.Field(i))
		}
	case kind == reflect.Pointer:
		if !c.flag(!v.IsNil()) {
			return
		}
		if c.mode == reading {
			v.Set(reflect.New(v.Type().Elem()))
		}
		c.fields(v.Elem())
	case kind == reflect.Slice:
		if length := c.count(v.Len(), 1); c.mode == reading {
			v.Grow(length)
			v.SetLen(length)
		}
		for i := range v.Len() {
			c.fields(v.Index(i))
		}
	case kind == reflect.Map:
		c.mapField(v)
	default:
		c.scalar(v)
	}
}

func (c *coder) mapField(v reflect.Value) {
	if c.mode == reading {
		v.Set(reflect.MakeMap(v.Type()))
		for range c.count(0, 2) {
			key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			c.fields(key)
			c.fields(item)
			v.SetMapIndex(key, item)
		}
		return
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	c.count(len(keys), 2)
	for _, key := range keys {
		c.fields(key)
		c.fields(v.MapIndex(key))
	}
}

func (c *coder) scalar(v reflect.Value) {
	switch {
	case v.CanFloat():
		x := v.Float()
		if c.number(&x); c.mode == reading {
			v.SetFloat(x)
		}
	case v.CanInt():
		if n := c.varint(uint64(v.Int())); c.mode == reading {
			v.SetInt(int64(n))
		}
	case v.CanUint():
		if n := c.varint(v.Uint()); c.mode == reading {
			v.SetUint(n)
		}
	case v.Kind() == reflect.Bool:
		if is := c.flag(v.Bool()); c.mode == reading {
			v.SetBool(is)
		}
	case v.Kind() == reflect.String:
		text := v.String()
		if c.text(&text); c.mode == reading {
			v.SetString(text)
		}
	default:
		panic("a recording cannot hold a field of the type " + v.Type().String())
	}
}

// outsideValue codes a value as a Go program gives it: a target has its label, and the input that takes it checks it.
func (c *coder) outsideValue(v *expr.Value, depth int) {
	sort, flat, text, entries := v.Type(), v.Flat(), v.Text()+v.Label(), v.Entries()
	switch choice(c, &sort, types, "a value"); sort {
	case expr.Nil:
	case expr.Text:
		c.text(&text)
	case expr.Table:
		c.require(depth <= expr.MaxDepth, "a table")
		for i := range list(c, &entries, 2) {
			c.outsideValue(&entries[i].Key, depth+1)
			c.outsideValue(&entries[i].Value, depth+1)
		}
	case expr.Bool:
		flat = expr.BoolOf(c.flag(v.Truthy())).Flat()
	case expr.Number:
		c.number(&flat.X)
	case expr.Point:
		c.number(&flat.X)
		c.number(&flat.Y)
	default:
		index := v.Index()
		integer(c, &index, math.MaxInt32, "a target")
		flat.X = float64(index)
		c.text(&text)
	}
	switch flat.Type = sort; {
	case c.mode != reading:
	case sort == expr.Text:
		*v = expr.TextOf(text)
	case sort == expr.Table:
		*v = expr.TableOf(entries)
	case text != "":
		*v = flat.Value().Labelled(text)
	default:
		*v = flat.Value()
	}
}
