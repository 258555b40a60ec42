package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/systems/expr"
)

// This file runs a function in the interpreter, and connects its targets to self.go and methods.go.

func (w *worker) interpret(c *call, argument expr.Value) expr.Value {
	at := c.use.Site.Pos
	result, err := w.vm.Call(w.functions[c.use.Function], w.handles.of(c.agent.ID().Value()), w.toLua(argument))
	if err != nil {
		panic(err)
	}
	w.storeTables(c, at)
	return w.fromLua(result, at)
}

// openSelf makes the metatable that all targets share, and their methods.
func (w *worker) openSelf() {
	L := w.vm.L
	w.handles = handles{meta: L.NewTable(), known: map[expr.Value]*lua.LUserData{}}
	w.handles.meta.RawSetString("__index", L.NewFunction(w.index))
	w.handles.meta.RawSetString("__newindex", w.entry(w.assign))
	w.handles.meta.RawSetString("__metatable", lua.LFalse)
	w.handles.meta.RawSetString("__tostring", L.NewFunction(func(L *lua.LState) int {
		target, _ := targetOf(L.Get(1))
		L.Push(lua.LString(w.current.agent.NameOf(target)))
		return 1
	}))
	w.methods = listMethods(w.builtins)
	for _, m := range w.methods {
		m.function = w.entry(func(L *lua.LState) int { return w.callMethod(L, m) })
	}
}

func (w *worker) index(L *lua.LState) int {
	c := w.current
	target, _ := targetOf(L.Get(1))
	name, _ := L.Get(2).(lua.LString)
	switch f := w.read(c, target, string(name)); {
	case f.method != nil:
		L.Push(f.method.function)
	case f.variable != nil:
		open := w.openTable(c, f)
		if open.was.Type() == expr.Nil {
			open.table = w.tableToLua(f.value)
			open.was = w.fromLua(open.table, c.site.Pos)
		}
		L.Push(open.table)
	default:
		L.Push(w.toLua(f.value))
	}
	return 1
}

func (w *worker) assign(L *lua.LState) int {
	target, _ := targetOf(L.Get(1))
	at := w.vm.Caller()
	w.write(w.current, target, w.vm.Text(L.Get(2)), w.fromLua(L.Get(3), at), at)
	return 0
}

func (w *worker) callMethod(L *lua.LState, m *method) int {
	c, at := w.current, w.vm.Caller()
	receiver, _ := targetOf(L.Get(1))
	c.args = c.args[:0]
	for i := 2; i <= L.GetTop(); i++ {
		c.args = append(c.args, w.fromLua(L.Get(i), at))
	}
	if result := w.invoke(c, m, receiver, at); m.lists() {
		L.Push(w.listToLua(c.list))
	} else {
		L.Push(w.toLua(result))
	}
	return 1
}
