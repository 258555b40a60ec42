package machine

import (
	"cmp"
	"slices"
)

func ipairs(m *Machine, args []Value) []Value {
	m.table(argument(args, 0))
	return m.returns(m.nextItem, args[0], Number(0))
}

func nextItem(m *Machine, args []Value) []Value {
	t, last := m.table(argument(args, 0)), integerOr(argument(args, 1), -1)
	require(last >= 0, fails)
	key := Number(float64(last + 1))
	if value := t.get(key); value != Nil {
		return m.returns(key, value)
	}
	return nil
}

// traversal is where an iterator from pairs has got to.
type traversal struct {
	table *table
	keys  []Value // those that are left, of the ones that the table had at the start
}

func pairs(m *Machine, args []Value) []Value {
	t := m.table(argument(args, 0))
	keys := m.keysOf(t)
	if len(t.fields) > 0 {
		slices.SortFunc(keys, m.compareKeys)
	}
	iterator, v := m.newFunction()
	iterator.traversal = traversal{t, keys}
	return m.returns(v, args[0], Nil)
}

func (m *Machine) advance(at *traversal) []Value {
	for len(at.keys) > 0 {
		key := at.keys[0]
		at.keys = at.keys[1:]
		if value := at.table.get(key); value != Nil {
			return m.returns(key, value)
		}
	}
	return m.returns(Nil)
}

// next does only what tells whether a table is empty. Going on from a key depends on what the interpreter remembers.
func next(m *Machine, args []Value) []Value {
	t := m.table(argument(args, 0))
	require(argument(args, 1) == Nil, "calls next with a key, where pairs would do")
	if first := argument(t.items, 0); first != Nil {
		return m.returns(Number(1), first)
	}
	keys := m.keysOf(t)
	if len(keys) == 0 {
		return m.returns(Nil)
	}
	key := slices.MinFunc(keys, m.compareKeys)
	return m.returns(key, t.get(key))
}

// keysOf returns a table's keys, its items' first, and charges for going through them all.
func (m *Machine) keysOf(t *table) []Value {
	list, _ := m.newTable()
	work := t.changes * visitCost
	for key := range t.each {
		require(key.isNumber() || key.tag() <= tagText || key.tag() > tagPoint, "goes through a table whose keys are tables, functions or points")
		list.items, work = append(list.items, key), work+2*m.textCost(key)
	}
	m.charge(work, len(list.items)*visitBytes)
	return list.items
}

// compareKeys is the order of [vm.State.Keys].
func (m *Machine) compareKeys(a, b Value) int {
	switch order := rank(a) - rank(b); {
	case order != 0:
		return order
	case a.isNumber():
		return cmp.Compare(a.float(), b.float())
	case a.is(tagText):
		return cmp.Compare(m.content(a), m.content(b))
	}
	return cmp.Compare(a, b)
}

func rank(key Value) int {
	switch {
	case key.listIndex() > 0:
		return 0
	case key.isNumber():
		return 1
	case key.is(tagText):
		return 2
	}
	return 3
}
