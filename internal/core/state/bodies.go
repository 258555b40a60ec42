package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// Bodies has the NPCs that the game's own physics moves.
type Bodies struct {
	// Wanted has the velocity that each would have had after the last tick, if the engine moved it.
	Wanted map[ecs.ID]geom.Vec
}
