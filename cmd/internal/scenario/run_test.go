package scenario

import (
	"errors"
	"os"
	"strings"
	"testing"
	"unicode/utf8"
)

const lampScript = `return npc {
  params = { dusk = 1 },
  needs = { oil = { value = 10, rate = -1 } },
  vars = { luck = "random(0, 1)", note = false, bag = { 1, size = 2 } },
  dies = "oil <= 0",
  on = { poke = function(self, message) self.note = message.data; self:say("Ouch") end },
  brain = parallel {
    machine { state "off" { to("on", "time >= dusk") }, state "on" { go = "shelf" } },
    rules { rule "low" { when = "oil < 5", set = { note = true } } },
  },
}`

// runFile runs a test file beside a scene with one lamp, and returns the results.
func runFile(t *testing.T, text string, options Options) (results []Result, err error) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"lamp.lua": lampScript, "a_test.lua": text, "helper.lua": "return 7",
		"lamp.yaml": "rate: 10\nseconds: 5\nplaces: { shelf: { at: [50, 50] } }\nnpcs: [{ script: lamp.lua, name: lamp, at: [5, 5] }]",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	err = Run("a_test.lua", options, func(r Result) { results = append(results, r) })
	return results, err
}

func TestMethods(t *testing.T) {
	// Each body maps to the start of its failure, or to "" if it passes.
	for body, want := range map[string]string{
		`sim:run(2); assert(sim:get("time") == 2 and lamp:get("state") == "on" and lamp:get("target") == "shelf")`: "",
		`assert(lamp:get("bag").size == 2 and lamp:get("point(x, y)").x == 5 and seven == 7)`:                      "",
		`assert(lamp:eventually("state == 'on'") == 1)`:                                                            "",
		`assert(scene("lamp.yaml", { dusk = 2 }):expect("enter", "on").time == 2)`:                                 "",
		`sim:set("dusk", 3); assert(sim:expect("enter", "on").why == "time (3) >= dusk (3)")`:                      "",
		`lamp:set("oil", 1); assert(sim:expect("die", "lamp").time < 1.2); sim:check "not lamp"`:                   "",
		`lamp:send("poke", "'hi'"); assert(lamp:expect("message").data == "hi"); lamp:expect("say", "Ouch", 0)`:    "",
		`lamp:move("shelf"); lamp:check "at(shelf)"`:                                                               "",
		`lamp:send("poke", { n = { "a" } }); sim:run(1); lamp:check "note.n[1] == 'a'"`:                            "",
		`lamp:set("bag", { who = lamp }); lamp:check "bag.who == self"`:                                            "",
		`lamp:move { 3, 4 }; lamp:check "x == 3"; lamp:move(lamp:get("point(7, 8)")); lamp:check "y == 8"`:         "",
		`scene("lamp.yaml", nil):check "dusk == 1"`:                                                                "",
		`lamp:hold(); lamp:always("x == 5 and controlled", 3)`:                                                     "",
		`lamp:expect("rule", "low", 6); assert(#sim:events("enter") == 2 and #lamp:events("exit", "off") == 1)`:    "",
		`lamp:never("oil < 9", 0.5); sim:run(3)`:                                                                   "",

		`lamp:check "oil > 50"`:                                "for lamp, oil (10) > 50 is false; oil > 50 must be true",
		`lamp:eventually "oil > 50"`:                           "for lamp, oil (5) > 50 is false; oil > 50 did not come true in 5 s",
		`lamp:never "oil < 8.95"; sim:run(3)`:                  "for lamp, oil (8.9) < 8.95 is true; oil < 8.95 must be false",
		`lamp:always "oil > 0"`:                                "no time passes after this",
		`sim:expect("enter", "on"); sim:expect("enter", "on")`: `there was no enter "on" in 5 s`,
		`sim:run(11); lamp:check "true"`:                       "lamp has died at 10.10 s, because oil (0) <= 0; true cannot be asked of it",
		`lamp:expect("say", 20)`:                               "lamp has died at 10.10 s, because oil (0) <= 0; there was no say in 20 s",
		`lamp:expect("say", nil, 0.5)`:                         "lamp is in off; there was no say in 0.5 s",
		`sim:always("lamp.x > 0", 20)`:                         "lamp has died at 10.10 s, because oil (0) <= 0, and lamp.x (nil) > 0 is false",
		`local t = {}; t[1] = t; lamp:set("bag", t)`:           "this table passes the limit",
		`lamp:send("poke", { print })`:                         "give a number",
		`lamp:set("oil", {})`:                                  "oil is a need and holds only numbers",
		`lamp:move "note"`:                                     "note is nowhere; give a place",
		`assert(false, "so there")`:                            "so there",

		`lamp:check "oli > 1"`:             `unknown name "oli"; did you mean "oil"?`,
		`sim:check "oil > 1"`:              "oil belongs to each lamp",
		`lamp:check "oil"`:                 "oil is a number, which always counts as true",
		`lamp:check(true)`:                 `these arguments do not fit; write it like ant:check("food > 0")`,
		`lamp:check("true", 5)`:            "these arguments do not fit",
		`sim:run(-1)`:                      "these arguments do not fit",
		`sim:run(1 / 0)`:                   "these arguments do not fit",
		`sim.run(1)`:                       "call run with a colon",
		`print(lamp.oil)`:                  `a scene or NPC in a test has no "oil"`,
		`sim:npc "lmap"`:                   `there is no NPC "lmap"; did you mean "lamp"?`,
		`sim:send "poke"`:                  "send is for an NPC",
		`sim:events("entre")`:              `there is no event "entre"; did you mean "enter"?`,
		`sim:events("enter", "of")`:        `no enter event can be about "of"`,
		`scene("lamp.yaml", { dsuk = 1 })`: `there is no param "dsuk" to set; did you mean "dusk"?`,
		`test("inner", function() end)`:    "a test cannot stand inside another",
	} {
		t.Run(body, func(t *testing.T) {
			results, err := runFile(t, `local seven = require "helper"; test("t", function() local sim = scene("lamp.yaml"); local lamp = sim:npc("lamp")`+"\n"+body+"\nend)", Options{})
			if err != nil {
				t.Fatal(err)
			}
			switch f := results[0].Failure; {
			case f == nil && want != "":
				t.Errorf("it passes, want %s", want)
			case f != nil && (want == "" || !strings.HasPrefix(f.Message, want) || f.Line != 2):
				t.Errorf("got %v, want %q on line 2", f, want)
			}
		})
	}
}

func TestAFailureFitsItsColumns(t *testing.T) {
	long := strings.Repeat("oil > 50 and ", 40) + strings.Repeat("x", 100) + strings.Repeat("灯", 50)
	f := &Failure{Message: "the cause " + long, Scene: "lamp.yaml", Decisions: []Decision{{Why: long}}}
	lines := f.Report(40)
	for _, line := range lines {
		if columns := utf8.RuneCountInString(line) + strings.Count(line, "灯"); columns > 40 {
			t.Errorf("%q takes %d columns", line, columns)
		}
	}
	whole := strings.ReplaceAll(strings.Join(lines, ""), " ", "")
	if !strings.HasPrefix(whole, strings.ReplaceAll(f.Message, " ", "")) || !strings.HasSuffix(whole, "...") {
		t.Errorf("want the whole message and a decision cut short, got\n%s", strings.Join(lines, "\n"))
	}
}

func TestSeeds(t *testing.T) {
	const file = `local seen = {}
		test("each differs", { seeds = 3 }, function()
			local luck = scene("lamp.yaml"):npc("lamp"):get("luck")
			assert(not seen[luck]); seen[luck] = true; seen[#seen + 1] = luck
		end)
		test("the failing seed is named", { seeds = { 99, 2 } }, function()
			assert(#seen == 3 and scene("lamp.yaml"):npc("lamp"):get("luck") ~= seen[2])
		end)`
	results, err := runFile(t, file, Options{})
	if err != nil || results[0].Failure != nil || results[1].Failure == nil || results[1].Failure.Seed != 2 {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestWrongFiles(t *testing.T) {
	for text, want := range map[string]string{
		``:                   "a_test.lua: this file has no tests",
		`scene("lamp.yaml")`: "a_test.lua:1: load the scene inside a test",
		`test("t", { seed = 3 }, function() end)`:  `a_test.lua:1: a test has no option "seed"; did you mean "seeds"?`,
		`test("t", { seeds = 0 }, function() end)`: "a_test.lua:1: seeds must be a count",
	} {
		if _, err := runFile(t, text, Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestStop(t *testing.T) {
	stop := errors.New("stop")
	results, err := runFile(t, `test("t", function() scene("lamp.yaml"):run(1e6) end)`, Options{Stop: func() error { return stop }})
	if !errors.Is(err, stop) || len(results) > 0 {
		t.Errorf("got %v, %v", results, err)
	}
}
