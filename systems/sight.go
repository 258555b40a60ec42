package systems

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/space"
)

// maxSighted is how many NPCs of each kind one NPC takes note of in a tick, nearest first.
const maxSighted = 32

// sight records what NPCs see, for those that have a memory or a delay. The others just look when asked.
// It looks only for the kinds that the NPC's script asks about.
//
// It reads Position and Heading, and writes Senses.
type sight struct{ job core.Job }

func newSight(w *core.World) *sight {
	return &sight{core.Job{For: func(t *ecs.Table) bool { return w.Scene.KindOf(t).Remembers() }, Run: look, Grain: heavyGrain}}
}

func (s *sight) Update(w *core.World) error { return w.Each(&s.job) }

func look(a *agent.Context, from, to int) {
	for row := from; row < to; row++ {
		a.Bind(row)
		senses := &a.Table.Senses[row]
		glimpse(a, senses)
		takeIn(a.Now, senses)
		lasts := a.After(a.Kind.Senses.Memory.Number(&a.Env)) - a.Now
		senses.Seen = slices.DeleteFunc(senses.Seen, func(s ecs.Sighting) bool { return a.Now-s.Tick > lasts })
	}
}

func glimpse(a *agent.Context, senses *ecs.Senses) {
	due, reach := a.After(a.Measure(a.Kind.Senses.Delay)), a.Kind.Senses.Range.Number(&a.Env)
	var room [maxSighted]space.Hit
	for _, k := range a.Scene.Kinds {
		if !a.Kind.Reads[k.Index].Sight {
			continue
		}
		c, self := a.Previous.Of(k), space.Nobody
		if k == a.Kind {
			self = a.Previous.Row(a.ID())
		}
		visible := func(row int) bool { return a.Ask.Sees(c.Position[row]) }
		for _, hit := range c.Index.KNearestWhere(a.Position(), self, reach, room[:], visible) {
			senses.Coming = append(senses.Coming, ecs.Sighting{ID: c.Identity[hit.Index].ID, Tick: due, At: c.Position[hit.Index]})
		}
	}
}

// takeIn moves the sightings that are due to those that the NPC knows of.
func takeIn(now int32, senses *ecs.Senses) {
	waiting := senses.Coming[:0]
	for _, s := range senses.Coming {
		if s.Tick > now {
			waiting = append(waiting, s)
			continue
		}
		i, known := slices.BinarySearchFunc(senses.Seen, s.ID, func(old ecs.Sighting, id ecs.ID) int { return cmp.Compare(old.ID, id) })
		if known {
			senses.Seen[i] = s
		} else {
			senses.Seen = slices.Insert(senses.Seen, i, s)
		}
	}
	senses.Coming = waiting
}
