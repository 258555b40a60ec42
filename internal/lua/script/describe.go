package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// maxDescribed bounds the values that all of a scene's scripts hand to constructors.
const maxDescribed = 1_000_000

// longestName bounds the name of a state, which is repeated in the path of every node within it.
const longestName = 200

// constructor returns the Lua function for a form. It copies what it is given into a description at once, and
// hands that back as userdata, so that a table can be given to several constructors.
func (w *worker) constructor(form spec.Form) *lua.LFunction {
	return w.vm.L.NewFunction(func(L *lua.LState) int {
		if !w.loading {
			w.vm.Raise("%s describes an NPC, and works only while the script loads", form.Name)
		}
		t := &spec.Table{Maker: form.Name, Pos: w.vm.Caller()}
		result := &lua.LUserData{Value: t, Metatable: lua.LNil}
		switch form.Style {
		case spec.Arguments:
			for i := 1; i <= L.GetTop(); i++ {
				t.Items = append(t.Items, w.describe(L.Get(i), t.Pos, 0))
			}
		case spec.Braces:
			w.fill(t, L, 1)
		case spec.Named:
			name, ok := L.Get(1).(lua.LString)
			if !ok || name == "" {
				w.vm.Raise(`%s needs a name first, as %s "name" { ... }`, form.Name, form.Name)
			}
			if len(name) > longestName {
				w.vm.Abort("this name passes the limit of %d bytes", longestName)
			}
			t.Name = string(name)
			w.fill(t, L, 2)
			result.Metatable = w.awaitBraces(t)
		}
		L.Push(result)
		return 1
	})
}

// awaitBraces lets `state "idle"` be called with the table that follows it.
func (w *worker) awaitBraces(named *spec.Table) *lua.LTable {
	meta := w.vm.NewTable(0, 1)
	meta.RawSetString("__call", w.vm.L.NewFunction(func(L *lua.LState) int {
		t := &spec.Table{Maker: named.Maker, Name: named.Name, Pos: named.Pos}
		w.fill(t, L, 2)
		L.Push(&lua.LUserData{Value: t, Metatable: lua.LNil})
		return 1
	}))
	return meta
}

// fill takes a description's contents from a table argument. Other arguments become its items.
func (w *worker) fill(t *spec.Table, L *lua.LState, first int) {
	for i := first; i <= L.GetTop(); i++ {
		if v := w.describe(L.Get(i), t.Pos, 0); v.Made("") {
			t.Items, t.Fields = append(t.Items, v.Table.Items...), append(t.Fields, v.Table.Fields...)
		} else {
			t.Items = append(t.Items, v)
		}
	}
}

// made returns the description that a constructor made, if v is one.
func made(v lua.LValue) *spec.Table {
	if data, ok := v.(*lua.LUserData); ok {
		t, _ := data.Value.(*spec.Table)
		return t
	}
	return nil
}

func (w *worker) describe(v lua.LValue, at problem.Pos, depth int) spec.Value {
	if w.described++; w.described > maxDescribed || depth >= expr.MaxDepth {
		w.vm.Abort("this table passes the limit of %d values, nested %d deep; does it contain itself?", maxDescribed, expr.MaxDepth)
	}
	switch v := v.(type) {
	case lua.LBool:
		return spec.Value{Type: spec.Bool, Bool: bool(v), Pos: at}
	case lua.LNumber:
		return spec.Value{Type: spec.Number, Number: float64(v), Pos: at}
	case lua.LString:
		return spec.Value{Type: spec.Text, Text: string(v), Pos: at}
	case *lua.LFunction:
		return w.describeFunction(v, at)
	case *lua.LTable:
		return spec.Value{Type: spec.Tab, Table: w.describeTable(v, at, depth), Pos: at}
	}
	if t := made(v); t != nil {
		return spec.Value{Type: spec.Tab, Table: t, Pos: t.Pos}
	}
	return spec.Value{Pos: at}
}

func (w *worker) describeFunction(f *lua.LFunction, at problem.Pos) spec.Value {
	if f.IsG {
		for _, form := range w.Forms {
			if w.vm.L.GetGlobal(form.Name) == lua.LValue(f) {
				panic(at.Errorf("%s needs its braces, as %s {}", form.Name, form.Name))
			}
		}
	} else {
		_, at = vm.Source(f)
	}
	number, known := w.numbers[f]
	if !known {
		number = len(w.functions)
		w.numbers[f], w.functions = number, append(w.functions, f)
	}
	return spec.Value{Type: spec.Function, Function: number, Pos: at}
}

func (w *worker) describeTable(table *lua.LTable, at problem.Pos, depth int) *spec.Table {
	t := &spec.Table{Pos: at}
	where := func(key lua.LValue) problem.Pos {
		if pos := w.vm.WhereKey(table, key); pos.Line > 0 {
			return pos
		}
		return at
	}
	for _, key := range vm.KeysAsWritten(table) {
		v := w.describe(vm.RawGet(table, key), where(key), depth+1)
		if key == lua.LValue(lua.LNumber(len(t.Items)+1)) {
			t.Items = append(t.Items, v)
			continue
		}
		field := spec.Field{Key: w.describe(key, where(key), depth+1), Value: v}
		if field.Key.Type > spec.Text {
			panic(field.Key.Pos.Errorf("a key must be a name, a number or true or false, not %s", field.Key))
		}
		t.Fields = append(t.Fields, field)
	}
	return t
}
