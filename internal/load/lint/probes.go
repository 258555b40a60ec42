package lint

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// noteTried marks the inside of a function that is written in a call of pcall or xpcall.
func (b *luaBody) noteTried(call *ast.FuncCallExpr) {
	if name := luaast.NameIn(call.Func); (name == "pcall" || name == "xpcall") && len(call.Args) > 0 {
		if tried, ok := call.Args[0].(*ast.FunctionExpr); ok {
			luaast.Walk(tried, func(node luaast.Node) { b.tried[node] = true })
		}
	}
}

// checkMissingCalls warns of a call such as os.time(), unless the function also names os in another way, as a test for it does.
func (b *luaBody) checkMissingCalls() {
	var called []*ast.IdentExpr
	others := map[string]int{} // by name: how often it stands elsewhere
	luaast.Walk(b.fn.Tree, func(node luaast.Node) {
		switch n := node.(type) {
		case *ast.IdentExpr:
			others[n.Value]++
		case *ast.FuncCallExpr:
			if root := calledName(n); root != nil {
				called = append(called, root)
				others[root.Value]--
			}
		}
	})
	for _, root := range called {
		name := root.Value
		if vm.LeftOut(name) != "" && others[name]+b.fn.Locals[name] == 0 && !b.tried[root] && b.fn.Outer(name) == lua.LNil {
			b.problems.Warnf(problem.Pos{File: b.fn.File, Line: root.Line()}, "%s is not available: %s", name, vm.LeftOut(name))
		}
	}
}

// calledName returns the first name of a call such as f(), os.time() or io.stderr:write(), or nil.
func calledName(call *ast.FuncCallExpr) *ast.IdentExpr {
	e := call.Func
	if e == nil {
		e = call.Receiver
	}
	for get, ok := e.(*ast.AttrGetExpr); ok; get, ok = e.(*ast.AttrGetExpr) {
		e = get.Object
	}
	name, _ := e.(*ast.IdentExpr)
	return name
}
