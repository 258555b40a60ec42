package extend

import (
	"fmt"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
)

// Schedule adds the extensions' systems to a world that has the built-in ones.
func Schedule(w *core.World, extensions []ecs.Extension) {
	if in := ark.GetResource[installed](w.Ark); len(in.data) > 0 {
		w.Schedule.Commit = func() { in.commit(w.World) }
	}
	for _, e := range extensions {
		for _, added := range e.Systems {
			w.Schedule.Add(added.Name, added.Phase, addedSystem{added, added.New(w.World)}).Added = true
		}
	}
}

type addedSystem struct {
	ecs.AddedSystem
	system ecs.System
}

func (s addedSystem) Update(w *core.World) error {
	if w.Schedule.Commit != nil {
		w.Schedule.Commit()
	}
	if err := s.system.Update(w.World); err != nil {
		return fmt.Errorf("the system %s, in tick %d: %w", s.Name, w.Tick, err)
	}
	if w.Ark.IsLocked() {
		return fmt.Errorf("the system %s has left an Ark query open; close one that is not run to its end", s.Name)
	}
	return nil
}
