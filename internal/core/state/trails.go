package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// Trails has where NPCs and things were a tick ago, for a game that draws between ticks. It affects nothing, and is not saved.
type Trails struct {
	from    ByID[trail]
	rewinds int32
}

type trail struct {
	at      geom.Vec
	tick    int32 // that led from there; 0 for none
	rewinds int32 // that there had been
}

// Note records the position from which a tick leads.
func (t *Trails) Note(id ecs.ID, tick int32, at geom.Vec) { t.from.Set(id, trail{at, tick, t.rewinds}) }

// Cut forgets that of one who has been put elsewhere.
func (t *Trails) Cut(id ecs.ID) {
	if t.from.Get(id).tick != 0 {
		t.from.Set(id, trail{})
	}
}

// Before returns the position from which a tick has led, if that is known.
func (t *Trails) Before(id ecs.ID, tick int32) (geom.Vec, bool) {
	from := t.from.Get(id)
	return from.at, from.tick == tick && tick != 0 && from.rewinds == t.rewinds
}

// Rewound implements [Rewinder].
func (t *Trails) Rewound() { t.rewinds++ }
