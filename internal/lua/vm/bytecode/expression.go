package bytecode

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/luanum"
)

var arithmetic = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV}

// into puts the value of e in register to, which is a local's or the first free one.
// A local is written only by the last instruction, so e may read it.
func (b *builder) into(e ast.Expr, to int) {
	defer b.leave(b.enter(e))
	base := b.free
	if value := b.literal(e); value != nil {
		b.emit(lua.OP_LOADK, to, b.constant(value), 0)
		return
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		b.read(e.Value, to)
	case *ast.AttrGetExpr:
		b.index(e, to)
	case *ast.ArithmeticOpExpr:
		b.arithmetic(e, to)
	case *ast.StringConcatOpExpr:
		b.move(to, b.pushConcat(e))
	case *ast.UnaryMinusOpExpr:
		b.emit(lua.OP_UNM, to, b.register(e.Expr), 0, b.name(e.Expr))
	case *ast.UnaryLenOpExpr:
		b.emit(lua.OP_LEN, to, b.register(e.Expr), 0, b.name(e.Expr))
	case *ast.UnaryNotOpExpr:
		b.emit(lua.OP_NOT, to, b.register(e.Expr), 0)
	case *ast.RelationalOpExpr:
		whenFalse := b.compare(e, false)
		b.emit(lua.OP_LOADBOOL, to, 1, 1) // and skip the next
		b.aim(b.emit(lua.OP_LOADBOOL, to, 0, 0), whenFalse)
	case *ast.LogicalOpExpr:
		b.emit(lua.OP_TEST, b.push(e.Lhs), 0, bit(e.Operator == "or"))
		decided := b.jump()
		b.free = base
		b.push(e.Rhs)
		b.aim(b.here(), decided)
		b.move(to, base)
	case *ast.TableExpr:
		b.move(to, b.pushTable(e))
	case *ast.FunctionExpr:
		b.move(to, b.pushClosure(e))
	default:
		b.pushResults(e, 1)
		b.move(to, base)
	}
	b.free = base
}

// probed has the standard libraries that scripts do not get. A field of such a global is nil, and no error,
// because libraries begin with lines like "local clock = os.clock".
var probed = map[string]bool{"coroutine": true, "debug": true, "io": true, "os": true}

func (b *builder) index(e *ast.AttrGetExpr, to int) {
	object, key := b.operands(e.Object, e.Key, b.register)
	name := b.name(e.Object)
	if name == nil || name.Kind != Global || !probed[name.Text] {
		b.emit(lua.OP_GETTABLE, to, object, key, name)
		return
	}
	b.emit(lua.OP_EQ, 1, object, b.constantOperand(lua.LNil))
	missing := b.jump()
	b.emit(lua.OP_GETTABLE, object, object, key, name)
	b.aim(b.here(), missing)
	b.move(to, object)
}

// literal returns the value of e if it is written out, or else nil.
func (b *builder) literal(e ast.Expr) lua.LValue {
	switch e := e.(type) {
	case *ast.NilExpr:
		return lua.LNil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.NumberExpr:
		number, ok := luanum.Parse(e.Value)
		if !ok {
			b.fail("%q is not a number; write one like 12, 0.5 or 1e-3", e.Value)
		}
		return lua.LNumber(number)
	case *ast.UnaryMinusOpExpr:
		if operand, ok := e.Expr.(*ast.NumberExpr); ok {
			if number := b.literal(operand).(lua.LNumber); number != 0 { // among constants, -0 would merge with 0
				return -number
			}
		}
	}
	return nil
}

// push puts the value of e in a new temporary.
func (b *builder) push(e ast.Expr) int {
	b.into(e, b.free)
	return b.reserve(1)
}

func (b *builder) pushWith(value func(to int)) int {
	value(b.free)
	return b.reserve(1)
}

// register returns a register that has the value of e.
func (b *builder) register(e ast.Expr) int {
	if v := b.ownLocal(e); v != nil && !v.inCell {
		return v.register
	}
	return b.push(e)
}

// operand returns a B or C argument that has the value of e.
func (b *builder) operand(e ast.Expr) int {
	if value := b.literal(e); value != nil {
		return b.constantOperand(value)
	}
	return b.register(e)
}

// operands evaluates both sides of an operator. As in Lua 5.1, a local on the left is read last,
// which shows when the right side changes it.
func (b *builder) operands(left, right ast.Expr, evaluateLeft func(ast.Expr) int) (l, r int) {
	if b.ownLocal(left) != nil {
		r = b.operand(right)
		return evaluateLeft(left), r
	}
	return evaluateLeft(left), b.operand(right)
}

// pushArguments pushes the operands of a runtime function, and reads locals last as operands does.
func (b *builder) pushArguments(operands ...ast.Expr) {
	base := b.free
	for _, e := range operands {
		if b.ownLocal(e) != nil {
			b.reserve(1)
		} else {
			b.push(e)
		}
	}
	for i, e := range operands {
		if b.ownLocal(e) != nil {
			b.into(e, base+i)
		}
	}
}

func (b *builder) arithmetic(e *ast.ArithmeticOpExpr, to int) {
	if op, ok := arithmetic[e.Operator]; ok {
		left, right := b.operands(e.Lhs, e.Rhs, b.operand)
		b.emit(op, to, left, right, b.name(e.Lhs), b.name(e.Rhs))
		return
	}
	function := b.runtime.Mod
	if e.Operator == "^" {
		function = b.runtime.Pow
	}
	base := b.pushConstant(function)
	b.pushArguments(e.Lhs, e.Rhs)
	b.call(base, 1, false, b.name(e.Lhs), b.name(e.Rhs))
	b.move(to, base)
}

func (b *builder) pushConcat(e *ast.StringConcatOpExpr) int {
	base := b.pushConstant(b.runtime.Concat)
	var names []*Name
	var rest ast.Expr
	for more := true; more; e, more = rest.(*ast.StringConcatOpExpr) {
		b.push(e.Lhs)
		names, rest = append(names, b.name(e.Lhs)), e.Rhs
	}
	b.push(rest)
	b.call(base, 1, false, append(names, b.name(rest))...)
	return base
}

// jumpIf returns jumps that are taken if the truth of e is as given. Otherwise the code runs on.
func (b *builder) jumpIf(e ast.Expr, truth bool) []int {
	defer b.leave(b.enter(e))
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		return b.jumpIf(e.Expr, !truth)
	case *ast.RelationalOpExpr:
		return []int{b.compare(e, truth)}
	case *ast.LogicalOpExpr:
		if truth == (e.Operator == "or") { // either side is enough
			return append(b.jumpIf(e.Lhs, truth), b.jumpIf(e.Rhs, truth)...)
		}
		decided := b.jumpIf(e.Lhs, !truth)
		jumps := b.jumpIf(e.Rhs, truth)
		b.aim(b.here(), decided...)
		return jumps
	}
	base := b.free
	b.emit(lua.OP_TEST, b.register(e), 0, bit(truth))
	b.free = base
	return []int{b.jump()}
}

// compare returns a jump that is taken if the comparison comes out as given.
func (b *builder) compare(e *ast.RelationalOpExpr, truth bool) int {
	base := b.free
	left, right := b.operands(e.Lhs, e.Rhs, b.operand)
	b.free = base
	switch e.Operator {
	case "==", "~=":
		b.emit(lua.OP_EQ, bit(truth == (e.Operator == "==")), left, right)
	case "<":
		b.emit(lua.OP_LT, bit(truth), left, right, b.name(e.Lhs), b.name(e.Rhs))
	case "<=":
		b.emit(lua.OP_LE, bit(truth), left, right, b.name(e.Lhs), b.name(e.Rhs))
	case ">":
		b.emit(lua.OP_LT, bit(truth), right, left, b.name(e.Rhs), b.name(e.Lhs))
	case ">=":
		b.emit(lua.OP_LE, bit(truth), right, left, b.name(e.Rhs), b.name(e.Lhs))
	}
	return b.jump()
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
