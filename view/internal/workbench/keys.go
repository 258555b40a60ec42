package workbench

import (
	"math"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// shortcut is a line of the help and, if it has keys, what they do. A sign stands for whatever key types it.
type shortcut struct {
	shown, does string
	keys        string
	repeats     bool
	do          func(b *Workbench)
}

var shortcuts = []shortcut{
	{"Space or P", "pause or play", "space p", false, func(b *Workbench) { b.pace.paused = !b.pace.paused }},
	{"Full stop", "one tick on", ".", true, (*Workbench).stepOnce},
	{"Comma", "one tick back", ",", true, func(b *Workbench) { b.seek(b.timeline.shownTick(b.world) - 1) }},
	{"+", "faster", "+ =", false, func(b *Workbench) { b.pace.shift(1) }},
	{"−", "slower", "-", false, func(b *Workbench) { b.pace.shift(-1) }},
	{"R", "restart, with the sliders as they are", "r", false, func(b *Workbench) { b.restart() }},
	{"F5", "save", "f5", false, (*Workbench).quickSave},
	{"F9", "load that save", "f9", false, (*Workbench).quickLoad},
	{"Tab", "inspect the next NPC", "tab", true, (*Workbench).selectNext},
	{"C", "keep the inspected NPC in the centre", "c", false, func(b *Workbench) { b.fitted, b.tracking = false, !b.tracking }},
	{"G", "show the grid and its costs", "g", false, func(b *Workbench) { b.layers ^= picture.Grid }},
	{"F", "show the whole world", "f", false, func(b *Workbench) { b.fitted = true }},
	{"Page Down", "next scene", "pagedown", false, func(b *Workbench) { b.openNeighbour(1) }},
	{"Page Up", "previous scene", "pageup", false, func(b *Workbench) { b.openNeighbour(-1) }},
	{"Esc", "leave the inspector; pick a scene", "escape", false, (*Workbench).back},
	{"H or F1", "this help", "h f1 ?", false, func(b *Workbench) { b.help = !b.help }},
	{shown: "Arrows or WASD", does: "steer the player; without one, pan"},
	{shown: "Click", does: "inspect; elsewhere, send the player"},
	{shown: "Drag", does: "move what is there; elsewhere, pan"},
	{shown: "Right drag", does: "pan"},
	{shown: "Wheel", does: "zoom"},
}

// A page has no files to save to, and F5 is the browser's.
func init() {
	if inPage {
		shortcuts = slices.DeleteFunc(shortcuts, func(s shortcut) bool { return s.keys == "f5" || s.keys == "f9" })
	}
}

func (b *Workbench) obeyKeys(seconds float64) {
	if b.kit.Held("alt") || b.kit.Held("control") || b.kit.Held("meta") { // such keys are meant for the system
		return
	}
	for _, s := range shortcuts {
		for key := range strings.FieldsSeq(s.keys) {
			if !b.playerUses(key) && (b.kit.Struck(key) || s.repeats && b.kit.Repeats(key) || b.kit.Signed(key)) {
				s.do(b)
			}
		}
	}
	if way := b.heldDirection(); way != (geom.Vec{}) && b.player.id == 0 {
		const pointsPerSecond = 600
		b.camera.Pan(way.Scale(-pointsPerSecond * seconds))
		b.fitted, b.tracking = false, false
	}
}

// back leaves the innermost thing that is open.
func (b *Workbench) back() {
	switch {
	case b.help:
		b.help = false
	case b.selected != 0:
		b.choose(0)
	case b.pointer.tool != b.firstTool():
		b.pointer.tool = b.firstTool()
	default:
		b.picker.open = true
	}
}

func (b *Workbench) drawHelp() {
	if !b.help {
		return
	}
	const width, pitch = 430, 21
	k := &b.kit
	height := float64(len(shortcuts)*pitch + 34)
	box := ui.Area{Rect: geom.R(math.Round(b.screen.Center().X-width/2), math.Round(b.screen.Center().Y-height/2), width, height)}
	k.Fill(b.screen, 0, ui.Sunken.Fade(0.6))
	k.List.Rect(ui.Inset(box.Rect, -26, -18), 12, draw.Style{Fill: ui.Panel, Stroke: ui.Rule})
	k.Text(box.Top(24), "Keys and mouse", ui.Heading, ui.Bright, ui.Left)
	box.Top(10)
	for _, s := range shortcuts {
		row := ui.Area{Rect: box.Top(pitch)}
		k.Text(row.Left(140), s.shown, ui.Strong, ui.Accent, ui.Left)
		k.Text(row.Rect, s.does, ui.Body, ui.Bright, ui.Left)
	}
	if k.Clicked("help", b.screen) {
		b.help = false
	}
}
