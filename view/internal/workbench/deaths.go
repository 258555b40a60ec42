package workbench

import (
	"fmt"
	"slices"
	"sort"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

const (
	// shownDeaths is how many of the latest deaths are marked on the map and listed.
	shownDeaths = 8
	// graveReach is the radius of a mark, in points.
	graveReach = 9
)

// death is where and why an NPC died.
type death struct {
	tick        int32
	name, cause string
	at          geom.Vec
}

func (h *history) deathsBy(tick int32) []death {
	return h.deaths[:sort.Search(len(h.deaths), func(i int) bool { return h.deaths[i].tick > tick })]
}

// noteDeath keeps the death of an NPC. One that was spawned and has no brain, such as an arrow, is left out.
func (b *Workbench) noteDeath(e ecs.Event) {
	h, d := &b.history, death{e.Tick, b.world.Name(e.NPC), "", e.At}
	if len(e.Why) > 0 {
		d.cause = e.Why[0].Headline()
	}
	kind := b.world.Origin(e.NPC).Kind
	if origin, _ := b.world.Birth(e.NPC); e.NPC.IsThing() || origin == kind.SpawnOrigin && kind.Brain.Root == nil {
		return
	}
	if !slices.Contains(h.deaths, d) { // as it does in a replay
		h.deaths = slices.Insert(h.deaths, len(h.deathsBy(d.tick)), d)
		h.deaths = h.deaths[max(len(h.deaths)-4*crowd, 0):]
	}
	if !b.timeline.seeking() && !b.overGame && (b.world.Living() < fewNPCs || e.NPC == b.selected) {
		b.tell(d.name + " " + b.describe(d))
	}
}

func (b *Workbench) describe(d death) string {
	if d.cause == "" {
		return "died at " + b.timeOf(d.tick)
	}
	return "died at " + b.timeOf(d.tick) + ": " + d.cause
}

// latestDeaths returns those that are shown, the latest last.
func (b *Workbench) latestDeaths() []death {
	deaths := b.history.deathsBy(b.world.Tick)
	return deaths[max(len(deaths)-shownDeaths, 0):]
}

// graveAt returns the dead NPC that is marked at a point of the world, or 0.
func (b *Workbench) graveAt(at geom.Vec) ecs.ID {
	for _, d := range slices.Backward(b.latestDeaths()) {
		if d.at.Dist(at)*b.camera.Zoom <= graveReach+3 {
			return b.world.Find(d.name)
		}
	}
	return 0
}

var grave = &draw.Figure{Sketch: func(l *draw.List, tint draw.Color) {
	l.Rect(geom.R(-32, -44, 64, 84), 26, draw.Style{Fill: tint, Stroke: draw.Ink, Width: 6})
	l.Rect(geom.R(-44, 26, 88, 18), 4, draw.Style{Fill: tint.Shade(-0.2), Stroke: draw.Ink, Width: 6})
	l.Line(draw.Style{Stroke: draw.Ink, Width: 7}, geom.V(0, -26), geom.V(0, 12))
	l.Line(draw.Style{Stroke: draw.Ink, Width: 7}, geom.V(-14, -12), geom.V(14, -12))
}}

func (b *Workbench) drawGraves() {
	for _, d := range b.latestDeaths() {
		tint := draw.Color(0xc9ced6ff)
		if b.selected != 0 && d.name == b.world.Name(b.selected) {
			tint = ui.Warning
		}
		b.list.Stamp(grave, d.at, geom.Vec{}, graveReach/b.camera.Zoom, tint)
	}
}

// drawDeaths lists the latest deaths. A click on one inspects the NPC.
func (b *Workbench) drawDeaths(column *ui.Area) {
	k, deaths := &b.kit, b.latestDeaths()
	if len(deaths) > 0 {
		k.Section(column, "Last deaths")
	}
	for _, d := range slices.Backward(deaths) {
		row := column.Top(b.rowHeight(20))
		if k.Text(row, d.name, ui.Body, ui.Accent, ui.Left); k.Clicked(fmt.Sprint("death of ", d.name), row) {
			b.later = func() { b.choose(b.world.Find(d.name)) }
		}
		k.Paragraph(column, b.describe(d), ui.Small, ui.Dim, ui.AllLines)
	}
}
