package terrarium

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems"
	"github.com/terrarium/terrarium/systems/expr"
)

// Input is one change made from outside between two ticks: a slider moved, a key pressed. A fresh run that is
// given the same inputs after the same ticks goes the same way.
type Input struct {
	// Tick is how many ticks had been run when it was made.
	Tick  int
	apply func(s *Sim) error
}

// Inputs returns the inputs so far, in order.
func (s *Sim) Inputs() []Input { return slices.Clip(s.inputs) }

// ForgetInputs empties the log of inputs, which otherwise grows for as long as the run lasts.
func (s *Sim) ForgetInputs() { s.inputs = nil }

// Apply makes an input again, now. It may come from another run of the same scene.
func (s *Sim) Apply(input Input) error {
	if input.apply == nil {
		return errors.New("an input must come from Sim.Inputs")
	}
	return s.input(input.apply)
}

func (s *Sim) input(apply func(s *Sim) error) error {
	if err := apply(s); err != nil {
		return err
	}
	s.inputs = append(s.inputs, Input{s.Tick(), apply})
	s.world.Touch()
	return nil
}

// inputTo is an input that an agent makes, seated at a living NPC.
func (s *Sim) inputTo(npc ecs.ID, apply func(a *ecs.Agent)) error {
	return s.input(func(s *Sim) error {
		if err := s.checkAlive(npc); err != nil {
			return err
		}
		return s.world.With(npc, apply)
	})
}

// SetParam changes a param.
func (s *Sim) SetParam(name string, value float64) error {
	return s.input(func(s *Sim) error { return compile.SetParam(s.world, name, value) })
}

// Set assigns one of an NPC's needs or vars.
func (s *Sim) Set(npc ecs.ID, name string, value expr.Value) error {
	return s.inputTo(npc, func(a *ecs.Agent) {
		admit(a, value)
		a.VariableOf(a.Kind, name, Pos{}).Set(&a.Env, value, Pos{})
	})
}

// admit checks a value from outside.
func admit(a *ecs.Agent, v expr.Value) {
	w := a.World
	counts := map[expr.Type]int{expr.NPC: int(w.LastID()) + 1, expr.Place: len(w.Places), expr.Route: len(w.Routes), expr.Group: 0}
	if count, ok := counts[v.Type()]; ok && (v.Index() < 0 || v.Index() >= count) || v.Type() > expr.Group {
		expr.Fail(Pos{}, "the value stands for nothing in this scene that can be stored")
	}
	if math.IsNaN(v.Number()) && v.Type() == expr.Number {
		expr.Fail(Pos{}, "NaN (not a number) cannot be stored or sent")
	}
	if v.Type() == expr.Point {
		checkPoint(v.Point())
	}
	if v.Depth() > expr.MostDepth || v.Size() > expr.MostSize {
		expr.Fail(Pos{}, "the value passes the limit of %d bytes, nested %d deep", expr.MostSize, expr.MostDepth)
	}
	for _, entry := range v.Entries() {
		if entry.Key.Type() == expr.Table {
			expr.Fail(Pos{}, "a table that is stored cannot have a table as a key")
		}
		admit(a, entry.Key)
		admit(a, entry.Value)
	}
}

func checkPoint(p geom.Vec) {
	if !(math.Abs(p.X) <= ecs.Largest && math.Abs(p.Y) <= ecs.Largest) {
		expr.Fail(Pos{}, "(%v, %v) is no point; x and y must be numbers of at most %g", p.X, p.Y, ecs.Largest)
	}
}

// MoveNPC puts an NPC at a point, or as near it as its body fits, and at rest.
func (s *Sim) MoveNPC(npc ecs.ID, to geom.Vec) error {
	return s.inputTo(npc, func(a *ecs.Agent) {
		checkPoint(to)
		a.Table.Velocity[a.Row] = geom.Vec{}
		a.Put(to)
		if way := a.Table.Path[a.Row].Way; way != nil {
			*way = ecs.Way{Asked: max(a.Now, 1)}
		}
	})
}

// MovePlace moves a place's centre. NPCs on their way there follow.
func (s *Sim) MovePlace(name string, to geom.Vec) error {
	return s.input(func(s *Sim) error {
		var names []string
		for _, place := range s.world.Places {
			if place.Name == name && place.Node {
				return fmt.Errorf("%s is a node of the graph, which cannot be moved", name)
			} else if place.Name == name {
				return s.world.With(0, func(*ecs.Agent) { checkPoint(to); place.MoveTo(to) })
			}
			names = append(names, place.Name)
		}
		return fmt.Errorf("there is no place %q%s", name, problem.Suggest(name, names))
	})
}

// Paint gives cells of the grid the terrain with that index in its palette. Cells off the grid are passed over.
func (s *Sim) Paint(terrain int, cells ...image.Point) error {
	cells = slices.Clone(cells)
	return s.input(func(s *Sim) error {
		grid := s.world.Grid
		if grid == nil || terrain < 0 || terrain >= len(grid.Palette()) {
			return fmt.Errorf("this scene has no map with a terrain %d", terrain)
		}
		return systems.Paint(s.world, terrain, cells...)
	})
}

// Steer takes over an NPC's steering from its brain, which goes on deciding all else.
func (s *Sim) Steer(npc ecs.ID, control ecs.Control) error {
	return s.inputTo(npc, func(a *ecs.Agent) {
		checkPoint(control.Direction)
		checkPoint(control.Goal)
		a.World.Controls[npc] = control
	})
}

// Send sends an NPC a message, with no sender. It arrives in the next tick.
func (s *Sim) Send(npc ecs.ID, message string, data expr.Value) error {
	return s.inputTo(npc, func(a *ecs.Agent) {
		admit(a, data)
		a.World.Mail = append(a.World.Mail, &ecs.Message{Name: message, Data: data, To: npc, Due: a.Now + 1})
	})
}

// Spawn adds an NPC of one of the scene's kinds, with some of its needs and vars given, and returns its id.
func (s *Sim) Spawn(kind string, at geom.Vec, values map[string]expr.Value) (ecs.ID, error) {
	var entries []expr.Entry
	for name, value := range values {
		entries = append(entries, expr.Entry{Key: expr.TextOf(name), Value: value})
	}
	given := expr.TableOf(entries)
	if err := s.input(func(s *Sim) error { return s.spawn(kind, at, given) }); err != nil {
		return 0, err
	}
	return s.world.LastID(), nil
}

func (s *Sim) spawn(kind string, at geom.Vec, values expr.Value) error {
	w := s.world
	var names []string
	for _, k := range w.Kinds {
		names = append(names, k.Name)
	}
	index := slices.Index(names, kind)
	switch {
	case index < 0:
		return fmt.Errorf("this scene has no kind %q%s", kind, problem.Suggest(kind, names))
	case w.Living() >= w.Limits.NPCs:
		return fmt.Errorf("spawning passes the limit of %d living NPCs (limits: npcs)", w.Limits.NPCs)
	case int(w.LastID()) >= w.Limits.Births:
		return fmt.Errorf("spawning passes the limit of %d NPCs in a run (limits: births)", w.Limits.Births)
	}
	k := w.Kinds[index]
	err := w.With(0, func(a *ecs.Agent) {
		checkPoint(at)
		admit(a, values)
		for _, entry := range values.Entries() {
			if v := a.VariableOf(k, entry.Key.Text(), Pos{}); v.IsNeed && entry.Value.Type() != expr.Number {
				expr.Fail(Pos{}, "%s is a need and holds only numbers", v.Name)
			}
		}
	})
	if err != nil {
		return err
	}
	id := w.CreateSpawn(k, at)
	w.Reindex()
	return s.settle(w.With(id, func(a *ecs.Agent) { a.Arrive(values, 0, Pos{}) }))
}

// Remove ends an NPC's life now. Its states are left as at any death.
func (s *Sim) Remove(npc ecs.ID) error {
	return s.input(func(s *Sim) error {
		if err := s.checkAlive(npc); err != nil {
			return err
		}
		return s.settle(s.world.With(npc, func(a *ecs.Agent) { a.Die("it was removed", Pos{}) }))
	})
}

// settle applies what an input has set off. A script error there ends the run, as one in a tick would.
func (s *Sim) settle(err error) error {
	if err == nil {
		err = s.world.Between(systems.Settle)
	}
	if s.err == nil {
		s.err = err
	}
	return err
}
