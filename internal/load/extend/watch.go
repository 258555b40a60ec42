package extend

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
)

// Write is the whole of a component or a resource after a game has written to it. NPC is 0 for a resource, and Value is empty
// for a component that was taken away.
type Write struct {
	Name  string
	NPC   ecs.ID
	Value string
}

// Apply makes the write again.
func (write Write) Apply(w *ecs.World) error {
	i := slices.IndexFunc(DataOf(w), func(d *Data) bool { return d.Name == write.Name })
	if i < 0 || !DataOf(w)[i].IsResource && !w.Alive(write.NPC) {
		return fmt.Errorf("there is no %s to write to", write.Name)
	}
	var encoded raw
	if write.Value != "" {
		encoded = raw(write.Value)
	}
	return DataOf(w)[i].restore(w, write.NPC, encoded, decode)
}

// Watch finds what a game writes to its components and resources between two ticks. The zero value is ready for use.
type Watch struct {
	copies map[watched]*watchedCopy
	// round counts the looks. A copy that the latest has not come across is of nothing.
	round   int
	lastNPC ecs.ID // at the last look
}

type watched struct {
	data *Data
	npc  ecs.ID
}

type watchedCopy struct {
	value reflect.Value
	round int
}

// Look calls found, unless that is nil, with each difference from the last look, in an order that is the same in every run.
func (x *Watch) Look(w *ecs.World, found func(Write)) {
	if len(DataOf(w)) == 0 {
		return
	}
	if x.round++; x.copies == nil {
		x.copies = map[watched]*watchedCopy{}
	}
	for _, d := range DataOf(w) {
		for _, id := range d.owners(w) {
			value, has := d.of(w, id)
			kept := x.copies[watched{d, id}]
			if has && kept != nil && equal(kept.value, value) {
				kept.round = x.round
				continue
			}
			if has {
				x.keep(watched{d, id}, value)
			}
			switch {
			case found == nil:
			case has:
				found(Write{d.Name, id, string(encode(value))})
			case kept != nil || id > x.lastNPC && !d.IsResource && d.isAttachedBy(core.Of(w).Origin(id)):
				found(Write{Name: d.Name, NPC: id})
			}
		}
	}
	x.lastNPC = core.Of(w).LastID()
	for key, kept := range x.copies {
		if kept.round != x.round {
			delete(x.copies, key)
		}
	}
}

func (x *Watch) keep(key watched, value reflect.Value) {
	if x.copies[key] == nil {
		x.copies[key] = &watchedCopy{value: reflect.New(value.Type()).Elem()}
	}
	kept := x.copies[key]
	if kept.round = x.round; value.Type().Comparable() {
		kept.value.Set(value)
	} else {
		_ = decode(encode(value), kept.value) // both have one type
	}
}

// equal may be false of two that are equal, as of those with a NaN. That only records a write that changes nothing.
func equal(a, b reflect.Value) bool {
	if a.Type().Comparable() {
		return a.Equal(b)
	}
	return string(encode(a)) == string(encode(b))
}
