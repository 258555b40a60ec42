package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxStacked ends a call that needs its own result before Go's stack does: each round leaves an argument behind.
const maxStacked = 20000

// Invoke calls a function with the arguments on a.Stack from index base, and takes them off it. It checks their
// types, and looks up targets that are given by name. Their number must be one that f takes.
func (a *Context) Invoke(f *ecs.Function, site *ecs.Site, base int) expr.Value {
	for i, v := range a.Stack[base:] {
		arg, _ := f.Arg(i)
		if v.Type() != arg.Type && arg.Type != expr.Any {
			v = a.Convert(v, f, &arg, site) // which may move the stack
			a.Stack[base+i] = v
		}
	}
	return a.Call(f, site, base)
}

// Call is [Context.Invoke] for arguments that have their types already.
func (a *Context) Call(f *ecs.Function, site *ecs.Site, base int) expr.Value {
	if base > maxStacked {
		expr.Fail(site.Pos, "%s is needed to work out itself, past the limit of %d deep; "+
			"look for a range, a radius or a computed value that reads itself", f.Name, maxStacked)
	}
	result := f.Call(ecs.Call{Agent: &a.Public, Site: site, Args: a.Stack[base:]})
	a.Stack = a.Stack[:base]
	return result
}

// Convert gives a value of another type the type of an argument, or fails.
func (a *Context) Convert(v expr.Value, f *ecs.Function, arg *ecs.Arg, site *ecs.Site) expr.Value {
	at := site.Pos
	if arg.Type.IsTarget() {
		if v = a.Ask.AsTarget(v, at); v.Type() == expr.Group && arg.Type == expr.Target && !arg.AnyMember {
			return a.AsChosen(site.Focus, v)
		} else if arg.Type == expr.Target || arg.Type == v.Type() {
			return v
		}
	}
	if n, ok := luanum.Parse(v.Text()); ok && arg.Type == expr.Number {
		return expr.NumberOf(n)
	}
	if arg.Type != expr.Bool {
		expr.Fail(at, "in %s, %s must be %s, not %s", f.Usage(), arg.Name, arg.Type, expr.Describe(&a.Env, v))
	}
	return expr.BoolOf(v.Truthy())
}
