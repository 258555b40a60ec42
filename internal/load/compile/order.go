package compile

import (
	"slices"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/systems/expr"
)

// putCheapFirst has each `and` in x test the NPC's own values before it searches for others, where that changes no result:
// `foe and health < 30` then costs what `health < 30 and foe` does. An error in the group shows only when it is searched.
func (k *kindCompiler) putCheapFirst(x *expr.Expr) {
	if t := k.translations[x]; t != nil {
		x = t.Expr
	}
	parts := x.Operands()
	if s := x.Syntax(); s != nil && s.Op == op.And {
		parts = x.Parts()
		var cheap, searches []*expr.Expr
		moved := false
		for _, part := range parts {
			if k.isCheap(part) {
				cheap, moved = append(cheap, part), len(searches) > 0
			} else if k.onlyLooks(part) && k.dependenceOf(part).isPure() {
				searches = append(searches, part)
			} else {
				break
			}
		}
		if moved {
			x.Reorder(slices.Concat(cheap, searches, parts[len(cheap)+len(searches):]))
		}
	}
	for _, part := range parts {
		k.putCheapFirst(part)
	}
}

// isCheap reports whether x reads only the NPC's own values and params, and cannot fail.
func (k *kindCompiler) isCheap(x *expr.Expr) bool {
	return k.readsOnlyOwn(x) && planner{kindCompiler: k}.certaintyOf(x) > mayFail
}

// onlyLooks reports whether x asks only if a kind or group has a member, is seen, or is how far off.
// Then nothing in it can fail but the group's own `where` and `by`.
func (k *kindCompiler) onlyLooks(x *expr.Expr) bool {
	p := planner{kindCompiler: k}
	asks := func(x *expr.Expr, functions ...string) bool {
		return slices.Contains(functions, p.functionIn(x)) && len(x.Operands()) == 1 && x.Operand(0).Name() != "" && x.Operand(0).Group.Truthy()
	}
	isNumber := func(x *expr.Expr) bool {
		return asks(x, "distance") || k.isCheap(x) && p.certaintyOf(x) == alwaysNumber
	}
	switch lesser, greater := orderIn(x); {
	case x.Syntax() == nil:
		return false
	case lesser != nil:
		return isNumber(lesser) && isNumber(greater)
	case slices.Contains([]op.Op{op.Not, op.And, op.Or, op.Equal, op.Unequal}, x.Syntax().Op):
		return !slices.ContainsFunc(x.Operands(), func(x *expr.Expr) bool { return !k.isCheap(x) && !k.onlyLooks(x) })
	}
	return x.Group.Truthy() || asks(x, "sees", "at")
}
