package workbench

import (
	"math"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// Overlay is the workbench's inspector alone, over a game that runs the simulation itself.
type Overlay struct {
	b Workbench
	// onLeft is whether the panel has moved aside, since it would have covered the NPC that was clicked.
	onLeft bool
}

// NewOverlay returns one that follows no simulation yet.
func NewOverlay(measure func(string, draw.Font) float64) *Overlay {
	return &Overlay{b: Workbench{kit: ui.Kit{Measure: measure}, overGame: true}}
}

// Follow notes what has become of a simulation, or with nil stops listening. It returns the id that selected is in it, or 0.
func (o *Overlay) Follow(sim *terrarium.Sim, selected ecs.ID) ecs.ID {
	b := &o.b
	b.list.Reset()
	b.kit.List.Reset()
	if b.show != nil && b.sim != sim {
		if b.stopListening(); sim != nil && selected == b.selected {
			selected = sim.World().Find(b.world.Name(selected))
		}
		b.show = nil
	}
	if sim == nil {
		return 0
	}
	if b.show == nil {
		b.show = &show{}
		b.adopt(sim)
	}
	b.noticeRewinds()
	if !b.world.Exists(selected) {
		selected = 0
	}
	if selected != b.selected {
		b.choose(selected)
	}
	b.history.sample(b.world, b.selected)
	b.keepUp()
	return selected
}

// noticeRewinds forgets the past that a game has taken back.
func (b *Workbench) noticeRewinds() {
	if count, to := b.world.Rewinds(); b.overGame && count != b.rewinds {
		b.rewinds = count
		b.history.cutAt(to)
	}
}

// Frame does a frame's work, after Follow. It returns who is selected, and whether it has a use for the mouse or the keys.
func (o *Overlay) Frame(in ui.Input, camera draw.Camera, layers picture.Layers, seconds float64) (selected ecs.ID, busy bool) {
	b := &o.b
	k := &b.kit
	b.now, b.screen, b.camera, in.Seconds = b.now+seconds, camera.Screen, camera, seconds
	k.Begin(in, b.screen)
	if later := b.later; later != nil {
		b.later = nil
		later()
	}
	if busy = k.Typing(); k.Struck("escape") && b.selected != 0 {
		b.choose(0)
		busy = true
	}
	world, width := ui.Area{Rect: b.screen}, math.Round(min(panelWidth, b.screen.Size().X/2))
	if b.selected != 0 {
		cut := world.Right
		if o.onLeft {
			cut = world.Left
		}
		panel := cut(width)
		k.Fill(panel, 0, ui.Panel.Fade(0.96))
		k.Scroll("inspector", panel, panelMargin, b.drawInspector)
		busy = busy || panel.Contains(in.Mouse)
	} else {
		k.List.Label(draw.Label{
			Text: "Click an NPC to inspect it", At: geom.V(b.screen.Center().X, b.screen.Max.Y-6), Align: geom.V(0, -1),
			Font: ui.Small, Color: ui.Bright, Plate: ui.Panel.Fade(0.85),
		})
	}
	b.drawNotice(world.Rect)
	if id := b.toInspect(b.hitAt(camera.ToWorld(in.Mouse)), 0); id != 0 && in.Pressed && k.Grab("world", world.Rect) {
		b.choose(id)
		o.onLeft = in.Mouse.X > b.screen.Max.X-width
	}
	busy = busy || k.Grab("world", geom.Rect{})
	b.picture.Draw(&b.list, camera, picture.Options{Layers: layers, Selected: b.selected})
	k.End()
	return b.selected, busy
}

// Paint hands over the frame's lists, from the bottom one up.
func (o *Overlay) Paint(paint func(*draw.List, draw.Camera)) {
	if o.b.show != nil && o.b.camera.Zoom != 0 {
		o.b.Paint(paint)
	}
}
