package agent

import (
	"cmp"
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// This file chooses one member of a group.

// Viewpoint is from where a group's member is chosen, and who does not count as one.
type Viewpoint struct {
	At     geom.Vec
	Except expr.Value
	// Reach is how far away a member may be.
	Reach float64
	// nowhere is for a scene's own expressions, to which the first member stands for a group.
	nowhere bool
}

// Viewpoint returns the NPC's own.
func (q Questions) Viewpoint() Viewpoint {
	if q.Table == nil {
		return Viewpoint{nowhere: true, Reach: math.Inf(1)}
	}
	return Viewpoint{At: q.Position(), Except: q.ID().Value(), Reach: math.Inf(1)}
}

// Choice returns the member that a group stands for: what [Questions.Pick] gives from the NPC's own viewpoint.
func (q Questions) Choice(g *model.Group) expr.Value {
	if !g.Query.Stable || q.Table == nil || q.viewDepth > 0 || !q.plans() {
		return q.Pick(g, q.Viewpoint(), nil)
	}
	answer, right := q.answers.Recall(&q.Context.Context, q.Kind, g)
	if answer == nil {
		return q.Pick(g, q.Viewpoint(), nil)
	}
	if !right {
		var s search
		s.begin(q, g, q.Viewpoint())
		s.guess = answer.Distance
		s.pick(nil)
		if answer.Member, answer.At, answer.Distance = s.best.member.Flat(), s.bestAt, s.reach; s.best.member.Truthy() {
			answer.Distance = max(math.Sqrt(s.bestDist2), 1e-9)
		}
	}
	member := answer.Member.Value()
	q.noteLocated(member, answer.At)
	return member
}

// choice is the best member so far. Its rank is its `by`, or its squared distance.
type choice struct {
	member expr.Value
	rank   float64
}

func (q Questions) compareChoices(a, b choice, from geom.Vec) int {
	if order := cmp.Compare(a.rank, b.rank); order != 0 {
		return order
	}
	return q.compareTied(a.member, b.member, from)
}

// Pick returns the member of a group with the least `by`, or the nearest, among those that accept agrees to. That may be nil.
// Among equals the first place wins, or else the lowest id, or else the nearest point. With no such member it returns false.
func (q Questions) Pick(g *model.Group, from Viewpoint, accept func(member expr.Value) bool) expr.Value {
	var s search
	s.begin(q, g, from)
	s.pick(accept)
	return s.best.member
}

// pick leaves its result in s.best.
func (s *search) pick(accept func(member expr.Value) bool) {
	q, by := s.q, s.g.By
	if s.best.member = expr.False; s.g.Query.ByDistance && s.own {
		by = nil
	}
	if ranked := s.ranked(); ranked != nil {
		for _, c := range ranked {
			if at := q.Locate(c.member); s.admits(c.member, at, true) && (accept == nil || accept(c.member)) {
				s.best, s.bestAt = c, at
				break
			}
		}
		return
	}
	for i := range s.sources() {
		c := s.source(i)
		if by != nil || s.from.nowhere {
			s.eachWithin(c, func(row int) { s.try(c.member(row), c.positions[row], c.filtered, by, accept) })
			continue
		}
		reach := s.reach
		if s.best.member.Truthy() {
			reach = min(reach, padded(math.Sqrt(s.best.rank)))
		}
		hit, found := q.nearest.Nearest(c.index, s.from.At, space.Nobody, reach, s.guess, func(hit space.Hit) bool {
			member := c.member(hit.Index)
			return s.admits(member, c.position(hit), c.filtered) && (accept == nil || accept(member))
		})
		if found {
			s.consider(choice{c.member(hit.Index), hit.Dist2}, c.position(hit), hit.Dist2)
		}
	}
	if len(s.g.Around) > 0 {
		q.eachPoint(s.g, func(p geom.Vec) {
			if q.World.Space.Dist(s.from.At, p) <= s.from.Reach {
				s.try(expr.PointOf(p), p, false, by, accept)
			}
		})
	}
}

// admits reports whether a candidate belongs to the group, and may be chosen.
func (s *search) admits(member expr.Value, at geom.Vec, filtered bool) bool {
	return member != s.from.Except && s.q.Carrier(ecs.IDOf(member)) == 0 && s.belongs(member, at, filtered)
}

// try ranks a candidate by `by`, or if that is nil by distance, and keeps it if it is the best so far.
func (s *search) try(member expr.Value, at geom.Vec, filtered bool, by *expr.Expr, accept func(member expr.Value) bool) {
	dist2 := s.q.World.Space.Offset(s.from.At, at).Len2()
	rank := dist2
	if s.from.nowhere {
		rank = 0
	}
	if by == nil && s.best.member.Truthy() && rank > s.best.rank || !s.admits(member, at, filtered) || accept != nil && !accept(member) {
		return
	}
	if by != nil {
		rank = s.q.about(s.g, member, by).Number()
	}
	s.consider(choice{member, rank}, at, dist2)
}

func (s *search) consider(c choice, at geom.Vec, dist2 float64) {
	if !s.best.member.Truthy() || s.q.compareChoices(c, s.best, s.from.At) < 0 {
		s.best, s.bestAt, s.bestDist2 = c, at, dist2
	}
}

// IsAtAny reports whether a chosen target is at any other member of a group, by the usual nearness.
func (q Questions) IsAtAny(who expr.Value, g *model.Group) (found bool) {
	var s search
	s.begin(q, g, Viewpoint{At: q.Locate(who), Except: who, Reach: q.touchReach(who, g)})
	isAt := func(member expr.Value, at geom.Vec, filtered bool) bool {
		return member != who && q.IsNear(who, member, -1) && s.belongs(member, at, filtered)
	}
	for i := 0; i < s.sources() && !found; i++ {
		c := s.source(i)
		_, found = q.nearest.Nearest(c.index, s.from.At, space.Nobody, s.reach, 0, func(hit space.Hit) bool {
			return isAt(c.member(hit.Index), c.position(hit), c.filtered)
		})
	}
	if !found {
		q.eachPoint(g, func(p geom.Vec) { found = found || isAt(expr.PointOf(p), p, false) })
	}
	return found
}

// TouchReach returns a distance beyond which the NPC is at no member of a group.
func (q Questions) TouchReach(g *model.Group) float64 { return q.touchReach(q.ID().Value(), g) }

func (q Questions) touchReach(who expr.Value, g *model.Group) float64 {
	reach := 0.0
	if g.HasPlaces() {
		reach = q.places.Of(g).Extent
	}
	if len(g.Kinds)+len(g.Around) > 0 {
		own, widest := q.RadiusOf(who), 0.0
		if id := ecs.IDOf(who); id.IsThing() {
			own = q.extent(q.KindOf(id), own)
		}
		for _, k := range g.Kinds {
			widest = max(widest, q.extent(k, q.widest(k)))
		}
		reach = max(reach, own+widest+Touching)
	}
	return padded(reach)
}

// about evaluates a group's `where` or `by`, with `it` standing for a member.
func (q Questions) about(g *model.Group, member expr.Value, x *expr.Expr) expr.Value {
	q.enterGroup(x.Pos)
	outer, outerLocal := q.Locals[0], q.Locals[g.Local]
	q.Locals[0], q.Locals[g.Local] = member, member
	v := x.Value(&q.Env)
	q.Locals[0], q.Locals[g.Local] = outer, outerLocal
	q.groupDepth--
	return v
}

// enterGroup raises groupDepth, which the caller lowers again.
func (q Questions) enterGroup(at expr.Pos) {
	if q.groupDepth++; q.groupDepth > maxReadDepth {
		expr.Fail(at, "this group depends on itself")
	}
}

// passes reports whether one or more of a group's conditions all hold for a candidate.
func (q Questions) passes(g *model.Group, member expr.Value, conditions []*expr.Expr) bool {
	q.enterGroup(conditions[0].Pos)
	outer, outerLocal := q.Locals[0], q.Locals[g.Local]
	q.Locals[0], q.Locals[g.Local] = member, member
	holds := expr.AllHold(&q.Env, conditions)
	q.Locals[0], q.Locals[g.Local] = outer, outerLocal
	q.groupDepth--
	return holds
}

func (q Questions) belongs(member expr.Value, g *model.Group) bool {
	return g.Where == nil || q.about(g, member, g.Where).Truthy()
}

// IsMember reports whether a place, a point or a living NPC belongs to a group.
func (q Questions) IsMember(member, group expr.Value) bool {
	g := q.Scene.Groups[group.Index()]
	return q.Env.Current(member).Truthy() && (member.Type() != expr.Point || q.ListsPoint(g, member.Point())) && q.belongs(member, g)
}
