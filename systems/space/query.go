package space

import (
	"math"
	"math/bits"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Hit is a member that was found.
type Hit struct {
	Index int     // its position in the slice given to Build
	Dist2 float64 // its squared distance
	// At is where it is, or in a world that wraps, the same point inside the world.
	At geom.Vec
}

func (h Hit) before(other Hit) bool {
	return h.Dist2 < other.Dist2 || h.Dist2 == other.Dist2 && h.Index < other.Index
}

// Nearest returns the member other than self that is nearest to p, or [Nobody].
// Among equals the lowest index wins.
func (x *Index) Nearest(p geom.Vec, self int) int {
	var best [1]Hit
	if x.rank(p, self, math.Inf(1), best[:]) == 0 {
		return Nobody
	}
	return best[0].Index
}

// KNearest fills hits with the members other than self that are nearest to p and within radius,
// nearest first, and returns the part of hits that it filled.
func (x *Index) KNearest(p geom.Vec, self int, radius float64, hits []Hit) []Hit {
	return hits[:x.rank(p, self, radius, hits)]
}

// ranking is the state of a search for the nearest members.
type ranking struct {
	p     geom.Vec
	self  int
	found int
	limit Hit // only what comes before this is of interest
}

func (x *Index) rank(p geom.Vec, self int, radius float64, hits []Hit) int {
	if len(hits) == 0 || radius < 0 {
		return 0
	}
	p = x.world.fold(p)
	var near neighbourhood
	if !x.scan(p, radius, &near) {
		return x.rankInTree(p, self, radius, hits)
	}
	r := ranking{p: p, self: self, limit: Hit{Index: math.MaxInt, Dist2: radius * radius}}
	for _, run := range near.runs[:near.count] {
		x.rankAmong(x.buckets.members[run.from:run.to], false, &r, hits)
	}
	return r.found
}

func (x *Index) rankInTree(p geom.Vec, self int, radius float64, hits []Hit) int {
	r := ranking{p: p, self: self, limit: Hit{Index: math.MaxInt, Dist2: radius * radius}}
	x.rankIn(x.root(), &r, hits)
	if n := x.second(); n != nil {
		x.rankIn(n, &r, hits)
	}
	return r.found
}

func (x *Index) rankIn(n *node, r *ranking, hits []Hit) {
	if n.child != 0 {
		first, second := &x.nodes[n.child], &x.nodes[n.child+1]
		toFirst, toSecond := x.least(first, r.p), x.least(second, r.p)
		if toSecond < toFirst {
			first, second, toFirst, toSecond = second, first, toSecond, toFirst
		}
		if toFirst <= r.limit.Dist2 {
			x.rankIn(first, r, hits)
		}
		if toSecond <= r.limit.Dist2 {
			x.rankIn(second, r, hits)
		}
		return
	}
	x.rankAmong(x.members[n.from:n.to], n.pile() && n.gone == 0, r, hits)
}

func (x *Index) rankAmong(members []member, pile bool, r *ranking, hits []Hit) {
	for _, m := range members {
		hit := Hit{m.index, x.dist2(r.p, m.pos), m.pos}
		if !hit.before(r.limit) {
			if pile {
				return
			}
			continue
		}
		if m.index != r.self {
			r.insert(hits, hit)
		}
	}
}

func (r *ranking) insert(hits []Hit, hit Hit) {
	r.found = min(r.found+1, len(hits))
	i := r.found - 1
	for ; i > 0 && hit.before(hits[i-1]); i-- {
		hits[i] = hits[i-1]
	}
	hits[i] = hit
	if r.found == len(hits) {
		r.limit = hits[r.found-1]
	}
}

// Count returns the number of members other than self that are no farther than radius from p.
func (x *Index) Count(p geom.Vec, self int, radius float64) int {
	if radius < 0 {
		return 0
	}
	p = x.world.fold(p)
	var near neighbourhood
	count := 0
	if x.scan(p, radius, &near) {
		for _, run := range near.runs[:near.count] {
			count += x.countAmong(x.buckets.members[run.from:run.to], p, radius*radius)
		}
	} else if count = x.countIn(x.root(), p, radius*radius); x.second() != nil {
		count += x.countIn(x.second(), p, radius*radius)
	}
	if self != Nobody && x.dist2(p, x.world.fold(x.positions[self])) <= radius*radius {
		count--
	}
	return count
}

func (x *Index) countIn(n *node, p geom.Vec, radius2 float64) int {
	switch {
	case x.least(n, p) > radius2:
		return 0
	case x.most(n, p) <= radius2:
		return int(n.to - n.from - n.gone)
	case n.child != 0:
		return x.countIn(&x.nodes[n.child], p, radius2) + x.countIn(&x.nodes[n.child+1], p, radius2)
	}
	return x.countAmong(x.members[n.from:n.to], p, radius2)
}

func (x *Index) countAmong(members []member, p geom.Vec, radius2 float64) (count int) {
	for _, m := range members {
		count += oneIf(x.dist2(p, m.pos) <= radius2)
	}
	return count
}

// oneIf counts without a branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Any reports whether [Index.Count] is above 0.
func (x *Index) Any(p geom.Vec, self int, radius float64) bool {
	p = x.world.fold(p)
	if b := x.filled(); b.usable && radius >= 0 { // in a crowd, one of those who are stored next to p's cell will do
		at := int(b.starts[b.y.cell(p.Y)*(b.x.last+1)+b.x.cell(p.X)])
		for _, m := range b.members[max(at-1, 0):min(at+3, len(b.members))] {
			if m.pos.Sub(p).Len2() <= radius*radius && m.index != self {
				return true
			}
		}
	}
	return x.Count(p, self, radius) > 0
}

// Within appends to list the members other than self that are no farther than radius from p, lowest index first.
func (x *Index) Within(p geom.Vec, self int, radius float64, list []int) []int {
	list, _ = x.WithinAndFarthest(p, self, radius, list)
	return list
}

// WithinAndFarthest is [Index.Within] that also returns the squared distance of the farthest that it has appended, or 0.
func (x *Index) WithinAndFarthest(p geom.Vec, self int, radius float64, list []int) (_ []int, dist2 float64) {
	if radius < 0 {
		return list, 0
	}
	start := len(list)
	add := func(hit Hit) {
		if hit.Index != self {
			if list = append(list, hit.Index); hit.Dist2 > dist2 {
				dist2 = hit.Dist2
			}
		}
	}
	var near neighbourhood
	if p = x.world.fold(p); x.scan(p, radius, &near) {
		for _, run := range near.runs[:near.count] {
			x.visitAmong(x.buckets.members[run.from:run.to], p, radius, add)
		}
	} else {
		x.visitInTree(p, radius, add)
	}
	sortIndices(list[start:])
	return list, dist2
}

// sortIndices sorts indices that all differ. For many that are close together, setting a bit for each beats comparing them.
func sortIndices(list []int) {
	const fewest, words = 8, 256
	if len(list) < fewest {
		slices.Sort(list)
		return
	}
	used := slices.Max(list)/64 + 1
	if used > min(words, 8*len(list)) {
		slices.Sort(list)
		return
	}
	var set [words]uint64
	for _, i := range list {
		set[i/64] |= 1 << (i % 64)
	}
	list = list[:0]
	for w, word := range set[:used] {
		for ; word != 0; word &= word - 1 {
			list = append(list, w*64+bits.TrailingZeros64(word))
		}
	}
}

func (x *Index) visitInTree(p geom.Vec, radius float64, visit func(Hit)) {
	if x.visitIn(x.root(), p, radius, visit); x.second() != nil {
		x.visitIn(x.second(), p, radius, visit)
	}
}

func (x *Index) visitIn(n *node, p geom.Vec, radius float64, visit func(Hit)) {
	switch {
	case x.least(n, p) > radius*radius:
	case n.child != 0:
		x.visitIn(&x.nodes[n.child], p, radius, visit)
		x.visitIn(&x.nodes[n.child+1], p, radius, visit)
	default:
		x.visitAmong(x.members[n.from:n.to], p, radius, visit)
	}
}

func (x *Index) visitAmong(members []member, p geom.Vec, radius float64, visit func(Hit)) {
	for _, m := range members {
		if dist2 := x.dist2(p, m.pos); dist2 <= radius*radius {
			visit(Hit{m.index, dist2, m.pos})
		}
	}
}

// dist2 has the same bits as the squared length of [World.Offset], given points inside the world.
func (x *Index) dist2(a, b geom.Vec) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	if x.world.Edges == Wrap {
		dx, dy = math.Abs(dx), math.Abs(dy)
		dx, dy = min(dx, x.period.X-dx), min(dy, x.period.Y-dy)
	}
	return float64(dx*dx) + float64(dy*dy)
}

// least returns a lower bound on dist2 from p to the members of n. It is exact for a pile.
func (x *Index) least(n *node, p geom.Vec) float64 {
	dx := gap(n.box.Min.X-p.X, n.box.Max.X-p.X, x.period.X)
	dy := gap(n.box.Min.Y-p.Y, n.box.Max.Y-p.Y, x.period.Y)
	return float64(dx*dx) + float64(dy*dy)
}

// most returns an upper bound on dist2 from p to the members of n. It is exact for a pile.
func (x *Index) most(n *node, p geom.Vec) float64 {
	dx := span(n.box.Min.X-p.X, n.box.Max.X-p.X, x.period.X)
	dy := span(n.box.Min.Y-p.Y, n.box.Max.Y-p.Y, x.period.Y)
	return float64(dx*dx) + float64(dy*dy)
}

// gap returns the least distance from 0 to the interval from low to high, either way round.
func gap(low, high, period float64) float64 {
	return max(min(low, period-high), min(-high, period+low), 0)
}

// span returns at least the greatest distance from 0 to a point of the interval from low to high.
func span(low, high, period float64) float64 {
	return min(max(high, -low), period-max(low, -high))
}
