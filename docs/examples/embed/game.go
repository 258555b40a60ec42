package main

import (
	"embed"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view"
)

//go:embed field.yaml *.lua
var files embed.FS

type game struct {
	sim   *terrarium.Sim
	dog   ecs.ID
	loose int // the sheep that are not in the pen

	overlays bool
	renderer view.Renderer
}

func newGame() (*game, error) {
	sim, err := terrarium.Load("field.yaml", terrarium.Options{FS: files})
	if err != nil {
		return nil, err
	}
	g := &game{sim: sim}
	if g.dog, err = sim.Find("dog"); err != nil {
		return nil, err
	}
	for npc := range sim.NPCs() {
		if npc.Kind == "sheep" {
			g.loose++
		}
	}
	sim.Listen(func(e ecs.Event) {
		if e.Type == "enter" && e.State == "penned" {
			g.loose--
		}
	})
	return g, nil
}

// play hands the simulation what the player does, and runs one tick.
func (g *game) play(direction geom.Vec, bark bool) error {
	if g.loose == 0 {
		return nil
	}
	if err := g.sim.Steer(g.dog, ecs.Control{Direction: direction}); err != nil {
		return err
	}
	if bark {
		if err := g.sim.Send(g.dog, "bark", expr.Value{}); err != nil {
			return err
		}
	}
	return g.sim.Step()
}
