package agent

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// subset is the candidates of a group that pass its query's Filter, for all askers who have the same Keys. It lasts for one
// stamp of the clock, on one worker. It is built only when those askers have spent about as long on tests as building takes, and
// gives the same answers as they get without it.
type subset struct {
	key    []expr.Value
	tested int
	// exact is false if the filter was a script error for some candidate. Those are kept, for the asker to run into.
	built, exact bool
	parts        []*subsetPart
	// ranked, with isRanked, has the members in order of `by`.
	ranked   []choice
	isRanked bool
}

type subsetPart struct {
	candidates
	own space.Index
}

// subsets has those of one group.
type subsets struct {
	stamp, size, used int
	all               []*subset
}

// maxSubsets is for how many different keys a group has subsets.
const maxSubsets = 16

// subsetOf returns the subset for the NPC's keys, built or not, or nil.
func (q Questions) subsetOf(g *model.Group) *subset {
	if !q.clock.Ticking || !q.clock.InJob && (q.clock.Added || q.clock.Phase == ecs.PhaseSettle) { // where one stamp may see changes
		return nil
	}
	sets := &q.Worker.subsets[g.Query.Index]
	if sets.stamp != q.clock.Stamp {
		sets.stamp, sets.used, sets.size = q.clock.Stamp, 0, q.sizeOf(g)
	}
	i := slices.IndexFunc(sets.all[:sets.used], func(set *subset) bool {
		return slices.EqualFunc(set.key, g.Query.Keys, func(value expr.Value, v *expr.Variable) bool { return value.Equal(v.Get(&q.Env)) })
	})
	if i < 0 {
		return sets.add(g, &q.Env)
	}
	set := sets.all[i]
	// Building reads the candidates in order, and so is faster for each than a search is.
	if !set.built && (set.tested > 16+sets.size/2 || q.tuning.FinestGrain) {
		set.build(q, g)
	}
	return set
}

func (sets *subsets) add(g *model.Group, e *expr.Env) *subset {
	if sets.used == maxSubsets {
		return nil
	}
	if sets.used == len(sets.all) {
		sets.all = append(sets.all, &subset{})
	}
	set := sets.all[sets.used]
	sets.used++
	set.key, set.tested, set.built, set.exact, set.isRanked = set.key[:0], 0, false, false, false
	for _, v := range g.Query.Keys {
		set.key = append(set.key, v.Get(e))
	}
	return set
}

// build tests every candidate in a context that has the asker's vars and is nobody, to which the asker is one more candidate.
func (set *subset) build(q Questions, g *model.Group) {
	nobody := q.nextView(g.Query.Pos)
	nobody.BindTable(nil)
	nobody.Vars = q.Vars
	var s search
	s.begin(nobody.Ask, g, nobody.Ask.Viewpoint())
	exact, ranks := true, g.Query.SharedRank && len(g.Around) == 0
	set.ranked = set.ranked[:0]
	for i := range s.sources() {
		if i == len(set.parts) {
			set.parts = append(set.parts, &subsetPart{})
		}
		all, part := s.source(i), set.parts[i]
		part.candidates = candidates{index: &part.own, kind: all.kind, positions: part.positions[:0], places: part.places[:0], npcs: part.npcs[:0]}
		s.eachWithin(&all, func(row int) {
			member, passes := all.member(row), true
			s.work.Tested++
			if exact = nobody.attempt(func() { passes = nobody.Ask.passes(g, member, g.Query.Filter) }) && exact; !passes {
				return
			}
			part.add(member, all.positions[row])
			ranks = ranks && nobody.attempt(func() { set.ranked = append(set.ranked, choice{member, nobody.Ask.about(g, member, g.By).Number()}) })
		})
		part.own.Build(q.World.Space, part.positions)
	}
	if set.built, set.exact, set.isRanked = true, exact, ranks && exact; set.isRanked {
		slices.SortStableFunc(set.ranked, func(a, b choice) int { return q.compareChoices(a, b, geom.Vec{}) })
	}
}

func (p *subsetPart) add(member expr.Value, at geom.Vec) {
	if p.positions = append(p.positions, at); p.kind == nil {
		p.places = append(p.places, member.Index())
	} else {
		p.npcs = append(p.npcs, ecs.Identity{ID: ecs.IDOf(member)})
	}
}

func (set *subset) source(i int, asker ecs.ID) candidates {
	c := set.parts[i].candidates
	c.filtered, c.self = set.exact, space.Nobody
	if row, found := slices.BinarySearchFunc(c.npcs, asker, func(npc ecs.Identity, id ecs.ID) int { return cmp.Compare(npc.ID, id) }); found {
		c.self = row
	}
	return c
}

// attempt calls f, and reports whether that ended without a script error. The context must be in no other use.
func (a *Context) attempt(f func()) (ok bool) {
	defer func() {
		if failure := recover(); failure != nil {
			if a.reset(); problemIn(failure) == nil {
				panic(failure)
			}
		}
	}()
	f()
	return true
}
