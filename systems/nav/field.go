package nav

import (
	"math"
	"slices"
)

// fieldStride is how many cells a field expands before it looks whether it has gone far enough.
const fieldStride = 256

// A Field holds the cheapest ways to one goal, for many bodies to [Finder.Follow]. It is Dijkstra's search from the goal,
// made a part at a time. What it holds follows from its key and the work spent on it, so those two are enough to make it again.
// The zero value is empty. It takes 16 bytes for each cell.
type Field struct {
	key    FieldKey
	search Finder
}

// FieldKey tells one field from another.
type FieldKey struct {
	// Map is the [Grid.Fingerprint] or the [Grid.FloorFingerprint] of the grid that is searched.
	Map uint64
	// Ends is the [Finder.Ends] of the queries that it serves.
	Ends uint64
}

// Ends returns a hash of the cells at which a query's path may end, and of the size of gap that the body needs.
// It is 0 if no field can serve the query.
func (f *Finder) Ends(g *Grid, q Query) uint64 {
	t, ok := g.trip(q)
	if !ok || g.bypasses(q, ok) || !g.moderateCosts() {
		return 0
	}
	f.listEnds(&t)
	hash := mix(uint64(t.layer.room) + 1)
	for _, s := range f.sources {
		hash = mix(hash ^ hashOfCost(int(s.index), s.cost))
	}
	return hash
}

// FieldWork estimates the work of a field that reaches bodies up to a distance from its goal.
func (g *Grid) FieldWork(distance float64) int {
	open := 0
	for terrain, count := range g.counts {
		if !g.palette[terrain].Blocked {
			open += count
		}
	}
	radius := 1.5 * distance / g.cellSize // ways are longer than straight lines
	return workPerFieldCell * within(math.Pi*radius*radius, open)
}

// Work returns the work that has been spent on the field.
func (d *Field) Work() int { return workPerFieldCell * d.search.result.Expanded }

// Is reports whether the field has this key and this much work in it.
func (d *Field) Is(key FieldKey, work int) bool { return d.key == key && d.Work() == work }

// Grow makes d the field with that key and the work done so far, unless it is that. It then searches on, until it reaches
// the query's start or its work comes to limit. The key must be right for the grid and the query.
func (d *Field) Grow(g *Grid, q Query, key FieldKey, done, limit int) {
	t, _ := g.trip(q)
	f, l := &d.search, t.layerOn(key.Map)
	if !d.Is(key, done) {
		d.key = key
		f.begin(Query{})
		f.listEnds(&t)
		f.beginFlood(l.grid)
		f.spread(l, nil, -1, math.Inf(1), done/workPerFieldCell)
	}
	for start := g.index(t.start.node); !d.reaches(start) && d.Work() < limit; {
		cells := min(fieldStride, (limit-d.Work()-1)/workPerFieldCell+1)
		f.spread(l, nil, -1, math.Inf(1), f.result.Expanded+cells)
	}
}

// reaches reports whether the way from a node is known. A flood's buckets are no wider than a step, so it expands no node twice.
func (d *Field) reaches(index int32) bool {
	mark := d.search.visits[index].mark
	return mark >= d.search.search && mark&expandedFlag != 0
}

// layerOn returns the trip's layer on the grid with that fingerprint, which is the trip's own or its floor.
func (t *trip) layerOn(fingerprint uint64) *layer {
	if g := t.layer.grid; fingerprint != g.fingerprint {
		return g.usableLandmarks().grid.layerFor(t.radius)
	}
	return t.layer
}

// Follow is like [Finder.Find], but reads the path off a field whose key is right for the grid and the query.
// It reports whether the field reaches the start. Even then, a field of the floor finds no path
// if its way is now shut or dearer. Any number of finders may follow one field at once.
func (f *Finder) Follow(d *Field, g *Grid, q Query) (r Result, reached bool) {
	f.begin(q)
	t, _ := g.trip(q)
	start := g.index(t.start.node)
	if !d.reaches(start) {
		return f.result, false
	}
	f.traceIn(d.search.visits, g, start)
	slices.Reverse(f.corners)
	for i := 1; i < len(f.corners); i++ {
		f.result.Work += int(octile(f.corners[i-1], f.corners[i]))
	}
	if l := t.layerOn(d.key.Map); l == t.layer || t.layer.matches(l, f.corners) {
		f.finish(&t, q)
	}
	return f.result, true
}

// matches reports whether a path on another layer can be taken on this one, at the same cost.
func (l *layer) matches(other *layer, corners []node) bool {
	g, n := l.grid, corners[0]
	sameCost := func(n node) bool { return g.costs[g.cells[g.index(n)]] == g.costs[other.grid.cells[g.index(n)]] }
	for _, corner := range corners[1:] {
		for step := toward(n, corner); n != corner; {
			next := node{n.x + step.x, n.y + step.y}
			if !sameCost(n) || l.rows.has(next.x, next.y) || l.rows.has(next.x, n.y) || l.rows.has(n.x, next.y) {
				return false
			}
			n = next
		}
	}
	return sameCost(n)
}
