package script_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
)

func TestWhatAFunctionReads(t *testing.T) {
	for source, want := range map[string]string{
		`self.food, self.pay, self.twice, self.x, self.name, self.state`:       `[70,5,2,10,"ann","work"]`,
		`self:distance("bob"), self:distance(self.well), self:at("water")`:     `[5,20,false]`,
		`self.bob.health, self.bob.x, self.bob.bag[2], self.bob.food == nil`:   `[50,13,2,true]`,
		`self.well.x, self.well.kind, self:point(1, 2).y, tostring(self.well)`: `[30,"water",2,"well"]`,
		`self:nearest("b") == self.bob, ({ [self.bob] = 7 })[self.b]`:          `[true,7]`,
		`self:all("a"), self:all("water"), self:nearest("a")`:                  `[["ann"],["well"],false]`,
		`self.bob:distance("well") > 17, math.random() ~= math.random()`:       `[true,true]`,
	} {
		if got := once("self.out = { "+source+" }").after(1, "ann.out"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestTheScenesNamesHideBuiltinsAsInAString(t *testing.T) {
	scene := once(`self.out = { self.hour, self.speed }`)
	scene["s.yaml"] = strings.Replace(pair, "well", "hour", 1)
	if got, want := scene.after(1, "ann.out"), `["hour",0]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatAFunctionDoes(t *testing.T) {
	for _, c := range []struct{ body, look, want string }{
		{`self.food = 500; self.out = self.food`, "ann.out", "100"},
		{`self:add("food", -5); self:set("out", self.food)`, "ann.out", "65"},
		{`self.out = nil`, "ann.out", "false"},
		{`self.bob:add("health", -10); self.out = self.bob.health`, "{ ann.out, bob.health }", "[50,40]"},
		{`self:send("bob", "hi", { data = { 1 } })`, "bob.got", `["hi","ann",[1],2]`},
		{`self:send(self.bob, "hi", { data = 0, delay = 0.05 })`, "bob.got", `["hi","ann",0,4]`},
		{`self:send(self:nearest("a"), "hi")`, "bob.got", "false"},
		{`self:broadcast("hi", { within = 5, data = "x" })`, "bob.got[3]", "x"},
		{`self:broadcast("hi", { within = 4.9 })`, "bob.got", "false"},
		{`self:spawn("b", "well", { health = 8 })`, "{ count(b), sum(b, 'health'), sum(b, 'x') }", "[2,58,43]"},
		{`self.bob:set("got", self); self:die()`, "{ count(a), bob.got }", "[0,false]"},

		{`self.t.n = 4; table.insert(self.t, "x")`, "ann.t", `{"1":"x","n":4}`},
		{`self.t.n = 4; self.out = self.twice`, "ann.out", "8"},
		{`local t = self.t; t.inner = { deep = {} }; t.inner.deep[1] = self.well`, "ann.t.inner.deep[1]", "well"},
		{`self.out = self.t; self.t.n = 9`, "{ ann.out.n, ann.t.n }", "[1,9]"},
		{`local old = self.t; self.t = { n = 2 }; old.n = 3`, "ann.t.n", "2"},
		{`local t = { 1 }; self:send("bob", "hi", { data = t }); t[1] = 2`, "bob.got[3]", "[1]"},
	} {
		if got := once(c.body).after(5, c.look); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.body, got, c.want)
		}
	}
}

func TestErrorsNameFileLineNPCStateAndTick(t *testing.T) {
	for body, want := range map[string]string{
		`error("oh dear")`:                     "oh dear",
		`local n = self.fod`:                   `did you mean "food"?`,
		`self.fod = 1`:                         `did you mean "food"?`,
		`self.novelty = 1`:                     "declare it in vars",
		`self.pay = 1`:                         "can only be read",
		`self.food = "much"`:                   "holds only numbers",
		`self.food = 0 / 0`:                    "NaN",
		`self.out = { 0 / 0 }`:                 "NaN",
		`self.out = print`:                     "a function cannot be stored",
		`local t = {}; t.t = t; self.out = t`:  "does it contain itself?",
		`self.out = { [{}] = 1 }`:              "a table as a key",
		`self.bob.health = 1`:                  `other:set("health", value)`,
		`self.bob:add("helth", 1)`:             `did you mean "health"?`,
		`self.distance("well")`:                "call it with a colon",
		`self:distance()`:                      "distance is called as",
		`self:distance("wel")`:                 `did you mean "well"?`,
		`self:distance(3)`:                     "is no target",
		`self:send("bob", "hi", { dealy = 1})`: `did you mean "delay"?`,
		`self:send("well", "hi")`:              "must be an NPC",
		`self:spawn("water")`:                  "cannot be spawned",
		`self:spawn("b", nil, { helth = 1 })`:  `did you mean "health"?`,
		`self:say({})`:                         "must be text",
		`local x = self.out.field`:             "index",
		`action "late" {}`:                     "only while the script loads",

		// State outside the NPC.
		`total = 1`:                   "vars",
		`counter = counter + 1`:       "vars",
		`kept.n = 1`:                  "vars",
		`table.insert(kept.list, 1)`:  "vars",
		`rawset(kept, "n", 1)`:        "vars",
		`setmetatable(kept.list, {})`: "vars",
		`math.mine = 1`:               "math",

		// The world outside the scene.
		`io.open("a.lua")`: "io",
		`os.time()`:        "os",
		`loadstring("")`:   "loadstring",
		`require "b"`:      "only while the script loads",
	} {
		_, err := once(body).run(1, terrarium.Options{})
		wantError(t, err, "a.lua:4: ", want, "(NPC ann, state work, tick 1)")
	}
	_, err := once(`local x = self.meddling`).run(1, terrarium.Options{})
	wantError(t, err, "a.lua:3: ", "only works out a value")
	_, err = once(`self.bob.bag[1] = 5`).run(1, terrarium.Options{})
	wantError(t, err, "a.lua:3: ", "writes inside bag of another NPC")
}

// What goes wrong when an effect lands is still the fault of the NPC that caused it.
func TestAnErrorInAnEffectNamesItsLine(t *testing.T) {
	_, err := once(`self.bob:add("bag", 1)`).run(1, terrarium.Options{})
	wantError(t, err, "a.lua:4: ", "cannot add to bag", "tick 1")
}

func TestRequireCannotClimbOutOfAFolder(t *testing.T) {
	with := func(name string) files {
		return files{
			"s.yaml": "npcs: [{ script: mod/a.lua, name: ann }]", "secret.lua": "return 1", "mod/lib/n.lua": "return 7",
			"mod/a.lua": fmt.Sprintf("return npc { vars = { n = require %q } }", name),
		}
	}
	if got := with("lib.n").after(0, "ann.n"); got != "7" {
		t.Errorf("got %s, want 7", got)
	}
	for _, name := range []string{"../secret", "..secret", "/secret", `..\secret`, "lib/../../secret"} {
		_, err := with(name).run(0, terrarium.Options{})
		wantError(t, err, "mod/a.lua:1: ", "module")
	}
}

// The table's columns are a name, Lua 5.1's answer, plain gopher-lua's answer and a function body.
func TestConformanceRowsInAScene(t *testing.T) {
	table, err := os.ReadFile("../vm/testdata/conformance.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := strings.Split(strings.TrimSpace(row), "\t")
		scene := files{"s.yaml": "npcs: [{ script: a.lua, name: ann }]", "a.lua": fmt.Sprintf(`
			local function row() %s end
			return npc {
				vars = { loading = row(), acting = false }, computed = { reading = row },
				brain = action "work" { enter = function(self) self.acting = row() end },
			}`, columns[3])}
		if got, want := scene.after(1, "{ ann.loading, ann.acting, ann.reading }"), fmt.Sprintf("[%s,%[1]s,%[1]s]", columns[1]); got != want {
			t.Errorf("%s: got %s, want %s", columns[0], got, want)
		}
	}
}

func TestPrintIsHeardOnceWithItsLine(t *testing.T) {
	var lines []string
	scene := files{"s.yaml": "npcs: [{ script: a.lua, count: 2000 }]", "a.lua": `print("loading")
		return npc { brain = action "work" { when = function(self) if self.id == 1999 then print(self.id, true) end return true end } }`}
	sim, err := scene.run(0, terrarium.Options{Workers: 4, Print: func(at terrarium.Pos, text string) { lines = append(lines, at.String()+" "+text) }})
	if err != nil {
		t.Fatal(err)
	}
	sim.Listen(func(ecs.Event) {}) // explaining calls the function again
	if want := []string{"a.lua:1 loading", "a.lua:2 a-1999: 1999\ttrue"}; sim.Step() != nil || !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}
}
