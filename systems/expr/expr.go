package expr

import (
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/op"
)

// Expr is a compiled expression. Any number of goroutines may evaluate it, each in its own [Env].
type Expr struct {
	cell    *float64 // the number, if it is a constant
	number  func(*Env) float64
	holds   func(*Env) bool
	value   func(*Env) Value
	selects func(*Batch, Rows) Rows // nil unless there is a faster way than row by row

	// Type is what the expression is known to give, or Any.
	Type Type
	Pos  Pos
	// Group is the kind or group that the expression names, if it does. Its value is then the chosen member.
	Group Value
	// Among is the kind or group that the expression is known to give a member of, if any.
	Among Value
	// Record is the one that the expression names, if it does.
	Record Record
	// Locals has a bit for each of Env.Locals that the expression reads.
	Locals uint8
	// Detail, if set, explains an expression that has no syntax, such as a Lua function.
	Detail func(*Env) string

	syntax    *Syntax
	source    string           // stands in for syntax
	operands  []*Expr          // compiled syntax.Args
	tests     *[2]*Expr        // what an `and` or `or` tests for its truth, in order
	meaning   *Expr            // what a computed name stands for
	preferred func(*Env) Value // see Preferring
	fixed     Value            // if it is constant
	constant  bool
	shared    bool
	need      int // 1 + the index of the need that it reads
	weight    int // its operations, those of the computed values that it reads included
}

// Number evaluates x, and fails unless that gives a number.
func (x *Expr) Number(e *Env) float64 {
	if x.cell != nil {
		return *x.cell
	}
	return x.number(e)
}

// Holds evaluates x as a condition.
func (x *Expr) Holds(e *Env) bool { return x.holds(e) }

// Value evaluates x.
func (x *Expr) Value(e *Env) Value { return x.value(e) }

// Target evaluates x like [Expr.Value], but leaves a kind or group as it is, without choosing a member.
func (x *Expr) Target(e *Env) Value {
	if x.Group.typ == Nil {
		return x.value(e)
	}
	if x.preferred != nil {
		if member := x.preferred(e); member.Truthy() {
			return member
		}
	}
	return x.Group
}

// Preferring returns a copy of the expression for a kind or group that stands for what member gives, unless that is false.
func (x *Expr) Preferring(member func(*Env) Value) *Expr {
	y := Dynamic(x.Type, func(e *Env) Value {
		if v := member(e); v.Truthy() {
			return v
		}
		return x.value(e)
	})
	y.Group, y.Among, y.preferred = x.Group, x.Among, member
	return y.Called(x.String(), x.Pos)
}

// WithTruth gives x a cheaper way to tell whether its value is true, and returns x.
func (x *Expr) WithTruth(holds func(*Env) bool) *Expr {
	x.holds = holds
	return x
}

// Constant returns the value of an expression that is written as one.
func (x *Expr) Constant() (Value, bool) {
	if !x.constant {
		return Value{}, false
	}
	return x.fixed, true
}

// Shared reports whether x is a number that is the same for every NPC, and changes only between ticks.
// Such an expression reads nothing of an Env but its Shared.
func (x *Expr) Shared() bool { return x.shared }

// Name returns the name that x consists of, or "".
func (x *Expr) Name() string {
	if x.syntax == nil || x.syntax.Op != op.Name {
		return ""
	}
	return x.syntax.Name
}

// Syntax returns what x was compiled from, or nil if it is a function or was made in Go.
func (x *Expr) Syntax() *Syntax { return x.syntax }

// String returns the expression as it would be written.
func (x *Expr) String() string {
	switch {
	case x.syntax != nil:
		return x.syntax.String()
	case x.constant:
		return Show(nil, x.value(nil))
	}
	return x.source
}

// Called sets what [Expr.String] gives for an expression without syntax, and returns x.
func (x *Expr) Called(source string, at Pos) *Expr {
	x.syntax, x.source, x.Pos = nil, source, at
	return x
}

// Operand returns the compiled form of one of the Args of its syntax.
func (x *Expr) Operand(i int) *Expr { return x.operands[i] }

// Operands returns what the arguments of its syntax were compiled to.
func (x *Expr) Operands() []*Expr { return x.operands }

// AllHold evaluates conditions in order, until one does not hold.
func AllHold(e *Env, conditions []*Expr) bool {
	for _, condition := range conditions {
		if !condition.Holds(e) {
			return false
		}
	}
	return true
}

// Parts returns conditions that all hold just when x does, in the order in which it tests them: those that it joins with `and`,
// also where `not` stands before an `or`. If there are none, it returns x alone.
func (x *Expr) Parts() []*Expr {
	switch {
	case x.is(op.And):
		return append(x.operands[0].Parts(), x.operands[1].Parts()...)
	case x.is(op.Equal) && x.operands[0].Type == Bool && x.operands[1].fixed.Equal(BoolOf(true)):
		return x.operands[0].Parts()
	case x.is(op.Not) && x.operands[0].is(op.Not):
		return x.operands[0].operands[0].Parts()
	case x.is(op.Not) && x.operands[0].is(op.Or):
		either := x.operands[0].operands
		return append(either[0].Negated().Parts(), either[1].Negated().Parts()...)
	}
	return []*Expr{x}
}

func (x *Expr) is(o op.Op) bool { return x.syntax != nil && x.syntax.Op == o }

// Negated returns the condition that x, which must have syntax, does not hold.
func (x *Expr) Negated() *Expr {
	y := not(x)
	y.syntax, y.operands = &Syntax{Op: op.Not, Pos: x.Pos, Args: []*Syntax{x.syntax}}, []*Expr{x}
	y.Pos, y.Locals, y.weight = x.Pos, x.Locals, x.weight+1
	return y
}

// Const returns an expression that always gives v.
func Const(v Value) *Expr {
	var x *Expr
	if v.typ == Number {
		x = Numeric(func(*Env) float64 { return v.x })
		x.cell, x.shared = &v.x, true
	} else {
		x = Dynamic(v.typ, func(*Env) Value { return v })
	}
	x.constant, x.fixed = true, v
	return x
}

// SharedNumber returns an expression for one of Env.Shared.
func SharedNumber(index int) *Expr {
	x := Numeric(func(e *Env) float64 { return e.Shared[index] })
	x.shared = true
	return x
}

// Numeric returns an expression for the number that f gives.
func Numeric(f func(*Env) float64) *Expr {
	return &Expr{
		Type:   Number,
		number: f,
		holds:  func(e *Env) bool { f(e); return true },
		value:  func(e *Env) Value { return NumberOf(f(e)) },
	}
}

// Condition returns an expression for what f reports.
func Condition(f func(*Env) bool) *Expr {
	x := Dynamic(Bool, func(e *Env) Value { return BoolOf(f(e)) })
	x.holds = f
	return x
}

// Dynamic returns an expression for the value that f gives, which is of type t.
func Dynamic(t Type, f func(*Env) Value) *Expr {
	x := &Expr{Type: t, value: f, holds: func(e *Env) bool { return f(e).Truthy() }}
	x.bindNumber()
	return x
}

// Local returns an expression for one of Env.Locals.
func Local(index int, among Value) *Expr {
	x := Dynamic(Target, func(e *Env) Value { return e.Locals[index] })
	x.Locals, x.Among = 1<<index, among
	return x
}

// Computed returns an expression for a name that stands for meaning, and is explained by it.
func Computed(meaning *Expr) *Expr {
	x := meaning.copy()
	x.meaning, x.Detail, x.constant = meaning, nil, false
	return x
}

// copy lets each use of a name have a position of its own.
func (x *Expr) copy() *Expr {
	twin := *x
	if twin.Type != Number {
		twin.bindNumber()
	}
	return &twin
}

func (x *Expr) bindNumber() {
	x.number = func(e *Env) float64 {
		v := x.value(e)
		n, ok := toNumber(v)
		if !ok {
			Fail(x.Pos, "%s is %s, where a number is needed", x, Describe(e, v))
		}
		return n
	}
}

// toNumber is Lua's coercion in arithmetic.
func toNumber(v Value) (float64, bool) {
	if v.typ == Text {
		return luanum.Parse(v.box.text)
	}
	return v.x, v.typ == Number
}
