package search

import (
	"cmp"
	"math"
	"slices"
)

// Radii are half-widths of the trust region, in the unit cube.
const (
	startRadius = 0.4
	maxRadius   = 0.5
	// A descent that has shrunk to coarseRadius ends, unless it is the one that refines the best trial.
	coarseRadius = 0.05
)

// descent is the state of the trust region. Two thirds of the budget go to short descents from different starts,
// because a simulation has many local optima. Then the best trial is refined.
type descent struct {
	// centre is the best trial of the present descent. It is nil when the next round is to sample the whole grid.
	centre   *Trial
	radius   float64
	descents int
	refining bool
}

// descend moves, shrinks or gives up the trust region, given a round's best trial and whether the others were as good.
func (s *Search) descend(best *Trial, allEqual bool) {
	switch {
	case s.centre != nil && s.compare(best, s.centre) < 0:
		s.radius *= 0.7
		for i, x := range best.at {
			s.radius = min(max(s.radius, 2*math.Abs(x-s.centre.at[i])), maxRadius)
		}
		s.centre = best
	case allEqual && s.compare(best, cmp.Or(s.centre, s.best)) == 0: // a plateau shows no way down
		s.centre = nil
	case s.centre == nil:
		s.descents++
		s.centre, s.radius = s.chooseStart(best), startRadius
	default:
		s.radius *= 0.6
	}
	if s.centre != nil {
		s.centre.wasCentre = true
	}
	if !s.refining && len(s.Trials) > s.Budget*2/3 {
		if s.refining = true; s.centre != s.best {
			s.centre, s.radius = s.best, coarseRadius
		}
	}
	worthRefining := s.centre == s.best && (s.refining || !s.best.Met)
	if s.radius < coarseRadius && !worthRefining || s.radius*float64(slices.Max(s.Levels)) < 0.5 {
		s.centre = nil
	}
}

// chooseStart takes turns among the best of a new sample, a cheaper trial that fails the constraints, and the best of all.
func (s *Search) chooseStart(sampled *Trial) *Trial {
	switch {
	case s.descents%2 == 0 && s.HasCost && s.best.Met:
		return cmp.Or(s.nearestCheaper(), sampled)
	case s.descents%4 == 3:
		return s.best
	}
	return sampled
}

// nearestCheaper returns the trial that comes nearest to the constraints among those that cost clearly less than
// the best one and have not been a centre, or nil.
func (s *Search) nearestCheaper() *Trial {
	cheaper := slices.DeleteFunc(s.recent(), func(t *Trial) bool { return !(t.Cost < s.best.Cost) || t.wasCentre })
	if len(cheaper) == 0 {
		return nil
	}
	least := slices.MinFunc(cheaper, func(a, b *Trial) int { return cmp.Compare(a.Cost, b.Cost) }).Cost
	goal := max(s.best.Cost+float64(0.2*(least-s.best.Cost)), least)
	return slices.MinFunc(slices.DeleteFunc(cheaper, func(t *Trial) bool { return t.Cost > goal }), s.compare)
}
