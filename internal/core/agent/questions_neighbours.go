package agent

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/space"
)

// Neighbours returns a gathering's sums for the NPC, which last until it gathers again.
// It returns nil if [Questions.CanGather] is false: use [Questions.Gather] then.
func (q Questions) Neighbours(g *model.Gathering) *space.Neighbours {
	radius, ok := q.CanGather(g)
	if !ok {
		return nil
	}
	among := g.Among.Kinds[0]
	flock := q.flocks.Get(g, q.ID(), q.Previous.Of(among), q.World.Space, radius)
	if self := q.selfIn(among, q.Viewpoint()); self != space.Nobody {
		flock.Around(self, &q.neighbours)
	} else {
		flock.At(q.Position(), int(q.ID()), &q.neighbours)
	}
	return &q.neighbours
}

// CanGather returns a gathering's radius, and whether a [space.Flock] can serve it: its neighbours must be one whole kind of NPC.
func (q Questions) CanGather(g *model.Gathering) (radius float64, ok bool) {
	radius = g.Radius.Number(&q.Env)
	return radius, len(g.Among.Kinds) == 1 && q.flocksServe(g.Among, radius)
}

func (q Questions) flocksServe(g *model.Group, radius float64) bool {
	return g.Where == nil && !slices.ContainsFunc(g.Kinds, func(k *model.Kind) bool { return k.Thing != nil }) &&
		radius >= 0 && radius <= min(q.World.Space.Horizon(), ecs.Largest)
}

// NeighboursOfRows sets near to what [Questions.Neighbours] gives for as many rows of the table, from one on.
// It reports false, and does nothing, unless the sums of the whole kind have been prepared in this tick.
func (q Questions) NeighboursOfRows(g *model.Gathering, from int, near []space.Neighbours) bool {
	if _, ok := q.CanGather(g); !ok {
		return false
	}
	flock := q.flocks.Summed(g, q.Previous.Of(g.Among.Kinds[0]), len(near))
	if flock == nil {
		return false
	}
	for i, identity := range q.Table.Identity[from:][:len(near)] {
		flock.Around(q.Previous.Row(identity.ID), &near[i])
	}
	return true
}

// maxNear is how many members of each kind [Questions.Near] yields: as many as a [space.Flock] looks at.
const maxNear = 128

// Near calls visit for up to count (at most 128) of the nearest other NPCs of each of a group's kinds, within a radius.
// Offset leads to the NPC, across the seam if that is nearer.
func (q Questions) Near(g *model.Group, radius float64, count int, visit func(id ecs.ID, offset, velocity geom.Vec)) {
	from := q.Viewpoint()
	var room [maxNear]space.Hit
	for _, k := range g.Kinds {
		c := q.Previous.Of(k)
		hits := room[:min(count, maxNear)]
		if g.Where == nil || len(hits) == 0 {
			hits = c.Index.KNearest(from.At, q.selfIn(k, from), radius, hits)
		} else { // so that whom it tests does not depend on the index
			hits = hits[:0]
			q.nearest.Nearest(&c.Index, from.At, q.selfIn(k, from), radius, 0, func(hit space.Hit) bool {
				if q.belongs(c.Identity[hit.Index].ID.Value(), g) {
					hits = append(hits, hit)
				}
				return len(hits) == min(count, maxNear)
			})
		}
		for _, hit := range hits {
			visit(c.Identity[hit.Index].ID, q.World.Space.Offset(from.At, c.Position[hit.Index]), c.Velocity[hit.Index])
		}
	}
}

// Gather is [Questions.Neighbours] for any group and any radius. It is slower, and where both serve it gives the same bits.
func (q Questions) Gather(g *model.Group, radius, personal float64) *space.Neighbours {
	var sums space.Neighbours
	if q.flocksServe(g, radius) {
		for _, k := range g.Kinds {
			flock := q.flocks.ForRadius(q.Previous.Of(k), q.World.Space, radius)
			self, number := q.selfIn(k, q.Viewpoint()), int(q.ID())
			if self != space.Nobody {
				number = self
			}
			flock.Within(radius, personal, self, q.Position(), number, &q.neighbours)
			sums.Join(&q.neighbours)
		}
	} else {
		q.Near(g, radius, maxNear, func(_ ecs.ID, offset, velocity geom.Vec) { sums.Add(offset, velocity, personal, int(q.ID())) })
	}
	q.neighbours = sums
	return &q.neighbours
}
