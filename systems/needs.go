package systems

import (
	"iter"
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// needs lets needs drift at their own rates, and needs and vars at those of the actions at work.
//
// It reads Brain, and writes Needs and Vars.
type needs struct {
	params *state.Params
	tuning *state.Tuning
	// tabulated is the version of the params that the steps are from.
	tabulated int
	job       core.Job
	kinds     []drift
}

// drift is how one kind's values change.
type drift struct {
	// slots has those that an action with rates can be in.
	slots []int32
	// nodes has, by node id, what a tick does while that node is the only one at work that has rates; at 0, while none is.
	nodes []nodeDrift
}

type nodeDrift struct {
	// shared is whether the rates and bounds of the needs are then the same for all NPCs, and tabulated whether they are finite too.
	// If not, evaluating them says what is wrong.
	shared, tabulated bool
	// steps is what a tick does to the needs. All nodes have as many, so that the CPU knows when the loop ends.
	steps []step
	// others has the rates of anything but the NPC's needs.
	others []decide.Change
}

type step struct {
	need         int
	by, min, max float64
}

func newNeeds(w *core.World) *needs {
	s := &needs{params: w.Params, tuning: ark.GetResource[state.Tuning](w.Ark)}
	for _, k := range w.Scene.Kinds {
		s.kinds = append(s.kinds, newDrift(k))
	}
	s.job = core.Job{Things: true, Run: s.run, Grain: lightGrain, For: func(t *ecs.Table) bool {
		if thing := w.Scene.KindOf(t).Thing; thing != nil {
			return thing.Drifts
		}
		return len(w.Scene.KindOf(t).Needs)+len(s.kinds[t.Kind.Index].slots) > 0
	}}
	return s
}

func newDrift(k *model.Kind) drift {
	d := drift{nodes: make([]nodeDrift, len(k.Brain.Nodes))}
	shared := !slices.ContainsFunc(k.Needs, func(v *expr.Variable) bool { return !v.Rate.Shared() || !v.Min.Shared() || !v.Max.Shared() })
	for id, n := range k.Brain.Nodes {
		node := &d.nodes[id]
		node.shared = shared
		for _, c := range ratesOf(n) {
			if !slices.Contains(d.slots, n.Slot) {
				d.slots = append(d.slots, n.Slot)
			}
			if isNeed(&c) {
				node.shared = node.shared && c.Value.Shared()
			} else {
				node.others = append(node.others, c)
			}
		}
	}
	slices.Sort(d.slots)
	return d
}

// ratesOf returns the rates of a node, which may be nil.
func ratesOf(n *decide.Node) []decide.Change {
	if n == nil || n.Action == nil {
		return nil
	}
	return n.Action.Rates
}

func isNeed(c *decide.Change) bool { return c.Own != nil && c.Own.IsNeed }

func (s *needs) Update(w *core.World) error {
	if s.tabulated != s.params.Version() {
		s.tabulated = s.params.Version()
		for i, k := range w.Scene.Kinds {
			s.kinds[i].tabulate(&expr.Env{Shared: s.params.Shared}, k, w.Rate)
		}
	}
	return w.Each(&s.job)
}

func (s *needs) run(a *agent.Context, from, to int) {
	d, general := &s.kinds[a.Kind.Index], s.tuning.NoShortcuts
	needs, brains := a.Table.Needs[from:to], a.Table.Brain[from:to]
	for i := range needs {
		node := d.onlyWorking(a.Program, brains[i].Slots)
		if node == nil || !node.tabulated || general {
			a.Bind(from + i)
			d.evaluate(a)
			continue
		}
		if len(node.others) > 0 {
			a.Bind(from + i)
			storeRates(a, node.others)
		}
		values := needs[i].Values
		for _, s := range node.steps {
			values[s.need] = expr.Clamp(values[s.need]+s.by, s.min, s.max)
		}
	}
}

// onlyWorking returns the drift of a frame, or nil if several of its actions with rates are at work.
func (d *drift) onlyWorking(p *decide.Program, frame []decide.Slot) *nodeDrift {
	var id int32
	for _, index := range d.slots {
		if slot := &frame[index]; !slot.Working() {
			continue
		} else if len(ratesOf(p.Nodes[id])) == 0 {
			id = slot.Node
		} else if len(ratesOf(p.Nodes[slot.Node])) > 0 {
			return nil
		}
	}
	return &d.nodes[id]
}

// tabulate fills in the steps from the params as they are now, for so many ticks a second.
func (d *drift) tabulate(e *expr.Env, k *model.Kind, ticks float64) {
	for id := range d.nodes {
		d.nodes[id].steps, d.nodes[id].tabulated = d.nodes[id].steps[:0], d.nodes[id].shared
	}
	for i, v := range k.Needs {
		if isFixed(k, v) {
			continue
		}
		for id, n := range k.Brain.Nodes {
			node := &d.nodes[id]
			if !node.shared {
				continue
			}
			rate := v.Rate.Number(e)
			for _, c := range ratesOf(n) {
				if c.Own == v {
					rate += c.Value.Number(e)
				}
			}
			node.steps = append(node.steps, step{i, rate / ticks, v.Min.Number(e), v.Max.Number(e)})
			node.tabulated = node.tabulated && math.Abs(rate) <= math.MaxFloat64
		}
	}
}

// isFixed reports whether a need never has a rate, and has bounds that cannot move.
func isFixed(k *model.Kind, v *expr.Variable) bool {
	rate, fixedRate := v.Rate.Constant()
	_, fixedMin := v.Min.Constant()
	_, fixedMax := v.Max.Constant()
	return fixedRate && rate.Number() == 0 && fixedMin && fixedMax && !slices.ContainsFunc(k.Brain.Nodes, func(n *decide.Node) bool {
		return slices.ContainsFunc(ratesOf(n), func(c decide.Change) bool { return c.Own == v })
	})
}

// storeRates applies some rates for a tick. It works out every one before it changes any value.
func storeRates(a *agent.Context, rates []decide.Change) {
	base := len(a.Stack)
	for i := range rates {
		rate := rateOf(a, rates[i].Value)
		a.Stack = append(a.Stack, expr.NumberOf(rate/a.Rate))
	}
	for i := range rates {
		a.Store(&rates[i], a.Stack[base+i], true)
	}
	a.Stack = a.Stack[:base]
}

// evaluate works out every rate before it changes any value, and adds up a need's rates before it clamps it.
func (d *drift) evaluate(a *agent.Context) {
	k, base := a.Kind, len(a.Stack)
	for _, v := range k.Needs {
		a.Stack = append(a.Stack, expr.NumberOf(rateOf(a, v.Rate)))
	}
	for c := range d.working(a) {
		rate := rateOf(a, c.Value)
		if isNeed(c) {
			sum := &a.Stack[base+c.Own.Index]
			*sum = expr.NumberOf(sum.Number() + rate)
		} else {
			a.Stack = append(a.Stack, expr.NumberOf(rate))
		}
	}
	next := base + len(k.Needs)
	for c := range d.working(a) {
		if !isNeed(c) {
			a.Store(c, expr.NumberOf(a.Stack[next].Number()/a.Rate), true)
			next++
		}
	}
	for i, v := range k.Needs {
		v.Add(&a.Env, a.Stack[base+i].Number()/a.Rate, v.Rate.Pos)
	}
	a.Stack = a.Stack[:base]
}

func rateOf(a *agent.Context, x *expr.Expr) float64 {
	rate := x.Number(&a.Env)
	if math.IsNaN(rate) {
		expr.Fail(x.Pos, "the rate %s is NaN (not a number), as after 0 / 0; check its arithmetic", x)
	}
	return rate
}

// working yields the rates of the actions that are at work, outermost first.
func (d *drift) working(a *agent.Context) iter.Seq[*decide.Change] {
	return func(yield func(*decide.Change) bool) {
		for _, index := range d.slots {
			if slot := &a.Slots[index]; slot.Working() {
				rates := a.Program.Nodes[slot.Node].Action.Rates
				for i := range rates {
					if !yield(&rates[i]) {
						return
					}
				}
			}
		}
	}
}
