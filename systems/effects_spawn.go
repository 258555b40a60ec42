package systems

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// spawnAll creates all new NPCs and things, and then gives each its starting values.
func (s *effects) spawnAll(w *core.World, all []state.Effect) {
	spawned := 0
	for i := range all {
		e := &all[i]
		if e.Type != state.Spawn {
			continue
		}
		k := w.Scene.Kinds[e.Slot]
		if limit := s.spawnLimit(w, k, spawned); limit != "" {
			w.Agent(e.By) // so that the error names it
			expr.Fail(e.Pos, "spawning passes the limit of %s", limit)
		}
		e.Target = s.entities.Create(k.SpawnOrigin, w.NextNumber(k.Name), e.Target.Point()).Value()
		spawned++
	}
	for i := 0; spawned > 0; i++ {
		if e := &all[i]; e.Type == state.Spawn {
			s.ledger.Add(-e.Value.Size(), e.Pos) // it is counted again where it is stored
			a := w.Agent(ecs.IDOf(e.Target))
			if i+1 < len(all) && all[i+1].Type == state.Launch {
				a.Table.Velocity[a.Row], a.Table.Heading[a.Row] = all[i+1].Target.Point(), all[i+1].Value.Point()
			}
			agent.Start(a, e.Value, e.Pos, false)
			agent.Put(a, a.Position())
			a.Tell(ecs.Event{Type: "spawn", Other: e.By})
			spawned--
		}
	}
}

// turnoverTicks is for how long a death counts against spawning. That stops a storm of NPCs who die as fast as they come,
// which never fills the world, and leaves a long run alone.
const turnoverTicks = 600

// spawnLimit names the limit that one more of a kind would pass, after so many in this tick, if there is one.
func (s *effects) spawnLimit(w *core.World, k *model.Kind, spawned int) string {
	first, last := w.Things()
	switch limits := w.Scene.Limits; {
	case spawned >= limits.Spawns:
		return fmt.Sprintf("%d NPCs in one tick (limits: spawns)", limits.Spawns)
	case k.Thing != nil && w.LivingThings() >= limits.Things:
		return fmt.Sprintf("%d things at once (limits: things)", limits.Things)
	case k.Thing != nil && int(last-first) >= limits.Births:
		return fmt.Sprintf("%d things in a run (limits: births)", limits.Births)
	case k.Thing != nil:
	case w.Living() >= limits.NPCs:
		return fmt.Sprintf("%d living NPCs (limits: npcs)", limits.NPCs)
	case int(w.LastID()) >= limits.Births:
		return fmt.Sprintf("%d NPCs in a run (limits: births)", limits.Births)
	case s.clock.Ticking && len(w.Dead) >= limits.Turnover && w.Tick-w.Dead[len(w.Dead)-limits.Turnover].Tick < turnoverTicks:
		return fmt.Sprintf("%d deaths in %d ticks (limits: turnover)", limits.Turnover, turnoverTicks)
	}
	return ""
}
