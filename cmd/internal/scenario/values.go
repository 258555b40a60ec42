package scenario

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/lua/scalar"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// arguments are those of a call from a test. example shows the right way to make that call.
type arguments struct {
	state *vm.State
	*lua.LState
	example string
}

func (a arguments) refuse() { a.state.Raise("these arguments do not fit; write it like %s", a.example) }

func (a arguments) text(n int) string {
	text, ok := a.Get(n).(lua.LString)
	if !ok {
		a.refuse()
	}
	return string(text)
}

// argument reads a value for the simulation. As in a script, text is an expression unless it is inside a table.
func (s subject) argument(a arguments, n int, want expr.Type) expr.Value {
	if text, ok := a.Get(n).(lua.LString); ok {
		return s.compile(string(text), want).value()
	}
	return s.fromLua(a.Get(n), 0, new(maxEntries))
}

// maxEntries bounds a table that a test gives, those within it included.
const maxEntries = 100_000

func (s *story) fromLua(v lua.LValue, depth int, room *int) expr.Value {
	if converted, ok := scalar.FromLua(v); ok {
		return converted
	}
	switch v := v.(type) {
	case *lua.LUserData:
		if npc, ok := v.Value.(subject); ok && npc.story == s && npc.id != 0 {
			return s.world.Scene.TargetOf(npc.id)
		}
	case *lua.LTable:
		var entries []expr.Entry
		for _, key := range s.state.Keys(v) {
			if *room--; *room < 0 || depth >= expr.MaxDepth {
				s.state.Raise("this table passes the limit of %d entries, nested %d deep; does it contain itself?", maxEntries, expr.MaxDepth)
			}
			entries = append(entries, expr.Entry{Key: s.fromLua(key, depth+1, room), Value: s.fromLua(vm.RawGet(v, key), depth+1, room)})
		}
		return expr.TableOf(entries)
	}
	s.state.Raise("give a number, true, false, a table, an NPC of this scene, or an expression in quotes")
	return expr.Value{}
}

// toLua returns a copy of a value. A point becomes { x =, y = }, and any other target its name.
func (s *story) toLua(v expr.Value) lua.LValue {
	if converted, ok := scalar.ToLua(v); ok {
		return converted
	}
	switch v.Type() {
	case expr.Point:
		t := s.state.NewTable(0, 2)
		t.RawSetString("x", lua.LNumber(v.Point().X))
		t.RawSetString("y", lua.LNumber(v.Point().Y))
		return t
	case expr.Table:
		t := s.state.NewTable(0, len(v.Entries()))
		for _, entry := range v.Entries() {
			s.state.Set(t, s.toLua(entry.Key), s.toLua(entry.Value))
		}
		return t
	}
	return lua.LString(s.world.NameOf(v))
}
