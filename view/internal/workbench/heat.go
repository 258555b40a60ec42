package workbench

import (
	"math"

	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// drawGroundValues lets the user pick the ground value that is drawn, and shows each one's number under the mouse.
func (b *Workbench) drawGroundValues(column *ui.Area) {
	k, scene := &b.kit, b.world.Scene
	if len(scene.Ground) == 0 {
		return
	}
	k.Section(column, "Ground")
	for i, name := range scene.GroundNames() {
		row := ui.Area{Rect: column.Top(b.rowHeight(24))}
		if value, err := b.sim.GroundValue(name, b.camera.ToWorld(k.In.Mouse)); err == nil && b.camera.Screen.Contains(k.In.Mouse) {
			k.Text(row.Right(72), picture.Number(value), ui.Strong, ui.Bright, ui.Right)
		}
		if on := b.layers&picture.Heat != 0 && i == max(scene.GroundValue(b.heat), 0); k.Toggle(row.Rect, name, &on) {
			if b.heat, b.layers = name, b.layers&^picture.Heat; on {
				b.layers |= picture.Heat
			}
		}
	}
	if b.layers&picture.Heat != 0 {
		b.drawHeatScale(ui.Area{Rect: column.Top(22)})
	}
}

func (b *Workbench) drawHeatScale(row ui.Area) {
	const steps = 16
	k, font := &b.kit, draw.Font{Size: 11}
	zero, full := b.picture.HeatScale()
	k.Text(row.Left(23), picture.Number(zero), font, ui.Dim, ui.Left)
	k.Text(row.Right(44), picture.Number(full), font, ui.Dim, ui.Right)
	bar, width := ui.Area{Rect: ui.Inset(row.Rect, 0, 6)}, math.Floor(row.Size().X/steps)
	for i := range steps {
		step := bar.Left(width)
		k.Fill(step, 0, draw.Paper)
		k.Fill(step, 0, picture.HeatColor(float64(i)/(steps-1)))
	}
}
