package ecs

import "github.com/terrarium/terrarium/systems/decide"

// Extension is what a Go program adds to the engine. Any number of simulations may share one.
// Its names hide built-in ones, so that a word which the engine gains later cannot clash with them.
type Extension struct {
	// Name is recorded in saves, which then open only with an extension of that name.
	Name string

	Functions  []Function
	Behaviours []Behaviour
	Nodes      []decide.Kind

	// Components are what scripts and scenes can attach to NPCs. Every simulation has one of each of Resources.
	Components, Resources []Data
	// Systems run after the built-in ones of their phase, in this order.
	Systems []AddedSystem
}

// Data declares an Ark component or resource. Saves and hashes include every field, whatever its tags. Scripts see each field that is
// a number, a bool, a string, an [ID], or a struct of the floats X and Y. They know it in snake case: DrySpell of sky as sky.dry_spell,
// or as dry_spell if no other field has that name. They can write the fields of a component.
type Data struct {
	// Name is what attaches a component. In an expression it is a table of the fields, or false if the NPC has none.
	Name, Doc string
	// Start is a value of the component's or resource's type, which is copied for each new one. It must be a struct
	// whose fields are all exported, and hold only numbers, booleans, strings, and slices, maps and structs of those.
	// A field's `doc` tag describes it to editors.
	Start any
}

// AddedSystem is a system of an [Extension].
type AddedSystem struct {
	Name  string
	Phase Phase
	// Reads is what the [Questions] of its jobs read of other NPCs.
	Reads Reading
	// New is called once for each simulation, before it has any NPCs. The system may keep filters and buffers,
	// but all that affects the future must be in the extension's components and resources.
	New func(w *World) System
}

// Reading is how much an addition reads of other NPCs during a tick. The engine copies that much of every NPC as
// the tick begins. Reading more than was declared is an error.
type Reading uint8

// Each includes the one before.
const (
	ReadsNothing Reading = iota
	ReadsBodies          // positions and velocities
	ReadsAll             // also headings, needs, vars and brains
)
