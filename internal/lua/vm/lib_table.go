package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
)

var tableLibrary = library{
	"concat": tableConcat,
	"getn":   func(s *State) int { return s.returnNumber(float64(s.length(s.L.CheckTable(1)))) },
	"insert": tableInsert,
	"maxn":   tableMaxN,
	"remove": tableRemove,
	"sort":   tableSort,
}

func tableConcat(s *State) int {
	table, separator := s.L.CheckTable(1), ""
	if s.L.Get(2) != lua.LNil {
		separator = s.text(2)
	}
	first, last := s.integerOr(3, 1), s.integerOr(4, s.length(table))
	var joined strings.Builder
	for i := first; i <= last; i++ {
		item := rawGetInt(table, i)
		text, ok := s.toText(item)
		if !ok {
			s.Raise("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		if i > first {
			s.write(&joined, separator)
		}
		s.write(&joined, text)
	}
	return s.returnText(joined.String())
}

func tableInsert(s *State) int {
	table, arguments := s.L.CheckTable(1), s.L.GetTop()
	if arguments != 2 && arguments != 3 {
		s.Raise("wrong number of arguments to 'insert'; give it a table, a position if you like, and a value")
	}
	end := s.length(table) + 1
	at := end
	if arguments == 3 {
		at = s.integer(2)
	}
	s.Charge(max(end-at, 0), 0)
	for i := end; i > at; i-- {
		s.moveItem(table, i, i-1)
	}
	s.store(table, lua.LNumber(at), s.L.Get(arguments))
	return 0
}

func tableRemove(s *State) int {
	table := s.L.CheckTable(1)
	last := s.length(table)
	at := s.integerOr(2, last)
	if at < 1 || at > last {
		return 0
	}
	removed := rawGetInt(table, at)
	s.Charge(last-at, 0)
	for i := at; i < last; i++ {
		s.moveItem(table, i, i+1)
	}
	s.store(table, lua.LNumber(last), lua.LNil)
	return s.returns(removed)
}

// moveItem copies an item, and during load its position in the source as well.
func (s *State) moveItem(table *lua.LTable, to, from int) {
	o := s.checkWritable(table, lua.LNil)
	s.change(table, lua.LNumber(to), rawGetInt(table, from))
	if o != nil && o.constructor != nil {
		s.note(o, lua.LNumber(to), func() problem.Pos { return s.WhereKey(table, lua.LNumber(from)) })
	}
}

func tableMaxN(s *State) int {
	var most lua.LNumber
	for _, key := range s.unsortedKeys(s.L.CheckTable(1)) {
		if number, ok := key.(lua.LNumber); ok {
			most = max(most, number)
		}
	}
	return s.returns(most)
}

func tableSort(s *State) int {
	table := s.L.CheckTable(1)
	s.checkWritable(table, lua.LNil)
	length := s.length(table)
	s.Charge(length, min(length, lua.MaxArrayIndex/2)*itemBytes)
	less, items := s.L.OptFunction(2, nil), make([]lua.LValue, length)
	for i := range items {
		items[i] = rawGetInt(table, i+1)
	}
	before := func(a, b lua.LValue) bool {
		if less != nil {
			return lua.LVAsBool(s.call(less, a, b))
		}
		s.Charge(2+textSteps(a), 0)
		return s.L.LessThan(a, b)
	}
	Sort(items, before, func() {
		s.Raise("invalid order function for sorting; it must give false for equal items, so compare with < or >, not <= or >=")
	})
	for i, item := range items {
		s.change(table, lua.LNumber(i+1), item)
	}
	return 0
}
