package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// op is what an instruction does. A, B and C stand for the registers that it names.
type op uint8

const (
	opNop op = iota

	// These are the five that follow, where B is the result of the instruction before, which the CPU still has at hand.
	// For + and * that may be C instead, and n is the other operand.
	opAddToLast
	opSubtractFromLast
	opMultiplyLast
	opDivideLast
	opModuloOfLast

	// These are A = B op C.
	opAdd
	opSubtract
	opMultiply
	opDivide
	opModulo
	opPower
	opMin
	opMax
	opGet
	opUnary // C is a function that has unary

	// These are A = op B.
	opMove
	opNegate
	opNot
	opLength
	opMoveAndJump // and go to n

	// These go to n if the test comes out as `when`.
	opEqual
	opLess
	opLessOrEqual
	opTest // of B

	opJump
	opCharge     // n instructions
	opClear      // n registers from A
	opSet        // A[B] = C
	opNewCell    // in A
	opSetCell    // A's value = B
	opClosure    // A = a function with the code inner[n], which has count upvalues in the interpreter
	opCapture    // B becomes the next upvalue of A
	opCall       // B, with count arguments after A; n results go from A on
	opReturn     // count values from A on
	opVarargs    // n of them go from A on
	opForPrepare // A and the two after it are index, limit and step; go to n
	opForLoop    // go to n with the index after those, unless it is past the limit
	opIterate    // A and the two after it are iterator, state and control; go to n with count results after those
)

// many is a count that is known only when it runs: all the results of a call, or all that the last one left.
const many = -1

type instruction struct {
	op      op
	when    bool
	a, b, c uint16
	n       int32
	at      int32 // in Machine.positions
}

// count is in place of C, which keeps an instruction at 16 bytes.
func (in *instruction) count() int { return int(int16(in.c)) }

// code is a compiled function. Its frame has the captured upvalues, the constants, and then Lua's registers.
type code struct {
	instructions []instruction
	// start is the frame up to Lua's registers, with room for the upvalues.
	start      []Value
	parameters int
	size       int
	inner      []*code
}

// loadedCompiler returns the compiler for a function from load, whose upvalues are all constants.
func (m *Machine) loadedCompiler(fn *lua.LFunction) *compiler {
	c := m.newCompiler(fn.Proto)
	for _, upvalue := range fn.Upvalues {
		c.upvalues = append(c.upvalues, c.constant(m.fromLua(upvalue.Value())))
	}
	return c
}

func (m *Machine) compileLoaded(fn *lua.LFunction) *code {
	retained := m.retained
	compiled := m.loadedCompiler(fn).compile()
	m.retained = retained // the scripts' own constants do not pile up
	return compiled
}

// maxSteps bounds the time that compiling takes.
const maxSteps = 1 << 14

const tooLong Stop = "is very long"

// prepare does what comes before a function is compiled or inlined.
func (c *compiler) prepare() {
	require(len(c.proto.Code) <= maxSteps, tooLong)
	c.decode()
	c.shortenJumps()
	c.propagate()
	c.inlineCalls()
	c.propagate()
}

func (c *compiler) compile() *code {
	c.prepare()
	for pc, s := range c.steps {
		if s.op == opClosure {
			c.compileInner(pc)
		}
	}
	c.removeDeadMoves()
	return c.assemble()
}

// assemble lays out the frame and the instructions, and puts a charge at the start of the function and of each loop.
func (c *compiler) assemble() *code {
	out := &code{start: make([]Value, c.captured), parameters: int(c.proto.NumParameters), inner: c.inner}
	slots := map[operand]int{}
	for i := range c.steps {
		for _, o := range c.steps[i].inputs() {
			if _, placed := slots[*o]; !placed && c.isConstant(*o) {
				slots[*o], out.start = len(out.start), append(out.start, c.valueOf(*o))
			}
		}
	}
	out.size = len(out.start) + c.registers
	require(out.size <= maxFrame-3, tooLong)
	place := func(o operand) uint16 {
		switch {
		case o >= 0:
			return uint16(len(out.start) + int(o))
		case c.isConstant(o):
			return uint16(slots[o])
		}
		return uint16(^o)
	}

	costBefore := make([]int, len(c.steps)+1)
	for i, s := range c.steps {
		costBefore[i+1] = costBefore[i] + s.cost
	}
	charge := func(from, to int) {
		cost := costBefore[to] - costBefore[from]
		require(cost < 1<<30, tooLong)
		out.instructions = append(out.instructions, instruction{op: opCharge, n: int32(cost)})
	}
	charge(0, len(c.steps))
	starts := make([]int32, len(c.steps))
	for i, s := range c.steps {
		if starts[i] = int32(len(out.instructions)); s.loopEnd > 0 {
			charge(i, s.loopEnd)
		}
		if s.op == opNop {
			continue
		}
		in := instruction{op: s.op, when: s.when, a: place(s.a), b: place(s.b), c: place(s.c), n: int32(s.n)}
		if in.at = c.m.position(s.at); s.op >= opClosure {
			in.c = uint16(s.count)
		}
		out.instructions = append(out.instructions, in)
	}
	isTarget := make([]bool, len(out.instructions))
	for i := range out.instructions {
		if in := &out.instructions[i]; in.op.jumps() {
			in.n = starts[in.n]
			isTarget[in.n] = true
		}
	}
	for i := 1; i < len(out.instructions); i++ {
		if !isTarget[i] {
			out.instructions[i].follow(&out.instructions[i-1])
		}
	}
	return out
}

// follow has arithmetic take the result of the instruction that always comes before it, if that is an operand.
func (in *instruction) follow(before *instruction) {
	switch {
	case in.op < opAdd || in.op > opModulo, before.op > opUnary:
	case in.b == before.a:
		in.op, in.n = in.op-opAdd+opAddToLast, int32(in.c)
	case in.c == before.a && (in.op == opAdd || in.op == opMultiply):
		in.op, in.n = in.op-opAdd+opAddToLast, int32(in.b)
	}
}

// plain undoes [instruction.follow].
func (o op) plain() op {
	if o < opAdd {
		return o - opAddToLast + opAdd
	}
	return o
}

func (m *Machine) position(at problem.Pos) int32 {
	if m.positions[len(m.positions)-1] != at {
		m.positions = append(m.positions, at)
	}
	return int32(len(m.positions) - 1)
}

// jumps reports whether n is where the instruction may go.
func (o op) jumps() bool { return o >= opMoveAndJump && o <= opJump || o >= opForPrepare }

// continues reports whether the next instruction may follow.
func (o op) continues() bool {
	return o != opJump && o != opMoveAndJump && o != opForPrepare && o != opReturn
}
