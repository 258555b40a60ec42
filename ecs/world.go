package ecs

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
)

// World is the handle of one simulation. Its state is in Ark: NPCs, things and places are entities, and the rest is resources.
// A program reads the fields, and does not assign them.
type World struct {
	Ark *ark.World
	NPCs
	GroundReader
	Commands

	Space space.World
	Seed  uint64
	// Rate is the ticks in a second, and Day the seconds in a day.
	Rate, Day float64
	// Tick is the tick being run or, between ticks, the last one.
	Tick  int32
	Kinds []*Kind
	// Places points at the Place components, in the scene's order and then as a game has added them. Adding one moves the components.
	Places []*Place
	// Grid is nil without a map or obstacles. Graph is nil unless `go` travels on one.
	Grid  *nav.Grid
	Graph *nav.Graph
}

// NPCs finds the NPCs of a [World]. Its answers are always up to date: adding or removing a component or an
// entity in Ark needs no call afterwards.
//
// A thing's id works wherever an NPC's does, and Find gives one for a place that has values. Living, Tables and Each
// leave things out. A thing's position and values must be changed only by [Commands], since nothing looks at one that is at rest.
type NPCs interface {
	// Alive reports whether an NPC with that id lives, and Living how many do.
	Alive(npc ID) bool
	Living() int
	// Name returns the name of an NPC, living or dead. Find returns the NPC with that name, or 0.
	Name(npc ID) string
	Find(name string) ID
	// Get returns an NPC's need, var or computed value, or a built-in such as "x", as it is now.
	// Inside a [Job], use the [Agent]'s Get.
	Get(npc ID, name string) (expr.Value, error)
	// GroundOf returns the world as an NPC's body finds it.
	GroundOf(npc ID) Ground
	// Tables returns the tables that have NPCs, and Locate the table and row of a living NPC.
	// Both results last until an NPC or a component is added or removed.
	Tables() []*Table
	Locate(npc ID) (t *Table, row int)
	// With runs f with the agent of a living NPC, to ask its questions, and returns the script error that f meets, if any.
	// The agent takes no commands.
	With(npc ID, f func(a *Agent)) error
	// Each runs a job over all rows, shared among the workers, and returns the first script error.
	Each(job *Job) error
}

// GroundReader reads the numbers that a scene's `ground` keeps in every cell. They change only in the settle phase.
type GroundReader interface {
	// GroundValue returns one of them in the cell at a point. Off the grid it is 0.
	GroundValue(name string, at geom.Vec) (float64, error)
}

// Kind is the NPCs, or the things, that one script describes.
type Kind struct {
	Name  string
	Thing bool
	// Index is its place in World.Kinds.
	Index int
	// Members returns the ids of its living NPCs, in order. The caller must not change them.
	Members func() []ID
}

// Time returns the seconds since the start.
func (w *World) Time() float64 { return float64(w.Tick) / w.Rate }
