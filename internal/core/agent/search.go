package agent

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// search is one question about a group, asked by its [model.Query].
type search struct {
	q    Questions
	g    *model.Group
	from Viewpoint
	// reach is from.Reach, or less if the query knows better.
	reach float64
	// inside is whether the candidates being visited are all so near that the query's Near stands for its Rest.
	inside bool
	// own is whether from is the asker's own, and planned whether the query is followed.
	own, planned bool
	work         *Work
	// subset, if not nil, is for those who ask as this NPC does, and shared is whether it has been built.
	subset *subset
	shared bool
	// whole is the source that is in use, unless that is a part of the subset.
	whole candidates

	// guess is about how far off the member to be picked is, or 0.
	guess float64
	// best is the member picked so far. It is at bestAt, and bestDist2 is its squared distance if it was searched for.
	best      choice
	bestAt    geom.Vec
	bestDist2 float64
}

// Work counts what the questions about one group have cost.
type Work struct {
	// Asked counts searches, and Tested the candidates that they and the subsets have looked at.
	Asked, Tested int64
}

// plans reports whether queries may be followed. While a brain imagines changes to others, the copy does not tell how those are.
func (q Questions) plans() bool { return !q.tuning.NoShortcuts && !q.asker.SupposesOthers() }

// padded allows for rounding, between a distance and its square.
func padded(reach float64) float64 { return reach * (1 + 1e-12) }

func (s *search) begin(q Questions, g *model.Group, from Viewpoint) {
	s.q, s.g, s.from, s.reach, s.work = q, g, from, from.Reach, &q.Worker.Work[g.Query.Index]
	s.work.Asked++
	if q.Table == nil {
		return
	}
	s.own, s.planned = from.Except == q.ID().Value() && from.At == q.Position(), q.plans() && (g.Query.Assumes == nil || q.meetsAll(g))
	if !s.planned || g.Where == nil && g.By == nil {
		return
	}
	if g.Query.Reach != nil {
		bound := g.Query.Reach(&q.Env)
		if !s.own && bound >= 0 {
			bound += q.World.Space.Dist(q.Position(), from.At)
		}
		s.reach = min(s.reach, padded(bound))
	}
	if s.own && g.Query.HasSubsets() {
		s.subset, s.shared = q.subsetOf(g)
	}
}

// belongs tests a candidate that is at a point. With filtered, it is known to pass the query's Filter.
func (s *search) belongs(member expr.Value, at geom.Vec, filtered bool) bool {
	q, query := s.q, &s.g.Query
	if s.work.Tested++; s.subset != nil && !s.shared {
		s.subset.tested.Add(1)
	}
	if !s.planned {
		return q.belongs(member, s.g)
	}
	q.noteLocated(member, at)
	rest := query.Rest
	if s.inside {
		rest = query.Near
	}
	if !filtered && len(query.Filter) > 0 && !q.passes(s.g, member, query.Filter) || len(rest) > 0 && !q.passes(s.g, member, rest) {
		return false
	}
	if query.Sight && ecs.IDOf(member).IsThing() {
		return q.SeesTarget(member)
	}
	return !query.Sight || q.SeesOneOf(nil, at)
}

// isListed reports whether the sources have just the members, the asker aside, within from.Reach.
func (s *search) isListed() bool {
	if len(s.g.Around) > 0 {
		return false
	}
	return s.g.Where == nil || s.shared && s.subset.exact && len(s.g.Query.Rest) == 0 && !s.g.Query.Sight
}

// ranked returns the members in order of `by`, if they are known and distance does not matter.
func (s *search) ranked() []choice {
	if !s.shared || !s.subset.isRanked || !math.IsInf(s.reach, 1) {
		return nil
	}
	return s.subset.ranked
}

// candidates is a group's places, or its NPCs of one kind, or a subset of either.
type candidates struct {
	index     *space.Index
	positions []geom.Vec
	// Either places or, with kind, npcs says who is in each row.
	places []int
	kind   *model.Kind
	npcs   []ecs.Identity
	// removed counts the rows whose id is 0.
	removed int
	// filtered is whether all are known to pass the query's Filter.
	filtered bool
}

func (c *candidates) member(row int) expr.Value {
	if c.kind == nil {
		return expr.RefOf(expr.Place, c.places[row])
	}
	return c.npcs[row].ID.Value()
}

// position returns where a candidate is that the index has found.
func (c *candidates) position(hit space.Hit) geom.Vec {
	if c.kind == nil || c.kind.Thing != nil { // which may lie beyond a seam
		return c.positions[hit.Index]
	}
	return hit.At
}

// sources returns how many lists of candidates a group has: one of places, if it has any, and one for each kind.
func (s *search) sources() int { return min(len(s.q.PlacesIn(s.g)), 1) + len(s.g.Kinds) }

// source returns a list of candidates, which lasts until the next call.
func (s *search) source(i int) *candidates {
	if s.shared {
		return &s.subset.parts[i].candidates
	}
	c := &s.whole
	if len(s.q.PlacesIn(s.g)) > 0 {
		if i--; i < 0 {
			places := s.q.places.Of(s.g)
			c.index, c.positions, c.places, c.kind, c.removed = &places.Index, places.Centers, places.Places, nil, 0
			return c
		}
	}
	c.kind = s.g.Kinds[i]
	copied := s.q.Previous.Of(c.kind)
	c.index, c.positions, c.npcs, c.removed = &copied.Index, copied.Position, copied.Identity, copied.Removed
	return c
}

// exceptIn returns the row of the viewpoint's Except among some candidates, or [space.Nobody].
func (s *search) exceptIn(c *candidates) int {
	if !s.shared {
		return s.q.selfIn(c.kind, s.from)
	}
	row, found := slices.BinarySearchFunc(c.npcs, ecs.IDOf(s.from.Except), func(npc ecs.Identity, id ecs.ID) int { return cmp.Compare(npc.ID, id) })
	if !found {
		return space.Nobody
	}
	return row
}

// eachWithin visits the rows that are within reach, in order.
func (s *search) eachWithin(c *candidates, visit func(row int)) {
	if math.IsInf(s.reach, 1) {
		for row := range c.positions {
			if c.kind == nil || c.npcs[row].ID != 0 {
				visit(row)
			}
		}
		return
	}
	q, base := s.q, len(s.q.rows)
	var farthest2 float64
	q.rows, farthest2 = c.index.WithinAndFarthest(s.from.At, space.Nobody, s.reach, q.rows)
	s.inside = s.planned && s.own && s.g.Query.Inside != nil && padded(math.Sqrt(farthest2)) < s.g.Query.Inside(&q.Env)
	defer func() { q.rows, s.inside = q.rows[:base], false }()
	for _, row := range q.rows[base:] {
		visit(row)
	}
}

// SightReach returns a distance beyond which the NPC sees nobody.
func (q Questions) SightReach() float64 {
	reach := q.Kind.Senses.Range.Number(&q.Env)
	if math.IsNaN(reach) {
		reach = -1
	}
	if !q.Kind.Lags() {
		return reach
	}
	if senses := q.Senses(); senses != nil { // what it takes in now may have moved off since
		for sighting := range slices.Values(senses.Seen) {
			if sighting.Tick == q.Now && q.Roster.Alive(sighting.ID) {
				reach = max(reach, q.World.Space.Dist(q.Position(), q.Locate(sighting.ID.Value())))
			}
		}
	}
	return reach
}
