package expr

import (
	"slices"

	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/op"
)

// Scope gives names their meaning. Where a method reports an error it returns [Invalid].
type Scope interface {
	// Name returns what a name stands for.
	Name(name string, at Pos) *Expr
	// Call returns a call of a built-in function.
	Call(name string, args []*Expr, at Pos) *Expr
	// CheckField reports an error if `of` can never have that field. The name is "" if it is worked out during the run.
	CheckField(of *Expr, name string, at Pos)
	// FieldReader returns nil, or a faster way than [Host.Field] to read that field, which may decline.
	FieldReader(name string) func(e *Env, of Value) (Value, bool)
	// Share adds a number that is computed from earlier ones to Env.Shared, and returns its index. It may refuse.
	Share(compute func(*Env) float64) (index int, ok bool)
	// Errorf reports an error.
	Errorf(at Pos, format string, args ...any)
}

// RecordScope is a [Scope] in which some names are those of a [Record].
type RecordScope interface {
	// RecordField returns a new expression for a field of what `of` gives, or nil if that is not known to be a record.
	RecordField(of *Expr, name string) *Expr
}

// Invalid stands in for an expression whose error has been reported, and causes no further errors.
func Invalid() *Expr { return Dynamic(Any, func(*Env) Value { return Value{} }) }

// Compile checks and compiles an expression. It means what Lua 5.1 means by it, except that
// a field of no target is nil, and that an order comparison with nil is false.
func Compile(s *Syntax, scope Scope) *Expr {
	operands := make([]*Expr, len(s.Args))
	for i, arg := range s.Args {
		operands[i] = Compile(arg, scope)
	}
	x := combine(s, operands, scope)
	x.syntax, x.operands, x.Pos = s, operands, s.Pos
	x.weight++
	for _, operand := range operands {
		x.Locals, x.weight = x.Locals|operand.Locals, x.weight+operand.weight
	}
	if x.weight > maxWeight {
		scope.Errorf(s.Pos, "with its computed values written out, this passes the limit of %d operations; keep some of them in vars", maxWeight)
		return Invalid().Called(s.String(), s.Pos)
	}
	return x
}

// maxWeight keeps computed values that each read the one before twice from taking for ever.
const maxWeight = 100_000

func combine(s *Syntax, operands []*Expr, scope Scope) *Expr {
	switch s.Op {
	case op.Literal:
		return Const(s.Value)
	case op.Name:
		return scope.Name(s.Name, s.Pos).copy()
	case op.Call:
		return scope.Call(s.Name, operands, s.Pos)
	case op.Index:
		return index(operands[0], operands[1], scope)
	case op.Construct:
		return construct(operands, s.Pos)
	case op.Or, op.And:
		return logic(s.Op, operands[0], operands[1])
	case op.Not:
		return not(operands[0])
	case op.Less, op.LessOrEqual, op.Greater, op.GreaterOrEqual, op.Equal, op.Unequal:
		return comparison(s, operands[0], operands[1], scope)
	case op.Concat:
		return concat(operands[0], operands[1])
	case op.Length:
		return length(operands[0])
	}
	return arithmetic(s.Op, operands, scope)
}

// Want reports an error if x can never be of type t, and returns x. Anything can be a condition, which is
// wanted as Bool, but a number or text there would always be true, and is taken for a mistake.
func Want(x *Expr, t Type, scope Scope) *Expr {
	fits := x.Type == t || x.Type == Any || t == Any
	v, constant := x.Constant()
	switch t {
	case Number:
		_, numeric := toNumber(v)
		fits = fits || x.Type == Text && (!constant || numeric)
	case Bool:
		if x.Type == Number || x.Type == Text {
			scope.Errorf(x.Pos, "%s is %s, which always counts as true; compare it with something", x, x.Type)
		}
		return x
	case Target:
		fits = fits || x.Type.IsTarget() || x.Type == Text || constant && !v.Truthy()
	}
	if !fits {
		scope.Errorf(x.Pos, "%s is %s, where %s is needed", x, x.Type, t)
	}
	return x
}

func index(of, key *Expr, scope Scope) *Expr {
	name, _ := key.Constant()
	if records, ok := scope.(RecordScope); ok && name.typ == Text {
		if x := records.RecordField(of, name.Text()); x != nil {
			return x
		}
	}
	if of.Type == Number || of.Type == Text {
		scope.Errorf(of.Pos, "%s is %s, which has no fields", of, of.Type)
	} else if name, constant := key.Constant(); name.typ == Text || !constant && key.Type != Number {
		scope.CheckField(of, name.Text(), of.Pos)
	}
	var read func(*Env, Value) (Value, bool)
	if name.typ == Text {
		read = scope.FieldReader(name.Text())
	}
	return Dynamic(Any, func(e *Env) Value {
		v := of.value(e)
		if read != nil {
			if field, ok := read(e, v); ok {
				return field
			}
		}
		k := key.value(e)
		switch {
		case !v.Truthy():
			return Value{}
		case v.typ == Table:
			return e.Current(v.Get(k))
		case !v.typ.IsTarget():
			Fail(of.Pos, "%s is %s, which has no fields", of, Describe(e, v))
		}
		return e.field(v, k.Text(), of.Pos)
	})
}

func construct(operands []*Expr, at Pos) *Expr {
	return Dynamic(Table, func(e *Env) Value {
		var entries []Entry
		for i := 0; i < len(operands); i += 2 {
			entry := Entry{operands[i].value(e), operands[i+1].value(e)}
			if entry.Key.typ == Nil || !entry.Key.Equal(entry.Key) || !entry.Value.Equal(entry.Value) {
				Fail(at, "a table cannot hold NaN (not a number), or have nil as a key")
			}
			if entry.Key.typ == Table {
				Fail(at, "a table that is stored cannot have a table as a key")
			}
			entries = append(entries, entry)
		}
		// Of equal keys the last one counts.
		slices.Reverse(entries)
		slices.SortStableFunc(entries, func(a, b Entry) int { return Compare(a.Key, b.Key) })
		return checkSize(TableOf(slices.CompactFunc(entries, func(a, b Entry) bool { return a.Key.Equal(b.Key) })), at)
	})
}

// checkSize returns a table, and fails if it passes the bounds on one.
func checkSize(table Value, at Pos) Value {
	if table.Depth() > MaxDepth || table.Size() > MaxSize {
		Fail(at, "this table passes the limit of %d bytes, nested %d deep; does it hold its own last value?", MaxSize, MaxDepth)
	}
	return table
}

// longestText keeps `name = "name .. name"`, done every tick, from filling the memory.
const longestText = 1 << 20

func concat(a, b *Expr) *Expr {
	text := func(e *Env, x *Expr) string {
		v := x.value(e)
		if v.typ == Number {
			return luanum.Format(v.x)
		}
		if v.typ != Text {
			Fail(x.Pos, "%s is %s; only text and numbers can be joined with ..", x, Describe(e, v))
		}
		return v.box.text
	}
	return Dynamic(Text, func(e *Env) Value {
		left, right := text(e, a), text(e, b)
		if len(left)+len(right) > longestText {
			Fail(a.Pos, "this text would pass the limit of %d bytes", longestText)
		}
		return TextOf(left + right)
	})
}

func length(x *Expr) *Expr {
	return Numeric(func(e *Env) float64 {
		v := x.value(e)
		if v.typ != Table && v.typ != Text {
			Fail(x.Pos, "%s is %s; only text and tables have a length", x, Describe(e, v))
		}
		return float64(len(v.Text()) + v.Len())
	})
}
