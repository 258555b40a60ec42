package vm

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var baseLibrary = library{
	"assert":       baseAssert,
	"error":        func(s *State) int { s.throw(s.L.Get(1), s.integerOr(2, 1)); return 0 },
	"getmetatable": baseGetMetatable,
	"ipairs":       func(s *State) int { return s.returns(NextItem, s.L.CheckTable(1), lua.LNumber(0)) },
	"next":         baseNext,
	"pairs":        basePairs,
	"pcall":        basePCall,
	"print":        basePrint,
	"rawequal":     baseRawEqual,
	"rawget":       baseRawGet,
	"rawset":       baseRawSet,
	"require":      baseRequire,
	"select":       baseSelect,
	"setmetatable": baseSetMetatable,
	"tonumber":     baseToNumber,
	"tostring":     func(s *State) int { return s.returnText(s.show(s.L.CheckAny(1))) },
	"type":         func(s *State) int { return s.returns(lua.LString(s.L.CheckAny(1).Type().String())) },
	"unpack":       baseUnpack,
	"xpcall":       baseXPCall,
}

// show is tostring.
func (s *State) show(value lua.LValue) string {
	if handler := metamethod(value, "__tostring"); handler != lua.LNil {
		value = s.call(handler, value)
	}
	return s.Text(value)
}

// baseGetMetatable hides the metatables of userdata, which belong to the engine.
func baseGetMetatable(s *State) int {
	value := s.L.CheckAny(1)
	if shown := metamethod(value, "__metatable"); shown != lua.LNil || value.Type() == lua.LTUserData {
		return s.returns(shown)
	}
	metatable, _ := unproxy(s.L.GetMetatable(value))
	return s.returns(metatable)
}

func baseSetMetatable(s *State) int {
	table, metatable := s.L.CheckTable(1), s.L.CheckAny(2)
	if metatable != lua.LNil {
		s.L.CheckTable(2)
	}
	if metamethod(table, "__metatable") != lua.LNil {
		s.Raise("cannot change a protected metatable")
	}
	s.checkWritable(table, lua.LNil)
	s.setMetatable(table, metatable)
	return s.returns(table)
}

// NextItem is the iterator that ipairs returns.
var NextItem = native(func(s *State) int {
	s.Charge(CallCost, 0)
	table, index := s.L.CheckTable(1), s.integer(2)+1
	if value := rawGetInt(table, index); value != lua.LNil {
		return s.returns(s.Number(float64(index)), value)
	}
	return 0
})

// printCost keeps an endless loop from writing more than some thousand lines.
const printCost = 1000

func basePrint(s *State) int {
	var line strings.Builder
	for i := 1; i <= s.L.GetTop(); i++ {
		if i > 1 {
			line.WriteByte('\t')
		}
		s.write(&line, s.show(s.L.Get(i)))
	}
	s.Charge(printCost+line.Len(), 0)
	if s.options.Print != nil {
		s.options.Print(s.Caller(), line.String())
	}
	return 0
}

// write adds to text that is being built, unless that makes it too long.
func (s *State) write(to *strings.Builder, text string) {
	s.checkLength(to.Len() + len(text))
	s.Charge(1, 0)
	to.WriteString(text)
}

func baseRawEqual(s *State) int {
	s.Charge(textSteps(s.L.Get(1)), 0)
	return s.returns(lua.LBool(s.L.CheckAny(1) == s.L.CheckAny(2)))
}

func baseRawGet(s *State) int {
	s.Charge(textSteps(s.L.Get(2)), 0)
	return s.returns(RawGet(s.L.CheckTable(1), s.L.CheckAny(2)))
}

func baseRawSet(s *State) int {
	s.store(s.L.CheckTable(1), s.L.CheckAny(2), s.L.CheckAny(3))
	return s.returns(s.L.Get(1))
}

func baseSelect(s *State) int {
	count := s.L.GetTop() - 1
	if text, ok := s.L.Get(1).(lua.LString); ok && text == "#" {
		return s.returnNumber(float64(count))
	}
	first := s.integer(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		s.L.ArgError(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func baseToNumber(s *State) int {
	base := s.integerOr(2, 10)
	if base == 10 {
		if number, ok := s.toNumber(s.L.CheckAny(1)); ok {
			return s.returnNumber(number)
		}
		return s.returns(lua.LNil)
	}
	if base < 2 || base > 36 {
		s.L.ArgError(2, "base out of range")
	}
	s.Charge(len(s.text(1)), 0)
	digits := strings.ToLower(strings.TrimSpace(s.text(1)))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if number, err := strconv.ParseUint(digits, base, 64); err == nil {
		return s.returnNumber(float64(number))
	}
	return s.returns(lua.LNil)
}

func baseUnpack(s *State) int {
	table := s.L.CheckTable(1)
	first, last := s.integerOr(2, 1), s.integerOr(3, s.length(table))
	s.chargeResults(last - first + 1)
	for i := first; i <= last; i++ {
		s.L.Push(rawGetInt(table, i))
	}
	return max(last-first+1, 0)
}
