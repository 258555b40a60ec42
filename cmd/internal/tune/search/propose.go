package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// sample returns n points from all over the grid: those of a larger Latin hypercube that are farthest from the trials
// and from each other. The hypercube reaches a little past the grid, so that the bounds are tried too.
func (s *Search) sample(n int) (points []Point) {
	tried := s.recent()
	if len(tried) == 0 {
		points, tried = append(points, s.takeOrAnother(s.Start)), append(tried, s.newTrial(s.Start))
	}
	strata, candidates := make([][]int, len(s.Levels)), make([]*Trial, 4*n)
	for i := range strata {
		strata[i] = s.random.Perm(len(candidates))
	}
	for k := range candidates {
		p := make(Point, len(s.Levels))
		for i, levels := range s.Levels {
			x := (float64(strata[i][k]) + float64(s.random.Float64())) / float64(len(candidates))
			p[i] = min(int(clamp(float64(x*1.06)-0.03)*float64(levels)), levels-1)
		}
		candidates[k] = s.newTrial(p)
	}
	for _, t := range spreadOut(candidates, tried, n-len(points)) {
		points = append(points, s.takeOrAnother(t.Point))
	}
	return points
}

// spreadOut chooses n candidates, each as far as can be from some other trials and from those chosen before it.
func spreadOut(candidates, others []*Trial, n int) (chosen []*Trial) {
	gaps := slices.Repeat([]float64{math.Inf(1)}, len(candidates))
	for range n {
		for _, other := range others {
			for i, t := range candidates {
				gaps[i] = min(gaps[i], distance(t.at, other.at))
			}
		}
		others = []*Trial{candidates[slices.Index(gaps, slices.Max(gaps))]}
		chosen = append(chosen, others[0])
	}
	return chosen
}

// takeOrAnother takes a point, or if it is taken, one at random. The budget ensures that one is free.
func (s *Search) takeOrAnother(p Point) Point {
	p = slices.Clone(p)
	for !s.take(p) {
		for i, levels := range s.Levels {
			p[i] = s.random.IntN(levels)
		}
	}
	return p
}

// moves are the ways in which a round's points are chosen, in turn. Each takes the best, by the model, of some
// random candidates within a multiple of the trust radius. Those that are not optimised further keep the model informed.
var moves = []struct {
	reach      float64
	candidates int
	optimise   bool
}{{1, 128, true}, {1, 16, false}, {0.35, 128, true}, {2, 4, false}}

// propose returns n points around the centre.
func (s *Search) propose(n int) (points []Point) {
	m := s.fitNear(s.centre)
	for k := range n {
		move := moves[k%len(moves)]
		radius := min(s.radius*move.reach*(0.75+float64(s.random.Float64()/2)), 1)
		merit := s.merit(m, radius)
		p := s.bestCandidate(merit, radius, move.candidates)
		if move.optimise {
			if best := s.optimise(merit, p, radius); !s.taken[best.key()] {
				p = best
			}
		}
		points = append(points, s.takeOrAnother(p))
	}
	return points
}

// merit returns the function that a move makes least: the model's cost, and a penalty for each margin that is not
// safely below 0. Each is measured by how much it changes within the radius.
func (s *Search) merit(m *model, radius float64) func(at []float64) float64 {
	const penalty = 30
	spans, safety := m.spans(s.centre.at, radius), 0.01+float64(0.1*s.random.Float64())
	costWeight := 1.0
	if !s.centre.Met {
		costWeight = 0.1
	}
	if !s.HasCost {
		safety *= 5
	}
	return func(at []float64) (sum float64) {
		for j, value := range m.predict(at) {
			switch {
			case spans[j] == 0:
			case j == costOutput:
				sum += float64(costWeight*value) / spans[j]
			default:
				excess := max(value/spans[j]+safety, 0)
				sum += float64(penalty * excess * excess)
			}
		}
		return sum
	}
}

// bestCandidate draws n free points near the centre, and returns the one of least merit. Each differs from the centre
// in some of the dimensions, by at least a level. Where the points nearby are taken, it looks farther and farther.
func (s *Search) bestCandidate(merit func([]float64) float64, radius float64, n int) Point {
	best, least := slices.Clone(s.centre.Point), math.Inf(1)
	for tries := 0; n > 0 && tries < 256; tries++ {
		p, moved := slices.Clone(s.centre.Point), 1+s.random.IntN(len(s.Levels))
		for _, i := range s.random.Perm(len(p))[:moved] {
			reach := max(int(radius*float64(s.Levels[i])), 1+tries/64)
			p[i] = min(max(p[i]+s.random.IntN(2*reach+1)-reach, 0), s.Levels[i]-1)
		}
		if s.taken[p.key()] {
			continue
		}
		if value := merit(s.unit(p)); value < least {
			best, least = p, value
		}
		n--
	}
	return best
}

// optimise returns the point of least merit that Nelder-Mead finds within the radius of the centre. Dimensions whose
// levels are too far apart to pass for continuous stay as they are in from.
//
// Of gonum's methods this is the one that can give the same bits on every CPU; CMA-ES uses math.Exp, and those with
// gradients use dot products. Its only step that a CPU may fuse adds x/dimensions to the centroid. With a power of two
// for the dimensions that quotient is exact, so the problem is padded to one.
func (s *Search) optimise(merit func([]float64) float64, from Point, radius float64) Point {
	var free []int
	for i, levels := range s.Levels {
		if radius*float64(levels-1) >= 1.5 {
			free = append(free, i)
		}
	}
	if len(free) == 0 {
		return from
	}
	// x is the offset from the centre, in radii. Outside the region or the grid, the nearest point inside counts, at a price.
	at := s.unit(from)
	objective := func(x []float64) (price float64) {
		for k, i := range free {
			wanted := s.centre.at[i] + float64(x[k]*radius)
			at[i] = clamp(min(max(wanted, s.centre.at[i]-radius), s.centre.at[i]+radius))
			outside := (wanted - at[i]) / radius
			price += float64(0.05 * outside * outside)
		}
		return merit(at) + price
	}
	x := make([]float64, 1<<bits.Len(uint(len(free)-1)))
	for k, i := range free {
		x[k] = (at[i] - s.centre.at[i]) / radius
	}
	settings := &optimize.Settings{FuncEvaluations: 40 + 50*len(free), Converger: optimize.NeverTerminate{}}
	result, err := optimize.Minimize(optimize.Problem{Func: objective}, x, settings, &optimize.NelderMead{SimplexSize: 0.7})
	if err != nil || math.IsNaN(objective(result.X)) { // the model has overflowed
		return from
	}
	return s.nearestPoint(at)
}

// recent returns a copy of the latest trials. Looking at no more keeps a long search from slowing down.
func (s *Search) recent() []*Trial { return slices.Clone(s.Trials[max(len(s.Trials)-2000, 0):]) }

// fitNear fits a model to the trials that are nearest to one.
func (s *Search) fitNear(centre *Trial) *model {
	near := s.recent()
	if !slices.Contains(near, centre) {
		near = append(near, centre)
	}
	slices.SortStableFunc(near, func(a, b *Trial) int { return cmp.Compare(distance(a.at, centre.at), distance(b.at, centre.at)) })
	near = near[:min(len(near), 6*len(s.Levels)+4)]
	outputs := s.outputs(near)
	for _, margins := range outputs[costOutput+1:] {
		smoothStep(near, margins)
	}
	return fit(near, outputs)
}

// costOutput is the index of the cost among a model's outputs. The margins follow it.
const costOutput = 0

// outputs returns what a model is to predict of some trials: the cost, and each margin. A margin that has never been
// violated is left unknown. One more margin says whether a trial lacks numbers, to keep the search away from there.
func (s *Search) outputs(trials []*Trial) [][]float64 {
	outputs := make([][]float64, len(s.scales)+2)
	for _, t := range trials {
		row := slices.Concat([]float64{t.Cost}, t.Margins, []float64{float64(min(s.unknowns(t), 1))})
		for j, value := range row {
			if j > costOutput && j <= len(s.violated) && !s.violated[j-1] {
				value = math.NaN()
			}
			outputs[j] = append(outputs[j], value)
		}
	}
	return outputs
}

// smoothStep replaces the values of a margin that is flat on one side of 0, as that of a count or a flag is, by the
// distance to the nearest trial on the other side. The model then puts the edge halfway between the sides.
func smoothStep(trials []*Trial, margins []float64) {
	held := slices.DeleteFunc(slices.Clone(margins), func(m float64) bool { return !(m <= 0) })
	failed := slices.DeleteFunc(slices.Clone(margins), func(m float64) bool { return !(m > 0) })
	flat := func(side []float64) bool {
		return slices.Min(side) == slices.Max(side) && (len(side) > 1 || side[0] == 0)
	}
	if len(held) == 0 || len(failed) == 0 || !flat(held) && !flat(failed) {
		return
	}
	before := slices.Clone(margins)
	for i, a := range before {
		nearest := math.Inf(1)
		for k, b := range before {
			if a > 0 && b <= 0 || a <= 0 && b > 0 {
				nearest = min(nearest, distance(trials[i].at, trials[k].at))
			}
		}
		if a > 0 {
			margins[i] = nearest
		} else if a <= 0 {
			margins[i] = -nearest
		}
	}
}
