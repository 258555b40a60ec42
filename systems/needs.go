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
	// rated has the node ids of the actions with rates, and slots the slots that they can be in.
	rated, slots []int32
	// steps, for a kind whose rates and bounds are the same for all its NPCs, has what one tick does to each
	// need while a node works: by node id, with the needs' own rates alone at 0. Such a kind evaluates nothing per NPC.
	steps [][]step
	valid bool // whether steps are all finite; if not, evaluating says what is wrong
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
		return len(w.Scene.KindOf(t).Needs)+len(s.kinds[t.Kind.Index].rated) > 0
	}}
	return s
}

func newDrift(k *model.Kind) drift {
	var d drift
	shared := !slices.ContainsFunc(k.Needs, func(v *expr.Variable) bool { return !v.Rate.Shared() || !v.Min.Shared() || !v.Max.Shared() })
	for _, n := range k.Brain.Nodes[1:] {
		if n.Action == nil || len(n.Action.Rates) == 0 {
			continue
		}
		d.rated = append(d.rated, n.ID)
		if !slices.Contains(d.slots, n.Slot) {
			d.slots = append(d.slots, n.Slot)
		}
		for _, c := range n.Action.Rates {
			shared = shared && c.Own != nil && c.Own.IsNeed && c.Value.Shared()
		}
	}
	slices.Sort(d.slots)
	if shared && len(d.slots) <= 1 {
		d.steps = make([][]step, len(k.Brain.Nodes))
	}
	return d
}

func (s *needs) Update(w *core.World) error {
	if s.tabulated != s.params.Version() {
		s.tabulated = s.params.Version()
		for i, k := range w.Scene.Kinds {
			if d := &s.kinds[i]; d.steps != nil {
				d.tabulate(&expr.Env{Shared: s.params.Shared}, k, w.Rate)
			}
		}
	}
	return w.Each(&s.job)
}

func (s *needs) run(a *agent.Context, from, to int) {
	d := &s.kinds[a.Kind.Index]
	if !d.valid || s.tuning.NoShortcuts {
		for row := from; row < to; row++ {
			a.Bind(row)
			d.evaluate(a)
		}
		return
	}
	needs := a.Table.Needs[from:to]
	if len(d.slots) == 0 {
		for i := range needs {
			take(d.steps[0], needs[i].Values)
		}
		return
	}
	brains, index, steps := a.Table.Brain[from:to], d.slots[0], d.steps
	for i := range needs {
		var node int32
		if slot := &brains[i].Slots[index]; slot.Working() {
			node = slot.Node
		}
		take(steps[node], needs[i].Values)
	}
}

func take(steps []step, values []float64) {
	for _, s := range steps {
		values[s.need] = expr.Clamp(values[s.need]+s.by, s.min, s.max)
	}
}

// tabulate fills in steps from the params as they are now, for so many ticks a second.
func (d *drift) tabulate(e *expr.Env, k *model.Kind, ticks float64) {
	d.valid = true
	d.steps[0] = d.appendSteps(d.steps[0][:0], e, k, ticks, nil)
	for _, n := range k.Brain.Nodes[1:] {
		if n.Action != nil && len(n.Action.Rates) > 0 {
			d.steps[n.ID] = d.appendSteps(d.steps[n.ID][:0], e, k, ticks, n.Action.Rates)
		} else {
			d.steps[n.ID] = d.steps[0]
		}
	}
}

// appendSteps leaves out a need that has no rate, and bounds that cannot move.
func (d *drift) appendSteps(steps []step, e *expr.Env, k *model.Kind, ticks float64, rates []decide.Change) []step {
	for i, v := range k.Needs {
		rate := v.Rate.Number(e)
		for _, c := range rates {
			if c.Own == v {
				rate += c.Value.Number(e)
			}
		}
		_, fixedMin := v.Min.Constant()
		_, fixedMax := v.Max.Constant()
		if rate != 0 || !fixedMin || !fixedMax {
			steps = append(steps, step{i, rate / ticks, v.Min.Number(e), v.Max.Number(e)})
		}
		d.valid = d.valid && math.Abs(rate) <= math.MaxFloat64
	}
	return steps
}

// evaluate works out every rate before it changes any value, and adds up a need's rates before it clamps it.
func (d *drift) evaluate(a *agent.Context) {
	k, base := a.Kind, len(a.Stack)
	for _, v := range k.Needs {
		a.Stack = append(a.Stack, expr.NumberOf(rateOf(a, v.Rate)))
	}
	for c := range d.working(a) {
		rate := rateOf(a, c.Value)
		if c.Own != nil && c.Own.IsNeed {
			sum := &a.Stack[base+c.Own.Index]
			*sum = expr.NumberOf(sum.Number() + rate)
		} else {
			a.Stack = append(a.Stack, expr.NumberOf(rate))
		}
	}
	next := base + len(k.Needs)
	for c := range d.working(a) {
		if c.Own == nil || !c.Own.IsNeed {
			a.Store(*c, expr.NumberOf(a.Stack[next].Number()/a.Rate), true)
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
