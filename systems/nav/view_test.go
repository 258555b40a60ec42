package nav_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

func randomRules(r *rand.Rand, g *nav.Grid) []nav.Rule {
	rules := g.Rules()
	for i := range rules {
		if r.IntN(2) == 0 {
			rules[i] = nav.Rule{Cost: []float64{0.2, 1, 4}[r.IntN(3)], Speed: 1, Blocked: r.IntN(4) == 0, Absent: r.IntN(4) == 0}
		}
	}
	return rules
}

func cellsOf(g *nav.Grid) (cells []int) {
	for i := range g.Width() * g.Height() {
		cells = append(cells, g.TerrainAt(i%g.Width(), i/g.Width()))
	}
	return cells
}

func TestEveryViewHasTheCheapestPathsWhateverTheOrderOfEdits(t *testing.T) {
	var f nav.Finder
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 16))
		o := randomOptions(r, 48)
		loaded, views := newGrid(t, o), []int{0}
		for range 3 {
			view, err := loaded.AddView(randomRules(r, loaded))
			if views = append(views, view); err != nil {
				t.Fatal(err)
			}
		}
		g, placed := loaded.Clone(), map[int]nav.Obstacle{}
		for range 4 {
			for range 5 {
				randomEdit(r, g)
				key, at := r.IntN(8), randomPoint(r, g)
				placed[key] = nav.Obstacle{Shape: geom.R(at.X, at.Y, 6*o.CellSize, 2*o.CellSize), Terrain: r.IntN(len(o.Palette))}
				if err := g.Place(key, placed[key]); err != nil {
					t.Fatal(err)
				}
				key = r.IntN(8)
				g.Lift(key)
				delete(placed, key)
			}
			again := loaded.Clone()
			err := again.Restore(g.Edits())
			for key, obstacle := range placed {
				if err != nil || again.Place(key, obstacle) != nil {
					t.Fatal("cannot repeat the edits", err)
				}
			}
			for _, view := range views {
				if !slices.Equal(cellsOf(g.View(view)), cellsOf(again.View(view))) {
					t.Fatalf("seed %d: view %d depends on the order of the edits", seed, view)
				}
				radius := []float64{0, 0.4, 0.9}[r.IntN(3)] * o.CellSize
				compareWithOracle(t, r, &f, newOracle(g.View(view), o.OpenEdges, radius), radius)
			}
		}
	}
}

func TestEqualRulesShareAView(t *testing.T) {
	g := gridOf(t, "..#..")
	flying := g.Rules()
	flying[0] = nav.Rule{Cost: 1, Speed: 1}
	own, _ := g.AddView(g.Rules())
	first, _ := g.AddView(flying)
	second, _ := g.AddView(flying)
	if own != 0 || first == 0 || first != second || g.Sight() != g {
		t.Errorf("the views are %d, %d and %d, and that of sight is the grid's own: %v", own, first, second, g.Sight() == g)
	}
}
