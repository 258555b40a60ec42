package spec

import (
	"strconv"

	"github.com/terrarium/terrarium/internal/base/problem"
)

type (
	// Pos is a line of a file.
	Pos = problem.Pos
	// Problems collects what is wrong with a script. Its Errorf and Warnf take a [Pos], a format and arguments.
	Problems = problem.List
)

// Type is the sort of a [Value].
type Type uint8

// The types.
const (
	Nil Type = iota
	Bool
	Number
	Text
	Tab
	Function
)

// Value is something written in a script. The zero Value is nil: a field that was left out.
type Value struct {
	Type   Type
	Pos    Pos
	Bool   bool
	Number float64
	Text   string
	Table  *Table
	// Function is the number by which the script's host knows a Lua function.
	Function int
}

// Given reports whether the value was written.
func (v Value) Given() bool { return v.Type != Nil }

// Made reports whether v was made by the constructor of that name.
func (v Value) Made(maker string) bool { return v.Type == Tab && v.Table.Maker == maker }

// String describes the value for an error message.
func (v Value) String() string {
	switch v.Type {
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Number:
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	case Text:
		return strconv.Quote(v.Text)
	case Function:
		return "a function"
	case Tab:
		if v.Table.Name != "" {
			return v.Table.Maker + " " + strconv.Quote(v.Table.Name)
		}
		if v.Table.Maker != "" {
			return v.Table.Maker + " { ... }"
		}
		return "a table"
	}
	return "nil"
}

// Table is a Lua table, with the constructor that it was given to, if any: in `state "idle" { ... }`,
// Maker is "state" and Name is "idle". The arguments of a constructor such as `to` are its Items.
type Table struct {
	Pos    Pos
	Maker  string
	Name   string
	Items  []Value
	Fields []Field // in the order written
}

// Field is a keyed entry of a table.
type Field struct {
	Key Value
	Value
}

// Name returns the key as text.
func (f Field) Name() string {
	if f.Key.Type == Text {
		return f.Key.Text
	}
	return f.Key.String()
}

// Get returns the field of that name. One that was left out is nil, and has the table's position.
func (t *Table) Get(name string) Value {
	for _, f := range t.Fields {
		if f.Key.Type == Text && f.Key.Text == name {
			return f.Value
		}
	}
	return Value{Pos: t.Pos}
}

// Item returns the list item at index i, counted from 0, or nil as [Table.Get] does.
func (t *Table) Item(i int) Value {
	if i < len(t.Items) {
		return t.Items[i]
	}
	return Value{Pos: t.Pos}
}
