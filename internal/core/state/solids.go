package state

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/decide"
)

// Solids is what the solid bodies share. Each NPC of a kind that may be solid also has a [crowd.State] as a component.
type Solids struct {
	// Debt is the work that was spent on jams beyond the budget.
	Debt int
	// GaveUp has those whose `go` failed in the last tick because of other bodies. It is only for observers.
	GaveUp []GaveUp

	roster *Roster
	tables *TableIndex
	states ecs.Column[crowd.State]
}

// GaveUp tells why an NPC's `go` failed.
type GaveUp struct {
	NPC ecs.ID
	Why decide.Reason
}

// In returns the state of each row of a table, or nil if its kind is never solid.
func (s *Solids) In(t *ecs.Table) []crowd.State { return s.states.In(t) }

// Of returns the state of a living NPC, or nil if it is dead or never solid.
func (s *Solids) Of(id ecs.ID) *crowd.State {
	if t, row := s.tables.Locate(id); t != nil {
		if states := s.In(t); states != nil {
			return &states[row]
		}
	}
	return nil
}

var statusVerbs = map[crowd.Status]string{
	crowd.Waiting:     "waits for",
	crowd.WaitingRoom: "waits for room at its goal, behind",
	crowd.Passing:     "has the right of way over",
	crowd.GivingWay:   "gives way to",
}

// Describe says whom an NPC waits for or passes, and so on along a queue, as in "waits for ann, who gives way to bob".
// It is empty if there is nobody.
func (s *Solids) Describe(id ecs.ID) string {
	const longest = 4
	var clauses []string
	for told := []ecs.ID{}; len(told) < longest && !slices.Contains(told, id); {
		state := s.Of(id)
		if state == nil || state.Other == 0 {
			break
		}
		told, id = append(told, id), ecs.ID(state.Other)
		clauses = append(clauses, statusVerbs[state.Status]+" "+s.roster.Name(id))
		if state.Status != crowd.Waiting {
			break
		}
	}
	return strings.Join(clauses, ", who ")
}
