package systems

import (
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

// deaths tests `dies`, stops the brains of those who die, runs their `on_death`, and removes them.
//
// It reads Needs, and writes Brain.
type deaths struct {
	pending  *state.Effects
	entities *state.Entities
	events   *state.Events
	doomed   *state.Doomed
	things   *changedThings
	effects  *effects
	test     core.Job
}

func newDeaths(w *core.World, effects *effects) *deaths {
	s := &deaths{
		pending: ark.GetResource[state.Effects](w.Ark), entities: ark.GetResource[state.Entities](w.Ark),
		events: ark.GetResource[state.Events](w.Ark), effects: effects,
		doomed: ark.GetResource[state.Doomed](w.Ark), things: newChangedThings(w),
	}
	s.test = core.Job{Things: true, Run: s.testDies, Skips: state.Inert, Grain: 4 * lightGrain, For: func(t *ecs.Table) bool {
		k := w.Scene.KindOf(t)
		return k.Dies != nil && !s.testsOnlyChanged(k)
	}}
	return s
}

// testsOnlyChanged reports whether, in this tick, a kind's `dies` can have become true only for things that have changed.
func (s *deaths) testsOnlyChanged(k *model.Kind) bool {
	return k.Thing != nil && !k.Thing.DiesAtRest && !s.things.all
}

func (s *deaths) testDies(a *agent.Context, from, to int) {
	for dies := a.Kind.Dies; from < to; from += expr.BatchSize {
		end := min(from+expr.BatchSize, to)
		rows := expr.FirstRows(end - from)
		if a.Kind.DiesIsPure {
			rows = a.MayHold(dies, from, end)
		}
		for ; rows != 0; rows = rows.Rest() {
			if a.Bind(from + rows.First()); dies.Holds(&a.Env) {
				why := ""
				if s.events.Followed(a.ID()) {
					why = a.Explain(dies)
				}
				a.Do.Kill(a.ID(), why, dies.Pos)
			}
		}
	}
}

func (s *deaths) Update(w *core.World) error {
	for _, kill := range s.doomed.Kills {
		w.Agent(0).Do.Kill(kill.ID, kill.Reason, expr.Pos{})
	}
	s.doomed.Kills = s.doomed.Kills[:0]
	for _, id := range s.things.next() {
		if k := w.Origin(id).Kind; k.Dies != nil && s.testsOnlyChanged(k) && !w.Agent(0).IsHalted(id, state.Inert) {
			s.things.read(id, func(a *agent.Context) { s.testDies(a, a.Row, a.Row+1) })
		}
	}
	if err := w.Each(&s.test); err != nil || len(s.pending.Pending) == 0 {
		return err
	}
	return s.settle(w)
}

// settle applies the effects that wait, deaths included.
func (s *deaths) settle(w *core.World) error {
	pending := s.pending
	stopped := make(map[ecs.ID]bool, len(pending.Pending))
	dying := make([]ecs.ID, 0, len(pending.Pending))
	for len(pending.Pending) > 0 { // what exit functions do applies too, and they may call die
		if err := s.effects.Update(w); err != nil {
			return err
		}
		kills := len(pending.Pending)
		for i := range kills {
			if id, why := ecs.IDOf(pending.Pending[i].Target), pending.Pending[i].Value.Text(); !stopped[id] && w.Alive(id) {
				stopped[id], dying = true, append(dying, id)
				s.stopBrain(w.Agent(id), why)
				s.runOnDeath(w.Agent(id))
			}
		}
		pending.Pending = slices.Delete(pending.Pending, 0, kills)
	}
	slices.Sort(dying)
	for _, id := range dying {
		s.effects.tellOfLoad(w, id)
		s.entities.Remove(id)
	}
	return nil
}

// runOnDeath runs a dying NPC's on_death, and keeps the kills that it gives for the next tick.
func (s *deaths) runOnDeath(a *agent.Context) {
	if a.Kind.OnDeath == nil {
		return
	}
	before := len(s.pending.Pending)
	s.lastTurn(a, func() { a.Kind.OnDeath.Value(&a.Env) })
	others := slices.DeleteFunc(s.pending.Pending[before:], func(e state.Effect) bool {
		if e.Type == state.Kill && e.Target != a.ID().Value() {
			s.doomed.Kills = append(s.doomed.Kills, state.PendingKill{ID: ecs.IDOf(e.Target), Reason: e.Value.Text()})
		}
		return e.Type == state.Kill
	})
	s.pending.Pending = s.pending.Pending[:before+len(others)]
}

// lastTurn runs a script of one who dies whatever comes of it. After an error, what it has done to others is dropped.
func (s *deaths) lastTurn(a *agent.Context, turn func()) {
	if before := len(s.pending.Pending); !a.Try(turn) {
		s.pending.Pending = s.pending.Pending[:before]
	}
}

// stopBrain leaves all of a dying NPC's states, and tells of its death.
func (s *deaths) stopBrain(a *agent.Context, why string) {
	event := ecs.Event{Type: "die"}
	if a.Explaining || a.Reporting {
		event.State = a.State()
	}
	if a.Explaining {
		event.Why = decide.Reasons{{Condition: why}}
	}
	s.lastTurn(a, func() { a.Stop("it dies") })
	a.Changed = false
	a.Tell(event)
}
