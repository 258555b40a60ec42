package workbench

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// drawTerrains lists the kinds of ground, which is a legend, and lets one be picked to paint with.
func (b *Workbench) drawTerrains(column *ui.Area) {
	const maxListed = 24
	k, p := &b.kit, &b.pointer
	k.Section(column, "Paint terrain")
	var row geom.Rect
	listed := 0
	for i, terrain := range b.world.Grid.Palette() {
		if b.scene.Map != nil && terrain.Name == "obstacle" && !terrain.Blocked || listed == maxListed ||
			slices.Index(b.world.Grid.Palette(), terrain) < i {
			continue
		}
		if listed%2 == 0 {
			row = column.Top(b.rowHeight(26))
			column.Top(3)
		}
		at := ui.Column(row, listed%2, 2, 6)
		listed++
		picked := p.tool == painting && p.terrain == i
		if k.Clicked(fmt.Sprint("terrain ", i), at) {
			if p.tool, p.terrain = painting, i; picked {
				p.tool = b.firstTool()
			}
		}
		if picked {
			k.List.Rect(at, ui.Corner, draw.Style{Fill: ui.Raised, Stroke: ui.Accent, Width: 1.5})
		} else if k.Over(at) {
			k.Fill(at, ui.Corner, ui.Raised)
		}
		cost := "blocked"
		if !terrain.Blocked {
			cost = picture.Number(terrain.Cost)
		}
		parts := ui.Area{Rect: ui.Inset(at, 5, 5)}
		k.Fill(parts.Left(16), 4, picture.Swatch(terrain))
		parts.Left(7)
		k.Text(parts.Right(k.Measure(cost, ui.Small)+4), cost, ui.Small, ui.Dim, ui.Right)
		k.Text(parts.Rect, terrain.Name, ui.Body, ui.Bright, ui.Left)
	}
	if p.tool == painting {
		line := ui.Area{Rect: column.Top(b.rowHeight(24))}
		k.Text(line.Left(70), fmt.Sprint("brush ", max(p.brush, 1)), ui.Body, ui.Dim, ui.Left)
		size, _ := k.Slider("brush", line.Rect, float64(p.brush), 1, 15, 1)
		p.brush = int(size)
	}
}

// brushAt returns the cells that the brush covers at a point of the world.
func (b *Workbench) brushAt(at geom.Vec) image.Rectangle {
	grid, size := b.world.Grid, max(b.pointer.brush, 1)
	x, y, inside := grid.CellAt(at)
	if !inside {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, size, size).Add(image.Pt(x-size/2, y-size/2)).Intersect(image.Rect(0, 0, grid.Width(), grid.Height()))
}

// paint drags the brush along a line, which leaves no gaps however fast the mouse moves.
func (b *Workbench) paint(from, to geom.Vec) {
	grid := b.world.Grid
	if grid == nil || b.pointer.terrain >= len(grid.Palette()) { // a reload took it away
		b.pointer.tool = inspecting
		return
	}
	var cells []image.Point
	listed := map[image.Point]bool{}
	steps := math.Ceil(2*from.Dist(to)/grid.CellSize()) + 1
	for step := 0.0; step <= steps; step++ {
		brush := b.brushAt(from.Lerp(to, step/steps))
		for i := range brush.Dx() * brush.Dy() {
			cell := brush.Min.Add(image.Pt(i%brush.Dx(), i/brush.Dx()))
			if !listed[cell] && grid.GroundAt(cell.X, cell.Y) != b.pointer.terrain {
				cells, listed[cell] = append(cells, cell), true
			}
		}
	}
	if len(cells) > 0 {
		b.try(b.sim.Paint(b.pointer.terrain, cells...))
	}
}

// drawBrush outlines what a press would paint.
func (b *Workbench) drawBrush() {
	if b.pointer.tool != painting || b.world.Grid == nil || b.kit.In.Touch || !b.camera.Screen.Contains(b.kit.In.Mouse) {
		return
	}
	if cells, side := b.brushAt(b.camera.ToWorld(b.kit.In.Mouse)), b.world.Grid.CellSize(); !cells.Empty() {
		area := geom.R(float64(cells.Min.X)*side, float64(cells.Min.Y)*side, float64(cells.Dx())*side, float64(cells.Dy())*side)
		b.list.Rect(area, 0, draw.Style{Fill: draw.Paper.Fade(0.25), Stroke: draw.Ink, Width: 1.5})
	}
}
