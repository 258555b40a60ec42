package systems

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
)

// deaths tests `dies`, stops the brains of those who die, and removes them.
//
// It reads Needs, and writes Brain.
type deaths struct {
	pending  *state.Effects
	entities *state.Entities
	events   *state.Events
	tuning   *state.Tuning
	effects  *effects
	test     core.Job
}

func newDeaths(w *core.World, effects *effects) *deaths {
	s := &deaths{
		pending: ark.GetResource[state.Effects](w.Ark), entities: ark.GetResource[state.Entities](w.Ark),
		events: ark.GetResource[state.Events](w.Ark), tuning: ark.GetResource[state.Tuning](w.Ark), effects: effects,
	}
	s.test = core.Job{For: func(t *ecs.Table) bool { return w.Scene.KindOf(t).Dies != nil }, Run: s.testDies, Grain: 4 * lightGrain}
	return s
}

func (s *deaths) testDies(a *agent.Context, from, to int) {
	dies, shared := a.Kind.Dies, a.Shared
	guard, guarded := dies.Guard()
	guarded = guarded && !s.tuning.NoShortcuts
	for i, needs := range a.Table.Needs[from:to] {
		if guarded && !guard.Holds(needs.Values, shared) {
			continue
		}
		if a.Bind(from + i); dies.Holds(&a.Env) {
			why := ""
			if s.events.Followed(a.ID()) {
				why = a.Explain(dies)
			}
			a.Do.Kill(a.ID(), why, dies.Pos)
		}
	}
}

func (s *deaths) Update(w *core.World) error {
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
				stopBrain(w.Agent(id), why)
			}
		}
		pending.Pending = slices.Delete(pending.Pending, 0, kills)
	}
	slices.Sort(dying)
	for _, id := range dying {
		s.entities.Remove(id)
	}
	return nil
}

// stopBrain leaves all of a dying NPC's states, and tells of its death.
func stopBrain(a *agent.Context, why string) {
	event := ecs.Event{Type: "die"}
	if a.Explaining {
		event.State, event.Why = a.Program.State(a.Slots), decide.Reasons{{Condition: why}}
	}
	a.Stop("it dies")
	a.Changed = false
	a.Tell(event)
}
