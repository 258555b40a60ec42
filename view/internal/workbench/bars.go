package workbench

import (
	"fmt"
	"math"
	"runtime"
	"strconv"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

const inPage = runtime.GOOS == "js"

// button cuts the room for a square button, and the gap after it, off a side of a row.
func (b *Workbench) button(cut func(float64) geom.Rect) geom.Rect {
	defer cut(5)
	if b.layout.small {
		return cut(34)
	}
	return cut(32)
}

func (b *Workbench) drawTopBar(r geom.Rect) {
	k := &b.kit
	k.Fill(r, 0, ui.Panel)
	k.Fill(geom.R(r.Min.X, r.Max.Y-1, r.Size().X, 1), 0, ui.Rule)
	row := ui.Area{Rect: ui.Inset(r, 10, (topBarHeight-b.rowHeight(30))/2)}
	if k.IconButton(b.button(row.Left), ui.ScenesIcon, "Pick a scene (Esc)", false) {
		b.picker.open = true
	}
	if at := b.button(row.Right); k.Button(at, "?", b.help) {
		b.help = true
	} else {
		k.Tip(at, "Keys (H)")
	}
	if k.IconButton(b.button(row.Right), ui.FitIcon, "Show it all (F)", false) {
		b.fitted = true
	}
	if !b.layout.stacked {
		row.Right(14)
		b.drawRunButtons(&row, 14)
	}
	row.Right(10)
	row.Left(8)
	k.Text(row.Left(min(k.Measure(b.name(), ui.Heading)+12, row.Size().X)), b.name(), ui.Heading, ui.Bright, ui.Left)
	status, color := b.status()
	if row.Size().X > 40 {
		k.Text(row.Right(min(k.Measure(status, ui.Body), row.Size().X)), status, ui.Body, color, ui.Right)
	}
	if row.Right(16); row.Size().X > 60 && !b.layout.small {
		k.Text(row.Rect, b.scene.About, ui.Body, ui.Dim, ui.Left)
	}
}

// drawRunButtons takes the right of a row for restart, pause, step and the speed.
func (b *Workbench) drawRunButtons(row *ui.Area, gap float64) {
	k := &b.kit
	if k.Button(b.button(row.Right), "+", false) {
		b.pace.shift(1)
	}
	k.Text(row.Right(36), speedText(b.pace.speed), ui.Strong, ui.Bright, ui.Center)
	row.Right(5)
	if k.Button(b.button(row.Right), "−", false) {
		b.pace.shift(-1)
	}
	row.Right(gap)
	if k.IconButton(b.button(row.Right), ui.StepIcon, "One tick (.)", false) {
		b.stepOnce()
	}
	icon := ui.PauseIcon
	if b.pace.paused {
		icon = ui.PlayIcon
	}
	if k.IconButton(b.button(row.Right), icon, "Pause or play (P)", b.pace.paused) {
		b.pace.paused = !b.pace.paused
	}
	if k.IconButton(b.button(row.Right), ui.RestartIcon, "Restart (R)", false) {
		b.restartFromFiles()
	}
}

// status says how many NPCs and things there are, and whether the run keeps up.
func (b *Workbench) status() (string, draw.Color) {
	status, color := count(b.world.Living(), "NPC"), ui.Dim
	if things := b.world.CountThings(); things > 0 && (!b.layout.small || !b.pace.lags()) {
		status += ", " + count(things, "thing")
	}
	if b.pace.lags() {
		status += ", running at " + speedText(b.pace.reached)
		if !math.IsInf(b.pace.speed, 1) {
			color = ui.Warning
		}
	}
	return status, color
}

func speedText(speed float64) string {
	if math.IsInf(speed, 1) {
		return "max"
	}
	if speed >= 1 {
		speed = math.Round(10*speed) / 10
	}
	return picture.Number(math.Round(100*speed)/100) + "×"
}

// count gives a number of things, such as "1 NPC" or "10,000 NPCs".
func count(n int, thing string) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		thing += "s"
	}
	return digits + " " + thing
}

func (b *Workbench) drawBottomBar(r geom.Rect) {
	k := &b.kit
	k.Fill(r, 0, ui.Panel)
	k.Fill(geom.R(r.Min.X, r.Min.Y, r.Size().X, 1), 0, ui.Rule)
	row := ui.Area{Rect: ui.Inset(r, 12, 8)}
	if b.layout.stacked {
		buttons := ui.Area{Rect: row.Bottom(34)}
		row.Bottom(6)
		b.drawRunButtons(&buttons, 2)
		b.drawStopField(buttons.Left(buttons.Size().X - 3))
	}
	clock := row.Left(92)
	k.Text(clock, b.picture.Clock(), ui.Strong, ui.Bright, ui.Left)
	k.Tip(clock, fmt.Sprintf("tick %d", b.world.Tick))
	if !inPage {
		if k.Button(row.Right(52), "Load", false) {
			b.quickLoad()
		}
		row.Right(5)
		if k.Button(row.Right(52), "Save", false) {
			b.quickSave()
		}
		row.Right(12)
	}
	if !b.layout.stacked {
		b.drawStopField(row.Right(min(220, 0.4*row.Size().X)))
		row.Right(14)
	}
	b.drawTimeline(row.Rect)
}
