package ecs

// Phase is a part of a tick.
type Phase uint8

// The phases, in order.
const (
	PhaseSense    Phase = iota // NPCs see; messages that are due arrive
	PhaseNeeds                 // needs drift
	PhaseThink                 // brains decide
	PhaseNavigate              // paths are found
	PhaseSteer                 // behaviours give a force
	PhaseMove                  // bodies advance
	PhaseSettle                // what NPCs did to each other applies; some die
)

func (p Phase) String() string {
	return [...]string{"sense", "needs", "think", "navigate", "steer", "move", "settle"}[p]
}

// System is one process of the simulation, run once a tick.
type System interface {
	Update(w *World) error
}

// SystemFunc makes a [System] of a function.
type SystemFunc func(w *World) error

// Update calls f.
func (f SystemFunc) Update(w *World) error { return f(w) }

// Job is work on rows of NPCs, for [NPCs.Each].
type Job struct {
	// For picks the tables that it concerns; nil means all.
	For func(t *Table) bool
	// Run does the rows of a.Table from one up to another. It may write only those rows, and may not add or remove
	// components. To ask questions for a row's NPC, call a.Bind(row) first.
	Run func(a *Agent, from, to int)
	// Grain is the fewest rows for which one more worker repays the cost of waking it.
	Grain int
}
