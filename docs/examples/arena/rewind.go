package main

import (
	"slices"

	"github.com/terrarium/terrarium"
)

// past is a ring of the moments before the last ticks.
type past struct {
	moments     [180]moment
	next, count int
}

type moment struct {
	sim      terrarium.Snapshot
	progress progress
	actors   []actor
}

// remember is called before each tick.
func (g *game) remember() error {
	p := &g.past
	m := &p.moments[p.next]
	p.next, p.count = (p.next+1)%len(p.moments), min(p.count+1, len(p.moments))
	m.progress, m.actors = g.progress, g.world.appendActors(m.actors[:0])
	m.progress.Crates = slices.Clone(g.Crates)
	return g.sim.SnapshotTo(&m.sim)
}

// rewind takes back so many ticks, or as many as are remembered.
func (g *game) rewind(ticks int) error {
	p := &g.past
	if ticks = min(ticks, p.count); ticks == 0 {
		return nil
	}
	p.next, p.count = (p.next-ticks+len(p.moments))%len(p.moments), p.count-ticks
	m := &p.moments[p.next]
	if err := g.sim.Rewind(&m.sim); err != nil {
		return err
	}
	g.progress, g.world = m.progress, newWorld(m.actors)
	g.look()
	return nil
}
