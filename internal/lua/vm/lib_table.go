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
	sorter := sorter{state: s, less: s.L.OptFunction(2, nil), items: make([]lua.LValue, length)}
	for i := range sorter.items {
		sorter.items[i] = rawGetInt(table, i+1)
	}
	sorter.sort(0, len(sorter.items)-1)
	for i, item := range sorter.items {
		s.change(table, lua.LNumber(i+1), item)
	}
	return 0
}

// sorter is a quicksort that makes the comparisons that Lua 5.1 makes, so that ties end up as they do there.
type sorter struct {
	state *State
	less  *lua.LFunction
	items []lua.LValue
}

func (q *sorter) before(a, b lua.LValue) bool {
	if q.less != nil {
		return lua.LVAsBool(q.state.call(q.less, a, b))
	}
	q.state.Charge(2+textSteps(a), 0)
	return q.state.L.LessThan(a, b)
}

func (q *sorter) swap(i, j int) { q.items[i], q.items[j] = q.items[j], q.items[i] }

// arrange puts two items in order, and reports whether they were not.
func (q *sorter) arrange(i, j int) bool {
	wrong := q.before(q.items[j], q.items[i])
	if wrong {
		q.swap(i, j)
	}
	return wrong
}

func (q *sorter) sort(low, high int) {
	for low < high {
		q.arrange(low, high)
		if high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if !q.arrange(low, middle) {
			q.arrange(middle, high)
		}
		if high-low == 2 {
			return
		}
		// Recursing only into the smaller part keeps the depth logarithmic.
		if split := q.partition(low, middle, high); split-low < high-split {
			q.sort(low, split-1)
			low = split + 1
		} else {
			q.sort(split+1, high)
			high = split - 1
		}
	}
}

// partition puts the item at middle in its final place, and returns that place.
func (q *sorter) partition(low, middle, high int) int {
	pivot := q.items[middle]
	q.swap(middle, high-1)
	for up, down := low+1, high-2; ; up, down = up+1, down-1 {
		for q.before(q.item(up), pivot) {
			up++
		}
		for q.before(pivot, q.item(down)) {
			down--
		}
		if down < up {
			q.swap(high-1, up)
			return up
		}
		q.swap(up, down)
	}
}

// item is out of range only if the order contradicts itself.
func (q *sorter) item(i int) lua.LValue {
	if i < 0 || i >= len(q.items) {
		q.state.Raise("invalid order function for sorting; it must give false for equal items, so compare with < or >, not <= or >=")
	}
	return q.items[i]
}
