package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// NewTable returns a table with room for so many list items and other fields, and charges the running call for them.
func (s *State) NewTable(items, fields int) *lua.LTable {
	s.Charge(items+fields*CallCost, items*itemBytes+fields*fieldBytes)
	return s.emptyTable(items, fields)
}

// emptyTable charges for the table alone. Without some room of each sort, gopher-lua would make room
// for 32 entries when the first is stored.
func (s *State) emptyTable(items, fields int) *lua.LTable {
	s.Charge(CallCost, tableBytes+min(fields, 1)*hashBytes)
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
		array := roundedSize(batch.Items) // as Lua 5.1 sizes it
		for _, entry := range batch.Entries {
			switch {
			case entry.Spread:
				array = max(roundedSize(batch.Items-1), batch.Items+s.L.GetTop()-next)
				for key := entry.Key.(lua.LNumber); next <= s.L.GetTop(); key, next = key+1, next+1 {
					s.putComputed(table, key, s.L.Get(next), array, entry.Line)
				}
			case entry.Key == nil:
				s.putComputed(table, s.L.Get(next), s.L.Get(next+1), array, entry.Line)
				next += 2
			default:
				s.put(table, entry.Key, s.L.Get(next), array)
				next++
			}
		}
		if batch.Last && (array != table.Len() || HasProxy(table)) {
			s.newLayout(table, array).hash = powerOfTwo(roundedSize(batch.Fields))
		}
		s.L.Push(table)
		return 1
	})
}

// putComputed stores an entry of a constructor whose key was not known when it was compiled.
func (s *State) putComputed(table *lua.LTable, key, value lua.LValue, reach, line int) {
	s.put(table, key, value, reach)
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
		case isTable && (handler == lua.LNil || RawGet(table, key) != lua.LNil):
			s.store(table, key, value)
			return 0
		case handler == lua.LNil:
			s.refuse("index", 0, object)
		case handler.Type() == lua.LTFunction:
			s.call(handler, object, key, value)
			return 0
		}
		s.Charge(CallCost+textSteps(key), 0)
		object = handler
	}
	s.Abort(endlessChain)
	return 0
}

// store is a raw write on behalf of a script.
func (s *State) store(table *lua.LTable, key, value lua.LValue) {
	if fn, ok := value.(*lua.LFunction); ok && fn.IsG && !s.frozen && table.RawGet(key) == value {
		return // as in table.maxn = table.maxn or ..., which changes no library
	}
	o := s.checkWritable(table, key)
	s.change(table, key, value)
	if o != nil && o.constructor != nil {
		s.note(o, key, s.Caller)
	}
}

// change is put for a table whose constructor has ended. It keeps the table's layout and its proxy up to date.
func (s *State) change(table *lua.LTable, key, value lua.LValue) {
	index, isIndex := listIndex(key)
	if isIndex && value != lua.LNil && table.RawGetInt(index) != lua.LNil { // the common case, which changes neither
		table.RawSetInt(index, value)
		return
	}
	s.checkKey(key)
	s.updateProxy(table, key, value)
	had, has, reach := RawGet(table, key) != lua.LNil, value != lua.LNil, 0
	if (!had || !has) && (isIndex || table.Len() > 0 || s.layouts[table] != nil) {
		l := s.layoutOf(table)
		l.write(index, had, has)
		reach = l.array
	}
	s.replace(table, key, had, value, reach)
}

// put is a raw write that is charged for. reach is as for [State.addItem].
func (s *State) put(table *lua.LTable, key, value lua.LValue, reach int) {
	s.checkKey(key)
	s.replace(table, key, RawGet(table, key) != lua.LNil, value, reach)
}

func (s *State) checkKey(key lua.LValue) {
	if number, ok := key.(lua.LNumber); key == lua.LNil || ok && math.IsNaN(float64(number)) {
		s.Raise("table index is %s", s.Text(key))
	}
}

// replace is put, given whether the key had a value.
func (s *State) replace(table *lua.LTable, key lua.LValue, had bool, value lua.LValue, reach int) {
	if index, ok := listIndex(key); ok {
		if had {
			s.replaceItem(table, index, value)
		} else if value != lua.LNil {
			s.addItem(table, index, value, reach)
		}
		return
	}
	s.Charge(1+textSteps(key), 0)
	switch {
	case !had && value == lua.LNil:
		return
	case !had:
		s.Charge(CallCost, fieldBytes)
	case value == lua.LNil:
		s.order.removedFrom(table)
	}
	table.RawSet(key, value)
}

// Set fills a table that a Go function has made, before any script sees it, and charges the running call for it.
func (s *State) Set(table *lua.LTable, key, value lua.LValue) { s.put(table, key, value, 0) }

// packArguments makes "arg" of a function's extra arguments.
func packArguments(s *State) int {
	count := s.L.GetTop()
	table := s.NewTable(count, 1)
	for i := 1; i <= count; i++ {
		s.put(table, lua.LNumber(i), s.L.Get(i), count)
	}
	s.Set(table, lua.LString("n"), lua.LNumber(count))
	s.newLayout(table, count)
	return s.returns(table)
}
