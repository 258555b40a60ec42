// Package luaast reads the syntax trees of Lua files and of loaded functions.
package luaast

import "github.com/yuin/gopher-lua/ast"

// Node is a statement or an expression.
type Node = ast.PositionHolder

// Walk visits a node and then all that is inside it.
func Walk(node Node, visit func(Node)) {
	visit(node)
	expressions, statements := partsOf(node)
	for _, e := range expressions {
		if e != nil {
			Walk(e, visit)
		}
	}
	for _, s := range statements {
		Walk(s, visit)
	}
}

// partsOf returns what is directly inside a node. An expression that was left out is nil.
func partsOf(node Node) ([]ast.Expr, []ast.Stmt) {
	type list = []ast.Expr
	switch n := node.(type) {
	case *ast.AttrGetExpr:
		return list{n.Object, n.Key}, nil
	case *ast.TableExpr:
		var parts list
		for _, field := range n.Fields {
			parts = append(parts, field.Key, field.Value)
		}
		return parts, nil
	case *ast.FuncCallExpr:
		return append(list{n.Func, n.Receiver}, n.Args...), nil
	case *ast.LogicalOpExpr:
		return list{n.Lhs, n.Rhs}, nil
	case *ast.RelationalOpExpr:
		return list{n.Lhs, n.Rhs}, nil
	case *ast.StringConcatOpExpr:
		return list{n.Lhs, n.Rhs}, nil
	case *ast.ArithmeticOpExpr:
		return list{n.Lhs, n.Rhs}, nil
	case *ast.UnaryMinusOpExpr:
		return list{n.Expr}, nil
	case *ast.UnaryNotOpExpr:
		return list{n.Expr}, nil
	case *ast.UnaryLenOpExpr:
		return list{n.Expr}, nil
	case *ast.FunctionExpr:
		return nil, n.Stmts
	case *ast.AssignStmt:
		return append(append(list{}, n.Lhs...), n.Rhs...), nil
	case *ast.LocalAssignStmt:
		return n.Exprs, nil
	case *ast.FuncCallStmt:
		return list{n.Expr}, nil
	case *ast.DoBlockStmt:
		return nil, n.Stmts
	case *ast.WhileStmt:
		return list{n.Condition}, n.Stmts
	case *ast.RepeatStmt:
		return list{n.Condition}, n.Stmts
	case *ast.IfStmt:
		return list{n.Condition}, append(append([]ast.Stmt{}, n.Then...), n.Else...)
	case *ast.NumberForStmt:
		return list{n.Init, n.Limit, n.Step}, n.Stmts
	case *ast.GenericForStmt:
		return n.Exprs, n.Stmts
	case *ast.FuncDefStmt:
		return list{n.Name.Func, n.Name.Receiver, n.Func}, nil
	case *ast.ReturnStmt:
		return n.Exprs, nil
	}
	return nil, nil
}

// DeclaredBy returns the locals that a node brings into being.
func DeclaredBy(node Node) []string {
	switch n := node.(type) {
	case *ast.FunctionExpr:
		if n.ParList.HasVargs {
			return append([]string{"arg"}, n.ParList.Names...)
		}
		return n.ParList.Names
	case *ast.LocalAssignStmt:
		return n.Names
	case *ast.NumberForStmt:
		return []string{n.Name}
	case *ast.GenericForStmt:
		return n.Names
	case *ast.FuncDefStmt:
		if n.Name.Method != "" {
			return []string{"self"}
		}
	}
	return nil
}

// NameIn returns the name that an expression consists of, or "".
func NameIn(e ast.Expr) string {
	if name, ok := e.(*ast.IdentExpr); ok {
		return name.Value
	}
	return ""
}

// TextIn returns the text that an expression is, if it is written as one.
func TextIn(e ast.Expr) (string, bool) {
	if text, ok := e.(*ast.StringExpr); ok {
		return text.Value, true
	}
	return "", false
}

// TextArg is [TextIn] for an argument of a call.
func TextArg(call *ast.FuncCallExpr, i int) (string, bool) {
	if i >= len(call.Args) {
		return "", false
	}
	return TextIn(call.Args[i])
}

// MayGiveSeveral reports whether the last of some arguments may stand for any number of values.
func MayGiveSeveral(args []ast.Expr) bool {
	if len(args) == 0 {
		return false
	}
	_, isCall := args[len(args)-1].(*ast.FuncCallExpr)
	_, isDots := args[len(args)-1].(*ast.Comma3Expr)
	return isCall || isDots
}
