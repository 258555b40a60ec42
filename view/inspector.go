package view

import (
	"cmp"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/render"
	"github.com/terrarium/terrarium/view/internal/workbench"
)

// Inspector is the window's inspector, over an Ebitengine game of your own. A click on an NPC or a thing shows its values,
// its brain, and why it has done what it did. A value that is typed in is an input, as from [terrarium.Sim.Set].
//
// The zero Inspector is ready to use. It holds textures, so keep one, and use it from the game's own goroutine.
type Inspector struct {
	// Selected is the one on show, or 0. The game may read it and set it.
	Selected ecs.ID
	// Hidden has it draw nothing and take no input. It still notes the decisions, to show them later.
	Hidden bool
	// Layers are drawn for all NPCs, as by a [Renderer]. The selected one has its path and sight in any case.
	Layers Layers
	// Density is the pixels of the screen image to a point of the camera; 0 stands for 1.
	Density float64

	overlay  *workbench.Overlay
	renderer render.Renderer
	devices  devices
	before   time.Time
}

// Update is to be called in each Update of the game, between ticks. The camera says where the world is on the screen, and the panel
// lies within its Screen. It reports whether it has a use for the mouse or the keys now, so that the game can ignore them.
//
// From the first call on it listens to the Sim, which takes time: to all NPCs if there are at most 500, and else to the selected one.
// The Sim may be rewound, or be another than the last time. With a nil Sim it stops listening.
func (i *Inspector) Update(sim *terrarium.Sim, camera draw.Camera) (busy bool) {
	if i.overlay == nil {
		i.overlay, i.before = workbench.NewOverlay(i.renderer.Measure), time.Now()
	}
	seconds := time.Since(i.before).Seconds()
	i.before = time.Now()
	if i.Selected = i.overlay.Follow(sim, i.Selected); i.Hidden || sim == nil {
		return false
	}
	i.Selected, busy = i.overlay.Frame(i.devices.read(cmp.Or(i.Density, 1), seconds), camera, picture.Layers(i.Layers), seconds)
	return busy
}

// Draw draws it, as of the last Update, over what is on the screen.
func (i *Inspector) Draw(screen *ebiten.Image) {
	if i.overlay != nil && !i.Hidden {
		i.overlay.Paint(func(list *draw.List, camera draw.Camera) {
			i.renderer.Paint(screen, list, camera, cmp.Or(i.Density, 1))
		})
	}
}
