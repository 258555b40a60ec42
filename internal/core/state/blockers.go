package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// Blockers holds the things that are obstacles in the grid now, and keeps the grid in line with that.
type Blockers struct {
	// At has where each was drawn into the grid. Only the methods write to it.
	At map[ecs.ID]geom.Vec

	grid   *nav.Grid
	roster *Roster
}

// Block makes an obstacle of a thing whose kind has `blocks`, at a point.
func (b *Blockers) Block(id ecs.ID, at geom.Vec) error {
	thing := b.roster.Origin(id).Kind.Thing
	if err := b.grid.Place(int(id), nav.Obstacle{Shape: thing.Shape(at), Terrain: thing.Blocker.Terrain}); err != nil {
		delete(b.At, id)
		return thing.Blocker.When.Pos.Errorf("blocking with %s %v; use fewer or smaller things, or larger cells", b.roster.Name(id), err)
	}
	b.At[id] = at
	return nil
}

// Unblock takes a thing out of the grid, if it is in it.
func (b *Blockers) Unblock(id ecs.ID) {
	delete(b.At, id)
	b.grid.Lift(int(id))
}
