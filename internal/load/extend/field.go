package extend

import (
	"math"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// Field is a field of a [Data] that scripts see.
type Field struct {
	Name, Doc string
	// Type is expr.Number, Bool, Text or Point, or for an id expr.Target.
	Type expr.Type
	// Bare is whether scripts know it by its name alone, and not only after that of its component.
	Bare bool

	key   expr.Value // Name
	field reflect.StructField
}

// scriptType returns the type of a field for scripts, or expr.Nil if they do not see it.
func scriptType(t reflect.Type) expr.Type {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[ecs.ID]():
		return expr.Target
	case kind == reflect.Bool:
		return expr.Bool
	case kind == reflect.String:
		return expr.Text
	case kind <= reflect.Float64:
		return expr.Number
	case kind == reflect.Struct && t.NumField() == 2 && isCoordinate(t.Field(0), "X") && isCoordinate(t.Field(1), "Y"):
		return expr.Point
	}
	return expr.Nil
}

func isCoordinate(f reflect.StructField, name string) bool {
	return f.Name == name && reflect.Zero(f.Type).CanFloat()
}

// isPlain reports whether the field is a float64, an int, a bool or a string.
func (f *Field) isPlain() bool {
	return slices.Contains([]reflect.Kind{reflect.Float64, reflect.Int, reflect.Bool, reflect.String}, f.field.Type.Kind())
}

// load returns the field of a struct. An NPC that is dead, and a vector that is no point, are false.
func (f *Field) load(e *expr.Env, from reflect.Value) expr.Value {
	switch v := from.Field(f.field.Index[0]); {
	case f.Type == expr.Target:
		return e.Current(ecs.ID(v.Int()).Value())
	case f.Type == expr.Bool:
		return expr.BoolOf(v.Bool())
	case f.Type == expr.Text:
		return expr.TextOf(v.String())
	case f.Type == expr.Point:
		if p := geom.V(v.Field(0).Float(), v.Field(1).Float()); agent.CheckPoint(p) == nil {
			return expr.PointOf(p)
		}
		return expr.False
	case v.CanInt():
		return expr.NumberOf(float64(v.Int()))
	case v.CanUint():
		return expr.NumberOf(float64(v.Uint()))
	default:
		return expr.NumberOf(v.Float())
	}
}

// store assigns the field of a struct a value from [Field.fit].
func (f *Field) store(into reflect.Value, value expr.Value) {
	switch v := into.Field(f.field.Index[0]); {
	case f.Type == expr.Target:
		v.SetInt(int64(ecs.IDOf(value)))
	case f.Type == expr.Bool:
		v.SetBool(value.Truthy())
	case f.Type == expr.Text:
		v.SetString(value.Text())
	case f.Type == expr.Point:
		v.Field(0).SetFloat(value.Point().X)
		v.Field(1).SetFloat(value.Point().Y)
	case v.CanInt():
		v.SetInt(int64(value.Number()))
	case v.CanUint():
		v.SetUint(uint64(value.Number()))
	default:
		v.SetFloat(value.Number())
	}
}

// Wanted returns the type for which a starting value of the field is compiled.
func (f *Field) Wanted() expr.Type {
	if f.Type.IsTarget() {
		return expr.Target
	}
	return f.Type
}

func (f *Field) evaluate(e *expr.Env, x *expr.Expr) expr.Value {
	if f.Type == expr.Number {
		return expr.NumberOf(x.Number(e))
	}
	return x.Value(e)
}

// fit returns a value as the field would hold it, and fails at the given line if it cannot.
func (f *Field) fit(e *expr.Env, v expr.Value, at expr.Pos) expr.Value {
	wanted := f.Type.String()
	switch p, isPair := agent.PointIn(v); {
	case f.Type == expr.Bool:
		return expr.BoolOf(v.Truthy())
	case f.Type == expr.Target && (v.Type() == expr.NPC || !v.Truthy()):
		return e.Current(ecs.IDOf(v).Value())
	case f.Type == expr.Target:
		wanted = "an NPC, a thing or false"
	case f.Type == expr.Point && (isPair || v.Type() == expr.Point):
		if !isPair {
			p = v.Point()
		}
		return expr.PointOf(geom.V(rounded(f.field.Type.Field(0).Type, p.X), rounded(f.field.Type.Field(1).Type, p.Y)))
	case f.Type != v.Type():
	case f.Type == expr.Number:
		return expr.NumberOf(f.fitNumber(v.Number(), at))
	default:
		return v
	}
	expr.Fail(at, "%s must be %s, not %s", f.Name, wanted, expr.Describe(e, v))
	return v
}

func (f *Field) fitNumber(n float64, at expr.Pos) float64 {
	t := f.field.Type
	if math.IsNaN(n) {
		expr.Fail(at, "%s would become NaN (not a number), as after 0 / 0; check the arithmetic that gives it", f.Name)
	}
	if t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64 {
		return rounded(t, n)
	}
	if n != math.Floor(n) {
		expr.Fail(at, "%s must be a whole number, not %s", f.Name, expr.ShowNumber(n))
	}
	if low, high := rangeOf(t); n < low || n > high {
		expr.Fail(at, "%s must be a whole number from %.0f to %.0f, not %s", f.Name, low, high, expr.ShowNumber(n))
	}
	return n + 0 // which makes 0 of -0
}

// rangeOf returns the whole numbers that a field of a type holds on every machine.
func rangeOf(t reflect.Type) (low, high float64) {
	bits := min(t.Bits(), 53)
	if t.Kind() == reflect.Int || t.Kind() == reflect.Uint {
		bits = 32
	}
	if t.Kind() >= reflect.Uint {
		return 0, math.Ldexp(1, bits) - 1
	}
	return -math.Ldexp(1, bits-1), math.Ldexp(1, bits-1) - 1
}

// rounded returns a number as a floating-point type holds it.
func rounded(t reflect.Type, n float64) float64 {
	switch {
	case t.Kind() == reflect.Float64:
		return n
	case math.Abs(n) > math.MaxFloat32:
		return math.Copysign(math.Inf(1), n)
	}
	return float64(float32(n))
}
