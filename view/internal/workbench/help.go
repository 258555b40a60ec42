package workbench

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// gestures is the help on a touch screen.
var gestures = []shortcut{
	{shown: "Tap", does: "inspect; elsewhere, send the player"},
	{shown: "Drag", does: "move what is there; elsewhere, pan"},
	{shown: "Two fingers", does: "zoom and pan"},
	{shown: "Swipe", does: "scroll the panel"},
	{shown: "Hold", does: "say what a button or a value is"},
}

func (b *Workbench) drawHelp() {
	if !b.help {
		return
	}
	const margin, pitch = 22, 21
	k, title, lines := &b.kit, "Keys and mouse", shortcuts
	if k.In.Touch {
		title, lines = "Touch", gestures
	}
	room := b.screen.Grow(-8).Size()
	size := geom.V(min(430+2*margin, room.X), min(float64(len(lines)*pitch+34+2*margin), room.Y))
	box := geom.R(math.Round(b.screen.Center().X-size.X/2), math.Round(b.screen.Center().Y-size.Y/2), size.X, size.Y)
	k.Fill(b.screen, 0, ui.Sunken.Fade(0.6))
	k.List.Rect(box, 12, draw.Style{Fill: ui.Panel, Stroke: ui.Rule})
	k.Scroll("help", box, margin, func(column *ui.Area) {
		column.Top(margin - 4)
		k.Text(column.Top(24), title, ui.Heading, ui.Bright, ui.Left)
		column.Top(10)
		for _, s := range lines {
			column.Split(0.3*column.Size().X, func(key, does *ui.Area) {
				k.Paragraph(key, s.shown, ui.Strong, ui.Accent, ui.AllLines)
				k.Paragraph(does, s.does, ui.Body, ui.Bright, ui.AllLines)
			})
			column.Top(pitch - ui.LineHeight(ui.Body))
		}
	})
	if k.Clicked("help", b.screen) {
		b.help = false
	}
}
