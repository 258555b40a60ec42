package terrarium

import (
	"cmp"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
)

// Body is what a game needs to draw or to move an NPC or a thing.
type Body struct {
	ID   ID
	Kind string
	// State is as in [NPC].
	State    string
	Position Vec
	// Previous is the position before the last tick or [Sim.SetBody], to draw between ticks. It equals Position without [Options.Track],
	// and for one that was spawned or put somewhere since. In a world that wraps it may lie beyond the edge.
	Previous Vec
	Velocity Vec
	// Wanted is the velocity that it wants next, if the game moves it; see [Sim.SetBody]. Otherwise it equals Velocity.
	Wanted Vec
	// Heading is the direction that it faces, of length 1.
	Heading Vec
}

// AppendBodies appends the living NPCs and then the things, kind by kind and in order of id. It allocates only to grow the slice.
func (s *Sim) AppendBodies(bodies []Body) []Body {
	for _, k := range s.world.Kinds {
		for _, id := range k.Members() {
			body, _ := s.Body(id)
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// Body returns the body of an NPC or a thing, and whether that lives. It does not allocate.
func (s *Sim) Body(id ID) (Body, bool) {
	w := s.world
	t, row := w.Locate(id)
	if t == nil || w.Scene.KindOf(t).IsHolder() {
		return Body{}, false
	}
	at, velocity := t.Position[row], t.Velocity[row]
	body := Body{id, t.Kind.Name, s.frame.states.Of(w.Scene.KindOf(t).Brain, t.Brain[row].Slots), at, at, velocity, velocity, t.Heading[row]}
	if before, known := s.frame.trails.Before(id); known {
		body.Previous = w.Space.Toward(at, before)
	}
	if wanted, moved := s.frame.bodies.Wanted[id]; moved {
		body.Wanted = wanted
	}
	return body, true
}

// SetBody tells where the game's own physics has an NPC, and how it moves. From then until [Sim.Release], Step does not move it
// but for `self:move`, and works out [Body.Wanted] instead. Paths, sight, avoidance and arrival go by what was last set.
//
// A point beyond the world's edge counts as on the edge. With a zero Heading the NPC faces as it would otherwise.
// A thing takes no motion, and is only put at the point.
func (s *Sim) SetBody(id ID, at Vec, motion Motion) error { return give(s, setBody{id, at, motion}) }

type setBody struct {
	NPC    ID
	At     Vec
	Motion Motion
}

func (c setBody) apply(s *Sim) error {
	w := s.world
	if err := cmp.Or(w.CheckAlive(c.NPC), agent.CheckPoint(c.At)); err != nil {
		return err
	}
	if err := agent.CheckMotion(w.Origin(c.NPC).Kind, c.Motion); err != nil {
		return err
	}
	if c.NPC.IsThing() {
		return w.Move(c.NPC, c.At)
	}
	t, row := w.Locate(c.NPC)
	if s.frame.events.Keep {
		s.frame.trails.NoteAhead(c.NPC, t.Position[row])
	}
	t.Position[row], _ = w.Space.Confine(c.At, Vec{}, 0)
	t.Velocity[row], t.Heading[row] = c.Motion.Velocity, cmp.Or(c.Motion.Heading.Unit(), t.Heading[row])
	if _, moved := s.frame.bodies.Wanted[c.NPC]; !moved {
		s.frame.bodies.Wanted[c.NPC] = c.Motion.Velocity
	}
	return nil
}

// Release undoes [Sim.Steer] and [Sim.SetBody]: the NPC's brain steers it again, and the engine moves it.
func (s *Sim) Release(npc ID) error { return give(s, release{npc}) }

type release struct{ NPC ID }

func (c release) apply(s *Sim) error {
	if err := s.world.CheckAlive(c.NPC); err != nil {
		return err
	}
	delete(s.frame.bodies.Wanted, c.NPC)
	delete(ark.GetResource[state.Controls](s.world.Ark).ByNPC, c.NPC)
	return nil
}
