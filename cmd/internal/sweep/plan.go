// Package sweep runs a scene once for each combination of params and seeds, and writes the results as CSV or a plot.
// It imports report, the root package and those below them.
package sweep

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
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
		values, err := parseRange(item, MaxRuns-len(axis.Values))
		if err != nil {
			return axis, err
		}
		axis.Values = append(axis.Values, values...)
	}
	sorted := slices.Sorted(slices.Values(axis.Values))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return axis, fmt.Errorf("%s is there twice; a comma separates values, and decimals have a point", report.Number(sorted[i]))
		}
	}
	return axis, nil
}

// parseRange counts in exact fractions, so that 0:1:0.1 has 0.3 and ends at 1.
func parseRange(text string, room int) ([]float64, error) {
	var numbers []*big.Rat
	for part := range strings.SplitSeq(text, ":") {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(math.Abs(n) <= math.MaxFloat64) {
			return nil, fmt.Errorf("%q is not a number; write one as 2 or 0.5", part)
		}
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64))
		numbers = append(numbers, exact)
	}
	from, to, step := numbers[0], numbers[min(1, len(numbers)-1)], big.NewRat(1, 1)
	if len(numbers) == 3 {
		step = numbers[2]
	}
	span := new(big.Rat).Sub(to, from)
	switch {
	case len(numbers) > 3:
		return nil, fmt.Errorf("%q is not a range; write one as from:to:step", text)
	case step.Sign() == 0 || span.Sign() == -step.Sign():
		return nil, fmt.Errorf("%q never gets to its end; a range is from:to:step, and the step leads from the first to the second", text)
	case span.Quo(span, step).Cmp(big.NewRat(int64(room), 1)) >= 0:
		return nil, errTooMany
	}
	values := make([]float64, new(big.Int).Quo(span.Num(), span.Denom()).Int64()+1)
	for i := range values {
		values[i], _ = from.Float64()
		from.Add(from, step)
	}
	return values, nil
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

// run returns a value for each axis, and the seed, of one of the plan's runs.
func (p *Plan) run(i int) (values []float64, seed uint64) {
	i += p.start(p.Shard)
	values, seed = make([]float64, len(p.Axes)), p.FirstSeed+uint64(i%p.Seeds)
	i /= p.Seeds
	for j, axis := range slices.Backward(p.Axes) {
		values[j], i = axis.Values[i%len(axis.Values)], i/len(axis.Values)
	}
	return values, seed
}

// key returns the cells with which a run's row begins.
func (p *Plan) key(i int) (cells []string) {
	values, seed := p.run(i)
	for _, value := range values {
		cells = append(cells, report.Number(value))
	}
	return append(cells, strconv.FormatUint(seed, 10))
}

// flags returns those with which `terrarium run` repeats a run.
func (p *Plan) flags(i int) string {
	key, text := p.key(i), ""
	for j, axis := range p.Axes {
		text += "--set " + axis.Name + "=" + key[j] + " "
	}
	return text + "--seed " + key[len(p.Axes)]
}
