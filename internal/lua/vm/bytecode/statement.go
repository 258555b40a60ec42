package bytecode

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (b *builder) block(statements []ast.Stmt) {
	kept := len(b.locals)
	b.statements(statements)
	b.closeScope(kept)
}

func (b *builder) statements(statements []ast.Stmt) {
	for _, s := range statements {
		outerLine := b.enter(s)
		b.statement(s)
		b.leave(outerLine)
		b.free = len(b.locals)
	}
}

func (b *builder) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		b.local(s)
	case *ast.AssignStmt:
		b.assignAll(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		b.define(s)
	case *ast.FuncCallStmt:
		b.pushResults(s.Expr, 0)
	case *ast.ReturnStmt:
		b.returnAll(s.Exprs)
	case *ast.DoBlockStmt:
		b.block(s.Stmts)
	case *ast.IfStmt:
		b.branch(s)
	case *ast.WhileStmt:
		b.loop(func() { b.while(s) })
	case *ast.RepeatStmt:
		b.loop(func() { b.repeat(s) })
	case *ast.NumberForStmt:
		b.loop(func() { b.numericFor(s) })
	case *ast.GenericForStmt:
		b.loop(func() { b.genericFor(s) })
	case *ast.BreakStmt:
		if b.breaks == nil {
			b.fail(`"break" is not inside a loop; to leave a function, write "return"`)
		}
		*b.breaks = append(*b.breaks, b.jump())
	default:
		b.fail(`Lua 5.1 has no "goto" and no labels; use "if", "break" or "return"`)
	}
}

func (b *builder) local(s *ast.LocalAssignStmt) {
	// The parser gives "local function f" the shape of "local f = function", but a last line as well.
	switch isFunction := s.LastLine() != 0; {
	case !isFunction:
		b.pushExactly(s.Exprs, len(s.Names))
		b.declare(s.Names...)
	case b.cells[b.declared+1]:
		b.pushExactly(nil, 1)
		b.declare(s.Names...)
		b.assign(&ast.IdentExpr{Value: s.Names[0]}, s.Exprs[0])
	default: // the closure lands in the local's register before it copies its upvalues
		b.bringIntoScope(s.Names[0])
		b.push(s.Exprs[0])
	}
}

func (b *builder) assign(target, value ast.Expr) {
	switch target := target.(type) {
	case *ast.IdentExpr:
		b.write(target, func(to int) { b.into(value, to) })
	case *ast.AttrGetExpr:
		base := b.pushConstant(b.runtime.Set)
		b.pushArguments(target.Object, target.Key, value)
		b.call(base, 0, false, b.name(target.Object))
	}
}

// assignAll evaluates everything first and then assigns from right to left, as Lua 5.1 does.
func (b *builder) assignAll(targets, values []ast.Expr) {
	if len(targets) == 1 && len(values) == 1 {
		b.assign(targets[0], values[0])
		return
	}
	objects := make([]int, len(targets)) // each key is in the register after its object
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			objects[i] = b.push(field.Object)
			b.push(field.Key)
		}
	}
	first := b.free
	b.pushExactly(values, len(targets))
	for i, target := range slices.Backward(targets) {
		switch target := target.(type) {
		case *ast.IdentExpr:
			b.write(target, func(to int) { b.move(to, first+i) })
		case *ast.AttrGetExpr:
			base := b.pushConstant(b.runtime.Set)
			for _, argument := range []int{objects[i], objects[i] + 1, first + i} {
				b.move(b.reserve(1), argument)
			}
			b.call(base, 0, false, b.name(target.Object))
		}
	}
}

func (b *builder) define(s *ast.FuncDefStmt) {
	if s.Name.Func != nil {
		b.assign(s.Name.Func, s.Func)
		return
	}
	method := *s.Func
	method.ParList = &ast.ParList{
		Names:    append([]string{"self"}, s.Func.ParList.Names...),
		HasVargs: s.Func.ParList.HasVargs,
	}
	b.assign(&ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}, &method)
}

func (b *builder) returnAll(values []ast.Expr) {
	base := b.free
	if len(values) == 1 && !spreads(values[0]) {
		b.emit(lua.OP_RETURN, b.register(values[0]), 2, 0)
		return
	}
	if !b.pushAll(values) {
		b.emit(lua.OP_RETURN, base, b.free-base+1, 0)
		return
	}
	last := &b.proto.Code[b.here()-1]
	if call := Instruction(*last); len(values) == 1 && call.Op() == lua.OP_CALL {
		*last = instruction(lua.OP_TAILCALL, call.A(), call.B(), 0)
	}
	b.emit(lua.OP_RETURN, base, 0, 0)
}

func (b *builder) branch(s *ast.IfStmt) {
	skip := b.jumpIf(s.Condition, false)
	b.block(s.Then)
	if len(s.Else) > 0 {
		done := b.jump()
		b.aim(b.here(), skip...)
		b.block(s.Else)
		skip = []int{done}
	}
	b.aim(b.here(), skip...)
}

// loop gives a loop its scope, and its breaks somewhere to go.
func (b *builder) loop(compile func()) {
	outer, kept := b.breaks, len(b.locals)
	b.breaks = new([]int)
	compile()
	b.aim(b.here(), *b.breaks...)
	b.breaks = outer
	b.closeScope(kept)
}

func (b *builder) while(s *ast.WhileStmt) {
	start := b.here()
	*b.breaks = b.jumpIf(s.Condition, false)
	b.statements(s.Stmts)
	b.aim(start, b.jump())
}

func (b *builder) repeat(s *ast.RepeatStmt) {
	start := b.here()
	b.statements(s.Stmts)
	b.aim(start, b.jumpIf(s.Condition, false)...)
}

func (b *builder) numericFor(s *ast.NumberForStmt) {
	base := b.free
	b.pushBound(s.Init)
	b.pushBound(s.Limit)
	if s.Step == nil {
		b.pushConstant(lua.LNumber(1))
	} else {
		b.pushBound(s.Step)
	}
	b.declare("", "", "") // index, limit and step
	prepare := b.emit(lua.OP_FORPREP, base, 0, 0)
	b.reserve(1)
	b.declare(s.Name)
	b.statements(s.Stmts)
	b.aim(b.here(), prepare)
	b.aim(prepare+1, b.emit(lua.OP_FORLOOP, base, 0, 0))
}

func (b *builder) pushBound(e ast.Expr) {
	switch e.(type) {
	case *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr:
		b.push(e)
	default: // it may be text, which the machine would not turn into a number
		base := b.pushConstant(b.runtime.LoopBound)
		b.push(e)
		b.call(base, 1, false, b.name(e))
	}
}

func (b *builder) genericFor(s *ast.GenericForStmt) {
	base := b.free
	iterator := b.name(s.Exprs[0])
	b.pushExactly(s.Exprs, 3)
	b.declare("", "", "") // iterator, state and control
	enter := b.jump()
	b.reserve(len(s.Names))
	b.declare(s.Names...)
	b.statements(s.Stmts)
	b.aim(b.emit(lua.OP_TFORLOOP, base, 0, len(s.Names), iterator), enter)
	b.aim(enter+1, b.jump())
}
