package expr

import (
	"cmp"
	"math"
	"slices"
)

// The bounds on one table: how deep tables may nest, and its [Value.Size].
const (
	MaxDepth = 32
	MaxSize  = 64 << 20
)

// Entry is one key of a table, with its value.
type Entry struct{ Key, Value Value }

// TableOf returns a table that takes over entries, whose keys must differ. Entries that are nil are dropped.
func TableOf(entries []Entry) Value {
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Value.typ == Nil })
	slices.SortFunc(entries, func(a, b Entry) int { return Compare(a.Key, b.Key) })
	size, depth := int64(boxBytes), 0
	for _, e := range entries {
		size, depth = size+entryBytes+int64(e.Key.Size())+int64(e.Value.Size()), max(depth, e.Key.Depth(), e.Value.Depth())
	}
	return Value{typ: Table, box: &box{entries: entries, size: int32(min(size, math.MaxInt32)), depth: int32(depth + 1)}}
}

// Depth returns 1 for a table with no table in it, one more for each level of nesting, and 0 for any other value.
func (v Value) Depth() int {
	if v.typ != Table {
		return 0
	}
	return int(v.box.depth)
}

// ListOf returns a table of items, keyed from 1.
func ListOf(items ...Value) Value {
	entries := make([]Entry, len(items))
	for i, item := range items {
		entries[i] = Entry{NumberOf(float64(i + 1)), item}
	}
	return TableOf(entries)
}

// Entries returns a table's entries in the order of their keys. The caller must not change them.
func (v Value) Entries() []Entry {
	if v.typ != Table {
		return nil
	}
	return v.box.entries
}

// Get returns what a table has under key, or nil.
func (v Value) Get(key Value) Value {
	entries := v.Entries()
	if i, found := slices.BinarySearchFunc(entries, key, compareKey); found {
		return entries[i].Value
	}
	return Value{}
}

// Field returns what a table has under a name, or nil.
func (v Value) Field(name string) Value {
	for _, e := range v.Entries() {
		if e.Key.typ == Text && e.Key.box.text == name {
			return e.Value
		}
	}
	return Value{}
}

// Len returns the number of a table's items from 1 up to the first gap.
func (v Value) Len() int {
	entries := v.Entries()
	first, _ := slices.BinarySearchFunc(entries, NumberOf(1), compareKey)
	length := 0
	for _, e := range entries[first:] {
		if e.Key.typ != Number || e.Key.x > float64(length+1) {
			break
		}
		if e.Key.x == float64(length+1) {
			length++
		}
	}
	return length
}

func compareKey(e Entry, key Value) int { return Compare(e.Key, key) }

func compareEntries(a, b []Entry) int {
	return slices.CompareFunc(a, b, func(p, q Entry) int {
		return cmp.Or(Compare(p.Key, q.Key), Compare(p.Value, q.Value))
	})
}
