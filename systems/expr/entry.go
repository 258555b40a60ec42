package expr

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Entry returns the variable that a path such as "bag.wood" leads to, where v is the var before its first dot.
// Without a dot that is v itself.
func (v *Variable) Entry(path string) *Variable {
	_, keys, dotted := strings.Cut(path, ".")
	if !dotted || path == v.Name {
		return v
	}
	entry := &Variable{Name: path, Pos: v.Pos, whole: v}
	for key := range strings.SplitSeq(keys, ".") {
		if n, err := strconv.Atoi(key); err == nil {
			entry.keys = append(entry.keys, NumberOf(float64(n)))
		} else {
			entry.keys = append(entry.keys, TextOf(key))
		}
	}
	return entry
}

// CheckEntry returns an error if a path, as for [Variable.Entry], leads to no field of a [Record].
func (v *Variable) CheckEntry(path string) error {
	if _, field, dotted := strings.Cut(path, "."); dotted && v.Record != nil {
		return v.Record.Check(field)
	}
	return nil
}

func (v *Variable) getEntry(e *Env) Value {
	value := v.whole.Get(e)
	for _, key := range v.keys {
		value = value.Get(key)
	}
	return e.Current(value)
}

func (v *Variable) setEntry(e *Env, value Value, at Pos) {
	if v.whole.Record != nil {
		if err := v.whole.CheckEntry(v.Name); err != nil {
			Fail(at, "%v", err)
		}
		v.whole.Set(e, TableOf([]Entry{{v.keys[0], cmp.Or(value, False)}}), at)
		return
	}
	v.whole.Set(e, checkSize(v.withEntry(e, v.whole.Get(e), v.keys, value, at), at), at)
}

// withEntry returns a copy of a table that has value under keys. It makes the tables that are missing on the way.
func (v *Variable) withEntry(e *Env, table Value, keys []Value, value Value, at Pos) Value {
	if len(keys) == 0 {
		return value
	}
	if table.typ != Table && table.Truthy() {
		Fail(at, "cannot change %s, since it would be inside %s, which is no table", v.Name, Describe(e, table))
	}
	entries := slices.DeleteFunc(slices.Clone(table.Entries()), func(entry Entry) bool { return entry.Key.Equal(keys[0]) })
	return TableOf(append(entries, Entry{keys[0], v.withEntry(e, table.Get(keys[0]), keys[1:], value, at)}))
}
