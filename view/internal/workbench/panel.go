package workbench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

const panelMargin = 16

func (b *Workbench) drawPanel(r geom.Rect) {
	k := &b.kit
	k.Fill(r, 0, ui.Panel)
	l, room := &b.layout, ui.Area{Rect: r}
	tabs := ui.Area{Rect: ui.Inset(room.Top(tabsHeight), panelMargin, 0)}
	k.Fill(geom.R(tabs.Min.X, tabs.Max.Y-1, tabs.Size().X, 1), 0, ui.Rule)
	if l.stacked {
		b.drawFoldButton(ui.Inset(tabs.Right(40), 0, 4))
	} else {
		k.Fill(geom.R(r.Min.X, r.Min.Y, 1, r.Size().Y), 0, ui.Rule)
	}
	for i, label := range [...]string{"Scene", b.inspectorTitle()} {
		tab, color := ui.Column(tabs.Rect, i, 2, 0), ui.Dim
		if k.Clicked("tab "+label, tab) {
			if l.folded, b.onNPCTab = false, i == 1; b.onNPCTab && b.selected == 0 {
				b.selectNext()
			}
		}
		if b.onNPCTab == (i == 1) {
			color = ui.Bright
			k.Fill(geom.R(tab.Min.X, tab.Max.Y-2, tab.Size().X, 2), 1, ui.Accent)
		}
		k.Text(tab, label, ui.Strong, color, ui.Center)
	}
	switch {
	case l.stacked && l.folded:
	case b.onNPCTab:
		k.Scroll("npc of "+b.name(), room.Rect, panelMargin, b.drawInspector)
	default:
		k.Scroll("scene "+b.name(), room.Rect, panelMargin, b.drawSceneTab)
	}
}

func (b *Workbench) drawFoldButton(r geom.Rect) {
	icon, hint := ui.DownIcon, "Give the map this room"
	if b.layout.folded {
		icon, hint = ui.UpIcon, "Show the panel"
	}
	if b.kit.IconButton(r, icon, hint, false) {
		b.layout.folded = !b.layout.folded
	}
}

func (b *Workbench) drawSceneTab(column *ui.Area) {
	if b.layout.small && b.scene.About != "" { // the top bar has no room for it
		column.Top(10)
		b.kit.Paragraph(column, b.scene.About, ui.Body, ui.Dim, ui.AllLines)
	}
	b.drawParams(column)
	if b.world.Scene.Shared != nil {
		b.drawValues(column, "Shared values", ecs.Shared)
	}
	b.drawGroundValues(column)
	b.drawWatches(column)
	sections := []func(*ui.Area){b.drawLayers, b.drawPaths}
	if !b.canSearch() {
		sections = sections[:1]
	} else if b.firstTool() == settingGoal {
		slices.Reverse(sections)
	}
	for _, section := range sections {
		section(column)
	}
	if b.world.Grid != nil {
		b.drawTerrains(column)
	}
	b.drawDeaths(column)
}

func (b *Workbench) drawParams(column *ui.Area) {
	k := &b.kit
	if len(b.world.Params.All) > 0 {
		k.Section(column, "Params")
	}
	for _, param := range b.world.Params.All {
		row := ui.Area{Rect: column.Top(b.rowHeight(22))}
		k.Field(ui.Field{
			ID: "param " + param.Name, Rect: row.Right(72), Text: exactly(param.Value), Align: ui.Right,
			Enter: func(typed string) { b.enterParam(param.Name, typed) },
		})
		k.Text(row.Rect, param.Name, ui.Body, ui.Bright, ui.Left)
		value, _ := k.Slider("param "+param.Name, column.Top(b.rowHeight(20)), param.Value, param.Min, param.Max, ui.Step(param.Min, param.Max))
		if column.Top(4); value != param.Value {
			b.try(b.sim.SetParam(param.Name, value))
		}
	}
}

func (b *Workbench) enterParam(name, typed string) {
	if value, err := strconv.ParseFloat(strings.TrimSpace(typed), 64); err == nil {
		b.try(b.sim.SetParam(name, value))
	} else {
		b.try(fmt.Errorf("%s takes a number, such as 2.5, and not %q", name, typed))
	}
}

func exactly(value float64) string { return strconv.FormatFloat(value, 'g', 6, 64) }

func (b *Workbench) drawWatches(column *ui.Area) {
	k := &b.kit
	if len(b.world.Scene.Watches) > 0 {
		k.Section(column, "Watches")
	}
	for i, text := range b.watchTexts() {
		watch := b.world.Scene.Watches[i]
		row := ui.Area{Rect: column.Top(20)}
		k.Text(row.Right(min(k.Measure(text, ui.Strong), 160)), text, ui.Strong, ui.Bright, ui.Right)
		k.Text(row.Rect, watch.Name, ui.Body, ui.Bright, ui.Left)
		if plot := (ui.Area{Rect: column.Top(44)}); k.Shows(plot.Rect) {
			scale := ui.Area{Rect: plot.Right(36)}
			if low, high := k.Plot(plot.Rect, b.history.watches[watch.Name].upTo(b.world.Tick), draw.Series(i).Shade(0.15)); low < high {
				k.Text(scale.Top(14), picture.Number(high), draw.Font{Size: 11}, ui.Dim, ui.Right)
				k.Text(scale.Bottom(14), picture.Number(low), draw.Font{Size: 11}, ui.Dim, ui.Right)
			}
		}
		column.Top(6)
	}
}

func (b *Workbench) drawLayers(column *ui.Area) {
	b.kit.Section(column, "Show")
	var row geom.Rect
	for i, l := range [...]struct {
		label string
		layer picture.Layers
	}{
		{"Labels", picture.Labels}, {"Need bars", picture.Bars}, {"Velocity", picture.Velocity},
		{"Forces", picture.Forces}, {"Neighbours", picture.Neighbours}, {"Sight", picture.Sight},
	} {
		if i%2 == 0 {
			row = column.Top(b.rowHeight(24))
		}
		b.layerToggle(ui.Column(row, i%2, 2, 6), l.label, l.layer)
	}
}

func (b *Workbench) layerToggle(r geom.Rect, label string, layer picture.Layers) {
	if on := b.layers&layer != 0; b.kit.Toggle(r, label, &on) {
		b.layers ^= layer
	}
}
