package script

import (
	"cmp"
	"slices"
	"sync"
	"time"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// Run is the Ark resource with what one run has of Lua. The Lua states belong to the [Host], and hold nothing of a run.
type Run struct {
	// Print receives what functions print. If it is nil, that is dropped.
	Print func(at problem.Pos, text string)
	// Profiling makes calls count toward [Run.Profile].
	Profiling bool

	mutex sync.Mutex
	costs []Cost // by function
}

// Cost is what one function has taken, the functions that it called included.
type Cost struct {
	Pos   problem.Pos
	Calls int
	Time  time.Duration
	// Interpreted counts the calls that the interpreter ran, and Why gives the reason for one of them.
	Interpreted int
	Why         string
}

// Profile returns the functions that were called while profiling, the costliest first.
func (r *Run) Profile() []Cost {
	costs := slices.DeleteFunc(slices.Clone(r.costs), func(c Cost) bool { return c.Calls == 0 })
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Time, a.Time) })
	return costs
}

// borrow returns the Lua state of a context's worker, and takes one from the host if it has none.
func (h *Host) borrow(a *agent.Context) *worker {
	if w, ok := a.Worker.Interpreter.(*worker); ok {
		return w
	}
	w := h.takeIdle()
	if w == nil {
		w = h.loadAgain()
	}
	w.run, w.tuning, a.Worker.Interpreter = ark.GetResource[Run](a.World.Ark), ark.GetResource[state.Tuning](a.World.Ark), w
	return w
}

func (h *Host) takeIdle() (w *worker) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if last := len(h.idle) - 1; last >= 0 {
		w, h.idle = h.idle[last], h.idle[:last]
	}
	return w
}

// Release gives the state back to the host, for any run to use.
func (w *worker) Release() {
	for i, spent := range w.spent {
		if i == len(w.run.costs) {
			_, at := vm.Source(w.functions[i])
			w.run.costs = append(w.run.costs, Cost{Pos: at})
		}
		total := &w.run.costs[i]
		total.Calls, total.Time = total.Calls+spent.Calls, total.Time+spent.Time
		total.Interpreted, total.Why = total.Interpreted+spent.Interpreted, cmp.Or(total.Why, spent.Why)
	}
	for _, c := range w.calls {
		c.agent, c.other = nil, agent.Other{} // or an idle state would keep the run in memory
	}
	w.run, w.tuning, w.spent = nil, nil, w.spent[:0]
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.idle = append(w.idle, w)
}
