package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// stage is a script with all that a function can use. Its tick runs a body, which leaves what it finds in the log.
const stage = `
local config = { k = 0.5, list = { 3, 1, 2 }, inner = { name = "in" }, a_rather_long_name_for_a_key = 4, [40] = 1 }
local floor, unit = math.floor, 1
local Vec = { kind = "vec" }
Vec.__index = Vec
local function vec(x, y) return setmetatable({ x = x, y = y }, Vec) end
function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y) end
function Vec.__unm(a) return vec(-a.x, -a.y) end
function Vec.__eq(a, b) return a.x == b.x end
function Vec.__lt(a, b) return a.x < b.x end
function Vec.__call(a, k) return a.x * k, a.y end
function Vec:sum() return self.x + self.y end
local Far = setmetatable({}, { __index = setmetatable({}, { __index = function(_, key) return key end }) })
local function three(x) return x, 2, 3 end
local function none() end
local function count(...) return select("#", ...) end
local function rest(_, ...) return ... end
local function fact(n) if not (n > 1 and n < 9) then return 1 end return n * fact(n - 1) end
function GLOBAL(npc, k) return npc.food * (k or 1) end
%sreturn npc {
  params = { pay = 5 }, needs = { food = "random(0, 90)" },
  vars = { out = false, n = 1, word = "'hi'", bag = { 1, 2, deep = { n = 1 } }, friend = false, heard = 0 },
  groups = { near = { "a", "b", where = function(self, it) for _ = 1, 1 do end return it.x < self.x + 9 end } },
  computed = {
    twice = "bag.deep.n * 2",
    looped = function(self) local sum = 0 for i = 1, 3 do sum = sum + i * self.food end return sum end,
    caught = function(self) return pcall(function() return self.food end) end,
  },
  on = { hi = function(self, m) self.heard = self.heard + (m.data and #m.data or 1) + m.sender.x + #m.name end },
  brain = action "work" { claim = { seat = "well" }, tick = function(self)
    local log, a, b, u, t, o = {}, 1, self.id, nil, { 4, 5, x = 6 }, self:nearest("b")
    local function note(...)
      for i = 1, select("#", ...) do
        local v = select(i, ...)
        log[#log + 1] = v ~= v and "nan" or (v == nil or type(v) == "table" or type(v) == "function") and type(v) or v
      end
      return ...
    end
    for _ = 1, %d do
%s
    end
    self.out = log
  end },
}`

const cast = `
size: [30, 30]
shared: { tide: 2, chest: [1, 2] }
places: { well: { at: [20, 10], capacity: 9, values: { level: 3 } } }
npcs: [{ script: a.lua, count: 3 }, { script: b.lua, count: 2 }]
`

const extra = `return npc { needs = { food = 7 }, vars = { n = 2, word = "'yo'", bag = { 9 } }, dies = "n > 40" }`

// author writes bodies for the stage. They always end, and now and then make a mistake.
type author struct {
	*rand.Rand
	helpers []string
	numbers []string // names that hold one, and can be assigned
	names   int
	inLoop  bool
}

// rules has the choices for each symbol that follows an @. The first few of each need no others.
var rules = map[byte]struct {
	simple  int
	choices []string
}{
	'N': {22, []string{
		"@n", "@n", "@n", "@n", "0", "1", "2", "0.1", "(-3)", "config.k", "unit", "self.food", "self.x", "self.pay", "self.dt", "self.id", "o.y", "o.n",
		"o.food", "self.tide", "config.a_rather_long_name_for_a_key", "#t",
		"(@N + @N)", "(@N - @N)", "(@N * @N)", "(@N / @N)", "(@N % @N)", "(@N % 7)", "(@N ^ 2)", "(- @N)", "(1 / (@N * 0))", "(#@S)", "(@V and @N or @N)",
		"(@N < @N and 1 or 2)", "(note(@N, @L))", "count(@L)", "fact(@N)", "(@h(@N, @N))", "(@h(@n, @n, @L))", "GLOBAL(o)", "GLOBAL(@O, @N)", "floor(@N)", "math.abs(@N)", "math.sqrt(@N)", "math.sin(@N)", "math.tanh(@N)",
		"math.atan2(@N, @N)", "math.fmod(@N, 3)", "(math.modf(@N))", "math.max(@N, @N)", "math.min(@N, math.abs(@N))", "math.max(three(@N))", "math.random()",
		"math.random(3)", "math.random(2, 5)", "self:random(0, 1)", "self:distance(@O)", "self:count('near')", "@O.x", "@O.id", "@O.food", "@O.speed",
		"self.here.x", "self.seat.level", "self.looped", "self.twice", "self.bag.deep.n", "#self.chest", "(vec(@N, 1) + -vec(2, @N)):sum()", "(vec(@N, 1)(@N))",
		"({ @N, k = @V, @L })[1]", "('10' + @N)", "#@T", "config.list[@I]", "Far[@I]", "(tonumber(@S) or 1)",
	}},
	'I': {3, []string{"1", "2", "3", "(floor(self.food) % 3 + 1)"}},
	'S': {7, []string{
		`"a"`, `""`, `"12"`, `"a text of more than sixteen bytes"`, "self.word", "o.name", "config.inner.name",
		"(@S .. @S)", "(@S .. @N .. @S)", "type((@V))", "(@S):upper()", "(@S):sub(@I, 4)", "('%5.2f'):format(@N)", "tostring(@N)", "table.concat(config.list, @S)",
		"vec(1, 2).kind", "@O.kind",
	}},
	'O': {3, []string{"self", "o", "self.self", "self:nearest('a')", "self:all('a')[@I]", "(self.friend or o)"}},
	'T': {5, []string{"t", "config.list", "self.bag", "o.bag", "{}", "{ @N, @N, k = @V }", "{ @N, three(@N) }", "self:all('near')", "{ [@K] = 1, [@K or 1] = @V }"}},
	'K': {8, []string{"1", "2", "3", "'x'", "'y'", "true", "-1.5", "o", "@S", "@O", "@O.id * 3", "self.seat", "@I"}},
	'V': {8, []string{
		"u", "u", "nil", "true", "false", "@n", "self.friend", "o.out", "@N", "@S", "@O", "@T", "(@T)[@K]", "(@V and @V)", "(@V or @V)", "(@V and @V or @V)", "(not @V)",
		"(@N < @N)", "(@N >= @N)", "(@S <= @S)", "(@S > @S)", "(@V == @V)", "(@V ~= @V)", "(@O == @O)", "(none())", "(next(@T))", "self:sees(@O)", "self:often(30)",
		"(self.here == self:point(self.x, self.y))", "(vec(@I, 1) == vec(@I, 2))", "(vec(@N, 1) < vec(@N, 2))", "(select(@I, @L))", "@O.here",
	}},
	'L': {1, []string{"@n", "@V", "@V, @V", "three(@N)", "none()", "@V, three(@N)", "three(@N), @V", "rest(@L)", "@h(@N, @n)", "@h(@n, @n, @V)", "unpack(config.list)", "math.abs(@N)", "(@S):find('a')"}},
	// The body of a helper, and a number in it.
	'H': {0, []string{
		"return @M", "return @M, u, @M", "return @h(@M, @M)", "return @M, @h(b, a, u)", "a, b = b, @M return a, b", "if @M < @M then return @M end return @M, b",
		"if u then return a elseif a > b then return b else return @M end", "for i = 1, 3 do if i > a then return i, b end b = b + @M end return b",
		"local c = 0 while c < 2 do c = c + 1 a = @M end return a", "repeat return @M until true", "local t = { @M, @h(a, b) } return #t, t[2]",
	}},
	'M': {4, []string{"a", "b", "2", "config.k", "(@M - @M)", "(@M * @M)", "(@M % 5)", "(u and @M or @M)", "floor(@M)", "(@h(@M, @M))"}},
	// A statement.
	'A': {0, []string{
		"@n = @N", "@n = @N", "u = @V", "@n, @n = @n, @n", "@n, u, @n = @N, @V, @N", "@n, @n, u = three(@N)", "@n, u = @h(@n, @N)", "@h(@n, @n)", "note(@L)", "note(@L)", "note(@n, u)",
		"t[#t + 1] = @N", "t.x, t.y = @V, @N", "t[@K] = @V", "table.insert(t, @N)", "table.insert(t, 1, @N)", "note(table.remove(t))", "note(table.remove(t, @I))",
		"t = { 3, @I, 1, @I, 2 } table.sort(t) note(unpack(t))", "t = self:all('near') table.sort(t, function(p, q) return p.n < q.n end) note(unpack(t)) t = {}",
		"t = {} for i = 20, 1, -1 do t[i], t['k' .. i] = i, i end", "for k, v in pairs(@T) do note(k, v) end", "for k in pairs(t) do t[k] = nil end",
		"self.n = self.n + 1", "self.food = @I * 50", "self.word = @S", "self.friend = @O", "self:add('food', -1)", "self.bag[@I] = @I", "self.bag.deep.n = @I",
		"self.bag = { @I, deep = self.bag.deep }", "self.tide = @I", "self.chest[3] = @S", "o:add('n', @I)", "o:set('word', @S)", "self.seat:add('level', 1)",
		"self:send(@O, 'hi', { data = { @I } })", "self:broadcast('hi', { within = 20 })", "self:say(@I)", "if self:often(2) then self:spawn('b') end",
	}},
	// A statement that is a mistake, or needs the interpreter.
	'R': {0, []string{
		"note(@V + @V)", "note(@V < @V)", "note(math.exp(@V))", "note(@V ^ 0)", "note(@V .. @V)", "note(u.x)", "u()", "note(self.fod)", "self.n = 0 / 0", "o.n = 1", "config.k = 1", "unit = 2", "NEW = 1",
		"self:add('fod', 1)", "self:distance()", "self.bag[1] = none", "o.bag[1] = 2", "error(@S)", "assert(@V, @S)", "print(@S)", "note(self.caught)",
		"note(pcall(function() self.n = 5 error('x') end))", "note(tostring(o))", "for k in next, t do note(k) end", "t[#t + 3] = 1 note(#t)", "t[t] = 1",
		"t[-a * 0] = 1 t[-0] = 2", "for i = '1', 2 do note(i) end", "note(setmetatable({}, { __index = t }).x)", "t.t = t self.bag = t", "for w in ('a b'):gmatch('%a') do note(w) end",
	}},
}

// expand replaces the symbols in a text. @n is a name that holds a number, and @h that of a helper.
func (w *author) expand(depth int, text string) string {
	before, after, found := strings.Cut(text, "@")
	if !found {
		return text
	}
	choices := w.numbers
	if after[0] == 'h' {
		choices = w.helpers
	}
	if rule, ok := rules[after[0]]; ok {
		if choices = rule.choices; rule.simple > 0 && (depth <= 0 || w.IntN(4) == 0) {
			choices = choices[:rule.simple]
		}
	}
	return before + w.expand(depth-1, choices[w.IntN(len(choices))]) + w.expand(depth, after[1:])
}

func (w *author) fresh() string {
	w.names++
	return fmt.Sprint("v", w.names)
}

// block writes statements in a scope of their own, which has some more numbers.
func (w *author) block(depth int, inLoop bool, numbers ...string) string {
	outerNumbers, outerLoop := w.numbers, w.inLoop
	defer func() { w.numbers, w.inLoop = outerNumbers, outerLoop }()
	w.numbers, w.inLoop = slices.Concat(w.numbers, numbers), inLoop
	var out strings.Builder
	for range 1 + w.IntN(2+depth) {
		out.WriteString(w.statement(depth) + ";\n")
	}
	return out.String()
}

func (w *author) statement(depth int) string {
	name, other, choice := w.fresh(), w.fresh(), w.IntN(22)
	if depth <= 0 {
		choice = 9 + w.IntN(13)
	}
	switch choice {
	case 0, 1:
		return w.expand(3, "if @V then ") + w.block(depth-1, w.inLoop) + w.expand(3, "elseif @V then ") + w.block(depth-1, w.inLoop) + "end"
	case 2:
		return "for " + name + w.expand(1, []string{" = 1, @I", " = 3, 1, -2", " = -1, 1, 0.75", " = 1, 0"}[w.IntN(4)]) + " do " + w.block(depth-1, true, name) + "end"
	case 3:
		return "for " + name + ", o in ipairs(self:all('b')) do " + w.block(depth-1, true, name) + "end"
	case 4:
		return "for " + name + ", " + other + " in pairs({ 5, 6 }) do " + w.block(depth-1, true, name, other) + "end"
	case 5:
		return fmt.Sprintf("local %s = 0 while %[1]s < 2 and %s do %[1]s = %[1]s + 1; %[3]send", name, w.expand(2, "@V"), w.block(depth-1, true))
	case 6:
		return fmt.Sprintf("local %s = 0 repeat %[1]s = %[1]s + 1; %suntil %[1]s > 1 or %[3]s", name, w.block(depth-1, true), w.expand(2, "@V"))
	case 7, 8:
		return fmt.Sprintf("local function %s(%s) %sreturn %s end note(%[1]s(%[5]s))", name, other, w.block(depth-1, false, other), w.expand(2, "@L"), w.expand(2, "@N"))
	case 9, 10:
		value := w.expand(3, "@N")
		w.numbers = append(slices.Clip(w.numbers), name, name)
		return "local " + name + " = " + value
	case 11:
		if w.inLoop {
			return w.expand(2, "if @V then break end")
		}
	case 12:
		if w.IntN(2) == 0 {
			return w.expand(2, "@R")
		}
	}
	return w.expand(4, "@A")
}

// randomScene runs a random body so many times in each tick.
func randomScene(seed, rounds int) (scene files, body string) {
	w := &author{Rand: rand.New(rand.NewPCG(uint64(seed), 17)), helpers: []string{"three"}, numbers: []string{"a", "b"}}
	helpers := ""
	for _, name := range []string{"first", "second"} { // short enough to be inlined
		helpers += fmt.Sprintf("local function %s(a, b, u) %s end ", name, w.expand(2, "@H"))
		w.helpers = append(w.helpers, name)
	}
	body = w.block(2, false) + w.block(2, false) + w.expand(2, "note(a, b, u, @h(@N, @N))")
	return staged(helpers, body, rounds), helpers + "\n" + body
}

func staged(helpers, body string, rounds int) files {
	return files{"s.yaml": cast, "b.lua": extra, "a.lua": fmt.Sprintf(stage, helpers, rounds, body)}
}
