// Package jsonvalue writes the values of scripts as JSON and as plain text.
package jsonvalue

import (
	"encoding/json"
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/expr"
)

// Value is a value as JSON has it: a target by its name, a point as [x, y], and infinity as null.
type Value struct {
	expr.Value
	World *core.World
}

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Type() {
	case expr.Bool:
		return json.Marshal(v.Truthy())
	case expr.Nil, expr.Number:
		if v.Type() == expr.Nil || !(math.Abs(v.Number()) <= math.MaxFloat64) {
			return []byte("null"), nil
		}
		return json.Marshal(v.Number() + 0) // adding 0 turns -0 into 0
	case expr.Point:
		return json.Marshal([2]float64{v.Point().X, v.Point().Y})
	case expr.Table:
		return v.table()
	case expr.NPC:
		if !v.World.Alive(ecs.IDOf(v.Value)) {
			return json.Marshal(false)
		}
	}
	return json.Marshal(v.String())
}

func (v Value) table() ([]byte, error) {
	if v.Len() == len(v.Entries()) {
		items := []Value{}
		for _, entry := range v.Entries() {
			items = append(items, Value{entry.Value, v.World})
		}
		return json.Marshal(items)
	}
	fields := map[string]Value{}
	for _, entry := range v.Entries() {
		key := Value{entry.Key, v.World}.String()
		if entry.Key.Type() != expr.Text && v.Get(expr.TextOf(key)).Type() != expr.Nil {
			key = "[" + key + "]" // the table has both 1 and "1"
		}
		fields[key] = Value{entry.Value, v.World}
	}
	return json.Marshal(fields)
}

// String gives text as it is, a number in full, and a target by its name.
func (v Value) String() string {
	switch v.Type() {
	case expr.Text:
		return v.Text()
	case expr.Number:
		return luanum.Format(v.Number() + 0)
	case expr.Table:
		text, _ := v.table() // every Value can be written
		return string(text)
	}
	return v.World.NameOf(v.Value)
}
