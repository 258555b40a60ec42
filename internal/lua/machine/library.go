package machine

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// openLibrary lists the Go functions that the machine has its own version of: those that are called often, or that take
// tables. Each does the usual cases only. Any other is the interpreter's, by way of callLibrary.
func (m *Machine) openLibrary() {
	m.natives = map[lua.LValue]function{
		vm.Operators.Set:       {native: assign, op: opSet},
		vm.Operators.SetCell:   {native: assignCell},
		vm.Operators.Concat:    {native: func(m *Machine, args []Value) []Value { return m.returns(m.join(args, "")) }},
		vm.Operators.Mod:       arithmetic(opModulo),
		vm.Operators.Pow:       arithmetic(opPower),
		vm.Operators.LoopBound: {native: func(_ *Machine, args []Value) []Value { return args }, op: opMove}, // opForPrepare checks it
		vm.Operators.Closure:   {native: func(*Machine, []Value) []Value { return nil }},
		vm.NextItem:            {native: nextItem},
	}
	add := func(name string, f function) {
		found := lua.LValue(m.state.L.G.Global)
		for key := range strings.SplitSeq(name, ".") {
			found = found.(*lua.LTable).RawGetString(key)
		}
		m.natives[found] = f
	}
	for name, f := range map[string]native{
		"assert": assert, "print": func(*Machine, []Value) []Value { panic(Stop("calls print")) },
		"select": selectArguments, "setmetatable": setMetatable, "type": typeOf,
		"ipairs": ipairs, "next": next, "pairs": pairs, "unpack": unpack,
		"table.concat": tableConcat, "table.insert": tableInsert, "table.remove": tableRemove, "table.sort": tableSort,
		"math.fmod": fmod, "math.random": random,
	} {
		add(name, function{native: f})
	}
	add("math.min", function{native: extreme(lesser), op: opMin})
	add("math.max", function{native: extreme(greater), op: opMax})
	for name, f := range vm.UnaryMath {
		add("math."+name, function{op: opUnary, unary: f.Apply, native: func(m *Machine, args []Value) []Value {
			return m.returns(Number(f.Apply(number(argument(args, 0)))))
		}})
	}
	for name, f := range vm.BinaryMath {
		add("math."+name, function{native: func(m *Machine, args []Value) []Value {
			return m.returns(Number(f(number(argument(args, 0)), number(argument(args, 1)))))
		}})
	}
	m.nextItem, m.textMetatable = m.fromLua(vm.NextItem), m.fromLua(m.state.L.GetMetatable(lua.LString("")))
}

// number returns the number that v must be.
func number(v Value) float64 {
	require(v.isNumber(), fails)
	return v.float()
}

// integerOr returns the small whole number that v must be, or a fallback if it is nil.
func integerOr(v Value, fallback int) int {
	if v == Nil {
		return fallback
	}
	n := number(v)
	require(n > -1<<24 && n < 1<<24 && float64(int(n)) == n, fails)
	return int(n)
}

func assign(m *Machine, args []Value) []Value {
	m.assign(args[0], args[1], args[2])
	return nil
}

func assignCell(m *Machine, args []Value) []Value {
	if cell := m.table(args[0]); !cell.frozen {
		setCell(cell, args[1])
	} else {
		require(argument(cell.items, 0) == args[1] && !args[1].isNaN(), fails)
	}
	return nil
}

func arithmetic(o op) function {
	return function{op: o, native: func(m *Machine, args []Value) []Value { return m.returns(m.arithmetic(o, args[0], args[1])) }}
}

// filler returns the function that stores a batch of a constructor's entries.
func filler(m *Machine, batch *bytecode.Batch) native {
	keys := make([]Value, len(batch.Entries))
	for i, e := range batch.Entries {
		if e.Key != nil {
			keys[i] = m.fromLua(e.Key)
		}
	}
	return func(m *Machine, args []Value) []Value {
		var t *table
		var made Value
		if batch.First {
			t, made = m.newTable()
			m.charge(0, (batch.Items+batch.Fields)*visitBytes)
		} else {
			t, made, args = m.table(args[0]), args[0], args[1:]
		}
		for i := range batch.Entries {
			switch e := &batch.Entries[i]; {
			case e.Spread:
				for j, v := range args {
					m.store(t, Number(keys[i].float()+float64(j)), v)
				}
			case e.Key == nil:
				m.store(t, args[0], args[1])
				args = args[2:]
			default:
				m.store(t, keys[i], args[0])
				args = args[1:]
			}
		}
		return m.returns(made)
	}
}

func assert(_ *Machine, args []Value) []Value {
	require(argument(args, 0).truthy(), fails)
	return args
}

func selectArguments(m *Machine, args []Value) []Value {
	which := argument(args, 0)
	if which.is(tagText) && m.content(which) == "#" {
		return m.returns(Number(float64(len(args) - 1)))
	}
	first := integerOr(which, 0)
	if first < 0 {
		first += len(args)
	}
	require(first >= 1, fails)
	return args[min(first, len(args)):]
}

func setMetatable(m *Machine, args []Value) []Value {
	t, metatable := m.table(argument(args, 0)), m.table(argument(args, 1))
	require(metatable.frozen && t.metatable == nil, "makes a metatable as it runs, or replaces one")
	t.willChange()
	m.charge(proxyCost, proxyBytes)
	t.metatable, t.gaps = metatable, t.gaps || metatable.get(m.text("__len")) != Nil // which costs as gaps do
	return args[:1]
}

func typeOf(m *Machine, args []Value) []Value {
	require(len(args) > 0, fails)
	t := lua.LTUserData
	switch v := args[0]; {
	case v.isNumber():
		t = lua.LTNumber
	case v == Nil:
		t = lua.LTNil
	case v.is(tagLiteral):
		t = lua.LTBool
	case v.is(tagText):
		t = lua.LTString
	case v.is(tagTable):
		t = lua.LTTable
	case v.is(tagFunction):
		t = lua.LTFunction
	}
	return m.returns(m.text(t.String()))
}
