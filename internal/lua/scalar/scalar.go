// Package scalar converts nil, booleans, numbers and text between Lua and the engine.
package scalar

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/systems/expr"
)

// FromLua converts a Lua value, and reports whether it is a scalar.
func FromLua(v lua.LValue) (expr.Value, bool) {
	switch v := v.(type) {
	case lua.LBool:
		return expr.BoolOf(bool(v)), true
	case lua.LNumber:
		return expr.NumberOf(float64(v)), true
	case lua.LString:
		return expr.TextOf(string(v)), true
	}
	return expr.Value{}, v == lua.LNil
}

// ToLua converts a value of the engine, and reports whether it is a scalar.
func ToLua(v expr.Value) (lua.LValue, bool) {
	switch v.Type() {
	case expr.Bool:
		return lua.LBool(v.Truthy()), true
	case expr.Number:
		return lua.LNumber(v.Number()), true
	case expr.Text:
		return lua.LString(v.Text()), true
	}
	return lua.LNil, v.Type() == expr.Nil
}
