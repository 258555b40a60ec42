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
	at []float64 // the point in the unit cube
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

const (
	// startRadius is the trust region's half-width in the unit cube, at the start of a descent.
	startRadius = 0.3
	// hopelessRadius is where a descent ends if it has not beaten the earlier ones.
	hopelessRadius = 0.01
	// spareRounds is how many rounds a search without a cost spends on more room to spare.
	spareRounds = 2
)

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

	// centre is the best trial of the present descent. It is nil when the next round is to sample the whole grid.
	centre    *Trial
	radius    float64
	descents  int
	roundsMet int // how many rounds have ended with a trial that meets the constraints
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

// Next returns the points to try next, none of which has been tried. At the end it returns none.
func (s *Search) Next() []Point {
	left := s.Budget - len(s.Trials)
	if left == 0 || !s.HasCost && s.roundsMet > spareRounds {
		return nil
	}
	// A round's size follows the budget and never the number of workers, which must not change the answer.
	size := min(max(s.Budget/80, 4), 32)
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
	switch {
	case s.centre != nil && s.compare(best, s.centre) < 0:
		s.radius = min(max(s.radius*0.7, 2*farthestAxis(best.at, s.centre.at)), 0.5)
		s.centre = best
	case s.compare(best, slices.MaxFunc(round, s.compare)) == 0 && s.compare(best, cmp.Or(s.centre, s.best)) == 0:
		s.centre = nil // a plateau shows no way down
	case s.centre == nil:
		s.startDescent(best)
	default:
		s.radius *= 0.6
		hopeless := s.radius < hopelessRadius && s.centre != s.best
		if hopeless || s.radius*float64(slices.Max(s.Levels)) < 0.5 {
			s.centre = nil
		}
	}
}

// startDescent starts from the best of a new sample, or every third time from the best of all trials.
func (s *Search) startDescent(sampled *Trial) {
	s.centre, s.radius = sampled, startRadius
	if s.descents++; s.descents%3 == 0 {
		s.centre = s.best
	}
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

// Shortfall returns how far some margins are from holding, each in units of its usual size.
func (s *Search) Shortfall(margins []float64) (sum float64) {
	for j, margin := range margins {
		if margin > 0 && s.scales[j] > 0 {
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

// tightest returns the margin that has the least room to spare, of those that have any.
func (s *Search) tightest(t *Trial) float64 {
	tightest := math.Inf(-1)
	for j, margin := range t.Margins {
		if margin < 0 {
			tightest = max(tightest, margin/s.scales[j])
		}
	}
	if math.IsInf(tightest, -1) {
		return 0
	}
	return tightest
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
		return cmp.Compare(s.Shortfall(a.Margins), s.Shortfall(b.Margins))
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

func farthestAxis(a, b []float64) (most float64) {
	for i := range a {
		most = max(most, math.Abs(a[i]-b[i]))
	}
	return most
}
