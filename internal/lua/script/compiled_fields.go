package script

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/lua/machine"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file connects the machine's targets to self.go and invoke.go.

// machineHost is a [machine.Host].
type machineHost struct{ *worker }

func (h machineHost) Alive(id int) bool { return h.current.agent.Alive(id) }

func (h machineHost) Field(name string) machine.Field {
	f, a := &namedField{worker: h.worker, name: name}, h.current.agent
	if method := h.methods[name]; method != nil {
		f.method = h.machine.NewFunction(func(args []machine.Value) machine.Value { return h.callCompiled(method, args) })
	}
	for _, k := range a.Scene.Kinds {
		others := h.shortcut(a.Scene, k, name)
		own := others
		if isShared(a.Scene, k, name) || hasClaim(k, name) || own.isBuiltin() && h.sceneHides(a.Scene, name) {
			own = shortcut{}
		}
		f.own, f.others = append(f.own, own), append(f.others, others)
	}
	return f
}

// namedField is a [machine.Field].
type namedField struct {
	*worker
	name   string
	method machine.Value // if it is the name of one
	// own and others have, by kind, the shortcuts for self and for another NPC.
	own, others []shortcut
}

// shortcut is what [worker.read] would find under a name in an NPC of some kind, if that is known ahead.
type shortcut struct {
	source source
	index  int // of a need, a var or a param
}

type source uint8

const (
	unknown source = iota
	fromNeeds
	fromVars
	fromParams
	fromMethods
	fromX
	fromY
	fromID
)

var builtinSources = map[string]source{"x": fromX, "y": fromY, "id": fromID}

func (s shortcut) isBuiltin() bool { return s.source >= fromX }

func (w *worker) shortcut(scene *model.Scene, k *model.Kind, name string) shortcut {
	switch v := k.Variable(name); {
	case v != nil && v.Record != nil:
	case v != nil && v.IsNeed:
		return shortcut{fromNeeds, v.Index}
	case v != nil:
		return shortcut{fromVars, v.Index}
	case k.HasOwn(name), slices.Contains(k.Added, name):
	case scene.Param(name) >= 0:
		return shortcut{fromParams, scene.Param(name)}
	case k.Fields[name] != nil:
		return shortcut{source: builtinSources[name]}
	case w.methods[name] != nil:
		return shortcut{source: fromMethods}
	}
	return shortcut{}
}

func hasClaim(k *model.Kind, name string) bool {
	return slices.ContainsFunc(k.Brain.Nodes, func(n *decide.Node) bool {
		return n != nil && n.Action != nil && slices.ContainsFunc(n.Action.Claims, func(c decide.Claim) bool { return c.Name == name })
	})
}

func (f *namedField) Read(target machine.Value) machine.Value {
	c := f.current
	id, isNPC := target.NPC()
	if !isNPC {
		return f.readPlace(c, target)
	}
	if ecs.ID(id) == c.id {
		return f.readOwn(c, target)
	}
	other := &c.other
	if other.ID != ecs.ID(id) && !c.agent.Find(ecs.ID(id), other) {
		return f.readInFull(c, target)
	}
	switch s := f.others[other.Kind]; s.source {
	case fromX:
		return machine.Number(other.Position.X)
	case fromY:
		return machine.Number(other.Position.Y)
	case fromNeeds:
		return machine.Number(other.Needs[s.index])
	case fromVars:
		if v := &other.Vars[s.index]; v.Type() == expr.Number {
			return machine.Number(v.Number())
		}
		return f.readVar(c, target, other.Vars[s.index])
	case fromID:
		return machine.Number(float64(other.ID % ecs.Shared))
	case fromMethods:
		return f.method
	}
	return f.readInFull(c, target)
}

func (f *namedField) readOwn(c *call, self machine.Value) machine.Value {
	a := c.agent
	s := f.own[a.Kind.Index]
	if s.isBuiltin() {
		if len(c.open) > 0 && len(a.Kind.Components) > 0 { // reading a built-in stores the tables first
			return f.readInFull(c, self)
		}
		c.rolls++ // as nextSite does
	}
	switch s.source {
	case fromX:
		return machine.Number(a.Position().X)
	case fromY:
		return machine.Number(a.Position().Y)
	case fromNeeds:
		return machine.Number(a.Needs[s.index])
	case fromVars:
		return f.readVar(c, self, a.Vars[s.index])
	case fromID:
		return machine.Number(float64(c.id % ecs.Shared))
	case fromParams:
		return machine.Number(a.Shared[s.index])
	case fromMethods:
		return f.method
	}
	return f.readInFull(c, self)
}

// readPlace is for any target but an NPC.
func (f *namedField) readPlace(c *call, target machine.Value) machine.Value {
	switch p := f.machine.Target(target); {
	case p.Type() == expr.Point && f.name == "x":
		return machine.Number(p.Point().X)
	case p.Type() == expr.Point && f.name == "y":
		return machine.Number(p.Point().Y)
	}
	return f.readInFull(c, target)
}

func (f *namedField) readVar(c *call, target machine.Value, v expr.Value) machine.Value {
	if v.Type() == expr.Table {
		return f.readInFull(c, target)
	}
	return f.machine.Import(v)
}

func (f *namedField) readInFull(c *call, target machine.Value) machine.Value {
	m := f.machine
	switch found := f.read(c, m.Target(target), f.name); {
	case found.method != nil:
		return f.method
	case found.variable != nil:
		open := f.openTable(c, found)
		if open.was.Type() == expr.Nil {
			open.compiled = m.Import(found.value)
			open.was = m.Export(open.compiled, maxEntries)
		}
		return open.compiled
	default:
		return m.Import(found.value)
	}
}

func (f *namedField) Write(target, value machine.Value) {
	m := f.machine
	f.write(f.current, m.Target(target), f.name, m.Export(value, maxEntries), m.Pos())
}

func (w *worker) callCompiled(method *method, args []machine.Value) machine.Value {
	c, m := w.current, w.machine
	var receiver expr.Value
	c.args = c.args[:0]
	for i, arg := range args {
		if i == 0 {
			receiver = m.Target(arg)
		} else {
			c.args = append(c.args, m.Export(arg, maxEntries))
		}
	}
	result := w.invoke(c, method, receiver, m.Pos())
	if method.lists() {
		return m.List(c.list)
	}
	return m.Import(result)
}
