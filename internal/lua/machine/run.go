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
	copy(r[:], c.start)
	copy(r[:], f.captured)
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
	for {
		in := &instructions[pc]
		a, b, c := in.a&mask, in.b&mask, in.c&mask
		pc++
		switch in.op {
		case opAdd:
			if n := numbers[b] + numbers[c]; !math.IsNaN(n) {
				r[a] = computed(n)
				continue
			}
		case opSubtract:
			if n := numbers[b] - numbers[c]; !math.IsNaN(n) {
				r[a] = computed(n)
				continue
			}
		case opMultiply:
			if n := float64(numbers[b] * numbers[c]); !math.IsNaN(n) {
				r[a] = computed(n)
				continue
			}
		case opDivide:
			if n := float64(numbers[b] / numbers[c]); !math.IsNaN(n) {
				r[a] = computed(n)
				continue
			}
		case opModulo:
			if n := luanum.Mod(numbers[b], numbers[c]); !math.IsNaN(n) {
				r[a] = Value(math.Float64bits(n))
				continue
			}
		case opPower:
			if x, y := r[b], r[c]; x.isNumber() && y.isNumber() {
				r[a] = Number(geom.Pow(x.float(), y.float()))
				continue
			}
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
			if x := r[b]; !x.is(tagText) && !x.is(tagTable) {
				if y := r[c]; (x.float() == y.float() || x == y && !x.isNumber()) == in.when {
					pc = int(in.n)
				}
				continue
			}
		case opLess:
			if x, y := r[b], r[c]; x.isNumber() && y.isNumber() {
				if x.float() < y.float() == in.when {
					pc = int(in.n)
				}
				continue
			}
		case opLessOrEqual:
			if x, y := r[b], r[c]; x.isNumber() && y.isNumber() {
				if x.float() <= y.float() == in.when {
					pc = int(in.n)
				}
				continue
			}
		case opGet:
			m.at = in.at
			if object, key := r[b], r[c]; object.isTarget() {
				r[a] = m.field(key).Read(object)
			} else {
				r[a] = m.index(object, key)
			}
			continue
		case opCharge:
			m.charge(int(in.n), 0)
			continue
		case opForLoop:
			limit, step := r[(a+1)&mask].float(), r[(a+2)&mask].float()
			if i := numbers[a] + step; step > 0 && i <= limit || step <= 0 && i >= limit {
				r[a], r[(a+3)&mask], pc = computed(i), computed(i), int(in.n)
			}
			continue
		case opIterate:
			if list := r[(a+1)&mask]; r[a] == m.nextItem && list.is(tagTable) && in.count() <= 2 {
				items, last := m.tables.all[list.index()].items, r[(a+2)&mask].float()
				if last >= 0 && last < float64(len(items)) && items[int(last)] != Nil {
					i := computed(float64(int(last) + 1))
					r[(a+2)&mask], r[(a+3)&mask], r[(a+4)&mask], pc = i, i, items[int(last)], int(in.n)
					continue
				}
			}
		}
		return pc - 1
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
		*a = m.arithmetic(in.op, b, c)
	}
	return false
}

// setCell assigns to a local that a closure shares. The interpreter's code keeps it as the first item of a table.
func setCell(cell *table, v Value) { cell.items = append(cell.items[:0], v) }
