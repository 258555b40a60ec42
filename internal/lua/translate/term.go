package translate

import (
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/systems/expr"
)

// values is a set of the sorts of value that a term may give.
type values uint8

const (
	isNil values = 1 << iota
	isFalse
	isTrue
	isNumber
	isOther

	boolean  = isFalse | isTrue
	falsy    = isNil | isFalse
	anything = falsy | isTrue | isNumber | isOther
)

var valuesOf = map[expr.Type]values{
	expr.Nil: isNil, expr.Bool: boolean, expr.Number: isNumber, expr.Text: isOther, expr.NPC: isOther,
	expr.Target: isFalse | isOther, expr.Any: anything,
}

// term is a translated expression. Self has no syntax until it is used as a value. Nor has the zero term, which is an
// argument of which nothing is known.
type term struct {
	*expr.Syntax
	operands            []term
	gives               values
	size                int
	mayFail             bool
	isSelf, isCandidate bool
	// isMember is whether it is the name of a group.
	isMember bool
	// vars, if it is a var, is the list that has it, under varName.
	vars    *Vars
	varName string
}

func name(text string, at expr.Pos, gives values) term {
	return term{Syntax: &expr.Syntax{Op: op.Name, Pos: at, Name: text}, gives: gives, size: 1}
}

func (t term) isLiteral(v expr.Value) bool { return t.Op == op.Literal && t.Value.Equal(v) }

func literal(v expr.Value, at expr.Pos) term {
	gives := valuesOf[v.Type()]
	if v.Truthy() {
		gives &^= falsy
	}
	return term{Syntax: &expr.Syntax{Op: op.Literal, Pos: at, Value: v}, gives: gives, size: 1}
}

func apply(o op.Op, at expr.Pos, gives values, operands ...term) term {
	result := term{Syntax: &expr.Syntax{Op: o, Pos: at}, operands: operands, gives: gives, size: 1}
	for _, operand := range operands {
		result.Args = append(result.Args, operand.Syntax)
		result.size, result.mayFail = result.size+operand.size, result.mayFail || operand.mayFail
	}
	return result
}

func and(a, b term) term { return apply(op.And, a.Pos, a.gives&falsy|b.gives, a, b) }
func or(a, b term) term  { return apply(op.Or, a.Pos, a.gives&^falsy|b.gives, a, b) }
func not(a term) term    { return apply(op.Not, a.Pos, boolean, a) }

// withZeros makes the signs of zeros the interpreter's, wherever they can be seen. Its + - * and / never give -0.
func withZeros(s *expr.Syntax, seen bool) *expr.Syntax {
	basic := s.Op >= op.Add && s.Op <= op.Divide
	hides := basic || s.Op == op.Not || s.Op >= op.Less && s.Op <= op.Unequal
	result := *s
	result.Args = nil
	for i, arg := range s.Args {
		shows := s.Op == op.Power || s.Op == op.Divide && i == 1
		result.Args = append(result.Args, withZeros(arg, shows || seen && !hides))
	}
	if !basic || !seen {
		return &result
	}
	return &expr.Syntax{Op: op.Add, Pos: s.Pos, Args: []*expr.Syntax{&result, literal(expr.NumberOf(0), s.Pos).Syntax}}
}
