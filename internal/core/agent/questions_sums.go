package agent

import (
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// sumCache has the sums that one context has worked out under one stamp of the clock. Nothing that a sum reads
// changes under one stamp, so which worker asks first cannot matter.
type sumCache struct {
	stamp int
	sums  map[sumKey]float64
}

type sumKey struct {
	group      *model.Group
	what, name string
}

// Sum adds up what each gives for every member of a group that has values, kind by kind in order of id. The sum of a group that is
// the same whoever asks is cached: what and name must tell it from any other.
func (q Questions) Sum(g *model.Group, what, name string, at expr.Pos, each func(member *Context) float64) float64 {
	cache, key := q.freshSums(), sumKey{g, what, name}
	sum, known := cache.sums[key]
	if known {
		return sum
	}
	q.eachMember(g, func(member expr.Value) {
		if id := q.Scene.HolderOf(member); id != 0 {
			sum += each(q.plainView(id, at))
		}
	})
	if g.Where == nil && len(g.Around) == 0 && !q.tuning.NoShortcuts && (q.Worker.Looking == 0 || !q.clock.Ticking) {
		cache.sums[key] = sum
	}
	return sum
}

// widest returns the largest radius among the NPCs of a kind.
func (q Questions) widest(k *model.Kind) float64 {
	if k.Body.Radius.Shared() {
		return q.Measure(k.Body.Radius)
	}
	cache, key := q.freshSums(), sumKey{group: q.Scene.Groups[k.Group.Index()], what: "widest"}
	radius, known := cache.sums[key]
	if !known {
		for _, identity := range q.Previous.Of(k).Identity {
			if identity.ID != 0 {
				radius = max(radius, q.plainView(identity.ID, k.Body.Radius.Pos).Radius())
			}
		}
		cache.sums[key] = radius
	}
	return radius
}

// freshSums returns the context's cache, emptied if the clock's stamp has changed.
func (q Questions) freshSums() *sumCache {
	cache := &q.sums
	if cache.sums == nil {
		cache.sums = map[sumKey]float64{}
	}
	if cache.stamp != q.clock.Stamp {
		cache.stamp = q.clock.Stamp
		clear(cache.sums)
	}
	return cache
}
