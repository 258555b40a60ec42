package machine

import (
	"math/big"

	"github.com/terrarium/terrarium/internal/lua/vm"
)

// maxRegisters is more than a function has in the interpreter.
const maxRegisters = 256

// destination returns the first step from an index on that does something, going through jumps. It does not pass
// the start of a loop, where the loop is charged.
func (c *compiler) destination(pc int) int {
	for s := &c.steps[pc]; s.loopEnd == 0 && (s.op == opNop || s.op == opJump); s = &c.steps[pc] {
		if pc++; s.op == opJump {
			pc = s.n
		}
	}
	return pc
}

// shortenJumps makes the move of a constant skip the tests of it that follow, as in `a < b and 1 or 2`.
func (c *compiler) shortenJumps() {
	for pc := range c.steps {
		s := &c.steps[pc]
		if s.op != opMove && s.op != opMoveAndJump || !c.isConstant(s.b) {
			continue
		}
		next := pc + 1
		if s.op == opMoveAndJump {
			next = s.n
		}
		for {
			next = c.destination(next)
			test := &c.steps[next]
			if test.op != opTest || test.b != s.a || test.loopEnd > 0 {
				break
			}
			if next++; test.when == c.valueOf(s.b).truthy() {
				next = test.n
			}
			s.op, s.n = opMoveAndJump, next
		}
	}
}

// propagate has steps read from where a register was copied from, and works out what is then constant. The interpreter's
// code calls Go functions for "%", for assignments and for math; with their function known, those become single steps.
func (c *compiler) propagate() {
	isTarget := make([]bool, len(c.steps))
	for _, s := range c.steps {
		if s.op.jumps() {
			isTarget[s.n] = true
		}
	}
	copies := map[operand]operand{}
	origin := func(o operand) operand {
		if from, ok := copies[o]; ok {
			return from
		}
		return o
	}
	for pc := range c.steps {
		if isTarget[pc] {
			clear(copies)
		}
		s := &c.steps[pc]
		for _, o := range s.inputs() {
			*o = origin(*o)
		}
		switch s.op {
		case opGet:
			c.foldLookup(s)
		case opCall:
			c.foldCall(pc, origin)
		}
		first, last := s.mayWrite()
		for to, from := range copies {
			if to >= first && to <= last || from >= first && from <= last {
				delete(copies, to)
			}
		}
		if s.op == opMove && s.b != s.a {
			copies[s.a] = s.b
		}
	}
}

// foldLookup reads a constant key of a table from load.
func (c *compiler) foldLookup(s *step) {
	if !c.isConstant(s.b) || !c.isConstant(s.c) || !c.valueOf(s.b).is(tagTable) {
		return
	}
	object, key := c.valueOf(s.b), c.valueOf(s.c)
	if value, handler := c.m.lookup(object, key); handler == Nil {
		s.op, s.b, s.cost = opMove, c.constant(value), s.cost+c.m.lookupCost(c.m.table(object), key)
	}
}

// foldCall replaces the call of a native function with its instruction, if it has one.
func (c *compiler) foldCall(pc int, origin func(operand) operand) {
	s := &c.steps[pc]
	if !c.isConstant(s.b) || !c.valueOf(s.b).is(tagFunction) {
		return
	}
	folded := step{op: c.m.functions.all[c.valueOf(s.b).index()].op, a: s.a, b: origin(s.a + 1), c: origin(s.a + 2), at: s.at, cost: s.cost, loopEnd: s.loopEnd}
	arguments := 2
	switch folded.op {
	case opNop:
		return
	case opSet:
		arguments, folded.a, folded.b, folded.c = 3, folded.b, folded.c, origin(s.a+3)
	case opUnary:
		arguments, folded.c = 1, s.b
	case opMove:
		arguments = 1
	}
	if s.count != arguments || s.n > 1 {
		return
	}
	if s.n == many {
		c.fixResults(pc, 1)
	}
	*s = folded
}

// fixResults tells a call that gives all its results, and the step after it that takes them, how many there are.
func (c *compiler) fixResults(pc, count int) {
	s, next := &c.steps[pc], &c.steps[pc+1]
	if s.n, next.count = count, int(s.a-next.a)+count; next.op == opCall {
		next.count-- // its A is the function
	}
	next.cost += spreadWork(next.count) * vm.MeanGap
}

// compileInner compiles the function that a step makes. What it would capture of constants becomes its own constants.
func (c *compiler) compileInner(pc int) {
	s := &c.steps[pc]
	inner := c.m.newCompiler(c.proto.FunctionPrototypes[s.n])
	captures := c.steps[pc+1:][:inner.proto.NumUpvalues]
	inner.upvalues = make([]operand, len(captures))
	for i, capture := range captures {
		if !c.isConstant(capture.b) {
			inner.upvalues[i] = ^operand(inner.captured)
			inner.captured++
		}
	}
	for i, capture := range captures {
		if c.isConstant(capture.b) {
			inner.upvalues[i], captures[i].op = inner.constant(c.valueOf(capture.b)), opNop
		}
	}
	s.n, c.inner = len(c.inner), append(c.inner, inner.compile())
}

// mayWrite returns the range of registers that a step may change.
func (s *step) mayWrite() (first, last operand) {
	switch {
	case s.op == opCall, s.op == opVarargs, s.op >= opForPrepare:
		return s.a, maxRegisters
	case s.op == opClear:
		return s.a, s.a + operand(s.n) - 1
	case s.op > opNop && s.op <= opMoveAndJump, s.op == opNewCell, s.op == opClosure:
		return s.a, s.a
	}
	return 0, -1
}

// readsInPlace returns the range of registers that a step reads besides its inputs.
func (s *step) readsInPlace() (first, last operand) {
	switch {
	case s.op == opCall && s.count == many:
		return s.a + 1, maxRegisters
	case s.op == opCall:
		return s.a + 1, s.a + operand(s.count)
	case s.op == opReturn && s.count == many:
		return s.a, maxRegisters
	case s.op == opReturn:
		return s.a, s.a + operand(s.count) - 1
	case s.op >= opForPrepare:
		return s.a, s.a + 2
	case s.op == opSetCell, s.op == opCapture:
		return s.a, s.a
	}
	return 0, -1
}

// removeDeadMoves removes the moves to registers that are not read afterwards.
func (c *compiler) removeDeadMoves() {
	live := make([]big.Int, len(c.steps)+1) // a bit for each register that may be read, from that step on
	after := func(pc int) *big.Int {
		s, set := &c.steps[pc], new(big.Int)
		if s.op.continues() {
			set.Set(&live[pc+1])
		}
		if s.op.jumps() {
			set.Or(set, &live[s.n])
		}
		return set
	}
	for changed := true; changed; {
		changed = false
		for pc := len(c.steps) - 1; pc >= 0; pc-- {
			if before := c.steps[pc].liveBefore(after(pc)); before.Cmp(&live[pc]) != 0 {
				live[pc].Set(before)
				changed = true
			}
		}
	}
	for pc := range c.steps {
		switch s := &c.steps[pc]; {
		case !s.isDeadMove(after(pc)):
		case s.op == opMove:
			s.op = opNop
		default:
			s.op = opJump
		}
	}
	for pc := len(c.steps) - 1; pc >= 0; pc-- {
		s := &c.steps[pc]
		if s.op.jumps() {
			s.n = c.destination(s.n)
		}
		if s.op == opJump && s.n > pc && s.n == c.destination(pc+1) {
			s.op = opNop
		}
	}
}

func (s *step) isDeadMove(liveAfter *big.Int) bool {
	return (s.op == opMove || s.op == opMoveAndJump) && liveAfter.Bit(int(s.a)) == 0
}

// liveBefore turns the registers that may be read after a step into those that may be read from it on.
func (s *step) liveBefore(live *big.Int) *big.Int {
	if s.isDeadMove(live) {
		return live
	}
	mark := func(first, last operand, bit uint) {
		for r := max(first, 0); r <= last; r++ {
			live.SetBit(live, int(r), bit)
		}
	}
	first, last := s.mayWrite() // what it does not write of these are temporaries that have ended
	mark(first, min(last, operand(live.BitLen())), 0)
	first, last = s.readsInPlace()
	mark(first, last, 1)
	for _, o := range s.inputs() {
		mark(*o, *o, 1)
	}
	return live
}
