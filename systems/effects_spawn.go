package systems

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
)

// spawnAll creates all new NPCs and things, and then gives each its starting values. One for which that fails is removed.
func (s *effects) spawnAll(w *core.World, all []state.Effect) {
	s.newborn = s.newborn[:0]
	limit, last := "", 0
	for ; last < len(all); last++ {
		if e := &all[last]; e.Type == state.Spawn {
			k := w.Scene.Kinds[e.Slot]
			if limit = s.spawnLimit(w, k, len(s.newborn)); limit != "" {
				break
			}
			e.Target = s.entities.Create(k.SpawnOrigin, w.NextNumber(k.Name), e.Target.Point()).Value()
			s.newborn = append(s.newborn, last)
		}
	}
	for _, i := range s.newborn {
		id := ecs.IDOf(all[i].Target)
		a := w.Agent(id)
		if failure := a.Catch(func() { s.start(a, all[i:]) }); failure != nil {
			s.blame(w, failure, all, i)
			s.entities.Remove(id)
		}
	}
	if limit != "" {
		w.Agent(all[last].By) // so that the error names it
		panic(all[last].Pos.LimitErrorf("spawning passes the limit of %s", limit))
	}
}

// start gives the bound NPC what the Spawn effect at the start of a list says.
func (s *effects) start(a *agent.Context, list []state.Effect) {
	e := &list[0]
	s.ledger.Add(-e.Value.Size(), e.Pos) // it is counted again where it is stored
	if len(list) > 1 && list[1].Type == state.Launch {
		a.Table.Velocity[a.Row], a.Table.Heading[a.Row] = list[1].Target.Point(), list[1].Value.Point()
	}
	agent.Start(a, e.Value, e.Pos, false)
	agent.Put(a, a.Position())
	a.Tell(ecs.Event{Type: "spawn", Other: e.By})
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
