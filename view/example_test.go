package view_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view"
	"github.com/terrarium/terrarium/view/draw"
)

// This opens the window on the ant, and closes it after a simulated minute.
func ExampleRun() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_, err = view.Run(sim, view.Options{
		AfterTick: func(sim *terrarium.Sim) (stop bool, err error) { return sim.Time() >= 60, nil },
	})
	if err != nil {
		log.Fatal(err)
	}
}

// game shows a simulation, and a mark of its own over it.
type game struct {
	sim      *terrarium.Sim
	renderer view.Renderer
	marks    draw.List
}

func (g *game) Update() error              { return g.sim.Step() }
func (g *game) Layout(int, int) (int, int) { return 600, 500 }

func (g *game) Draw(screen *ebiten.Image) {
	camera := draw.Fit(geom.Rect{Max: g.sim.World().Space.Size}, geom.R(0, 0, 600, 500))
	g.renderer.Draw(screen, g.sim, camera, view.Usual|view.Velocity)
	g.marks.Reset()
	g.marks.Stamp(draw.FindFigure("star"), geom.V(30, 20), geom.Vec{}, 2, 0)
	g.renderer.DrawList(screen, &g.marks, camera)
}

func ExampleRenderer() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err == nil {
		err = ebiten.RunGame(&game{sim: sim})
	}
	if err != nil {
		log.Fatal(err)
	}
}

// inspected is a game in which F1 shows and hides the inspector.
type inspected struct {
	game
	inspector view.Inspector
}

func (g *inspected) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyF1) {
		g.inspector.Hidden = !g.inspector.Hidden
	}
	camera := draw.Fit(geom.Rect{Max: g.sim.World().Space.Size}, geom.R(0, 0, 600, 500))
	if busy := g.inspector.Update(g.sim, camera); !busy && ebiten.IsKeyPressed(ebiten.KeySpace) {
		return nil // the game's own keys wait while a value is being typed
	}
	return g.sim.Step()
}

func (g *inspected) Draw(screen *ebiten.Image) {
	g.game.Draw(screen)
	g.inspector.Draw(screen)
}

func ExampleInspector() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err == nil {
		err = ebiten.RunGame(&inspected{game: game{sim: sim}})
	}
	if err != nil {
		log.Fatal(err)
	}
}
