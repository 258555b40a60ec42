package systems

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// maxSightings is how many sightings all NPCs together may remember or wait for.
const maxSightings = 20_000_000

// sight records what NPCs see, for those that have a memory or a delay. The others just look when asked.
// It looks only for the kinds that the NPC's script asks about.
//
// It reads Position and Heading, and writes Senses.
type sight struct {
	job     core.Job
	scratch []*sightScratch // by worker
	held    atomic.Int64    // the sightings of those who have looked in this tick
}

type sightScratch struct {
	rows      []int
	due, seen []ecs.Sighting
}

func newSight(w *core.World) *sight {
	s := &sight{}
	s.job = core.Job{For: func(t *ecs.Table) bool { return w.Scene.KindOf(t).Remembers() }, Run: s.look, Grain: heavyGrain}
	return s
}

func (s *sight) Update(w *core.World) error {
	for len(s.scratch) < w.Workers() {
		s.scratch = append(s.scratch, &sightScratch{})
	}
	s.held.Store(0)
	return w.Each(&s.job)
}

func (s *sight) look(a *agent.Context, from, to int) {
	scratch, held := s.scratch[a.Worker.Index], 0
	for row := from; row < to; row++ {
		a.Bind(row)
		senses := &a.Table.Senses[row]
		scratch.glimpse(a, senses)
		scratch.takeIn(a.Now, senses)
		lasts := a.After(a.Kind.Senses.Memory.Number(&a.Env)) - a.Now
		senses.Seen = slices.DeleteFunc(senses.Seen, func(s ecs.Sighting) bool { return a.Now-s.Tick > lasts })
		if held += len(senses.Seen) + len(senses.Coming); held > 1<<12 || row == to-1 {
			if s.held.Add(int64(held)) > maxSightings {
				expr.Fail(a.Kind.Senses.Range.Pos, "NPCs pass the limit of %d sightings that they remember or wait for; "+
					"shorten the range, the delay or the memory of their senses", maxSightings)
			}
			held = 0
		}
	}
}

// glimpse notes all whom the bound NPC sees now.
func (s *sightScratch) glimpse(a *agent.Context, senses *ecs.Senses) {
	due, reach := a.After(a.Measure(a.Kind.Senses.Delay)), a.Kind.Senses.Range.Number(&a.Env)
	for _, k := range a.Scene.Kinds {
		if !a.Kind.Reads[k.Index].Sight {
			continue
		}
		c, self := a.Previous.Of(k), space.Nobody
		if k == a.Kind {
			self = a.Previous.Row(a.ID())
		}
		s.rows = c.Index.Within(a.Position(), self, reach, s.rows[:0])
		for _, row := range s.rows {
			if a.Ask.SeesOneOf(k, c.Position[row]) {
				senses.Coming = append(senses.Coming, ecs.Sighting{ID: c.Identity[row].ID, Tick: due, At: c.Position[row]})
			}
		}
	}
}

// takeIn moves the sightings that are due to those that the NPC knows of. Of each NPC it keeps the last.
func (s *sightScratch) takeIn(now int32, senses *ecs.Senses) {
	waiting, due := senses.Coming[:0], s.due[:0]
	for _, sighting := range senses.Coming {
		if sighting.Tick > now {
			waiting = append(waiting, sighting)
		} else {
			due = append(due, sighting)
		}
	}
	senses.Coming, s.due = waiting, due
	slices.SortStableFunc(due, func(a, b ecs.Sighting) int { return cmp.Compare(a.ID, b.ID) })
	old, merged := senses.Seen, s.seen[:0]
	for i, sighting := range due {
		for ; len(old) > 0 && old[0].ID <= sighting.ID; old = old[1:] {
			if old[0].ID < sighting.ID {
				merged = append(merged, old[0])
			}
		}
		if i+1 == len(due) || due[i+1].ID != sighting.ID {
			merged = append(merged, sighting)
		}
	}
	s.seen = append(merged, old...)
	senses.Seen = append(senses.Seen[:0], s.seen...)
}
