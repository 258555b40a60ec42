package bytecode

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
)

const (
	maxRegisters = 250
	maxLocals    = 200
	maxUpvalues  = 250
	maxConstants = 1 << 18
	deepest      = 1000 // levels of the tree; each link of a + b + c or of an elseif chain is one
)

// Compile compiles a chunk and leaves its tree unchanged. The error is a *problem.Problem.
func Compile(file string, chunk []ast.Stmt, runtime *Runtime) (proto *lua.FunctionProto, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *problem.Problem:
			err = cause
		default:
			panic(cause)
		}
	}()
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: chunk}
	main.SetLine(1)
	c := compiler{file: file, runtime: runtime, cells: map[int]bool{}, packed: map[int]bool{}, globalNames: map[string]bool{}}
	proto = c.pass(main)
	if len(c.cells)+len(c.packed) > 0 { // only the rest of a local's scope tells whether it needs a cell, or a table
		proto = c.pass(main)
	}
	return proto, nil
}

// compiler is what the functions of a chunk share.
type compiler struct {
	file        string
	runtime     *Runtime
	cells       map[int]bool // by variable id
	packed      map[int]bool // by variable id: each "arg" that needs its table
	globalNames map[string]bool
	visible     map[string]*variable
	globals     *variable
	declared    int
	depth       int
}

func (c *compiler) pass(main *ast.FunctionExpr) *lua.FunctionProto {
	c.visible, c.globals, c.declared = map[string]*variable{}, &variable{}, 0
	b := c.newBuilder(main)
	b.upvalue(c.globals)
	return b.body()
}

// builder compiles one function. Registers are a stack: locals, then temporaries, then those that are free.
type builder struct {
	*compiler
	info      *Function
	proto     *lua.FunctionProto
	constants map[lua.LValue]int
	locals    []*variable
	upvalues  []*variable
	free      int    // the first free register
	line      int    // of what is being compiled
	breaks    *[]int // jumps out of the innermost loop
	usesDots  bool
}

func (c *compiler) newBuilder(e *ast.FunctionExpr) *builder {
	b := &builder{
		compiler:  c,
		info:      &Function{File: c.file, Expr: e, Operands: map[int][]*Name{}, Batches: map[lua.LValue]*Batch{}, Globals: c.globalNames},
		proto:     &lua.FunctionProto{SourceName: c.file, LineDefined: e.Line(), LastLineDefined: e.LastLine()},
		constants: map[lua.LValue]int{},
		line:      e.Line(),
	}
	b.constant(&lua.LUserData{Value: b.info})
	return b
}

func (b *builder) body() *lua.FunctionProto {
	e := b.info.Expr
	b.reserve(len(e.ParList.Names))
	b.declare(e.ParList.Names...)
	b.proto.NumParameters = uint8(len(e.ParList.Names))
	if e.ParList.HasVargs {
		b.proto.IsVarArg = lua.VarArgIsVarArg
	}
	var arg *variable
	if e.ParList.HasVargs && b.info.Outer != nil {
		arg = b.declareArg()
	}
	b.block(e.Stmts)
	if arg != nil && arg.named && !b.usesDots {
		b.packed[arg.id] = true
	}
	b.emit(lua.OP_RETURN, 0, 1, 0)
	b.closeScope(0)
	b.proto.NumUpvalues = uint8(len(b.upvalues))
	b.proto.NumUsedRegisters++ // a tail call drops the last
	return b.proto
}

func (b *builder) fail(format string, args ...any) {
	panic(problem.Pos{File: b.file, Line: b.line}.Errorf(format, args...))
}

// enter begins a node of the tree. Pass its result to leave.
func (b *builder) enter(node ast.PositionHolder) (outerLine int) {
	outerLine, b.line = b.line, node.Line()
	if b.depth++; b.depth > deepest {
		b.fail("this code is nested deeper than the limit of %d levels; move parts of it into locals or functions", deepest)
	}
	return outerLine
}

func (b *builder) leave(outerLine int) {
	b.depth--
	b.line = outerLine
}

// reserve takes count registers and returns the first.
func (b *builder) reserve(count int) int {
	first := b.free
	if b.free += count; b.free > maxRegisters {
		b.fail("this expression is nested too deeply, or is too long: it passes the limit of %d values at once; split it up", maxRegisters)
	}
	b.proto.NumUsedRegisters = max(b.proto.NumUsedRegisters, uint8(b.free))
	return first
}

func (b *builder) here() int { return len(b.proto.Code) }

// emit adds an instruction and returns its index. An 18-bit argument goes in y, with z = 0.
func (b *builder) emit(op, x, y, z int, operands ...*Name) int {
	at := b.here()
	b.proto.Code = append(b.proto.Code, instruction(op, x, y, z))
	b.proto.DbgSourcePositions = append(b.proto.DbgSourcePositions, at)
	b.info.Lines = append(b.info.Lines, b.line)
	if slices.ContainsFunc(operands, func(name *Name) bool { return name != nil }) {
		b.info.Operands[at] = operands
	}
	return at
}

func (b *builder) move(to, from int) {
	if to != from {
		b.emit(lua.OP_MOVE, to, from, 0)
	}
}

// jump adds a jump whose target is set later, by aim.
func (b *builder) jump() int { return b.emit(lua.OP_JMP, 0, 0, 0) }

func (b *builder) aim(target int, jumps ...int) {
	for _, at := range jumps {
		offset := target - (at + 1)
		if max(offset, -offset) > longestJump {
			b.fail("this block is longer than the limit of %d instructions; split it into functions", longestJump)
		}
		b.proto.Code[at] |= uint32(offset + longestJump)
	}
}

func (b *builder) constant(value lua.LValue) int {
	index, ok := b.constants[value]
	if !ok {
		if index = len(b.proto.Constants); index == maxConstants {
			b.fail("this function passes the limit of %d constants; split it up", maxConstants)
		}
		b.constants[value] = index
		b.proto.Constants = append(b.proto.Constants, value)
	}
	return index
}

func (b *builder) pushConstant(value lua.LValue) int {
	register := b.reserve(1)
	b.emit(lua.OP_LOADK, register, b.constant(value), 0)
	return register
}

// constantOperand returns a B or C argument that stands for value.
func (b *builder) constantOperand(value lua.LValue) int {
	if index := b.constant(value); index < constantBit {
		return index | constantBit
	}
	return b.pushConstant(value)
}

// many stands for however many values there turn out to be.
const many = -1

// call calls the function in register base with the values above it, and leaves its results from base on.
func (b *builder) call(base, results int, openEnded bool, operands ...*Name) int {
	size := b.free - base
	if openEnded {
		size = 0
	}
	b.free = base
	b.reserve(max(results, 0))
	return b.emit(lua.OP_CALL, base, size, results+1, operands...)
}
