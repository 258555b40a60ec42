package workbench

import (
	"image"
	"time"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// trip is the journey that the Paths section studies: that of the selected NPC, or else of the first that
// goes somewhere. In a scene where nobody does, it is just two points.
type trip struct {
	npc      ecs.ID
	goal     expr.Value // as the NPC has it
	from, to geom.Vec
	known    bool // whether there are two ends yet

	algorithm int     // in algorithms
	shown     bool    // whether the searched cells are
	shownAt   float64 // when they began to spread

	finder  nav.Finder
	asked   nav.Query // the question that search answers, on the grid at version
	version uint64
	stale   bool // the world has been replaced since
	search  *picture.Search
	took    time.Duration
}

func (b *Workbench) canSearch() bool { return b.world.Grid != nil || b.world.Graph != nil }

// followTrip notes where the NPC was when it set out for its present goal.
func (b *Workbench) followTrip() {
	w, t := b.world, &b.trip
	if !b.canSearch() {
		return
	}
	goes := func(id ecs.ID) bool {
		if !w.Alive(id) {
			return false
		}
		table, row := w.Locate(id)
		return table.Path != nil && table.Path[row].Goal.Type != expr.Nil
	}
	id := t.npc
	if goes(b.selected) {
		id = b.selected
	}
	for first := ecs.ID(1); !w.Alive(id) && first <= min(w.LastID(), fewNPCs); first++ {
		if goes(first) {
			id = first
		}
	}
	if !goes(id) {
		return
	}
	table, row := w.Locate(id)
	if goal := table.Path[row].Goal.Value(); id != t.npc || goal != t.goal {
		t.npc, t.goal, t.from, t.known = id, goal, table.Position[row], true
	}
	if way := table.Path[row].Way; way != nil && len(way.Points) > 0 {
		t.to = way.To
	} else if t.goal.Type() != expr.NPC {
		_ = w.With(id, func(a *agent.Context) { t.to = a.Ask.Locate(t.goal) }) // locating runs no script
	}
}

// goalPlace returns the place that the trip leads to, if it does and the place can be moved.
func (b *Workbench) goalPlace() *ecs.Place {
	if goal := b.trip.goal; goal.Type() == expr.Place && goal.Index() < len(b.world.Places) && !b.world.Places[goal.Index()].Node {
		return b.world.Places[goal.Index()]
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

func (b *Workbench) moveStart(at geom.Vec) {
	t := &b.trip
	if t.from = b.snap(at); !t.known {
		t.to = t.from
	}
	if b.world.Alive(t.npc) {
		b.try(b.sim.MoveNPC(t.npc, t.from))
	} else {
		t.known, t.shown, t.shownAt = true, true, b.now
	}
}

func (b *Workbench) moveGoal(at geom.Vec) {
	t, place := &b.trip, b.goalPlace()
	if t.to = b.snap(at); !t.known { // the first click on a bare map sets the start
		t.from = t.to
	}
	if place == nil || !b.world.Alive(t.npc) {
		t.known, t.shown, t.shownAt = true, true, b.now
		return
	}
	b.try(b.sim.MovePlace(place.Name, t.to))
	table, row := b.world.Locate(t.npc)
	if t.from = table.Position[row]; table.Path[row].Goal.Type == expr.Nil && b.world.Living() == 1 {
		b.walkAgain() // it has ended its trip, and its script would not start another
	}
}

// walkAgain restarts the scene with the terrain and the places as they are, and the NPC where it set out.
func (b *Workbench) walkAgain() {
	before, t := b.world, &b.trip
	if !b.restart() {
		return
	}
	for i, place := range before.Places {
		if place.Center != b.world.Places[i].Center {
			b.try(b.sim.MovePlace(place.Name, place.Center))
		}
	}
	if before.Grid != nil {
		painted := make([][]image.Point, len(before.Grid.Palette()))
		for _, cell := range before.Grid.Edits().Painted {
			painted[cell.Terrain] = append(painted[cell.Terrain], image.Pt(cell.X, cell.Y))
		}
		for terrain, cells := range painted {
			if len(cells) > 0 {
				b.try(b.sim.Paint(terrain, cells...))
			}
		}
	}
	if b.world.Alive(t.npc) && b.world.Living() == 1 {
		b.try(b.sim.MoveNPC(t.npc, t.from))
	}
	b.pace.paused = false
}
