package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every positive integer key in a table's array, and fills the gap below it. Here a key far
// beyond the array goes in the hash part instead. Such a far key is always above table.Len() + 1, which
// keeps LTable.Next and LTable.ForEach right. LTable.RawGet misses it, and so does the interpreter, which then
// asks the metatable. So a table with gaps gets a proxy metatable, which finds far keys and answers "#".

// widestGap is how many empty slots of an array cost as much as one entry of the hash part.
const widestGap = fieldBytes / itemBytes

// RawGet is rawget. Use it in place of table.RawGet wherever the key may be a number.
func RawGet(table *lua.LTable, key lua.LValue) lua.LValue {
	value := table.RawGet(key)
	if _, isNumber := key.(lua.LNumber); isNumber && value == lua.LNil {
		return table.RawGetH(key)
	}
	return value
}

func rawGetInt(table *lua.LTable, index int) lua.LValue {
	if value := table.RawGetInt(index); value != lua.LNil || !HasProxy(table) && index > 0 && index < lua.MaxArrayIndex {
		return value
	}
	return table.RawGetH(lua.LNumber(index))
}

// listIndex reports whether gopher-lua looks for key in a table's array.
func listIndex(key lua.LValue) (int, bool) {
	number, ok := key.(lua.LNumber)
	if !ok || !(number >= 1 && number < lua.LNumber(lua.MaxArrayIndex)) || lua.LNumber(int(number)) != number {
		return 0, false
	}
	return int(number), true
}

// addItem stores a value at an index that has none. The array may grow as far as reach, whatever the gap.
func (s *State) addItem(table *lua.LTable, index int, value lua.LValue, reach int) {
	length := table.Len()
	if index > length+1 {
		s.useProxy(table)
	}
	switch {
	case index < length:
		table.RawSetInt(index, value)
	case index > max(length+widestGap, reach):
		s.Charge(1+CallCost, fieldBytes)
		if length == 0 { // without an array, LTable.Next would start over at each far key
			table.RawSetInt(1, lua.LNil)
			table.Remove(1)
		}
		table.RawSetH(lua.LNumber(index), value)
	default:
		s.Charge(1+(index-length)/4, (index-length)*itemBytes)
		for i := length + 1; i < index; i++ {
			table.RawSetInt(i, s.takeFar(table, i))
		}
		for ; value != lua.LNil; value = s.takeFar(table, index) {
			table.RawSetInt(index, value)
			if index++; index == lua.MaxArrayIndex || !HasProxy(table) {
				break
			}
		}
	}
}

// takeFar removes a far key, and returns its value or nil.
func (s *State) takeFar(table *lua.LTable, index int) lua.LValue {
	value := table.RawGetH(lua.LNumber(index))
	if value != lua.LNil {
		table.RawSetH(lua.LNumber(index), lua.LNil)
		s.order.removedFrom(table)
	}
	return value
}

// replaceItem changes or removes the value at an index that has one. It never leaves nil at the end of
// the array, where it would slow every table.Len.
func (s *State) replaceItem(table *lua.LTable, index int, value lua.LValue) {
	switch length := table.Len(); {
	case index > length && value == lua.LNil:
		s.takeFar(table, index)
	case index > length:
		table.RawSetH(lua.LNumber(index), value)
	case value != lua.LNil:
		table.RawSetInt(index, value)
	case index < length:
		table.RawSetInt(index, value)
		s.useProxy(table)
	default:
		table.Remove(index)
		for index--; index > 0 && table.RawGetInt(index) == lua.LNil; index-- {
			table.Remove(index)
		}
	}
}

// proxied is the Metatable of a proxy, by which it is told from a script's metatable.
type proxied struct {
	*lua.LNilType
	metatable lua.LValue // the script's, or nil
}

// copiedEvents are those that the interpreter looks up itself, besides __index and __len.
var copiedEvents = strings.Fields("__add __sub __mul __div __unm __eq __lt __le __call")

// Metatable returns the metatable that a script gave a table, or nil.
func Metatable(table *lua.LTable) lua.LValue {
	metatable, _ := unproxy(table.Metatable)
	return metatable
}

// HasProxy reports whether a table has had gaps, or has a __len.
func HasProxy(table *lua.LTable) bool {
	_, ok := unproxy(table.Metatable)
	return ok
}

// unproxy returns the metatable that a script sees, and whether a proxy stood for it.
func unproxy(metatable lua.LValue) (lua.LValue, bool) {
	if table, ok := metatable.(*lua.LTable); ok {
		if p, ok := table.Metatable.(*proxied); ok {
			return p.metatable, true
		}
	}
	return metatable, false
}

func (s *State) useProxy(table *lua.LTable) {
	if !HasProxy(table) {
		table.Metatable = s.proxyFor(table.Metatable)
	}
}

// setMetatable also puts a proxy before a __len, which Lua 5.1 ignores in a table.
func (s *State) setMetatable(table *lua.LTable, metatable lua.LValue) {
	needsProxy := HasProxy(table)
	if table.Metatable = metatable; needsProxy || metamethod(table, "__len") != lua.LNil {
		table.Metatable = s.proxyFor(metatable)
	}
}

func (s *State) proxyFor(metatable lua.LValue) *lua.LTable {
	original, ok := metatable.(*lua.LTable)
	if !ok {
		return s.plainProxy
	}
	if s.proxies[original] == nil {
		s.Charge(CallCost*len(copiedEvents), tableBytes+2*hashBytes)
		proxy := s.newProxy(original)
		for _, event := range copiedEvents {
			proxy.RawSetString(event, original.RawGetString(event))
		}
		if s.proxies == nil {
			s.proxies = map[*lua.LTable]*lua.LTable{}
		}
		s.proxies[original] = proxy
	}
	return s.proxies[original]
}

func (s *State) newProxy(metatable lua.LValue) *lua.LTable {
	proxy := s.L.CreateTable(0, 2)
	proxy.Metatable = &proxied{metatable: metatable}
	proxy.RawSetString("__index", native(proxyIndex))
	proxy.RawSetString("__len", native(func(s *State) int { return s.returnNumber(float64(s.length(s.L.CheckTable(1)))) }))
	return proxy
}

// updateProxy passes on a write to a table that may be a metatable.
func (s *State) updateProxy(table *lua.LTable, key, value lua.LValue) {
	if proxy := s.proxies[table]; proxy != nil {
		if event, ok := key.(lua.LString); ok && slices.Contains(copiedEvents, string(event)) {
			proxy.RawSetString(string(event), value)
		}
	}
}

func proxyIndex(s *State) int {
	table, key := s.L.CheckTable(1), s.L.Get(2)
	s.Charge(CallCost+textSteps(key), 0)
	switch value, handler := table.RawGetH(key), metamethod(table, "__index"); {
	case value != lua.LNil || handler == lua.LNil:
		return s.returns(value)
	case handler.Type() == lua.LTFunction:
		return s.returns(s.call(handler, table, key))
	default:
		return s.returns(s.L.GetTable(handler, key))
	}
}
