package workbench

import (
	"slices"
	"sort"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// trip is the journey that the Paths section studies: that of the selected NPC, or else of the first that
// goes somewhere. Its legs are in the history, so that they follow a rewind and end with a restart.
type trip struct {
	clicked *ends     // if not nil, two points that are studied instead of any NPC's way
	start   *geom.Vec // where the user has put a scene's only NPC, if anywhere

	algorithm int     // in algorithms
	shown     bool    // whether the searched cells are
	shownAt   float64 // when they began to spread

	finder  nav.Finder
	asked   nav.Query // the question that search answers, on the grid at version
	version uint64
	stale   bool // the world has been replaced since
	search  *picture.Search
	timing  timing
}

type ends struct{ from, to geom.Vec }

// leg is an NPC's way to one goal, from where it was at a tick.
type leg struct {
	tick int32
	npc  ecs.ID
	goal expr.Value // as the NPC has it
	ends
}

func (h *history) legsBy(tick int32) []leg {
	return h.legs[:sort.Search(len(h.legs), func(i int) bool { return h.legs[i].tick > tick })]
}

// leg returns the trip's leg at the present tick. Its NPC is 0 if there is none.
func (b *Workbench) leg() *leg {
	if legs := b.history.legsBy(b.world.Tick); len(legs) > 0 {
		return &legs[len(legs)-1]
	}
	return &leg{}
}

// beginLeg notes that an NPC sets out from where it is now.
func (b *Workbench) beginLeg(id ecs.ID, goal expr.Value) {
	const maxLegs = 1000
	table, row := b.world.Locate(id)
	next := leg{b.world.Tick, id, goal, ends{table.Position[row], b.leg().to}}
	before := b.history.legsBy(b.world.Tick - 1)
	b.history.legs = append(slices.Delete(before, 0, max(len(before)-maxLegs, 0)), next)
}

// tripEnds returns the two points to search between, if there are any yet.
func (b *Workbench) tripEnds() (ends, bool) {
	l, places := b.leg(), b.world.Places
	switch place := b.goalPlace(); {
	case b.trip.clicked != nil:
		return *b.trip.clicked, true
	case place != nil:
		return ends{l.from, place.Center}, true
	case l.npc != 0:
		return l.ends, true
	case len(places) >= 2:
		return ends{places[0].Center, places[len(places)-1].Center}, true
	}
	return ends{}, false
}

func (b *Workbench) canSearch() bool { return b.world.Grid != nil || b.world.Graph != nil }

// isAboutOneTrip reports whether the scene is about one NPC's way.
func (b *Workbench) isAboutOneTrip() bool { return b.canSearch() && b.world.LastID() == 1 }

// goes reports whether an NPC is on its way somewhere.
func (b *Workbench) goes(id ecs.ID) bool {
	if !b.world.Alive(id) {
		return false
	}
	table, row := b.world.Locate(id)
	return table.Path != nil && table.Path[row].Goal.Type != expr.Nil
}

// followTrip begins a leg whenever the NPC has a new goal, and keeps the leg's end on that goal.
func (b *Workbench) followTrip() {
	if !b.canSearch() {
		return
	}
	w, id := b.world, b.leg().npc
	if b.goes(b.selected) {
		id = b.selected
	}
	for first := ecs.ID(1); !w.Alive(id) && first <= min(w.LastID(), fewNPCs); first++ {
		if b.goes(first) {
			id = first
		}
	}
	if !b.goes(id) {
		return
	}
	if b.pointer.tool == inspecting {
		b.trip.clicked = nil
	}
	table, row := w.Locate(id)
	goal := table.Path[row].Goal.Value()
	if l := b.leg(); id != l.npc || goal != l.goal {
		b.beginLeg(id, goal)
	}
	if l, way := b.leg(), table.Path[row].Way; way != nil && len(way.Points) > 0 {
		l.to = way.To
	} else if goal.Type() != expr.NPC {
		_ = w.With(id, func(a *agent.Context) { l.to = a.Ask.Locate(goal) }) // locating runs no script
	}
}

// goalPlace returns the place that the trip leads to, if it does and the place can be moved.
func (b *Workbench) goalPlace() *ecs.Place {
	goal, places := b.leg().goal, b.world.Places
	if b.trip.clicked == nil && goal.Type() == expr.Place && goal.Index() < len(places) && !places[goal.Index()].Node {
		return places[goal.Index()]
	}
	return nil
}

// snap returns the middle of the nearest cell, or the nearest node.
func (b *Workbench) snap(at geom.Vec) geom.Vec {
	if graph := b.world.Graph; graph != nil {
		return graph.Nodes()[graph.Nearest(at)].At
	}
	if grid := b.world.Grid; grid != nil {
		x, y, _ := grid.CellAt(at)
		return grid.Center(x, y)
	}
	return at
}

// traveller returns the trip's NPC if it lives, and otherwise 0. It runs the first tick if need be,
// since until then nobody has a goal.
func (b *Workbench) traveller() ecs.ID {
	if b.world.Tick == 0 && b.world.Living() > 0 {
		b.tick()
	}
	if id := b.leg().npc; b.world.Alive(id) {
		return id
	}
	return 0
}

// searchBetween changes one end of the search, which then follows no NPC. If there were no ends, both start at a point.
func (b *Workbench) searchBetween(at geom.Vec, change func(e *ends)) {
	e, known := b.tripEnds()
	if !known {
		e = ends{at, at}
	}
	change(&e)
	b.trip.clicked, b.trip.shown, b.trip.shownAt = &e, true, b.now
}

func (b *Workbench) moveStart(at geom.Vec) {
	at = b.snap(at)
	if id := b.traveller(); id != 0 && b.trip.clicked == nil {
		b.moveNPC(id, at)
	} else {
		b.searchBetween(at, func(e *ends) { e.from = at })
	}
}

// moveNPC moves an NPC or a thing. If it is the trip's, the trip now starts there.
func (b *Workbench) moveNPC(id ecs.ID, to geom.Vec) {
	if !b.try(b.sim.MoveNPC(id, to)) {
		return
	}
	if l := b.leg(); id == l.npc && b.world.Alive(id) {
		b.beginLeg(id, l.goal)
	}
	if b.isAboutOneTrip() && id == 1 {
		b.trip.start = &to
	}
}

// moveGoal moves the place that the NPC goes to. Where its goal is no such place, it moves only the end of the search.
func (b *Workbench) moveGoal(at geom.Vec) {
	at = b.snap(at)
	id, place := b.traveller(), b.goalPlace()
	if id == 0 || place == nil {
		if id != 0 && b.trip.clicked == nil {
			b.tell("The search now ends there. " + b.world.Name(id) + " goes where its script says")
		}
		b.searchBetween(at, func(e *ends) { e.to = at })
		return
	}
	b.try(b.sim.MovePlace(place.Name, at))
	if b.beginLeg(id, b.leg().goal); !b.goes(id) && b.isAboutOneTrip() { // its script would not start another trip
		b.walkAgain(new(b.leg().from))
	}
}
