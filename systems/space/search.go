package space

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Search is the scratch space for questions that go through members in order. The zero value is ready.
// It is for one goroutine, on which one question may be asked in the middle of another.
type Search struct{ hits []Hit }

// Nearest offers accept the members other than self that are within radius of p, nearest first and among equals by index.
// It returns the first that accept agrees to. So whom accept is asked about does not depend on how the index was built.
func (s *Search) Nearest(x *Index, p geom.Vec, self int, radius float64, accept func(index int) bool) (nearest Hit, found bool) {
	if !(radius >= 0) {
		return nearest, false
	}
	p = x.world.fold(p)
	// Each round lists a larger disc, and offers those who come after the last one offered.
	const maxRounds = 10
	base, last, reach, fresh := len(s.hits), Hit{Dist2: -1}, 0.6*x.filled().height, true
	defer func() { s.hits = s.hits[:base] }() // also if accept panics
	for round := 0; ; round++ {
		if reach >= 0.7*radius || round >= maxRounds {
			reach = radius
		}
		var near neighbourhood
		whole := reach == radius
		switch {
		case x.scan(p, reach, &near):
			s.listScanned(x, &near, p, reach)
		case fresh: // the disc may hold very many, so the nearest few come first
			const few = 8
			s.hits = slices.Grow(s.hits, few)
			count := x.rankInTree(p, self, radius, s.hits[base:base+few], nil)
			if s.hits, fresh, whole = s.hits[:base+count], false, count < few; !whole {
				reach = max(math.Sqrt(s.hits[base+few-1].Dist2), 1e-3)
			}
		default:
			x.visitInTree(p, reach, func(hit Hit) { s.hits = append(s.hits, hit) })
		}
		found = s.offer(base, self, &last, accept)
		if s.hits = s.hits[:base]; found || whole {
			return last, found
		}
		reach *= 2
	}
}

func (s *Search) listScanned(x *Index, near *neighbourhood, p geom.Vec, radius float64) {
	count, limit := len(s.hits), radius*radius
	hits := slices.Grow(s.hits, near.members)[:count+near.members]
	for _, r := range near.runs[:near.count] {
		for _, m := range x.buckets.members[r.from:r.to] {
			hits[count] = Hit{m.index, x.dist2(p, m.pos)}
			step := 0
			if hits[count].Dist2 <= limit {
				step = 1
			}
			count += step
		}
	}
	s.hits = hits[:count]
}

// offer goes through the hits from base on that come after last, which it moves along, until accept agrees to one.
func (s *Search) offer(base, self int, last *Hit, accept func(index int) bool) bool {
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
			if *last = hit; hit.Index != self && accept(hit.Index) {
				return true
			}
		}
	}
	return false
}
