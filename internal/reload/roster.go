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

// kindFor returns the kind that an NPC is to have in the new world, or nil if there is no room for it there.
func (m *reload) kindFor(old ecs.ID) *model.Kind {
	if !spawned(m.old, old) {
		if id := m.new.Find(m.old.Name(old)); id != 0 {
			return m.new.Origin(id).Kind
		}
		return nil
	}
	for _, kind := range m.new.Scene.Kinds {
		if kind.Name == m.old.Origin(old).Kind.Name {
			return kind
		}
	}
	return nil
}

// keepRoster finds the scene's own NPCs by name, spawns again those that were spawned, and keeps the dead so.
func (m *reload) keepRoster() error {
	old, w, entities := m.old, m.new, resource[state.Entities](m.new)
	m.ids = make([]ecs.ID, old.LastID()+1)
	cast := w.LastID()
	for id := ecs.ID(1); id <= old.LastID(); id++ {
		if !spawned(old, id) {
			m.ids[id] = w.Find(old.Name(id))
		} else if kind := m.kindFor(id); kind != nil {
			m.ids[id] = entities.Recreate(kind.SpawnOrigin, w.NextNumber(kind.Name), old.Alive(id))
		}
	}
	var dead []state.Death
	for _, death := range old.Dead {
		if id := m.ids[death.ID]; id != 0 {
			if dead = append(dead, state.Death{ID: id, Tick: m.tick(death.Tick)}); id <= cast {
				entities.Remove(id)
			}
		}
	}
	if w.Dead = dead; w.Living() > w.Scene.Limits.NPCs {
		return fmt.Errorf("with those that were spawned, the NPCs pass the limit of %d (limits: npcs)", w.Scene.Limits.NPCs)
	}
	// The spawned need the values that are new in their script. As at the start, constants come first.
	for _, constantsOnly := range [...]bool{true, false} {
		err := m.eachSurvivor(func(a *agent.Context, from *ecs.Table, row int) {
			if a.ID() > cast {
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
		for old, id := range m.ids {
			if err == nil && m.new.Alive(id) {
				from, row := m.old.Locate(ecs.ID(old))
				err = m.new.With(id, func(a *agent.Context) { f(a, from, row) })
			}
		}
	})
	return err
}
