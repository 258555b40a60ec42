// Package sweep runs a scene once for each combination of params and seeds, and writes the results as CSV or a plot.
// Its pool of runs, its ranges and its charts serve tune too. It imports report, the root package and those below them.
package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
)

// MaxRuns is the size of the largest sweep.
const MaxRuns = 1_000_000

var errTooMany = fmt.Errorf("a sweep may have at most %d runs; take larger steps or fewer seeds", MaxRuns)

// Axis is a param and the values that it takes.
type Axis struct {
	Name   string
	Values []float64
}

// ParseAxis reads "salary=0:10:2", "salary=1,2,5" or a mix of both. A range includes its end, and its step is 1
// if that is left out.
func ParseAxis(text string) (Axis, error) {
	name, items, found := strings.Cut(text, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	if !found || axis.Name == "" {
		return axis, fmt.Errorf("write it as name=from:to:step, or name=1,2,5")
	}
	for item := range strings.SplitSeq(items, ",") {
		r, err := ParseRange(item)
		if err != nil {
			return axis, err
		}
		count := r.Len(MaxRuns)
		if len(axis.Values)+count > MaxRuns {
			return axis, errTooMany
		}
		for i := range count {
			axis.Values = append(axis.Values, r.At(i))
		}
	}
	sorted := slices.Sorted(slices.Values(axis.Values))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return axis, fmt.Errorf("%s is there twice; a comma separates values, and decimals have a point", report.Number(sorted[i]))
		}
	}
	return axis, nil
}

// Plan is the runs of a sweep. They are in a fixed order: the seed changes fastest, and the first axis slowest.
type Plan struct {
	Axes []Axis
	// Seeds is how many there are, counting up from FirstSeed.
	Seeds     int
	FirstSeed uint64
	// The runs are cut into Shards stretches, and the plan is the one numbered Shard, from 1.
	Shard, Shards int
}

// Validate reports what is wrong with the plan.
func (p *Plan) Validate() error {
	runs := p.Seeds
	for i, axis := range p.Axes {
		if slices.ContainsFunc(p.Axes[:i], func(other Axis) bool { return other.Name == axis.Name }) {
			return fmt.Errorf("%s is varied twice; give all its values at once, as %s=1,2,5", axis.Name, axis.Name)
		}
		if runs > MaxRuns/len(axis.Values) {
			return errTooMany
		}
		runs *= len(axis.Values)
	}
	if runs > MaxRuns {
		return errTooMany
	}
	return nil
}

// start returns the number, among all runs, of the first in a shard.
func (p *Plan) start(shard int) int {
	runs := int64(p.Seeds)
	for _, axis := range p.Axes {
		runs *= int64(len(axis.Values))
	}
	return int(runs * int64(shard-1) / int64(p.Shards))
}

// Runs returns how many runs the plan has.
func (p *Plan) Runs() int { return p.start(p.Shard+1) - p.start(p.Shard) }

// run returns the settings of one of the plan's runs.
func (p *Plan) run(i int) Settings {
	i += p.start(p.Shard)
	s := Settings{make([]string, len(p.Axes)), make([]float64, len(p.Axes)), p.FirstSeed + uint64(i%p.Seeds)}
	i /= p.Seeds
	for j, axis := range slices.Backward(p.Axes) {
		s.Names[j], s.Values[j], i = axis.Name, axis.Values[i%len(axis.Values)], i/len(axis.Values)
	}
	return s
}
