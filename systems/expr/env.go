package expr

import (
	"math"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Pos is a line of a file.
type Pos = problem.Pos

// MaxLocals is how many names, such as `it` and those of a rule's `each`, one expression can have bound.
const MaxLocals = 8

// Env is what an expression is evaluated in: one NPC, and the way to the rest of the world.
type Env struct {
	Needs  []float64
	Vars   []Value
	Locals [MaxLocals]Value
	// Shared has the run's params, and the numbers that follow from them and from constants.
	Shared []float64
	Host   Host
	// Ledger, if not nil, hears of what is stored in Vars.
	Ledger *Ledger

	// A field may be a computed value that reads fields. These count how deep that has gone, and how many it has read.
	fieldDepth, fieldReads int
}

// Host is the world around an [Env].
type Host interface {
	// Alive reports whether the NPC with that id lives.
	Alive(id int) bool
	// HasPlace reports whether the place with that index is still there.
	HasPlace(index int) bool
	// Field returns a value of an NPC or a place, or nil if it has none of that name.
	Field(of Value, name string) Value
	// NameOf returns the name of an NPC, place, route or group.
	NameOf(target Value) string
}

// Current returns v as it reads now: false if it is an NPC that has died, or a place that has been removed.
func (e *Env) Current(v Value) Value {
	if v.typ == NPC && !e.Host.Alive(v.Index()) || v.typ == Place && !e.Host.HasPlace(v.Index()) {
		return False
	}
	return v
}

const (
	deepestFields = 200
	maxFields     = 20_000_000
)

// field reads a field of a target, and fails where that would never end.
func (e *Env) field(of Value, name string, at Pos) Value {
	if e.fieldDepth == 0 {
		e.fieldReads = 0
	}
	if e.fieldReads++; e.fieldDepth == deepestFields || e.fieldReads > maxFields {
		Fail(at, "working out %s passes the limit of %d values read, nested %d deep; does it depend on itself?", name, maxFields, deepestFields)
	}
	e.fieldDepth++
	defer func() { e.fieldDepth-- }()
	return e.Host.Field(of, name)
}

// Fail ends the NPC's turn with a script error at the given line.
func Fail(at Pos, format string, args ...any) { panic(at.Errorf(format, args...)) }

// Variable is a need or a var of one kind of NPC.
type Variable struct {
	Name  string
	Pos   Pos
	Index int // in Env.Needs or Env.Vars
	// Start gives a new NPC its value.
	Start *Expr
	// Rate, Min and Max are nil for a var.
	Rate, Min, Max *Expr

	IsNeed bool

	// whole and keys, if not nil, make it an entry of a var's table; see [Variable.Entry].
	whole *Variable
	keys  []Value
	// Record, if not nil, makes it a var whose table is kept elsewhere.
	Record Record
}

// Record is a table with fixed fields that is kept outside the [Env], as a Go program's component is.
type Record interface {
	// Get returns the table, or false if the NPC has none.
	Get(e *Env) Value
	// Set assigns the fields that a table has, and fails at the given line if one does not fit.
	Set(e *Env, table Value, at Pos)
	// Check returns an error unless there is a field of that name.
	Check(field string) error
}

// Get returns the variable's value.
func (v *Variable) Get(e *Env) Value {
	if v.IsNeed {
		return NumberOf(e.Needs[v.Index])
	}
	if v.whole != nil {
		return v.getEntry(e)
	}
	if v.Record != nil {
		return v.Record.Get(e)
	}
	return e.Current(e.Vars[v.Index])
}

// Stored is [Variable.Get] for a whole need or var, as it is stored: an NPC that has died is still that NPC.
func (v *Variable) Stored(e *Env) Value {
	if v.IsNeed {
		return NumberOf(e.Needs[v.Index])
	}
	return e.Vars[v.Index]
}

// Set stores a value, keeping a need within its bounds. It fails at the given line if the value does not fit.
func (v *Variable) Set(e *Env, value Value, at Pos) {
	switch {
	case math.IsNaN(value.x):
		Fail(at, "%s would become NaN (not a number), as after 0 / 0; check the arithmetic that gives it", v.Name)
	case v.IsNeed && value.typ != Number:
		Fail(at, "%s is a need and holds only numbers, not %s; declare it in vars instead", v.Name, Describe(e, value))
	case v.IsNeed:
		e.Needs[v.Index] = Clamp(value.x, v.Min.Number(e), v.Max.Number(e))
	case v.whole != nil:
		v.setEntry(e, value, at)
	case v.Record != nil:
		v.Record.Set(e, value, at)
	default:
		if value.typ == Nil {
			value = False
		}
		if old := &e.Vars[v.Index]; value.box != old.box {
			e.Ledger.Add(value.Size()-old.Size(), at)
		}
		e.Vars[v.Index] = value
	}
}

// Add adds to the number that the variable holds. An entry that its table lacks counts as 0.
func (v *Variable) Add(e *Env, amount float64, at Pos) {
	old := v.Get(e)
	if old.typ != Number && (old.typ != Nil || v.whole == nil) {
		Fail(at, "cannot add to %s, which holds %s; give it a number to start with", v.Name, Describe(e, old))
	}
	v.Set(e, NumberOf(old.x+amount), at)
}

// Read returns an expression for the variable's value.
func (v *Variable) Read() *Expr {
	if v.Record != nil {
		return Dynamic(Any, v.Record.Get)
	}
	index := v.Index
	if !v.IsNeed {
		return Dynamic(Any, func(e *Env) Value { return e.Current(e.Vars[index]) })
	}
	x := Numeric(func(e *Env) float64 { return e.Needs[index] })
	x.need = index + 1
	return x
}

// Clamp returns n, or the nearer bound if it is outside them.
func Clamp(n, low, high float64) float64 {
	if n > high {
		n = high
	}
	if n < low {
		return low
	}
	return n
}
