package influence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/systems/nav"
)

func newGrid(t testing.TB, width, height int) *nav.Grid {
	grid, err := nav.NewGrid(nav.GridOptions{Width: width, Height: height, Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}}})
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

// plainStep is a step with a Spread of at most a half, written as flows between pairs of cells.
func plainStep(cells []float64, grid *nav.Grid, wrap bool, r Rule) []float64 {
	next, width, height := slices.Clone(cells), grid.Width(), grid.Height()
	for i := range cells {
		x, y := i%width, i/width
		for _, to := range [][2]int{{x + 1, y}, {x, y + 1}} {
			if (wrap || to[0] < width && to[1] < height) && grid.TerrainAt(x, y)+grid.TerrainAt(to[0]%width, to[1]%height) == 0 {
				j := to[1]%height*width + to[0]%width
				flow := (cells[i] - cells[j]) * r.Spread / 4
				next[i], next[j] = next[i]-flow, next[j]+flow
			}
		}
	}
	for i, v := range next {
		next[i] = min(max(v*r.Keep+r.Gain, r.Min), r.Max)
	}
	return next
}

func TestStepsMatchFlowsBetweenCells(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		oneOf := func(choices ...float64) float64 { return choices[random.IntN(len(choices))] }
		width, height, wrap := 1+random.IntN(12), 1+random.IntN(12), seed%2 == 0
		grid := newGrid(t, width, height)
		m, sleepless, links, want := New(width, height), New(width, height), NewLinks(grid, wrap), make([]float64, width*height)
		var rule Rule
		for step := range 60 {
			if step%25 == 0 {
				rule = Rule{oneOf(0, 0.01, 0.5, 1), oneOf(1, 1, 0.9, 0), oneOf(0, 0, 2, -2), oneOf(0, -10), 10}
			}
			if cell, v := random.IntN(len(want)), oneOf(0, 3, 10); random.IntN(5) == 0 {
				m.Edit(cell)[0], sleepless.Edit(cell)[0], want[cell] = v, v, v
			} else if random.IntN(3) == 0 {
				grid.Paint(cell%width, cell/width, random.IntN(2))
			}
			links.Refresh()
			m.Step(rule, links)
			sleepless.EditAll()
			sleepless.Step(rule, links)
			last := rule
			if rule.Spread == 1 {
				want, last.Spread = plainStep(want, grid, wrap, Rule{0.5, 1, 0, rule.Min, rule.Max}), 0.5
			}
			want = plainStep(want, grid, wrap, last)
			if !slices.Equal(m.Cells(), sleepless.Cells()) || !slices.EqualFunc(m.Cells(), want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
				t.Fatalf("seed %d, step %d, %+v:\ngot  %v\nwith every row worked out %v\nwant %v", seed, step, rule, m.Cells(), sleepless.Cells(), want)
			}
		}
	}
}

func TestAMapComesToRest(t *testing.T) {
	links := NewLinks(newGrid(t, 9, 9), false)
	links.Refresh()
	for rest, rule := range map[float64]Rule{0: {0.2, 0.5, 0, 0, 100}, 100: {0.2, 1, 1, 0, 100}} {
		m := New(9, 9)
		m.Edit(40)[0] = 50
		for range 120 {
			m.Step(rule, links)
		}
		if m.awake || slices.Min(m.Cells()) != rest || slices.Max(m.Cells()) != rest {
			t.Errorf("under %+v it is awake (%v), or not all %v: %v", rule, m.awake, rest, m.Cells())
		}
	}
}
