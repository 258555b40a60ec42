package vm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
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

// author writes programs that always end and never fail. It follows which names hold what.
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
		return a.pick(a.functions) + a.expand(depth, "(@N)")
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
	}
	return "(" + parameters + ") " + a.block(depth-1, 3, parameter) + a.expand(3, "return @N", "return note(@N)", "return @N, @L") + " end"
}

func (a *author) statement(depth int) string {
	name, other := a.fresh(), a.fresh()
	choice := a.IntN(18)
	if depth <= 0 {
		choice = 8 + a.IntN(10)
	}
	switch choice {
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
