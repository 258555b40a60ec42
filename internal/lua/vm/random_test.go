package vm_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/lua/vm"
)

var programs = flag.Int("programs", 300, "how many random programs to compare with lua5.1")

// prelude gives a program its helpers. Each leaves a mark in the log, so that order of evaluation shows.
const prelude = `
local log = {}
local function note(...)
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    log[#log + 1] = v ~= v and "nan" or v == 0 and "0" or type(v) == "number" and ("%.17g"):format(v) or tostring(v)
  end
  return ...
end
local function three(x) return note(x), 2, 3 end
local function none() end
local function count(...) return select("#", ...) end
local function nonzero(x) if x == 0 or x ~= x then return 1 end return x end
local function flush(n) print(n, table.concat(log, " ")) log = {} end
`

func TestRandomProgramsAgreeWithLua51(t *testing.T) {
	const batch = 100
	for first := 0; first < *programs && !t.Failed(); first += batch {
		var source strings.Builder
		source.WriteString(prelude)
		for seed := first; seed < first+batch; seed++ {
			fmt.Fprintf(&source, "do (%s)(1, 2, 3) flush(%d) end\n", randomProgram(seed), seed)
		}
		compareLines(t, printed(source.String()), reference(t, source.String()))
	}
}

// author writes programs that always end, and fail only within a pcall. It follows which names hold what.
type author struct {
	*rand.Rand
	scope
	names int
}

type scope struct {
	numbers, anything, functions []string
	inLoop, hasVarargs           bool
}

func randomProgram(seed int) string {
	a := &author{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	a.scope = scope{numbers: []string{"a", "b", "G", "t.x", "t[1]", "t.inner.y"}, anything: []string{"u", "H", "t.any"}, hasVarargs: true}
	return "function(a, b, ...) local t, u, kept = { 4, x = 5, inner = { y = 6 } }; G, H = 7; function t:m(k) return self.x + k end\n" +
		a.block(3, 10) + "for _, f in ipairs(kept or {}) do note(f(1)) end note(a, b, G, H, u, t.x, t[1], t.any, t.inner.y) end"
}

// expand fills in a template. N is a number, V any value, S text, L a list of values,
// n and v are places that hold a number or any value.
func (a *author) expand(depth int, templates ...string) string {
	var out strings.Builder
	for i, part := range strings.Split(a.pick(templates), "@") {
		if i > 0 {
			out.WriteString(a.placeholder(part[0], depth-1))
			part = part[1:]
		}
		out.WriteString(part)
	}
	return out.String()
}

func (a *author) placeholder(sort byte, depth int) string {
	switch sort {
	case 'N':
		return a.number(depth)
	case 'V':
		return a.value(depth)
	case 'S':
		return a.text(depth)
	case 'L':
		return a.list(depth)
	case 'n':
		return a.pick(a.numbers)
	}
	return a.pick(a.anything)
}

func (a *author) pick(choices []string) string { return choices[a.IntN(len(choices))] }

func (a *author) fresh() string {
	a.names++
	return fmt.Sprint("v", a.names)
}

func (a *author) number(depth int) string {
	switch {
	case depth <= 0 || a.IntN(4) == 0:
		return a.expand(0, "@n", "@n", "@n", "1", "2", "7", "0.1", "(-3)", "255.5")
	case len(a.functions) > 0 && a.IntN(6) == 0:
		return a.pick(a.functions) + a.expand(depth, "(@N)", "(@N, @L)")
	}
	return a.expand(depth, "(@N + @N)", "(@N - @N)", "(@N * @N)", "(@N / nonzero(@N))", "(@N % 7)", "(@N % nonzero(@N))", "(@N ^ 2)", "(- @N)",
		"(#@S)", "(@V and @N or @N)", "(@N or @V)", "(@N and @N)", "(note(@N, @L))", "count(@L)", "t:m(@N)", "math.max(1, 2)", `("010" + @N)`,
		"({ @N, k = @V, @L })[1]", "({ @V, k = (@N), j = three(1) }).k", "(#{ @N, @N, three(@N) })",
		"(#{ "+strings.Repeat("@n, ", 70)+"three(@N) })")
}

func (a *author) text(depth int) string {
	if depth <= 0 {
		return a.pick([]string{`"a"`, `""`, `"bc"`})
	}
	return a.expand(depth, "(@S .. @S)", "(@S .. nonzero(@N) .. @S)", "(@S .. (@V and @S or @S .. @S))", "type((@V))", `("x")`, "(@S):upper()")
}

func (a *author) value(depth int) string {
	if depth <= 0 {
		return a.expand(0, "@v", "@v", "@n", "nil", "true", "false", "1", `"s"`)
	}
	return a.expand(depth, "@N", "@S", "@v", "(@V and @V)", "(@V or @V)", "(@V and @V or @V)", "(@V or @V and @V)", "(not @V)", "(@N < @N)",
		"(@N >= @N)", "(@N > @N)", "(@S <= @S)", "(@V == @V)", "(@V ~= @V)", "(note(@V))", "(none())")
}

func (a *author) list(depth int) string {
	last := []string{"@V", "@V, @V", "three(@N)", "none()", "@V, three(@N)", "three(@N), @V", "(three(@N))"}
	if a.hasVarargs {
		last = append(last, "...", "@V, ...", "..., @V", "(...)")
	}
	return a.expand(depth, last...)
}

// block writes statements in a scope of their own, which has some more numbers.
func (a *author) block(depth, length int, numbers ...string) string {
	outer := a.scope
	defer func() { a.scope = outer }()
	a.numbers = slices.Concat(a.numbers, numbers, numbers)
	var out strings.Builder
	for range 1 + a.IntN(length) {
		out.WriteString(a.statement(depth) + ";\n")
	}
	return out.String()
}

func (a *author) loopBody(depth int, numbers ...string) string {
	outer := a.inLoop
	defer func() { a.inLoop = outer }()
	a.inLoop = true
	return a.block(depth-1, 4, numbers...)
}

// function calls no other that the program made, which keeps the work small.
func (a *author) function(depth int) string {
	outer, parameter := a.scope, a.fresh()
	defer func() { a.scope = outer }()
	a.inLoop, a.hasVarargs, a.functions = false, a.IntN(2) == 0, nil
	parameters := parameter
	if a.hasVarargs {
		parameters += ", ..."
		a.hasVarargs = a.IntN(2) == 0 // without "...", arg has the arguments
		return "(" + parameters + ") note(arg and arg.n, arg and #arg, arg and arg[1]) " + a.block(depth-1, 3, parameter) + a.expand(3, "return @N, @L") + " end"
	}
	return "(" + parameters + ") " + a.block(depth-1, 3, parameter) + a.expand(3, "return @N", "return note(@N)", "return @N, @L") + " end"
}

// protected writes a pcall or an xpcall, whose function changes outer locals and then may fail.
func (a *author) protected(depth int) string {
	outer := a.scope
	a.inLoop, a.hasVarargs = false, false
	body := "function() " + a.block(depth-1, 3) + a.expand(2, "return @L", "error(@S)", "error(@S, 0)", "error(@S, 2)", "error(true)", "error()",
		"assert(@V, @S)", "assert(false)", "return t.none.x", "return @N + t", "return nothing()", "return t .. @S", "return t < 1", "return #nothing",
		"t[nil] = 1", "(function() error(@S, 2) end)()", "return (function() error(@S, 2) end)()", "error(select(2, pcall(error, @S)))",
		"setmetatable({}, { __newindex = function() error(@S, 2) end }).x = 1", "table.sort({ 1, 2 }, function() @n = @N error(@S) end)") + " end"
	a.scope = outer
	if a.IntN(2) == 0 {
		return "note(pcall(" + body + "))"
	}
	return "note(xpcall(" + body + a.expand(2, ", note))", ", function(e) return type(e), 1 end))", ", function(e) if e ~= 'again' then error('again', 0) end return 7 end))")
}

func (a *author) statement(depth int) string {
	name, other := a.fresh(), a.fresh()
	choice := a.IntN(20) - 2
	if depth <= 0 {
		choice = 8 + a.IntN(10)
	}
	switch choice {
	case -2, -1:
		return a.protected(depth)
	case 0:
		return a.expand(3, "if @V then ") + a.block(depth-1, 3) + a.expand(3, "else ", "elseif @V then ") + a.block(depth-1, 3) + "end"
	case 1:
		return "for " + name + a.pick([]string{" = 1, 2", " = 3, 1, -2", ` = "1", count(1, 2)`, " = 1, 0"}) + " do " + a.loopBody(depth, name) + "end"
	case 2:
		return "for " + name + a.pick([]string{" in ipairs({ 5, 6 })", ", _ in pairs({ 5, 6 })", " in next, { 5, 6 }"}) + " do " + a.loopBody(depth, name) + "end"
	case 3:
		return fmt.Sprintf("local %s = 0 while %[1]s < 2 and %s do %[1]s = %[1]s + 1; %[3]send", name, a.value(2), a.loopBody(depth))
	case 4:
		return fmt.Sprintf("local %s = 0 repeat %[1]s = %[1]s + 1 local %s = %[1]s; %[3]suntil %[2]s > 1 or %[4]s", name, other, a.loopBody(depth), a.value(2))
	case 5:
		body := a.function(depth)
		a.functions = append(slices.Clip(a.functions), name)
		return a.pick([]string{"local function " + name, "local " + name + " = function", "local " + name + "; function " + name}) + body
	case 6:
		return "if not kept then kept = {} end if #kept < 5 then kept[#kept + 1] = function" + a.function(0) + " end"
	case 7:
		return "do " + a.block(depth-1, 3) + "end"
	case 8, 9:
		name = a.pick([]string{name, name, "a", "b"}) // sometimes it hides another
		values := a.expand(3, "@N", "@N, @L", "three(@N)")
		a.numbers, a.anything = append(slices.Clip(a.numbers), name), append(slices.Clip(a.anything), other)
		return "local " + name + ", " + other + " = " + values
	case 10:
		if a.inLoop {
			return a.expand(2, "if @V then break end", "if false then break end", "do break end")
		}
	}
	return a.expand(4, "@n = @N", "@n = @N", "@v = @V", "@v = @L", "@n, @n = @n, @n", "@n, @v, @n = @N, @V, @N", "@n, @n, @v = three(@N)",
		"@n, @v = @N", "note(@L)", "note(@n, @v)")
}

// Tables with gaps have the very length that Lua 5.1 gives them, until a key is removed from its hash part.
// From then on the contents must agree, and the length be one that Lua allows.
func TestRandomSparseTablesAgreeWithLua51(t *testing.T) {
	a := &author{Rand: rand.New(rand.NewPCG(3, 3))}
	key := func() string {
		return a.pick([]string{fmt.Sprint(1 + a.IntN(6)), fmt.Sprint(1 + a.IntN(20)), fmt.Sprint(1 + a.IntN(40)), fmt.Sprint(1000 + a.IntN(3)),
			fmt.Sprint(1 << a.IntN(32)), fmt.Sprint(-a.IntN(3)), "1.5", fmt.Sprintf("'k%d'", a.IntN(4))})
	}
	const helpers = `local function show(t)
		local n, sum = 0, 0
		for k, v in pairs(t) do assert(t[k] == v and rawget(t, k) == v) n, sum = n + 1, sum + v * (tonumber(k) or 3) end
		for _, v in next, t do sum = sum + v end
		for i in ipairs(t) do n = n + 100 end
		assert((#t == 0 or rawget(t, #t)) and not rawget(t, #t + 1))
		print(n, sum, table.maxn(t), t[7], t[1001], t.k1, getmetatable(t) and t + t(t))
	end
	local function list(...) return arg end
	local function with(t, index)
		local meta = { __index = index, __len = error, __add = function(_, n) return n + 1 end }
		setmetatable(t, getmetatable(t) or {})
		getmetatable(t).__call, getmetatable(t).__add, meta.__call = function() return 1 end, meta.__add, function() return 2 end
		return index and setmetatable(t, meta)
	end
	`
	for range max(*programs/300, 1) {
		var source strings.Builder
		source.WriteString(helpers)
		for range 300 {
			items := ""
			for range a.IntN(1 + a.IntN(22)) {
				items += a.pick([]string{"1, ", "2, ", "3, ", "nil, "})
			}
			start := a.pick([]string{"{}", "{ @ }", "{ k9 = 1, @ }", "{ [900] = 1, [50] = 2, @ }", "{ @ unpack({ @ }) }", "list(@ 1)", "{ [2] = 1, [1] = 2, [4] = 3 }"})
			fmt.Fprintf(&source, "do local t = %s print(#t)\n", strings.ReplaceAll(start, "@", items))
			for range a.IntN(30) {
				step := a.pick([]string{"t[@] = 4", "t[@] = 5", "rawset(t, @, 6)", "t[#t + 1] = 7", "table.insert(t, 8)", "print(select('#', unpack(t)))"})
				fmt.Fprintf(&source, "%s print(#t)\n", strings.ReplaceAll(step, "@", key()))
			}
			fmt.Fprintf(&source, "t[%d] = nil print(#t) show(t)\n", 1+a.IntN(4))
			for range a.IntN(20) {
				step := a.pick([]string{"t[@] = nil", "t[@] = nil", "t[@] = 9", "t[@] = 9", "with(t)", "with(t, { [7] = 0 })", "with(t, function() return 0 end)"})
				fmt.Fprintf(&source, "%s show(t)\n", strings.ReplaceAll(step, "@", key()))
			}
			source.WriteString("end\n")
		}
		compareLines(t, printed(source.String()), reference(t, source.String()))
	}
}

// Each of a chain of modules reads and writes the globals of the others and of the script.
func TestRandomModulesAgreeWithLua51(t *testing.T) {
	a := &author{Rand: rand.New(rand.NewPCG(4, 4))}
	a.numbers, a.anything = []string{"A", "B", "_G.C"}, []string{"U", "V"}
	modules, script := map[string]string{}, "A, B, C, t = 1, 2, 3, { m = function() return 1 end } "
	const helpers = "function note(...) return ... end function three(x) return x, 2, 3 end function none() end " +
		"function count(...) return select('#', ...) end function nonzero(x) return x ~= 0 and x == x and x or 1 end "
	preloads := ""
	for i := range 60 {
		name, body := fmt.Sprint("m", i), a.expand(3, "@n = @N % 5 @v = @V ", "@n, @v = 2, @V ", "")
		if i > 0 {
			body += fmt.Sprintf("@n = require('m%d')() ", a.IntN(i))
		}
		modules[name+".lua"] = a.expand(2, body+"return function() return @n end")
		preloads += fmt.Sprintf("package.preload.%s = function(...) %s end ", name, modules[name+".lua"])
		script += fmt.Sprintf("print(require('m%d')() + 1, A + 1, B + 1, C + 1, type(U), type(V), (pcall(require, 'absent'))) ", a.IntN(60))
	}
	got := printedWith(helpers+script, func(_, file string) (*vm.Chunk, error) {
		if modules[file] == "" {
			return nil, fs.ErrNotExist
		}
		return vm.Compile(file, modules[file])
	})
	compareLines(t, got, reference(t, preloads+helpers+script))
}

func TestRandomPatternsAgreeWithLua51(t *testing.T) {
	a := &author{Rand: rand.New(rand.NewPCG(2, 2))}
	var source strings.Builder
	for range *programs * 5 {
		pattern, subject := a.pick([]string{"", "", "^"}), ""
		for range 1 + a.IntN(4) {
			item := a.pick([]string{"a", "b", ".", "%a", "%D", "[ab]", "[^a]", "[%d(-)]", "%(", " "}) + a.pick([]string{"", "", "*", "+", "-", "?"})
			pattern += a.pick([]string{item, item, item, "(" + item + ")", "(" + item + ")%1", "()" + item, "%b()", "%f[%w]"})
		}
		for range a.IntN(9) {
			subject += a.pick([]string{"a", "a", "b", "1", " ", "(", ")"})
		}
		fmt.Fprintf(&source, "try(%q, %q)\n", subject, pattern+a.pick([]string{"", "", "$"}))
	}
	const try = `local function try(s, p)
		print(s, p, s:find(p)) print(s:match(p, 2)) print(s:gsub(p, "<%0%1>"))
		for a, b in s:gmatch(p) do print(a, b) end
	end `
	for lines := range slices.Chunk(strings.SplitAfter(source.String(), "\n"), 5000) {
		script := try + strings.Join(lines, "")
		compareLines(t, printed(script), reference(t, script))
	}
}

// The C library does not always round correctly either, so a few results may differ in the last bit.
func TestMathAgreesWithLua51(t *testing.T) {
	const script = `
		local seed = 1
		local function between(low, high) seed = seed * 16807 % 2147483647 return low + seed / 2147483647 * (high - low) end
		for _ = 1, 500 do
			local wide, unit, positive = between(-100, 100), between(-1, 1), between(0, 50)
			for _, x in ipairs({ math.sin(wide), math.cos(wide), math.tan(wide), math.exp(wide), math.log(positive), math.asin(unit),
				math.acos(unit), math.atan(wide), math.atan2(unit, wide), positive ^ wide, wide ^ 3, wide ^ -7, wide % unit }) do
				print(("%.17g"):format(x))
			end
		end`
	got, want := strings.Fields(printed(script)), strings.Fields(reference(t, script))
	if len(got) != len(want) {
		t.Fatalf("got %d results, want %d", len(got), len(want))
	}
	differ := 0
	for i := range got {
		if got[i] != want[i] {
			differ++
		}
	}
	t.Logf("%d of %d results differ", differ, len(got))
	if differ > len(got)/200 {
		t.Error("that is more than one in 200")
	}
}
