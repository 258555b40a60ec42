package state

import "github.com/terrarium/terrarium/ecs"

// Doomed has the kills that an `on_death` gave. They wait for the next tick, so that a chain of deaths cannot run away in one.
type Doomed struct{ Kills []PendingKill }

// PendingKill is who is to die, and why.
type PendingKill struct {
	ID     ecs.ID
	Reason string
}
