package nav_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// An oracle is Dijkstra's search written from the rules, with nothing shared with the package.
type oracle struct {
	g      *nav.Grid
	offset float64 // from a cell's corner to where a body of this size stands
	open   []bool
}

func newOracle(g *nav.Grid, openEdges bool, radius float64) oracle {
	o := oracle{g: g, offset: 0.5}
	if gap := int(math.Ceil(2*radius/g.CellSize() - 1e-9)); gap > 0 && gap%2 == 0 {
		o.offset = 0
	}
	for i := range g.Width() * g.Height() {
		open := !g.Palette()[g.TerrainAt(i%g.Width(), i/g.Width())].Blocked
		o.open = append(o.open, open && (radius == 0 || clearance(g, openEdges, o.point(i), o.point(i)) >= radius-1e-10))
	}
	return o
}

func (o oracle) point(i int) geom.Vec {
	return geom.V(float64(i%o.g.Width())+o.offset, float64(i/o.g.Width())+o.offset).Scale(o.g.CellSize())
}

// step returns the cost of one step, which is infinite if it is not allowed.
func (o oracle) step(x, y, dx, dy int) float64 {
	g := o.g
	open := func(x, y int) bool {
		return x >= 0 && y >= 0 && x < g.Width() && y < g.Height() && o.open[y*g.Width()+x]
	}
	if !open(x+dx, y+dy) || !open(x+dx, y) || !open(x, y+dy) {
		return math.Inf(1)
	}
	mean := (g.Palette()[g.TerrainAt(x, y)].Cost + g.Palette()[g.TerrainAt(x+dx, y+dy)].Cost) / 2
	return mean * math.Hypot(float64(dx), float64(dy)) * g.CellSize()
}

func (o oracle) costsFrom(start int) []float64 {
	width := o.g.Width()
	costs := slices.Repeat([]float64{math.Inf(1)}, len(o.open))
	costs[start] = 0
	for waiting := []int{start}; len(waiting) > 0; {
		best := 0
		for i := range waiting {
			if costs[waiting[i]] < costs[waiting[best]] {
				best = i
			}
		}
		at := waiting[best]
		waiting = slices.Delete(waiting, best, best+1)
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			if step, next := o.step(at%width, at/width, dx, dy), at+dy*width+dx; !math.IsInf(step, 1) {
				if math.IsInf(costs[next], 1) {
					waiting = append(waiting, next)
				}
				costs[next] = min(costs[next], costs[at]+step)
			}
		}
	}
	return costs
}

// costOf walks a list of turning points step by step.
func (o oracle) costOf(points []geom.Vec) (cost float64) {
	cell := func(v float64) int { return int(math.Round(v/o.g.CellSize() - o.offset)) }
	for i := 1; i < len(points); i++ {
		x, y, endX, endY := cell(points[i-1].X), cell(points[i-1].Y), cell(points[i].X), cell(points[i].Y)
		dx, dy := min(max(endX-x, -1), 1), min(max(endY-y, -1), 1)
		for ; (x != endX || y != endY) && !math.IsInf(cost, 1); x, y = x+dx, y+dy {
			cost += o.step(x, y, dx, dy)
		}
	}
	return cost
}

func compareWithOracle(t *testing.T, r *rand.Rand, f *nav.Finder, o oracle, radius float64) {
	start := r.IntN(len(o.open))
	if !o.open[start] {
		return
	}
	costs := o.costsFrom(start)
	for range 6 {
		goal := r.IntN(len(o.open))
		from, to, want := o.point(start), o.point(goal), costs[goal]
		if got := o.g.HasWay(nav.Query{From: from, To: to, Radius: radius}); got == math.IsInf(want, 1) && (!got || radius <= o.g.CellSize()/2) {
			t.Fatalf("from %v to %v, radius %v: HasWay is %v, but the cost is %v", from, to, radius, got, want)
		} else if math.IsInf(want, 1) {
			continue // a wide body may still squeeze straight through to a point nearby
		}
		for _, q := range []nav.Query{{}, {Algorithm: nav.AStar}, {Algorithm: nav.Dijkstra}} {
			q.From, q.To, q.Radius = from, to, radius
			got := f.Find(o.g, q)
			if !got.Found || !near(got.Cost, want) || !near(o.costOf(got.Points), want) ||
				got.Points[0].Dist(from) > 1e-9 || got.Points[len(got.Points)-1].Dist(to) > 1e-9 {
				t.Fatalf("%+v: got %+v, whose points cost %v; want cost %v", q, got, o.costOf(got.Points), want)
			}
		}
	}
}

func TestEverySearchFindsTheCheapestPathAlsoAfterEdits(t *testing.T) {
	var f nav.Finder
	forRandomMaps(t, 80, 130, func(r *rand.Rand, o nav.GridOptions, g *nav.Grid) {
		for range 3 {
			compareWithOracle(t, r, &f, newOracle(g, o.OpenEdges, 0), 0)
			randomEdit(r, g)
		}
	})
}

func TestBodiesOfAnySizeGetTheCheapestPathAlsoAfterEdits(t *testing.T) {
	var f nav.Finder
	forRandomMaps(t, 150, 40, func(r *rand.Rand, o nav.GridOptions, g *nav.Grid) {
		radius := randomRadius(r, g)
		for range 3 {
			oracle := newOracle(g, o.OpenEdges, radius)
			compareWithOracle(t, r, &f, oracle, radius)
			compareWithOracle(t, r, &f, oracle, radius)
			randomEdit(r, g)
		}
	})
}

func randomQuery(r *rand.Rand, g *nav.Grid) nav.Query {
	return nav.Query{
		From: randomPoint(r, g), To: randomPoint(r, g), Radius: randomRadius(r, g),
		Within: float64(r.IntN(2)) * 3 * g.CellSize(), Walk: true,
	}
}

func TestWalksClearTheWallsAndEndWhereAsked(t *testing.T) {
	var f nav.Finder
	forRandomMaps(t, 400, 40, func(r *rand.Rand, o nav.GridOptions, g *nav.Grid) {
		for range 20 {
			q := randomQuery(r, g)
			got := f.Find(g, q)
			if got.Found != g.HasWay(q) {
				t.Fatalf("%+v: Find and HasWay disagree", q)
			}
			if !got.Found {
				continue
			}
			walk := got.Walk
			if walk[0] != q.From || walk[len(walk)-1].Dist(q.To) > q.Within+1e-8 {
				t.Fatalf("%+v: the walk is %v", q, walk)
			}
			if !g.Fits(q.From, q.Radius) {
				walk = walk[1:]
			}
			for i := 1; i < len(walk); i++ {
				if room := clearance(g, o.OpenEdges, walk[i-1], walk[i]); room < q.Radius-1e-7 {
					t.Fatalf("%+v: leg %d of %v has only %v of room", q, i, walk, room)
				}
			}
			if !g.Passable(walk[0], walk, q.Radius) {
				t.Fatalf("%+v: the new walk %v is not passable", q, got.Walk)
			}
		}
	})
}

func TestAWalkCostsNoMoreThanTheSteps(t *testing.T) {
	var f nav.Finder
	forRandomMaps(t, 150, 40, func(r *rand.Rand, _ nav.GridOptions, g *nav.Grid) {
		center := func() geom.Vec { return g.Center(r.IntN(g.Width()), r.IntN(g.Height())) }
		got := f.Find(g, nav.Query{From: center(), To: center(), Radius: 0.4 * g.CellSize(), Walk: true})
		const samples = 20000
		cost := 0.0
		for i := 1; i < len(got.Walk); i++ {
			a, b := got.Walk[i-1], got.Walk[i]
			for s := range samples {
				x, y, _ := g.CellAt(a.Lerp(b, (float64(s)+0.5)/samples))
				cost += g.Palette()[g.TerrainAt(x, y)].Cost * a.Dist(b) / samples
			}
		}
		if cost > got.Cost*1.005 {
			t.Fatalf("the walk %v costs %v, and the steps %v", got.Walk, cost, got.Cost)
		}
	})
}

func sameResult(a, b nav.Result) bool {
	return a.Found == b.Found && a.Cost == b.Cost && a.Work == b.Work && a.Expanded == b.Expanded &&
		slices.Equal(a.Points, b.Points) && slices.Equal(a.Walk, b.Walk)
}

func TestAnswersDoNotDependOnHistory(t *testing.T) {
	var used nav.Finder
	forRandomMaps(t, 100, 70, func(r *rand.Rand, o nav.GridOptions, g *nav.Grid) {
		queries := make([]nav.Query, 6)
		for i := range queries {
			queries[i] = randomQuery(r, g)
		}
		for _, q := range append(queries, queries...) {
			used.Find(g, q)
			randomEdit(r, g)
		}
		restored := newGrid(t, o)
		randomEdit(r, restored)
		if err := restored.Restore(g.Edits()); err != nil || !reflect.DeepEqual(restored.Edits(), g.Edits()) {
			t.Fatalf("restoring %v gave %v, %v", g.Edits(), restored.Edits(), err)
		}
		for _, q := range queries {
			used.Find(g, q)
			if got, want := used.Find(g, q), new(nav.Finder).Find(restored, q); !sameResult(got, want) {
				t.Fatalf("%+v: got %+v, but %+v on a fresh grid", q, got, want)
			}
		}
	})
}

func TestFindersShareAGridThatIsNotYetPrepared(t *testing.T) {
	forRandomMaps(t, 20, 70, func(r *rand.Rand, o nav.GridOptions, g *nav.Grid) {
		q := randomQuery(r, g)
		var results [4]nav.Result
		var group sync.WaitGroup
		for i, grid := range []*nav.Grid{g, g, g, newGrid(t, o)} {
			group.Go(func() { results[i] = new(nav.Finder).Find(grid, q) })
		}
		group.Wait()
		for _, got := range results {
			if want := new(nav.Finder).Find(g, q); !sameResult(got, want) {
				t.Errorf("%+v: got %+v, want %+v", q, got, want)
			}
		}
	})
}

func TestAPathThatEndsShortEndsInViewByACheapestWay(t *testing.T) {
	var f nav.Finder
	short := 0
	forRandomMaps(t, 100, 30, func(r *rand.Rand, o nav.GridOptions, g *nav.Grid) {
		for range 10 {
			q := nav.Query{
				From: g.Center(r.IntN(g.Width()), r.IntN(g.Height())), To: randomPoint(r, g), Radius: 0.4 * g.CellSize(),
				Within: 4 * g.CellSize(), Outline: nav.Outline{Radius: r.Float64() * g.CellSize()}, OrNear: r.IntN(2) == 0, Walk: true,
			}
			got := f.Find(g, q)
			if !got.Found || o.OpenEdges || got.Walk[len(got.Walk)-1] == q.To {
				continue
			}
			short++
			end, cost := got.Walk[len(got.Walk)-1], got.Cost
			if !got.Partial && (end.Dist(q.To) > q.Within || !g.Exposed(end, q.To, q.Outline)) {
				t.Fatalf("%+v: it ends at %v", q, end)
			}
			plain := nav.Query{From: q.From, To: got.Points[len(got.Points)-1], Radius: q.Radius, Algorithm: nav.Dijkstra}
			if want := f.Find(g, plain).Cost; !near(cost, want) {
				t.Fatalf("%+v: it costs %v, want %v", q, cost, want)
			}
		}
	})
	if short < 50 && !testing.Short() {
		t.Errorf("only %d paths ended short", short)
	}
}
