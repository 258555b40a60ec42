package state

import "github.com/terrarium/terrarium/ecs"

// Clock is where the run is in its tick.
type Clock struct {
	// Ticking is false between ticks.
	Ticking bool
	Phase   ecs.Phase
	// InJob is set while workers may be running.
	InJob bool
	// Added is set while a system runs that an extension has added, and which may write anything.
	Added bool
	// Disturbed is set from the first such system of a tick to its end.
	Disturbed bool
	// Stamp changes whenever components may have been written: with each system and job, and between ticks with each
	// call from outside. What was worked out under one stamp is not used under another.
	Stamp int
}
