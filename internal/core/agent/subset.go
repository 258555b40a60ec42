package agent

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// Subsets is the resource that has the subsets of all groups. They follow from the copy of the previous tick, and are not saved.
type Subsets struct {
	groups []groupSubsets // by Query.Index
	due    []*subset
}

// NewSubsets returns the resource for a run of a scene.
func NewSubsets(scene *model.Scene) *Subsets {
	return &Subsets{groups: make([]groupSubsets, len(scene.Queries))}
}

// subset is the candidates of a group that pass its query's Filter, for all askers who have the same Keys. It is built only when
// those askers have spent about as long on tests as building takes, and gives the same answers as they get without it.
// All workers share it.
type subset struct {
	group *model.Group
	// vars are those of the first who asked, of which only the Keys count.
	vars   []expr.Value
	tested atomic.Int64
	// credit is for how many more ticks it is built beforehand, as long as it is asked for in each.
	credit   int
	asked    atomic.Bool
	building sync.Mutex
	built    atomic.Bool

	// exact is false if the filter was a script error for some candidate. Those are kept, for the asker to run into.
	exact bool
	parts []*subsetPart
	// ranked, with isRanked, has the members in order of `by`.
	ranked   []choice
	isRanked bool
}

type subsetPart struct {
	candidates
	own space.Index
}

// groupSubsets has those of one group.
type groupSubsets struct {
	changing sync.Mutex
	// period is the one for which all[:used] are.
	period atomic.Int64
	used   atomic.Int32
	all    [maxSubsets]*subset
	// met and unmet are the last periods in which the candidates were found to meet what the query assumes, or not to.
	met, unmet atomic.Int64
}

const (
	// maxSubsets is for how many different keys a group has subsets.
	maxSubsets = 16
	// maxCredit is for how many ticks a subset that has once been worth building is taken to be so.
	maxCredit = 64
)

// period returns a number that is the same for as long as no subset can go out of date, or 0 if one may at any time.
func (a *Context) period() int64 {
	switch epoch, open := a.answers.Epoch(); {
	case !a.clock.Ticking:
		return 0
	case open:
		return -int64(epoch)
	case !a.clock.InJob && (a.clock.Added || a.clock.Phase == ecs.PhaseSettle):
		return 0
	}
	return int64(a.clock.Stamp)
}

// subsetOf returns the subset for the NPC's keys, or nil, and whether it has been built.
func (q Questions) subsetOf(g *model.Group) (set *subset, built bool) {
	period, sets := q.period(), &q.subsets.groups[g.Query.Index]
	if period == 0 {
		return nil, false
	}
	if sets.period.Load() != period {
		sets.begin(period)
	}
	if set = sets.find(q.Vars); set == nil {
		if set = sets.add(g, q.Vars); set == nil {
			return nil, false
		}
	}
	if !set.asked.Load() {
		set.asked.Store(true)
	}
	// Building reads the candidates in order, and so is faster for each than a search is.
	if !set.built.Load() && (set.tested.Load() > int64(16+q.sizeOf(g)/2) || q.tuning.FinestGrain) && set.build(q.Context) {
		set.credit = maxCredit
	}
	return set, set.built.Load()
}

// begin starts a period, in which nothing has been built. It keeps the keys of the subsets that have credit.
func (sets *groupSubsets) begin(period int64) {
	sets.changing.Lock()
	defer sets.changing.Unlock()
	if sets.period.Load() == period {
		return
	}
	kept := 0
	for i, set := range sets.all[:sets.used.Load()] {
		set.built.Store(false)
		if set.tested.Store(0); set.credit > 0 {
			sets.all[kept], sets.all[i] = set, sets.all[kept]
			kept++
		}
	}
	sets.used.Store(int32(kept))
	sets.period.Store(period)
}

func (sets *groupSubsets) find(vars []expr.Value) *subset {
sets:
	for _, set := range sets.all[:sets.used.Load()] {
		for _, key := range set.group.Query.Keys {
			if !set.vars[key.Index].Equal(vars[key.Index]) {
				continue sets
			}
		}
		return set
	}
	return nil
}

// add returns a new subset for some vars, or nil if there is no room.
func (sets *groupSubsets) add(g *model.Group, vars []expr.Value) *subset {
	if sets.used.Load() == maxSubsets {
		return nil
	}
	sets.changing.Lock()
	defer sets.changing.Unlock()
	used := sets.used.Load()
	if set := sets.find(vars); set != nil || used == maxSubsets {
		return set
	}
	if sets.all[used] == nil {
		sets.all[used] = &subset{group: g}
	}
	set := sets.all[used]
	set.vars = append(set.vars[:0], vars...)
	sets.used.Add(1)
	return set
}

// ListDue finds the subsets that are to be built before the NPCs of a tick ask for them, and returns how many there are.
func (s *Subsets) ListDue(a *Context) int {
	s.due = s.due[:0]
	for i := range s.groups {
		sets := &s.groups[i]
		if sets.used.Load() == 0 {
			continue
		}
		for _, set := range sets.all[:sets.used.Load()] {
			if set.credit--; !set.asked.Swap(false) {
				set.credit = 0
			}
		}
		sets.begin(a.period())
		s.due = append(s.due, sets.all[:sets.used.Load()]...)
	}
	return len(s.due)
}

// BuildDue builds one of those that [Subsets.ListDue] has counted. Workers may call it side by side.
func (s *Subsets) BuildDue(a *Context, i int) { s.due[i].build(a) }

// build tests every candidate in a context that has the askers' keys and is nobody, to which an asker is one more candidate.
// It returns false if the subset is built or being built: nobody waits for another, since one subset's filter may ask for another's.
func (set *subset) build(a *Context) bool {
	if !set.building.TryLock() {
		return false
	}
	defer set.building.Unlock()
	if set.built.Load() {
		return false
	}
	g := set.group
	nobody := a.nextView(g.Query.Pos)
	nobody.BindTable(nil)
	nobody.Vars = set.vars
	var s search
	s.begin(nobody.Ask, g, nobody.Ask.Viewpoint())
	set.exact = true
	for i := range s.sources() {
		if i == len(set.parts) {
			set.parts = append(set.parts, &subsetPart{})
		}
		all, part := s.source(i), set.parts[i]
		part.candidates = candidates{index: &part.own, kind: all.kind, positions: part.positions[:0], places: part.places[:0], npcs: part.npcs[:0]}
		s.work.Tested += int64(len(all.positions) - all.removed)
		for row := 0; !nobody.attempt(func() { part.filter(nobody, g, all, &row) }); row++ {
			part.add(all, row)
			set.exact = false
		}
		part.own.Build(a.World.Space, part.positions)
		part.own.Prepare()
	}
	for _, part := range set.parts {
		part.filtered = set.exact
	}
	set.isRanked = set.exact && g.Query.SharedRank && len(g.Around) == 0 && nobody.attempt(func() { set.rank(nobody) })
	set.built.Store(true)
	return true
}

// filter adds the candidates that pass, from a row on. After a script error, row is the one for which that happened.
// If one var decides, as a team does, it tests only the first candidate with each of a few values.
func (p *subsetPart) filter(nobody *Context, g *model.Group, all *candidates, row *int) {
	type verdict struct {
		value  expr.Value
		passes bool
	}
	var room [8]verdict
	var by *expr.Variable
	if all.kind != nil && all.kind.Index < len(g.Query.FilterBy) {
		by = g.Query.FilterBy[all.kind.Index]
	}
	for known := room[:0]; *row < len(all.positions); *row++ {
		if all.kind != nil && all.npcs[*row].ID == 0 {
			continue
		}
		var v verdict
		i := len(known)
		if by != nil {
			v.value = nobody.Previous.Value(all.npcs[*row].ID, by)
			for i = 0; i < len(known) && !known[i].value.Identical(v.value); {
				i++
			}
		}
		if i < len(known) {
			v.passes = known[i].passes
		} else {
			v.passes = len(g.Query.Filter) == 0 || nobody.Ask.passes(g, all.member(*row), g.Query.Filter)
			if by != nil && len(known) < len(room) {
				known = append(known, v)
			}
		}
		if v.passes {
			p.add(all, *row)
		}
	}
}

func (p *subsetPart) add(all *candidates, row int) {
	if p.positions = append(p.positions, all.positions[row]); p.kind == nil {
		p.places = append(p.places, all.places[row])
	} else {
		p.npcs = append(p.npcs, all.npcs[row])
	}
}

func (set *subset) rank(nobody *Context) {
	set.ranked = set.ranked[:0]
	for _, part := range set.parts {
		for row := range part.positions {
			member := part.member(row)
			set.ranked = append(set.ranked, choice{member, nobody.Ask.about(set.group, member, set.group.By).Number()})
		}
	}
	slices.SortStableFunc(set.ranked, func(a, b choice) int { return nobody.Ask.compareChoices(a, b, geom.Vec{}) })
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
