package compile

import (
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file recognises the forms of expression that the planner knows.

// orderIn returns the operands of a condition that one number is less than another, or no more. Otherwise it returns nil.
func orderIn(x *expr.Expr) (lesser, greater *expr.Expr) {
	negated := x.Syntax() != nil && x.Syntax().Op == op.Not
	if negated {
		x = x.Operand(0)
	}
	switch s := x.Syntax(); {
	case s == nil || s.Op < op.Less || s.Op > op.GreaterOrEqual:
		return nil, nil
	case (s.Op == op.Less || s.Op == op.LessOrEqual) != negated:
		return x.Operand(0), x.Operand(1)
	}
	return x.Operand(1), x.Operand(0)
}

// isCall reports whether x calls a built-in of the asker and the candidate, as sees(it) or distance(self, it) do.
func (p planner) isCall(x *expr.Expr, name string) bool {
	return p.functionIn(x) == name && areBoth(x.Operands(), p.isSelf, isLocal)
}

// areBoth reports whether operands are the asker and the candidate, in either order, or the candidate alone.
func areBoth(args []*expr.Expr, isAsker, isCandidate func(*expr.Expr) bool) bool {
	return len(args) == 1 && isCandidate(args[0]) || len(args) == 2 && (isAsker(args[0]) && isCandidate(args[1]) || isCandidate(args[0]) && isAsker(args[1]))
}

func (p planner) isSelf(x *expr.Expr) bool { return !isLocal(x) && p.reading.isSelf(x) }

func isNumber(x *expr.Expr, n float64) bool {
	v, constant := x.Constant()
	return constant && v.Equal(expr.NumberOf(n))
}

// functionIn returns the name of the built-in that x calls, or of Lua's math function, or "".
func (p planner) functionIn(x *expr.Expr) string {
	if s := x.Syntax(); s != nil && s.Op == op.Call && !p.isAdded(s.Name) {
		return strings.TrimPrefix(s.Name, "math.")
	}
	return ""
}

// isDistance reports whether x is the distance between the asker and the candidate.
func (p planner) isDistance(x *expr.Expr) bool {
	isAsker := func(x *expr.Expr) bool { return p.isSelf(x) || p.isOwn(x, "here") }
	isCandidate := func(x *expr.Expr) bool { return isLocal(x) || p.isCandidates(x, "here") }
	return p.functionIn(x) == "distance" && areBoth(x.Operands(), isAsker, isCandidate)
}

// isOffset reports whether x is the difference between the asker's and the candidate's "x" or "y".
func (p planner) isOffset(x *expr.Expr, axis string) bool {
	switch s, args := x.Syntax(), x.Operands(); {
	case s == nil:
	case s.Op == op.Add: // as a translated function has it
		return isNumber(args[1], 0) && p.isOffset(args[0], axis)
	case s.Op == op.Subtract:
		return p.isOwn(args[0], axis) && p.isCandidates(args[1], axis) || p.isCandidates(args[0], axis) && p.isOwn(args[1], axis)
	}
	return false
}

// isOwn reports whether x reads the built-in of that name of the asker.
func (p planner) isOwn(x *expr.Expr, name string) bool {
	if of, field := fieldIn(x); of != nil {
		return field == name && p.isSelf(of) && p.hasBuiltin(name)
	}
	_, isNPC := p.npcs[name]
	return x.Name() == name && !isLocal(x) && p.hasBuiltin(name) && !p.reading.IsSceneName(name) && !isNPC && p.model.Param(name) < 0 && p.model.SharedVariable(name) == nil
}

// isCandidates reports whether x reads the built-in of that name of the candidate.
func (p planner) isCandidates(x *expr.Expr, name string) bool {
	of, field := fieldIn(x)
	if of == nil || field != name || !isLocal(of) {
		return false
	}
	for _, k := range p.group.Kinds {
		if !p.kinds[k.Index].hasBuiltin(name) {
			return false
		}
	}
	return true
}

// hasBuiltin reports whether a field of the kind's NPCs is the engine's own of that name.
func (k *kindCompiler) hasBuiltin(name string) bool {
	return k.kind.Builtin[name] != nil && k.hiding[name] == nil && !k.isAdded(name)
}

// fieldIn returns the parts of x, if it is of.name.
func fieldIn(x *expr.Expr) (of *expr.Expr, name string) {
	if s := x.Syntax(); s == nil || s.Op != op.Index {
		return nil, ""
	}
	key, _ := x.Operand(1).Constant()
	return x.Operand(0), key.Text()
}
