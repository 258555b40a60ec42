package compile

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/internal/lua/vm/syntax"
	"github.com/terrarium/terrarium/systems/spec"
)

// findUnquoted reports a name that lacks its quotes, as in go = home. Lua makes that nil, and so drops the field
// without a trace. Only a name that its file never gives a value counts.
func (c *compiler) findUnquoted() {
	forms := c.Forms()
	isForm := func(name string) bool {
		return slices.ContainsFunc(forms, func(f spec.Form) bool { return f.Name == name })
	}
	for _, file := range slices.Sorted(maps.Keys(c.files.Files())) {
		text, err := c.files.Text(file)
		if err != nil || !strings.HasSuffix(file, ".lua") {
			continue
		}
		chunk, _ := syntax.Chunk(file, text) // it has been loaded
		valued, suspects := map[string]bool{}, []*ast.Field{}
		luaast.Walk(&ast.DoBlockStmt{Stmts: chunk}, func(node luaast.Node) {
			for _, name := range slices.Concat(luaast.DeclaredBy(node), assignedBy(node)) {
				valued[name] = true
			}
			if call, ok := node.(*ast.FuncCallExpr); ok && isForm(calledBy(call)) {
				suspects = append(suspects, droppable(call.Args)...)
			}
		})
		for _, field := range suspects {
			name := luaast.NameIn(field.Value)
			if valued[name] || valued["_G"] || isForm(name) || isLuaGlobal(name) {
				continue
			}
			at := problem.Pos{File: file, Line: field.Value.Line()}
			if key, named := luaast.TextIn(field.Key); named {
				c.problems.Errorf(at, "%s is no Lua variable, so %s is left out; if it is an expression, put it in quotes: %[2]s = %[1]q", name, key)
			} else {
				c.problems.Errorf(at, "%s is no Lua variable, so this item is left out; check its spelling, or put it in quotes", name)
			}
		}
	}
}

func isLuaGlobal(name string) bool { return vm.New(vm.Options{}).L.GetGlobal(name) != lua.LNil }

// assignedBy returns the globals that a node may set. With "_G" that is any.
func assignedBy(node luaast.Node) (names []string) {
	switch n := node.(type) {
	case *ast.AssignStmt:
		for _, left := range n.Lhs {
			names = append(names, luaast.NameIn(left))
		}
	case *ast.FuncDefStmt:
		names = append(names, luaast.NameIn(n.Name.Func))
	case *ast.IdentExpr:
		if n.Value == "_G" {
			names = append(names, n.Value)
		}
	}
	return names
}

// calledBy returns the name at the start of a call, or of a chain of them such as state "idle" { ... }.
func calledBy(call *ast.FuncCallExpr) string {
	if inner, ok := call.Func.(*ast.FuncCallExpr); ok {
		return calledBy(inner)
	}
	return luaast.NameIn(call.Func)
}

// droppable returns the fields of tables, and of the plain tables in them, that are a bare name and would go
// unnoticed if that were nil. A nil in the middle of a list leaves a gap, which [spec.Form.Check] reports.
func droppable(values []ast.Expr) (fields []*ast.Field) {
	for _, value := range values {
		table, ok := value.(*ast.TableExpr)
		if !ok {
			continue
		}
		for i, field := range table.Fields {
			itemFollows := slices.ContainsFunc(table.Fields[i+1:], func(f *ast.Field) bool { return f.Key == nil })
			if luaast.NameIn(field.Value) != "" && (field.Key != nil || !itemFollows) {
				fields = append(fields, field)
			}
			fields = append(fields, droppable([]ast.Expr{field.Value})...)
		}
	}
	return fields
}
