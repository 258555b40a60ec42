package machine

import (
	"github.com/terrarium/terrarium/systems/expr"
)

// table is a Lua table.
type table struct {
	// items has the values from index 1. Once the table has gaps it stops growing, and may hold nil.
	items []Value
	// fields has the other entries. One that has been removed stays, as nil.
	fields []entry
	slots  map[Value]int // into fields, if there are more than maxScanned
	gaps   bool
	// changes counts the keys that have come and gone, which bounds the work of going through the interpreter's table.
	changes   int
	metatable *table

	// exported, if not nil, has the same entries, though the tables among them may have changed.
	exported expr.Value
	counted  int // bytes, in Machine.retained
	loadedTable
}

type entry struct{ key, value Value }

const maxScanned = 8

func (m *Machine) newTable() (*table, Value) {
	m.charge(tableCost, tableBytes)
	t, i := m.tables.take()
	return t, tagged(tagTable, i)
}

// table returns the table that v must be.
func (m *Machine) table(v Value) *table {
	require(v.is(tagTable), fails)
	t := m.tables.all[v.index()]
	if t.source != nil {
		m.load(t)
	}
	return t
}

// reset empties a table for reuse, and returns about how many bytes it has grown by.
func (t *table) reset() int {
	if len(t.fields) > maxScanned {
		clear(t.slots)
	}
	t.items, t.fields, t.gaps, t.changes, t.metatable, t.exported = t.items[:0], t.fields[:0], false, 0, nil, expr.Value{}
	before := t.counted
	t.counted = 256 + 8*cap(t.items) + 48*cap(t.fields)
	return t.counted - before
}

// find returns where a key is in fields, or -1.
func (t *table) find(key Value) int {
	if len(t.fields) > maxScanned {
		return t.slots[key] - 1
	}
	for i := range t.fields {
		if t.fields[i].key == key {
			return i
		}
	}
	return -1
}

// get is rawget.
func (t *table) get(key Value) Value {
	if key.isNumber() {
		if i := key.listIndex() - 1; uint(i) < uint(len(t.items)) {
			return t.items[i]
		} else if key == negativeZero {
			key = 0
		}
	}
	if i := t.find(key); i >= 0 {
		return t.fields[i].value
	}
	return Nil
}

// put stores a value under a valid key, and returns the one that was there.
func (t *table) put(key, value Value) (old Value) {
	switch i, length := key.listIndex(), len(t.items); {
	case i == 0:
	case i == length && value == Nil && !t.gaps:
		old, t.items = t.items[i-1], t.items[:i-1]
		return old
	case i <= length:
		old, t.items[i-1], t.gaps = t.items[i-1], value, t.gaps || value == Nil
		return old
	case value == Nil:
	case i == length+1 && !t.gaps:
		t.items = append(t.items, value)
		return Nil
	default:
		t.gaps = true
	}
	if i := t.find(key); i >= 0 {
		old, t.fields[i].value = t.fields[i].value, value
		return old
	}
	if value != Nil {
		t.addField(key, value)
	}
	return Nil
}

func (t *table) addField(key, value Value) {
	if t.fields = append(t.fields, entry{key, value}); len(t.fields) <= maxScanned {
		return
	}
	if t.slots == nil {
		t.slots = map[Value]int{}
	}
	for i := len(t.slots); i < len(t.fields); i++ {
		t.slots[t.fields[i].key] = i + 1
	}
}

// each yields the entries, in no particular order.
func (t *table) each(yield func(key, value Value) bool) {
	require(!t.hasNegativeZero, zeroKey)
	for i, item := range t.items {
		if item != Nil && !yield(Number(float64(i+1)), item) {
			return
		}
	}
	for _, field := range t.fields {
		if field.value != Nil && !yield(field.key, field.value) {
			return
		}
	}
}

// willChange is called before a script changes a table.
func (t *table) willChange() {
	require(!t.frozen, fails)
	if t.exported.Type() != expr.Nil {
		t.exported = expr.Value{}
	}
}

// store is rawset.
func (m *Machine) store(t *table, key, value Value) {
	require(key != Nil && !key.isNaN(), fails)
	require(key != negativeZero, zeroKey)
	t.willChange()
	work, bytes := m.textCost(key), 0
	if old := t.put(key, value); old == Nil || value == Nil {
		t.changes++
		work, bytes = work+keyCost, keyBytes
		if old != Nil && t.gaps && key.isNumber() { // the interpreter may have to fill the gap below it again
			work, bytes = work+t.changes, bytes+t.changes*2*visitBytes
		}
	}
	if work > 0 {
		m.charge(work, bytes)
	}
}

// length is "#", where that has only one possible answer.
func (m *Machine) length(t *table) int {
	if !t.gaps {
		return len(t.items)
	}
	m.charge(proxyCost+t.changes, 0)
	count, last := 0, 0
	for key := range t.each {
		if i := key.listIndex(); i > 0 {
			count, last = count+1, max(last, i)
		}
	}
	require(count == last, hasGaps)
	return last
}

const (
	hasGaps Stop = "uses a table with gaps as a list"
	zeroKey Stop = "uses -0 as a key"
)
