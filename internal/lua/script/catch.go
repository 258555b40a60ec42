package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// entry makes a Lua function of a way into the engine, and lets pcall catch a misuse of it: a failure that the engine
// blames on the calling line. It does not catch a limit, nor a fault in an expression that the engine was evaluating.
func (w *worker) entry(fn lua.LGFunction) *lua.LFunction {
	return w.vm.L.NewFunction(func(L *lua.LState) int {
		if !w.vm.Catching() || w.depth == 0 {
			return fn(L)
		}
		c, at := w.current, w.vm.Caller()
		open, stacked := slices.Clone(c.open), len(c.agent.Stack)
		defer func() {
			cause := recover()
			if p, ok := cause.(*problem.Problem); ok && p.Pos == at && !p.Limit {
				c.open = open // an assignment that failed must not drop what was written inside the table
				c.agent.Stack = c.agent.Stack[:stacked]
				cause = vm.Catchable(p)
			}
			if cause != nil {
				panic(cause)
			}
		}()
		return fn(L)
	})
}
