package workbench

import (
	"fmt"
	"time"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// algorithms are those to choose from. The textbook's comes first, since its search is the one worth watching.
var algorithms = []struct {
	label string
	nav.Algorithm
}{{"A*", nav.AStar}, {"Dijkstra", nav.Dijkstra}, {"Auto", nav.Auto}}

// updateSearch searches the trip again if anything has changed. On a large map it waits until asked.
func (b *Workbench) updateSearch() {
	const smallMap = 128 * 128
	w, t := b.world, &b.trip
	if !t.known && len(w.Places) >= 2 {
		t.from, t.to, t.known = w.Places[0].Center, w.Places[len(w.Places)-1].Center, true
	}
	if place := b.goalPlace(); place != nil {
		t.to = place.Center
	}
	query, version := nav.Query{From: t.from, To: t.to, Algorithm: algorithms[t.algorithm].Algorithm}, uint64(0)
	if w.Grid != nil {
		version = w.Grid.Version()
		if w.Alive(t.npc) {
			_ = w.With(t.npc, func(a *agent.Context) { query.Radius, query.Within = a.Radius(), agent.Touching }) // else a point will do
		}
	}
	if query == t.asked && version == t.version && !t.stale && t.search != nil {
		return
	}
	t.asked, t.version, t.stale, t.search = query, version, false, nil
	if !t.known || !t.shown && w.Grid != nil && w.Grid.Width()*w.Grid.Height() > smallMap {
		return
	}
	query.Record = true
	t.search = picture.NewSearch(query, w.FindPath(&t.finder, query), w.Graph != nil)
	start := time.Now() // the second time, with the map prepared and nothing recorded
	w.FindPath(&t.finder, t.asked)
	t.took = time.Since(start)
}

// shownSearch returns the search to draw, or nil.
func (b *Workbench) shownSearch() *picture.Search {
	const spreads = 1.2 // seconds
	t := &b.trip
	if !t.shown || !b.canSearch() {
		return nil
	}
	if b.updateSearch(); t.search != nil {
		t.search.Reveal((b.now - t.shownAt) / spreads)
	}
	return t.search
}

func (b *Workbench) drawPaths(column *ui.Area) {
	k, t := &b.kit, &b.trip
	k.Section(column, "Paths")
	row := column.Top(28)
	buttons := 1
	if b.world.LastID() == 1 && t.npc != 0 { // the scene is about one NPC's way
		buttons = 3
		if k.Button(ui.Column(row, 1, buttons, 6), "Walk again", false) {
			b.walkAgain()
		}
		if k.Button(ui.Column(row, 2, buttons, 6), "Next level", false) {
			b.later = b.nextLevel
		}
	}
	if k.Button(ui.Column(row, 0, buttons, 6), "Search", false) {
		t.shown, t.shownAt = true, b.now
	}
	column.Top(6)
	row = column.Top(26)
	for i, a := range algorithms {
		if k.Button(ui.Column(row, i, len(algorithms), 6), a.label, t.algorithm == i) {
			t.algorithm, t.shown, t.shownAt = i, true, b.now
		}
	}
	column.Top(6)
	if b.updateSearch(); t.search != nil {
		line := ui.Area{Rect: column.Rect}
		took := ui.Area{Rect: line.Right(68)}
		k.Text(took.Top(ui.LineHeight(ui.Body)), fmt.Sprintf("%.3f ms", t.took.Seconds()*1000), ui.Strong, ui.Accent, ui.Right)
		k.Paragraph(&line, t.search.Summary(), ui.Body, ui.Bright, 2)
		column.Top(line.Min.Y - column.Min.Y + 2)
	} else if !t.known {
		k.Text(column.Top(20), "Click the map to set a start and a goal.", ui.Body, ui.Dim, ui.Left)
	}
	column.Top(2)
	row = column.Top(24)
	k.Toggle(ui.Column(row, 0, 2, 6), "Searched", &t.shown)
	b.layerToggle(ui.Column(row, 1, 2, 6), "Waypoints", picture.Paths)
	if b.world.Grid != nil {
		b.layerToggle(column.Top(24), "Grid and costs", picture.Grid)
	}
	goal := "the goal"
	if place := b.goalPlace(); place != nil {
		goal = place.Name
	}
	b.toolToggle(column.Top(24), "A click moves "+goal, settingGoal)
	b.toolToggle(column.Top(24), "A click moves the start", settingStart)
}

func (b *Workbench) toolToggle(r geom.Rect, label string, which tool) {
	if on := b.pointer.tool == which; b.kit.Toggle(r, label, &on) {
		if b.pointer.tool = inspecting; on {
			b.pointer.tool = which
		}
	}
}
