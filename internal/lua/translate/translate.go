// Package translate turns a Lua function that only reads and computes into an expression, which runs without
// the interpreter. It takes only what gives exactly the interpreter's result, and leaves all else alone.
// It imports vm and expr.
package translate

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// Self tells what a function finds in its first argument. Where ok is false, the function is left alone.
type Self interface {
	// Field gives the type of self.name: Number, Bool, or Any for a var. Certain is whether reading it cannot fail.
	Field(name string) (t expr.Type, certain, ok bool)
	// Method gives the type that self:name(...) returns: Number or Bool.
	Method(name string) (t expr.Type, ok bool)
}

// Result is a function as an expression. Fields of self have become names, and its methods calls; the calls of
// [Library] remain. It stands for the function only while none of Vars holds a table, and all of Numbers hold numbers.
type Result struct {
	Syntax        *expr.Syntax
	Vars, Numbers []string
}

// maxSteps bounds the size of a result, in which every local and every call is written out.
const maxSteps = 400

// Function translates a function of a script that has finished loading. Math is Lua's library of that name.
func Function(f *lua.LFunction, math *lua.LTable, self Self) (result Result, ok bool) {
	t := &translator{self: self, math: math}
	defer func() {
		if failure := recover(); failure != nil && failure != errUnfit {
			panic(failure)
		}
	}()
	t.result.Syntax = withZeros(t.inline(f, []term{{isSelf: true}}, true).Syntax, true)
	return t.result, true
}

type unfit struct{}

var errUnfit = unfit{}

// require gives up on the function unless ok.
func require(ok bool) {
	if !ok {
		panic(errUnfit)
	}
}

type translator struct {
	self   Self
	math   *lua.LTable
	result Result
	steps  int
}

func (t *translator) spend(steps int) {
	t.steps += steps
	require(t.steps <= maxSteps)
}

// frame is one function being written out, with the locals that are in sight.
type frame struct {
	*translator
	function *lua.LFunction
	file     string
	locals   map[string]term
}

// inline writes out a call. The outermost function may have been given more than self, which is not known here.
func (t *translator) inline(f *lua.LFunction, args []term, outermost bool) term {
	source, at := vm.Source(f)
	require(source != nil && !source.ParList.HasVargs)
	t.spend(1)
	in := frame{t, f, at.File, map[string]term{}}
	for _, arg := range args {
		require(!arg.mayFail) // the interpreter would evaluate it even if it is not used
	}
	for i, name := range source.ParList.Names {
		switch {
		case i < len(args):
			in.locals[name] = args[i]
		case outermost:
			in.locals[name] = term{}
		default:
			in.locals[name] = literal(expr.Value{}, at)
		}
	}
	return in.block(source.Stmts, func() term { return literal(expr.Value{}, at) })
}

// block gives what the statements return, or what rest gives if they run to their end.
func (in frame) block(statements []ast.Stmt, rest func() term) term {
	if len(statements) == 0 {
		return rest()
	}
	in.spend(1)
	switch s := statements[0].(type) {
	case *ast.ReturnStmt:
		require(len(s.Exprs) <= 1)
		if len(s.Exprs) == 0 {
			return literal(expr.Value{}, in.at(s))
		}
		return in.value(s.Exprs[0])
	case *ast.LocalAssignStmt:
		require(len(s.Names) == len(s.Exprs))
		locals := maps.Clone(in.locals)
		for i, name := range s.Names {
			locals[name] = in.term(s.Exprs[i])
			require(!locals[name].mayFail)
		}
		in.locals = locals
		return in.block(statements[1:], rest)
	case *ast.IfStmt:
		after := func() term { return in.block(statements[1:], rest) }
		return in.choice(in.value(s.Condition), in.block(s.Then, after), in.block(s.Else, after))
	}
	panic(errUnfit)
}

// choice writes `if` with and and or.
func (in frame) choice(test, yes, no term) term {
	switch {
	case yes.gives&falsy == 0:
		return or(and(test, yes), no)
	case no.gives&falsy == 0:
		return or(and(not(test), no), yes)
	}
	require((yes.gives|no.gives)&^boolean == 0)
	in.spend(test.size)
	return or(and(not(not(test)), yes), and(not(test), no))
}

func (in frame) at(node ast.PositionHolder) expr.Pos {
	return expr.Pos{File: in.file, Line: node.Line()}
}

func note(list *[]string, name string) {
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}
