package bytecode

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// variable is a local of some function.
type variable struct {
	id                        int // the same in both passes
	name                      string
	owner                     *builder
	register                  int
	hides                     *variable
	captured, assigned, named bool
	inCell                    bool
}

// cellKey is where a cell keeps its value.
const cellKey = lua.LNumber(1)

// declare turns the topmost temporaries into locals.
func (b *builder) declare(names ...string) {
	for _, name := range names {
		if v := b.bringIntoScope(name); v.inCell {
			cell := b.reserve(1)
			b.emit(lua.OP_NEWTABLE, cell, 1, 0)
			b.emit(lua.OP_SETTABLE, cell, b.constantOperand(cellKey), v.register)
			b.move(v.register, cell)
			b.free = cell
		}
	}
}

// declareArg gives a function that takes "..." the local "arg". As in Lua 5.1, it is nil if the function uses "...".
func (b *builder) declareArg() *variable {
	if b.packed[b.declared+1] {
		base := b.pushConstant(b.runtime.Arg)
		b.emit(lua.OP_VARARG, b.free, 0, 0)
		b.call(base, 1, true)
	} else {
		b.pushExactly(nil, 1)
	}
	b.declare("arg")
	return b.visible["arg"]
}

func (b *builder) bringIntoScope(name string) *variable {
	if len(b.locals) == maxLocals {
		b.fail("this function passes the limit of %d locals; keep some of them in a table", maxLocals)
	}
	b.declared++
	v := &variable{id: b.declared, name: name, owner: b, register: len(b.locals), hides: b.visible[name]}
	v.inCell = b.cells[v.id]
	b.visible[name] = v
	b.locals = append(b.locals, v)
	b.info.Locals = append(b.info.Locals, name)
	return v
}

// closeScope ends all but the first kept locals.
func (b *builder) closeScope(kept int) {
	for _, v := range slices.Backward(b.locals[kept:]) {
		b.visible[v.name] = v.hides
		if v.captured && v.assigned {
			b.cells[v.id] = true
		}
	}
	b.locals, b.free = b.locals[:kept], kept
}

// find returns the local that a name stands for, or nil for a global, and notes that it was named.
func (b *builder) find(name string) *variable {
	v := b.visible[name]
	if v == nil {
		b.globalNames[name] = true
	} else {
		v.named = true
	}
	return v
}

// upvalue returns the index under which this function holds a variable of an enclosing one.
func (b *builder) upvalue(v *variable) int {
	if index := slices.Index(b.upvalues, v); index >= 0 {
		return index
	}
	if len(b.upvalues) == maxUpvalues {
		b.fail("this function passes the limit of %d outer locals; keep some of them in a table", maxUpvalues)
	}
	v.captured = true
	b.upvalues = append(b.upvalues, v)
	b.info.Upvalues = append(b.info.Upvalues, &Name{Kind: Upvalue, Text: v.name, InCell: v.inCell})
	return len(b.upvalues) - 1
}

// fetch copies what v holds, which may be its cell, to a register.
func (b *builder) fetch(v *variable, to int) {
	if v.owner == b {
		b.move(to, v.register)
	} else {
		b.emit(lua.OP_GETUPVAL, to, b.upvalue(v), 0)
	}
}

// holder returns a register that has what v holds.
func (b *builder) holder(v *variable) int {
	if v.owner == b {
		return v.register
	}
	register := b.reserve(1)
	b.fetch(v, register)
	return register
}

func (b *builder) read(name string, to int) {
	switch v := b.find(name); {
	case v == nil:
		b.emit(lua.OP_GETTABLE, to, b.holder(b.globals), b.constantOperand(lua.LString(name)))
	case v.inCell:
		b.emit(lua.OP_GETTABLE, to, b.holder(v), b.constantOperand(cellKey))
	default:
		b.fetch(v, to)
	}
}

// write assigns to a variable. value puts the new value in the register that it is given.
func (b *builder) write(target *ast.IdentExpr, value func(to int)) {
	base := b.free
	v := b.find(target.Value)
	switch {
	case v == nil:
		b.pushConstant(b.runtime.Set)
		b.fetch(b.globals, b.reserve(1))
		b.pushConstant(lua.LString(target.Value))
		b.pushWith(value)
		b.call(base, 0, false)
		return
	case v.owner != b:
		b.pushConstant(b.runtime.SetCell)
		b.holder(v)
		b.pushWith(value)
		b.call(base, 0, false, b.name(target))
	case v.inCell:
		b.emit(lua.OP_SETTABLE, v.register, b.constantOperand(cellKey), b.pushWith(value))
	default:
		value(v.register)
	}
	v.assigned, b.free = true, base
}

// ownLocal returns the variable that e is, if it is a local of this function.
func (b *builder) ownLocal(e ast.Expr) *variable {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := b.find(name.Value); v != nil && v.owner == b {
			return v
		}
	}
	return nil
}

// name returns what the source calls e, or nil.
func (b *builder) name(e ast.Expr) *Name {
	const maxOwners = 3
	return b.nameWithOwners(e, maxOwners)
}

func (b *builder) nameWithOwners(e ast.Expr, owners int) *Name {
	switch e := e.(type) {
	case *ast.IdentExpr:
		switch v := b.visible[e.Value]; {
		case v == nil:
			return &Name{Kind: Global, Text: e.Value}
		case v.owner == b:
			return &Name{Kind: Local, Text: e.Value, Register: v.register, InCell: v.inCell}
		default:
			return &Name{Kind: Upvalue, Text: e.Value, InCell: v.inCell}
		}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok && owners > 0 {
			return &Name{Kind: Field, Text: key.Value, Owner: b.nameWithOwners(e.Object, owners-1)}
		}
	}
	return nil
}

func (b *builder) pushClosure(e *ast.FunctionExpr) int {
	inner := b.newBuilder(e)
	inner.info.Outer = b.info
	b.proto.FunctionPrototypes = append(b.proto.FunctionPrototypes, inner.body())
	closure := b.reserve(1)
	b.emit(lua.OP_CLOSURE, closure, len(b.proto.FunctionPrototypes)-1, 0)
	for _, v := range inner.upvalues { // the machine reads these as part of OP_CLOSURE
		if v.owner == b {
			b.emit(lua.OP_MOVE, 0, v.register, 0)
		} else {
			b.emit(lua.OP_GETUPVAL, 0, b.upvalue(v), 0)
		}
	}
	b.emit(lua.OP_CLOSE, 0, 0, 0)
	base := b.pushConstant(b.runtime.Closure)
	b.move(b.reserve(1), closure)
	b.call(base, 0, false)
	return closure
}
