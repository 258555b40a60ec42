package vm

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
	"github.com/terrarium/terrarium/internal/lua/vm/syntax"
)

// Chunk is a compiled file. It never changes, so any number of states may run it at once.
type Chunk struct{ proto *lua.FunctionProto }

// Compile compiles the source of a file. The error is a *problem.Problem.
func Compile(file, source string) (*Chunk, error) {
	tree, err := syntax.Chunk(file, source)
	if err != nil {
		return nil, err
	}
	proto, err := bytecode.Compile(file, tree, Operators)
	if err != nil {
		return nil, err
	}
	return &Chunk{proto}, nil
}

// File returns the name that the chunk was compiled under.
func (c *Chunk) File() string { return c.proto.SourceName }

func (c *Chunk) instantiate(globals *lua.LTable) *lua.LFunction {
	upvalue := &lua.Upvalue{}
	upvalue.SetValue(globals)
	return &lua.LFunction{Env: globals, Proto: c.proto, Upvalues: []*lua.Upvalue{upvalue}}
}

// ParseExpr parses exactly one expression. The tree is at most 1000 levels deep, and luanum.Parse can
// read each of its numbers. The error is a *problem.Problem with no file, whose line counts within source.
func ParseExpr(source string) (ast.Expr, error) {
	e, err := syntax.Expression(source)
	if err != nil {
		return nil, err
	}
	if _, err := bytecode.Compile("", []ast.Stmt{&ast.ReturnStmt{Exprs: []ast.Expr{e}}}, Operators); err != nil {
		return nil, err
	}
	return e, nil
}

// Source returns a function as it was written, and where. A method lists "self" among its parameters.
// The tree is shared and must not be changed. It is nil for a Go function.
func Source(fn *lua.LFunction) (*ast.FunctionExpr, problem.Pos) {
	if fn.IsG {
		return nil, problem.Pos{}
	}
	info := bytecode.Of(fn.Proto)
	return info.Expr, problem.Pos{File: info.File, Line: info.Expr.Line()}
}

// Upvalue returns the present value of the outer local that a Lua function knows by name.
// If there is none, a name that is not the function's own local is a [Global].
func Upvalue(fn *lua.LFunction, name string) (lua.LValue, bool) {
	for i, upvalue := range bytecode.Of(fn.Proto).Upvalues {
		if upvalue.Text == name {
			return unwrap(upvalue, fn.Upvalues[i].Value()), true
		}
	}
	return lua.LNil, false
}

// Global returns a global as a Lua function sees it.
func Global(fn *lua.LFunction, name string) lua.LValue {
	return peek(fn.Env, name)
}

// StringMethod returns what a Lua function calls as text:name(), which a script may have added, or nil.
func StringMethod(fn *lua.LFunction, name string) lua.LValue {
	return peek(peek(metamethod(fn.Env, "__index"), "string"), name)
}

// unwrap returns a variable's value, given what its register or upvalue holds.
func unwrap(name *bytecode.Name, held lua.LValue) lua.LValue {
	if cell, ok := held.(*lua.LTable); ok && name.InCell {
		return cell.RawGetInt(1)
	}
	return held
}
