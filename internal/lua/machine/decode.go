package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// operand is one of Lua's registers or, if negative, the complement of an index: first of the captured upvalues, then of the constants.
type operand int

// step is an instruction while it is compiled. At first, each of the interpreter's becomes one, under the same index.
type step struct {
	op       op
	when     bool
	a, b, c  operand
	count, n int
	at       problem.Pos
	// cost is the most that the interpreter charges for it, besides what the machine charges as it runs.
	cost int
	// loopEnd, if not 0, is the index after the last step that jumps back to this one.
	loopEnd int
}

// inputs returns the operands that a step reads singly, and that may therefore be anything.
func (s *step) inputs() []*operand {
	switch {
	case s.op == opNop:
	case s.op <= opUnary, s.op >= opEqual && s.op <= opLessOrEqual:
		return []*operand{&s.b, &s.c}
	case s.op <= opTest, s.op == opCall, s.op == opSetCell, s.op == opCapture:
		return []*operand{&s.b}
	case s.op == opSet:
		return []*operand{&s.a, &s.b, &s.c}
	}
	return nil
}

// compiler compiles one function.
type compiler struct {
	m     *Machine
	proto *lua.FunctionProto
	// upvalues has an operand for each, and captured counts those that are not constants.
	upvalues []operand
	captured int

	// registers counts those of inlined functions too, and depth is how deep those are nested.
	registers, depth int

	steps     []step
	constants []Value
	operands  map[Value]operand // of the constants
	inner     []*code
}

func (m *Machine) newCompiler(proto *lua.FunctionProto) *compiler {
	return &compiler{m: m, proto: proto, registers: int(proto.NumUsedRegisters), operands: map[Value]operand{}}
}

// constant must not be called until c.captured is final.
func (c *compiler) constant(v Value) operand {
	o, known := c.operands[v]
	if !known {
		o = ^operand(c.captured + len(c.constants))
		c.operands[v], c.constants = o, append(c.constants, v)
	}
	return o
}

func (c *compiler) isConstant(o operand) bool { return int(^o) >= c.captured }
func (c *compiler) valueOf(o operand) Value   { return c.constants[int(^o)-c.captured] }

// loadedConstant returns the operand for one of the prototype's constants.
func (c *compiler) loadedConstant(index int) operand {
	v := c.proto.Constants[index]
	if batch := bytecode.Of(c.proto).Batches[v]; batch != nil {
		c.m.natives[v] = function{native: filler(c.m, batch)}
	}
	return c.constant(c.m.fromLua(v))
}

// either returns the operand for an argument that is a register or a constant.
func (c *compiler) either(argument int) operand {
	if index, ok := bytecode.Constant(argument); ok {
		return c.loadedConstant(index)
	}
	return operand(argument)
}

// simpleOps has the interpreter's instructions that differ from the machine's only in name.
var simpleOps = map[int]op{
	lua.OP_ADD: opAdd, lua.OP_SUB: opSubtract, lua.OP_MUL: opMultiply, lua.OP_DIV: opDivide, lua.OP_GETTABLE: opGet,
	lua.OP_MOVE: opMove, lua.OP_UNM: opNegate, lua.OP_NOT: opNot, lua.OP_LEN: opLength,
	lua.OP_EQ: opEqual, lua.OP_LT: opLess, lua.OP_LE: opLessOrEqual, lua.OP_NEWTABLE: opNewCell, lua.OP_CLOSE: opNop,
}

func (c *compiler) decode() {
	c.steps = make([]step, len(c.proto.Code))
	for pc := 0; pc < len(c.steps); pc++ {
		s := &c.steps[pc]
		*s = c.decodeOne(pc)
		switch s.op {
		case opEqual, opLess, opLessOrEqual, opTest, opIterate: // the interpreter has the jump as an instruction of its own
			pc++
			s.n, s.cost = pc+1+bytecode.Instruction(c.proto.Code[pc]).Offset(), s.cost+1
		case opClosure: // and likewise each upvalue
			for range s.count {
				pc++
				c.steps[pc] = step{op: opCapture, a: s.a, b: c.decodeOne(pc).b, at: s.at}
			}
		}
	}
	for pc, s := range c.steps {
		if s.op.jumps() && s.n <= pc {
			c.steps[s.n].loopEnd = pc + 1
		}
	}
}

func (c *compiler) decodeOne(pc int) step {
	i := bytecode.Instruction(c.proto.Code[pc])
	info := bytecode.Of(c.proto)
	s := step{a: operand(i.A()), cost: 1, at: problem.Pos{File: info.File, Line: info.Lines[pc]}}
	switch i.Op() {
	case lua.OP_LOADK:
		s.op, s.b = opMove, c.loadedConstant(i.Bx())
	case lua.OP_GETUPVAL:
		s.op, s.b = opMove, c.upvalues[i.B()]
	case lua.OP_LOADBOOL:
		if s.op, s.b = opMove, c.constant(boolean(i.B() != 0)); i.C() != 0 {
			s.op, s.n = opMoveAndJump, pc+2
		}
	case lua.OP_LOADNIL:
		s.op, s.n = opClear, i.B()-i.A()+1
	case lua.OP_SETTABLE: // which is only for cells
		s.op, s.b = opSetCell, c.either(i.C())
	case lua.OP_JMP:
		s.op, s.n = opJump, pc+1+i.Offset()
	case lua.OP_TEST:
		s.op, s.b, s.when = opTest, s.a, i.C() != 0
	case lua.OP_CALL:
		s.op, s.b, s.count, s.n, s.cost = opCall, s.a, i.B()-1, i.C()-1, callCost
	case lua.OP_TAILCALL: // a return of all its results follows
		s.op, s.b, s.count, s.n, s.cost = opCall, s.a, i.B()-1, many, callCost
	case lua.OP_RETURN:
		s.op, s.count = opReturn, i.B()-1
	case lua.OP_VARARG:
		s.op, s.n = opVarargs, i.B()-1
	case lua.OP_CLOSURE:
		s.op, s.n, s.count = opClosure, i.Bx(), int(c.proto.FunctionPrototypes[i.Bx()].NumUpvalues)
		s.cost += s.count * closureCost
	case lua.OP_FORPREP:
		s.op, s.n = opForPrepare, pc+1+i.Offset()
	case lua.OP_FORLOOP:
		s.op, s.n = opForLoop, pc+1+i.Offset()
	case lua.OP_TFORLOOP:
		s.op, s.count, s.cost = opIterate, i.C(), callCost
	default:
		var known bool
		s.op, known = simpleOps[i.Op()]
		require(known, "has an instruction that the compiler does not know")
		s.b, s.c, s.when = c.either(i.B()), c.either(i.C()), i.A() != 0
		if s.op == opGet {
			s.cost = readCost
		}
	}
	return s
}
