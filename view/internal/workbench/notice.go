package workbench

import (
	"fmt"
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
}

func (b *Workbench) tell(text string) { b.notice = notice{text, ui.Bright, b.now + 4} }

func (b *Workbench) warn(text string) { b.notice = notice{text, ui.Warning, b.now + 8} }

// try reports whether err is nil, and otherwise shows it for a while.
func (b *Workbench) try(err error) bool {
	if err != nil {
		b.notice = notice{err.Error(), ui.Danger, b.now + 8}
	}
	return err == nil
}

func (b *Workbench) tellOfDeaths() {
	dead := b.world.Dead
	if len(dead) > b.history.deaths && b.world.Living() < fewNPCs {
		b.tell(fmt.Sprintf("%s died at %s", b.world.Name(dead[len(dead)-1].ID), b.picture.Clock()))
	}
	b.history.deaths = len(dead)
}

func (b *Workbench) drawNotice() {
	if b.now >= b.notice.until {
		return
	}
	k, over := &b.kit, b.screen
	if !b.picker.open {
		over = b.camera.Screen
	}
	lines := k.Wrap(b.notice.text, ui.Body, min(over.Size().X-80, 640), 5)
	size := geom.V(0, float64(len(lines))*ui.LineHeight(ui.Body))
	for _, line := range lines {
		size.X = min(max(size.X, k.Measure(line, ui.Body)), over.Size().X-80)
	}
	box := ui.Area{Rect: geom.R(math.Round(over.Center().X-size.X/2), over.Max.Y-size.Y-24, size.X, size.Y)}
	k.List.Rect(ui.Inset(box.Rect, -14, -8), 8, draw.Style{Fill: ui.Panel.Fade(0.96), Stroke: ui.Rule})
	for _, line := range lines {
		k.Text(box.Top(ui.LineHeight(ui.Body)), line, ui.Body, b.notice.color, ui.Left)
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
	const maxLines = 8
	k := &b.kit
	box := ui.Area{Rect: ui.Inset(over, 32, 26)}
	lines := len(k.Wrap(err.Error(), ui.Body, box.Size().X, maxLines))
	box.Max.Y = box.Min.Y + 24 + float64(lines)*ui.LineHeight(ui.Body)
	k.List.Rect(ui.Inset(box.Rect, -16, -12), 8, draw.Style{Fill: 0x35222af4, Stroke: ui.Danger, Width: 1.5})
	k.Text(box.Top(20), title, ui.Strong, ui.Danger, ui.Left)
	box.Top(4)
	k.Paragraph(&box, err.Error(), ui.Body, ui.Bright, maxLines)
}
