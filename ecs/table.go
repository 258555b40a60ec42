package ecs

import (
	"unsafe"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Table is the columns of one Ark table: NPCs of one kind, a row each. A column that they lack is nil.
// The order of rows depends on history, and no result may depend on it.
type Table struct {
	Kind     *Kind
	Entity   []ark.Entity
	Identity []Identity
	// Position, Velocity and Heading are those components, seen as plain vectors.
	Position, Velocity, Heading []geom.Vec

	Needs    []Needs
	Vars     []Vars
	Brain    []Brain
	Memory   []Memory
	Path     []PathRequest
	Steering []Steering
	Contact  []Contact
	Progress []Progress
	Senses   []Senses
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Identity) }

// Column reaches one type of component, a table at a time.
type Column[T any] struct{ mapper *ark.Map[T] }

// NewColumn returns the column of components of type T.
func NewColumn[T any](world *ark.World) Column[T] { return Column[T]{ark.NewMap[T](world)} }

// In returns the component of every row of a table, or nil if they lack it.
func (c Column[T]) In(t *Table) []T {
	if !c.mapper.HasUnchecked(t.Entity[0]) {
		return nil
	}
	return unsafe.Slice(c.mapper.GetUnchecked(t.Entity[0]), t.Len()) // an Ark column is one array, in the order of the entities
}
