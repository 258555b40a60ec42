package state

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/space"
)

// PlaceIndex finds the places of each group by where they are.
type PlaceIndex struct {
	world  *ecs.World
	clock  *Clock
	scene  *model.Scene
	groups []IndexedPlaces // by Query.Index
	// entities has that of each of the world's places, and added the index of each that a game has added, by name.
	entities []ark.Entity
	added    map[string]int
	places   *ark.Map[ecs.Place]
	version  int
}

func newPlaceIndex(w *ecs.World, scene *model.Scene, clock *Clock) *PlaceIndex {
	p := &PlaceIndex{
		world: w, clock: clock, scene: scene, groups: make([]IndexedPlaces, len(scene.Queries)), added: map[string]int{}, places: ark.NewMap[ecs.Place](w.Ark),
	}
	p.Replace(scene.Places)
	return p
}

// IndexedPlaces is a group's places, in order, with their centres.
type IndexedPlaces struct {
	Places  []int
	Centers []geom.Vec
	Index   space.Index
	// Extent is the farthest that any reaches from its centre.
	Extent float64

	relisted bool
}

// Of returns a group's places.
func (p *PlaceIndex) Of(g *model.Group) *IndexedPlaces {
	if !p.clock.InJob && (!p.clock.Ticking || p.clock.Added) {
		p.refresh(g)
	}
	return &p.groups[g.Query.Index]
}

// Refresh takes up the places that have moved. It is due after any code but the engine's own has run.
func (p *PlaceIndex) Refresh() {
	for _, g := range p.scene.Queries {
		p.refresh(g)
	}
}

func (p *PlaceIndex) refresh(g *model.Group) {
	indexed := &p.groups[g.Query.Index]
	moved := indexed.relisted || len(indexed.Centers) != len(indexed.Places)
	indexed.Centers = slab.Resized(indexed.Centers, len(indexed.Places))
	for i, place := range indexed.Places {
		if center := p.world.Places[place].Center; center != indexed.Centers[i] {
			indexed.Centers[i], moved = center, true
		}
	}
	if moved {
		indexed.Index.Build(p.world.Space, indexed.Centers)
		indexed.Extent, indexed.relisted = 0, false
		for _, place := range indexed.Places {
			indexed.Extent = max(indexed.Extent, p.world.Places[place].Bounds.Size().Len()/2)
		}
	}
}

// Listed returns the places that a group lists now. The caller must not change them.
func (p *PlaceIndex) Listed(g *model.Group) []int {
	if !g.HasPlaces() {
		return nil
	}
	return p.groups[g.Query.Index].Places
}

// Find returns the index of the place with a name, which may have been removed, or -1.
func (p *PlaceIndex) Find(name string) int {
	if index, ok := p.added[name]; ok {
		return index
	}
	return slices.IndexFunc(p.scene.Places, func(place ecs.Place) bool { return place.Name == name })
}

// Added returns the index of the place that a game has added with a name, and whether there is one.
func (p *PlaceIndex) Added(name string) (index int, ok bool) {
	index, ok = p.added[name]
	return index, ok
}

// Holds reports whether that is the number of places. It is not if a Go program has changed the world's list by itself.
func (p *PlaceIndex) Holds(count int) bool { return count == len(p.entities) }

// Version changes whenever a place is added or removed.
func (p *PlaceIndex) Version() int { return p.version }

// AppendAll appends copies of the world's places.
func (p *PlaceIndex) AppendAll(places []ecs.Place) []ecs.Place {
	for _, place := range p.world.Places {
		places = append(places, *place)
	}
	return places
}

// Replace gives the world a list of places, between ticks. The list starts with the scene's own.
func (p *PlaceIndex) Replace(places []ecs.Place) {
	w, same := p.world, len(places) == len(p.entities)
	for len(p.entities) > len(places) {
		w.Ark.RemoveEntity(p.entities[len(p.entities)-1])
		p.entities = p.entities[:len(p.entities)-1]
	}
	for len(p.entities) < len(places) {
		p.entities = append(p.entities, p.places.NewEntity(&places[len(p.entities)]))
	}
	w.Places = slab.Resized(w.Places, len(places))
	for i, entity := range p.entities {
		place := p.places.Get(entity)
		moved := *place
		moved.Center, moved.Bounds = places[i].Center, places[i].Bounds
		same = same && moved == places[i] && place.Bounds.Size() == moved.Bounds.Size()
		w.Places[i], *place = place, places[i]
	}
	if !same {
		p.relist()
	}
}

func (p *PlaceIndex) relist() {
	p.version++
	own, all := len(p.scene.Places), p.world.Places
	clear(p.added)
	for i := own; i < len(all); i++ {
		p.added[all[i].Name] = i
	}
	for _, g := range p.scene.Queries {
		indexed := &p.groups[g.Query.Index]
		indexed.Places, indexed.relisted = append(indexed.Places[:0], g.Places...), g.HasPlaces()
		for i := own; i < len(all); i++ {
			if p.scene.Lists(g, i, all[i]) {
				indexed.Places = append(indexed.Places, i)
			}
		}
		indexed.Places = slices.DeleteFunc(indexed.Places, func(i int) bool { return all[i].Removed })
	}
}
