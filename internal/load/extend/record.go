package extend

import (
	"cmp"
	"fmt"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file makes a [Data] an [expr.Record]. What an NPC writes to its component waits in a slot after its vars. So it reads its
// own writes at once, others read the component unchanged while workers run, and a plan imagines the writes as it does any var's.
// They are committed before each added system, and as the tick ends.

// pending returns the table of the fields that the NPC has written, which may be nil. The NPC must have the component.
func (d *Data) pending(e *expr.Env) expr.Value {
	if d.IsResource {
		return expr.Value{}
	}
	return e.Vars[len(e.Vars)-d.fromEnd]
}

// Has reports whether the NPC has the component.
func (d *Data) Has(e *expr.Env) bool {
	a := agent.Of(e)
	_, has := d.of(a.World, a.ID())
	return has
}

// read returns a field as the NPC finds it. One that lacks the component reads zeros.
func (d *Data) read(e *expr.Env, f *Field) expr.Value {
	a := agent.Of(e)
	value, has := d.of(a.World, a.ID())
	if has {
		if written := d.pending(e).Get(f.key); written.Type() != expr.Nil {
			return e.Current(written)
		}
	}
	return f.load(e, value)
}

// Get implements [expr.Record].
func (d *Data) Get(e *expr.Env) expr.Value {
	if !d.Has(e) {
		return expr.False
	}
	entries := make([]expr.Entry, 0, len(d.Fields))
	for i := range d.Fields {
		if v := d.read(e, &d.Fields[i]); v.Equal(v) { // a table holds no NaN
			entries = append(entries, expr.Entry{Key: d.Fields[i].key, Value: v})
		}
	}
	return expr.TableOf(entries)
}

// Set implements [expr.Record].
func (d *Data) Set(e *expr.Env, table expr.Value, at expr.Pos) {
	a := agent.Of(e)
	if !d.Has(e) {
		expr.Fail(at, "%s has no %s to change; give its script components = { %[2]s = {} }", a.Roster.Name(a.ID()), d.Name)
	} else if table.Type() != expr.Table {
		expr.Fail(at, "%s is a component, and takes a table of its fields, not %s", d.Name, expr.Describe(e, table))
	}
	written := slices.Clone(d.pending(e).Entries())
	for _, entry := range table.Entries() {
		f, err := d.field(cmp.Or(entry.Key.Text(), expr.Show(e, entry.Key)))
		if err != nil {
			expr.Fail(at, "%v", err)
		}
		if !entry.Value.Equal(d.read(e, f)) { // a field that is only passed through keeps what scripts cannot see of it
			written = slices.DeleteFunc(written, func(earlier expr.Entry) bool { return earlier.Key == f.key })
			written = append(written, expr.Entry{Key: f.key, Value: f.fit(e, entry.Value, at)})
		}
	}
	e.Vars[len(e.Vars)-d.fromEnd] = expr.TableOf(written)
	in := ark.GetResource[installed](a.World.Ark)
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if last := len(in.written) - 1; last < 0 || in.written[last] != a.ID() {
		in.written = append(in.written, a.ID())
	}
}

// Check implements [expr.Record].
func (d *Data) Check(field string) error {
	_, err := d.field(field)
	return err
}

func (d *Data) field(name string) (*Field, error) {
	if i := slices.IndexFunc(d.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &d.Fields[i], nil
	}
	var names []string
	for _, f := range d.Fields {
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("%s has no field %q%s", d.Name, name, problem.Suggest(name, names))
}

// commit stores in the components what scripts have written.
func (in *installed) commit(w *ecs.World) {
	for _, id := range in.written {
		t, row := w.Locate(id)
		for _, d := range in.data {
			if t == nil || d.IsResource {
				continue
			}
			slot := &t.Vars[row].Values[len(t.Vars[row].Values)-d.fromEnd]
			if value, has := d.of(w, id); has {
				for _, entry := range slot.Entries() {
					f, _ := d.field(entry.Key.Text()) // Set has found it
					f.store(value, entry.Value)
				}
			}
			*slot = expr.Value{}
		}
	}
	in.written = in.written[:0]
}
