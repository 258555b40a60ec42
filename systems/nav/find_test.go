package nav_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/systems/nav"
)

// In these pictures the letters a, b, c ... are the turning points between S and G.
func TestPictures(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		name, picture string
		cost          float64
	}{
		{"no squeezing between corners", "S# #G", none},
		{"no cutting a corner", "S# aG", 2},
		{"around a wall", `
			S.a
			##.
			G.b`, 6},
		{"diagonally", `
			S..
			...
			..G`, 2 * math.Sqrt2},
		{"the long way is cheaper", `
			S999G
			.#9#.
			a...b`, 8},
		{"through the mud, since that is cheaper", `
			S222G
			.###.
			.....`, 7},
	} {
		g, from, to := gridOf(t, c.picture), find(c.picture, 'S'), find(c.picture, 'G')
		var want []geom.Vec
		for _, letter := range "SabG" {
			if c.cost != none && strings.ContainsRune(c.picture, letter) {
				want = append(want, find(c.picture, letter))
			}
		}
		for _, algorithm := range algorithms {
			got := new(nav.Finder).Find(g, nav.Query{From: from, To: to, Algorithm: algorithm})
			if got.Found != (c.cost != none) || got.Found && !near(got.Cost, c.cost) || !slices.Equal(got.Points, want) {
				t.Errorf("%s, by %v: got %+v; want cost %v along %v", c.name, algorithm, got, c.cost, want)
			}
		}
	}
}

func TestStartEqualsGoal(t *testing.T) {
	p := geom.V(1.2, 0.6)
	for _, algorithm := range algorithms {
		got := new(nav.Finder).Find(gridOf(t, "... ..."), nav.Query{From: p, To: p, Radius: 0.4, Algorithm: algorithm, Walk: true})
		if !got.Found || got.Cost != 0 || len(got.Points) != 1 || !slices.Equal(got.Walk, []geom.Vec{p}) {
			t.Errorf("%v: got %+v", algorithm, got)
		}
	}
}

func TestNoWayTakesNoSearch(t *testing.T) {
	g := newGrid(t, nav.GridOptions{Width: 512, Height: 512, Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}}})
	for i := range 9 {
		if i != 4 {
			g.Paint(399+i%3, 399+i/3, 1)
		}
	}
	for _, to := range []geom.Vec{g.Center(400, 400), g.Center(399, 400), geom.V(600, 3)} {
		for _, algorithm := range algorithms {
			if got := new(nav.Finder).Find(g, nav.Query{From: g.Center(1, 1), To: to, Algorithm: algorithm}); got.Found || got.Expanded > 0 {
				t.Errorf("to %v by %v: got %+v", to, algorithm, got)
			}
		}
	}
}

func TestTheWalkClearsTheWallsAndCutsAcrossOpenGround(t *testing.T) {
	for picture, points := range map[string]int{"S.. ##. G..": 4, "S...... ....... ......G": 2} {
		g := gridOf(t, picture)
		walk := new(nav.Finder).Find(g, nav.Query{From: find(picture, 'S'), To: find(picture, 'G'), Radius: 0.4, Walk: true}).Walk
		if len(walk) != points {
			t.Errorf("%s: the walk is %v", picture, walk)
		}
		for i := 1; i < len(walk); i++ {
			if room := clearance(g, false, walk[i-1], walk[i]); room < 0.4 {
				t.Errorf("%s: leg %d of %v has only %v of room", picture, i, walk, room)
			}
		}
	}
}

func TestTheWalkTurnsOnlyAtTheWallThatMakesItTurn(t *testing.T) {
	from, to, rock := geom.V(0.5, 0.5), geom.V(99.5, 40.5), geom.V(50.5, 20.5)
	g := newGrid(t, nav.GridOptions{
		Width: 100, Height: 50, Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}},
		Obstacles: []nav.Obstacle{{Shape: geom.Circle{Center: rock, Radius: 2}, Terrain: 1}},
	})
	walk := new(nav.Finder).Find(g, nav.Query{From: from, To: to, Radius: 0.4, Walk: true}).Walk
	if len(walk) != 3 || walk[1].Dist(rock) > 8 || from.Dist(walk[1])+walk[1].Dist(to) > 1.005*from.Dist(to) {
		t.Errorf("the walk is %v", walk)
	}
}

func TestABodyTakesExactlyTheGapsThatItFits(t *testing.T) {
	for _, cell := range []float64{1, 0.1} {
		for gap := 1; gap <= 12; gap++ {
			width := float64(gap) * cell
			g := newGrid(t, nav.GridOptions{
				Width: 50, Height: 40, CellSize: cell, Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}},
				Obstacles: []nav.Obstacle{
					{Shape: geom.R(24*cell, 0, 3*cell, 20*cell), Terrain: 1},
					{Shape: geom.R(24*cell, 20*cell+width, 3*cell, 20*cell), Terrain: 1},
				},
			})
			for _, radius := range []float64{width/2 - 0.3*cell, width / 2, width/2 + 0.01*cell} {
				got := new(nav.Finder).Find(g, nav.Query{From: g.Center(8, 8), To: g.Center(41, 8), Radius: radius})
				if got.Found != (radius <= width/2) {
					t.Errorf("cell %v, gap %v, radius %v: found is %v", cell, width, radius, got.Found)
				}
			}
		}
	}
}

func TestAWedgedBodyFindsNoWayThroughTheWall(t *testing.T) {
	const picture = `
		#.#.......
		#.#.......
		#S#....G..
		#.#.......
		#.#.......`
	q := nav.Query{From: find(picture, 'S'), To: find(picture, 'G'), Radius: 2.4}
	if got := new(nav.Finder).Find(gridOf(t, picture), q); got.Found {
		t.Errorf("got %+v", got)
	}
}

func TestWithinEndsAsNearAsTheBodyGets(t *testing.T) {
	g := gridOf(t, `
		....#..
		....#..
		....#..`)
	for _, c := range []struct {
		name    string
		to, end geom.Vec
	}{
		{"too near a wall", geom.V(3.9, 1.2), geom.V(3.6, 1.2)},
		{"in a wall, and nearer its far side", geom.V(4.7, 1.2), geom.V(3.6, 1.2)},
	} {
		q := nav.Query{From: geom.V(0.5, 0.5), To: c.to, Radius: 0.4, Walk: true}
		if new(nav.Finder).Find(g, q).Found {
			t.Errorf("%s: found a way to the point itself", c.name)
		}
		q.Within = 1.2
		if walk := new(nav.Finder).Find(g, q).Walk; len(walk) != 2 || walk[1].Dist(c.end) > tolerance {
			t.Errorf("%s: the walk is %v", c.name, walk)
		}
	}
}

func TestInsideEndsInAnAreaWhoseMiddleIsOutOfReach(t *testing.T) {
	g := gridOf(t, `
		..........
		..######..
		..######..
		..........`)
	for area, want := range map[geom.Rect]geom.Vec{
		geom.R(0, 1, 9, 1):    {X: 1.5, Y: 1.5},
		geom.R(2, 1, 80, 1):   {X: 9.5, Y: 1.5},
		geom.R(4, 2, 1, 1.75): {X: 4.5, Y: 3.5},
		geom.R(1.5, 1, 7, 2):  {}, // the open cells' middles are only on its rim
		geom.R(-9, -9, 2, 2):  {},
	} {
		got := new(nav.Finder).Find(g, nav.Query{From: geom.V(0.5, 0.5), To: area.Center(), Inside: area, Radius: 0.4, Walk: true})
		if got.Found != (want != geom.Vec{}) || got.Found && got.Walk[len(got.Walk)-1] != want {
			t.Errorf("into %v: got %v, want it to end at %v", area, got.Walk, want)
		}
	}
}

func TestFailuresSayWhy(t *testing.T) {
	g := gridOf(t, `
		...#...#.
		.......#.
		...#...#.`)
	start := geom.V(1.5, 1.5)
	for want, q := range map[nav.Failure]nav.Query{
		nav.NoFailure:   {From: start, To: geom.V(5.5, 1.5), Radius: 0.5},
		nav.StartOffMap: {From: geom.V(-1, 1), To: start},
		nav.StartInWall: {From: geom.V(3.5, 0.5), To: start},
		nav.TooNarrow:   {From: start, To: geom.V(5.5, 1.5), Radius: 0.6},
		nav.GoalOffMap:  {From: start, To: geom.V(1, 9)},
		nav.GoalInWall:  {From: start, To: geom.V(7.5, 1.5), Radius: 0.6},
		nav.WalledOff:   {From: start, To: geom.V(8.5, 1.5)},
	} {
		if got := new(nav.Finder).Find(g, q); got.Failure != want || got.Found != (want == nav.NoFailure) {
			t.Errorf("%+v: found is %v and %v; want that %v", q, got.Found, got.Failure, want)
		}
	}
}

func TestOutsideOpenEdges(t *testing.T) {
	o := optionsOf("##... ##.#. ##...")
	o.OpenEdges = true
	g := newGrid(t, o)
	for _, want := range [][]geom.Vec{
		{{X: -9, Y: 1}, {X: -5, Y: 2}},
		{{X: 9, Y: 0.5}, {X: 2.5, Y: 0.5}, {X: 2.5, Y: 1.5}},
	} {
		got := new(nav.Finder).Find(g, nav.Query{From: want[0], To: want[len(want)-1], Radius: 0.4, Walk: true})
		if !slices.Equal(got.Walk, want) {
			t.Errorf("got %v, want %v", got.Walk, want)
		}
	}
}

func TestCostsFarApart(t *testing.T) {
	const picture = "S2... .#.#. .2.#G"
	for _, dear := range []float64{1e5, 1e30, 1e300} {
		o := optionsOf(picture)
		o.Palette[1].Cost, o.Palette[2].Cost = 0.5, dear
		got := new(nav.Finder).Find(newGrid(t, o), nav.Query{From: find(picture, 'S'), To: find(picture, 'G')})
		if !near(got.Cost, dear+2.5) {
			t.Errorf("with %v: got %+v", dear, got)
		}
	}
}

func TestSearchesAndWallQueriesAllocateNothing(t *testing.T) {
	for _, mud := range []string{".", "5"} {
		row := strings.Repeat(".", 64) + " "
		g := gridOf(t, strings.Repeat(row, 9)+strings.Repeat("###"+mud, 14)+"........ "+strings.Repeat(row, 9))
		var f nav.Finder
		from, to := geom.V(2.2, 3.3), geom.V(4.4, 16.5)
		all := func() {
			for _, q := range []nav.Query{{}, {Algorithm: nav.AStar}, {Radius: 1.2}} {
				q.From, q.To, q.Walk, q.Record = from, to, true, true
				if !f.Find(g, q).Found {
					t.Fatalf("%+v: no way", q)
				}
			}
			g.Sees(from, to)
			g.Move(from, to, 0.4)
			g.NearestWall(from, 9)
			g.NearestFit(geom.V(1.5, 9.5), 0.4)
			g.RandomPoint(1, nil, 0.4)
			g.HasWay(nav.Query{From: from, To: geom.V(1.5, 9.5), Radius: 0.4, Within: 2})
		}
		if allocations := alloctest.Count(5, all); allocations > 0 {
			t.Errorf("with %q: %v allocations", mud, allocations)
		}
	}
}

// BenchmarkLargestGrid loads a map of rooms, opens a door, and crosses it.
func BenchmarkLargestGrid(b *testing.B) {
	const side, room = 4096, 64
	o := nav.GridOptions{Width: side, Height: side, Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}}, Cells: make([]uint16, side*side)}
	for i := range o.Cells {
		if x, y := i%side%room, i/side%room; min(x, y) == 0 && max(x, y)/4 != 5 {
			o.Cells[i] = 1
		}
	}
	b.Run("load", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			newGrid(b, o).Prepare(0.4)
		}
	})
	b.Run("edit and search", func(b *testing.B) {
		g := newGrid(b, o)
		var f nav.Finder
		for b.Loop() {
			g.Paint(room, 5, 1-g.GroundAt(room, 5))
			f.Find(g, nav.Query{From: g.Center(5, 5), To: g.Center(side-5, side-900), Radius: 0.4, Walk: true})
		}
	})
}
