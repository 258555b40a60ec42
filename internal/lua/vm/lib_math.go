package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs/geom"
)

// slowMathCost is the instructions charged for a function that sums a series.
const slowMathCost = 16

const radiansPerDegree = float64(math.Pi) / 180

// Of package math this uses only functions whose results are exact.
var mathLibrary = library{
	"abs":   unary(0, math.Abs),
	"ceil":  unary(0, math.Ceil),
	"floor": unary(0, math.Floor),
	"sqrt":  unary(0, math.Sqrt),
	"deg":   unary(0, func(x float64) float64 { return x / radiansPerDegree }),
	"rad":   unary(0, func(x float64) float64 { return x * radiansPerDegree }),
	"exp":   unary(slowMathCost, geom.Exp),
	"log":   unary(slowMathCost, geom.Log),
	"log10": unary(slowMathCost, geom.Log10),
	"sin":   unary(slowMathCost, geom.Sin),
	"cos":   unary(slowMathCost, geom.Cos),
	"tan":   unary(slowMathCost, geom.Tan),
	"asin":  unary(slowMathCost, geom.Asin),
	"acos":  unary(slowMathCost, geom.Acos),
	"atan":  unary(slowMathCost, func(x float64) float64 { return geom.Atan2(x, 1) }),
	"sinh":  unary(slowMathCost, sinh),
	"cosh":  unary(slowMathCost, cosh),
	"tanh":  unary(slowMathCost, tanh),
	"atan2": binary(slowMathCost, geom.Atan2),
	"pow":   binary(slowMathCost, geom.Pow),
	"fmod":  mathFmod,
	"ldexp": func(s *State) int { return s.returnNumber(math.Ldexp(s.number(1), s.integer(2))) },
	"frexp": mathFrexp,
	"modf":  mathModf,
	"max":   extreme(func(x, best float64) bool { return x > best }),
	"min":   extreme(func(x, best float64) bool { return x < best }),

	"random": mathRandom,
}

func unary(cost int, fn func(float64) float64) func(*State) int {
	return func(s *State) int {
		s.Charge(cost, 0)
		return s.returnNumber(fn(s.number(1)))
	}
}

func binary(cost int, fn func(a, b float64) float64) func(*State) int {
	return func(s *State) int {
		s.Charge(cost, 0)
		return s.returnNumber(fn(s.number(1), s.number(2)))
	}
}

func extreme(better func(x, best float64) bool) func(*State) int {
	return func(s *State) int {
		best := s.number(1)
		for i := 2; i <= s.L.GetTop(); i++ {
			if x := s.number(i); better(x, best) {
				best = x
			}
		}
		return s.returnNumber(best)
	}
}

func mathFmod(s *State) int {
	a, b := s.number(1), s.number(2)
	_, large := math.Frexp(a)
	_, small := math.Frexp(b)
	s.Charge(max(large-small, 0), 0) // math.Mod takes off a bit at a time
	return s.returnNumber(math.Mod(a, b))
}

func mathFrexp(s *State) int {
	fraction, exponent := math.Frexp(s.number(1))
	return s.returns(lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathModf(s *State) int {
	whole, fraction := math.Modf(s.number(1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return s.returns(lua.LNumber(whole), lua.LNumber(fraction))
}

func mathRandom(s *State) int {
	if s.options.Random == nil {
		s.Raise("there are no random numbers here; use math.random in a function that an NPC runs")
	}
	low, high := 1.0, 0.0
	switch s.L.GetTop() {
	case 0:
		return s.returnNumber(s.options.Random())
	case 1:
		high = math.Trunc(s.number(1))
	case 2:
		low, high = math.Trunc(s.number(1)), math.Trunc(s.number(2))
	default:
		s.Raise("wrong number of arguments to 'random'; give it none, a highest, or a lowest and a highest")
	}
	if !(low <= high) {
		s.L.ArgError(s.L.GetTop(), "interval is empty")
	}
	return s.returnNumber(math.Floor(s.options.Random()*(high-low+1)) + low)
}

func sinh(x float64) float64 {
	if math.Abs(x) >= 1 {
		return math.Copysign(halfExp(math.Abs(x))-halfExp(-math.Abs(x)), x)
	}
	squared, tail := float64(x*x), 0.0 // near 0 the difference would lose its digits
	for n := 20.0; n > 0; n -= 2 {
		tail = float64((1+tail)*squared) / (n * (n + 1))
	}
	return x + float64(x*tail)
}

func cosh(x float64) float64 { return halfExp(x) + halfExp(-x) }

func tanh(x float64) float64 {
	if math.Abs(x) > 20 {
		return math.Copysign(1, x)
	}
	return sinh(x) / cosh(x)
}

func halfExp(x float64) float64 { return float64(geom.Exp(x) / 2) }
