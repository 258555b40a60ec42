package search

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"testing"
)

// fine is the levels of a dimension that stands for a continuous one.
const fine = 10001

// function gives the cost and the margins at a point whose coordinates go from 0 to 10.
type function func(x []float64) (cost float64, margins []float64)

func run(p Problem, f function) *Search {
	if p.Start == nil {
		p.Start = make(Point, len(p.Levels))
	}
	s := New(p)
	for points := s.Next(); len(points) > 0; points = s.Next() {
		var results []Result
		for _, point := range points {
			x := make([]float64, len(point))
			for i, level := range point {
				x[i] = float64(level) * 10 / float64(s.Levels[i]-1)
			}
			cost, margins := f(x)
			results = append(results, Result{!slices.ContainsFunc(margins, func(m float64) bool { return !(m <= 0) }), margins, cost})
		}
		s.Add(points, results)
	}
	return s
}

func levels(dimensions, each int) []int { return slices.Repeat([]int{each}, dimensions) }

func sum(x []float64, term func(i int, x float64) float64) (total float64) {
	for i := range x {
		total += float64(term(i, x[i]))
	}
	return total
}

func total(x []float64) float64 { return sum(x, func(_ int, x float64) float64 { return x }) }

func target(i int) float64 { return float64(i*7%9) + 0.7 }

func bowl(x []float64) float64 {
	return sum(x, func(i int, x float64) float64 { return (x - target(i)) * (x - target(i)) })
}

// flag is the margin of a condition that tells nothing of how nearly it holds.
func flag(holds bool) float64 {
	if holds {
		return 0
	}
	return 1
}

// jitter is between -1 and 1, and unrelated at any two points.
func jitter(x []float64) float64 {
	hash := fnv.New32()
	fmt.Fprint(hash, x)
	return float64(hash.Sum32()%2001)/1000 - 1
}

var problems = []struct {
	name   string
	levels []int
	budget int
	// The answer's cost must be at most within of least. With NaN for least there is no cost.
	least, within float64
	f             function
}{
	{"a step", levels(1, fine), 40, 0.37, 0.01, func(x []float64) (float64, []float64) { return x[0], []float64{flag(x[0] >= 0.37)} }},
	{"a narrow window", levels(1, fine), 100, 6.1, 0.01, func(x []float64) (float64, []float64) {
		return x[0], []float64{flag(x[0] >= 6.1 && x[0] < 6.4)}
	}},
	{"a curved edge", levels(2, fine), 100, 2 * math.Sqrt(12), 0.01, func(x []float64) (float64, []float64) {
		return total(x), []float64{12 - x[0]*x[1]}
	}},
	{"an edge that is a flag", levels(2, fine), 190, 2 * math.Sqrt(12), 0.1, func(x []float64) (float64, []float64) {
		return total(x), []float64{flag(x[0]*x[1] >= 12)}
	}},
	{"an edge in four", levels(4, fine), 190, 12, 0.05, func(x []float64) (float64, []float64) {
		return total(x), []float64{81 - x[0]*x[1]*x[2]*x[3]}
	}},
	{"a flag in four", levels(4, fine), 390, 12, 1, func(x []float64) (float64, []float64) {
		return total(x), []float64{flag(x[0]*x[1]*x[2]*x[3] >= 81)}
	}},
	{"a corner", levels(6, fine), 100, -30, 0, func(x []float64) (float64, []float64) { return total(x[:3]) - total(x[3:]), nil }},
	{"a bowl in twelve", levels(12, fine), 300, 0, 0.05, func(x []float64) (float64, []float64) { return bowl(x), nil }},
	{"an edge in twelve", levels(12, fine), 400, -math.Sqrt(12 * 0.25), 0.1, func(x []float64) (float64, []float64) {
		return sum(x, func(i int, x float64) float64 { return x - target(i) }), []float64{bowl(x) - 0.25}
	}},
	{"twelve windows", levels(12, fine), 200, math.NaN(), 0, func(x []float64) (_ float64, margins []float64) {
		for i := range x {
			margins = append(margins, x[i]-target(i)-0.1, target(i)-0.1-x[i])
		}
		return math.NaN(), margins
	}},
	{"a sum of distances", levels(8, fine), 600, math.NaN(), 0, func(x []float64) (float64, []float64) {
		return math.NaN(), []float64{sum(x, func(i int, x float64) float64 { return math.Abs(x - target(i)) }) - 0.5}
	}},
	{"whole numbers that must be equal", levels(4, 11), 200, 14, 0, func(x []float64) (float64, []float64) {
		off := 7*x[0] + 5*x[1] + 3*x[2] + x[3] - 88
		return total(x), []float64{off, -off}
	}},
	{"twelve whole numbers", levels(12, 11), 400, 12 * 0.09, 1e-9, func(x []float64) (float64, []float64) { return bowl(x), nil }},
	{"whole and fine", []int{11, fine, 11, fine}, 300, 12, 0.1, func(x []float64) (float64, []float64) {
		return total(x), []float64{81 - x[0]*x[1]*x[2]*x[3]}
	}},
	{"stairs", levels(3, fine), 200, 0, 0, func(x []float64) (float64, []float64) { return math.Floor(bowl(x)), nil }},
	{"a rough edge", levels(3, fine), 200, 9, 0.2, func(x []float64) (float64, []float64) {
		return total(x), []float64{27 - x[0]*x[1]*x[2] + 2*jitter(x)}
	}},
	{"beside what cannot be measured", levels(2, fine), 150, 5, 0.1, func(x []float64) (float64, []float64) {
		if x[0] < 3 {
			return math.NaN(), []float64{math.NaN()}
		}
		return total(x), []float64{2 - x[1]}
	}},
	{"the deeper of two valleys", levels(2, fine), 300, -1, 0.01, func(x []float64) (float64, []float64) {
		return min(distance(x, []float64{2, 2}), 2*distance(x, []float64{8, 7})-1), nil
	}},
	{"a banana", levels(2, fine), 200, 0, 0.1, func(x []float64) (float64, []float64) {
		a, b := x[0]/2.5-2, x[1]/2.5-2
		return (1-a)*(1-a) + 100*(b-a*a)*(b-a*a), nil
	}},
}

func TestFindsTheBest(t *testing.T) {
	for _, p := range problems {
		s := run(Problem{Levels: p.levels, Budget: p.budget, HasCost: !math.IsNaN(p.least)}, p.f)
		if best := s.Best(); !best.Met || best.Cost > p.least+p.within || len(s.Trials) > p.budget {
			t.Errorf("%s: after %d trials the best is %v; want a cost of %v", p.name, len(s.Trials), best.Result, p.least)
		}
	}
}

func TestTriesEachPointOfASmallGridOnce(t *testing.T) {
	s := run(Problem{Levels: []int{2, 3, 5}, Budget: 1000}, func([]float64) (float64, []float64) { return math.NaN(), []float64{1} })
	tried := map[string]bool{}
	for _, trial := range s.Trials {
		tried[trial.Point.key()] = true
	}
	if len(s.Trials) != 30 || len(tried) != 30 {
		t.Errorf("%d trials at %d points", len(s.Trials), len(tried))
	}
}

func TestComesNearestToWhatCannotBeMet(t *testing.T) {
	s := run(Problem{Levels: levels(3, fine), Budget: 100}, func(x []float64) (float64, []float64) { return math.NaN(), []float64{bowl(x) + 1} })
	if best := s.Best(); best.Met || best.Margins[0] > 1.01 {
		t.Errorf("the nearest is %v", best.Result)
	}
}

func TestSurvivesExtremeNumbers(t *testing.T) {
	for _, size := range []float64{0, 1e-320, 1e307, math.NaN()} {
		for budget := range 12 {
			s := run(Problem{Levels: []int{2, 1 << 30}, Budget: 1 + budget*budget, HasCost: true}, func(x []float64) (float64, []float64) {
				return size * x[1], []float64{size * (5 - x[1])}
			})
			if onConstraints, onCost := s.Effects(); len(s.Trials) != s.Budget || math.IsNaN(total(onConstraints)+total(onCost)) {
				t.Errorf("%v: %d of %d trials, with the effects %v and %v", size, len(s.Trials), s.Budget, onConstraints, onCost)
			}
		}
	}
}

func TestEffectsTellWhatMatters(t *testing.T) {
	s := run(Problem{Levels: levels(4, fine), Budget: 150, HasCost: true}, func(x []float64) (float64, []float64) {
		return 3*x[1] + x[2], []float64{flag(x[0] > 4)}
	})
	onConstraints, onCost := s.Effects()
	if onConstraints[0] < 0.8 || math.Abs(onCost[1]-0.9) > 0.05 || onCost[0]+onCost[3] > 0.02 {
		t.Errorf("on the constraints %.2f, on the cost %.2f", onConstraints, onCost)
	}
}

// The hash was checked on amd64 and on arm64. Any change to the search changes it.
func TestTriesTheSamePointsOnEveryMachine(t *testing.T) {
	hash := fnv.New32()
	s := run(Problem{Levels: []int{fine, fine, 11, fine, fine, fine}, Budget: 150, HasCost: true}, func(x []float64) (float64, []float64) {
		return total(x), []float64{bowl(x) - 4, flag(x[0] > 0.5)}
	})
	for _, trial := range s.Trials {
		fmt.Fprint(hash, trial.Point)
	}
	if got := hash.Sum32(); got != 762624402 {
		t.Errorf("the points hash to %d", got)
	}
}
