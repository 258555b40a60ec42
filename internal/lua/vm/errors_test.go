package vm_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

func TestSyntaxErrors(t *testing.T) {
	checkExamples(t, []example{
		{"return {\n  a = 1\n  b = 2,\n}", `a.lua:2: a comma is missing between "1" and "b"`},
		{"return {\n  f 'x' {}\n  f 'y' {},\n}", `a.lua:2: a comma is missing between "}" and "f"`},
		{"return {\n  a = 1,\n", `a.lua:1: this "{" has no "}"`},
		{"return {\n  a = {\n    b = 1,\n  c = 2,\n}\n", `a.lua:2: this "{" has no "}"`},
		{"function f()\n  if x then\n    y()\nend\n", `a.lua:2: this "then" has no "end"`},
		{"return {\n  f = function()\n    y()\n}", `a.lua:4: "}" comes before the "function" of line 2 has its "end"`},
		{"f(1, {2)", `a.lua:1: ")" comes before the "{" of line 1 has its "}"`},
		{"x = 1\nend", `a.lua:2: "end" has nothing to close`},
		{"if x\n  y()\nend", `a.lua:1: "then" is missing after "x"`},
		{"for i = 1, 2 y() end", `a.lua:1: "do" is missing after "2"`},
		{"if x = 1 then end", `a.lua:1: "=" assigns`},
		{"if x != 1 then end", `a.lua:1: Lua has no "!="; write "~="`},
		{"if x && y then end", `a.lua:1: Lua has no "&&"; write "and"`},
		{"\r\n\r\nx += 1", `a.lua:3: Lua has no "+="`},
		{"// note", `a.lua:1: Lua has no "//"`},
		{"return { a: 1 }", `a.lua:1: a table's field is written name = value`},
		{"return { until = 1 }", `a.lua:1: "until" is one of Lua's own words`},
		{"return x.end", `a.lua:1: "end" is one of Lua's own words`},
		{"\nx = 'abc\ny = 1", `a.lua:2: this text has no closing quote`},
		{"\nx = [[abc\n\n", `a.lua:2: this long text is not closed`},
		{"\n--[[abc\n\n", `a.lua:2: this long comment is not closed`},
		{"x = “a”", `a.lua:1: “ is not a quote`},
		{"mökki = 1", `a.lua:1: the character 'ö' (U+00F6) can stand only in text`},
		{"x = 1e+ + 1", `a.lua:1: "1e+ " is not a number`},
		{"retrun npc {}", `a.lua:1: "retrun" does nothing by itself`},
		{"x = 1 +", `a.lua:1: something is missing after "+"`},
		{"x = f(1,, 2)", `a.lua:1: "," cannot follow ","`},
		{"return 1\nx = 2", `a.lua:2: "x" comes after a "return"`},
		{"break", `a.lua:1: "break" is not inside a loop`},
		{"goto on", `a.lua:1: Lua 5.1 has no "goto"`},
		{"function f() return ... end", `a.lua:1: "..." is used in a function that does not take it`},
		{"return {\n  a = 1,\n  ['a'] = 2 }", `a.lua:3: "a" is given twice in this table, first on line 2`},
		{"return { 'a', [1] = 'b' }", `a.lua:1: item 1 is given twice`},
		{"\uFEFFreturn 1", "1"},
	})
}

func TestRunTimeErrors(t *testing.T) {
	checkExamples(t, []example{
		{"return nothing", "nil"},
		{"\nprnt 'x'", `a.lua:2: attempt to call global 'prnt' (a nil value); did you mean "print"?`},
		{"return maths.pi", `a.lua:1: attempt to index global 'maths' (a nil value); did you mean "math"?`},
		{"return math.flor(1)", `a.lua:1: attempt to call field 'flor' (a nil value); did you mean "floor"?`},
		{"local s = '' return s:uper()", `a.lua:1: attempt to call method 'uper' (a nil value); did you mean "upper"?`},
		{"local t = { attack = 1 }\nreturn function() t:atack() end", `a.lua:2: attempt to call method 'atack' (a nil value); did you mean "attack"?`},
		{"local speed = 1 return sped * 2", `a.lua:1: attempt to perform arithmetic on global 'sped' (a nil value); did you mean "speed"?`},
		{"local function hungry() end return function() hungy() end", `a.lua:1: attempt to call global 'hungy' (a nil value); did you mean "hungry"?`},
		{"local t = {} t.a.b = 1", `a.lua:1: attempt to index field 'a' (a nil value)`},
		{"local n = 1 return n.x", `a.lua:1: attempt to index local 'n' (a number value)`},
		{"local up return function() return up[{}] end", `a.lua:1: attempt to index upvalue 'up' (a nil value)`},
		{"local t = {} return 1 + t", `a.lua:1: attempt to perform arithmetic on local 't' (a table value)`},
		{"local s = 'x' return 1 - s", `a.lua:1: attempt to perform arithmetic on local 's' (a string value)`},
		{"local b = true return b % 2", `a.lua:1: attempt to perform arithmetic on local 'b' (a boolean value)`},
		{"return -{}", `a.lua:1: attempt to perform arithmetic on a table value`},
		{"local b = true return #b", `a.lua:1: attempt to get length of local 'b' (a boolean value)`},
		{"local a, b = 'a' return a .. b .. a", `a.lua:1: attempt to concatenate local 'b' (a nil value)`},
		{"local t = { food = 1 } return t.fod > 1", `a.lua:1: attempt to compare number with nil: field 'fod' is a nil value; did you mean "food"?`},
		{"return {} < {}", `a.lua:1: attempt to compare two table values`},
		{"for k in {} do end", `a.lua:1: "for ... in" needs an iterator, not a table`},
		{"local n for i = 1, n do end", `a.lua:1: attempt to count a "for" loop with local 'n' (a nil value)`},
		{"local t = {} t[nil] = 1", `a.lua:1: table index is nil`},
		{"return { [0/0] = 1 }", `a.lua:1: table index is nan`},
		{"local t = {} t.__index = t return setmetatable(t, t).x", `a.lua:1: a chain of __index`},
		{"local t = {} t.__newindex = t setmetatable(t, t).x = 1", `a.lua:1: a chain of __index`},
		{"\n\nreturn math.floor({})", `a.lua:3: bad argument #1 to 'floor' (number expected, got table)`},
		{"table.sort({ 1, 'a' })", `a.lua:1: attempt to compare string with number`},
		{"table.sort({ 1, 1, 1, 1, 1 }, function() return true end)", `a.lua:1: invalid order function`},
		{"table.concat({ {} })", `a.lua:1: invalid value (table) at index 1`},
		{"('a'):find('[a')", `a.lua:1: malformed pattern "[a": a "[" has no "]"`},
		{"('a'):match('(a')", `a.lua:1: malformed pattern "(a": a "(" has no ")"`},
		{"('%999d'):format(1)", `a.lua:1: invalid option "%999d"`},
		{"local function f()\n  error('100% wrong')\nend\nf()", `a.lua:2: 100% wrong`},
		{"local function f()\n  error('yours', 2)\nend\nf()", `a.lua:4: yours`},
		{"error({})", `a.lua:1: table: #1`},
		{"assert(false)", `a.lua:1: assertion failed!`},
		{"assert(nil, 'no ' .. 1)", `a.lua:1: no 1`},
		{"select(0)", `a.lua:1: bad argument #1 to 'select' (index out of range)`},
		{"string.char(256)", `a.lua:1: bad argument #1 to 'char' (invalid value)`},
		{"setmetatable(_G, {})", `a.lua:1: cannot change a protected metatable`},
		{"('a'):gsub('a', '%2')", `a.lua:1: invalid capture index %2`},
		{"('a'):gsub('a', { a = {} })", `a.lua:1: invalid replacement value (a table)`},
		{"('a'):find('a%')", `a.lua:1: malformed pattern "a%": it ends with "%"`},
		{"('a'):match('a)')", `a.lua:1: malformed pattern "a)": a ")" has no "("`},
		{"('a'):find('%1')", `a.lua:1: malformed pattern "%1": %1 refers to no finished capture`},
		{"('a'):find('%b(')", `a.lua:1: malformed pattern "%b(": %b needs two`},
		{"('a'):find('%f')", `a.lua:1: malformed pattern "%f": %f needs`},
		{"return ('%d %5x'):format(1 / 0, 0 / 0)", `inf   nan`},
		{"math.random()", `a.lua:1: there are no random numbers here`},
	})
}

// standardNames is every global of Lua 5.1, and every function of its string, table and math.
const standardNames = `_G _VERSION assert collectgarbage coroutine debug dofile error gcinfo getfenv getmetatable io ipairs load
	loadfile loadstring math module newproxy next os package pairs pcall print rawequal rawget rawset require select setfenv
	setmetatable string table tonumber tostring type unpack xpcall
	string.byte string.char string.dump string.find string.format string.gfind string.gmatch string.gsub string.len string.lower
	string.match string.rep string.reverse string.sub string.upper
	table.concat table.foreach table.foreachi table.getn table.insert table.maxn table.remove table.setn table.sort
	math.abs math.acos math.asin math.atan math.atan2 math.ceil math.cos math.cosh math.deg math.exp math.floor math.fmod math.frexp
	math.huge math.ldexp math.log math.log10 math.max math.min math.mod math.modf math.pi math.pow math.rad math.random
	math.randomseed math.sin math.sinh math.sqrt math.tan math.tanh`

func TestMissingNamesAreListedAndSayWhatToUse(t *testing.T) {
	page, err := os.ReadFile("../../../docs/guarantees.md")
	if err != nil {
		t.Fatal(err)
	}
	_, listed, _ := strings.Cut(string(page), "### Missing names")
	listed, _, _ = strings.Cut(listed, "\n#")
	for name := range strings.FieldsSeq(standardNames) {
		if outcome(vm.Options{}, "return type("+name+")") != "nil" {
			continue
		}
		if !strings.Contains(listed, "`"+name+"`") {
			t.Errorf("docs/guarantees.md does not list %s", name)
		}
		for _, use := range []string{"()", ".x()", ".x.y()", ":x()"} {
			if got := outcome(vm.Options{}, name+use); !strings.Contains(got, "; "+name+" is not available: ") {
				t.Errorf("%s%s: %s", name, use, got)
			}
		}
	}
	all := strings.Fields(reference(t, `for k in pairs(_G) do print(k) end
		for _, name in ipairs { "string", "table", "math" } do for k in pairs(_G[name]) do print(name .. "." .. k) end end`))
	all = slices.DeleteFunc(all, func(name string) bool { return slices.Contains(strings.Fields(standardNames), name) })
	if len(all) > 0 && !slices.Equal(all, []string{"arg"}) {
		t.Errorf("lua5.1 also has %v", all)
	}
}

func TestLibrariesMayProbeAndAdd(t *testing.T) {
	checkExamples(t, []example{
		{"return type(os) .. type(io and io.write) .. type(debug)", "nilnilnil"},
		{"local clock, wrap, k = os.clock, coroutine.wrap, 'open' return type(clock or wrap or io[k] or debug.traceback)", "nil"},
		{"debug = { level = 3 } return debug.level", "3"},
		{"debug = false return debug.level", "a.lua:1: attempt to index global 'debug' (a boolean value)"},
		{"local os return os.clock", "a.lua:1: attempt to index local 'os' (a nil value)"},
		{"return select(2, xpcall(function() error('no', 0) end, debug.traceback))", "no"},
		{"table.unpack, table.maxn = table.unpack or unpack, table.maxn or print return table.unpack({ 4 })", "4"},
		{"function string.twice(s) return s .. s end return function() return ('a'):twice() end", "aa"},
		{"return function() math.tau = 6 end", `a.lua:1: the library "math" cannot be changed once the script has loaded`},
		{"math.floor = math.ceil", `a.lua:1: the library "math" is shared`},
	})
}

func TestPCallCatchesOnlyLuaErrors(t *testing.T) {
	s := vm.New(vm.Options{})
	s.L.Register("raise", func(*lua.LState) int { s.Raise("raised"); return 0 })
	s.L.Register("abort", func(*lua.LState) int { s.Abort("aborted"); return 0 })
	s.L.Register("own", func(*lua.LState) int { panic(errors.New("own")) })
	s.L.Register("nested", func(L *lua.LState) int {
		_, err := s.Call(L.Get(1))
		panic(err)
	})
	for source, want := range map[string]string{
		"return select(2, pcall(raise))":                "a.lua:1: raised <nil>",
		"pcall(abort)":                                  "nil a.lua:1: aborted",
		"xpcall(raise, abort)":                          "nil a.lua:1: aborted",
		"pcall(pcall, own)":                             "nil own",
		"pcall(nested, function() error('inner') end)":  "nil a.lua:1: inner",
		"pcall(nested, function() return maths.pi end)": `nil a.lua:1: attempt to index global 'maths' (a nil value); did you mean "math"?`,
		"pcall(error) prnt()":                           `nil a.lua:1: attempt to call global 'prnt' (a nil value); did you mean "print"?`,
	} {
		if value, err := load(s, source); fmt.Sprint(value.String(), " ", err) != want || s.L.GetTop() != 0 {
			t.Errorf("%s: got %v %v, want %s", source, value, err, want)
		}
	}
}

func TestErrorsOfGoFunctions(t *testing.T) {
	own := errors.New("the engine's own")
	s := vm.New(vm.Options{})
	s.L.Register("raise", func(L *lua.LState) int { L.RaiseError("no %s", "good"); return 0 })
	s.L.Register("helper", func(*lua.LState) int { s.Raise("no %s", "better"); return 0 })
	s.L.Register("own", func(*lua.LState) int { panic(own) })
	s.L.Register("bug", func(L *lua.LState) int { return []int{}[L.GetTop()] })
	s.L.Register("nested", func(L *lua.LState) int {
		_, err := s.Call(L.Get(1))
		panic(err)
	})
	for source, want := range map[string]string{
		"\nraise()":                         "a.lua:2: no good",
		"\nreturn helper()":                 "a.lua:2: no better",
		"\nnested(function()\nraise() end)": "a.lua:3: no good",
		"bug()":                             "a.lua:1: a Go function failed here: runtime error: index out of range [0] with length 0",
	} {
		_, err := load(s, source)
		if _, ok := errors.AsType[*problem.Problem](err); !ok || err.Error() != want {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
	if _, err := load(s, "nested(own)"); !errors.Is(err, own) {
		t.Errorf("got %v, want the error that was panicked with", err)
	}
	if got := mustLoad(t, s, "return 1 + 1"); got != lua.LNumber(2) || s.L.GetTop() != 0 {
		t.Errorf("after errors: got %v, with %d values left on the stack", got, s.L.GetTop())
	}
}

func TestParseExpr(t *testing.T) {
	if e, err := vm.ParseExpr("food < 40 and\n pantry > 0 -- why"); err != nil || e.(*ast.LogicalOpExpr).Rhs.Line() != 2 {
		t.Errorf("got %v, %v", e, err)
	}
	for source, want := range map[string]string{
		" ":                                "1 the expression is empty",
		"1,5":                              "1 there is a comma",
		"a and\nb <":                       `2 something is missing after "<"`,
		"food = 3":                         `1 "=" assigns`,
		"food != 3":                        `1 Lua has no "!="`,
		"light red":                        `1 nothing joins "light" and "red"`,
		"at(home":                          `1 this "(" has no ")"`,
		"a)":                               `1 ")" has nothing to close`,
		"< 3":                              `1 it cannot start with "<"`,
		"1e":                               `1 "1e\xff" is not a number`,
		strings.Repeat("not ", 2000) + "a": "1 this code is nested deeper than the limit",
	} {
		_, err := vm.ParseExpr(source)
		if p, ok := errors.AsType[*problem.Problem](err); !ok || !strings.HasPrefix(fmt.Sprint(p.Line, " ", p), want) {
			t.Errorf("%.40q: got %v, want %s", source, err, want)
		}
	}
}
