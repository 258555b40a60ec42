package expr

import (
	"cmp"
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Type is the sort of a [Value].
type Type uint8

// The types up to Group are those of values, and saves hold their numbers.
// Target and Any only describe what an expression may give or a function will take.
const (
	Nil Type = iota
	Bool
	Number
	Text
	Table
	Point
	NPC
	Place
	Route
	Group  // a kind, or one of a script's groups
	Target // a point, an NPC, a place, a route or a group; false or nil for none
	Any
)

var typeNames = [...]string{
	"nil", "true or false", "a number", "text", "a table", "a point", "an NPC", "a place", "a route",
	"a kind", "a target", "a value",
}

// String names the type as an error message would.
func (t Type) String() string { return typeNames[t] }

// IsTarget reports whether values of this type stand for somewhere to go.
func (t Type) IsTarget() bool { return t >= Point && t <= Target }

// Value is an immutable value of any [Type]. The zero Value is nil.
type Value struct {
	typ  Type
	x, y float64
	box  *box
}

type box struct {
	text    string
	entries []Entry
	size    int32 // see Value.Size
	depth   int32 // of tables within tables, this one included
}

// False is also what stands for "no target".
var False = BoolOf(false)

// BoolOf returns b as a value.
func BoolOf(b bool) Value {
	if b {
		return Value{typ: Bool, x: 1}
	}
	return Value{typ: Bool}
}

// NumberOf returns n as a value.
func NumberOf(n float64) Value { return Value{typ: Number, x: n} }

// TextOf returns s as a value.
func TextOf(s string) Value {
	b := &box{text: s}
	if len(s) > freeText {
		b.size = int32(min(boxBytes+len(s), math.MaxInt32))
	}
	return Value{typ: Text, box: b}
}

// PointOf returns p as a value.
func PointOf(p geom.Vec) Value { return Value{typ: Point, x: p.X, y: p.Y} }

// RefOf returns the NPC with that id, or the place, route or group with that index.
func RefOf(t Type, index int) Value { return Value{typ: t, x: float64(index)} }

// Labelled returns an NPC, a place or a route with its name attached, by which another simulation can find its own.
func (v Value) Labelled(name string) Value {
	v.box = &box{text: name}
	return v
}

// Label returns the name that [Value.Labelled] has attached, or "".
func (v Value) Label() string {
	if !v.typ.IsTarget() || v.box == nil {
		return ""
	}
	return v.box.text
}

// FirstThing is the lowest id of a thing. Things are values of the type NPC.
const FirstThing = 1 << 30

// Type returns the value's type.
func (v Value) Type() Type { return v.typ }

// Truthy reports whether v counts as true, as all do but nil and false.
func (v Value) Truthy() bool { return v.typ > Bool || v.x != 0 }

// Number returns the number that v is.
func (v Value) Number() float64 { return v.x }

// Point returns the point that v is.
func (v Value) Point() geom.Vec { return geom.Vec{X: v.x, Y: v.y} }

// Index returns an NPC's id, or the index of a place, route or group.
func (v Value) Index() int { return int(v.x) }

// Text returns the text that v is, or "" if it is not text.
func (v Value) Text() string {
	if v.typ != Text {
		return ""
	}
	return v.box.text
}

// Equal is Lua's ==, except that tables, being copied wherever they go, are equal when their contents are.
func (v Value) Equal(w Value) bool {
	if v.box == w.box {
		return v == w
	}
	return v.hasContentsOf(w)
}

// Identical reports whether nothing could tell two values apart. It is false for equal texts or tables that were made separately.
func (v Value) Identical(w Value) bool {
	return v == w && math.Signbit(v.x) == math.Signbit(w.x) && math.Signbit(v.y) == math.Signbit(w.y)
}

func (v Value) hasContentsOf(w Value) bool {
	if v.typ == Text && w.typ == Text {
		return v.box.text == w.box.text
	}
	return v.typ == w.typ && Compare(v, w) == 0
}

// Compare orders all values: by type, then by content.
func Compare(v, w Value) int {
	if order := cmp.Or(cmp.Compare(v.typ, w.typ), cmp.Compare(v.x, w.x), cmp.Compare(v.y, w.y)); order != 0 {
		return order
	}
	if v.box == w.box || v.typ.IsTarget() {
		return 0
	}
	if v.typ == Text {
		return cmp.Compare(v.box.text, w.box.text)
	}
	return compareEntries(v.box.entries, w.box.entries)
}

// Flat is a target without pointers, as a brain's frame holds it. The zero Flat is nil.
type Flat struct {
	Type Type
	X, Y float64
}

// Flat returns v, which must not be text or a table, without pointers.
func (v Value) Flat() Flat { return Flat{v.typ, v.x, v.y} }

// Value returns the value that f was made from.
func (f Flat) Value() Value { return Value{typ: f.Type, x: f.X, y: f.Y} }
