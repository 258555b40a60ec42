package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/slab"
)

// ByID is a list with an item for each NPC and thing. The zero value is empty.
type ByID[T any] struct {
	// lists has the items of NPCs, and of things. A negative id chooses one of the other two, which stay empty.
	lists [4][]T
}

func split(id ecs.ID) (list, index uint32) {
	return uint32(id) / uint32(ecs.Shared), uint32(id) % uint32(ecs.Shared)
}

// Get returns an id's item, which is zero if it has not been set.
func (b *ByID[T]) Get(id ecs.ID) (item T) {
	if list, i := split(id); uint(i) < uint(len(b.lists[list])) {
		return b.lists[list][i]
	}
	return item
}

// Set gives an id, which must not be negative, its item.
func (b *ByID[T]) Set(id ecs.ID, item T) {
	list, i := split(id)
	if int(i) >= len(b.lists[list]) {
		b.lists[list] = slab.Resized(b.lists[list], int(i)+1)
	}
	b.lists[list][i] = item
}

// at returns an item that has been set.
func (b *ByID[T]) at(id ecs.ID) *T {
	list, i := split(id)
	return &b.lists[list][i]
}
