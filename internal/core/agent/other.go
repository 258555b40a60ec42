package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Other has another NPC's position, needs and vars, as the tick began.
type Other struct {
	ID       ecs.ID
	Kind     int // its index
	Position geom.Vec
	// Needs and Vars may be read only if they are among what is copied.
	Needs []float64
	Vars  []expr.Value
}

// Find locates a living NPC for reading without a view. It returns false while a plan imagines changes to others.
func (a *Context) Find(id ecs.ID, other *Other) bool {
	if a.asker.SupposesOthers() || a.viewDepth == maxReadDepth {
		return false
	}
	t, row := a.Previous.Locate(id, model.BodyPart)
	other.ID, other.Kind, other.Position, other.Needs, other.Vars = id, a.Roster.KindIndex(id), t.Position[row], nil, nil
	if row < len(t.Needs) {
		other.Needs = t.Needs[row].Values
	}
	if row < len(t.Vars) {
		other.Vars = t.Vars[row].Values
	}
	return true
}
