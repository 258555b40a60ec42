package machine

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file converts between the machine's values and the engine's.

// Import returns a copy of a value. An NPC that has died becomes false.
func (m *Machine) Import(v expr.Value) Value {
	switch v.Type() {
	case expr.Number:
		return Number(v.Number())
	case expr.Nil:
		return Nil
	case expr.Bool:
		return boolean(v.Truthy())
	case expr.Text:
		m.charge(len(v.Text())/64, 0) // the interpreter need not hash it
		return m.text(v.Text())
	case expr.Table:
		return m.importTable(v)
	}
	m.charge(1, targetBytes)
	return m.living(v)
}

func (m *Machine) living(target expr.Value) Value {
	if target.Type() != expr.NPC {
		return m.FromTarget(target)
	} else if !m.host.Alive(target.Index()) {
		return falseValue
	}
	return tagged(tagNPC, target.Index())
}

// FromTarget converts a target, living or not.
func (m *Machine) FromTarget(target expr.Value) Value {
	if target.Type() != expr.Point {
		return tagged(tag(target.Type()), target.Index())
	}
	return m.point(target.Point())
}

// point gives equal points one value, so that == and table keys work.
func (m *Machine) point(p geom.Vec) Value {
	v, known := m.pointsAt[p]
	if !known {
		v = tagged(tagPoint, len(m.points))
		m.points, m.pointsAt[p] = append(m.points, p), v
	}
	return v
}

// Target returns the target that v is, or else nil.
func (m *Machine) Target(v Value) expr.Value {
	switch {
	case !v.isTarget():
		return expr.Value{}
	case v.is(tagPoint):
		return expr.PointOf(m.points[v.index()])
	}
	return expr.RefOf(expr.Type(v.tag()), v.index())
}

// List returns a list of targets.
func (m *Machine) List(targets []expr.Value) Value {
	m.charge(len(targets)*itemCost, len(targets)*(itemBytes+targetBytes))
	t, list := m.newTable()
	for _, target := range targets {
		t.items = append(t.items, m.living(target))
	}
	t.changes = len(targets)
	return list
}

func (m *Machine) importTable(v expr.Value) Value {
	t, imported := m.newTable()
	exact := true
	for _, e := range v.Entries() {
		key, value := m.Import(e.Key), m.Import(e.Value)
		exact = exact && isKept(e.Key, key) && isKept(e.Value, value)
		if key != falseValue || !e.Key.Truthy() { // else the key was an NPC that has died
			m.store(t, key, value)
		}
	}
	if exact {
		t.exported = v
	}
	return imported
}

// isKept reports whether exporting gives back what was imported. A point may be taken for one with the other sign of 0.
func isKept(original expr.Value, imported Value) bool {
	if p := original.Point(); original.Type() == expr.Point {
		return p.X != 0 && p.Y != 0
	}
	return original.Truthy() == imported.truthy()
}

// Export returns a copy of a value with at most so many entries in its tables, a long text counting as several.
// It allocates only for a table that has changed since it was imported or exported, and is not like a recent one.
func (m *Machine) Export(v Value, maxEntries int) expr.Value {
	if v.isNumber() {
		return expr.NumberOf(v.float())
	}
	return m.export(v, 0, &maxEntries)
}

func (m *Machine) export(v Value, depth int, room *int) expr.Value {
	switch {
	case v.isNumber():
		require(!v.isNaN(), fails)
		return expr.NumberOf(v.float())
	case v == Nil:
		return expr.Value{}
	case v.is(tagLiteral):
		return expr.BoolOf(v.truthy())
	case v.is(tagText):
		t := &m.texts[v.index()]
		if *room -= len(t.content) / 64; t.exported.Type() == expr.Nil {
			t.exported = expr.TextOf(t.content)
		}
		return t.exported
	case v.isTarget():
		return m.Target(v)
	}
	return m.exportTable(m.table(v), depth, room)
}

func (m *Machine) exportTable(t *table, depth int, room *int) expr.Value {
	base, unchanged := len(m.entries), t.exported.Type() != expr.Nil
	for key, value := range t.each {
		*room--
		require(depth < expr.MaxDepth && !key.is(tagTable), fails)
		e := expr.Entry{Key: m.export(key, depth+1, room), Value: m.export(value, depth+1, room)}
		require(*room >= 0, fails)
		unchanged = unchanged && (!value.is(tagTable) || t.exported.Get(e.Key) == e.Value)
		m.entries = append(m.entries, e)
	}
	entries := m.entries[base:]
	m.entries = m.entries[:base]
	if m.charge(len(entries), len(entries)*exportBytes); !unchanged {
		t.exported = m.recent.tableOf(entries)
	}
	return t.exported
}

// recentTables has the last small tables that were exported. A script passes the same options time after time, as in
// self:broadcast("help", { within = 9 }), and since an exported table never changes, one copy serves for all.
type recentTables struct {
	tables [8]expr.Value
	next   int
}

// tableOf returns a table with a copy of some entries.
func (r *recentTables) tableOf(entries []expr.Entry) expr.Value {
	const maxBytes = 1 << 10
	for _, t := range r.tables {
		if t.Type() == expr.Table && len(t.Entries()) == len(entries) && !slices.ContainsFunc(entries, func(e expr.Entry) bool {
			return !slices.ContainsFunc(t.Entries(), func(own expr.Entry) bool { return own.Key.Identical(e.Key) && own.Value.Identical(e.Value) })
		}) {
			return t
		}
	}
	t := expr.TableOf(slices.Clone(entries))
	if t.Size() <= maxBytes {
		r.tables[r.next], r.next = t, (r.next+1)%len(r.tables)
	}
	return t
}
