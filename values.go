package terrarium

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// These are the types of other packages that most games need, so that they can import this one alone.
type (
	// ID names an NPC or a thing in one Sim; 0 is nobody.
	ID = ecs.ID
	// Vec is a point or a direction. X runs right, and Y down.
	Vec = geom.Vec
	// Shape is a Circle, a Rect or a Polygon.
	Shape = geom.Shape
	// Circle is a Center and a Radius.
	Circle = geom.Circle
	// Rect is the corners Min and Max.
	Rect = geom.Rect
	// Polygon is a shape with any number of corners.
	Polygon = geom.Polygon
	// Value is what a script holds in a var: nil, a boolean, a number, text, a point, a target or a table. The zero Value is nil.
	Value = expr.Value
	// Event is something that happened to an NPC or a thing.
	Event = ecs.Event
	// Motion is a velocity and a heading.
	Motion = ecs.Motion
	// Control is how a person steers an NPC.
	Control = ecs.Control
	// BroadcastOptions says who sends a broadcast, and how far it carries.
	BroadcastOptions = ecs.BroadcastOptions
	// Data declares a component or a resource of an [Extension].
	Data = ecs.Data
)

// Values is needs and vars, or the entries of a table, by name.
type Values = map[string]Value

// ValueOf returns a Go value as scripts know it. The ID 0 gives false, which is "no target", and [Values] give a table.
func ValueOf[T bool | int | float32 | float64 | string | Vec | ID | Values](x T) Value {
	switch x := any(x).(type) {
	case bool:
		return expr.BoolOf(x)
	case int:
		return expr.NumberOf(float64(x))
	case float32:
		return expr.NumberOf(float64(x))
	case float64:
		return expr.NumberOf(x)
	case string:
		return expr.TextOf(x)
	case Vec:
		return expr.PointOf(x)
	case ID:
		if x != 0 {
			return x.Value()
		}
	case Values:
		entries := make([]expr.Entry, 0, len(x))
		for name, v := range x {
			entries = append(entries, expr.Entry{Key: expr.TextOf(name), Value: v})
		}
		return expr.TableOf(entries)
	}
	return expr.False
}

// IDOf returns the NPC or thing that a value is, or 0.
func IDOf(v Value) ID { return ecs.IDOf(v) }
