package ecs

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Event is something that happened to an NPC or a thing.
type Event struct {
	Tick int32
	NPC  ID
	// Type is spawn, die, enter, exit, path, wait, rule, message, say, error, pick_up, drop or perform.
	Type string
	// State is the one entered or left, with those around it; for other events, the NPC's state then.
	State string
	// Node is what was entered or left, or the rules that fired.
	Node *decide.Node
	Why  decide.Reasons
	// Text is a message's, rule's or request's name, what was said, a script error, where a path leads, or the solid NPC that it waits for or passes.
	Text string
	// Other is a message's sender, or who spawned the NPC.
	Other ID
	// Thing is what the NPC picked up or dropped. Those who follow that thing are told too.
	Thing ID
	// Data is a message's data, a request's values, or a path's cost: false if there is no way.
	Data expr.Value
	// At is where the NPC was.
	At geom.Vec
}
