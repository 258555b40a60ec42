package luaast

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/lua/vm"
)

// Function is a loaded Lua function, with what can be told of the names in it.
type Function struct {
	Value *lua.LFunction
	Tree  *ast.FunctionExpr
	File  string
	// Locals counts the declarations of each name in it.
	Locals map[string]int
	// Written has what stands to the left of a "=".
	Written map[ast.Expr]bool

	assigned map[string]bool
}

// FunctionOf returns nil for a function that is written in Go.
func FunctionOf(value *lua.LFunction) *Function {
	tree, at := vm.Source(value)
	if tree == nil {
		return nil
	}
	f := &Function{value, tree, at.File, map[string]int{}, map[ast.Expr]bool{}, map[string]bool{}}
	Walk(tree, func(node Node) {
		for _, name := range DeclaredBy(node) {
			f.Locals[name]++
		}
		if assignment, ok := node.(*ast.AssignStmt); ok {
			for _, e := range assignment.Lhs {
				f.Written[e], f.assigned[NameIn(e)] = true, true
			}
		}
	})
	return f
}

// Param returns the name of the parameter with that index, or "" if there is none or the name may come to mean something else.
func (f *Function) Param(index int) string {
	if params := f.Tree.ParList.Names; index >= 0 && index < len(params) && f.Locals[params[index]] == 1 && !f.assigned[params[index]] {
		return params[index]
	}
	return ""
}

// Outer returns the value that a name has outside the function: an upvalue, or else a global.
func (f *Function) Outer(name string) lua.LValue {
	if value, outer := vm.Upvalue(f.Value, name); outer {
		return value
	}
	return vm.Global(f.Value, name)
}

// Resolve returns the value of `name` or `name.field`, where that was fixed at load, or else nil.
func (f *Function) Resolve(e ast.Expr) lua.LValue {
	if get, ok := e.(*ast.AttrGetExpr); ok {
		table, isTable := f.Resolve(get.Object).(*lua.LTable)
		if key, literal := TextIn(get.Key); isTable && literal {
			return table.RawGetString(key)
		}
	}
	if name := NameIn(e); name != "" && f.Locals[name] == 0 {
		return f.Outer(name)
	}
	return lua.LNil
}
