package translate

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/lua/scalar"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// MathFunction takes one number or, if Two is set, two.
type MathFunction struct {
	One func(x float64) float64
	Two func(x, y float64) float64
}

// Library has the functions of Lua's own that a result may call.
var Library = func() map[string]MathFunction {
	functions := map[string]MathFunction{
		"math.min": {Two: func(x, y float64) float64 { return pick(y < x, y, x) }},
		"math.max": {Two: func(x, y float64) float64 { return pick(y > x, y, x) }},
	}
	for name, f := range vm.UnaryMath {
		functions["math."+name] = MathFunction{One: f.Apply}
	}
	return functions
}()

// pick differs from Go's min and max for NaN and -0, as Lua's do.
func pick(first bool, a, b float64) float64 {
	if first {
		return a
	}
	return b
}

// value is term for what needs syntax.
func (in frame) value(tree ast.Expr) term {
	t := in.term(tree)
	if t.isSelf {
		f, ok := in.self.Field("self")
		require(ok && f.Type == expr.NPC && in.self.HasCandidate())
		return name("self", in.at(tree), isOther)
	}
	require(t.Syntax != nil)
	return t
}

// number is term for an operand that the interpreter would refuse, or convert, unless it is a number.
func (in frame) number(tree ast.Expr) term {
	t := in.value(tree)
	if t.vars != nil {
		note(&t.vars.Numbers, t.varName)
	} else {
		require(t.gives == isNumber)
	}
	return t
}

func (in frame) term(tree ast.Expr) term {
	in.spend(1)
	at := in.at(tree)
	if known, ok := in.known(tree); ok {
		v, isScalar := scalar.FromLua(known)
		require(isScalar)
		return literal(v, at)
	}
	switch t := tree.(type) {
	case *ast.IdentExpr:
		in.spend(in.locals[t.Value].size)
		local := in.locals[t.Value]
		if local.isCandidate {
			local.Syntax = name(Candidate, at, isOther).Syntax
		}
		return local
	case *ast.AttrGetExpr:
		return in.field(t)
	case *ast.FuncCallExpr:
		return in.call(t, false)
	case *ast.UnaryNotOpExpr:
		return not(in.value(t.Expr))
	case *ast.UnaryMinusOpExpr:
		return apply(op.Negate, at, isNumber, in.number(t.Expr))
	case *ast.ArithmeticOpExpr:
		return apply(op.Binary(t.Operator), at, isNumber, in.number(t.Lhs), in.number(t.Rhs))
	case *ast.RelationalOpExpr:
		if o := op.Binary(t.Operator); o == op.Equal || o == op.Unequal {
			return apply(o, at, boolean, in.value(t.Lhs), in.value(t.Rhs))
		}
		return apply(op.Binary(t.Operator), at, boolean, in.number(t.Lhs), in.number(t.Rhs))
	case *ast.LogicalOpExpr:
		first := in.value(t.Lhs)
		if t.Operator == "and" {
			return and(first, in.given(first, true).value(t.Rhs))
		}
		return or(first, in.given(first, false).value(t.Rhs))
	}
	panic(errUnfit)
}

// known returns the value of what cannot change after load: a literal, an outer local, a global, or a field of those.
func (in frame) known(tree ast.Expr) (lua.LValue, bool) {
	switch t := tree.(type) {
	case *ast.NilExpr:
		return lua.LNil, true
	case *ast.TrueExpr:
		return lua.LTrue, true
	case *ast.FalseExpr:
		return lua.LFalse, true
	case *ast.NumberExpr:
		n, ok := luanum.Parse(t.Value)
		return lua.LNumber(n), ok
	case *ast.StringExpr:
		return lua.LString(t.Value), true
	case *ast.IdentExpr:
		if _, local := in.locals[t.Value]; local {
			return nil, false
		}
		if v, ok := vm.Upvalue(in.function, t.Value); ok {
			return v, true
		}
		v := vm.Global(in.function, t.Value)
		require(v != lua.LNil) // reading it may be an error
		return v, true
	case *ast.AttrGetExpr:
		object, _ := in.known(t.Object)
		if table, ok := object.(*lua.LTable); ok {
			key, ok := in.known(t.Key)
			require(ok && vm.RawGet(table, key) != lua.LNil) // else a metatable may answer
			return vm.RawGet(table, key), true
		}
	}
	return nil, false
}

func (in frame) field(tree *ast.AttrGetExpr) term {
	owner, key := in.term(tree.Object), in.value(tree.Key)
	require(key.Op == op.Literal)
	if owner.isMember {
		return in.memberField(owner, key, in.at(tree))
	}
	require(owner.isSelf || owner.isCandidate)
	text, lookUp, vars := key.Value.Text(), in.self.Field, &in.result.Own
	t := name(text, in.at(tree), 0)
	if owner.isCandidate {
		t, lookUp, vars = apply(op.Index, in.at(tree), 0, owner, key), in.self.CandidateField, &in.result.Candidate
	}
	f, ok := lookUp(text)
	require(ok)
	if t.gives, t.mayFail, t.isMember = valuesOf[f.Type], f.MayFail, f.Type == expr.Target; f.Type == expr.Any {
		t.vars, t.varName = vars, text
		note(&vars.Read, text)
	}
	return t
}

// memberField needs a test for the member before it, since only the interpreter words the error for a field of false.
func (in frame) memberField(member, key term, at expr.Pos) term {
	f, ok := in.self.MemberField(member.Name, key.Value.Text())
	require(ok && f.Type != expr.Any && slices.Contains(in.found, member.Name))
	t := apply(op.Index, at, valuesOf[f.Type], member, key)
	t.mayFail = t.mayFail || f.MayFail
	return t
}

func (in frame) call(tree *ast.FuncCallExpr, asCondition bool) term {
	if tree.Receiver != nil {
		return in.method(tree)
	}
	known, _ := in.known(tree.Func)
	f, ok := known.(*lua.LFunction)
	require(ok)
	if f.IsG {
		return in.library(f, tree)
	}
	var args []term
	for _, arg := range tree.Args {
		args = append(args, in.term(arg))
	}
	return in.inline(f, args, asCondition, in.found)
}

func (in frame) method(tree *ast.FuncCallExpr) term {
	t, ok := in.self.Method(tree.Method)
	require(ok && in.term(tree.Receiver).isSelf)
	var args []term
	for _, arg := range tree.Args {
		args = append(args, in.value(arg))
		require(args[len(args)-1].gives&isNil == 0 || args[len(args)-1].vars != nil) // a call that returns nothing is no argument at all
	}
	call := apply(op.Call, in.at(tree), valuesOf[t], args...)
	call.Name, call.mayFail = tree.Method, tree.Method != "distance" || len(args) != 1 || args[0].mayFail || !args[0].isCandidate && !args[0].isMember
	return call
}

// library finds a function by what it is, since a script may have given it another name.
func (in frame) library(f *lua.LFunction, tree *ast.FuncCallExpr) term {
	for name, entry := range Library {
		if in.math.RawGetString(name[len("math."):]) != f {
			continue
		}
		require(len(tree.Args) == 1 && entry.One != nil || len(tree.Args) == 2 && entry.Two != nil)
		var args []term
		for _, arg := range tree.Args {
			args = append(args, in.number(arg))
		}
		call := apply(op.Call, in.at(tree), isNumber, args...)
		call.Name = name
		return call
	}
	panic(errUnfit)
}
