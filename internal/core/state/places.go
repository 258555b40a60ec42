package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/space"
)

// PlaceIndex finds the places of each group by where they are.
type PlaceIndex struct {
	world  *ecs.World
	clock  *Clock
	scene  *model.Scene
	groups []IndexedPlaces // by Query.Index
}

// IndexedPlaces is the centres of a group's places, in its order.
type IndexedPlaces struct {
	Centers []geom.Vec
	Index   space.Index
	// Extent is the farthest that any reaches from its centre.
	Extent float64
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
	moved := len(indexed.Centers) != len(g.Places)
	indexed.Centers = resized(indexed.Centers, len(g.Places))
	for i, place := range g.Places {
		if center := p.world.Places[place].Center; center != indexed.Centers[i] {
			indexed.Centers[i], moved = center, true
		}
	}
	if moved {
		indexed.Index.Build(p.world.Space, indexed.Centers)
		indexed.Extent = 0
		for _, place := range g.Places {
			indexed.Extent = max(indexed.Extent, p.world.Places[place].Bounds.Size().Len()/2)
		}
	}
}
