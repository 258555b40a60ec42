package terrarium

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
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
	return nil
}

// SetParam changes a param.
func (s *Sim) SetParam(name string, value float64) error {
	return s.input(func(s *Sim) error { return s.andUpdateBlockers(compile.SetParam(s.world, name, value)) })
}

// Set assigns a need or var of an NPC or a thing, a value of a place that [Sim.Find] has found, or with [ecs.Shared] a shared value.
func (s *Sim) Set(npc ecs.ID, name string, value expr.Value) error {
	return s.input(func(s *Sim) error { return s.world.Set(npc, name, value) })
}

// SetGroundValue assigns one of the scene's ground values in the cell at a point.
func (s *Sim) SetGroundValue(name string, at geom.Vec, value float64) error {
	return s.input(func(s *Sim) error { return s.world.SetGroundValue(name, at, value) })
}

// AddGroundValue adds to one.
func (s *Sim) AddGroundValue(name string, at geom.Vec, amount float64) error {
	return s.input(func(s *Sim) error { return s.world.AddGroundValue(name, at, amount) })
}

// MoveNPC puts an NPC or a thing at a point, or as near it as its body fits, and at rest.
func (s *Sim) MoveNPC(npc ecs.ID, to geom.Vec) error {
	return s.input(func(s *Sim) error { return s.world.Move(npc, to) })
}

// andUpdateBlockers follows a change that was no command, unless it has failed, with what it does to the things that block.
func (s *Sim) andUpdateBlockers(err error) error {
	if err != nil || !s.world.Scene.HasBlockers() {
		return err
	}
	return s.world.Between(func() error { return nil })
}

// MovePlace moves a place's centre. NPCs on their way there follow.
func (s *Sim) MovePlace(name string, to geom.Vec) error {
	if err := agent.CheckPoint(to); err != nil {
		return err
	}
	return s.input(func(s *Sim) error {
		var names []string
		for _, place := range s.world.Places {
			if place.Name == name && place.Node {
				return fmt.Errorf("%s is a node of the graph, which cannot be moved", name)
			} else if place.Name == name {
				return s.world.Edit(0, func(*agent.Context) { place.MoveTo(to) })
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

// PaintAt gives the cell at a point the terrain with that name, as `self:paint` does.
func (s *Sim) PaintAt(at geom.Vec, terrain string) error {
	return s.input(func(s *Sim) error { return s.world.Paint(at, terrain) })
}

// Steer takes over an NPC's steering from its brain, which goes on deciding all else.
func (s *Sim) Steer(npc ecs.ID, control ecs.Control) error {
	return s.input(func(s *Sim) error {
		err := cmp.Or(s.world.CheckAlive(npc), agent.CheckPoint(control.Direction), agent.CheckPoint(control.Goal))
		if err == nil && npc.IsThing() {
			err = fmt.Errorf("%s is a thing, which cannot be steered", s.world.Name(npc))
		} else if err == nil {
			ark.GetResource[state.Controls](s.world.Ark).ByNPC[npc] = control
		}
		return err
	})
}

// Send sends an NPC a message, with no sender. It arrives in the next tick.
func (s *Sim) Send(npc ecs.ID, message string, data expr.Value) error {
	return s.input(func(s *Sim) error { return s.world.Send(npc, message, data) })
}

// Broadcast sends a message from a point, with no sender, to all who listen for it and are near enough. It arrives in the next tick.
func (s *Sim) Broadcast(message string, data expr.Value, from geom.Vec, options ecs.BroadcastOptions) error {
	if options.Muffle != nil {
		options.Muffle = new(*options.Muffle)
	}
	return s.input(func(s *Sim) error { return s.world.Broadcast(message, data, from, options) })
}

// Spawn adds an NPC or a thing of one of the scene's kinds, with some of its needs and vars given, and returns its id.
func (s *Sim) Spawn(kind string, at geom.Vec, values map[string]expr.Value) (ecs.ID, error) {
	return s.Launch(kind, at, values, ecs.Motion{})
}

// Launch is [Sim.Spawn] for an NPC that starts in motion, or facing some way.
func (s *Sim) Launch(kind string, at geom.Vec, values map[string]expr.Value, motion ecs.Motion) (ecs.ID, error) {
	values, id := maps.Clone(values), ecs.ID(0)
	if k := s.world.Scene.Kind(kind); k != nil {
		id = s.world.NextID(k)
	}
	if err := s.input(func(s *Sim) error { return s.world.Launch(kind, at, values, motion) }); err != nil {
		return 0, err
	}
	return id, nil
}

// Remove ends the life of an NPC or a thing now. Its states are left as at any death, and a script error there ends the run.
func (s *Sim) Remove(npc ecs.ID) error {
	return s.input(func(s *Sim) error { return s.world.Kill(npc, "it was removed") })
}

// PickUp has an NPC carry a thing.
func (s *Sim) PickUp(npc, thing ecs.ID) error {
	return s.input(func(s *Sim) error { return s.world.PickUp(npc, thing) })
}

// Drop has an NPC put down a thing that it carries.
func (s *Sim) Drop(npc, thing ecs.ID) error {
	return s.input(func(s *Sim) error { return s.world.Drop(npc, thing) })
}
