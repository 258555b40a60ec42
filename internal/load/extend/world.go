package extend

import (
	"reflect"
	"sync"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
)

// installed is the Ark resource that lists a world's added data.
type installed struct {
	data []*Data
	// written has the NPCs that may have writes to commit, in no order.
	written []ecs.ID
	mutex   sync.Mutex
}

// DataOf returns the components and resources that extensions have added to a world.
func DataOf(w *ecs.World) []*Data { return ark.GetResource[installed](w.Ark).data }

// Install registers components with a new world, and gives it the resources, which are zero until [Data.Start].
func Install(w *ecs.World, data []*Data) {
	ark.AddResource(w.Ark, &installed{data: data})
	for _, d := range data {
		if d.IsResource {
			w.Ark.Resources().Add(ark.ResourceTypeID(w.Ark, d.typ), reflect.New(d.typ).Interface())
		} else {
			d.id(w)
		}
	}
}

// owners returns the ids that may have the data: those of the living, or 0 for a resource.
func (d *Data) owners(w *ecs.World) []ecs.ID {
	if d.IsResource {
		return []ecs.ID{0}
	}
	var ids []ecs.ID
	for _, k := range w.Kinds {
		ids = append(ids, k.Members()...)
	}
	return ids
}

// attach gives a living NPC the component, or takes it away.
func (d *Data) attach(w *ecs.World, npc ecs.ID, wanted bool) {
	t, row := w.Locate(npc)
	if _, has := d.of(w, npc); wanted && !has {
		w.Ark.Unsafe().Add(t.Entity[row], d.id(w))
	} else if has && !wanted {
		w.Ark.Unsafe().Remove(t.Entity[row], d.id(w))
	}
}

// Component returns an NPC's component of a type, and whether it has one.
func Component(w *ecs.World, npc ecs.ID, t reflect.Type) (reflect.Value, bool) {
	for _, d := range DataOf(w) {
		if d.typ == t && !d.IsResource {
			return d.of(w, npc)
		}
	}
	return reflect.Value{}, false
}
