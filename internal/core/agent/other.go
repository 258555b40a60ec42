package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
)

// Other is where another NPC's position, needs and vars are read, as the tick began.
type Other struct {
	ID    ecs.ID
	Kind  *model.Kind
	Table *ecs.Table
	Row   int
}

// Find locates a living NPC for reading without a view. It returns false while a plan imagines changes to others.
func (a *Context) Find(id ecs.ID, other *Other) bool {
	if a.asker.SupposesOthers() || a.viewDepth == maxReadDepth {
		return false
	}
	other.ID, other.Kind = id, a.KindOf(id)
	other.Table, other.Row = a.Previous.Locate(id, model.BodyPart)
	return true
}
