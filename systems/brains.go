package systems

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// brains gives each NPC its turn: its handlers for the messages that arrive, then its brain. It passes over
// those whose brain only waits, and those whose `think` gives them no turn.
//
// It reads Senses, and writes Brain, Memory, Needs, Vars and PathRequest.
type brains struct {
	events *state.Events
	job    core.Job
}

func newBrains(w *core.World) *brains {
	s := &brains{events: ark.GetResource[state.Events](w.Ark)}
	s.job = core.Job{Run: s.think, Grain: 2 * heavyGrain}
	return s
}

func (s *brains) Update(w *core.World) error { return w.Each(&s.job) }

func (s *brains) think(a *agent.Context, from, to int) {
	for ; from < to; from += expr.BatchSize {
		for rows := a.NeedTurns(from, min(from+expr.BatchSize, to)); rows != 0; rows = rows.Rest() {
			a.Bind(from + rows.First())
			s.takeTurn(a)
		}
	}
}

func (s *brains) takeTurn(a *agent.Context) {
	var inbox []ecs.Letter
	if senses := a.Table.Senses; senses != nil {
		inbox = senses[a.Row].Inbox
	}
	thinksSeldom := a.Program.Think != nil
	if thinksSeldom {
		if !slices.ContainsFunc(inbox, func(l ecs.Letter) bool { return l.Tick == a.Now }) && !a.IsDue() {
			a.SkipTurn()
			return
		}
		a.BeginTurn()
	}
	if s.events.Listen != nil {
		a.Explaining = s.events.Followed(a.ID())
	}
	if len(inbox) > 0 {
		handle(a, inbox)
	}
	if a.Program.Root != nil {
		a.Think()
	}
	if thinksSeldom {
		a.EndTurn(int(a.ID()))
	}
	agent.FollowBrain(a)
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
