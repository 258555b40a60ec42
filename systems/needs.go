package systems

import (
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
	// slots has the actions with rates, by the slot that they can be in, outermost first.
	slots [][]*decide.Node
	// nodes has, by node id, what a tick does while that node is the only one at work that has rates; at 0, while none is.
	nodes []nodeDrift
}

type nodeDrift struct {
	// shared is whether the rates and bounds of the needs are then the same for all NPCs, and tabulated whether they are finite too.
	// If not, evaluating them says what is wrong.
	shared, tabulated bool
	// steps is what a tick does to the needs.
	steps []step
	// changesMore is whether it has rates of anything but the NPC's needs.
	changesMore bool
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
			node.shared, node.changesMore = node.shared && (!isNeed(&c) || c.Value.Shared()), node.changesMore || !isNeed(&c)
		}
	}
	for slot := range int32(k.Brain.Slots) {
		rated := slices.DeleteFunc(slices.Clone(k.Brain.Nodes), func(n *decide.Node) bool { return len(ratesOf(n)) == 0 || n.Slot != slot })
		if len(rated) > 0 {
			d.slots = append(d.slots, rated)
		}
	}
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
	d := &s.kinds[a.Kind.Index]
	for ; from < to; from += expr.BatchSize {
		f := a.Frames(from, min(from+expr.BatchSize, to))
		evaluated, changingMore := d.sort(f, a.Program)
		if s.tuning.NoShortcuts {
			evaluated = expr.FirstRows(len(f.Needs))
		}
		stepped := ^(evaluated | changingMore)
		tryRows(a, from, ^stepped, func(rows expr.Rows) {
			for ; rows != 0; rows = rows.Rest() {
				row := rows & -rows
				a.Bind(from + rows.First())
				d.evaluate(a, evaluated&row != 0)
				stepped |= row &^ evaluated
			}
		})
		for id, rows := range f.Active {
			if rows &= stepped; rows != 0 {
				for _, step := range d.nodes[id].steps {
					step.take(f.Needs, rows)
				}
			}
		}
	}
}

// sort leaves in f.Active the rows for which each node's drift stands. It returns those that the steps will not do for,
// and those that have more to change than their needs.
func (d *drift) sort(f *decide.Frames, p *decide.Program) (evaluated, changingMore expr.Rows) {
	var working expr.Rows
	f.Reset(p)
	for _, nodes := range d.slots {
		sorted := f.Sort(int(nodes[0].Slot))
		for _, n := range nodes {
			rows := f.Active[n.ID] & sorted.Working
			f.Active[n.ID], evaluated, working = rows, evaluated|working&rows, working|rows
		}
	}
	f.Active[0] = expr.FirstRows(len(f.Needs)) &^ working
	for id, rows := range f.Active {
		switch node := &d.nodes[id]; {
		case id != 0 && len(ratesOf(p.Nodes[id])) == 0:
			f.Active[id] = 0
		case !node.tabulated:
			evaluated |= rows
		case node.changesMore:
			changingMore |= rows
		}
	}
	return evaluated, changingMore
}

// take applies the step to some rows. Inlined, its loop would run out of registers.
//
//go:noinline
func (s step) take(needs [][]float64, rows expr.Rows) {
	for ; rows != 0; rows = rows.Rest() {
		value := &needs[rows.First()][s.need]
		*value = expr.Clamp(*value+s.by, s.min, s.max)
	}
}

// tabulate fills in the steps from the params as they are now, for so many ticks a second.
// It leaves out a need that has no rate, and bounds that cannot move.
func (d *drift) tabulate(e *expr.Env, k *model.Kind, ticks float64) {
	for id, n := range k.Brain.Nodes {
		node := &d.nodes[id]
		if node.steps, node.tabulated = node.steps[:0], node.shared; !node.shared {
			continue
		}
		for i, v := range k.Needs {
			rate := v.Rate.Number(e)
			for _, c := range ratesOf(n) {
				if c.Own == v {
					rate += c.Value.Number(e)
				}
			}
			_, fixedMin := v.Min.Constant()
			_, fixedMax := v.Max.Constant()
			if rate != 0 || !fixedMin || !fixedMax {
				node.steps = append(node.steps, step{i, rate / ticks, v.Min.Number(e), v.Max.Number(e)})
			}
			node.tabulated = node.tabulated && math.Abs(rate) <= math.MaxFloat64
		}
	}
}

// evaluate applies the bound NPC's rates; those of its needs only if asked to. It works out every rate before it changes any value,
// and adds up a need's rates before it clamps it.
func (d *drift) evaluate(a *agent.Context, needsToo bool) {
	needs, base := a.Kind.Needs, len(a.Stack)
	if !needsToo {
		needs = nil
	}
	for _, v := range needs {
		a.Stack = append(a.Stack, expr.NumberOf(rateOf(a, v.Rate)))
	}
	var room [8]*decide.Change
	others := room[:0]
	for _, nodes := range d.slots {
		slot := &a.Slots[nodes[0].Slot]
		if !slot.Working() {
			continue
		}
		rates := a.Program.Nodes[slot.Node].Action.Rates
		for i := range rates {
			if c := &rates[i]; !isNeed(c) {
				rate := rateOf(a, c.Value)
				a.Stack, others = append(a.Stack, expr.NumberOf(rate/a.Rate)), append(others, c)
			} else if needsToo {
				rate := rateOf(a, c.Value)
				a.Stack[base+c.Own.Index] = expr.NumberOf(a.Stack[base+c.Own.Index].Number() + rate)
			}
		}
	}
	for i, c := range others {
		a.Store(c, a.Stack[base+len(needs)+i], true)
	}
	for i, v := range needs {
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
