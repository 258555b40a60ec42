package search

import (
	"math"
	"math/rand/v2"
)

// Effects estimates how much each dimension matters to the shortfall and to the cost: by how much a model of the
// whole grid changes when that dimension alone is drawn anew. Each list has shares that sum to 1, or is all 0.
func (s *Search) Effects() (onShortfall, onCost []float64) {
	const draws = 500
	trials := spreadOut(s.Trials, nil, min(len(s.Trials), 20+10*len(s.Levels)))
	m, random := fit(trials, s.outputs(trials)), rand.New(rand.NewPCG(1, 2))
	predict := func(at []float64) (shortfall, cost float64) {
		values := m.predict(at)
		last := len(values) - 1
		return s.Shortfall(values[costOutput+1:last]) + max(values[last], 0), values[costOutput]
	}
	onShortfall, onCost = make([]float64, len(s.Levels)), make([]float64, len(s.Levels))
	for range draws {
		at := make([]float64, len(s.Levels))
		for i := range at {
			at[i] = random.Float64()
		}
		shortfall, cost := predict(at)
		for i := range at {
			at[i] = random.Float64()
			nextShortfall, nextCost := predict(at)
			onShortfall[i] += math.Abs(nextShortfall - shortfall)
			onCost[i] += math.Abs(nextCost - cost)
			shortfall, cost = nextShortfall, nextCost
		}
	}
	return shares(onShortfall), shares(onCost)
}

func shares(parts []float64) []float64 {
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	shares := make([]float64, len(parts))
	for i, part := range parts {
		if sum > 0 && sum <= math.MaxFloat64 {
			shares[i] = part / sum
		}
	}
	return shares
}
