package state

import "github.com/terrarium/terrarium/ecs"

// Controls has the NPCs that a person steers.
type Controls struct{ ByNPC map[ecs.ID]ecs.Control }
