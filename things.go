package terrarium

import (
	"iter"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// Thing is a copy of what one thing, or one place that has values, is like now.
type Thing struct {
	ID         ecs.ID
	Name, Kind string
	Position   geom.Vec
	// Carrier is the NPC that carries it, or 0.
	Carrier ecs.ID
	// Values is as in [NPC].
	Values map[string]expr.Value
}

// Things yields the things and the places that have values, in order of id.
func (s *Sim) Things() iter.Seq[Thing] {
	w, carried := s.world, s.world.Carried()
	return func(yield func(Thing) bool) {
		w.Batch(func() {
			for _, id := range s.living(w.Scene.Kinds[len(w.Scene.NPCKinds()):]) {
				if place := w.PlaceOf(id); !w.Alive(id) || id == ecs.Shared || place != nil && place.Removed {
					continue
				}
				described := s.describe(id)
				if !yield(Thing{id, described.Name, described.Kind, described.Position, carried.Carrier(id), described.Values}) {
					return
				}
			}
		})
	}
}

// Shared returns the shared values.
func (s *Sim) Shared() map[string]expr.Value {
	if s.world.Scene.Shared == nil {
		return map[string]expr.Value{}
	}
	return s.describe(ecs.Shared).Values
}
