package vm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

const (
	instructions = `limit "instructions"`
	memory       = `limit "memory"`
	textLength   = "limit of 1048576 bytes"
	callDepth    = "limit of 500"
	longTexts    = "local a, b = ('x'):rep(1e6), ('x'):rep(1e6) "
)

// runaways never end by themselves, or would take all memory. Those in a loop each lean on
// something that is one instruction but much work.
var runaways = []struct{ name, source, limit string }{
	{"loop", "while true do end", instructions},
	{"tail recursion", "local function f() return f() end f()", instructions},
	{"recursion", "local function f() return 1 + f() end f()", callDepth},
	{"recursion through Go", "local function f() ('a'):gsub('.', f) end f()", callDepth},
	{"recursion through __index", "return setmetatable({}, { __index = function(t, k) return t[k] + 1 end }).x", callDepth},
	{"recursion with many values", "local function f(...) return 1 + f(...) end f(unpack({}, 1, 7000))", "limit of 262144 values"},
	{"growing arguments", "local function f(...) return f(1, ...) end f()", instructions},
	{"doubling", "local s = 'x' while true do s = s .. s end", textLength},
	{"appending", "local s = '' while true do s = s .. 'x' end", "limit"},
	{"rep", "return ('x'):rep(1e12)", textLength},
	{"gsub growth", "local s = ('x'):rep(1e4) return s:gsub('.', s)", textLength},
	{"concat growth", "local t = {} for i = 1, 9 do t[i] = ('x'):rep(2e5) end return table.concat(t)", textLength},
	{"far keys", "local t = {} for i = 1, 1e9 do t[i * 50] = i end", "limit"},
	{"caught errors", "while true do pcall(error) end", instructions},
	{"caught errors that quote a long key", longTexts + "local function f() return nothing[a] end while true do pcall(f) end", instructions},
	{"failing handler", "while true do xpcall(error, error) end", instructions},
	{"recursion through pcall", "local function f() pcall(f) end f()", callDepth},
	{"endless Ancestry with gaps", "local t = { [99] = 1 } t.__index = t return setmetatable(t, t).x", callDepth},
	{"insert below zero", "table.insert({}, -1e9, 1)", instructions},
	{"long list", "local t = {} for i = 1, 1e9 do t[i] = i end", "limit"},
	{"many keys", "local t = {} for i = 1, 1e9 do t[-i] = i end", memory},
	{"many tables", "local t while true do t = { t } end", memory},
	{"many records", "local t while true do local u = {} u.a, u[true], u[1] = t, 1, 1 t = u end", memory},
	{"many closures", "local f while true do local g = f f = function() return g end end", memory},
	{"unpack", "return unpack({}, 1, 1e9)", "limit of 8000"},
	{"backtracking", "return ('a'):rep(40):find(('a*'):rep(40) .. 'b')", instructions},
	{"long pattern", "return ('a'):rep(1e4):find(('a?'):rep(1e4))", "limit of 5000"},
	{"long set", "return ('a'):rep(1e5):find('[' .. ('b'):rep(1e5) .. ']')", instructions},
	{"plain search", longTexts + "b = b:sub(5e5) .. 'y' while true do a:find(b, 1, true) end", instructions},
	{"comparing texts", longTexts + "while a <= b do end", instructions},
	{"equal texts", longTexts + "while a == b do end", instructions},
	{"long keys", longTexts + "local t = { [a] = 1 } while t[b] do end", instructions},
	{"sorting texts", longTexts + "local t = { a, b, a, b } while true do table.sort(t) end", instructions},
	{"text as number", "local s = (' '):rep(1e6) .. 1 while s + 1 do end", instructions},
	{"long Ancestry", "local t = {} for _ = 1, 98 do t = setmetatable({ 1, y = 1 }, { __index = t }) end while not t.x do end", instructions},
	{"emptied list", "local t = { 1 } t[1e5] = 1 t[1e5] = nil while #t do end", instructions},
	{"emptied table", "local t = { x = 1 } for i = 1, 2e4 do t[-i] = 1 t[-i] = nil end while true do pairs(t) end", instructions},
	{"front insert", "local t = {} while true do table.insert(t, 1, 1) end", instructions},
	{"next", "local t = {} for i = 1, 2e4 do t['k' .. i] = 1 end while next(t) do end", instructions},
	{"printing", "while true do print('x') end", instructions},
	{"formatting", "while true do ('%99.99f'):format(1e308) end", instructions},
	{"numbers as text", "while true do tostring(1e-300 / 3) end", instructions},
	{"slow math", "while true do math.fmod(1e308, 3e-300) end", instructions},
	{"slow trigonometry", "while true do math.tan(1e308) end", instructions},
	{"nested tables", "return " + strings.Repeat("{", 5000) + strings.Repeat("}", 5000), "limit of 250"},
	{"nested blocks", strings.Repeat("do ", 5000) + strings.Repeat("end ", 5000), "limit of 1000"},
	{"nested functions", strings.Repeat("return function() ", 5000) + strings.Repeat("end ", 5000), "limit of 1000"},
	{"open brackets", "return " + strings.Repeat("(", 9e5), "limit of 20000"},
	{"waiting operators", "return " + strings.Repeat("#(a)^", 1e5), "limit of 20000"},
	{"long sum", "return 1" + strings.Repeat("+x", 5000), "limit of 1000"},
	{"many locals", strings.Repeat("local a ", 300), "limit of 200"},
	{"long file", strings.Repeat(" ", 2e6), "limit of 1000000 bytes"},
}

func TestRunawaysEndAtALimit(t *testing.T) {
	small := vm.Options{Instructions: 1e6, Memory: 8 << 20}
	for _, r := range runaways {
		for _, source := range []string{r.source, "return function() xpcall(function() pcall(function() " + r.source + " end) end, type) end"} {
			if got := outcome(small, source); !strings.HasPrefix(got, "a.lua:1: ") || !strings.Contains(got, r.limit) {
				t.Errorf("%s: got %.200s, want %s", r.name, got, r.limit)
			}
		}
	}
}

// BenchmarkRunaways shows the time and memory that each takes to reach the default limits.
func BenchmarkRunaways(b *testing.B) {
	for _, r := range runaways {
		b.Run(r.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				outcome(vm.Options{}, r.source)
			}
		})
	}
}

// The counts are the same on every machine, so a change in them changes which scripts pass a limit.
func TestBudgetIsExactAndRenewedForEachCall(t *testing.T) {
	s := vm.New(vm.Options{Instructions: 10_000})
	turns := 0
	s.L.Register("turn", func(*lua.LState) int { turns++; return 0 })
	fn := mustLoad(t, s, "return function() for i = 1, 1e9 do turn(i .. 'x', { i }) end end")
	s.Freeze()
	for range 3 {
		turns = 0
		if _, err := s.Call(fn); err == nil || turns != 416 {
			t.Errorf("stopped after %d turns with %v", turns, err)
		}
	}
}

func TestNestedCallsAndGoWorkShareOneBudget(t *testing.T) {
	s := vm.New(vm.Options{Instructions: 1000, Memory: 5000})
	s.L.Register("work", func(L *lua.LState) int { s.Charge(L.CheckInt(1), L.CheckInt(2)); return 0 })
	s.L.Register("nested", func(L *lua.LState) int {
		if _, err := s.Call(L.Get(1), L.Get(2), L.Get(3)); err != nil {
			panic(err)
		}
		return 0
	})
	fn := mustLoad(t, s, "return function(a, b) nested(work, a, b)\nnested(work, a, b) end")
	s.Freeze()
	for _, c := range []struct {
		instructions, bytes lua.LNumber
		want                string
	}{{400, 2000, "<nil>"}, {600, 0, "a.lua:2: this passes the " + instructions}, {0, 3000, "a.lua:2: this passes the " + memory}} {
		if _, err := s.Call(fn, c.instructions, c.bytes); !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestALargeKeyCostsOneEntry(t *testing.T) {
	const source = `local t, n = {}, 0
		for y = 1, 10 do for x = 1, 10 do t[y * 1000000 + x] = 1 end end
		for _, v in pairs(t) do n = n + v end
		table.insert(t, 5)
		return n + #t + t[1] + t[3000003]`
	for _, source := range []string{source, "return function() " + source + " end"} {
		if got := outcome(vm.Options{Instructions: 10_000, Memory: 40_000}, source); got != "107" {
			t.Errorf("got %s", got)
		}
	}
}

func TestLargeHonestScriptsFit(t *testing.T) {
	var rows strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&rows, "{ name = 'n%d', cost = -%d.5 },\n", i, i)
	}
	checkExamples(t, []example{
		{"local t = {\n" + rows.String() + "} return #t - t[20000].cost", "39999.5"},
		{"local t = {} for i = 1, 2e4 do t[i] = i * 7919 % 20011 end table.sort(t, function(a, b) return a > b end) return #t", "20000"},
		{"local t, n = {}, 0 for i = 1, 2e4 do t['k' .. i] = 1 end for _, v in next, t do n = n + v end return n", "20000"},
		{"local t = {} for y = 1, 600 do for x = 0, 599 do t[y * 600 + x] = x end end return t[360001]", "1"},
		{"local t = {} for i = 2e5, 1, -1 do t[i] = i end return #t", "200000"},
		{"local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end return depth(490)", "490"},
		{"local x = 3 if x == 0 then " + strings.Repeat("elseif x == 1 then ", 500) + "else return 'last' end", "last"},
	})
}

func FuzzScript(f *testing.F) {
	for _, r := range runaways {
		if len(r.source) < 200 {
			f.Add(r.source)
		}
	}
	f.Add(prelude + "return " + randomProgram(1))
	f.Add("return ('a(b)'):gsub('%f[%w](.-)%b()', '%1'), ('%5.2f %q'):format(1, 'x') --[[ a ]] != 1")
	f.Fuzz(func(t *testing.T, source string) {
		s := vm.New(vm.Options{Instructions: 20_000, Memory: 1 << 20})
		value, err := load(s, source)
		if err == nil && value.Type() == lua.LTFunction && !value.(*lua.LFunction).IsG {
			s.Freeze()
			_, err = s.Call(value, lua.LNumber(1), lua.LNumber(2))
		}
		_, exprErr := vm.ParseExpr(source)
		for _, err := range []error{err, exprErr} {
			if p, ok := errors.AsType[*problem.Problem](err); err != nil && (!ok || p.Line < 1 || strings.HasPrefix(p.Message, "a Go function failed")) {
				t.Errorf("%#v", err)
			}
		}
	})
}
