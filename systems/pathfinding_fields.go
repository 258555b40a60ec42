package systems

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/nav"
)

const (
	// fieldCells bounds the cells of all fields together, though there may always be one.
	fieldCells = 1 << 22
	// fieldGain is how many times the work of a field a crowd's own searches must be expected to cost.
	fieldGain = 2
	// fieldPause is how many times its own length must pass, after a field that has not paid off, before its goal gets another.
	fieldPause = 5
	// fieldIdle is the seconds without use after which a field is of no more account.
	fieldIdle = 10
	// crowdSample is how many of a crowd are looked at, to tell whether one field would serve them.
	crowdSample = 16
	noField     = -1
)

// fields lets a crowd with one goal share one search. Every choice follows from the records in [state.PathBudget], which are saved.
// The searches themselves are a cache: one that is missing is made again, up to its recorded work, at no charge.
type fields struct {
	budget *state.PathBudget
	cache  [state.MaxPathFields]nav.Field // by the index of the record
	crowd  []ecs.ID
}

// isFor reports whether a field was opened for the goal of a search.
func isFor(f *state.PathField, s *search) bool {
	return f.Target == s.target && (f.Target != 0 || f.To == s.query.To)
}

func hasPaid(f *state.PathField) bool { return f.Saved >= f.Work }

func isIdle(w *core.World, f *state.PathField) bool { return float64(w.Tick-f.Used) > fieldIdle*w.Rate }

// follow tries the fields in order, with any worker's finder. It sets s.field to the one that gives the path,
// or that has to grow before it can tell. If there is none, the result holds only the work of trying.
func (fs *fields) follow(finder *nav.Finder, s *search) nav.Result {
	g, work := s.ground.Grid, 0
	for i := range fs.budget.Fields {
		f := &fs.budget.Fields[i]
		if !isFor(f, s) || f.Key.Map != g.Fingerprint() && f.Key.Map != g.FloorFingerprint() {
			continue
		}
		q, ok := queryFor(finder, f, s)
		if !ok {
			continue
		}
		s.field, s.served = i, q
		if !fs.cache[i].Is(f.Key, f.Work) {
			return nav.Result{}
		}
		result, reached := finder.Follow(&fs.cache[i], g, q)
		if result.Work += work; result.Found || !reached && f.Work < f.Limit {
			return result
		}
		work = result.Work
	}
	s.field, s.served = noField, s.query
	return nav.Result{Work: work}
}

// queryFor returns the query with which a field can serve a search. If the target has moved while the NPC waited, that
// leads to where it was, provided that the NPC would have kept to such a path had it come at once.
func queryFor(finder *nav.Finder, f *state.PathField, s *search) (q nav.Query, ok bool) {
	g, q := s.ground.Grid, s.query
	if finder.Ends(g, q) == f.Key.Ends {
		return q, true
	}
	q.OrNear = false
	if q.To == f.To || s.asked > f.Opened || hasStrayed(q.To, f.To, q.From) || !g.HasWay(q) {
		return q, false
	}
	q.To = f.To
	return q, finder.Ends(g, q) == f.Key.Ends
}

// grow spends up to a budget on the field that a search waits for, and returns what it has spent.
func (fs *fields) grow(s *search, budget int, now int32) int {
	f, field := &fs.budget.Fields[s.field], &fs.cache[s.field]
	if !field.Is(f.Key, f.Work) { // it may be all that the search needs, and its record must then stay as it is
		field.Grow(s.ground.Grid, s.served, f.Key, f.Work, 0)
		f.Work = field.Work()
		return 0
	}
	before := f.Work
	field.Grow(s.ground.Grid, s.served, f.Key, before, min(before+budget, f.Limit))
	f.Work, f.Used = field.Work(), now
	return f.Work - before
}

// credit notes that a field has given a path.
func (fs *fields) credit(field int, now int32) {
	f := &fs.budget.Fields[field]
	f.Saved, f.Used = min(f.Saved+f.Saving, math.MaxInt32), now
}

// consider opens a field for those who wait for the same goal as a search that was made alone, if that is expected to save work.
func (fs *fields) consider(w *core.World, s *search, waiting int) {
	g := s.ground.Grid
	if !g.Bounds().Contains(s.query.To) { // a world that wraps would move such a goal
		return
	}
	farthest := s.query.From.Dist(s.query.To)
	pays := func(crowd int) bool {
		return crowd*s.searchWork > fieldGain*max(g.FieldWork(farthest), w.Scene.Limits.PathWork)
	}
	if !pays(waiting) {
		return
	}
	if fs.gather(w, s); !pays(len(fs.crowd)) {
		return
	}
	finder := &w.Agent(s.npc).Finder
	ends, sample, alike := finder.Ends(g, s.query), min(len(fs.crowd), crowdSample), 0
	for i := range sample {
		var other search
		if a := w.Agent(fs.crowd[i*len(fs.crowd)/sample]); a.Try(func() { other.ask(a) }) && other.ground.Grid.Fingerprint() == g.Fingerprint() && finder.Ends(g, other.query) == ends {
			alike, farthest = alike+1, max(farthest, other.query.From.Dist(s.query.To))
		}
	}
	if crowd := len(fs.crowd) * alike / sample; ends != 0 && pays(crowd) {
		if fingerprint := fs.chooseMap(w, s, ends); fingerprint != 0 {
			fs.open(w, s, nav.FieldKey{Map: fingerprint, Ends: ends}, crowd)
		}
	}
}

// gather lists those who wait for a path to the goal of a search, in order of id.
func (fs *fields) gather(w *core.World, s *search) {
	fs.crowd = fs.crowd[:0]
	for _, t := range w.Tables() {
		for row := range t.Path {
			if request := &t.Path[row]; request.Goal == s.goal && request.Way != nil && request.Way.Asked != 0 {
				fs.crowd = append(fs.crowd, t.Identity[row].ID)
			}
		}
	}
	slices.Sort(fs.crowd)
}

// chooseMap returns the fingerprint of the grid on which to open a field, or 0 if it is too soon after one that did not pay off.
// Once an edit has outdated a field for the goal, it tries the floor, which no edit outdates.
func (fs *fields) chooseMap(w *core.World, s *search, ends uint64) uint64 {
	now, floor := s.ground.Grid.Fingerprint(), s.ground.Grid.FloorFingerprint()
	outdated, tryNow, tryFloor := false, true, floor != 0
	for i := range fs.budget.Fields {
		f := &fs.budget.Fields[i]
		if !isFor(f, s) {
			continue
		}
		recent := !hasPaid(f) && int(w.Tick-f.Opened) < fieldPause*f.Work/w.Scene.Limits.PathWork
		if f.Key.Map == floor {
			tryFloor = tryFloor && !recent && f.Key.Ends != ends
		} else if f.Key.Map != now && !isIdle(w, f) {
			outdated = true
		}
		if recent && (f.Key.Map != floor || floor == now) {
			tryNow = false
		}
	}
	switch {
	case outdated && tryFloor:
		return floor
	case tryNow:
		return now
	}
	return 0
}

// open records a field for a crowd, or lets the one that there is grow further.
func (fs *fields) open(w *core.World, s *search, key nav.FieldKey, crowd int) {
	i := slices.IndexFunc(fs.budget.Fields, func(f state.PathField) bool { return f.Key == key && isFor(&f, s) })
	if i < 0 {
		if i = fs.vacancy(w); i == noField {
			return
		}
		fs.budget.Fields[i] = state.PathField{Key: key, Target: s.target}
	}
	f := &fs.budget.Fields[i]
	f.To, f.Opened, f.Used = s.query.To, w.Tick, w.Tick
	f.Saving, f.Limit = min(s.searchWork, math.MaxInt32), min(f.Work+crowd*s.searchWork, math.MaxInt32)
}

// vacancy returns the index for a new record, or noField. Past the limit it takes that of the field which was used longest ago,
// but not of one that may yet pay off: more goals than fields would otherwise drive each other out.
func (fs *fields) vacancy(w *core.World) int {
	all := fs.budget.Fields
	if len(all) < min(max(fieldCells/(w.Grid.Width()*w.Grid.Height()), 1), state.MaxPathFields) {
		fs.budget.Fields = append(all, state.PathField{})
		return len(all)
	}
	oldest := noField
	for i := range all {
		if f := &all[i]; (hasPaid(f) || isIdle(w, f)) && (oldest == noField || f.Used < all[oldest].Used) {
			oldest = i
		}
	}
	return oldest
}
