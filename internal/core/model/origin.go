package model

import (
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// Origin is what NPCs of one entry in a scene, or those spawned of one kind, start with.
type Origin struct {
	Kind *Kind
	// Name is the NPCs' name, before any number.
	// Single is whether there is just one, whose name has no number.
	Name     string
	Single   bool
	Capacity int
	// Tags are those that the entry gives, besides the kind's.
	Tags []string
	// View is the number of the view of the grid that their bodies have.
	View int
	// Start has the scene's values for some needs and vars.
	Start map[*expr.Variable]*expr.Expr
	// Order has the needs and vars, each after those that its starting value reads.
	Order []*expr.Variable
	// Player is whether a person may steer them. Keys maps a key of the keyboard to the message that it sends.
	Player bool
	Keys   map[string]string
	// Attached has the components that they get from an extension.
	Attached []Attachment
}

// Attachment is an added component, and how it gets its first value.
type Attachment struct {
	Type  reflect.Type
	Start func(c *ecs.Context)
}

// Is reports whether those of this origin answer to a name: their kind's, or a tag.
func (o *Origin) Is(name string) bool { return o.Kind.Is(name) || slices.Contains(o.Tags, name) }
