package state

import "github.com/terrarium/terrarium/ecs"

// Speech has what each NPC last said. It is for observers, and affects nothing.
type Speech struct{ ByNPC map[ecs.ID]Utterance }

// Utterance is a text, and the tick in which it was said.
type Utterance struct {
	Text string
	Tick int32
}
