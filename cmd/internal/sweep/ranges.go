package sweep

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Range is the numbers from From up to To, a Step apart. It counts in exact fractions, so that 0:1:0.1 has 0.3 and ends at 1.
type Range struct {
	From, To, Step *big.Rat
	// HasStep tells whether the step was written. If not, it is 1.
	HasStep bool
}

// ParseRange reads "from:to:step", "from:to" or one number.
func ParseRange(text string) (Range, error) {
	var numbers []*big.Rat
	for part := range strings.SplitSeq(text, ":") {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(math.Abs(n) <= math.MaxFloat64) {
			return Range{}, fmt.Errorf("%q is not a number; write one as 2 or 0.5", part)
		}
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64))
		numbers = append(numbers, exact)
	}
	r := Range{numbers[0], numbers[min(1, len(numbers)-1)], big.NewRat(1, 1), len(numbers) == 3}
	if r.HasStep {
		r.Step = numbers[2]
	}
	switch {
	case len(numbers) > 3:
		return r, fmt.Errorf("%q is not a range; write one as from:to:step", text)
	case r.Step.Sign() == 0 || r.Span().Sign() == -r.Step.Sign():
		return r, fmt.Errorf("%q never gets to its end; a range is from:to:step, and the step leads from the first to the second", text)
	}
	return r, nil
}

// Span returns To - From.
func (r Range) Span() *big.Rat { return new(big.Rat).Sub(r.To, r.From) }

// Len returns how many numbers the range has, or limit+1 if that is more than limit.
func (r Range) Len(limit int) int {
	steps := new(big.Rat).Quo(r.Span(), r.Step)
	if steps.Cmp(big.NewRat(int64(limit), 1)) >= 0 {
		return limit + 1
	}
	return int(new(big.Int).Quo(steps.Num(), steps.Denom()).Int64()) + 1
}

// At returns one of the numbers, counted from 0.
func (r Range) At(i int) float64 {
	exact := big.NewRat(int64(i), 1)
	n, _ := exact.Add(r.From, exact.Mul(exact, r.Step)).Float64()
	return n
}
