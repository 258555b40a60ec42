package terrarium

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

type listener struct {
	npc  ecs.ID // 0 for all
	hear func(ecs.Event)
}

// Listen has hear called with every event, until stop is called. It is called during [Sim.Step], on the same
// goroutine, and must not use the Sim except for names. Listening changes no result, but events come with
// their reasons, which take time to work out; in a large scene prefer [Sim.Follow].
func (s *Sim) Listen(hear func(ecs.Event)) (stop func()) { return s.Follow(0, hear) }

// Follow is [Sim.Listen] for one NPC or thing.
func (s *Sim) Follow(npc ecs.ID, hear func(ecs.Event)) (stop func()) {
	if hear == nil {
		return func() {}
	}
	l := &listener{npc, hear}
	s.setListeners(append(slices.Clone(s.listeners), l))
	return func() {
		s.setListeners(slices.DeleteFunc(slices.Clone(s.listeners), func(other *listener) bool { return other == l }))
	}
}

func (s *Sim) setListeners(listeners []*listener) {
	events := ark.GetResource[state.Events](s.world.Ark)
	s.listeners, events.Listen, events.Follows = listeners, nil, nil
	if len(listeners) == 0 {
		return
	}
	events.Follows = func(id ecs.ID) bool {
		return slices.ContainsFunc(listeners, func(l *listener) bool { return l.npc == 0 || l.npc == id })
	}
	events.Listen = func(e ecs.Event) {
		e.Data = s.world.Export(e.Data)
		for _, l := range listeners {
			if l.npc == 0 || l.npc == e.NPC || l.npc == e.Thing {
				l.hear(e)
			}
		}
	}
}

// tellOfFirstNPCs tells of the NPCs and things that the scene starts with, since nobody could listen when they were made.
func (s *Sim) tellOfFirstNPCs() {
	w := s.world
	for id := range w.IDs() {
		k := w.Origin(id).Kind
		if origin, _ := w.Birth(id); w.Alive(id) && origin != k.SpawnOrigin && !k.IsHolder() {
			w.Agent(id).Tell(ecs.Event{Type: "spawn"})
		}
	}
	ark.GetResource[state.Events](w.Ark).Flush()
}
