package script

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

const onlyReads = "this function only works out a value, so it cannot %s; do that in enter, tick, exit, run or a handler"

// openSelf makes the metatable that all targets share, and their methods.
func (w *worker) openSelf() {
	L := w.vm.L
	w.handles = handles{meta: L.NewTable(), known: map[expr.Value]*lua.LUserData{}}
	w.handles.meta.RawSetString("__index", L.NewFunction(w.index))
	w.handles.meta.RawSetString("__newindex", w.entry(w.assign))
	w.handles.meta.RawSetString("__metatable", lua.LFalse)
	w.handles.meta.RawSetString("__tostring", L.NewFunction(func(L *lua.LState) int {
		target, _ := targetOf(L.Get(1))
		L.Push(lua.LString(w.current().agent.NameOf(target)))
		return 1
	}))
	w.methods = map[string]*lua.LFunction{}
	for name, f := range w.builtins {
		if !f.Bare {
			w.methods[name] = w.entry(func(L *lua.LState) int { return w.callBuiltin(L, f) })
		}
	}
	for _, m := range Methods {
		w.methods[m.Name] = w.entry(func(L *lua.LState) int { return w.callMethod(L, m) })
	}
}

func (w *worker) index(L *lua.LState) int {
	target, _ := targetOf(L.Get(1))
	name, _ := L.Get(2).(lua.LString)
	L.Push(w.field(w.current(), target, string(name)))
	return 1
}

func (w *worker) field(c *call, target expr.Value, name string) lua.LValue {
	a, id := c.agent, ecs.IDOf(target)
	if holder := a.Scene.HolderOf(target); id == 0 && holder != 0 && a.KindOf(holder).Variable(name) != nil {
		id = holder
	} else if id == a.ID() && isShared(a, name) {
		id = ecs.Shared
	}
	if id == 0 {
		v := a.Field(target, name)
		if name == "set" || name == "add" {
			return w.methods[name]
		}
		if v.Type() == expr.Nil && !anyKindHas(a.Scene, name) {
			w.vm.Raise("%s has no field %q%s", expr.Describe(&a.Env, target), name, problem.Suggest(name, slices.Concat(agent.PlaceFields, a.Scene.GroundNames())))
		}
		if c.reads != nil && a.Scene.GroundValue(name) >= 0 {
			c.note(a.NameOf(target)+"."+name, v)
		}
		return w.toLua(v)
	}
	k := a.KindOf(id)
	v, found := w.valueOf(c, id, k, name)
	if !found {
		return w.otherName(c, id, k, name)
	}
	if c.reads != nil && (id == a.ID() || id == ecs.Shared) {
		c.note(name, v)
	} else if c.reads != nil {
		c.note(a.NameOf(target)+"."+name, v)
	}
	if v.Type() == expr.Table {
		if variable := k.Variable(name); variable != nil {
			return w.openTable(c, id, variable, v)
		}
	}
	return w.toLua(v)
}

// isShared reports whether a name is that of a shared value or an entry of one, and not one of the NPC's own.
func isShared(a *agent.Context, name string) bool {
	name, _, _ = strings.Cut(name, ".")
	return a.Scene.SharedVariable(name) != nil && a.Kind != a.Scene.Shared && (a.Kind.Fields[name] == nil || a.Kind.Builtin[name] != nil)
}

// valueOf reads an NPC's own value, a param or a built-in without brackets that the scene does not hide, in that order.
func (w *worker) valueOf(c *call, id ecs.ID, k *model.Kind, name string) (expr.Value, bool) {
	a := c.agent
	if id == a.ID() {
		if claim, ok := a.Claimed(c.site.Focus, name); ok {
			return claim, true
		}
	}
	x := k.Fields[name]
	if x != nil && k.Builtin[name] == nil {
		if x.Group.Truthy() {
			w.asTarget(a, x.Group, c.site.Pos)
			if id == a.ID() {
				if member := a.AsChosen(c.site.Focus, x.Group); member != x.Group {
					return member, true
				}
			}
		}
		if len(c.open) > 0 && k.Variable(name) == nil { // a computed value may read what was written in a table
			w.storeTables(c, w.vm.Caller())
		}
		return x.Value(&a.View(id, c.site.Pos).Env), true
	}
	if param := a.Scene.Param(name); param >= 0 {
		return expr.NumberOf(a.Shared[param]), true
	}
	switch {
	case x == nil:
		return expr.Value{}, false
	case id != a.ID():
		return x.Value(&a.View(id, c.site.Pos).Env), true
	case w.sceneHides(a.Scene, name):
		return expr.Value{}, false
	}
	return a.Invoke(k.Builtin[name], c.nextSite(), len(a.Stack)), true
}

// sceneHides reports whether a place, route, kind or NPC has the name of a built-in.
func (w *worker) sceneHides(scene *model.Scene, builtin string) bool {
	if w.hidden == nil {
		w.hidden = []string{}
		for _, name := range scene.TargetNames() {
			if w.builtins[name] != nil {
				w.hidden = append(w.hidden, name)
			}
		}
	}
	return slices.Contains(w.hidden, builtin)
}

// otherName looks among methods and the scene's names. Another NPC's value that only its kind lacks is nil.
func (w *worker) otherName(c *call, id ecs.ID, k *model.Kind, name string) lua.LValue {
	a := c.agent
	if method := w.methods[name]; method != nil {
		return method
	}
	if id != a.ID() && anyKindHas(a.Scene, name) {
		return lua.LNil
	}
	if target, ok := a.Ask.Lookup(name); ok && id == a.ID() {
		return w.toLua(a.Ask.Choose(a.AsChosen(c.site.Focus, target), false, c.site.Pos))
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(k.Fields)), maps.Keys(w.methods))
	for _, param := range a.Scene.Params {
		known = append(known, param.Name)
	}
	w.vm.Raise("%s has no value %q%s", k.Name, name, problem.Suggest(name, known))
	return nil
}

func anyKindHas(scene *model.Scene, name string) bool {
	return slices.ContainsFunc(scene.Kinds, func(k *model.Kind) bool { return k.Fields[name] != nil })
}

func (w *worker) assign(L *lua.LState) int {
	c := w.current()
	target, _ := targetOf(L.Get(1))
	name := w.vm.Text(L.Get(2))
	if ecs.IDOf(target) != c.agent.ID() {
		w.vm.Raise("only an NPC's own values can be assigned; for another's, write other:set(%q, value)", name)
	}
	at := w.vm.Caller()
	if isShared(c.agent, name) && !c.readOnly {
		c.open = slices.DeleteFunc(c.open, func(open openTable) bool { return open.owner == ecs.Shared && open.variable.Name == name })
		w.vm.Charge(builtinWork, effectBytes)
		c.agent.Do.Change(ecs.Shared.Value(), name, w.fromLua(L.Get(3), at), false, at)
		return 0
	}
	w.ownVariable(c, name, at).Set(&c.agent.Env, w.fromLua(L.Get(3), at), at)
	return 0
}

// ownVariable returns the need, var or entry of a var that a call is about to write.
func (w *worker) ownVariable(c *call, path string, at problem.Pos) *expr.Variable {
	a := c.agent
	name, _, isEntry := strings.Cut(path, ".")
	if isEntry { // the rest of its table must stay as the call has left it
		w.storeTables(c, at)
	}
	variable := a.Kind.Variable(name)
	switch {
	case c.readOnly:
		expr.Fail(at, onlyReads, "change "+name)
	case variable != nil:
		c.open = slices.DeleteFunc(c.open, func(open openTable) bool { return open.owner == a.ID() && open.variable == variable })
		return variable.Entry(path)
	case a.Kind.Fields[name] != nil || a.Scene.Param(name) >= 0:
		expr.Fail(at, "%s can only be read; a script can change needs and vars", name)
	}
	advice := "; declare it in vars"
	if nearest, ok := problem.Nearest(name, a.Kind.VariableNames()); ok {
		advice = `; did you mean "` + nearest + `"?`
	}
	expr.Fail(at, "%s has no need or var %q%s", a.Kind.Name, name, advice)
	return nil
}

// receiver returns the NPC, the thing or the place's holder before the colon of a method call.
func (w *worker) receiver(L *lua.LState, method string) ecs.ID {
	target, _ := targetOf(L.Get(1))
	holder := w.current().agent.Scene.HolderOf(target)
	if holder == 0 {
		w.vm.Raise("%s is a method; call it with a colon, as self:%s(...)", method, method)
	}
	return holder
}

// builtinWork is what a built-in is charged, in instructions.
const builtinWork = 20

func (w *worker) callBuiltin(L *lua.LState, f *ecs.Function) int {
	c := w.current()
	site := c.nextSite()
	site.Pos = w.vm.Caller()
	a := c.agent.View(w.receiver(L, f.Name), site.Pos)
	if !f.Takes(L.GetTop() - 1) {
		w.vm.Raise("%s is called as self:%s", f.Name, f.Usage())
	}
	w.vm.Charge(builtinWork, 0)
	base := len(a.Stack)
	defer func() { a.Stack = a.Stack[:base] }() // after an error too, which a pcall may catch
	for i := 2; i <= L.GetTop(); i++ {
		a.Stack = append(a.Stack, w.fromLua(L.Get(i), site.Pos))
	}
	var shown []string
	if c.reads != nil {
		for _, arg := range a.Stack[base:] {
			shown = append(shown, expr.Show(&a.Env, arg))
		}
	}
	for i := range len(a.Stack) - base {
		if arg, _ := f.Arg(i); arg.Type == expr.Group {
			group := w.asGroup(a, a.Stack[base+i], site.Pos)
			a.Stack[base+i] = group
		} else if arg.Type.IsTarget() {
			target := w.asTarget(a, a.Stack[base+i], site.Pos)
			a.Stack[base+i] = target
		}
	}
	result := a.Invoke(f, site, base)
	if c.reads != nil {
		c.note(f.Name+"("+strings.Join(shown, ", ")+")", result)
	}
	L.Push(w.toLua(result))
	return 1
}

// asGroup is asTarget where only a kind or group will do, so that a claim of the same name does not hide it.
func (w *worker) asGroup(a *agent.Context, v expr.Value, at problem.Pos) expr.Value {
	caller := a.Caller
	a.Caller = decide.Focus{}
	v = w.asTarget(a, v, at)
	a.Caller = caller
	return v
}

// asTarget is [agent.Questions.AsTarget], with a charge for a group that has to be sifted member by member.
func (w *worker) asTarget(a *agent.Context, v expr.Value, at problem.Pos) expr.Value {
	if v = a.Ask.AsTarget(v, at); v.Type() != expr.Group {
		return v
	}
	g := a.Scene.Groups[v.Index()]
	members := len(g.Places)
	if g.Where != nil || g.By != nil {
		for _, k := range g.Kinds {
			members += len(a.Roster.Members(k))
		}
	}
	if len(g.Around) > 0 {
		members += a.Ask.Count(&model.Group{Around: g.Around})
	}
	w.vm.Charge(members, 0)
	return v
}
