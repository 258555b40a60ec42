package extend

import (
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/model"
)

// Reload copies the added data of one world to another that has the same extensions. NewID gives each NPC's id in the
// new world, or 0; every [ecs.ID] in the data is changed by it. A component that a system has
// added or removed stays so, and otherwise the new files say who has it.
func Reload(from, to *core.World, newID func(old ecs.ID) ecs.ID) {
	for _, d := range DataOf(to.World) {
		for _, old := range d.owners(from.World) {
			id := newID(old)
			if !d.IsResource && !to.Alive(id) {
				continue
			}
			value, had := d.of(from.World, old)
			if !d.IsResource && had != d.isAttachedBy(from.Origin(old)) {
				d.attach(to.World, id, had)
			}
			if into, has := d.of(to.World, id); has && had {
				_ = decode(encode(value), into) // both have one type
				renumber(into, newID)
			}
		}
	}
}

func (d *Data) isAttachedBy(origin *model.Origin) bool {
	return slices.ContainsFunc(origin.Attached, func(a model.Attachment) bool { return a.Type == d.typ })
}

// renumber changes every [ecs.ID] in a value. An entry of a map is dropped if its key was an NPC that is gone.
func renumber(v reflect.Value, newID func(old ecs.ID) ecs.ID) {
	switch v.Kind() {
	case reflect.Int32:
		if old := v.Int(); v.Type() == reflect.TypeFor[ecs.ID]() && old > 0 {
			v.SetInt(int64(newID(ecs.ID(old))))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			renumber(field, newID)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			renumber(v.Index(i), newID)
		}
	case reflect.Map:
		renumbered := reflect.MakeMap(v.Type())
		for oldKey, oldValue := range v.Seq2() {
			key, value := reflect.New(oldKey.Type()).Elem(), reflect.New(oldValue.Type()).Elem()
			key.Set(oldKey)
			value.Set(oldValue)
			renumber(key, newID)
			if renumber(value, newID); !key.IsZero() || oldKey.IsZero() {
				renumbered.SetMapIndex(key, value)
			}
		}
		v.Set(renumbered)
	}
}
