package terrarium

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
)

// frame is what a Sim keeps for a game that reads it after every tick.
type frame struct {
	bodies *state.Bodies
	trails *state.Trails
	events *state.Events
	states decide.StateNames
}

func newFrame(w *core.World, track bool) frame {
	f := frame{bodies: ark.GetResource[state.Bodies](w.Ark), trails: ark.GetResource[state.Trails](w.Ark), events: ark.GetResource[state.Events](w.Ark)}
	f.events.Keep = track
	return f
}

// AppendEvents appends the events of the last Step, after those of the calls that led up to it, such as [Sim.Spawn]. So a game that
// calls it once after each Step gets each event once. It allocates only to grow the slice, and appends nothing without [Options.Track].
//
// The events have no Why, and there are none of the types path and wait. For those, use [Sim.Follow].
func (s *Sim) AppendEvents(events []Event) []Event {
	return append(events, s.frame.events.Kept[:s.frame.events.Stepped]...)
}

// tick runs the world's next tick, and keeps what [Options.Track] asks for.
func (s *Sim) tick() error {
	w, f := s.world, &s.frame
	f.events.Kept, f.events.Stepped = slices.Delete(f.events.Kept, 0, f.events.Stepped), 0
	if w.Tick == 0 && (len(s.listeners) > 0 || f.events.Keep) {
		s.tellOfFirstNPCs()
	}
	if !f.events.Keep {
		return w.Step()
	}
	f.trails.Begin()
	for _, t := range w.Tables() {
		for row, identity := range t.Identity {
			f.trails.Note(identity.ID, t.Position[row])
		}
	}
	for _, things := range w.Carried().Loads { // no others move
		for _, id := range things {
			t, row := w.Locate(id)
			f.trails.Note(id, t.Position[row])
		}
	}
	err := w.Step()
	f.events.Stepped = len(f.events.Kept)
	return err
}
