package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file reads and writes the fields of self and of other targets.

const onlyReads = "this function only works out a value, so it cannot %s; do that in enter, tick, exit, run or a handler"

// field is what target.name gives: a value, or a method.
type field struct {
	value  expr.Value
	method *method
	// variable, if not nil, is the var of owner that holds the value, which is a table. The call may write inside it.
	owner    ecs.ID
	variable *expr.Variable
}

// read is target.name.
func (w *worker) read(c *call, target expr.Value, name string) field {
	a, id := c.agent, ecs.IDOf(target)
	if holder := a.Scene.HolderOf(target); id == 0 && holder != 0 && a.KindOf(holder).Variable(name) != nil {
		id = holder
	} else if id == a.ID() && isShared(a.Scene, a.Kind, name) {
		id = ecs.Shared
	}
	if id == 0 {
		v := a.Field(target, name)
		if name == "set" || name == "add" {
			return field{method: w.methods[name]}
		}
		if v.Type() == expr.Nil && !anyKindHas(a.Scene, name) {
			w.vm.Raise("%s has no field %q%s", expr.Describe(&a.Env, target), name, problem.Suggest(name, slices.Concat(agent.PlaceFields, a.Scene.GroundNames())))
		}
		if c.reads != nil && a.Scene.GroundValue(name) >= 0 {
			c.note(a.NameOf(target)+"."+name, v)
		}
		return field{value: v}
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
		return field{value: v, owner: id, variable: k.Variable(name)}
	}
	return field{value: v}
}

// isShared reports whether a name is that of a shared value or an entry of one, and not one of the NPC's own.
func isShared(scene *model.Scene, k *model.Kind, name string) bool {
	name, _, _ = strings.Cut(name, ".")
	return scene.SharedVariable(name) != nil && k != scene.Shared && !k.HasOwn(name)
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
			w.storeTables(c, w.caller(c))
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
	if len(c.open) > 0 && len(k.Components) > 0 && k.Variable(name) == nil { // self.ammo reads what was written in self.gun
		w.storeTables(c, w.caller(c))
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
func (w *worker) otherName(c *call, id ecs.ID, k *model.Kind, name string) field {
	a := c.agent
	if method := w.methods[name]; method != nil {
		return field{method: method}
	}
	if id != a.ID() && anyKindHas(a.Scene, name) {
		return field{}
	}
	if target, ok := a.Ask.Lookup(name); ok && id == a.ID() {
		return field{value: a.Ask.Choose(a.AsChosen(c.site.Focus, target), false, c.site.Pos)}
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(k.Fields)), maps.Keys(w.methods))
	for _, param := range a.Scene.Params {
		known = append(known, param.Name)
	}
	w.vm.Raise("%s has no value %q%s", k.Name, name, problem.Suggest(name, known))
	return field{}
}

func anyKindHas(scene *model.Scene, name string) bool {
	return slices.ContainsFunc(scene.Kinds, func(k *model.Kind) bool { return k.Fields[name] != nil })
}

// write is target.name = v.
func (w *worker) write(c *call, target expr.Value, name string, v expr.Value, at problem.Pos) {
	if ecs.IDOf(target) != c.agent.ID() {
		w.vm.Raise("only an NPC's own values can be assigned; for another's, write other:set(%q, value)", name)
	}
	if isShared(c.agent.Scene, c.agent.Kind, name) && !c.readOnly {
		c.open = slices.DeleteFunc(c.open, func(open openTable) bool { return open.owner == ecs.Shared && open.variable.Name == name })
		w.vm.Charge(builtinWork, effectBytes)
		c.agent.Do.Change(ecs.Shared.Value(), name, v, false, at)
		return
	}
	w.ownVariable(c, name, at).Set(&c.agent.Env, v, at)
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
