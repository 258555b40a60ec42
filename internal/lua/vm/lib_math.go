package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs/geom"
)

// slowMathCost is the instructions charged for a function that sums a series.
const slowMathCost = 16

const radiansPerDegree = float64(math.Pi) / 180

// Unary is a function of one number, and the instructions that it costs.
type Unary struct {
	Apply func(x float64) float64
	cost  int
}

// UnaryMath has the math library's functions of one number. Of package math it uses only those whose results are exact.
var UnaryMath = map[string]Unary{
	"abs":   {math.Abs, 0},
	"ceil":  {math.Ceil, 0},
	"floor": {math.Floor, 0},
	"sqrt":  {math.Sqrt, 0},
	"deg":   {func(x float64) float64 { return x / radiansPerDegree }, 0},
	"rad":   {func(x float64) float64 { return x * radiansPerDegree }, 0},
	"exp":   {geom.Exp, slowMathCost},
	"log":   {geom.Log, slowMathCost},
	"log10": {geom.Log10, slowMathCost},
	"sin":   {geom.Sin, slowMathCost},
	"cos":   {geom.Cos, slowMathCost},
	"tan":   {geom.Tan, slowMathCost},
	"asin":  {geom.Asin, slowMathCost},
	"acos":  {geom.Acos, slowMathCost},
	"atan":  {func(x float64) float64 { return geom.Atan2(x, 1) }, slowMathCost},
	"sinh":  {sinh, slowMathCost},
	"cosh":  {cosh, slowMathCost},
	"tanh":  {tanh, slowMathCost},
}

// BinaryMath has its slow functions of two numbers.
var BinaryMath = map[string]func(a, b float64) float64{"atan2": geom.Atan2, "pow": geom.Pow}

func mathLibrary() library {
	functions := library{
		"fmod":   func(s *State) int { return s.returnNumber(s.Fmod(s.number(1), s.number(2))) },
		"ldexp":  func(s *State) int { return s.returnNumber(math.Ldexp(s.number(1), s.integer(2))) },
		"frexp":  mathFrexp,
		"modf":   mathModf,
		"max":    extreme(func(x, best float64) bool { return x > best }),
		"min":    extreme(func(x, best float64) bool { return x < best }),
		"random": mathRandom,
	}
	for name, f := range UnaryMath {
		functions[name] = func(s *State) int {
			s.Charge(f.cost, 0)
			return s.returnNumber(f.Apply(s.number(1)))
		}
	}
	for name, f := range BinaryMath {
		functions[name] = func(s *State) int {
			s.Charge(slowMathCost, 0)
			return s.returnNumber(f(s.number(1), s.number(2)))
		}
	}
	return functions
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

// Fmod is math.fmod, with its charge.
func (s *State) Fmod(a, b float64) float64 {
	_, large := math.Frexp(a)
	_, small := math.Frexp(b)
	s.Charge(max(large-small, 0), 0) // math.Mod takes off a bit at a time
	return math.Mod(a, b)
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
	low, high := 1.0, 0.0
	switch s.L.GetTop() {
	case 0:
		return s.returnNumber(s.Random())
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
	return s.returnNumber(s.RandomBetween(low, high))
}

// Random is math.random().
func (s *State) Random() float64 {
	if s.options.Random == nil {
		s.Raise("there are no random numbers here; use math.random in a function that an NPC runs")
	}
	return s.options.Random()
}

// RandomBetween is math.random(low, high) for whole numbers that are in order.
func (s *State) RandomBetween(low, high float64) float64 {
	return math.Floor(s.Random()*(high-low+1)) + low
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
