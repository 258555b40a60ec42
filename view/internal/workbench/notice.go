package workbench

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// notice is a few words that show for a while.
type notice struct {
	text  string
	color draw.Color
	until float64
	// offer, unless it is "", is the label of a button that calls accept.
	offer  string
	accept func()
}

func (b *Workbench) tell(text string) {
	b.notice = notice{text: text, color: ui.Bright, until: b.now + 4 + float64(len(text))/30}
}

func (b *Workbench) warn(text string) {
	b.notice = notice{text: text, color: ui.Warning, until: b.now + 8}
}

// try reports whether err is nil, and otherwise shows it for a while.
func (b *Workbench) try(err error) bool {
	if err != nil {
		b.notice = notice{text: err.Error(), color: ui.Danger, until: b.now + 8}
	}
	return err == nil
}

// drawNotice shows the notice at the foot of a part of the screen.
func (b *Workbench) drawNotice(over geom.Rect) {
	k, n := &b.kit, b.notice
	if b.now >= n.until {
		return
	}
	room, button := ui.Inset(over, 24, 18), 0.0
	if n.offer != "" {
		button = k.Measure(n.offer, ui.Strong) + 32
	}
	lines, size := k.Block(n.text, ui.Body, geom.V(min(room.Size().X, 640)-button, room.Size().Y))
	box := ui.Area{Rect: geom.R(math.Round(room.Center().X-(size.X+button)/2), room.Max.Y-size.Y, size.X+button, size.Y)}
	k.List.Rect(ui.Inset(box.Rect, -14, -8), 8, draw.Style{Fill: ui.Panel.Fade(0.96), Stroke: ui.Rule})
	if at := box.Right(button); n.offer != "" && k.Button(geom.R(at.Min.X+16, at.Center().Y-14, button-10, 28), n.offer, true) {
		b.notice = notice{}
		n.accept()
	}
	for _, line := range lines {
		k.Text(box.Top(ui.LineHeight(ui.Body)), line, ui.Body, n.color, ui.Left)
	}
}

// drawProblem shows, over the world, the error of a broken edit or the one that stopped the run.
func (b *Workbench) drawProblem(over geom.Rect) {
	title, err := "The edit has an error, so the old version is kept", b.watcher.broken
	if err == nil {
		title, err = "The run has stopped. Fix the script, drag the timeline back, or restart", b.failure
	}
	if err == nil {
		return
	}
	const buttonsHeight = 28
	offers := b.watcher.broken == nil && b.canRecover()
	if offers {
		title = "The run has stopped. Fix the script, or choose how to go on"
	}
	k, margin := &b.kit, 32.0
	if b.layout.small {
		margin = 22
	}
	box := ui.Area{Rect: over.Grow(-margin)}
	titles, titleSize := k.Block(title, ui.Strong, box.Size())
	lines, size := k.Block(err.Error(), ui.Body, box.Size().Sub(geom.V(0, titleSize.Y+4)))
	box.Max.Y = box.Min.Y + titleSize.Y + 4 + size.Y
	if offers {
		box.Max.Y += 8 + buttonsHeight
	}
	k.List.Rect(ui.Inset(box.Rect, -16, -12), 8, draw.Style{Fill: 0x35222af4, Stroke: ui.Danger, Width: 1.5})
	k.Paragraph(&box, title, ui.Strong, ui.Danger, len(titles))
	if box.Top(4); offers {
		defer b.drawRecoveries(box.Bottom(buttonsHeight))
	}
	k.Paragraph(&box, err.Error(), ui.Body, ui.Bright, len(lines))
}
