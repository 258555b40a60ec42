package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// Trails has where NPCs and things were a tick ago, for a game that draws between ticks. It affects nothing, and is not saved.
type Trails struct {
	from ByID[trail]
	// epoch counts the ticks that have been noted, and the rewinds.
	epoch int
}

type trail struct {
	at    geom.Vec
	epoch int // in which it was noted; 0 for never
}

// Begin is called before a tick. It forgets all positions but those from [Trails.NoteAhead].
func (t *Trails) Begin() { t.epoch++ }

// Rewound implements [Rewinder].
func (t *Trails) Rewound() { t.epoch += 2 }

// Note records the position from which the tick leads, unless one is known already.
func (t *Trails) Note(id ecs.ID, at geom.Vec) { t.note(id, trail{at, t.epoch}) }

// NoteAhead is [Trails.Note] for the next tick, for one whom the game is about to move.
func (t *Trails) NoteAhead(id ecs.ID, at geom.Vec) { t.note(id, trail{at, t.epoch + 1}) }

func (t *Trails) note(id ecs.ID, from trail) {
	if t.from.Get(id).epoch != from.epoch {
		t.from.Set(id, from)
	}
}

// Cut forgets that of one who has been put elsewhere.
func (t *Trails) Cut(id ecs.ID) {
	if t.from.Get(id).epoch != 0 {
		t.from.Set(id, trail{})
	}
}

// Before returns the position from which its latest move has led, if that is known.
func (t *Trails) Before(id ecs.ID) (geom.Vec, bool) {
	from := t.from.Get(id)
	return from.at, from.epoch >= max(t.epoch, 1)
}
