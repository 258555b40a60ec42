package extend

import (
	"fmt"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
)

// Schedule adds the extensions' systems to a world's schedule.
func Schedule(w *ecs.World, schedule *ecs.Schedule, extensions []ecs.Extension) {
	// Adding or removing a component moves an NPC to another table, which the engine must then find again.
	moved := false
	for _, event := range []ark.EventType{ark.OnAddComponents, ark.OnRemoveComponents} {
		ark.Observe(event).Do(func(ark.Entity) { moved = true }).Register(w.Ark)
	}
	for _, e := range extensions {
		for _, added := range e.Systems {
			system := added.New(w)
			schedule.Add(added.Name, added.Phase, ecs.SystemFunc(func(w *ecs.World) error {
				if err := system.Update(w); err != nil {
					return fmt.Errorf("the system %s, in tick %d: %w", added.Name, w.Tick, err)
				}
				if w.Ark.IsLocked() {
					return fmt.Errorf("the system %s has left an Ark query open; close one that is not run to its end", added.Name)
				}
				if moved {
					moved = false
					w.Reindex()
				}
				return nil
			}))
		}
	}
}
