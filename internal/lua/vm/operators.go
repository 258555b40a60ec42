package vm

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// Operators are the parts of the language that compiled code leaves to Go.
var Operators = &bytecode.Runtime{
	Set:       native(set),
	SetCell:   native(setCell),
	Concat:    native(concat),
	Mod:       native(arithmetic("__mod", 1, luanum.Mod)),
	Pow:       native(arithmetic("__pow", slowMathCost, geom.Pow)),
	LoopBound: native(loopBound),
	Closure:   native(closureMade),
	Arg:       native(packArguments),
	Fill:      filler,
}

// textArithmetic goes in the metatable of strings, because the machine would read '010' as 8.
var textArithmetic = library{
	"__add": arithmetic("__add", 1, func(a, b float64) float64 { return a + b }),
	"__sub": arithmetic("__sub", 1, func(a, b float64) float64 { return a - b }),
	"__mul": arithmetic("__mul", 1, func(a, b float64) float64 { return a * b }),
	"__div": arithmetic("__div", 1, func(a, b float64) float64 { return a / b }),
	"__unm": func(s *State) int {
		number, ok := s.toNumber(s.L.Get(1))
		if !ok {
			s.refuse(doArithmetic, 0, s.L.Get(1))
		}
		return s.returnNumber(-number)
	},
}

func arithmetic(event string, cost int, operate func(a, b float64) float64) func(*State) int {
	return func(s *State) int {
		s.Charge(cost, 0)
		left, right := s.L.Get(1), s.L.Get(2)
		a, leftOK := s.toNumber(left)
		b, rightOK := s.toNumber(right)
		if leftOK && rightOK {
			return s.returnNumber(operate(a, b))
		}
		handler := eitherMetamethod(left, right, event)
		switch {
		case handler != lua.LNil:
		case !leftOK:
			s.refuse(doArithmetic, 0, left)
		default:
			s.refuse(doArithmetic, 1, right)
		}
		return s.returns(s.call(handler, left, right))
	}
}

func eitherMetamethod(left, right lua.LValue, event string) lua.LValue {
	if handler := metamethod(left, event); handler != lua.LNil {
		return handler
	}
	return metamethod(right, event)
}

// concat joins its arguments from the right, each run of texts and numbers in one go.
func concat(s *State) int {
	last := s.L.GetTop()
	for last > 1 {
		first := last + 1
		for first > 1 && lua.LVCanConvToString(s.L.Get(first-1)) {
			first--
		}
		if first < last {
			s.L.Replace(first, s.join(first, last))
			last = first
			continue
		}
		left, right := s.L.Get(last-1), s.L.Get(last)
		handler := eitherMetamethod(left, right, "__concat")
		switch {
		case handler != lua.LNil:
		case !lua.LVCanConvToString(left):
			s.refuse("concatenate", last-2, left)
		default:
			s.refuse("concatenate", last-1, right)
		}
		last--
		s.L.Replace(last, s.call(handler, left, right))
	}
	return s.returns(s.L.Get(1))
}

func (s *State) join(first, last int) lua.LString {
	parts, length := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		part, _ := s.toText(s.L.Get(i))
		parts, length = append(parts, part), length+len(part)
	}
	s.chargeText(length)
	return lua.LString(strings.Join(parts, ""))
}

func loopBound(s *State) int {
	value := s.L.Get(1)
	if value.Type() == lua.LTNumber {
		return 1
	}
	number, ok := s.toNumber(value)
	if !ok {
		s.refuse(`count a "for" loop with`, 0, value)
	}
	return s.returnNumber(number)
}

// toNumber converts a number, or text that spells one.
func (s *State) toNumber(value lua.LValue) (float64, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		s.Charge(CallCost+len(value), 0)
		return luanum.Parse(string(value))
	}
	return 0, false
}

// toText converts text or a number.
func (s *State) toText(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		s.Charge(CallCost, 0)
		return luanum.Format(float64(value)), true
	}
	return "", false
}

// Text returns a value as tostring shows it, but calls no __tostring. In place of an address, a table or
// function shows a number that tells it from the others in the same call.
func (s *State) Text(value lua.LValue) string {
	if text, ok := s.toText(value); ok {
		return text
	}
	if value == lua.LNil || value.Type() == lua.LTBool {
		return value.String()
	}
	return value.Type().String() + ": #" + strconv.FormatUint(s.serial(value), 10)
}
