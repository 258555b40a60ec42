package extend

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
)

// installed is the Ark resource that lists a world's added data.
type installed struct{ data []*Data }

func dataOf(w *ecs.World) []*Data { return ark.GetResource[installed](w.Ark).data }

// Install registers components with a new world, and gives it the resources, which are zero until [Data.Start].
func Install(w *ecs.World, data []*Data) {
	ark.AddResource(w.Ark, &installed{data})
	for _, d := range data {
		if d.IsResource {
			w.Ark.Resources().Add(ark.ResourceTypeID(w.Ark, d.typ), reflect.New(d.typ).Interface())
		} else {
			d.ID(w)
		}
	}
}

// state is what a save holds of the added data: by name and NPC id, which for a resource is 0.
type state map[string]map[ecs.ID]cbor.RawMessage

func stateOf(w *ecs.World) state {
	s := state{}
	for _, d := range dataOf(w) {
		s[d.Name] = map[ecs.ID]cbor.RawMessage{}
		for _, id := range d.owners(w) {
			if value, has := d.of(w, id); has {
				s[d.Name][id] = encode(value.Interface())
			}
		}
	}
	return s
}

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

// Encode returns a world's added components and resources, or nothing if it has none.
func Encode(w *ecs.World) []byte {
	if len(dataOf(w)) == 0 {
		return nil
	}
	return encode(stateOf(w))
}

// Restore gives what [Encode] returned to a world with the same NPCs. A field that a type has gained since
// takes its declared value, as does a new resource.
func Restore(w *ecs.World, encoded []byte) error {
	var saved state
	if len(encoded) > 0 {
		if err := decoding.Unmarshal(encoded, &saved); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		if !slices.ContainsFunc(dataOf(w), func(d *Data) bool { return d.Name == name }) {
			return fmt.Errorf("it holds %q, which no extension declares", name)
		}
	}
	return saved.apply(w)
}

// Carry copies the resources of one world to another with the same extensions, and the components of the
// NPCs for which was finds a living one there. Which components such an NPC has is up to its new script.
func Carry(from, to *ecs.World, was func(ecs.ID) (ecs.ID, bool)) {
	for _, d := range dataOf(to) {
		for _, id := range d.owners(to) {
			old, known := ecs.ID(0), true
			if !d.IsResource {
				old, known = was(id)
			}
			if into, has := d.of(to, id); has && known {
				if value, had := d.of(from, old); had {
					_ = decode(encode(value.Interface()), into) // both have one type
				}
			}
		}
	}
}

func (s state) apply(w *ecs.World) error {
	for _, d := range dataOf(w) {
		if !d.IsResource {
			d.attach(w, s[d.Name])
		}
		for _, id := range d.owners(w) {
			value, has := d.of(w, id)
			if !has {
				continue
			}
			err := decode(d.start, value)
			if saved := s[d.Name][id]; saved != nil {
				emptyLists(value)
				err = decoding.Unmarshal(saved, value.Addr().Interface())
			}
			if err != nil {
				return fmt.Errorf("its %s does not fit the type %v: %w", d.Name, d.typ, err)
			}
		}
	}
	return nil
}

// emptyLists empties the maps and slices in a value, since decoding over them would keep some of their contents.
func emptyLists(value reflect.Value) {
	switch value.Kind() {
	case reflect.Map, reflect.Slice:
		value.SetZero()
	case reflect.Struct:
		for _, field := range value.Fields() {
			emptyLists(field)
		}
	case reflect.Array:
		for i := range value.Len() {
			emptyLists(value.Index(i))
		}
	}
}

// attach gives the component to just these NPCs, since a system may have added or removed it.
func (d *Data) attach(w *ecs.World, owners map[ecs.ID]cbor.RawMessage) {
	var gain, lose []ark.Entity
	for _, id := range d.owners(w) {
		t, row := w.Locate(id)
		if _, has := d.of(w, id); has && owners[id] == nil {
			lose = append(lose, t.Entity[row])
		} else if !has && owners[id] != nil {
			gain = append(gain, t.Entity[row])
		}
	}
	for _, entity := range gain {
		w.Ark.Unsafe().Add(entity, d.ID(w))
	}
	for _, entity := range lose {
		w.Ark.Unsafe().Remove(entity, d.ID(w))
	}
	w.Reindex()
}
