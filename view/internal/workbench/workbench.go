package workbench

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// Options is view.Options with nothing left out but AfterTick.
type Options struct {
	Scenes    []terrarium.SceneInfo
	Load      func(name string) (*terrarium.Sim, error)
	Resume    func(path string) (*terrarium.Sim, error)
	AfterTick func(sim *terrarium.Sim) (stop bool, err error)
	Context   context.Context
}

// The sizes of the bars and the panel round the world, in points.
const topBarHeight, bottomBarHeight, panelWidth = 48, 44, 324

// Workbench is the state of the window.
type Workbench struct {
	options Options
	kit     ui.Kit
	list    draw.List // the world
	screen  geom.Rect
	now     float64 // seconds since the window opened

	*show  // nil until a scene is picked
	picker picker
	pace   pace
	layers picture.Layers
	help   bool
	notice notice

	later   func() // what is to be done before the next frame, since it replaces the scene or the selection
	closing bool
	fatal   error // from AfterTick
}

// show is what belongs to one scene, and lasts through its restarts, reloads and rewinds.
type show struct {
	sim     *terrarium.Sim
	world   *core.World
	scene   *scene.Scene
	picture *picture.Picture
	failure error // the script error that stopped sim

	camera   draw.Camera
	fitted   bool // whether the camera follows the window's size
	tracking bool // whether it follows the selected NPC
	selected ecs.ID
	heat     string // the ground value that is drawn; "" for the first
	onNPCTab bool
	idle     idleness

	pointer  pointer
	player   player
	trip     trip
	history  history
	timeline timeline
	stops    stops
	watcher  watcher

	unfollow   []func() // each ends some listening
	followsAll bool
}

// New returns a workbench that shows sim, or the picker if that is nil.
func New(sim *terrarium.Sim, options Options, measure func(string, draw.Font) float64) *Workbench {
	b := &Workbench{options: options, kit: ui.Kit{Measure: measure}, layers: picture.Usual, pace: pace{speed: 1}}
	if b.picker.open = sim == nil; sim != nil {
		b.open(sim)
	}
	return b
}

// open shows another scene.
func (b *Workbench) open(sim *terrarium.Sim) {
	b.show = &show{fitted: true}
	b.picker.open, b.pace.paused = false, false
	b.begin(sim)
	b.watcher = newWatcher(sim)
	b.pointer.tool = b.firstTool()
}

// begin makes sim the start of a new timeline.
func (b *Workbench) begin(sim *terrarium.Sim) {
	b.adopt(sim)
	b.timeline.start(sim)
	b.history.cutAt(b.world.Tick)
}

// adopt replaces the simulation with another of the same scene.
func (b *Workbench) adopt(sim *terrarium.Sim) {
	if b.sim != nil && b.selected != 0 {
		b.selected = sim.World().Find(b.world.Name(b.selected))
	}
	b.sim, b.world, b.scene, b.failure = sim, core.Of(sim.World()), compile.Of(core.Of(sim.World())).Scene, nil
	b.picture = picture.New(b.world, b.picture)
	b.player, b.trip.stale, b.stops.compiled = player{}, true, nil
	b.pointer.npc, b.pointer.place = 0, nil
	b.history.deaths = len(b.world.Dead)
	b.listen()
}

// Frame does a frame's work, and reports whether the window is to stay open.
func (b *Workbench) Frame(in ui.Input, screen geom.Rect, seconds float64) bool {
	b.now, b.screen = b.now+seconds, screen
	b.kit.Begin(in, screen)
	b.list.Reset()
	if later := b.later; later != nil {
		b.later = nil
		later()
	}
	if b.picker.open {
		b.drawPicker()
	} else {
		b.workOnScene(seconds)
	}
	b.drawNotice()
	b.kit.End()
	return !b.closing && b.options.Context.Err() == nil
}

func (b *Workbench) workOnScene(seconds float64) {
	b.reloadIfChanged()
	b.steerPlayer()
	b.advance(seconds)
	b.obeyKeys(seconds)

	room := ui.Area{Rect: b.screen}
	top, panel, bottom := room.Top(topBarHeight), room.Right(panelWidth), room.Bottom(bottomBarHeight)
	b.kit.Deafen(b.help)
	b.drawProblem(room.Rect)
	b.drawPanel(panel)
	b.drawBottomBar(bottom)
	b.drawTopBar(top)
	b.aimCamera(room.Rect)
	b.usePointer()
	b.drawPlayerHint()
	b.kit.Deafen(false)
	b.drawHelp()
	b.keepInputs()

	b.picture.Draw(&b.list, b.camera, picture.Options{Layers: b.layers, Selected: b.selected, Ground: b.heat, Search: b.shownSearch()})
	b.drawBrush()
}

// Paint hands over the frame's lists, from the bottom one up.
func (b *Workbench) Paint(paint func(*draw.List, draw.Camera)) {
	if b.show != nil && !b.picker.open {
		paint(&b.list, b.camera)
	}
	paint(&b.kit.List, draw.Fit(b.screen, b.screen))
}

// Title returns the window's title.
func (b *Workbench) Title() string {
	if b.show == nil {
		return "Terrarium"
	}
	return b.name() + " - Terrarium"
}

// name returns what the scene is called: its file's name without the extension.
func (b *Workbench) name() string {
	return strings.TrimSuffix(path.Base(b.scene.File), path.Ext(b.scene.File))
}

// Result returns the simulation on show, or nil, and the error that ended it, if any.
func (b *Workbench) Result() (*terrarium.Sim, error) {
	if b.show == nil {
		return nil, nil
	}
	return b.sim, cmp.Or(b.fatal, b.failure)
}

// restart begins the scene again with the sliders where they are.
func (b *Workbench) restart() bool {
	sim, err := b.sim.Restart()
	if !b.try(err) {
		return false
	}
	outdated := b.timeline.outdated
	b.history = history{}
	if b.begin(sim); outdated { // it has restarted the files of the past that was on show
		b.reload()
		return b.restart()
	}
	return true
}
