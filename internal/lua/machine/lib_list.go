package machine

import (
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// list returns the table that the first argument must be, which has all its items in t.items.
func (m *Machine) list(args []Value) *table {
	t := m.table(argument(args, 0))
	require(!t.gaps, hasGaps)
	return t
}

// span returns the items from one optional argument to the next.
func (m *Machine) span(args []Value, first int) []Value {
	items := m.list(args).items
	from, to := integerOr(argument(args, first), 1), integerOr(argument(args, first+1), len(items))
	if from > to {
		return nil
	}
	require(from >= 1 && to <= len(items), hasGaps)
	return items[from-1 : to]
}

func unpack(m *Machine, args []Value) []Value {
	items := m.span(args, 1)
	require(len(items) < maxFrame, tooMany)
	m.charge(len(items), 0)
	return items
}

func tableConcat(m *Machine, args []Value) []Value {
	separator := ""
	if given := argument(args, 1); given != Nil {
		require(given.is(tagText), fails)
		separator = m.content(given)
	}
	return m.returns(m.join(m.span(args, 2), separator))
}

func tableInsert(m *Machine, args []Value) []Value {
	require(len(args) == 2 || len(args) == 3, fails)
	t, value := m.list(args), args[len(args)-1]
	end := len(t.items) + 1
	if m.store(t, Number(float64(end)), value); len(args) == 3 {
		at := integerOr(args[1], 0)
		require(at >= 1 && at <= end && value != Nil, hasGaps)
		m.charge(end-at, 0)
		copy(t.items[at:], t.items[at-1:])
		t.items[at-1] = value
	}
	return nil
}

func tableRemove(m *Machine, args []Value) []Value {
	t := m.list(args)
	last := len(t.items)
	at := integerOr(argument(args, 1), last)
	if at < 1 || at > last {
		return nil
	}
	t.willChange()
	m.charge(last-at, 0)
	removed := t.items[at-1]
	copy(t.items[at-1:], t.items[at:])
	m.store(t, Number(float64(last)), Nil)
	return m.returns(removed)
}

func tableSort(m *Machine, args []Value) []Value {
	t, order := m.list(args), argument(args, 1)
	require(order == Nil || order.is(tagFunction), fails)
	t.willChange()
	m.charge(len(t.items), len(t.items)*visitBytes)
	sorted, _ := m.newTable() // the order may look at the table, which the interpreter changes only afterwards
	sorted.items = append(sorted.items, t.items...)
	before := func(a, b Value) bool {
		if order != Nil {
			return m.callWith(order, a, b).truthy()
		}
		m.charge(itemCost+m.textCost(a), 0)
		return m.less(a, b, false)
	}
	vm.Sort(sorted.items, before, func() { panic(fails) })
	for i, item := range sorted.items {
		m.store(t, Number(float64(i+1)), item)
	}
	return nil
}
