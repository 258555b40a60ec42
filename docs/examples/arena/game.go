package main

import (
	"errors"
	"io/fs"
	"log"

	"github.com/terrarium/terrarium"
)

// Gun is a component that the game and the scripts share.
type Gun struct {
	Ammo    int     `doc:"Shots left before it must be reloaded."`
	Barrels int     `doc:"Bolts in one shot."`
	Spread  float32 `doc:"The degrees that they cover."`
}

var extension = terrarium.Extension{Name: "arena", Components: []terrarium.Data{{Name: "gun", Start: Gun{Barrels: 1}}}}

// input is what the player does in one tick.
type input struct {
	Move, Aim   terrarium.Vec // Aim is a point
	Fire, Build bool
}

// progress is the game's state besides its bodies and its Sim.
type progress struct {
	Seed   uint64
	Level  int
	Rows   []string
	Crates []crate
	// Ready and Built are the ticks from which the player can fire and build again.
	Ready, Built int
	Cleared      bool
}

type game struct {
	progress
	scripts   fs.FS
	sim       *terrarium.Sim
	world     *world
	hero, dog terrarium.ID
	past      past
	// problem is the latest script error.
	problem string

	// These are read after every tick.
	bodies   []terrarium.Body
	events   []terrarium.Event
	requests []terrarium.Request
}

func newGame(scripts fs.FS, seed uint64) (*game, error) {
	g := &game{scripts: scripts, progress: progress{Seed: seed}}
	return g, g.nextLevel()
}

func (g *game) options() terrarium.Options {
	return terrarium.Options{
		FS:         g.scripts,
		Extensions: []terrarium.Extension{extension},
		Performs:   []string{"fire", "dash"},
		Track:      true,
		OnError:    g.onError,
	}
}

func (g *game) onError(err *terrarium.ScriptError) terrarium.Recovery {
	g.problem = err.Error()
	log.Print(err)
	if err.NPC == g.hero || err.NPC == g.dog {
		return terrarium.Restart
	}
	return terrarium.Remove
}

// play runs one tick.
func (g *game) play(in input) error {
	if g.isOver() {
		return nil
	}
	if err := errors.Join(g.remember(), g.act(in), g.move(in), g.sim.Step()); err != nil {
		return err
	}
	g.look()
	if err := errors.Join(g.perform(), g.removeOldCrates()); err != nil {
		return err
	}
	return g.checkExit()
}

// look reads what the tick has brought, and gives the newborn a body in the game's world.
func (g *game) look() {
	g.bodies = g.sim.AppendBodies(g.bodies[:0])
	g.events = g.sim.AppendEvents(g.events[:0])
	g.requests = g.sim.AppendRequests(g.requests[:0])
	for _, e := range g.events {
		if e.Type == "die" {
			g.world.remove(e.NPC)
		}
	}
	for _, b := range g.bodies {
		if radius := radii[b.Kind]; radius > 0 && g.world.body(b.ID) == nil {
			g.world.add(actor{Body: Body{ID: b.ID, Position: b.Position, Radius: radius, Friendly: b.ID == g.hero || b.ID == g.dog}})
		}
	}
}

func (g *game) isOver() bool {
	_, alive := g.sim.Body(g.hero)
	return !alive
}

// act has the player fire and build.
func (g *game) act(in input) error {
	hero, now := *g.world.body(g.hero), g.sim.Tick()
	if in.Build && now >= g.Built {
		if err := g.build(hero.Position.Add(in.Aim.Sub(hero.Position).Unit().Scale(1.6))); err != nil {
			return err
		}
	}
	if !in.Fire || now < g.Ready {
		return nil
	}
	g.Ready = now + 14
	noise := terrarium.BroadcastOptions{Sender: g.hero, Within: 12, Muffle: new(0.6)}
	return errors.Join(g.fire(hero, in.Aim, 18), g.sim.Broadcast("noise", terrarium.Value{}, hero.Position, noise))
}
