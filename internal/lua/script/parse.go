package script

import (
	"errors"
	"math"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// Parse parses a string expression that stands at the given line.
func Parse(source string, at problem.Pos) (*expr.Syntax, error) {
	tree, err := vm.ParseExpr(source)
	if p, ok := errors.AsType[*problem.Problem](err); ok {
		return nil, at.Errorf("%s is not an expression: %s", expr.Show(nil, expr.TextOf(strings.TrimSpace(source))), p.Message)
	} else if err != nil {
		return nil, err
	}
	p := parser{at: at}
	return p.convert(tree), p.problems.Err()
}

type parser struct {
	at       problem.Pos
	problems problem.List
}

func (p *parser) literal(v expr.Value) *expr.Syntax {
	return &expr.Syntax{Op: op.Literal, Pos: p.at, Value: v}
}

func (p *parser) apply(o op.Op, operands ...ast.Expr) *expr.Syntax {
	s := &expr.Syntax{Op: o, Pos: p.at}
	for _, operand := range operands {
		s.Args = append(s.Args, p.convert(operand))
	}
	return s
}

func (p *parser) convert(tree ast.Expr) *expr.Syntax {
	switch t := tree.(type) {
	case *ast.NilExpr:
		return p.literal(expr.Value{})
	case *ast.TrueExpr:
		return p.literal(expr.BoolOf(true))
	case *ast.FalseExpr:
		return p.literal(expr.False)
	case *ast.NumberExpr:
		n, _ := luanum.Parse(t.Value)
		return p.literal(expr.NumberOf(n))
	case *ast.StringExpr:
		return p.literal(expr.TextOf(t.Value))
	case *ast.IdentExpr:
		return &expr.Syntax{Op: op.Name, Pos: p.at, Name: t.Value}
	case *ast.AttrGetExpr:
		if n, ok := mathConstants[inMath(t)]; ok {
			return p.literal(expr.NumberOf(n))
		}
		return p.apply(op.Index, t.Object, t.Key)
	case *ast.FuncCallExpr:
		return p.call(t)
	case *ast.TableExpr:
		return p.table(t)
	case *ast.LogicalOpExpr:
		return p.apply(op.Binary(t.Operator), t.Lhs, t.Rhs)
	case *ast.RelationalOpExpr:
		return p.apply(op.Binary(t.Operator), t.Lhs, t.Rhs)
	case *ast.ArithmeticOpExpr:
		return p.apply(op.Binary(t.Operator), t.Lhs, t.Rhs)
	case *ast.StringConcatOpExpr:
		return p.apply(op.Concat, t.Lhs, t.Rhs)
	case *ast.UnaryMinusOpExpr:
		return p.apply(op.Negate, t.Expr)
	case *ast.UnaryNotOpExpr:
		return p.apply(op.Not, t.Expr)
	case *ast.UnaryLenOpExpr:
		return p.apply(op.Length, t.Expr)
	}
	p.problems.Errorf(p.at, "a string expression cannot hold a function or ...; write function(self) ... end without the quotes")
	return p.literal(expr.Value{})
}

var mathConstants = map[string]float64{"pi": math.Pi, "huge": math.Inf(1)}

// inMath returns the name after "math.", or "".
func inMath(tree ast.Expr) string {
	if get, ok := tree.(*ast.AttrGetExpr); ok {
		library, _ := get.Object.(*ast.IdentExpr)
		if name, ok := get.Key.(*ast.StringExpr); ok && library != nil && library.Value == "math" {
			return name.Value
		}
	}
	return ""
}

func (p *parser) call(t *ast.FuncCallExpr) *expr.Syntax {
	s := p.apply(op.Call, t.Args...)
	if name, ok := t.Func.(*ast.IdentExpr); ok {
		s.Name = name.Value
	} else if s.Name = inMath(t.Func); s.Name == "" || s.Name == "random" { // math.random gives whole numbers
		p.problems.Errorf(p.at, "a string expression calls only built-ins, by their plain names, as distance(home); "+
			"for more, write function(self) ... end")
	}
	return s
}

func (p *parser) table(t *ast.TableExpr) *expr.Syntax {
	s, items := p.apply(op.Construct), 0.0
	for _, field := range t.Fields {
		if field.Key == nil {
			items++
			s.Args = append(s.Args, p.literal(expr.NumberOf(items)), p.convert(field.Value))
		} else {
			s.Args = append(s.Args, p.convert(field.Key), p.convert(field.Value))
		}
	}
	return s
}
