package tune

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/sweep"
)

const (
	// fineSteps is the fewest steps into which a range without a step is cut.
	fineSteps = 10_000
	maxLevels = 1_000_000_000
)

// Param is a param that is searched, with the values that it may take, from the least up.
type Param struct {
	Name   string
	levels int
	value  func(level int) float64
}

// ParseParam reads "salary=0:20", which is any number in between, or what [sweep.ParseAxis] reads.
func ParseParam(text string) (p Param, err error) {
	name, values, found := strings.Cut(text, "=")
	switch p.Name = strings.TrimSpace(name); {
	case !found || p.Name == "":
		err = errors.New("write it as name=from:to, name=from:to:step or name=1,2,5")
	case strings.Contains(values, ","):
		var axis sweep.Axis
		axis, err = sweep.ParseAxis(text)
		slices.Sort(axis.Values)
		p.levels, p.value = len(axis.Values), func(level int) float64 { return axis.Values[level] }
	default:
		p.levels, p.value, err = parseRange(values)
	}
	if err == nil && p.levels < 2 {
		err = errors.New("that is only one value; give a range as from:to, or use --set")
	}
	return p, err
}

func parseRange(text string) (levels int, value func(level int) float64, err error) {
	r, err := sweep.ParseRange(text)
	switch {
	case err != nil || r.Span().Sign() == 0:
		return 1, nil, err
	case r.Len(maxLevels) > maxLevels && r.HasStep:
		return 0, nil, fmt.Errorf("a range may have at most %d values; take a larger step, or leave it out", maxLevels)
	case r.Step.Sign() < 0:
		last := r.Len(maxLevels) - 1
		return last + 1, func(level int) float64 { return r.At(last - level) }, nil
	case r.HasStep:
		return r.Len(maxLevels), r.At, nil
	}
	// The step is a power of ten, so that the answer has few digits.
	ten := big.NewRat(10, 1)
	for r.Len(maxLevels) > fineSteps {
		r.Step.Mul(r.Step, ten)
	}
	for r.Len(maxLevels) <= fineSteps {
		r.Step.Quo(r.Step, ten)
	}
	to, _ := r.To.Float64()
	if levels = r.Len(maxLevels); r.At(levels-1) < to {
		levels++
	}
	return levels, func(level int) float64 { return min(r.At(level), to) }, nil
}

// levelOf returns the lowest level whose value is at least the given one, or else the highest.
func (p Param) levelOf(value float64) int {
	return sort.Search(p.levels-1, func(level int) bool { return p.value(level) >= value })
}
