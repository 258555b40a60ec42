package workbench

import (
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// edits is how the level on show differs from its files.
type edits struct {
	moved   []ecs.Place
	painted map[int][]image.Point // by terrain
}

func (b *Workbench) currentEdits() edits {
	e := edits{painted: map[int][]image.Point{}}
	for i, written := range b.scene.Places {
		if place := b.world.Places[i]; place.Center != written.Center() {
			e.moved = append(e.moved, *place)
		}
	}
	if grid := b.world.Grid; grid != nil {
		for _, cell := range grid.Edits().Painted {
			e.painted[cell.Terrain] = append(e.painted[cell.Terrain], image.Pt(cell.X, cell.Y))
		}
	}
	return e
}

func (b *Workbench) applyEdits(e edits) {
	for _, place := range e.moved {
		b.try(b.sim.MovePlace(place.Name, place.Center))
	}
	for _, terrain := range slices.Sorted(maps.Keys(e.painted)) {
		b.try(b.sim.Paint(terrain, e.painted[terrain]...))
	}
}

// String names what was edited, and is "" if nothing was.
func (e edits) String() string {
	var parts []string
	if len(e.painted) > 0 {
		parts = append(parts, "the painted terrain")
	}
	if len(e.moved) == 1 {
		parts = append(parts, "the move of "+e.moved[0].Name)
	} else if len(e.moved) > 1 {
		parts = append(parts, "the moves of "+count(len(e.moved), "place"))
	}
	return strings.Join(parts, " and ")
}

// restartFromFiles restarts, and offers to make again the edits that this has undone.
func (b *Workbench) restartFromFiles() {
	e := b.currentEdits()
	if !b.restart() {
		return
	}
	if b.trip.start = nil; e.String() != "" {
		const seconds = 15
		b.notice = notice{"Restart has undone " + e.String(), ui.Warning, b.now + seconds, "Bring back", func() { b.applyEdits(e) }}
	}
}

// walkAgain restarts with the terrain and the places as they are. The scene's only NPC starts at a point or,
// if that is nil, where the scene has it, on the same place if that has been moved.
func (b *Workbench) walkAgain(start *geom.Vec) {
	e := b.currentEdits()
	if !b.restart() || !b.world.Alive(1) {
		return
	}
	table, row := b.world.Locate(1)
	for _, place := range b.world.Places {
		if start == nil && place.Center == table.Position[row] {
			start = &place.Center // which the edits may move
		}
	}
	if b.applyEdits(e); start != nil {
		b.try(b.sim.MoveNPC(1, *start))
	}
	b.pace.paused = false
}
