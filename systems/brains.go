package systems

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
)

// brains gives each NPC its turn: its handlers for the messages that arrive, then its brain.
//
// It reads Senses, and writes Brain, Memory, Needs, Vars and PathRequest.
type brains struct {
	events *state.Events
	tuning *state.Tuning
	job    core.Job
}

func newBrains(w *core.World) *brains {
	s := &brains{events: ark.GetResource[state.Events](w.Ark), tuning: ark.GetResource[state.Tuning](w.Ark)}
	s.job = core.Job{Run: s.think, Grain: 2 * heavyGrain}
	return s
}

func (s *brains) Update(w *core.World) error { return w.Each(&s.job) }

func (s *brains) think(a *agent.Context, from, to int) {
	t, program, followed := a.Table, a.Program, s.events.Listen != nil
	needs, brains, maySkip := t.Needs[:to], t.Brain[:to], !s.tuning.NoShortcuts
	for row := from; row < to; row++ {
		hasMail := t.Senses != nil && len(t.Senses[row].Inbox) > 0
		if !hasMail && maySkip && program.Steady(brains[row].Slots, needs[row].Values, a.Shared, a.Now) {
			continue
		}
		a.Bind(row)
		if followed {
			a.Explaining = s.events.Followed(a.ID())
		}
		if hasMail {
			handle(a, t.Senses[row].Inbox)
		}
		if program.Root != nil {
			a.Think()
		}
		if a.Changed {
			a.Changed = false
			agent.RequestPath(a)
		}
	}
}

func handle(a *agent.Context, inbox []ecs.Letter) {
	for _, letter := range inbox {
		if letter.Tick != a.Now {
			continue
		}
		tellOf(a, letter.Message)
		if handler := a.Kind.On[letter.Message.Name]; handler != nil {
			a.Message = letter.Message
			handler.Value(&a.Env)
		}
	}
	a.Message = nil
}
