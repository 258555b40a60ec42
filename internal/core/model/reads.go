package model

import "github.com/terrarium/terrarium/ecs"

// Parts is a set of the parts of an NPC.
type Parts uint8

// The parts. Whoever reads any of them reads Body too.
const (
	BodyPart Parts = 1 << iota // its id, position and velocity
	NeedsPart
	VarsPart
	BrainPart // its active nodes, its heading and its contact
	AllParts  = BodyPart | NeedsPart | VarsPart | BrainPart
)

// PartsOf returns the parts that an extension's declaration stands for.
func PartsOf(r ecs.Reading) Parts {
	return [...]Parts{ecs.ReadsBodies: BodyPart, ecs.ReadsAll: AllParts}[min(r, ecs.ReadsAll)]
}

// Reads is what one kind's script reads of the NPCs of one kind. It errs on the side of too much.
type Reads struct {
	Parts Parts
	// Fields has the values that it reads by name, in order.
	Fields []string
	// Sight is whether it asks `sees` or `last_seen` of them.
	Sight bool
}
