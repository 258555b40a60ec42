// Package search finds the point of a grid at which constraints hold and a cost is least, in few trials.
//
// It is a trust-region search with restarts. Each round fits a model to the trials near the best one, lets gonum's
// Nelder-Mead find the model's best points, and has those tried together. It knows nothing of scenes, and gives the
// same points on every machine.
package search

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Point has a level, counted from 0, for each dimension.
type Point []int

// Result is what was measured at a point. NaN stands for a number that could not be measured.
type Result struct {
	// Met tells whether all constraints hold.
	Met bool
	// Margins has a number for each constraint: above 0 by how far it is from holding, or below by the room to spare.
	Margins []float64
	Cost    float64
}

// Trial is a point that has been tried.
type Trial struct {
	Point Point
	Result
	at        []float64 // the point in the unit cube
	wasCentre bool
}

// Problem is what to search.
type Problem struct {
	// Levels has the size of the grid in each dimension, which is 2 or more.
	Levels []int
	// Start is tried first.
	Start Point
	// HasCost is false if any point that meets the constraints will do. The search then ends soon after the first.
	HasCost bool
	// Budget is the most points that may be tried.
	Budget int
}

// spareRounds is how many rounds a search without a cost spends on more room to spare.
const spareRounds = 2

// Search is a search in progress. Call [Search.Next] and [Search.Add] in turn.
type Search struct {
	Problem
	// Trials is in the order in which the points were asked for.
	Trials []*Trial

	best   *Trial
	random *rand.Rand
	taken  map[string]bool // the points that have been handed out
	// scales has the usual size of each margin, and violated whether it has ever been above 0.
	scales   []float64
	violated []bool

	roundsMet int // how many rounds have ended with a trial that meets the constraints

	descent
}

// New starts a search.
func New(p Problem) *Search {
	size := 1
	for _, levels := range p.Levels {
		size = min(size*levels, p.Budget)
	}
	p.Budget = size
	return &Search{Problem: p, random: rand.New(rand.NewPCG(1, 2)), taken: map[string]bool{}}
}

// RoundSize returns how many points most rounds have. It follows the budget and not the number of workers,
// which must not change the answer.
func RoundSize(budget int) int { return min(max(budget/80, 4), 64) }

// Next returns the points to try next, none of which has been tried. At the end it returns none.
func (s *Search) Next() []Point {
	left := s.Budget - len(s.Trials)
	if left == 0 || !s.HasCost && s.roundsMet > 0 && (s.roundsMet > spareRounds || s.tightest(s.best) == 0) {
		return nil
	}
	size := RoundSize(s.Budget)
	if s.centre == nil {
		return s.sample(min(max(size, 2*len(s.Levels)+4), left))
	}
	return s.propose(min(size, left))
}

// Add takes the results at the points that [Search.Next] gave.
func (s *Search) Add(points []Point, results []Result) {
	first := len(s.Trials)
	for i, p := range points {
		t := s.newTrial(p)
		t.Result, s.Trials = results[i], append(s.Trials, t)
	}
	round := s.Trials[first:]
	s.noteMargins(round)
	best := slices.MinFunc(round, s.compare)
	if s.best == nil || s.compare(best, s.best) < 0 {
		s.best = best
	}
	if s.best.Met {
		s.roundsMet++
	}
	s.descend(best, s.compare(best, slices.MaxFunc(round, s.compare)) == 0)
}

// Best returns the best trial so far: of those that meet the constraints the cheapest, or else the one that comes nearest.
func (s *Search) Best() *Trial { return s.best }

// noteMargins takes each margin's scale from the first round that measures it as other than 0.
func (s *Search) noteMargins(round []*Trial) {
	if s.scales == nil {
		s.scales, s.violated = make([]float64, len(round[0].Margins)), make([]bool, len(round[0].Margins))
	}
	for j := range s.scales {
		var sizes []float64
		for _, t := range round {
			s.violated[j] = s.violated[j] || t.Margins[j] > 0
			if size := math.Abs(t.Margins[j]); size > 0 {
				sizes = append(sizes, size)
			}
		}
		if slices.Sort(sizes); s.scales[j] == 0 && len(sizes) > 0 {
			s.scales[j] = sizes[len(sizes)*3/4]
		}
	}
}

// Distance returns how far a trial is from meeting the constraints, or NaN if one of them could not be measured.
func (s *Search) Distance(t *Trial) float64 {
	if !t.Met && s.unknowns(t) > 0 {
		return math.NaN()
	}
	return s.shortfall(t)
}

// shortfall sums the margins that are above 0, each in units of its usual size.
func (s *Search) shortfall(t *Trial) (sum float64) {
	for j, margin := range t.Margins {
		if margin > 0 {
			sum += margin / s.scales[j]
		}
	}
	return sum
}

// unknowns counts the numbers that a trial lacks. A cost is not missed where the constraints fail.
func (s *Search) unknowns(t *Trial) (n int) {
	for _, margin := range t.Margins {
		if math.IsNaN(margin) && !t.Met {
			n++
		}
	}
	if s.HasCost && t.Met && math.IsNaN(t.Cost) {
		n++
	}
	return n
}

// tightest returns, for a trial that meets the constraints, the least room to spare in any that has ever been violated.
// It is below 0, or 0 if that cannot be measured, as for a flag.
func (s *Search) tightest(t *Trial) float64 {
	var margins []float64
	for j, margin := range t.Margins {
		if s.violated[j] && !math.IsNaN(margin) {
			margins = append(margins, margin/s.scales[j])
		}
	}
	if len(margins) == 0 {
		return 0
	}
	return slices.Max(margins)
}

// compare orders trials from the best to the worst.
func (s *Search) compare(a, b *Trial) int {
	switch unknowns := cmp.Compare(s.unknowns(a), s.unknowns(b)); {
	case a.Met && !b.Met:
		return -1
	case b.Met && !a.Met:
		return 1
	case unknowns != 0:
		return unknowns
	case !a.Met:
		return cmp.Compare(s.shortfall(a), s.shortfall(b))
	case s.HasCost:
		return cmp.Compare(a.Cost, b.Cost)
	}
	return cmp.Compare(s.tightest(a), s.tightest(b))
}

func (s *Search) newTrial(p Point) *Trial { return &Trial{Point: p, at: s.unit(p)} }

func (s *Search) unit(p Point) []float64 {
	at := make([]float64, len(p))
	for i, level := range p {
		at[i] = float64(level) / float64(s.Levels[i]-1)
	}
	return at
}

// nearestPoint is the inverse of unit.
func (s *Search) nearestPoint(at []float64) Point {
	p := make(Point, len(at))
	for i, x := range at {
		p[i] = int(math.Round(clamp(x) * float64(s.Levels[i]-1)))
	}
	return p
}

func (p Point) key() string { return fmt.Sprint([]int(p)) }

// take marks a point as handed out, and reports whether it was free.
func (s *Search) take(p Point) bool {
	key := p.key()
	free := !s.taken[key]
	s.taken[key] = true
	return free
}

func clamp(x float64) float64 { return min(max(x, 0), 1) }
