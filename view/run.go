package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/render"
	"github.com/terrarium/terrarium/view/internal/workbench"
)

// ErrNoDisplay is wrapped in the error that [Run] returns if it cannot open a window.
var ErrNoDisplay = errors.New("no display")

// Options adapts the window. The zero value is ready to use.
type Options struct {
	// Scenes is what the picker offers. By default it is the first scene, if that is on the disk,
	// and the bundled ones.
	Scenes []terrarium.SceneInfo
	// Load opens one of Scenes by name. By default it is [terrarium.Load] with no options.
	// It is also called from another goroutine, for the picker's previews.
	Load func(name string) (*terrarium.Sim, error)
	// Resume opens a save that the window wrote. By default it is [terrarium.ResumeFile] with no options.
	Resume func(path string) (*terrarium.Sim, error)
	// AfterTick, if not nil, is called after each tick, except those that are replayed for the timeline.
	// To stop, or to return an error, closes the window. A restart or a reload brings a new Sim; the timeline rewinds one in place.
	AfterTick func(sim *terrarium.Sim) (stop bool, err error)
	// Context, if not nil, closes the window between two ticks once it is done.
	Context context.Context
	// Switch, if not nil, is called after each frame with the simulation on show, or with nil while the picker is.
	// It returns the one to show next, which is the same to change nothing. A page keeps its address with it.
	Switch func(shown *terrarium.Sim) *terrarium.Sim
}

// Run opens the window on a simulation, or on the scene picker if sim is nil, and returns when it is closed.
// It returns the simulation that was last shown, if any, and the script error that had stopped it, if any.
// Without a display it returns [ErrNoDisplay] before any tick. Call it once, from the main goroutine.
func Run(sim *terrarium.Sim, options Options) (last *terrarium.Sim, err error) {
	if options.Scenes == nil {
		if sim != nil && sim.FS() == nil {
			options.Scenes = []terrarium.SceneInfo{{Name: sim.File(), About: compile.Of(core.Of(sim.World())).Scene.About}}
		}
		options.Scenes = append(options.Scenes, terrarium.Bundled()...)
	}
	if options.Load == nil {
		options.Load = func(name string) (*terrarium.Sim, error) { return terrarium.Load(name, terrarium.Options{}) }
	}
	if options.Resume == nil {
		options.Resume = func(path string) (*terrarium.Sim, error) { return terrarium.ResumeFile(path, terrarium.Options{}) }
	}
	ctx, cancel := context.WithCancel(cmp.Or(options.Context, context.Background()))
	defer cancel()
	options.Context = ctx

	g := &game{first: sim, options: options, density: 1}
	ebiten.SetWindowSize(1280, 800)
	ebiten.SetWindowSizeLimits(480, 400, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // the workbench keeps the simulation's time itself
	err = runGame(g)
	if g.bench == nil {
		return sim, fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	last, failure := g.bench.Result()
	return last, cmp.Or(err, failure)
}

// runGame is replaced by tests, which look at each frame.
var runGame = ebiten.RunGame

// game connects the workbench to Ebitengine.
type game struct {
	first   *terrarium.Sim
	options Options

	bench    *workbench.Workbench // nil until the window is open
	renderer render.Renderer
	devices  devices
	host     *host
	screen   geom.Rect // in points
	density  float64
	title    string
	before   time.Time
}

func (g *game) Update() error {
	now := time.Now()
	if g.bench == nil {
		g.bench, g.before = workbench.New(g.first, workbench.Options(g.options), g.renderer.Measure), now
		g.first = nil // so that it can be freed once it is replaced
		g.host = newHost()
	}
	seconds := now.Sub(g.before).Seconds()
	g.before = now
	in := g.devices.read(g.density, seconds)
	g.host.addInput(&in)
	if !g.bench.Frame(in, g.host.usable(g.screen), seconds) {
		return ebiten.Termination
	}
	g.host.showFields(g.bench.Fields())
	if title := g.bench.Title(); title != g.title {
		g.title = title
		g.host.setTitle(title)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(picture.Backdrop)
	if g.bench != nil {
		g.bench.Paint(func(list *draw.List, camera draw.Camera) { g.renderer.Paint(screen, list, camera, g.density) })
	}
}

func (g *game) LayoutF(width, height float64) (float64, float64) {
	g.screen, g.density = geom.R(0, 0, width, height), ebiten.Monitor().DeviceScaleFactor()
	return width * g.density, height * g.density
}

// Layout is never called, since there is LayoutF.
func (g *game) Layout(width, height int) (int, int) { return width, height }
