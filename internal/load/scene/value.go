package scene

import (
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// Value is a constant or an expression.
type Value struct {
	Pos  problem.Pos
	Kind ValueKind
	// Each of these belongs to one kind.
	Number  float64
	Boolean bool
	Source  string
	Items   []Value
	Fields  []Named
	Point   geom.Vec
	// FromMap is set for a property of a map's object. If it is Optional, it may be meant for the game, and need not fit a need or var.
	FromMap, Optional bool
}

// ValueKind tells which field of a [Value] holds it.
type ValueKind int

// The kinds of value. Inside a list or a table, what is read as an Expression is plain text.
const (
	Number     ValueKind = iota // in Number
	Boolean                     // in Boolean
	Expression                  // in Source
	List                        // in Items
	Table                       // in Fields
	Text                        // in Source. This kind and those after it come only from maps
	Target                      // in Source: the name of a place, a route or an NPC
	Point                       // in Point
)

// String describes a value that is no number, boolean or expression, for a message.
func (v Value) String() string {
	switch v.Kind {
	case Text:
		return strconv.Quote(v.Source)
	case Target:
		return v.Source
	case Point:
		return "a point"
	}
	return "a table"
}

// Named is a value with a name: a watch, one of an NPC's values, or a field of a table.
type Named struct {
	Pos   problem.Pos
	Name  string
	Value Value
}

// value reads a constant or an expression.
func (l *loader) value(n *node, what string) Value {
	v := Value{Pos: n.pos}
	boolean, isBoolean := n.asBoolean()
	switch {
	case n.kind == list:
		v.Kind = List
		for _, item := range n.items {
			v.Items = append(v.Items, l.value(item, what))
		}
	case n.kind == table:
		v.Kind, v.Fields = Table, l.values(n, what)
	case n.kind == empty || strings.TrimSpace(n.text) == "":
		l.errorf(n.pos, "%s has no value; write a number, true, false or an expression", what)
	case isBoolean:
		v.Kind, v.Boolean = Boolean, boolean
	case n.isNumber():
		v.Number, _ = l.finite(n, what)
	default:
		v.Kind, v.Source = Expression, strings.TrimSpace(n.text)
	}
	return v
}

// single reads a value that is no list or table.
func (l *loader) single(n *node, what string) *Value {
	if n == nil {
		return nil
	}
	if n.kind == list || n.kind == table {
		l.errorf(n.pos, "%s must be one value or expression, not %s", what, n.describe())
		return &Value{Pos: n.pos}
	}
	return new(l.value(n, what))
}

func (l *loader) values(n *node, what string) []Named {
	var values []Named
	for _, item := range l.entries(n, what) {
		values = append(values, Named{item.keyPos, item.key, l.value(item, strconv.Quote(item.key))})
	}
	return values
}
