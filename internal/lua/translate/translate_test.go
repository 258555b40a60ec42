package translate_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/lua/script"
)

// The loop keeps a function from being translated, and changes neither its result nor its lines.
const untranslatable = "for _ = 1, 0 do end "

const template = `
local limit, config, floor = 40, { low = 3, on = true }, math.floor
local function hungry(npc, below) return npc.food < (below or limit) end
local function nothing() end
return npc {
  params = { pace = 2.5 },
  needs = { food = { value = "random(0, 100)", rate = -30 }, fun = 0 },
  vars = { n = "random(-2, 2)", flag = "often(30)", digits = "'12'", goal = "home", list = { 1 }, twin = { 1 }, result = 0 },
  computed = { spare = "food - 50", f = function(self) %s end },
  brain = machine {
    state "a" { set = { result = "f" }, go = "home", to("b", function(self) %[1]s end) },
    state "b" { to "a" },
  },
}`

// run returns all that can be seen of a short run, and whether the function was called.
func run(t *testing.T, body string) (outcome string, called bool) {
	t.Helper()
	outcome, count := runScene(t, "size: [20, 20]\nplaces: { home: { at: [5, 5] } }\nnpcs: [{ script: a.lua, count: 4 }]", fmt.Sprintf(template, body))
	return outcome, count != 0
}

// runScene also returns how many functions were called, or -1 after an error.
func runScene(t *testing.T, scene, source string) (outcome string, called int) {
	t.Helper()
	files := fstest.MapFS{"s.yaml": {Data: []byte(scene)}, "a.lua": {Data: []byte(source)}}
	sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files})
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	functions := ark.GetResource[script.Run](sim.World().Ark)
	functions.Profiling = true
	if err := sim.Run(0.1); err != nil {
		return err.Error(), -1
	}
	return sim.Hash(), len(functions.Profile())
}

func compare(t *testing.T, body string) (translated bool) {
	t.Helper()
	got, interpreted := run(t, body)
	if want, _ := run(t, untranslatable+body); got != want {
		t.Errorf("%s\ngives %s, and the interpreter %s", body, got, want)
	}
	return !interpreted
}

func TestWhatIsTranslated(t *testing.T) {
	for body, want := range map[string]bool{
		`return self.food < 40 and self.fun >= 0`:                                 true,
		`return hungry(self) or hungry(self, config.low * self.pace)`:             true,
		`local me, d = self, self.food / 3 return floor(d) % 2 == me.fun`:         true,
		`if self.flag then return 1 elseif self.n > 0 then return 2 end return 3`: true,
		`if self.food > 50 then return "done" end`:                                true,
		`if self.n > 0 then return self.food > 50 else return not config.on end`:  true,
		`return self:distance("home") < self.spare or self:at(self.goal)`:         true,
		`return self.timer > 0.02 and self.x < 10`:                                true,
		`return self.goal`:                     true,
		`return nothing()`:                     true,
		`return self.digits + 1`:               false, // the interpreter converts text
		`return self.flag < 1`:                 false, // and words the error
		`return self.list == self.twin`:        false,
		`return self:random(0, 1) < 0.5`:       false,
		`return self:often(30)`:                false,
		`return math.random() < 0.5`:           false,
		`return self.fod < 1`:                  false,
		`return self:distance("hom") < 1`:      false,
		`local d = self:distance(1) return 1`:  false,
		`return self:nearest("a").food < 50`:   false,
		`return hungry(self:nearest("a"), 50)`: false,
	} {
		if got := compare(t, body); got != want {
			t.Errorf("%s\ntranslated: %v, want %v", body, got, want)
		}
	}
}

type generator struct{ *rand.Rand }

func (g generator) of(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) number(depth int) string {
	switch n := g.IntN(10); {
	case depth == 0 || n < 2:
		return g.of("self.food", "self.fun", "self.n", "self.pace", "self.spare", "self.y", "limit", "0", "0.5", "-3", "(0/0)", "math.huge")
	case n < 7:
		return "(" + g.number(depth-1) + g.of(" + ", " - ", " * ", " / ", " % ", " ^ ") + g.number(depth-1) + ")"
	case n < 8:
		return g.of("math.abs", "floor", "math.ceil", "math.sqrt", "- ") + "(" + g.number(depth-1) + ")"
	case n < 9:
		return g.of("math.min", "math.max", "self:min") + "(" + g.number(depth-1) + ", " + g.number(depth-1) + ")"
	}
	return "(" + g.value(depth-1) + " and " + g.number(depth-1) + " or " + g.number(depth-1) + ")"
}

func (g generator) value(depth int) string {
	switch n := g.IntN(10); {
	case depth == 0 || n < 1:
		return g.of("self.flag", "self.goal", "self.digits", "nil", "true", "false", `"12"`, "12", "hungry(self)", "nothing()")
	case n < 5:
		return "(" + g.number(depth-1) + g.of(" < ", " <= ", " > ", " >= ", " == ", " ~= ") + g.number(depth-1) + ")"
	case n < 8:
		return "(" + g.value(depth-1) + g.of(" and ", " or ", " == ", " ~= ") + g.value(depth-1) + ")"
	case n < 9:
		return "(not " + g.value(depth-1) + ")"
	}
	return g.number(depth - 1)
}

func (g generator) block(depth int) string {
	switch n := g.IntN(4); {
	case depth == 0 || n == 0:
		return "return " + g.value(3)
	case n == 1:
		return "local limit = " + g.number(1) + " " + g.block(depth-1)
	case n == 2:
		return "if " + g.value(2) + " then " + g.of("local limit = 1", g.block(depth-1)) + " end " + g.block(depth-1)
	}
	return "if " + g.value(2) + " then return " + g.number(2) + " else " + g.block(depth-1) + " end"
}

func TestRandomFunctionsGiveTheInterpretersResults(t *testing.T) {
	count, translated := 400, 0
	if testing.Short() {
		count = 60
	}
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range count {
		if compare(t, g.block(2)) {
			translated++
		}
	}
	if translated < count/3 {
		t.Errorf("only %d of %d were translated, so this shows little", translated, count)
	}
}

// A group's function is planned like a string, though vars come to hold what its translation does not allow for.
func TestRandomGroupsChooseAsWithTheInterpreter(t *testing.T) {
	const script = `return npc {
  needs = { food = "random(0, 100)" }, vars = { team = "id %% 2", n = "id %% 5", sum = 0 }, computed = { weak = "food < 45" },
  groups = { some = { "a", %s where = function(self, it) %s end, by = function(self, it) %s end }, few = { "some", where = "it.food > 20" } },
  brain = action "ask" { steer = wander {}, tick = function(self)
    for i, member in ipairs(self:all("some")) do self.sum = self.sum + i * member.x end
    self.sum = self.sum + 3 * self:count("few", 6) + (self.some and self.some.x or 0)
    if self.time > 0.05 and self.id %% 4 == 0 then %s end
  end },
}`
	g, translated, count := generator{rand.New(rand.NewPCG(3, 4))}, 0, 120
	test := func() string {
		return g.of("it.team ~= self.team", "it.team == self.team", "self:sees(it)", "self:distance(it) < 7", "self.n + 4 >= self:distance(it)", "it ~= self", "it.weak",
			"it.n * 20 < self.food", "it.n", "math.abs(it.x - self.x) < 9", "it.kind == 'a'", "it.state ~= self.state", "not self:at(it)", "it.food > 30")
	}
	for range count {
		among := g.of("", "", "", `"home",`)
		where := strings.NewReplacer("A", test(), "B", test(), "C", test()).Replace(g.of(
			"return A", "return A and B and C", "return A and (B or C)", "if A or B then return false end return C", "if not (A) then return end if B then return true end",
			"if A then return B else return C end", "local d = self:distance(it) return d < 9 and A"))
		by := "return " + g.of("self:distance(it)", "it.food", "it.n * self.team", "-it.x")
		change := g.of("", "", "self.team = { 1 }", "self.n = '3'", "self.n = false", "self.team = 1 - self.team", "self:die()")
		scene := "size: [20, 20]\nplaces: { home: { at: [5, 5], values: { team: 1, n: 1, food: 9, weak: true, state: 1 } } }\nnpcs: [{ script: a.lua, count: 30 }]"
		got, called := runScene(t, scene, fmt.Sprintf(script, among, where, by, change))
		want, _ := runScene(t, scene, fmt.Sprintf(script, among, untranslatable+where, untranslatable+by, change))
		if got != want {
			t.Errorf("%s %s; %s; %s\ngives %s, and the interpreter %s", among, where, by, change, got, want)
		}
		if called == 1 {
			translated++
		}
	}
	if translated < count/3 {
		t.Errorf("only %d of %d were translated, so this shows little", translated, count)
	}
}

// In a function a group is its member, also where an action has chosen one that has since left the group or died.
func TestRandomFunctionsOfAMemberGiveTheInterpretersResults(t *testing.T) {
	const script = `local function weak(npc) return npc and npc.food < 50 end
return npc {
  needs = { food = { value = "random(0, 100)", rate = "random(-900, 900)" } }, vars = { team = "id %% 2", sum = 0, last = false },
  groups = { foe = { "a", where = "%s" }, spot = { "home", "a", where = "distance(it) < 3" } }, dies = "food < 1",
  brain = selector {
    action "chase" { when = function(self) %s end, go = "foe", claim = %s, rates = { sum = function(self) %s end } },
    action "roam" { steer = wander {}, set = { last = function(self) %[2]s end } },
  },
}`
	g, translated, count := generator{rand.New(rand.NewPCG(5, 6))}, 0, 300
	test := func() string {
		return g.of("F", "not F", "F", "F.food < 40", "F and F.food < self.food", "not F or F.x > 9", "self:distance(F) < 3", "self:sees(F)", "self:at(F)", "weak(F)", "F == self.last",
			"F and F.state == 'roam'", "F and F.team == 1", "self.spot", "self.spot == F", "self.spot and self.spot.x < 9", "self.food > 50", "self:count(F) > 0", "self:bearing(F) > 0",
			"self:in_state(F, 'roam')", "self:free(F)", "self:clear(F)", "self:reachable(F)", "self:distance(F, 'home') < 9")
	}
	body := func(forms ...string) string {
		text := strings.NewReplacer("A", test(), "B", test(), "C", test()).Replace(g.of(forms...))
		if g.IntN(2) == 0 {
			return "local F = self.foe " + text
		}
		return strings.ReplaceAll(text, "F", "self.foe")
	}
	for range count {
		where := g.of("distance(it) < 4", "it.team ~= team and sees(it)", "it.food > 80 and distance(it) < 6", "timer < 0.05 and distance(it) < 5", "random(0, 9) < 1", "path_cost(it) < 4")
		when := body("return A", "return A and B", "return (A) and (B or C)", "if A then return B end return C", "if not F then return false end return B", "if A or B then return end return F")
		rate := body("return F and F.y or 0", "if A then return 1 elseif F then return F.food end return 2", "if not F then return 0 end local d = self:distance(F) return d + d")
		claim := g.of("nil", `{ prey = "foe" }`)
		const scene = "size: [20, 20]\nplaces: { home: { at: [5, 5] } }\nnpcs: [{ script: a.lua, count: 20 }]"
		got, called := runScene(t, scene, fmt.Sprintf(script, where, when, claim, rate))
		want, _ := runScene(t, scene, fmt.Sprintf(script, where, untranslatable+when, claim, untranslatable+rate))
		if got != want {
			t.Errorf("%s; %s; %s; %s\ngives %s, and the interpreter %s", where, when, claim, rate, got, want)
		}
		if called == 0 {
			translated++
		}
	}
	if translated < count/4 {
		t.Errorf("only %d of %d were translated, so this shows little", translated, count)
	}
}

func TestWhyShowsTheValues(t *testing.T) {
	files := fstest.MapFS{
		"s.yaml": {Data: []byte("npcs: [{ script: a.lua }]")},
		"a.lua": {Data: []byte(`return npc { needs = { food = 30 }, brain = machine {
			state "a" { to("b", function(self) return self.food < 40 end) }, state "b" {} } }`)},
	}
	sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files})
	if err != nil {
		t.Fatal(err)
	}
	why := ""
	sim.Listen(func(e ecs.Event) { why = e.Why.String() })
	if err := sim.Run(1); err != nil || !strings.HasSuffix(why, "the function at a.lua:2: food (30) < 40") {
		t.Errorf("got %q, %v", why, err)
	}
}
