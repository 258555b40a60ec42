package main

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
)

// The components of the game's own Ark world.
type (
	// Body is anything that the game moves. ID is what the Sim knows it by.
	Body struct {
		ID                 terrarium.ID
		Position, Velocity terrarium.Vec
		Radius             float64
		Friendly           bool
	}
	// Shot makes a body a bolt.
	Shot struct{ Shooter terrarium.ID }
	// Dash hurls a body along, until it hits or its ticks are up. It then answers the request that it is for.
	Dash struct {
		Request, Ticks int
		Damage         float64
	}
)

// radii has the kinds that walk.
var radii = map[string]float64{"hero": 0.4, "dog": 0.3, "brute": 0.4, "archer": 0.4, "warden": 0.8}

// actor is all the components of one entity, as a save holds them.
type actor struct {
	Body Body
	Shot *Shot
	Dash *Dash
}

type world struct {
	ark      *ark.World
	bodies   *ark.Map[Body]
	shots    *ark.Map[Shot]
	dashes   *ark.Map[Dash]
	entities map[terrarium.ID]ark.Entity
}

func newWorld(actors []actor) *world {
	a := ark.NewWorld(64)
	w := &world{a, ark.NewMap[Body](a), ark.NewMap[Shot](a), ark.NewMap[Dash](a), map[terrarium.ID]ark.Entity{}}
	for _, each := range actors {
		w.add(each)
	}
	return w
}

func (w *world) add(a actor) {
	entity := w.bodies.NewEntity(&a.Body)
	if w.entities[a.Body.ID] = entity; a.Shot != nil {
		w.shots.Add(entity, a.Shot)
	}
	if a.Dash != nil {
		w.dashes.Add(entity, a.Dash)
	}
}

func (w *world) remove(id terrarium.ID) {
	if entity, ok := w.entities[id]; ok {
		w.ark.RemoveEntity(entity)
		delete(w.entities, id)
	}
}

// get returns a component, or nil. The pointer lasts until an entity or a component is added or removed.
func get[T any](w *world, components *ark.Map[T], id terrarium.ID) *T {
	if entity, ok := w.entities[id]; ok && components.Has(entity) {
		return components.Get(entity)
	}
	return nil
}

func (w *world) body(id terrarium.ID) *Body { return get(w, w.bodies, id) }

// appendActors appends a copy of every entity.
func (w *world) appendActors(actors []actor) []actor {
	for id := range w.entities {
		a := actor{Body: *w.body(id)}
		if shot := get(w, w.shots, id); shot != nil {
			a.Shot = new(*shot)
		}
		if dash := get(w, w.dashes, id); dash != nil {
			a.Dash = new(*dash)
		}
		actors = append(actors, a)
	}
	return actors
}
