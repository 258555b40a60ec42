package reload

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// spawned reports whether an NPC came during the run, and is not one of the scene's own.
func spawned(w *core.World, id ecs.ID) bool {
	origin, _ := w.Birth(id)
	return origin == w.Origin(id).Kind.SpawnOrigin
}

// sameInScene returns the NPC or thing that the new scene starts with under an old one's name, or 0.
func (m *reload) sameInScene(old ecs.ID) ecs.ID {
	id := m.new.Find(m.old.BirthName(old))
	if id == 0 || spawned(m.new, id) || !isSameSort(m.old.Origin(old).Kind, m.new.Origin(id).Kind) {
		return 0
	}
	return id
}

func isSameSort(a, b *model.Kind) bool {
	return (a.Thing == nil) == (b.Thing == nil) && a.IsHolder() == b.IsHolder()
}

// kindFor returns the kind that an NPC is to have in the new world, or nil if there is no room for it there.
func (m *reload) kindFor(old ecs.ID) *model.Kind {
	was := m.old.Origin(old).Kind
	if !spawned(m.old, old) {
		if id := m.sameInScene(old); id != 0 {
			return m.new.Origin(id).Kind
		}
	} else if kind := m.new.Scene.Kind(was.Name); kind != nil && isSameSort(was, kind) {
		return kind
	}
	return nil
}

// keepRoster finds the scene's own NPCs and things by name, spawns again those that were spawned, and keeps the dead so.
func (m *reload) keepRoster() error {
	old, w, entities := m.old, m.new, resource[state.Entities](m.new)
	for id := range old.IDs() {
		if !spawned(old, id) {
			if m.ids.Set(id, m.sameInScene(id)); !old.Alive(id) && m.ids.Get(id) != 0 {
				entities.Remove(m.ids.Get(id))
			}
		} else if kind := m.kindFor(id); kind != nil {
			m.ids.Set(id, entities.Recreate(kind.SpawnOrigin, w.NextNumber(kind.Name), old.Alive(id)))
		}
		if given := old.Given[id]; given.Brought && m.ids.Get(id) != 0 {
			w.Rename(m.ids.Get(id), given.Name)
		}
	}
	var dead []state.Death
	for _, death := range old.Dead {
		if id := m.ids.Get(death.ID); id != 0 {
			dead = append(dead, state.Death{ID: id, Tick: m.tick(death.Tick)})
		}
	}
	if w.LivingThings() > w.Scene.Limits.Things+len(w.Scene.Places)+1 {
		return fmt.Errorf("with those that were spawned, the things pass the limit of %d (limits: things)", w.Scene.Limits.Things)
	}
	if w.Dead = dead; w.Living() > w.Scene.Limits.NPCs {
		return fmt.Errorf("with those that were spawned, the NPCs pass the limit of %d (limits: npcs)", w.Scene.Limits.NPCs)
	}
	// The spawned need the values that are new in their script. As at the start, constants come first.
	for _, constantsOnly := range [...]bool{true, false} {
		err := m.eachSurvivor(func(a *agent.Context, from *ecs.Table, row int) {
			if spawned(w, a.ID()) {
				a.Table.Position[a.Row] = from.Position[row]
				agent.Start(a, expr.Value{}, expr.Pos{File: a.Kind.File}, constantsOnly)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// eachSurvivor calls f for each NPC that lives in both worlds, bound to the new one, with the old one's row.
func (m *reload) eachSurvivor(f func(a *agent.Context, from *ecs.Table, row int)) (err error) {
	m.new.Batch(func() {
		for old := range m.old.IDs() {
			if id := m.ids.Get(old); err == nil && m.new.Alive(id) {
				from, row := m.old.Locate(old)
				err = m.new.Write(id, func(a *agent.Context) { f(a, from, row) })
			}
		}
	})
	return err
}
