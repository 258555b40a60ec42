package extend

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
)

// saved is what a save holds of the added data: by name and NPC id, which for a resource is 0.
type saved map[string]map[ecs.ID]raw

// Encode returns a world's added components and resources, or nothing if it has none.
func Encode(w *ecs.World) []byte {
	if len(DataOf(w)) == 0 {
		return nil
	}
	all := saved{}
	for _, d := range DataOf(w) {
		all[d.Name] = map[ecs.ID]raw{}
		for _, id := range d.owners(w) {
			if value, has := d.of(w, id); has {
				all[d.Name][id] = encode(value)
			}
		}
	}
	return marshal(all)
}

// Restore gives what [Encode] returned, in a save of that format version, to a world with the same NPCs.
// A field that a type has gained since takes its declared value, as does a new resource.
// Data that no extension declares is an error, or with dropUnknown is dropped.
func Restore(w *ecs.World, encoded []byte, version int, dropUnknown bool) error {
	var all saved
	if len(encoded) > 0 {
		if err := decoding.Unmarshal(encoded, &all); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !dropUnknown && !slices.ContainsFunc(DataOf(w), func(d *Data) bool { return d.Name == name }) {
			return fmt.Errorf("it holds %q, which no extension declares", name)
		}
	}
	read := decode
	if version == 1 {
		read = decodeFormat1
	}
	for _, d := range DataOf(w) {
		for _, id := range d.owners(w) {
			if err := d.restore(w, id, all[d.Name][id], read); err != nil {
				return fmt.Errorf("its %s does not fit the type %v: %w", d.Name, d.typ, err)
			}
		}
	}
	return nil
}

func (d *Data) restore(w *ecs.World, id ecs.ID, encoded raw, read func(raw, reflect.Value) error) error {
	if !d.IsResource {
		d.attach(w, id, encoded != nil) // a system may have added or removed it
	}
	value, has := d.of(w, id)
	if !has {
		return nil
	}
	if err := decode(d.start, value); err != nil || encoded == nil {
		return err
	}
	return read(encoded, value)
}
