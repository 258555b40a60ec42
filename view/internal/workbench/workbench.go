package workbench

import (
	"cmp"
	"context"
	"image"
	"path"
	"strings"
	"sync/atomic"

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

// Options is view.Options with nothing left out but AfterTick and Switch.
type Options struct {
	Scenes    []terrarium.SceneInfo
	Load      func(name string) (*terrarium.Sim, error)
	Resume    func(path string) (*terrarium.Sim, error)
	AfterTick func(sim *terrarium.Sim) (stop bool, err error)
	Context   context.Context
	Switch    func(shown *terrarium.Sim) *terrarium.Sim
}

// Workbench is the state of the window.
type Workbench struct {
	options Options
	kit     ui.Kit
	list    draw.List // the world
	screen  geom.Rect
	layout  layout
	now     float64 // seconds since the window opened

	*show  // nil until a scene is picked
	picker picker
	pace   pace
	layers picture.Layers
	help   bool
	// overGame is set in an [Overlay], which can neither pause nor rewind.
	overGame bool
	notice   notice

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
	// chosen has what the user wants done about the errors at some lines, until the next reload.
	chosen map[terrarium.Pos]terrarium.Recovery

	camera   draw.Camera
	fitted   bool // whether the camera follows the window's size
	tracking bool // whether it follows the selected NPC
	selected ecs.ID
	heat     string // the ground value that is drawn; "" for the first
	onNPCTab bool
	idle     idleness

	hasPlayer bool // whether it has had one, and so has room for the player's hint

	pointer  pointer
	player   player
	trip     trip
	history  history
	timeline timeline
	stops    stops
	watcher  watcher

	unfollow   []func() // each ends some listening
	followsAll bool
	rewinds    int // of a game's, that the history has been cut for
}

// New returns a workbench that shows sim, or the picker if that is nil.
func New(sim *terrarium.Sim, options Options, measure func(string, draw.Font) float64) *Workbench {
	b := &Workbench{options: options, kit: ui.Kit{Measure: measure}, layers: picture.Usual, pace: pace{speed: 1}}
	b.picker.previews = make([]atomic.Pointer[image.Image], len(options.Scenes))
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
	b.trip.clicked, b.notice = nil, notice{}
	b.history.cutAt(b.world.Tick)
}

// adopt replaces the simulation with another of the same scene, or takes note that it has been rewound.
func (b *Workbench) adopt(sim *terrarium.Sim) {
	if b.sim != nil && b.selected != 0 {
		b.selected = sim.World().Find(b.world.Name(b.selected))
	}
	b.sim, b.world, b.scene, b.failure = sim, core.Of(sim.World()), compile.Of(core.Of(sim.World())).Scene, nil
	b.picture = picture.New(b.world, b.picture)
	b.player, b.trip.stale, b.stops.condition = player{}, true, nil
	b.pointer.hit, b.pointer.held = hit{}, hit{}
	b.listen()
}

// Frame does a frame's work, and reports whether the window is to stay open.
func (b *Workbench) Frame(in ui.Input, screen geom.Rect, seconds float64) bool {
	b.now, b.screen, in.Seconds = b.now+seconds, screen, seconds
	b.kit.Begin(in, screen)
	b.list.Reset()
	if later := b.later; later != nil {
		b.later = nil
		later()
	}
	if b.picker.open {
		b.drawPicker()
		b.drawNotice(screen)
	} else {
		b.workOnScene(seconds)
	}
	b.kit.End()
	if b.options.Switch != nil {
		b.offerSwitch()
	}
	return !b.closing && b.options.Context.Err() == nil
}

// offerSwitch says what is on show, and has the next frame show what it is told to.
func (b *Workbench) offerSwitch() {
	var shown *terrarium.Sim
	if !b.picker.open {
		shown = b.sim
	}
	if next := b.options.Switch(shown); next != shown {
		b.later = func() {
			if b.picker.open = next == nil; next != nil && (b.show == nil || next != b.sim) {
				b.open(next)
			}
		}
	}
}

// Fields returns the text fields of the last frame, for a host that edits them itself.
func (b *Workbench) Fields() ui.Fields { return b.kit.Fields() }

func (b *Workbench) workOnScene(seconds float64) {
	b.reloadIfChanged()
	b.steerPlayer()
	b.advance(seconds)
	b.obeyKeys(seconds)

	b.layOut()
	b.kit.Deafen(b.help)
	b.drawProblem(b.layout.world)
	b.drawPanel(b.layout.panel)
	b.drawBottomBar(b.layout.bottom)
	b.drawTopBar(b.layout.top)
	b.drawPlayerHint(b.layout.hint)
	b.drawNotice(b.layout.world)
	b.aimCamera(b.layout.world)
	b.usePointer()
	b.kit.Deafen(false)
	b.drawHelp()
	b.noticeInputs()

	b.picture.Draw(&b.list, b.camera, picture.Options{Layers: b.layers, Selected: b.selected, Ground: b.heat, Search: b.shownSearch()})
	b.drawGraves()
	b.drawBrush()
	b.drawHeld()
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
	if b.picker.open {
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
