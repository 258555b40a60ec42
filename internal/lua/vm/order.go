package vm

import (
	"cmp"
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Ordered may be implemented by the Value of a userdata, to give it a fixed place among a table's keys.
type Ordered interface{ Order() uint64 }

// order holds what pairs and next need in order not to depend on a table's history.
type order struct {
	history // of the running call, or of the load
	loaded  history
	used    bool // there is something to reset

	// The traversal that next was last asked about.
	table *lua.LTable
	keys  []lua.LValue
	at    int
}

type history struct {
	serials map[lua.LValue]uint64 // tables and functions, numbered as they are first shown or traversed
	removed map[*lua.LTable]int   // gopher-lua still steps over each key that a table has lost
}

func (o *order) reset() { *o = order{loaded: o.loaded} }

func (o *order) freeze() {
	if o.loaded.serials == nil && o.loaded.removed == nil {
		*o = order{loaded: o.history}
	}
}

func (o *order) removedFrom(table *lua.LTable) {
	if o.removed == nil {
		o.removed, o.used = map[*lua.LTable]int{}, true
	}
	o.removed[table]++
}

// serial stands in for the address of a table, function or userdata.
func (s *State) serial(value lua.LValue) uint64 {
	if data, ok := value.(*lua.LUserData); ok {
		if ordered, ok := data.Value.(Ordered); ok {
			return ordered.Order()
		}
	}
	o := &s.order
	serial := cmp.Or(o.loaded.serials[value], o.serials[value])
	if serial == 0 {
		s.Charge(CallCost, fieldBytes)
		if o.serials == nil {
			o.serials, o.used = map[lua.LValue]uint64{}, true
		}
		serial = uint64(len(o.loaded.serials) + len(o.serials) + 1)
		o.serials[value] = serial
	}
	return serial
}

// Keys returns a table's keys in the order of pairs: list items, other numbers and text, each ascending,
// then false and true, then the rest. Of those, an [Ordered] userdata goes by its number.
func (s *State) Keys(table *lua.LTable) []lua.LValue {
	keys := s.unsortedKeys(table)
	s.Charge(0, len(keys)*itemBytes)
	rest := keys[inArray(table, keys):]
	s.Charge(len(rest)*bits.Len(uint(len(rest))), 0)
	slices.SortStableFunc(rest, s.compareKeys)
	return keys
}

// KeysAsWritten returns a table's list indices in ascending order, and then its other keys in the order that it got them.
func KeysAsWritten(table *lua.LTable) []lua.LValue {
	var keys []lua.LValue
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		keys = append(keys, key)
	}
	place := func(key lua.LValue) int {
		index, _ := listIndex(key)
		return cmp.Or(index, lua.MaxArrayIndex)
	}
	slices.SortStableFunc(keys[inArray(table, keys):], func(a, b lua.LValue) int { return place(a) - place(b) })
	return keys
}

// inArray counts the keys that are in a table's array. LTable.Next gives those first, and in order.
func inArray(table *lua.LTable, keys []lua.LValue) int {
	for i, key := range keys {
		if index, ok := listIndex(key); !ok || index > table.Len() {
			return i
		}
	}
	return len(keys)
}

// KeysLost counts the keys that have been removed from a table, over which a traversal still has to step.
func (s *State) KeysLost(table *lua.LTable) int {
	return s.order.removed[table] + s.order.loaded.removed[table]
}

func (s *State) unsortedKeys(table *lua.LTable) []lua.LValue {
	s.Charge(table.Len()+CallCost*s.KeysLost(table), 0)
	var keys []lua.LValue
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		s.Charge(CallCost+textSteps(key), 0)
		if rank(key) > lastPlainRank {
			s.serial(key)
		}
		keys = append(keys, key)
	}
	return keys
}

const lastPlainRank = 4

func rank(key lua.LValue) int {
	switch key := key.(type) {
	case lua.LNumber:
		if _, ok := listIndex(key); ok {
			return 0
		}
		return 1
	case lua.LString:
		return 2
	case lua.LBool:
		if key {
			return lastPlainRank
		}
		return 3
	case *lua.LUserData:
		if _, ok := key.Value.(Ordered); ok {
			return 5
		}
	}
	return 6
}

func (s *State) compareKeys(a, b lua.LValue) int {
	if byRank := cmp.Compare(rank(a), rank(b)); byRank != 0 {
		return byRank
	}
	switch a := a.(type) {
	case lua.LNumber:
		return cmp.Compare(a, b.(lua.LNumber))
	case lua.LString:
		return cmp.Compare(a, b.(lua.LString))
	case lua.LBool:
		return 0
	}
	return cmp.Compare(s.serial(a), s.serial(b))
}

// firstPresent returns the first of keys that table still has, its value, and its index.
func (s *State) firstPresent(table *lua.LTable, keys []lua.LValue, from int) (key, value lua.LValue, at int) {
	for at = from; at < len(keys); at++ {
		s.Charge(CallCost+textSteps(keys[at]), 0)
		if value = RawGet(table, keys[at]); value != lua.LNil {
			return keys[at], value, at
		}
	}
	return lua.LNil, lua.LNil, at
}

func basePairs(s *State) int {
	table := s.L.CheckTable(1)
	keys, at := s.Keys(table), -1
	return s.returns(s.newIterator(func() int {
		var key, value lua.LValue
		key, value, at = s.firstPresent(table, keys, at+1)
		return s.returnEntry(key, value)
	}), table, lua.LNil)
}

// newIterator makes a function that remembers its place. One that a script kept from load would
// carry that place from call to call.
func (s *State) newIterator(advance func() int) *lua.LFunction {
	s.Charge(CallCost, 4*closureBytes)
	fromLoad := !s.frozen
	return s.L.NewFunction(func(*lua.LState) int {
		if fromLoad && s.frozen {
			s.Raise("this iterator was made while the script loaded and cannot be advanced afterwards; make it where it is used")
		}
		return advance()
	})
}

func baseNext(s *State) int {
	table, after := s.L.CheckTable(1), s.L.Get(2)
	o := &s.order
	if after == lua.LNil {
		o.table = nil
		return s.returnEntry(s.firstEntry(table))
	}
	s.Charge(textSteps(after), 0)
	from := o.at + 1
	if o.table != table || o.at >= len(o.keys) || o.keys[o.at] != after {
		o.table, o.keys, o.used = table, s.Keys(table), true
		var found bool
		if from, found = slices.BinarySearchFunc(o.keys, after, s.compareKeys); found {
			from++
		}
	}
	var key, value lua.LValue
	key, value, o.at = s.firstPresent(table, o.keys, from)
	return s.returnEntry(key, value)
}

func (s *State) firstEntry(table *lua.LTable) (key, value lua.LValue) {
	if value := table.RawGetInt(1); value != lua.LNil {
		return lua.LNumber(1), value
	}
	keys := s.unsortedKeys(table)
	if len(keys) == 0 {
		return lua.LNil, lua.LNil
	}
	key = slices.MinFunc(keys, s.compareKeys)
	return key, RawGet(table, key)
}

func (s *State) returnEntry(key, value lua.LValue) int {
	if key == lua.LNil {
		return s.returns(lua.LNil)
	}
	return s.returns(key, value)
}
