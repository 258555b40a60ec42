package ecs

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// ID names an NPC or a thing for good. Ids are never reused, and 0 is nobody. Those of NPCs count up from 1,
// and those of things from [Shared].
type ID int32

// Shared is the id through which the scene's shared values are read and changed.
const Shared ID = expr.FirstThing

// IsThing reports whether the id is a thing's.
func (id ID) IsThing() bool { return id >= Shared }

// Value returns the NPC as expressions know it.
func (id ID) Value() expr.Value { return expr.RefOf(expr.NPC, int(id)) }

// IDOf returns the NPC that v is, or 0.
func IDOf(v expr.Value) ID {
	if v.Type() != expr.NPC {
		return 0
	}
	return ID(v.Index())
}

// Identity is an NPC's id. It is an Ark relation to the NPC's kind, which gives each kind an Ark table of its own.
type Identity struct {
	ark.RelationMarker
	ID ID
}

// Position is where an NPC is.
type Position geom.Vec

// Velocity is in units per second.
type Velocity geom.Vec

// Heading is the unit vector along which an NPC faces.
type Heading geom.Vec

// Needs holds the values of a kind's needs, in the order of its script. Read one with [NPCs.Get], and change it with [Commands.Set].
type Needs struct{ Values []float64 }

// Vars holds the values of a kind's vars, in the order of its script, and then some of the engine's own. A kind may lack it.
type Vars struct{ Values []expr.Value }

// Brain is the state of an NPC's active nodes.
type Brain struct{ Slots []decide.Slot }

// Memory holds the notes of nodes and steering behaviours. A kind that takes none lacks it.
type Memory struct{ Notes [][]float64 }
