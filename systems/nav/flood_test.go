package nav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

func TestFloodsAgreeWithDijkstraAlsoAfterEdits(t *testing.T) {
	var f nav.Finder
	var floods nav.Floods
	forRandomMaps(t, 80, 40, func(r *rand.Rand, options nav.GridOptions, g *nav.Grid) {
		radius, root := randomRadius(r, g), r.IntN(g.Width()*g.Height())
		for range 3 {
			o := newOracle(g, options.OpenEdges, radius)
			costs := o.costsFrom(root)
			for range 20 {
				other, backward := r.IntN(len(o.open)), r.IntN(2) == 0
				if !o.open[root] || math.IsInf(costs[other], 1) {
					continue
				}
				q := nav.Query{From: o.point(root), To: o.point(other), Radius: radius}
				if backward {
					q.From, q.To = q.To, q.From
				}
				if got := floods.Cost(&f, g, q, backward); !got.Found || !near(got.Cost, costs[other]) {
					t.Fatalf("%+v, backward %v: got %+v, want the cost %v", q, backward, got, costs[other])
				}
			}
			randomEdit(r, g)
		}
	})
}

func TestAFloodsAnswerDoesNotDependOnEarlierQuestions(t *testing.T) {
	var f nav.Finder
	var floods nav.Floods
	forRandomMaps(t, 100, 30, func(r *rand.Rand, _ nav.GridOptions, g *nav.Grid) {
		q, backward := randomQuery(r, g), r.IntN(2) == 0
		for range 20 {
			if backward {
				q.From = randomPoint(r, g)
			} else {
				q.To = randomPoint(r, g)
			}
			got, fresh, path := floods.Cost(&f, g, q, backward), new(nav.Floods).Cost(&f, g, q, backward), f.Find(g, q)
			if got.Cost != fresh.Cost || got.Work != fresh.Work || got.Found != path.Found {
				t.Fatalf("%+v: got %+v, a new search %+v, and Find %+v", q, got, fresh, path)
			}
			if got.Found && path.Walk[len(path.Walk)-1] == q.To && !near(got.Cost, path.Cost) {
				t.Fatalf("%+v: the cost is %v, and Find's is %v", q, got.Cost, path.Cost)
			}
		}
	})
}

func TestWallsBetweenCountsRuns(t *testing.T) {
	g := gridOf(t, `
		..#.###.#.
		..........
		.#........
		..#.......`)
	for _, c := range []struct {
		a, b geom.Vec
		want int
	}{
		{geom.V(0.5, 0.5), geom.V(1.5, 0.5), 0},
		{geom.V(0.5, 0.5), geom.V(3.5, 0.5), 1},
		{geom.V(0.5, 0.5), geom.V(7.5, 0.5), 2},
		{geom.V(0.5, 0.5), geom.V(9.5, 0.5), 3},
		{geom.V(-50, 0.5), geom.V(50, 0.5), 3},
		{geom.V(1.5, 3.5), geom.V(2.5, 2.5), 1}, // between two that meet at a corner
		{geom.V(0.5, 1.5), geom.V(2.9, 3.9), 1}, // along them
	} {
		if there, back := g.WallsBetween(c.a, c.b), g.WallsBetween(c.b, c.a); there != c.want || back != c.want {
			t.Errorf("from %v to %v there are %d, and back %d; want %d", c.a, c.b, there, back, c.want)
		}
	}
}
