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

// This file lists and counts the members of a group.

// Members appends the members of a group, in order of id, and then its points in row order. The NPC itself is among them, if it belongs.
func (q Questions) Members(into []expr.Value, group expr.Value) []expr.Value {
	return q.MembersOf(into, q.Scene.Groups[group.Index()])
}

// MembersOf is [Questions.Members] for a group that need have no name.
func (q Questions) MembersOf(into []expr.Value, g *model.Group) []expr.Value {
	start := len(into)
	q.eachMember(g, func(member expr.Value) { into = append(into, member) })
	points := len(into)
	for points > start && into[points-1].Type() == expr.Point {
		points--
	}
	if len(g.Kinds) > 1 {
		slices.SortFunc(into[start:points], expr.Compare)
	}
	slices.SortFunc(into[points:], compareRows)
	return into
}

func (q Questions) eachMember(g *model.Group, visit func(member expr.Value)) {
	var s search
	s.begin(q, g, q.Viewpoint())
	s.eachMember(true, visit)
}

// eachMember visits the places, then each kind's members in order of id, and then the points.
func (s *search) eachMember(withSelf bool, visit func(member expr.Value)) {
	q, self := s.q, s.from.Except
	for i := range s.sources() {
		// The asker is read as it is now, so neither the index nor a subset can tell whether it belongs.
		c := s.source(i)
		due := withSelf && s.isCandidate(c.kind)
		visitSelf := func() {
			if due = false; s.askerBelongs() {
				visit(self)
			}
		}
		s.eachWithin(c, func(row int) {
			member := c.member(row)
			if due && member.Index() > self.Index() {
				visitSelf()
			}
			if member != self && s.belongs(member, c.positions[row], c.filtered) {
				visit(member)
			}
		})
		if due {
			visitSelf()
		}
	}
	q.eachPoint(s.g, func(p geom.Vec) {
		if member := expr.PointOf(p); q.World.Space.Dist(s.from.At, p) <= s.from.Reach && s.belongs(member, p, false) {
			visit(member)
		}
	})
}

func (s *search) askerBelongs() bool { return s.belongs(s.from.Except, s.q.Position(), false) }

// isCandidate reports whether the asker is in the copy of a kind, which may be nil.
func (s *search) isCandidate(k *model.Kind) bool {
	return k != nil && k == s.q.Kind && s.q.Previous.Row(s.q.ID()) != space.Nobody
}

// Count returns the number of a group's members, the NPC itself included.
func (q Questions) Count(g *model.Group) int {
	var s search
	s.begin(q, g, q.Viewpoint())
	return s.count(true)
}

// CountWithin returns the number of a group's other members within a radius of the NPC.
func (q Questions) CountWithin(g *model.Group, radius float64) int {
	var s search
	from := q.Viewpoint()
	from.Reach = radius
	s.begin(q, g, from)
	return s.count(false)
}

func (s *search) count(withSelf bool) (count int) {
	if !s.isListed() {
		s.eachMember(withSelf, func(expr.Value) { count++ })
		return count
	}
	for i := range s.sources() {
		c := s.source(i)
		if self := s.exceptIn(c); !math.IsInf(s.reach, 1) {
			count += c.index.Count(s.from.At, self, s.reach)
		} else if count += len(c.positions) - c.removed; self != space.Nobody {
			count--
		}
		if withSelf && s.isCandidate(c.kind) && s.askerBelongs() {
			count++
		}
	}
	return count
}

// PlacesIn returns the indices of the places that a group lists. The caller must not change them.
func (q Questions) PlacesIn(g *model.Group) []int { return q.places.Listed(g) }

// sizeOf returns how many places, NPCs and things a group lists.
func (q Questions) sizeOf(g *model.Group) int {
	size := len(q.PlacesIn(g))
	for _, k := range g.Kinds {
		c := q.Previous.Of(k)
		size += c.Len() - c.Removed
	}
	return size
}

// selfIn returns the row that does not count in the copy of a kind, which must have been fetched.
func (q Questions) selfIn(k *model.Kind, from Viewpoint) int {
	if id := ecs.IDOf(from.Except); id != 0 && q.KindOf(id) == k {
		return q.Previous.Row(id)
	}
	return space.Nobody
}
