package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/machine"
	"github.com/terrarium/terrarium/internal/lua/scalar"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxEntries bounds a table that leaves Lua, those within it included.
const maxEntries = 100_000

// handle is the Lua side of a target: an NPC, a place, a route or a point.
type handle struct{ target expr.Value }

// Order implements vm.Ordered.
func (h *handle) Order() uint64 {
	if p := h.target.Point(); h.target.Type() == expr.Point {
		return 1<<63 | math.Float64bits(p.X)*31 + math.Float64bits(p.Y)
	}
	return uint64(h.target.Type())<<32 | uint64(h.target.Index())
}

// handles gives a target one userdata for as long as a call lasts, so that == and table keys work.
// Nothing in the Lua heap outlasts a call, so the next one can use them again.
type handles struct {
	meta  *lua.LTable
	pool  []*lua.LUserData
	used  int
	known map[expr.Value]*lua.LUserData // all but the first, which is self
}

func (h *handles) of(target expr.Value) *lua.LUserData {
	if h.used > 0 {
		if first := h.pool[0]; first.Value.(*handle).target == target {
			return first
		}
		if data := h.known[target]; data != nil {
			return data
		}
	}
	if h.used == len(h.pool) {
		h.pool = append(h.pool, &lua.LUserData{Value: &handle{}, Metatable: h.meta})
	}
	data := h.pool[h.used]
	data.Value.(*handle).target = target
	if h.used++; h.used > 1 {
		h.known[target] = data
	}
	return data
}

func (h *handles) reset() {
	switch {
	case h.used > 1000: // clearing takes as long as the most that a map has ever held
		h.pool, h.known = slices.Clone(h.pool[:1]), map[expr.Value]*lua.LUserData{}
	case h.used > 1:
		clear(h.known)
	}
	h.used = 0
}

func targetOf(v lua.LValue) (expr.Value, bool) {
	if data, ok := v.(*lua.LUserData); ok {
		if h, ok := data.Value.(*handle); ok {
			return h.target, true
		}
	}
	return expr.Value{}, false
}

// handleBytes is about what a handle takes, with its entry in the map.
const handleBytes = 160

func (w *worker) toLua(v expr.Value) lua.LValue {
	switch v.Type() {
	case expr.Number:
		return w.vm.Number(v.Number())
	case expr.Table:
		return w.tableToLua(v)
	}
	if converted, ok := scalar.ToLua(v); ok {
		return converted
	}
	if v = w.current.agent.Env.Current(v); !v.Truthy() {
		return lua.LFalse
	}
	w.vm.Charge(1, handleBytes)
	return w.handles.of(v)
}

func (w *worker) tableToLua(v expr.Value) *lua.LTable {
	entries, items := v.Entries(), v.Len()
	w.vm.Charge(len(entries), 0)
	table := w.vm.NewTable(items, len(entries)-items)
	for _, entry := range entries {
		key, value := w.toLua(entry.Key), w.toLua(entry.Value)
		if key == lua.LFalse && entry.Key.Truthy() { // the key was an NPC that has died
			continue
		}
		w.vm.Set(table, key, value)
	}
	return table
}

func (w *worker) listToLua(items []expr.Value) *lua.LTable {
	w.vm.Charge(len(items), 0)
	table := w.vm.NewTable(len(items), 0)
	for i, item := range items {
		w.vm.Set(table, w.vm.Number(float64(i+1)), w.toLua(item))
	}
	return table
}

// fromLua copies a value out of Lua.
func (w *worker) fromLua(v lua.LValue, at problem.Pos) expr.Value {
	room := maxEntries
	return w.copyOut(v, at, 0, &room)
}

func (w *worker) copyOut(v lua.LValue, at problem.Pos, depth int, room *int) expr.Value {
	if converted, ok := scalar.FromLua(v); ok {
		if depth > 0 && math.IsNaN(converted.Number()) {
			expr.Fail(at, "a table that is stored cannot hold NaN (not a number), as comes of 0 / 0")
		}
		*room -= len(converted.Text()) / 64
		return converted
	}
	if v, ok := v.(*lua.LTable); ok {
		var entries []expr.Entry
		for key, value := v.Next(lua.LNil); key != lua.LNil; key, value = v.Next(key) {
			if *room--; *room < 0 || depth >= expr.MaxDepth {
				expr.Fail(at, "this table passes the limit of %d entries, nested %d deep; does it contain itself?", maxEntries, expr.MaxDepth)
			}
			if key.Type() == lua.LTTable {
				expr.Fail(at, "a table that is stored cannot have a table as a key")
			}
			entries = append(entries, expr.Entry{Key: w.copyOut(key, at, depth+1, room), Value: w.copyOut(value, at, depth+1, room)})
		}
		w.vm.Charge(len(entries), 64*len(entries))
		return expr.TableOf(entries)
	}
	target, ok := targetOf(v)
	if !ok {
		expr.Fail(at, "a %s cannot be stored or handed on; use numbers, true or false, text, targets and plain tables", v.Type())
	}
	return target
}

// openTable is a var's table as a call sees it. What the call writes in it is stored when the call ends.
type openTable struct {
	owner    ecs.ID
	variable *expr.Variable
	// The interpreter has it as table, and the machine as compiled.
	table    *lua.LTable
	compiled machine.Value
	was      expr.Value
}

// openTable returns the call's entry for the table in a field. In a new one `was` is nil, and the caller fills it in.
func (w *worker) openTable(c *call, f field) *openTable {
	w.vm.Charge(len(c.open), 0)
	for i, open := range c.open {
		if open.owner == f.owner && open.variable == f.variable {
			return &c.open[i]
		}
	}
	c.open = append(c.open, openTable{owner: f.owner, variable: f.variable})
	return &c.open[len(c.open)-1]
}

func (w *worker) storeTables(c *call, at problem.Pos) {
	for i := range c.open {
		open := &c.open[i]
		var v expr.Value
		if c.compiled {
			v = w.machine.Export(open.compiled, maxEntries)
		} else {
			v = w.fromLua(open.table, at)
		}
		switch {
		case v.Equal(open.was):
			continue
		case open.owner != c.agent.ID() && open.owner != ecs.Shared:
			expr.Fail(at, "this function writes inside %s of another NPC; change a copy, and give that to other:set(%q, ...)",
				open.variable.Name, open.variable.Name)
		case c.readOnly:
			expr.Fail(at, onlyReads, "write inside "+open.variable.Name)
		}
		open.was = v
		if open.owner == c.agent.ID() {
			open.variable.Set(&c.agent.Env, v, at)
		} else {
			c.agent.Do.Change(ecs.Shared.Value(), open.variable.Name, v, false, at)
		}
	}
}
