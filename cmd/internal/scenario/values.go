package scenario

import (
	lua "github.com/yuin/gopher-lua"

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

// argument reads a value for the simulation. As in a script, text is an expression.
func (s subject) argument(a arguments, n int) expr.Value {
	switch v := a.Get(n).(type) {
	case *lua.LNilType:
	case lua.LBool:
		return expr.BoolOf(bool(v))
	case lua.LNumber:
		return expr.NumberOf(float64(v))
	case lua.LString:
		return s.compile(string(v), expr.Any).value()
	default:
		s.state.Raise("give a number, true, false, or an expression in quotes")
	}
	return expr.Value{}
}

// toLua returns a copy of a value. A point becomes { x =, y = }, and any other target its name.
func (s *story) toLua(v expr.Value) lua.LValue {
	switch v.Type() {
	case expr.Nil:
		return lua.LNil
	case expr.Bool:
		return lua.LBool(v.Truthy())
	case expr.Number:
		return lua.LNumber(v.Number())
	case expr.Text:
		return lua.LString(v.Text())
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
