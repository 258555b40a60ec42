package agent

import (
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
	// own is whether from is the asker's own, and planned whether the query is followed.
	own, planned bool
	work         *Work
	// subset, if not nil, is for those who ask as this NPC does.
	subset *subset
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
	s.own, s.planned = from.Except == q.ID().Value() && from.At == q.Position(), q.plans()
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
	if s.own && (len(g.Query.Filter) > 0 || g.Query.SharedRank) {
		s.subset = q.subsetOf(g)
	}
}

// belongs tests a candidate. With filtered, it is known to pass the query's Filter.
func (s *search) belongs(member expr.Value, filtered bool) bool {
	if s.work.Tested++; s.subset != nil {
		s.subset.tested++
	}
	if !s.planned {
		return s.q.belongs(member, s.g)
	}
	return (filtered || s.q.passes(s.g, member, s.g.Query.Filter)) && s.q.passes(s.g, member, s.g.Query.Rest)
}

// isListed reports whether the sources have just the members, the asker aside, within from.Reach.
func (s *search) isListed() bool {
	if len(s.g.Around) > 0 {
		return false
	}
	return s.g.Where == nil || s.subset != nil && s.subset.exact && len(s.g.Query.Rest) == 0
}

// ranked returns the members in order of `by`, if they are known and distance does not matter.
func (s *search) ranked() []choice {
	if s.subset == nil || !s.subset.isRanked || !math.IsInf(s.reach, 1) {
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
	// removed counts the rows whose id is 0, and self is the row of the viewpoint's Except, or [space.Nobody].
	removed, self int
	// filtered is whether all are known to pass the query's Filter.
	filtered bool
}

func (c *candidates) member(row int) expr.Value {
	if c.kind == nil {
		return expr.RefOf(expr.Place, c.places[row])
	}
	return c.npcs[row].ID.Value()
}

// sources returns how many lists of candidates a group has: one of places, if it has any, and one for each kind.
func (s *search) sources() int { return min(len(s.g.Places), 1) + len(s.g.Kinds) }

func (s *search) source(i int) candidates {
	if s.subset != nil && s.subset.built {
		return s.subset.source(i, s.q.ID())
	}
	if len(s.g.Places) > 0 {
		if i--; i < 0 {
			places := s.q.places.Of(s.g)
			return candidates{index: &places.Index, positions: places.Centers, places: s.g.Places, self: space.Nobody}
		}
	}
	k := s.g.Kinds[i]
	c := s.q.Previous.Of(k)
	return candidates{index: &c.Index, positions: c.Position, kind: k, npcs: c.Identity, removed: c.Removed, self: s.q.selfIn(k, s.from)}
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
	q.rows = c.index.Within(s.from.At, c.self, s.reach, q.rows)
	defer func() { q.rows = q.rows[:base] }()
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
	if senses := q.Senses(); senses != nil && q.Kind.Lags() { // what it takes in now may have moved off since
		for sighting := range slices.Values(senses.Seen) {
			if sighting.Tick == q.Now && q.Roster.Alive(sighting.ID) {
				reach = max(reach, q.World.Space.Dist(q.Position(), q.Locate(sighting.ID.Value())))
			}
		}
	}
	return reach
}
