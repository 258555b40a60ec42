package machine

import "math"

// lesser and greater are math.min and math.max, which differ from Go's for NaN and -0.
func lesser(best, v Value) Value {
	if number(v) < number(best) {
		return v
	}
	return best
}

func greater(best, v Value) Value {
	if number(v) > number(best) {
		return v
	}
	return best
}

func extreme(better func(best, v Value) Value) native {
	return func(m *Machine, args []Value) []Value {
		require(len(args) > 0, fails)
		best := args[0]
		for _, v := range args {
			best = better(best, v)
		}
		return m.returns(best)
	}
}

func fmod(m *Machine, args []Value) []Value {
	return m.returns(Number(m.state.Fmod(number(argument(args, 0)), number(argument(args, 1)))))
}

func random(m *Machine, args []Value) []Value {
	if len(args) == 0 {
		return m.returns(Number(m.state.Random()))
	}
	low, high := 1.0, math.Trunc(number(args[len(args)-1]))
	if len(args) > 1 {
		low = math.Trunc(number(args[0]))
	}
	require(len(args) <= 2 && low <= high, fails)
	return m.returns(Number(m.state.RandomBetween(low, high)))
}
