package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/lua/vm"
)

// This file brings in what scripts made during load. None of it can change any more.

// loadedTable is the part of a [table] that only one from load has. Only such a table can be a metatable.
type loadedTable struct {
	frozen bool
	// hasNegativeZero is whether its key 0 is really -0, so that its keys cannot be listed.
	hasNegativeZero bool
	source          *lua.LTable // until its entries have been copied
	// index and newIndex are its __index and __newindex, and ancestors counts the tables that the first leads to.
	index, newIndex Value
	ancestors       int
}

// fromLua converts a scalar, or anything from load.
func (m *Machine) fromLua(v lua.LValue) Value {
	switch v := v.(type) {
	case *lua.LNilType:
		return Nil
	case lua.LBool:
		return boolean(bool(v))
	case lua.LNumber:
		return Number(float64(v))
	case lua.LString:
		return m.text(string(v))
	}
	converted, known := m.loaded[v]
	if known {
		return converted
	}
	switch v := v.(type) {
	case *lua.LTable:
		converted = tagged(tagTable, m.tables.keep(&table{loadedTable: loadedTable{frozen: true, source: v}}))
	case *lua.LFunction:
		f := m.natives[v]
		f.source = v
		converted = tagged(tagFunction, m.functions.keep(&f))
	default:
		converted = tagged(tagUserData, len(m.loaded))
	}
	m.loaded[v] = converted
	return converted
}

// load copies a table's entries. The tables among them are copied when they are used.
func (m *Machine) load(t *table) {
	source, retained := t.source, m.retained
	keys := vm.KeysAsWritten(source)
	t.source = nil
	for _, key := range keys {
		converted := m.fromLua(key)
		if converted == negativeZero {
			converted, t.hasNegativeZero = 0, true
		}
		t.put(converted, m.fromLua(vm.RawGet(source, key)))
	}
	t.gaps, t.changes = t.gaps || vm.HasProxy(source), len(keys)+source.Len()+m.state.KeysLost(source)
	index := source.RawGetString("__index")
	t.index, t.newIndex, t.ancestors = m.fromLua(index), m.fromLua(source.RawGetString("__newindex")), len(vm.Ancestry(index))
	m.retained = retained // the scripts' own data does not pile up
	if metatable, ok := vm.Metatable(source).(*lua.LTable); ok {
		t.metatable = m.table(m.fromLua(metatable))
	}
}
