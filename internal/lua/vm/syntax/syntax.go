// Package syntax runs gopher-lua's parser and puts its complaints into a designer's words.
// Of Terrarium it imports only problem.
package syntax

import (
	"errors"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Longest is the most bytes of source.
const Longest = 1_000_000

// Chunk parses a file. The error is a *problem.Problem.
func Chunk(file, source string) ([]ast.Stmt, error) {
	return run(file, strings.TrimPrefix(source, "\uFEFF"), false)
}

// Expression parses exactly one expression. The error is a *problem.Problem with a line and no file.
func Expression(source string) (ast.Expr, error) {
	chunk, err := run("", "return "+source, true)
	if err != nil {
		return nil, err
	}
	switch values := chunk[0].(*ast.ReturnStmt).Exprs; len(values) {
	case 0:
		return nil, problem.Pos{Line: 1}.Errorf("the expression is empty; write a number, a name or a condition")
	case 1:
		return values[0], nil
	default:
		return nil, problem.Pos{Line: values[1].Line()}.Errorf(
			`there is a comma where one expression should be; join conditions with "and" or "or", and write decimals with a point`)
	}
}

func run(file, source string, isExpression bool) ([]ast.Stmt, error) {
	if len(source) > Longest {
		return nil, problem.Pos{File: file, Line: 1}.Errorf("this Lua is longer than the limit of %d bytes; split it, and join the parts with require", Longest)
	}
	if line, ok := overflows(source); ok {
		return nil, problem.Pos{File: file, Line: line}.Errorf("this code is nested deeper than the limit of %d brackets, blocks and operators; close some, or split it up", deepestParse)
	}
	chunk, err := parse.Parse(strings.NewReader(source), file)
	if err == nil {
		return chunk, nil
	}
	failure, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return nil, problem.Pos{File: file}.Errorf("%v", err)
	}
	line, message := replay(source, failure, isExpression).explain()
	return nil, problem.Pos{File: file, Line: line}.Errorf("%s", message)
}
