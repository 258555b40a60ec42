package report

import (
	"cmp"
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// A brain is warned of after it has started again in every tick for restartSeconds, or had nothing to do for idleSeconds.
const (
	restartSeconds = 3
	idleSeconds    = 10
)

// Stalls notices brains that get nowhere: those that start again in every tick, have nothing to do for a long
// time, or give up the search for a plan. It warns once for a kind.
type Stalls struct {
	sim    *terrarium.Sim
	faults *state.Faults
	// kinds is by Kind.Index.
	kinds    []kindStalls
	warnings problem.List
}

type kindStalls struct {
	warned  bool
	watched [sampled]stall
	// next is the index, among the kind's members, of the next one to watch.
	next int
}

// stall is one NPC that is being watched. It gives way to another as soon as it is seen at work, so that in time all
// of a kind are looked at.
type stall struct {
	id    ecs.ID
	since int32
	// restarts is whether its brain, or its innermost action, has started again in every tick since then.
	restarts bool
	action   *decide.Node // the last that it was seen in
}

// WatchForStalls starts watching a simulation.
func WatchForStalls(sim *terrarium.Sim) *Stalls {
	return &Stalls{sim: sim, faults: ark.GetResource[state.Faults](sim.World().Ark), kinds: make([]kindStalls, len(core.Of(sim.World()).Scene.NPCKinds()))}
}

// Look is to be called after every tick.
func (s *Stalls) Look() {
	w := core.Of(s.sim.World())
	for i, k := range w.Scene.NPCKinds() {
		kind, members := &s.kinds[i], w.Members(k)
		for j := range min(len(members), sampled) {
			if kind.warned || k.Brain.Root == nil {
				break
			}
			watched := &kind.watched[j]
			if watched.id == 0 || !w.Alive(watched.id) {
				kind.next %= len(members)
				*watched = stall{id: members[kind.next], since: w.Tick - 1, restarts: true}
				kind.next++
			}
			kind.warned = s.follow(w, watched)
		}
	}
}

// follow reports whether it has warned.
func (s *Stalls) follow(w *core.World, watched *stall) bool {
	if s.faults.HaltOf(watched.id) != state.Running || s.hasJustFailed(watched.id, w.Tick) { // its error has been reported
		*watched = stall{}
		return false
	}
	table, row := w.Locate(watched.id)
	brain, frame := w.Scene.KindOf(table).Brain, table.Brain[row].Slots
	if table.Memory != nil {
		if plan := brain.GaveUp(table.Memory[row].Notes); plan != nil {
			s.warnings.Warnf(plan.Spec.Pos, "%s gave up the search for a plan after %d states, by tick %d; "+
				"bound what can grow with a when, lower depth, or raise limits: plan", w.Name(watched.id), w.Scene.Limits.Plan, w.Tick)
			return true
		}
	}
	innermost := brain.Root
	for i := range frame {
		if n := brain.Nodes[frame[i].Node]; n != nil {
			innermost = n
		}
	}
	slot := &frame[innermost.Slot]
	restarts := slot.Node == 0 || slot.Since == w.Tick
	if innermost.Action != nil && slot.Node != 0 {
		another := watched.action != nil && watched.action != innermost
		if another || !restarts && slot.Status != decide.Failed && slot.Stage >= decide.Underway && len(innermost.Children) == 0 {
			*watched = stall{}
			return false
		}
		watched.action = innermost
	}
	watched.restarts = watched.restarts && restarts
	ticks := float64(w.Tick - watched.since)
	if watched.restarts && ticks == math.Ceil(restartSeconds*w.Rate) || ticks >= idleSeconds*w.Rate {
		return s.warn(w, watched, innermost)
	}
	return false
}

// hasJustFailed reports whether an NPC may have had a script error in a tick.
func (s *Stalls) hasJustFailed(id ecs.ID, tick int32) bool {
	for _, f := range slices.Backward(s.faults.Log) {
		if f.Tick < tick || f.NPC == id {
			return f.Tick == tick || s.faults.Omitted > 0
		}
	}
	return false
}

// warn asks what holds an NPC up, and reports whether that is cause for a warning yet.
func (s *Stalls) warn(w *core.World, watched *stall, innermost *decide.Node) bool {
	var idle decide.Reasons
	entered := watched.action != nil
	_ = w.With(watched.id, func(a *agent.Context) { // an error in a script is the run's to report
		root := a.Program.Root
		idle, entered = a.Idle(), entered || root.Action != nil && a.WhyBarred(root) == ""
	})
	content := slices.ContainsFunc(idle, func(reason decide.Reason) bool { return reason.Content })
	name, since := w.Name(watched.id), expr.ShowNumber(float64(watched.since)/w.Rate)
	switch {
	case content || len(idle) == 0 && !watched.restarts:
		*watched = stall{}
		return false
	case len(idle) == 0:
		s.warnings.Warnf(innermost.Spec.Pos, "%s starts again in every tick, from %s s on, because %s ends as soon as it starts; "+
			"give it takes, till or stay = true, or a when that is then false (`terrarium why` shows how it ends)", name, since, Printable(innermost.Title()))
	case watched.restarts && entered:
		s.warnings.Warnf(cmp.Or(idle[0].Node, innermost).Spec.Pos, "%s starts again in every tick, from %s s on, because %s",
			name, since, Printable(idle.String()))
	case float64(w.Tick-watched.since) >= idleSeconds*w.Rate:
		s.warnings.Warnf(cmp.Or(idle[0].Node, innermost).Spec.Pos, "%s has had nothing to do for %d s, from %s s on, because %s",
			name, idleSeconds, since, Printable(idle.String()))
	default:
		return false
	}
	return true
}

// Warnings returns at most one for each kind.
func (s *Stalls) Warnings() problem.List { return s.warnings }
