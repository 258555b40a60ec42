package terrarium

import (
	"cmp"
	"fmt"
	"image"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems"
	"github.com/terrarium/terrarium/systems/expr"
)

// Each method here makes an input, which is the struct below it; see input_kinds.go.

// SetParam changes a param.
func (s *Sim) SetParam(name string, value float64) error { return give(s, setParam{name, value}) }

type setParam struct {
	Name  string
	Value float64
}

// apply follows the change, which is no command, with what it does to the things that block.
func (c setParam) apply(s *Sim) error {
	if err := compile.SetParam(s.world, c.Name, c.Value); err != nil || !s.world.Scene.HasBlockers() {
		return err
	}
	return s.world.Between(func() error { return nil })
}

// Set assigns a need, a var or a field such as "gun.ammo" of an NPC or a thing, a value of a place that [Sim.Find] has found, or with [ecs.Shared] a shared value.
func (s *Sim) Set(npc ecs.ID, name string, value expr.Value) error {
	return give(s, setValue{npc, name, value})
}

type setValue struct {
	NPC   ecs.ID
	Name  string
	Value expr.Value
}

func (c setValue) apply(s *Sim) error { return s.world.Set(c.NPC, c.Name, c.Value) }

// SetGroundValue assigns one of the scene's ground values in the cell at a point.
func (s *Sim) SetGroundValue(name string, at geom.Vec, value float64) error {
	return give(s, setGroundValue{name, at, value})
}

type setGroundValue struct {
	Name  string
	At    geom.Vec
	Value float64
}

func (c setGroundValue) apply(s *Sim) error { return s.world.SetGroundValue(c.Name, c.At, c.Value) }

// AddGroundValue adds to one.
func (s *Sim) AddGroundValue(name string, at geom.Vec, amount float64) error {
	return give(s, addGroundValue{name, at, amount})
}

type addGroundValue setGroundValue

func (c addGroundValue) apply(s *Sim) error { return s.world.AddGroundValue(c.Name, c.At, c.Value) }

// MoveNPC puts an NPC or a thing at a point, or as near it as its body fits, and at rest.
func (s *Sim) MoveNPC(npc ecs.ID, to geom.Vec) error { return give(s, moveNPC{npc, to}) }

type moveNPC struct {
	NPC ecs.ID
	To  geom.Vec
}

func (c moveNPC) apply(s *Sim) error { return s.world.Move(c.NPC, c.To) }

// Paint gives cells of the grid the terrain with that index in its palette. Cells off the grid are passed over.
func (s *Sim) Paint(terrain int, cells ...image.Point) error {
	return give(s, paintCells{terrain, cells})
}

type paintCells struct {
	Terrain int
	Cells   []image.Point
}

func (c paintCells) apply(s *Sim) error {
	grid := s.world.Grid
	if grid == nil || c.Terrain < 0 || c.Terrain >= len(grid.Palette()) {
		return fmt.Errorf("this scene has no map with a terrain %d", c.Terrain)
	}
	return systems.EditGrid(s.world, func() {
		for _, cell := range c.Cells {
			grid.Paint(cell.X, cell.Y, c.Terrain)
		}
	})
}

// PaintAt gives the cell at a point the terrain with that name, as `self:paint` does.
func (s *Sim) PaintAt(at geom.Vec, terrain string) error { return give(s, paintAt{at, terrain}) }

type paintAt struct {
	At      geom.Vec
	Terrain string
}

func (c paintAt) apply(s *Sim) error { return s.world.Paint(c.At, c.Terrain) }

// Steer takes over an NPC's steering from its brain, which goes on deciding all else. [Sim.Release] undoes it.
func (s *Sim) Steer(npc ecs.ID, control ecs.Control) error { return give(s, steer{npc, control}) }

type steer struct {
	NPC     ecs.ID
	Control ecs.Control
}

func (c steer) apply(s *Sim) error {
	err := cmp.Or(s.world.CheckAlive(c.NPC), agent.CheckPoint(c.Control.Direction), agent.CheckPoint(c.Control.Goal))
	if err == nil && c.NPC.IsThing() {
		err = fmt.Errorf("%s is a thing, which cannot be steered", s.world.Name(c.NPC))
	} else if err == nil {
		ark.GetResource[state.Controls](s.world.Ark).ByNPC[c.NPC] = c.Control
	}
	return err
}

// Spawn adds an NPC or a thing of one of the scene's kinds, with some of its needs and vars given, and returns its id.
func (s *Sim) Spawn(kind string, at geom.Vec, values map[string]expr.Value) (ecs.ID, error) {
	return s.Launch(kind, at, values, ecs.Motion{})
}

// Launch is [Sim.Spawn] for an NPC that starts in motion, or facing some way.
func (s *Sim) Launch(kind string, at geom.Vec, values map[string]expr.Value, motion ecs.Motion) (ecs.ID, error) {
	var id ecs.ID
	if k := s.world.Scene.Kind(kind); k != nil {
		id = s.world.NextID(k)
	}
	if err := give(s, launch{kind, at, values, motion}); err != nil {
		return 0, err
	}
	return id, nil
}

type launch struct {
	Kind   string
	At     geom.Vec
	Values map[string]expr.Value
	Motion ecs.Motion
}

func (c launch) apply(s *Sim) error { return s.world.Launch(c.Kind, c.At, c.Values, c.Motion) }

// Remove ends the life of an NPC or a thing now. Its states are left as at any death, and a script error there is dealt with as in [Sim.Step].
func (s *Sim) Remove(npc ecs.ID) error {
	waiting := len(s.world.Unresolved())
	if err := give(s, remove{npc}); err != nil || len(s.world.Unresolved()) == waiting {
		return err
	}
	return s.handleErrors()
}

type remove struct{ NPC ecs.ID }

func (c remove) apply(s *Sim) error { return s.world.Kill(c.NPC, "it was removed") }

// PickUp has an NPC carry a thing.
func (s *Sim) PickUp(npc, thing ecs.ID) error { return give(s, pickUp{npc, thing}) }

type pickUp struct{ NPC, Thing ecs.ID }

func (c pickUp) apply(s *Sim) error { return s.world.PickUp(c.NPC, c.Thing) }

// Drop has an NPC put down a thing that it carries.
func (s *Sim) Drop(npc, thing ecs.ID) error { return give(s, drop{npc, thing}) }

type drop pickUp

func (c drop) apply(s *Sim) error { return s.world.Drop(c.NPC, c.Thing) }
