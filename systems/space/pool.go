package space

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
)

// Pool is an index whose members get used up, such as free seats. A search passes over a part of the tree that has
// none left, so taking the nearest member n times from one point costs about as much as n searches of a full index.
// Unlike an [Index], a Pool is for one goroutine at a time.
type Pool struct {
	index Index
	left  []int32 // by node: how many of its members are not known to be gone
	gone  []bool  // by position in index.members
}

// Verdict is what a search of a [Pool] makes of a member.
type Verdict uint8

// The verdicts.
const (
	Accept Verdict = iota
	Skip           // not for this search
	Gone           // not for any search, until the next Build or Refill
)

// Build makes positions the members. The slice must not change until the next Build.
func (p *Pool) Build(world World, positions []geom.Vec) {
	p.index.Build(world, positions)
	p.index.root()
	p.Refill()
}

// Refill brings back the members that are gone.
func (p *Pool) Refill() {
	p.left, p.gone = slab.Resized(p.left, len(p.index.nodes)), slab.Resized(p.gone, p.index.Len())
	clear(p.gone)
	for i, n := range p.index.nodes {
		p.left[i] = n.to - n.from
	}
}

// Nearest returns the nearest member that judge accepts, or [Nobody]. Among equals the lowest index wins.
func (p *Pool) Nearest(at geom.Vec, judge func(index int) Verdict) int {
	best := Hit{Index: math.MaxInt, Dist2: math.Inf(1)}
	if p.search(0, p.index.world.fold(at), &best, judge); best.Index == math.MaxInt {
		return Nobody
	}
	return best.Index
}

func (p *Pool) search(i int32, at geom.Vec, best *Hit, judge func(int) Verdict) {
	x := &p.index
	n := &x.nodes[i]
	if p.left[i] == 0 || x.least(n, at) > best.Dist2 {
		return
	}
	if first, second := n.child, n.child+1; n.child != 0 {
		if x.least(&x.nodes[second], at) < x.least(&x.nodes[first], at) {
			first, second = second, first
		}
		p.search(first, at, best, judge)
		p.search(second, at, best, judge)
		p.left[i] = p.left[first] + p.left[second]
		return
	}
	for k := n.from; k < n.to; k++ {
		hit := Hit{Index: x.members[k].index, Dist2: x.dist2(at, x.members[k].pos)}
		if p.gone[k] || !hit.before(*best) {
			continue
		}
		switch judge(hit.Index) {
		case Accept:
			*best = hit
		case Gone:
			p.gone[k] = true
			p.left[i]--
		}
	}
}
