package search

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Effects estimates how much each dimension matters to the constraints and to the cost: by the squared change in a
// model of the whole grid when that dimension alone is drawn anew. Each list has shares that sum to 1, or is all 0.
// The model is of ranks, so that a few extreme trials do not outweigh the rest.
func (s *Search) Effects() (onConstraints, onCost []float64) {
	const draws = 500
	trials := spreadOut(s.Trials, nil, min(len(s.Trials), 20+10*len(s.Levels)))
	nearness, costs := make([]float64, len(trials)), make([]float64, len(trials))
	for i, t := range trials {
		for _, other := range trials {
			if !t.Met && s.compare(other, t) < 0 {
				nearness[i]++
			}
			if other.Cost < t.Cost {
				costs[i]++
			}
		}
		if math.IsNaN(t.Cost) {
			costs[i] = t.Cost
		}
	}
	m, random := fit(trials, [][]float64{nearness, costs}), rand.New(rand.NewPCG(1, 2))
	onConstraints, onCost = make([]float64, len(s.Levels)), make([]float64, len(s.Levels))
	for range draws {
		at := make([]float64, len(s.Levels))
		for i := range at {
			at[i] = random.Float64()
		}
		before := slices.Clone(m.predict(at))
		for i := range at {
			at[i] = random.Float64()
			after := m.predict(at)
			onConstraints[i] += float64((after[0] - before[0]) * (after[0] - before[0]))
			onCost[i] += float64((after[1] - before[1]) * (after[1] - before[1]))
			copy(before, after)
		}
	}
	return shares(onConstraints), shares(onCost)
}

func shares(parts []float64) []float64 {
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	shares := make([]float64, len(parts))
	for i, part := range parts {
		if sum > 0 {
			shares[i] = part / sum
		}
	}
	return shares
}
