package machine

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/systems/expr"
)

// Value is a Lua value: the bits of a number, or else a NaN that holds a tag and an index. Arithmetic on
// anything but numbers therefore gives NaN, and one test of the result checks both operands.
// A value is valid until [Machine.Release]. The zero Value is the number 0.
type Value uint64

// tag is the type of a value that is no number. A target's tag is its [expr.Type].
type tag uint32

const (
	tagLiteral tag = iota
	tagText
	tagTable
	tagFunction
	tagUserData // made during load; it can only be passed around
	tagPoint    = tag(expr.Point)
	tagNPC      = tag(expr.NPC)
)

// The values that are written as words. All that are no numbers follow Nil.
const (
	Nil Value = 0xFFF9<<48 + iota
	falseValue
	trueValue
)

const negativeZero Value = 1 << 63

func tagged(t tag, index int) Value { return Nil + Value(t)<<32 + Value(uint32(index)) }

// Number returns n as a value.
func Number(n float64) Value {
	if math.IsNaN(n) { // its bits might be those of a tag
		n = math.NaN()
	}
	return Value(math.Float64bits(n))
}

func boolean(b bool) Value {
	if b {
		return trueValue
	}
	return falseValue
}

// float returns the number that v is, or else NaN.
func (v Value) float() float64 { return math.Float64frombits(uint64(v)) }

func (v Value) index() int     { return int(uint32(v)) }
func (v Value) tag() tag       { return tag((v - Nil) >> 32) }
func (v Value) is(t tag) bool  { return v.tag() == t }
func (v Value) isNumber() bool { return v < Nil }
func (v Value) isTarget() bool { return v >= Nil+Value(tagPoint)<<32 }
func (v Value) isNaN() bool    { return v.isNumber() && math.IsNaN(v.float()) }
func (v Value) truthy() bool   { return v-Nil > 1 }

// NPC returns the id of the NPC or thing that v is, if it is one.
func (v Value) NPC() (id int, ok bool) { return v.index(), v.is(tagNPC) }

// listIndex returns the positive whole number that v is, or 0. Like the interpreter, it leaves out very large ones.
func (v Value) listIndex() int {
	if n := v.float(); n >= 1 && n < float64(lua.MaxArrayIndex) && float64(int(n)) == n {
		return int(n)
	}
	return 0
}

// argument returns one of a list of values, or nil if the list is shorter.
func argument(values []Value, i int) Value {
	if i < len(values) {
		return values[i]
	}
	return Nil
}
