package expr

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
)

// Syntax is a parsed expression.
type Syntax struct {
	Op    op.Op
	Pos   Pos
	Name  string
	Value Value
	Args  []*Syntax
}

// All yields the expression and all its parts, each before its own. It yields nothing for nil.
func (s *Syntax) All() iter.Seq[*Syntax] {
	return func(yield func(*Syntax) bool) { s.walk(yield) }
}

func (s *Syntax) walk(yield func(*Syntax) bool) bool {
	return s == nil || yield(s) && !slices.ContainsFunc(s.Args, func(arg *Syntax) bool { return !arg.walk(yield) })
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// String returns the expression as Lua source.
func (s *Syntax) String() string {
	args := make([]string, len(s.Args))
	for i, arg := range s.Args {
		args[i] = arg.String()
	}
	switch s.Op {
	case op.Literal:
		return show(nil, s.Value, maxDigits)
	case op.Name:
		return s.Name
	case op.Call:
		return s.Name + "(" + strings.Join(args, ", ") + ")"
	case op.Index:
		if field := s.Args[1].Value.Text(); identifier.MatchString(field) {
			return s.bracket(0, args[0]) + "." + field
		}
		return s.bracket(0, args[0]) + "[" + args[1] + "]"
	case op.Construct:
		return "{ ... }"
	}
	return s.join(args...)
}

// join writes an operator with the given texts for its operands.
func (s *Syntax) join(operands ...string) string {
	symbol := s.Op.Symbol()
	if len(operands) == 1 {
		return symbol + s.bracket(0, operands[0])
	}
	return s.bracket(0, operands[0]) + " " + symbol + " " + s.bracket(1, operands[1])
}

// bracket puts the text of an argument in brackets if it would otherwise bind differently.
func (s *Syntax) bracket(arg int, text string) string {
	outer, inner := s.Op.Precedence(), s.Args[arg].Op.Precedence()
	bindsRight := s.Op == op.Concat || s.Op == op.Power
	if inner < outer || inner == outer && s.Op > op.And && (arg == 1 != bindsRight || len(s.Args) == 1) {
		return "(" + text + ")"
	}
	return text
}
