package systems

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
)

// capture copies what NPCs will read of each other in this tick.
//
// It reads Position and Velocity and, of the kinds whose values are read, Heading, Needs, Vars and Brain.
type capture struct {
	previous *state.Previous
	tuning   *state.Tuning
	bodies   *gameBodies
}

func newCapture(w *core.World, bodies *gameBodies) *capture {
	return &capture{ark.GetResource[state.Previous](w.Ark), ark.GetResource[state.Tuning](w.Ark), bodies}
}

func (s *capture) Update(w *core.World) error {
	s.bodies.remember(w)
	s.previous.Capture(s.tuning.NoShortcuts)
	return nil
}
