package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/prefetch"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// A body keeps a list of a few more neighbours than it needs, and searches again only once somebody else may have come nearer
// than those. The lists change no result, and are not saved.

// listed is how many bodies a list holds.
const listed = steer.CrowdSize + 5

// neighbourList is the bodies of one size that were nearest to a body when it searched, in the order that they last stood in.
type neighbourList struct {
	bodies [listed]int32
	count  int32
	// All other bodies were at least span from the point from, when the crowd had that drift and epoch.
	from        geom.Vec
	span, drift float64
	epoch       int32
}

// nearby is the bodies that are nearest to one now.
type nearby struct {
	bodies [2 * steer.CrowdSize]int32
	count  int
	// A step of up to longest meets nobody else.
	longest float64
}

// followMoves adds the longest step since the last tick to the drift, which so bounds how far any body has moved.
// If the bodies or their sizes are others than then, it starts a new epoch, in which no earlier list counts.
func (c *Crowd) followMoves() {
	const maxDrift = 1e6 // beyond which rounding would matter
	large, longest := c.sizes[1].members, 0.0
	same := slices.Equal(c.before.ids, c.ids) && slices.Equal(c.before.large, large)
	for i := 0; same && i < len(c.positions); i++ {
		if step := c.Space.Offset(c.before.positions[i], c.positions[i]).Len2(); step > longest {
			longest = step
		}
	}
	if c.drift += math.Sqrt(longest); !same || !(c.drift < maxDrift) {
		c.epoch, c.drift = c.epoch+1, 0
		c.before.ids, c.before.large = append(c.before.ids[:0], c.ids...), append(c.before.large[:0], large...)
	}
	c.before.positions = append(c.before.positions[:0], c.positions...)
	for i := range c.sizes {
		if class := &c.sizes[i]; len(class.members) > 0 {
			class.lists = slab.Resized(class.lists, len(c.Bodies))
		}
	}
}

// findNearby finds the nearest bodies of each size that may matter to one.
func (c *Crowd) findNearby(self int32, search *space.Search, near *nearby) {
	b := &c.Bodies[self]
	reach := c.reachOf(b)
	near.count, near.longest = 0, math.Inf(1)
	for size := range c.sizes {
		class := &c.sizes[size]
		if len(class.members) == 0 {
			continue
		}
		bodies, farthest := c.nearestOf(class, self, steer.CrowdSize, reach, search)
		if len(bodies) == steer.CrowdSize {
			near.longest = min(near.longest, max((farthest-b.Radius-class.widest)/2, b.unit()/4))
		}
		for _, body := range bodies {
			prefetch.Of(&c.summaries[body])
			near.bodies[near.count] = body
			near.count++
		}
	}
}

// reachOf returns the distance within which others matter to a body's move.
func (c *Crowd) reachOf(b *Body) float64 {
	reach := float64(2*(b.Radius+c.widest)) + b.Speed + c.fastest
	if b.standing() { // it swerves for nobody, and can only be bumped, or asked to step aside
		return min(reach, float64(2*(b.Radius+c.widest))+max(c.fastest, float64(2*(b.Speed+c.fastest)*b.Tick)))
	}
	return reach
}

// nearestOf returns, from a body's list, up to a few others of a size that are within reach, nearest first, and as sortList a distance.
func (c *Crowd) nearestOf(class *sizeClass, self int32, few int, reach float64, search *space.Search) (bodies []int32, farthest float64) {
	list, at, count, farthest := &class.lists[self], c.positions[self], 0, math.Inf(1)
	if list.epoch == c.epoch {
		count, farthest = c.sortList(list, at, few, reach)
	}
	if !(farthest+c.Space.Dist(list.from, at)+c.drift-list.drift+1e-6 < list.span) {
		c.fillList(list, class, self, search, 1.2*max(reach, c.reachOf(&c.Bodies[self])))
		count, farthest = c.sortList(list, at, few, reach)
	}
	return list.bodies[:count], farthest
}

// sortList puts a list in order of distance from p, as it nearly is. It returns how many of the first few are within reach,
// and the distance within which it must have everybody for those to be the right ones.
func (c *Crowd) sortList(list *neighbourList, p geom.Vec, few int, reach float64) (count int, farthest float64) {
	var squares [listed]float64
	bodies, positions := list.bodies[:list.count], c.positions
	for i, body := range bodies {
		square := positions[body].Sub(p).Len2()
		if c.Space.Edges == space.Wrap {
			square = c.Space.Offset(p, positions[body]).Len2()
		}
		for ; i > 0 && square <= squares[i-1] && (square < squares[i-1] || body < bodies[i-1]); i-- {
			squares[i], bodies[i] = squares[i-1], bodies[i-1]
		}
		squares[i], bodies[i] = square, body
	}
	for count = min(len(bodies), few); count > 0 && squares[count-1] > reach*reach; {
		count--
	}
	if count < few {
		return count, reach
	}
	return count, math.Sqrt(squares[count-1])
}

// fillList searches for the bodies of a size that are nearest to one, within a radius.
func (c *Crowd) fillList(list *neighbourList, class *sizeClass, self int32, search *space.Search, radius float64) {
	own, at := space.Nobody, c.positions[self]
	if place, isMember := class.placeOf(self); isMember {
		own = place
	}
	var room [listed + 1]space.Hit
	hits := search.KNearest(&class.index, at, own, radius, cmp.Or(list.span, radius), room[:])
	if list.from, list.span, list.drift, list.epoch = at, radius, c.drift, c.epoch; len(hits) > listed {
		hits, list.span = hits[:listed], math.Sqrt(hits[listed].Dist2)
	}
	for i := range hits {
		list.bodies[i] = class.members[hits[i].Index]
	}
	list.count = int32(len(hits))
}

// placeOf returns where a body is among the members, and whether it is one.
func (class *sizeClass) placeOf(body int32) (int, bool) {
	if int(body) < len(class.members) && class.members[body] == body {
		return int(body), true
	}
	return slices.BinarySearch(class.members, body)
}
