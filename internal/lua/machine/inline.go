package machine

import "slices"

// This file writes short functions from load into those that call them.

const (
	maxInlinedSteps = 120
	maxInlinedDepth = 3
)

// inlinable returns the steps of a function, with its own calls inlined, or nil if it is no short Lua function.
func (m *Machine) inlinable(f *function) *compiler {
	if f.examined || f.source == nil || f.source.IsG {
		return f.inlined
	}
	f.examined = true // so that a function is not inlined into itself
	if proto := f.source.Proto; proto.IsVarArg != 0 || len(proto.FunctionPrototypes) > 0 || len(proto.Code) > maxInlinedSteps {
		return nil
	}
	c := m.loadedCompiler(f.source)
	c.prepare()
	c.removeUnreachable()
	passesOnAll := slices.ContainsFunc(c.steps, func(s step) bool { return s.op == opReturn && s.count == many })
	if len(c.steps) <= maxInlinedSteps && c.depth < maxInlinedDepth && !passesOnAll {
		f.inlined = c
	}
	return f.inlined
}

// removeUnreachable turns the steps that cannot be reached into opNop. They keep their cost, which errs on the safe side.
func (c *compiler) removeUnreachable() {
	reached := make([]bool, len(c.steps))
	for pending := []int{0}; len(pending) > 0; pending = pending[1:] {
		pc := pending[0]
		if s := &c.steps[pc]; !reached[pc] {
			if reached[pc] = true; s.op.continues() {
				pending = append(pending, pc+1)
			}
			if s.op.jumps() {
				pending = append(pending, s.n)
			}
		}
	}
	for pc := range c.steps {
		if !reached[pc] {
			c.steps[pc].op = opNop
		}
	}
}

// resultCount returns how many results a function always has, or many.
func (c *compiler) resultCount() int {
	count := many
	for _, s := range c.steps {
		if s.op == opReturn && count != many && s.count != count {
			return many
		} else if s.op == opReturn {
			count = s.count
		}
	}
	return count
}

func (c *compiler) inlineCalls() {
	var out []step
	starts := make([]int, len(c.steps)+1)
	for pc := range c.steps {
		starts[pc] = len(out)
		callee := c.calleeToInline(pc)
		if callee == nil || len(out) > maxSteps {
			out = append(out, c.steps[pc])
			continue
		}
		if c.steps[pc].n == many {
			c.fixResults(pc, callee.resultCount())
		}
		out = c.appendBody(out, c.steps[pc], callee)
	}
	starts[len(c.steps)] = len(out)
	renumber(out, starts)
	c.steps = out
}

// renumber corrects the jumps and loops of steps that have moved. starts has the new index of each, and then of the end.
func renumber(steps []step, starts []int) {
	for _, pc := range starts[:len(starts)-1] {
		s := &steps[pc]
		if s.op.jumps() {
			s.n = starts[s.n]
		}
		if s.loopEnd > 0 {
			s.loopEnd = starts[s.loopEnd]
		}
	}
}

func (c *compiler) calleeToInline(pc int) *compiler {
	s := &c.steps[pc]
	if s.op != opCall || s.count == many || !c.isConstant(s.b) || !c.valueOf(s.b).is(tagFunction) {
		return nil
	}
	callee := c.m.inlinable(c.m.functions.all[c.valueOf(s.b).index()])
	if callee == nil || int(s.a)+1+callee.registers > maxRegisters || s.n == many && callee.resultCount() == many {
		return nil
	}
	return callee
}

// appendBody appends the steps that stand for a call. The callee's registers begin where the arguments are.
func (c *compiler) appendBody(out []step, call step, callee *compiler) []step {
	base := call.a + 1
	c.registers, c.depth = max(c.registers, int(base)+callee.registers), max(c.depth, callee.depth+1)
	out = append(out, step{cost: call.cost, loopEnd: call.loopEnd})
	for i := call.count; i < int(callee.proto.NumParameters); i++ {
		out = append(out, step{op: opMove, a: base + operand(i), b: c.constant(Nil)})
	}
	starts, exits := make([]int, len(callee.steps)+1), []int{}
	for pc, s := range callee.steps {
		starts[pc] = len(out)
		for _, o := range []*operand{&s.a, &s.b, &s.c} {
			if *o >= 0 {
				*o += base
			} else {
				*o = c.constant(callee.valueOf(*o))
			}
		}
		if s.op != opReturn {
			out = append(out, s)
			continue
		}
		out = append(out, step{cost: s.cost, loopEnd: s.loopEnd})
		for i := range call.n {
			move := step{op: opMove, a: call.a + operand(i), b: s.a + operand(i)}
			if i >= s.count {
				move.b = c.constant(Nil)
			}
			out = append(out, move)
		}
		if slices.ContainsFunc(callee.steps[pc+1:], func(s step) bool { return s.op != opNop }) {
			out, exits = append(out, step{op: opJump}), append(exits, len(out))
		}
	}
	starts[len(callee.steps)] = len(out)
	renumber(out, starts)
	for _, exit := range exits {
		out[exit].n = len(out)
	}
	return out
}
