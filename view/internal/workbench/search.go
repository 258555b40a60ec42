package workbench

import (
	"fmt"
	"math"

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
	b.followTrip()
	way, known := b.tripEnds()
	query, version := nav.Query{From: way.from, To: way.to, Algorithm: algorithms[t.algorithm].Algorithm}, uint64(0)
	if w.Grid != nil {
		version = w.Grid.Version()
		if id := b.leg().npc; w.Alive(id) {
			_ = w.With(id, func(a *agent.Context) { query.Radius, query.Within = a.Radius(), agent.Touching }) // else a point will do
		}
	}
	if query == t.asked && version == t.version && !t.stale && t.search != nil {
		return
	}
	t.asked, t.version, t.stale, t.search, t.timing = query, version, false, nil, timing{}
	if !known || !t.shown && w.Grid != nil && w.Grid.Width()*w.Grid.Height() > smallMap {
		return
	}
	query.Record = true
	t.search = picture.NewSearch(query, w.FindPath(&t.finder, query), w.Graph != nil)
}

// drawSearchTime times the search, with the map prepared and nothing recorded, while the figure is in view.
func (b *Workbench) drawSearchTime(r geom.Rect) {
	k, t := &b.kit, &b.trip
	if !k.Shows(r) {
		return
	}
	t.timing.sample(func() { b.world.FindPath(&t.finder, t.asked) })
	ms := t.timing.each.Seconds() * 1000
	decimals := min(max(2-math.Floor(math.Log10(ms)), 0), 4) // three figures
	k.Text(r, fmt.Sprintf("%.*f ms", int(decimals), ms), ui.Strong, ui.Accent, ui.Right)
	k.Tip(r, "The time of one search, measured over "+count(t.timing.runs, "run"))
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
		t.search.NamesEnds = t.clicked != nil || b.world.Living() == 0
	}
	return t.search
}

func (b *Workbench) drawPaths(column *ui.Area) {
	k, t := &b.kit, &b.trip
	k.Section(column, "Paths")
	row := column.Top(b.rowHeight(28))
	buttons := 1
	if b.isAboutOneTrip() {
		buttons = 3
		if k.Button(ui.Column(row, 1, buttons, 6), "Walk again", false) {
			b.walkAgain(t.start)
		}
		if k.Button(ui.Column(row, 2, buttons, 6), "Next level", false) {
			b.later = b.nextLevel
		}
	}
	if k.Button(ui.Column(row, 0, buttons, 6), "Search", false) {
		t.shown, t.shownAt = true, b.now
	}
	column.Top(6)
	row = column.Top(b.rowHeight(26))
	for i, a := range algorithms {
		if k.Button(ui.Column(row, i, len(algorithms), 6), a.label, t.algorithm == i) {
			t.algorithm, t.shown, t.shownAt = i, true, b.now
		}
	}
	column.Top(6)
	if b.updateSearch(); t.search != nil {
		column.Split(column.Size().X-72, func(summary, took *ui.Area) {
			k.Paragraph(summary, t.search.Summary(), ui.Body, ui.Bright, ui.AllLines)
			b.drawSearchTime(took.Top(ui.LineHeight(ui.Body)))
		})
		column.Top(2)
	} else if _, known := b.tripEnds(); !known {
		k.Text(column.Top(20), "Set a start and a goal on the map.", ui.Body, ui.Dim, ui.Left)
	}
	column.Top(2)
	row = column.Top(b.rowHeight(24))
	k.Toggle(ui.Column(row, 0, 2, 6), "Searched", &t.shown)
	b.layerToggle(ui.Column(row, 1, 2, 6), "Waypoints", picture.Paths)
	if b.world.Grid != nil {
		b.layerToggle(column.Top(b.rowHeight(24)), "Grid and costs", picture.Grid)
	}
	goal := "the goal"
	if place := b.goalPlace(); place != nil {
		goal = place.Name
	}
	b.toolToggle(column.Top(b.rowHeight(24)), "A "+b.clickWord()+" moves "+goal, settingGoal)
	b.toolToggle(column.Top(b.rowHeight(24)), "A "+b.clickWord()+" moves the start", settingStart)
}

func (b *Workbench) toolToggle(r geom.Rect, label string, which tool) {
	if on := b.pointer.tool == which; b.kit.Toggle(r, label, &on) {
		if b.pointer.tool = inspecting; on {
			b.pointer.tool = which
		}
	}
}
