package workbench

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
)

// shortcut is a line of the help and, if it has keys, what they do. A sign stands for whatever key types it.
type shortcut struct {
	shown, does string
	keys        string
	repeats     bool
	do          func(b *Workbench)
}

// playKeys end a pause, even in a scene where they are the player's.
const playKeys = "space p"

var shortcuts = []shortcut{
	{"Space or P", "pause or play", playKeys, false, func(b *Workbench) { b.pace.paused = !b.pace.paused }},
	{"Full stop", "one tick on", ".", true, (*Workbench).stepOnce},
	{"Comma", "one tick back", ",", true, func(b *Workbench) { b.seek(b.timeline.shownTick(b.world) - 1) }},
	{"+", "faster", "+ =", false, func(b *Workbench) { b.pace.shift(1) }},
	{"−", "slower", "-", false, func(b *Workbench) { b.pace.shift(-1) }},
	{"R", "restart, with the sliders as they are", "r", false, (*Workbench).restartFromFiles},
	{"F5", "save", "f5", false, (*Workbench).quickSave},
	{"F9", "load that save", "f9", false, (*Workbench).quickLoad},
	{"Tab", "inspect the next NPC", "tab", true, (*Workbench).selectNext},
	{"C", "keep the inspected NPC in the centre", "c", false, func(b *Workbench) { b.fitted, b.tracking = false, !b.tracking }},
	{"G", "show the grid and its costs", "g", false, func(b *Workbench) { b.layers ^= picture.Grid }},
	{"F", "show the whole world", "f", false, func(b *Workbench) { b.fitted = true }},
	{"Page Down", "next scene", "pagedown", false, func(b *Workbench) { b.openNeighbour(1) }},
	{"Page Up", "previous scene", "pageup", false, func(b *Workbench) { b.openNeighbour(-1) }},
	{"Esc", "leave the inspector; pick a scene", "escape", false, (*Workbench).back},
	{"H", "this help", "h f1 ?", false, func(b *Workbench) { b.help = !b.help }},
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

// keysAreForSystem reports whether Alt, Ctrl or Cmd is down, unless that is one of the player's keys.
func (b *Workbench) keysAreForSystem() bool {
	return b.kit.Held("alt") || b.kit.Held("meta") || b.kit.Held("control") && !b.playerUses("control")
}

func (b *Workbench) obeyKeys(seconds float64) {
	if b.keysAreForSystem() {
		return
	}
	for _, s := range shortcuts {
		for key := range strings.FieldsSeq(s.keys) {
			free := !b.playerUses(key) || b.pace.paused && s.keys == playKeys
			if free && (b.kit.Struck(key) || s.repeats && b.kit.Repeats(key) || b.kit.Signed(key)) {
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
