package search

import (
	"math"
	"slices"
)

// model interpolates some outputs between trials, with cubic radial basis functions over a quadratic trend.
type model struct {
	// Points are measured from the first trial, in units of the distance to the farthest.
	origin []float64
	unit   float64
	nodes  [][]float64
	// An output is its offset, and the sum over the nodes of a weight times the kernel. One that never varies has no weights.
	offsets []float64
	weights [][]float64

	x, kernels, values []float64 // scratch
}

// fit returns the model of some outputs, each of which has a number, or NaN, for each trial.
func fit(trials []*Trial, outputs [][]float64) *model {
	m := &model{
		origin: trials[0].at, offsets: make([]float64, len(outputs)), weights: make([][]float64, len(outputs)),
		x: make([]float64, len(trials[0].at)), kernels: make([]float64, len(trials)), values: make([]float64, len(outputs)),
	}
	for _, t := range trials {
		m.unit = max(m.unit, distance(t.at, m.origin))
	}
	for _, t := range trials {
		m.nodes = append(m.nodes, slices.Clone(m.local(t.at)))
	}
	kernels := make([][]float64, len(trials))
	for i, t := range trials {
		kernels[i] = slices.Clone(m.kernelsAt(t.at))
		kernels[i][i] += 1e-9 // keeps trials that nearly coincide from making the equations singular
	}
	for j, values := range outputs {
		m.offsets[j], m.weights[j] = interpolate(kernels, values)
	}
	return m
}

// interpolate solves for the weights that give each value that is known.
func interpolate(kernels [][]float64, values []float64) (offset float64, weights []float64) {
	var known []int
	for i, value := range values {
		if !math.IsNaN(value) {
			known = append(known, i)
		}
	}
	if !slices.ContainsFunc(known, func(i int) bool { return values[i] != values[known[0]] }) {
		return 0, nil
	}
	offset = values[known[0]]
	equations := make([][]float64, len(known))
	for row, i := range known {
		equations[row] = make([]float64, len(known)+1)
		for column, k := range known {
			equations[row][column] = kernels[i][k]
		}
		equations[row][len(known)] = values[i] - offset
	}
	weights = make([]float64, len(values))
	for row, weight := range solve(equations) {
		weights[known[row]] = weight
	}
	return offset, weights
}

// solve does Gaussian elimination on an augmented matrix. gonum's solvers round differently from CPU to CPU.
func solve(rows [][]float64) []float64 {
	n := len(rows)
	for i := range rows {
		for k := i + 1; k < n; k++ {
			if math.Abs(rows[k][i]) > math.Abs(rows[i][i]) {
				rows[i], rows[k] = rows[k], rows[i]
			}
		}
		for _, row := range rows[i+1:] {
			factor := row[i] / rows[i][i]
			for c := i; c <= n; c++ {
				row[c] -= float64(factor * rows[i][c])
			}
		}
	}
	x := make([]float64, n)
	for i, row := range slices.Backward(rows) {
		x[i] = (row[n] - dot(row[i+1:n], x[i+1:])) / row[i]
	}
	return x
}

func (m *model) local(at []float64) []float64 {
	for i := range at {
		m.x[i] = (at[i] - m.origin[i]) / m.unit
	}
	return m.x
}

func (m *model) kernelsAt(at []float64) []float64 {
	x := m.local(at)
	for i, node := range m.nodes {
		r, along := distance(x, node), dot(x, node)
		m.kernels[i] = float64(r*r*r) + float64(1000*(1+along)) + float64(30*along*along)
	}
	return m.kernels
}

// predict returns each output at a point. The slice is valid until the next call.
func (m *model) predict(at []float64) []float64 {
	kernels := m.kernelsAt(at)
	for j, weights := range m.weights {
		m.values[j] = m.offsets[j] + dot(weights, kernels)
	}
	return m.values
}

// spans returns by about how much each output changes within a radius of a point.
func (m *model) spans(at []float64, radius float64) []float64 {
	middle, spans := slices.Clone(m.predict(at)), make([]float64, len(m.weights))
	for i := range at {
		for _, step := range []float64{-radius, radius} {
			moved := slices.Clone(at)
			moved[i] += step
			for j, value := range m.predict(moved) {
				spans[j] += float64(math.Abs(value-middle[j]) / 2)
			}
		}
	}
	return spans
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

func distance(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += float64((a[i] - b[i]) * (a[i] - b[i]))
	}
	return math.Sqrt(sum)
}
