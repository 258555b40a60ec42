package machine

import (
	"math"
	"unsafe"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/luanum"
)

// frame has a running function's registers. Those beyond its code's size belong to the functions that it calls.
type frame [maxFrame]Value

const mask = maxFrame - 1

const tooMany Stop = "passes very many values at once"

// run runs a compiled function. Its results are in its frame, which the next call overwrites.
func (m *Machine) run(f *function, args []Value) []Value {
	require(m.depth < maxDepth, tooDeep)
	c, base := f.code, m.top
	m.reserve(c.size)
	m.depth++
	r := (*frame)(m.stack[base:])
	if copy(r[:], c.start); len(f.captured) > 0 {
		copy(r[:], f.captured)
	}
	for i := range c.parameters {
		r[(len(c.start)+i)&mask] = argument(args, i)
	}
	end := 0 // of the values that the last instruction left, if they were many
	for pc := 0; ; {
		pc = m.compute(c.instructions, pc, r)
		in := &c.instructions[pc]
		pc++
		m.at = in.at
		switch a := int(in.a); in.op {
		case opCall:
			if in.count() == many {
				m.chargeSampled(spreadWork(end - a - 1))
			} else {
				end = a + 1 + in.count()
			}
			m.top = base + max(c.size, end)
			end = r.place(a, int(in.n), m.call(r[in.b&mask], r[a+1:end]))
		case opReturn:
			if in.count() == many {
				m.chargeSampled(spreadWork(end - a))
			} else {
				end = a + in.count()
			}
			m.top = base
			m.depth--
			return r[a:end]
		case opVarargs:
			end = r.place(a, int(in.n), args[min(c.parameters, len(args)):])
		case opIterate:
			if r.place(a+3, in.count(), m.call(r[a], r[a+1:a+3])); r[a+3] != Nil {
				r[a+2], pc = r[a+3], int(in.n)
			}
		case opClosure:
			var closure *function
			closure, r[a] = m.newFunction()
			closure.code = c.inner[in.n]
			m.charge(0, in.count()*cellBytes)
		default:
			if m.operate(in, r) {
				pc = int(in.n)
			}
		}
	}
}

// place puts so many values, or all, in the registers from one on, and returns the register after them.
func (r *frame) place(at, count int, values []Value) int {
	if count == many {
		count = len(values)
		require(at+count <= maxFrame, tooMany)
	}
	for i := range count { // values in this frame are never below at
		r[(at+i)&mask] = argument(values, i)
	}
	return at + count
}

// compute runs instructions from pc on while they are the common cases, and returns the index of the first that is not.
func (m *Machine) compute(instructions []instruction, pc int, r *frame) int {
	numbers := (*[maxFrame]float64)(unsafe.Pointer(r)) // the same registers, which the compiler then loads as floats
	_, _ = numbers[0], r[0]                            // one check for nil, not one in each instruction
	// last is what the instruction before has left in its A, if that is of the form A = B op C.
	last := numbers[instructions[max(pc-1, 0)].a&mask]
	for {
		in := &instructions[pc]
		a, b, c := in.a&mask, in.b&mask, in.c&mask
		pc++
		switch in.op {
		case opAdd:
			last = numbers[b] + numbers[c]
		case opSubtract:
			last = numbers[b] - numbers[c]
		case opMultiply:
			last = float64(numbers[b] * numbers[c])
		case opDivide:
			last = float64(numbers[b] / numbers[c])
		case opModulo:
			last = luanum.Mod(numbers[b], numbers[c])
		case opAddToLast:
			last += numbers[in.n&mask]
		case opSubtractFromLast:
			last -= numbers[c]
		case opMultiplyLast:
			last = float64(last * numbers[in.n&mask])
		case opDivideLast:
			last = float64(last / numbers[c])
		case opModuloOfLast:
			last = luanum.Mod(last, numbers[c])
		case opPower:
			if !r[b].isNumber() || !r[c].isNumber() {
				return pc - 1
			}
			last = geom.Pow(numbers[b], numbers[c])
		case opUnary: // each gives NaN for NaN
			last = m.functions.all[r[c].index()].unary(numbers[b])
		case opMove:
			r[a] = r[b]
			continue
		case opMoveAndJump:
			r[a], pc = r[b], int(in.n)
			continue
		case opJump:
			pc = int(in.n)
			continue
		case opNot:
			r[a] = boolean(!r[b].truthy())
			continue
		case opTest:
			if r[b].truthy() == in.when {
				pc = int(in.n)
			}
			continue
		case opEqual:
			x, y := r[b], r[c]
			if x.is(tagText) || x.is(tagTable) {
				return pc - 1
			} else if (x.float() == y.float() || x == y && !x.isNumber()) == in.when {
				pc = int(in.n)
			}
			continue
		case opLess, opLessOrEqual:
			x, y := numbers[b], numbers[c]
			if !r[b].isNumber() || !r[c].isNumber() {
				return pc - 1
			} else if (x < y || in.op == opLessOrEqual && x == y) == in.when {
				pc = int(in.n)
			}
			continue
		case opGet:
			var v Value
			if m.at = in.at; r[b].isTarget() {
				v = m.field(r[c]).Read(r[b])
			} else {
				v = m.index(r[b], r[c])
			}
			r[a], last = v, v.float()
			continue
		case opCharge:
			m.charge(int(in.n), 0)
			continue
		case opForLoop:
			limit, step := r[(a+1)&mask].float(), r[(a+2)&mask].float()
			if i := numbers[a] + step; step > 0 && i <= limit || step <= 0 && i >= limit {
				numbers[a], numbers[(a+3)&mask], pc = i+0, i+0, int(in.n)
			}
			continue
		case opIterate:
			list, at := r[(a+1)&mask], numbers[(a+2)&mask]
			if r[a] != m.nextItem || !list.is(tagTable) || in.count() > 2 {
				return pc - 1
			}
			items := m.tables.all[list.index()].items
			if !(at >= 0 && at < float64(len(items))) || items[int(at)] == Nil {
				return pc - 1
			}
			i := Value(math.Float64bits(float64(int(at) + 1)))
			r[(a+2)&mask], r[(a+3)&mask], r[(a+4)&mask], pc = i, i, items[int(at)], int(in.n)
			continue
		default:
			return pc - 1
		}
		if math.IsNaN(last) || Value(math.Float64bits(last)) == negativeZero {
			return pc - 1
		}
		numbers[a] = last
	}
}

// operate runs an instruction that needs only the frame, and reports whether it jumps.
func (m *Machine) operate(in *instruction, r *frame) bool {
	switch a, b, c := &r[in.a&mask], r[in.b&mask], r[in.c&mask]; in.op {
	case opMin:
		*a = lesser(b, c)
	case opMax:
		*a = greater(b, c)
	case opUnary:
		*a = Number(m.functions.all[c.index()].unary(number(b)))
	case opNegate:
		*a = m.negate(b)
	case opLength:
		*a = m.lengthOf(b)
	case opEqual:
		return m.equal(b, c) == in.when
	case opLess, opLessOrEqual:
		return m.less(b, c, in.op == opLessOrEqual) == in.when
	case opClear:
		r.place(int(in.a), int(in.n), nil)
	case opSet:
		m.assign(*a, b, c)
	case opNewCell:
		_, *a = m.newTable()
	case opSetCell:
		setCell(m.table(*a), b)
	case opCapture:
		closure := m.functions.all[a.index()]
		closure.captured = append(closure.captured, b)
	case opForPrepare:
		number(r[in.a+1])
		*a = Number(number(*a) - number(r[in.a+2]) + 0)
		return true
	default:
		*a = m.arithmetic(in.op.plain(), b, c)
	}
	return false
}

// setCell assigns to a local that a closure shares. The interpreter's code keeps it as the first item of a table.
func setCell(cell *table, v Value) { cell.items = append(cell.items[:0], v) }
