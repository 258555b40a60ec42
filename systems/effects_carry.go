package systems

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
)

// carry picks a thing up, or drops it, where its carrier is.
func (s *effects) carry(w *core.World, e *state.Effect) {
	npc, thing := ecs.IDOf(e.Value), ecs.IDOf(e.Target)
	if !w.Alive(npc) || !w.Alive(thing) {
		return
	}
	switch carrier, picksUp := s.carried.Carrier(thing), e.Type == state.PickUp || e.Type == state.Take; {
	case picksUp && carrier == 0:
		s.carried.PickUp(npc, thing)
		w.Agent(npc).Tell(ecs.Event{Type: "pick_up", Thing: thing})
	case !picksUp && carrier == npc:
		bringAlong(w, npc, thing)
		s.carried.Drop(thing)
		w.Agent(npc).Tell(ecs.Event{Type: "drop", Thing: thing})
	}
}

// tellOfLoad tells of the things that an NPC drops by being removed.
func (s *effects) tellOfLoad(w *core.World, npc ecs.ID) {
	for _, thing := range s.carried.Loads[npc] {
		w.Agent(npc).Tell(ecs.Event{Type: "drop", Thing: thing, Why: decide.Reasons{{Text: "its carrier died"}}})
	}
}

// canCarry reports whether every Take and Give among some effects can be done.
func (s *effects) canCarry(w *core.World, effects []state.Effect) bool {
	return !slices.ContainsFunc(effects, func(e state.Effect) bool {
		thing := ecs.IDOf(e.Target)
		carrier := s.carried.Carrier(thing)
		return e.Type == state.Give && carrier != e.By || e.Type == state.Take && (!w.Alive(thing) || carrier != 0 && carrier != e.By)
	})
}

// moveCarried puts all carried things where their carriers are. Each moves by itself, so the order does not matter.
func (s *effects) moveCarried(w *core.World) {
	for npc, things := range s.carried.Loads {
		for _, thing := range things {
			bringAlong(w, npc, thing)
		}
	}
}

func bringAlong(w *core.World, npc, thing ecs.ID) {
	carrier, carrierRow := w.Locate(npc)
	if t, row := w.Locate(thing); t.Position[row] != carrier.Position[carrierRow] {
		w.Agent(thing).Table.Position[row] = carrier.Position[carrierRow]
	}
}
