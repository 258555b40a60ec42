package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// NewTable returns a table with room for so many list items and other fields, and charges the running call for them.
func (s *State) NewTable(items, fields int) *lua.LTable {
	s.Charge(items+fields*callCost, items*itemBytes+fields*fieldBytes)
	return s.emptyTable(items, fields)
}

// emptyTable charges for the table alone. Without some room of each sort, gopher-lua would make room
// for 32 entries when the first is stored.
func (s *State) emptyTable(items, fields int) *lua.LTable {
	s.Charge(callCost, tableBytes+min(fields, 1)*hashBytes)
	if fields == 0 {
		items = max(items, 1)
	}
	return s.L.CreateTable(items, max(fields, 1))
}

// filler returns the function that stores a batch of a constructor's entries.
func filler(batch *bytecode.Batch) lua.LValue {
	return native(func(s *State) int {
		table, _ := s.L.Get(1).(*lua.LTable)
		next := 2
		if batch.First {
			table, next = s.emptyTable(batch.Items, batch.Fields), 1
			s.Charge(0, (batch.Items+batch.Fields)*itemBytes) // the room is taken even if the values are nil
			if !s.frozen {
				s.origins[table] = &origin{constructor: batch.Constructor}
			}
		}
		for _, entry := range batch.Entries {
			switch {
			case entry.Spread:
				for key := entry.Key.(lua.LNumber); next <= s.L.GetTop(); key, next = key+1, next+1 {
					s.putComputed(table, key, s.L.Get(next), entry.Line)
				}
			case entry.Key == nil:
				s.putComputed(table, s.L.Get(next), s.L.Get(next+1), entry.Line)
				next += 2
			default:
				s.put(table, entry.Key, s.L.Get(next))
				next++
			}
		}
		s.L.Push(table)
		return 1
	})
}

// putComputed stores an entry of a constructor whose key was not known when it was compiled.
func (s *State) putComputed(table *lua.LTable, key, value lua.LValue, line int) {
	s.put(table, key, value)
	if !s.frozen {
		o := s.origins[table]
		s.note(o, key, func() problem.Pos { return problem.Pos{File: o.constructor.File, Line: line} })
	}
}

// set is object[key] = value.
func set(s *State) int {
	object, key, value := s.L.Get(1), s.L.Get(2), s.L.Get(3)
	for range lua.MaxTableGetLoop {
		table, isTable := object.(*lua.LTable)
		handler := metamethod(object, "__newindex")
		switch {
		case isTable && (handler == lua.LNil || table.RawGet(key) != lua.LNil):
			s.store(table, key, value)
			return 0
		case handler == lua.LNil:
			s.refuse("index", 0, object)
		case handler.Type() == lua.LTFunction:
			s.call(handler, object, key, value)
			return 0
		}
		s.Charge(callCost+textSteps(key), 0)
		object = handler
	}
	s.Raise(endlessChain)
	return 0
}

// store is a raw write on behalf of a script.
func (s *State) store(table *lua.LTable, key, value lua.LValue) {
	o := s.checkWritable(table, key)
	s.put(table, key, value)
	if o != nil && o.constructor != nil {
		s.note(o, key, s.Caller)
	}
}

// put is a raw write that is charged for.
func (s *State) put(table *lua.LTable, key, value lua.LValue) {
	if index, ok := listIndex(key); ok {
		s.putItem(table, index, value)
		return
	}
	if number, ok := key.(lua.LNumber); key == lua.LNil || ok && math.IsNaN(float64(number)) {
		s.Raise("table index is %s", s.Text(key))
	}
	s.Charge(1+textSteps(key), 0)
	switch isNew := table.RawGet(key) == lua.LNil; {
	case isNew && value == lua.LNil:
		return
	case isNew:
		s.Charge(callCost, fieldBytes)
	case value == lua.LNil:
		s.order.removedFrom(table)
	}
	table.RawSet(key, value)
}

// putItem never leaves nil at the end of a table's array, where it would slow every "#".
func (s *State) putItem(table *lua.LTable, index int, value lua.LValue) {
	switch length := table.Len(); {
	case index > length && value == lua.LNil:
	case index > length: // gopher-lua fills the gap
		s.Charge(1+(index-length)/4, min(index-length, math.MaxInt32/itemBytes)*itemBytes)
		table.RawSetInt(index, value)
	case index == length && value == lua.LNil:
		table.Remove(index)
		for index--; index > 0 && table.RawGetInt(index) == lua.LNil; index-- {
			table.Remove(index)
		}
	default:
		table.RawSetInt(index, value)
	}
}

// listIndex reports whether gopher-lua keeps key in a table's array.
func listIndex(key lua.LValue) (int, bool) {
	number, ok := key.(lua.LNumber)
	if !ok || !(number >= 1 && number < lua.LNumber(lua.MaxArrayIndex)) {
		return 0, false
	}
	return int(number), lua.LNumber(int(number)) == number
}

// Set writes to a table that a Go function has made, and charges the running call for it.
func (s *State) Set(table *lua.LTable, key, value lua.LValue) { s.put(table, key, value) }
