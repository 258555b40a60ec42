package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// method is what can be called after a colon: a built-in of expressions, or else one of [Methods].
type method struct {
	builtin *ecs.Function
	*Method
	// function stands for it in the interpreter.
	function *lua.LFunction
}

func listMethods(builtins map[string]*ecs.Function) map[string]*method {
	methods := map[string]*method{}
	for name, f := range builtins {
		if !f.Bare {
			methods[name] = &method{builtin: f}
		}
	}
	for i, m := range Methods {
		methods[m.Name] = &method{Method: &Methods[i]}
	}
	return methods
}

// lists reports whether the method leaves its result in the call's list. The others of [Methods] have none.
func (m *method) lists() bool { return m.Method != nil && m.onlyReads }

const (
	// builtinWork is what a method is charged, in instructions.
	builtinWork = 20
	// effectBytes is about what an effect takes until the end of the tick.
	effectBytes = 256
)

// invoke calls a method with the call's args. The receiver is nil if what stands before the colon is no target.
func (w *worker) invoke(c *call, method *method, receiver expr.Value, at problem.Pos) expr.Value {
	if method.builtin != nil {
		return w.invokeBuiltin(c, method.builtin, receiver, at)
	}
	m := invocation{worker: w, method: method.Method, call: c, agent: c.agent, receiver: receiver, at: at}
	if !method.onAnyTarget || !receiver.Type().IsTarget() || receiver.Type() == expr.NPC {
		m.on = w.holderOf(c, receiver, method.Name)
	}
	switch {
	case m.on != c.agent.ID() && !method.onOthers:
		w.vm.Raise("an NPC cannot make another %s; call self:%s(...), or send it a message", method.Name, method.Name)
	case c.readOnly && !method.onlyReads:
		expr.Fail(m.at, onlyReads, method.Name)
	case len(c.args) > len(method.Args):
		w.vm.Raise("%s takes at most %d arguments, not %d", method.Name, len(method.Args), len(c.args))
	}
	w.vm.Charge(builtinWork, effectBytes)
	method.run(m)
	return expr.Value{}
}

// holderOf returns the NPC, the thing or the place's holder before the colon of a method call.
func (w *worker) holderOf(c *call, receiver expr.Value, method string) ecs.ID {
	holder := c.agent.Scene.HolderOf(receiver)
	if holder == 0 {
		w.vm.Raise("%s is a method; call it with a colon, as self:%s(...)", method, method)
	}
	return holder
}

func (w *worker) invokeBuiltin(c *call, f *ecs.Function, receiver expr.Value, at problem.Pos) expr.Value {
	site := c.nextSite()
	site.Pos = at
	a := c.agent.View(w.holderOf(c, receiver, f.Name), at)
	if !f.Takes(len(c.args)) {
		w.vm.Raise("%s is called as self:%s", f.Name, f.Usage())
	}
	w.vm.Charge(builtinWork, 0)
	base := len(a.Stack)
	defer func() { a.Stack = a.Stack[:base] }() // after an error too, which a pcall may catch
	var shown []string
	if c.reads != nil {
		for _, arg := range c.args {
			shown = append(shown, expr.Show(&a.Env, arg))
		}
	}
	for i, v := range c.args {
		if arg, _ := f.Arg(i); arg.Type == expr.Group {
			v = w.asGroup(a, v, at)
		} else if arg.Type.IsTarget() {
			v = w.asTarget(a, v, at)
		}
		a.Stack = append(a.Stack, v)
	}
	result := a.Invoke(f, site, base)
	if c.reads != nil {
		c.note(f.Name+"("+strings.Join(shown, ", ")+")", result)
	}
	return result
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
	members := len(a.Ask.PlacesIn(g))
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
