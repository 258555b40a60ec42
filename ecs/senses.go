package ecs

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// Senses is what an NPC has seen and heard. A kind that neither remembers nor listens lacks it.
// It changes only in the sense phase.
type Senses struct {
	// Seen has the latest sighting of each NPC that is still remembered, in order of id.
	Seen []Sighting
	// Coming has the sightings that the NPC's delay still holds back.
	Coming []Sighting
	// Inbox has the messages that arrive in this tick, and those that the delay holds back.
	Inbox []Letter
}

// Sighting is where an NPC was seen. Tick is when the observer learns of it.
type Sighting struct {
	ID   ID
	Tick int32
	At   geom.Vec
}

// Letter is a message in an inbox. Tick is when the NPC handles it.
type Letter struct {
	Message *Message
	Tick    int32
}

// Message is sent to one NPC or, if To is 0, to all others that are no farther than Within from From.
type Message struct {
	Name       string
	Data       expr.Value
	Sender, To ID
	Due        int32 // the tick in which it arrives
	From       geom.Vec
	Within     float64
	// If Muffled, each wall between From and a hearer multiplies Within by Muffle.
	Muffled bool
	Muffle  float64
	Pos     expr.Pos // where it was sent
}
