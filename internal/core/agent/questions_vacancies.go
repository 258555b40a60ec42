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

// minPooled is the fewest members of a group for which the vacant ones are kept in pools. Fewer are quick to scan.
const minPooled = 48

// vacancyKey names the places of a group, or the NPCs of a kind.
type vacancyKey struct {
	places *model.Group
	kind   *model.Kind
}

// vacancies is a pool from which places or NPCs drop out as they are found to be full.
type vacancies struct {
	pool      space.Pool
	members   []expr.Value
	positions []geom.Vec
	stamp     vacancyStamp
}

// A pool is right for as long as nobody moves and no claim is released.
type vacancyStamp struct {
	tick     int32
	phase    ecs.Phase
	releases int
}

// PickFree is [Questions.Pick] among the members that have room for a claim. In a large group it does not visit
// the full members again and again, so a crowd that claims costs about as much for each NPC as a few do.
func (q Questions) PickFree(g *model.Group, from Viewpoint, accept func(member expr.Value) bool) expr.Value {
	free := func(member expr.Value) bool { return q.HasRoom(member) && accept(member) }
	if !q.usesPools(g) {
		return q.Pick(g, from, free)
	}
	if g.By != nil { // the pools can only tell whether there is any room
		if !q.nearestVacant(g, from, func(expr.Value) bool { return true }).Truthy() {
			return expr.False
		}
		return q.Pick(g, from, free)
	}
	// Most often one of the nearest few has room, and then no pool need be filled, which takes longer in a larger group.
	full, patience := 0, 2*int(math.Sqrt(float64(q.sizeOf(g))))
	nearest := q.Pick(g, from, func(member expr.Value) bool {
		if q.HasRoom(member) {
			return accept(member)
		}
		full++
		return full > patience
	})
	if full <= patience {
		return nearest
	}
	return q.nearestVacant(g, from, func(member expr.Value) bool { return q.belongs(member, g) && free(member) })
}

// usesPools is false if a member may have room that is not vacant, which is so for one that the NPC itself has claimed.
// It is false too within a group's `where`, which may be asked in the middle of a pool's search.
func (q Questions) usesPools(g *model.Group) bool {
	if q.sizeOf(g) < minPooled || len(g.Around) > 0 || q.Table == nil || !q.clock.Ticking || q.tuning.NoShortcuts || q.groupDepth > 0 {
		return false
	}
	inGroup := func(claim expr.Value) bool {
		if id := ecs.IDOf(claim); id != 0 {
			return slices.Contains(g.Kinds, q.KindOf(id))
		}
		return claim.Type() == expr.Place && slices.Contains(q.PlacesIn(g), claim.Index())
	}
	for _, claim := range q.Program.Claims(q.Slots, q.Memory) {
		if inGroup(claim) {
			return false
		}
	}
	return !q.hasReleased(inGroup)
}

// nearestVacant breaks ties as [Questions.Pick] does.
func (q Questions) nearestVacant(g *model.Group, from Viewpoint, accept func(member expr.Value) bool) expr.Value {
	best := choice{member: expr.False}
	search := func(key vacancyKey) {
		v := q.vacanciesOf(key)
		i := v.pool.Nearest(from.At, func(i int) space.Verdict {
			switch member := v.members[i]; {
			case !q.IsVacant(member):
				return space.Gone
			case member != from.Except && accept(member):
				return space.Accept
			}
			return space.Skip
		})
		if i == space.Nobody {
			return
		}
		c := choice{v.members[i], q.World.Space.Offset(from.At, v.positions[i]).Len2()}
		if c.rank <= from.Reach*from.Reach && (!best.member.Truthy() || q.compareChoices(c, best, from.At) < 0) {
			best = c
		}
	}
	if len(q.PlacesIn(g)) > 0 {
		search(vacancyKey{places: g})
	}
	for _, k := range g.Kinds {
		search(vacancyKey{kind: k})
	}
	return best.member
}

// vacanciesOf returns a pool that has at least all those who are vacant now.
func (q Questions) vacanciesOf(key vacancyKey) *vacancies {
	v, stamp := q.vacancies[key], vacancyStamp{q.World.Tick, q.clock.Phase, q.claims.Releases()}
	if v != nil && v.stamp == stamp {
		return v
	}
	if v == nil {
		if v = new(vacancies); q.vacancies == nil {
			q.vacancies = map[vacancyKey]*vacancies{}
		}
		q.vacancies[key] = v
	}
	old, moved := v.positions, v.members == nil
	v.stamp, v.members, v.positions = stamp, v.members[:0], v.positions[:0]
	add := func(member expr.Value, at geom.Vec) {
		moved = moved || len(v.positions) == len(old) || old[len(v.positions)] != at
		v.members, v.positions = append(v.members, member), append(v.positions, at)
	}
	if key.kind == nil {
		for _, place := range q.PlacesIn(key.places) {
			add(expr.RefOf(expr.Place, place), q.World.Places[place].Center)
		}
	} else {
		copied := q.Previous.Of(key.kind)
		for row, identity := range copied.Identity {
			add(identity.ID.Value(), copied.Position[row])
		}
	}
	if moved || len(v.positions) != len(old) {
		v.pool.Build(q.World.Space, v.positions)
	} else {
		v.pool.Refill()
	}
	return v
}
