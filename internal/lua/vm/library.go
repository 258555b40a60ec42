package vm

import (
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// library is a set of functions by name. Each takes its arguments from the state's stack, pushes its
// results and returns their number.
type library map[string]func(*State) int

func (s *State) openLibraries() {
	globals := s.L.G.Global
	s.install(globals, baseLibrary)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	s.seal("_G", globals)
	open := func(name string, functions library) *lua.LTable {
		table := s.install(s.L.CreateTable(0, len(functions)), functions)
		globals.RawSetString(name, table)
		return table
	}
	s.seal("table", open("table", tableLibrary))
	numbers := open("math", mathLibrary())
	numbers.RawSetString("pi", lua.LNumber(math.Pi))
	numbers.RawSetString("huge", lua.LNumber(math.Inf(1)))
	s.seal("math", numbers)
	text := s.install(s.L.CreateTable(0, 8), textArithmetic)
	text.RawSetString("__index", s.seal("string", open("string", stringLibrary)))
	s.origins[text] = &origin{library: "string"}
	s.L.SetMetatable(lua.LString(""), text)
}

func (s *State) install(table *lua.LTable, functions library) *lua.LTable {
	for _, key := range slices.Sorted(maps.Keys(functions)) {
		fn := functions[key]
		table.RawSetString(key, s.L.NewFunction(func(*lua.LState) int {
			s.Charge(CallCost, 0)
			return fn(s)
		}))
	}
	return table
}

// seal keeps scripts from changing what a library has now. They may add to it while they load.
func (s *State) seal(name string, table *lua.LTable) *lua.LTable {
	o := &origin{library: name, builtin: map[string]bool{}}
	table.ForEach(func(key, _ lua.LValue) { o.builtin[key.String()] = true })
	s.origins[table] = o
	return table
}

// LeftOut says what to use in place of a standard name that scripts do not get, such as "os". For any other name it returns "".
func LeftOut(name string) string { return leftOut[name] }

// leftOut says what to use in place of each standard name that scripts do not get.
var leftOut = func() map[string]string {
	instead := map[string]string{}
	for names, advice := range map[string]string{
		"os":                             "scripts cannot reach the clock or the system; use self.time or self.hour",
		"io":                             "scripts cannot reach files; use print to write a line, and require to load data",
		"dofile loadfile module package": `load another file with require "name"`,
		"load loadstring string.dump":    "write a function, or load another file with require",
		"coroutine":                      "spread work over ticks with a sequence of actions, or keep the progress in vars",
		"setfenv getfenv":                "a script and its modules have one table of globals, _G; keep other names in a table",
		"debug":                          "use print, or the why command",
		"collectgarbage gcinfo newproxy": "the engine manages memory; remove the call",
		"math.randomseed":                "random numbers follow from the scene's seed; set seed there, or pass --seed",
		"table.foreach table.foreachi":   "write a for loop over pairs or ipairs",
		"table.setn table.pack":          "write { ... }, and read its length with #",
		"table.unpack":                   "in Lua 5.1 it is called unpack",
		"string.gfind":                   "use string.gmatch",
		"math.mod":                       "use % or math.fmod",
	} {
		for name := range strings.FieldsSeq(names) {
			instead[name] = advice
		}
	}
	return instead
}()

func (s *State) returns(values ...lua.LValue) int {
	for _, value := range values {
		s.L.Push(value)
	}
	return len(values)
}

func (s *State) returnNumber(number float64) int { return s.returns(s.Number(number)) }

// returnText charges for text that has been made, and returns it.
func (s *State) returnText(text string) int {
	s.chargeText(len(text))
	return s.returns(lua.LString(text))
}

// number returns argument n, which may be text that spells a number.
func (s *State) number(n int) float64 {
	number, ok := s.toNumber(s.L.Get(n))
	if !ok {
		s.L.TypeError(n, lua.LTNumber)
	}
	return number
}

// integer returns argument n without its fraction, and within bounds that leave room for sums in 32 bits.
func (s *State) integer(n int) int {
	const most = 1 << 29
	number := s.number(n)
	if math.IsNaN(number) {
		return 0
	}
	return int(min(max(number, -most), most))
}

func (s *State) integerOr(n, fallback int) int {
	if s.L.Get(n) == lua.LNil {
		return fallback
	}
	return s.integer(n)
}

// text returns argument n, which may be a number.
func (s *State) text(n int) string {
	text, ok := s.toText(s.L.Get(n))
	if !ok {
		s.L.TypeError(n, lua.LTString)
	}
	return text
}

// chargeResults is called before count results are pushed.
func (s *State) chargeResults(count int) {
	if count > maxResults {
		s.Abort("this gives more than the limit of %d results; take fewer at a time", maxResults)
	}
	s.Charge(max(count, 0), 0)
}
