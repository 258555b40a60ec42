package systems

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/prefetch"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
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
	search space.Search
	lists  slab.Slab[ecs.Sighting]
	// due has the sightings that the NPC takes in now, earliest first.
	due []ecs.Sighting
	_   [64]byte // keeps the next worker's off this one's cache line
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
	limits := &a.Kind.Senses
	alike := limits.Range.Shared() && limits.Delay.Shared() && limits.Memory.Shared()
	var due, since int32
	var reach float64
	for row := from; row < to; row++ {
		const ahead = 4
		if row+ahead < to {
			prefetch.All(a.Table.Senses[row+ahead].Seen)
			prefetch.All(a.Table.Senses[row+ahead].Coming)
		}
		a.Bind(row)
		senses := &a.Table.Senses[row]
		scratch.due = scratch.due[:0]
		if row == from || !alike {
			due, reach = a.After(a.Measure(limits.Delay)), limits.Range.Number(&a.Env)
			since = a.Now - (a.After(limits.Memory.Number(&a.Env)) - a.Now)
		}
		if len(senses.Coming) > 0 {
			scratch.takeDue(a.Now, senses)
		}
		if scratch.glimpse(a, senses, reach, due); len(scratch.due)+len(senses.Seen) > 0 {
			scratch.remember(senses, since)
		}
		if held += len(senses.Seen) + len(senses.Coming); held > 1<<12 || row == to-1 {
			if s.held.Add(int64(held)) > maxSightings {
				panic(a.Kind.Senses.Range.Pos.LimitErrorf("NPCs pass the limit of %d sightings that they remember or wait for; "+
					"shorten the range, the delay or the memory of their senses", maxSightings))
			}
			held = 0
		}
	}
}

// takeDue takes the sightings that the NPC's delay no longer holds back.
func (s *sightScratch) takeDue(now int32, senses *ecs.Senses) {
	waiting := senses.Coming[:0]
	for _, sighting := range senses.Coming {
		if sighting.Tick > now {
			waiting = append(waiting, sighting)
		} else {
			s.due = append(s.due, sighting)
		}
	}
	senses.Coming = waiting
}

// glimpse notes all whom the bound NPC sees now within a range, and learns of in some tick.
func (s *sightScratch) glimpse(a *agent.Context, senses *ecs.Senses, reach float64, due int32) {
	w, at, cone := a.World, a.Position(), a.Ask.Cone()
	cover := cone.Cover(reach)
	for _, k := range a.Kind.Sighted {
		c, first := a.Previous.Of(k), len(s.due)
		hits, inCone := s.search.Within(&c.Index, at.Add(cover.Center), cover.Radius), 0
		for i := range hits { // with no branch on the outcome, which the CPU could not foresee
			hit := &hits[i]
			if k.Thing != nil { // which may lie beyond a seam
				hit.At = c.Position[hit.Index]
			}
			offset := w.Space.Offset(at, hit.At)
			distance := offset.Len()
			hits[inCone].Index, hits[inCone].At = hit.Index, hit.At
			inCone += int(bit(cone.Holds(offset, distance)) & bit(distance <= reach))
		}
		for i := range hits[:inCone] {
			if hit, id := &hits[i], c.Identity[hits[i].Index].ID; id != a.ID() && (w.Grid == nil || a.Ask.HasSightLine(k, hit.At)) {
				s.due = append(s.due, ecs.Sighting{ID: id, Tick: due, At: hit.At})
			}
		}
		if seen := s.due[first:]; due > a.Now && len(seen) > 0 {
			slices.SortFunc(seen, compareSighted)
			senses.Coming, s.due = s.lists.Append(senses.Coming, seen...), s.due[:first]
		}
	}
}

func compareSighted(a, b ecs.Sighting) int { return cmp.Compare(a.ID, b.ID) }

// remember adds the sightings that are due to those that the NPC knows of. Of each NPC it keeps the last, unless that is before a tick.
func (s *sightScratch) remember(senses *ecs.Senses, since int32) {
	if !slices.IsSortedFunc(s.due, compareSighted) {
		slices.SortStableFunc(s.due, compareSighted)
	}
	seen, known, at := senses.Seen, len(senses.Seen), 0
	for i := range s.due {
		next := &s.due[i]
		for at < known && seen[at].ID < next.ID {
			at++
		}
		if at < known && seen[at].ID == next.ID {
			seen[at] = *next
		} else if i+1 == len(s.due) || s.due[i+1].ID != next.ID {
			seen = s.lists.Append(seen, *next)
		}
	}
	if len(seen) > known {
		slices.SortFunc(seen, compareSighted)
	}
	senses.Seen = slices.DeleteFunc(seen, func(s ecs.Sighting) bool { return s.Tick < since })
}
