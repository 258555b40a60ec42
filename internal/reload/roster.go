package reload

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// spawned reports whether an NPC came during the run, and is not one of the scene's own.
func spawned(w *ecs.World, id ecs.ID) bool {
	origin, _ := w.Birth(id)
	return origin == w.Origin(id).Kind.SpawnOrigin
}

// kindFor returns the kind that an NPC is to have in the new world, or nil if there is no room for it there.
func (m *move) kindFor(old ecs.ID) *ecs.Kind {
	if !spawned(m.old, old) {
		if id := m.new.Find(m.old.Name(old)); id != 0 {
			return m.new.Origin(id).Kind
		}
		return nil
	}
	for _, kind := range m.new.Kinds {
		if kind.Name == m.old.Origin(old).Kind.Name {
			return kind
		}
	}
	return nil
}

// carryRoster finds the scene's own NPCs by name, spawns again those that were spawned, and keeps the dead so.
func (m *move) carryRoster() error {
	old, w := m.old, m.new
	m.ids = make([]ecs.ID, old.LastID()+1)
	cast := w.LastID()
	for id := ecs.ID(1); id <= old.LastID(); id++ {
		if !spawned(old, id) {
			m.ids[id] = w.Find(old.Name(id))
		} else if kind := m.kindFor(id); kind != nil {
			w.Recreate(kind.SpawnOrigin, w.NextNumber(kind.Name), old.Alive(id))
			m.ids[id] = w.LastID()
		}
	}
	w.Reindex()
	var dying []ecs.ID
	var dead []ecs.Death
	for _, death := range old.Dead {
		if id := m.ids[death.ID]; id != 0 {
			if dead = append(dead, ecs.Death{ID: id, Tick: m.tick(death.Tick)}); id <= cast {
				dying = append(dying, id)
			}
		}
	}
	w.Remove(dying)
	if w.Dead = dead; w.Living() > w.Limits.NPCs {
		return fmt.Errorf("with those that were spawned, the NPCs pass the limit of %d (limits: npcs)", w.Limits.NPCs)
	}
	// The spawned need the values that are new in their script. As at the start, constants come first.
	for _, constantsOnly := range [...]bool{true, false} {
		err := m.eachSurvivor(func(a *ecs.Agent, from *ecs.Table, row int) {
			if a.ID() > cast {
				a.Table.Position[a.Row] = from.Position[row]
				a.Start(expr.Value{}, expr.Pos{File: a.Kind.File}, constantsOnly)
			}
		})
		if w.Touch(); err != nil {
			return err
		}
	}
	return nil
}

// eachSurvivor calls f for each NPC that lives in both worlds, seated at the new one, with the old one's row.
func (m *move) eachSurvivor(f func(a *ecs.Agent, from *ecs.Table, row int)) error {
	for old, id := range m.ids {
		if !m.new.Alive(id) {
			continue
		}
		from, row := m.old.Locate(ecs.ID(old))
		if err := m.new.With(id, func(a *ecs.Agent) { f(a, from, row) }); err != nil {
			return err
		}
	}
	return nil
}
