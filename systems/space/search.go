package space

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Search is the scratch space for questions that go through members in order. The zero value is ready.
// It is for one goroutine, on which one question may be asked in the middle of another.
type Search struct{ hits []Hit }

// Nearest offers accept the members other than self that are within radius of p, nearest first and among equals by index.
// It returns the first that accept agrees to. So whom accept is asked about does not depend on how the index was built.
//
// Guess is about how far off that one is, such as in the last tick, or 0. It changes only the speed.
func (s *Search) Nearest(x *Index, p geom.Vec, self int, radius, guess float64, accept func(Hit) bool) (nearest Hit, found bool) {
	if !(radius >= 0) {
		return nearest, false
	}
	p = x.world.fold(p)
	// Each round lists a larger disc, and offers those who come after the last one offered.
	const maxRounds = 10
	base, last, usual, fresh := len(s.hits), Hit{Dist2: -1}, 0.6*x.filled().height, true
	reach := usual
	if guess > 0 {
		reach = float64(1.1*guess) + float64(usual/16)
	}
	defer func() { s.hits = s.hits[:base] }() // also if accept panics
	for round := 0; ; round++ {
		if reach >= 0.7*radius || round >= maxRounds {
			reach = radius
		}
		whole := reach == radius
		switch {
		case s.list(x, p, reach):
		case fresh: // the disc may hold very many, so the nearest few come first
			const few = 8
			s.hits = slices.Grow(s.hits, few)
			count := x.rankInTree(p, self, radius, s.hits[base:base+few])
			if s.hits, fresh, whole = s.hits[:base+count], false, count < few; !whole {
				reach = max(math.Sqrt(s.hits[base+few-1].Dist2), 1e-3)
			}
		default:
			s.listInTree(x, p, reach)
		}
		found = s.offer(base, self, &last, accept)
		if s.hits = s.hits[:base]; found || whole {
			return last, found
		}
		reach = max(2*reach, usual)
	}
}

// Within returns the members that are no farther than radius from p, in no certain order. The list lasts until the next question.
func (s *Search) Within(x *Index, p geom.Vec, radius float64) []Hit {
	base := len(s.hits)
	if p = x.world.fold(p); radius >= 0 && !s.list(x, p, radius) {
		s.listInTree(x, p, radius)
	}
	hits := s.hits[base:]
	s.hits = s.hits[:base]
	return hits
}

// KNearest gives what [Index.KNearest] does. It is faster with a good guess of how far off the last hit is; see [Search.Nearest].
func (s *Search) KNearest(x *Index, p geom.Vec, self int, radius, guess float64, hits []Hit) []Hit {
	const maxRanked = 40
	base, reach, folded := len(s.hits), float64(1.08*guess), x.world.fold(p)
	for round := 0; guess > 0 && round < 3; round, reach = round+1, 1.4*reach {
		if reach > radius {
			reach = radius
		}
		scanned := radius >= 0 && s.list(x, folded, reach)
		listed := s.hits[base:]
		if s.hits = s.hits[:base]; !scanned || len(listed) > maxRanked {
			break
		}
		if len(listed) > len(hits) || reach == radius {
			return sortInto(hits, listed, self)
		}
	}
	return x.KNearest(p, self, radius, hits)
}

// sortInto fills sorted with the first of some hits in order, self aside, and returns the part that it filled. It finds each
// one's place by counting those before it. For a few that is the fastest way, since it leaves the CPU no branch to guess.
func sortInto(sorted, hits []Hit, self int) []Hit {
	if i := slices.IndexFunc(hits, func(hit Hit) bool { return hit.Index == self }); i >= 0 {
		hits[i], hits = hits[len(hits)-1], hits[:len(hits)-1]
	}
	for i := range hits {
		// Squares are in the order of their bits, so one subtraction of 128 bits compares two hits.
		dist2, index, place := math.Float64bits(hits[i].Dist2), uint64(hits[i].Index), uint64(0)
		for j := range hits {
			_, borrow := bits.Sub64(uint64(hits[j].Index), index, 0)
			_, borrow = bits.Sub64(math.Float64bits(hits[j].Dist2), dist2, borrow)
			place, _ = bits.Add64(place, 0, borrow)
		}
		if place < uint64(len(sorted)) {
			sorted[place] = hits[i]
		}
	}
	return sorted[:min(len(sorted), len(hits))]
}

// list appends the members within a radius of a folded point, unless that is too many to scan, and reports whether it has.
func (s *Search) list(x *Index, p geom.Vec, radius float64) bool {
	var near neighbourhood
	if !x.scan(p, radius, &near) {
		return false
	}
	count, limit := len(s.hits), radius*radius
	if cap(s.hits) < count+near.members {
		s.hits = slices.Grow(s.hits, maxScanned)
	}
	hits := s.hits[:count+near.members]
	for _, r := range near.runs[:near.count] {
		for _, m := range x.buckets.members[r.from:r.to] {
			dist2 := m.pos.Sub(p).Len2()
			if near.seam {
				dist2 = x.dist2(p, m.pos)
			}
			hits[count] = Hit{m.index, dist2, m.pos}
			count += oneIf(dist2 <= limit)
		}
	}
	s.hits = s.hits[:count]
	return true
}

func (s *Search) listInTree(x *Index, p geom.Vec, radius float64) {
	x.visitInTree(p, radius, func(hit Hit) { s.hits = append(s.hits, hit) })
}

// offer goes through the hits from base on that come after last, which it moves along, until accept agrees to one.
func (s *Search) offer(base, self int, last *Hit, accept func(Hit) bool) bool {
	hits := s.hits[base:] // it stays valid if accept makes s.hits grow
	const few = 24
	sorted := len(hits) > few
	for i := range hits {
		if sorted && i == 2 { // often one of the first two will do
			slices.SortFunc(hits[i:], func(a, b Hit) int { return cmp.Or(cmp.Compare(a.Dist2, b.Dist2), a.Index-b.Index) })
		} else if !sorted || i < 2 {
			first := i
			for j := i + 1; j < len(hits); j++ {
				if hits[j].before(hits[first]) {
					first = j
				}
			}
			hits[i], hits[first] = hits[first], hits[i]
		}
		if hit := hits[i]; last.before(hit) {
			if *last = hit; hit.Index != self && accept(hit) {
				return true
			}
		}
	}
	return false
}
