package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/lua/scalar"
)

// native is a function in Go. Its results need last only until the next call.
type native func(m *Machine, args []Value) []Value

// function is a Lua function, a native one, or an iterator from pairs.
type function struct {
	// source is the interpreter's function, if it is from load. A Lua one is compiled when it is first called.
	source *lua.LFunction
	code   *code
	// captured has the upvalues that are not constants of the code.
	captured []Value
	// inlined, once it has been examined, is what [Machine.inlinable] returns.
	inlined  *compiler
	examined bool

	native native
	// op, if not opNop, is the instruction that does the work of native. For opUnary, that is to apply unary.
	op    op
	unary func(float64) float64

	traversal
}

// NewFunction returns a function that has one result. Unlike other values, it lasts as long as the [Field] that made it.
func (m *Machine) NewFunction(call func(args []Value) Value) Value {
	f := &function{native: func(m *Machine, args []Value) []Value { return m.returns(call(args)) }}
	return tagged(tagFunction, m.functions.keep(f))
}

// newFunction returns a function for the running call to fill in.
func (m *Machine) newFunction() (*function, Value) {
	m.charge(closureCost, closureBytes)
	f, i := m.functions.take()
	f.code, f.captured = nil, f.captured[:0]
	return f, tagged(tagFunction, i)
}

// call calls a function. Its arguments must be below m.top, and its results be copied before the next call.
func (m *Machine) call(callee Value, args []Value) []Value {
	if !callee.is(tagFunction) {
		return m.callTable(callee, args)
	}
	switch f := m.functions.all[callee.index()]; {
	case f.code != nil:
		return m.run(f, args)
	case f.native != nil:
		return f.native(m, args)
	case f.source == nil:
		return m.advance(&f.traversal)
	case f.source.IsG:
		return m.callLibrary(f.source, args)
	default:
		f.code = m.compileLoaded(f.source)
		return m.run(f, args)
	}
}

// callTable calls the __call of a table.
func (m *Machine) callTable(callee Value, args []Value) []Value {
	handler := m.metamethod(callee, "__call")
	require(handler.is(tagFunction), fails)
	all := m.reserve(1 + len(args))
	all[0] = callee
	copy(all[1:], args)
	results := m.call(handler, all)
	m.top -= len(all)
	return results
}

// callWith calls a function with some arguments, and returns its first result.
func (m *Machine) callWith(callee Value, args ...Value) Value {
	m.charge(callCost, 0)
	stacked := m.reserve(len(args))
	copy(stacked, args)
	result := argument(m.call(callee, stacked), 0)
	m.top -= len(args)
	return result
}

const tooDeep Stop = "nests its calls very deeply"

// reserve raises m.top, and returns the values that it has passed.
func (m *Machine) reserve(count int) []Value {
	m.top += count
	require(m.top <= maxStack, tooDeep)
	return m.stack[m.top-count : m.top]
}

func (m *Machine) returns(values ...Value) []Value {
	m.results = append(m.results[:0], values...)
	return m.results
}

// callLibrary calls one of the interpreter's Go functions. That is safe if only scalars go in and out.
func (m *Machine) callLibrary(fn *lua.LFunction, args []Value) []Value {
	const needsInterpreter Stop = "calls pcall, or another of Lua's functions that takes or gives more than numbers and text"
	converted := make([]lua.LValue, 0, 8)
	for _, arg := range args {
		if arg.isNumber() {
			converted = append(converted, m.state.Number(arg.float()))
			continue
		}
		require(arg.is(tagLiteral) || arg.is(tagText), needsInterpreter)
		v, _ := scalar.ToLua(m.Export(arg, 0))
		converted = append(converted, v)
	}
	results, err := m.state.CallAll(fn, converted)
	require(err == nil, fails)
	m.results = m.results[:0]
	for _, result := range results {
		require(result.Type() <= lua.LTString, needsInterpreter)
		m.results = append(m.results, m.fromLua(result))
	}
	return m.results
}
