package extend

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
)

// Pack returns an NPC's components by name, encoded for [Unpack]. It calls visit with each id in them, which must return that id.
func Pack(w *ecs.World, npc ecs.ID, visit func(ecs.ID) ecs.ID) map[string]string {
	packed := map[string]string{}
	for _, d := range DataOf(w) {
		if value, has := d.of(w, npc); has && !d.IsResource {
			encoded, copied := encode(value), reflect.New(d.typ).Elem()
			_ = decode(encoded, copied) // it was encoded from this very type
			renumber(copied, visit)
			packed[d.Name] = string(encoded)
		}
	}
	return packed
}

// CheckPacked returns an error unless a world can take what [Pack] gave.
func CheckPacked(w *ecs.World, packed map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(packed)) {
		i := slices.IndexFunc(DataOf(w), func(d *Data) bool { return d.Name == name && !d.IsResource })
		if i < 0 {
			return fmt.Errorf("it has the component %q, which no extension here declares", name)
		}
		if err := decode(raw(packed[name]), reflect.New(DataOf(w)[i].typ).Elem()); err != nil {
			return fmt.Errorf("its %s does not fit the type %v: %w", name, DataOf(w)[i].typ, err)
		}
	}
	return nil
}

// Unpack gives a living NPC components that have passed [CheckPacked], with every id in them changed by newID.
func Unpack(w *ecs.World, npc ecs.ID, packed map[string]string, newID func(old ecs.ID) ecs.ID) {
	for _, d := range DataOf(w) {
		if encoded, ok := packed[d.Name]; ok {
			_ = d.restore(w, npc, raw(encoded), decode)
			value, _ := d.of(w, npc)
			renumber(value, newID)
		}
	}
}
