package snapshot

import (
	"maps"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/nav"
)

// ground is a grid's edits, and the things that are obstacles in it. It never changes, so snapshots share one until the grid is edited.
type ground struct {
	edits    nav.Edits
	blockers map[ecs.ID]geom.Vec
}

func (g *ground) size() int {
	if g == nil {
		return 0
	}
	return 24 * (len(g.edits.Painted) + len(g.blockers))
}

// grounds copies the ground of one run. It does nothing if that has no grid.
type grounds struct {
	grid     *nav.Grid
	blockers *state.Blockers
	// latest is what the grid was like at that version.
	latest  *ground
	version uint64
}

func (g *grounds) take() *ground {
	if g.grid != nil && (g.latest == nil || g.version != g.grid.Version()) {
		g.latest, g.version = &ground{g.grid.Edits(), maps.Clone(g.blockers.At)}, g.grid.Version()
	}
	return g.latest
}

// restore is given the last id that has stood for the same thing before the rewind as after it.
func (g *grounds) restore(to *ground, lastSharedThing ecs.ID) {
	if g.grid == nil || to == g.latest && g.version == g.grid.Version() {
		return
	}
	for id, at := range g.blockers.At {
		if was, blocked := to.blockers[id]; !blocked || was != at || id > lastSharedThing {
			g.blockers.Unblock(id)
		}
	}
	for id, at := range to.blockers {
		if _, blocks := g.blockers.At[id]; !blocks {
			_ = g.blockers.Block(id, at) // they have all been in this map together
		}
	}
	_ = g.grid.Restore(to.edits) // which are this map's
	g.latest, g.version = to, g.grid.Version()
}
