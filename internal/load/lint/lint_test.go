package lint_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// checkFields checks a scene with the place home, and two NPCs whose scripts have the given fields.
func checkFields(a, b string) lint.Checked {
	return lint.Scene(source.Recorded(map[string][]byte{
		"s.yaml":  []byte("places: { home: { at: [5, 5] } }\nnpcs: [{ script: a.lua }, { script: b.lua, name: boss }]"),
		"a.lua":   []byte("local lib = require 'lib'\nreturn npc { needs = { food = 50 }, " + a + " }"),
		"b.lua":   []byte("local lib = require 'lib'\nreturn npc { vars = { gold = 1 }, " + b + " }"),
		"lib.lua": []byte("return { rich = function(who) return who.kind == 'b' and who.gold > 0 end, typo = function(who) return who.glod end }"),
	}), "s.yaml", compile.Options{})
}

func states(first string) string {
	return `brain = machine { state "a" { ` + first + ` }, state "b" { to("a", "timer > 1") } }`
}

func ticking(body string) string {
	return `brain = action "a" { tick = function(self) ` + body + ` end }`
}

func TestCheckRaisesNoFalseAlarm(t *testing.T) {
	for _, fields := range [][2]string{
		{states(`to("b", "food < 20"), to("b", "food < 40")`)},
		{states(`to("b", "often(1)"), to("b", "often(1)")`)},
		{states(`to("b", "random(0, 1) < 0.5"), to("b", "random(0, 1) < 0.2")`)},
		{states(`to("b", "boss.gold < 5"), to("b", "boss.gold >= 5"), to "b"`)}, // nil once the boss is dead
		{states(`to("b", function(self) return self.food < 1 end), to "b"`)},
		{states(`tick = function() return "done" end, to("b", "done"), to("b", "failed")`)},
		{states(`till = "food < 1", to("b", "done")`)},
		{states(`brain = sequence { action "x" { takes = 1 } }, to("b", "done")`)},
		{`vars = { done = true }, ` + states(`to("b", "done")`)},
		{`params = { limit = 500 }, ` + states(`to("b", "food > limit")`)},
		{`computed = { over = "done" }, ` + states(`brain = machine { state "x" { takes = 1 } }, to("b", "over")`)},
		{`brain = machine { state "a" { when = "food > 1", to "b" }, state "b" { to "a", to "c" }, state "c" {} }`},
		{`brain = machine { state "a" { when = "food > 1" }, state "b" {} }`},
		{`brain = machine { to("b", "done"), state "a" { to("c", "food < 1") }, state "b" {}, state "c" { takes = 1 } }`},
		{ticking(`self:broadcast("hi")`), `dies = "heard('hi')"`},
		{ticking(`self:broadcast("hi")`), `dies = function(self) return self:heard("h" .. "i") end`},
		{ticking(`self:send("boss", "hi")`), `dies = function(self) return self:heard("hi") end`},
		{`on = { from_the_game = function() end }`},
		{ticking(`return self.home.x + self.boss.gold + self:distance("a-7") + self:count("b") + self:max(unpack { 1, 2 })`)},
		{ticking(`for _, self in ipairs(self:all("b")) do print(self.gold) end`)},
		{ticking(`self = self.boss; print(self.gold, self.distance(self, "home"))`)},
		{ticking(`local function twice(n) return 2 * n end; print(twice(math.pi))`)},
		{ticking(`print(type(io), coroutine and 1, debug.traceback, os and os.time(), (function(...) return arg.n end)())`)},
		{ticking(`print(pcall(function() return self.mana + os.time() end))`)},
		{`vars = { foe = "nearest(b)", bag = {}, order = false }, dies = "foe.gold > bag.wood + order.price"`, `on = { go = function(self, m) self.gold = m.data.x end }, ` +
			ticking(`self.a.order = nil; self.a:set("order", lib.rich(self))`)},
		{`vars = { note = false }, brain = action "a" { set = { note = "{ gild = 1 }" }, till = "note.gild" }`},
		{`vars = { bag = { 1 } }, ` + ticking(`local m = math; local kit = { goal = m.pi }; self:add("bag.wood", kit.goal + #string.rep("a", 2))`)},
		{`vars = { say = 1 }, ` + ticking(`self:spawn("b", { x = 1, y = 2 }, { gold = self.say })`)},
		{`vars = { bag = { wood = 0 } }, brain = action "a" { changes = { ["bag.wool"] = 1, ["bag.stone"] = 1, ["bag.good"] = 1 }, till = "bag.wool > 3" }`},
		{`vars = { bag = { wood = 0 } }, brain = action "a" { changes = { ["bag.wool"] = 1 } }`, `dies = function(self) return self.a.bag.wool end`},
		{states(`to("b", "state == 'a' or boss.state == 'x/y' or self.kind == 'a'")`), `brain = action "x" { brain = action "y" {} }`},
		{`vars = { order = false }, dies = "order.state == 'aa' or order.kind == 'bb'", ` + ticking(`local t = self.order; print(t.state == "aa")`)},
		{`vars = { state = "'open'" }, dies = "state == 'aa'", ` + ticking(`print(self.state == "aa")`)},
		{states(`to("b", "state == 'raging'")`)}, // a variant may have it
		{`dies = lib.rich`, `dies = function(self) return lib.rich(self) end`},
	} {
		if problems := checkFields(fields[0], fields[1]).Problems; len(problems) > 0 {
			t.Errorf("%s\n%v", fields, problems)
		}
	}
}

func TestCheckFinds(t *testing.T) {
	for _, c := range [][3]string{
		{states(`to "b", to("b", "food < 1")`), "", "always fires first"},
		{`shared = { n = 0 }, ` + ticking(`self.n = self.n + 1`), "", "n is shared, so of all who assign it in one tick only the last counts"},
		{ticking(`print(os.time())`), "", "os is not available: "},
		{ticking(`io.stderr:write("x")`), "", "io is not available: "},
		{states(`to("b", false)`), "", "false can never be true"},
		{states(`to("b", "food < 20 and 50 < food")`), "", "can never be true"},
		{states(`to("b", "hour >= 24")`), "", "can never be true"},
		{states(`to("b", "timer > 2"), to("b", "timer > 5 and sees(boss)")`), "", "always fires first"},
		{states(`to("b", "failed")`), "", "a cannot fail"},
		{states(`go = "home", stay = true, to("b", "done")`), "", "a is never done"},
		{states(`brain = machine { state "x" {} }, to("b", "done")`), "", "a is never done"},
		{`brain = machine { to("b", "done"), state "a" {}, state "b" { takes = 1 } }`, "", "a is never done"},
		{`brain = machine { state "a" { to("a", true) } }`, "", "a -> a is a loop"},
		{`brain = action "a" { when = "food < 0" }`, "", "never picked"},
		{`brain = sequence { action "a" {}, action "b" {} }`, "", "nothing leads to b"},
		{`on = { alarm = function(self) self:broadcast("alarm") end }`, `dies = "heard('alram')"`, `nobody sends the message "alram"`},
		{ticking(`lib.typo(self)`), "", `lib.lua:1: a has no value "glod"`},
		{ticking(`print(self:mean("b", "glod"))`), "", `did you mean "gold"`},
		{ticking(`print(self:nearest("b").glod)`), "", `did you mean "gold"`},
		{ticking(`print(self:count_in("a", "aa"))`), "", `no state or action "aa"`},
		{`vars = { foe = "nearest(b)" }, dies = "foe.glod < 1"`, "", `warning: no NPC, place or table in this scene has a value "glod"; did you mean "gold"?`},
		{`vars = { foe = false }, computed = { pick = "foe or boss" }, dies = "pick.mana < 1"`, "", `has a value "mana"`},
		{`vars = { bag = { timber = 1 } }, dies = "bag.timbre < 1"`, "", `did you mean "timber"`},
		{`vars = { bag = { wood = 0 } }, brain = action "a" { changes = { ["bag.wod"] = 1 } }`, "", `a.lua:2: warning: nothing else in this scene has an entry "wod"; did you mean "wood"?`},
		{`vars = { bag = {} }, brain = action "a" { rates = { ["bag.wood"] = 1 }, till = "bag.wood > 3" }`, `brain = action "b" { set = { ["a.bag.wod"] = 0 } }`, `b.lua:2: warning: nothing else`},
		{`vars = { bag = { wood = 0 } }, ` + ticking(`self:add("bag.woood", 1)`), "", `did you mean "wood"`},
		{`vars = { foe = false }, ` + ticking(`self.foe = self:nearest("b"); print(self.foe.mana)`), "", `has a value "mana"`},
		{ticking(`for _, other in ipairs(self:all("b")) do print(other.golld) end`), "", `did you mean "gold"`},
		{`on = { hi = function(self, m) print(m.sender.mana) end }`, "", `has a value "mana"`},
		{ticking(`self:spawn("b", self, { glod = 1 })`), "", `warning: b has no need or var "glod"; did you mean "gold"?`},
		{ticking(`self:spawn("b", self, {}, { sped = 1 })`), "", `spawn has no option "sped"; did you mean "speed"?`},
		{ticking(`self:move("hom")`), "", `did you mean "home"?`},
		{ticking(`self:spawn("home")`), "", "home is not a kind of NPC"},
		{`vars = { say = 1 }, ` + ticking(`self:say("hi")`), "", "warning: self:say(...) cannot be called"},
		{`params = { distance = 1 }, ` + ticking(`print(self:distance("home"))`), "", "hides that method"},
		{`dies = "state == 'hom'", brain = action "home" {}`, "", `a.lua:2: warning: there is no state or action "hom"; did you mean "home"?`},
		{`dies = function(self) return "hom" ~= self.state end, brain = action "home" {}`, "", `did you mean "home"?`},
		{ticking(`print(self.boss.state == "figth")`), `brain = action "fight" {}`, `did you mean "fight"?`},
		{`groups = { foe = { "b", where = "it.state == 'figth'" } }`, `brain = action "fight" {}`, `did you mean "fight"?`},
		{`groups = { foe = { "b" } }, dies = "foe.state == 'figth'"`, `brain = action "fight" {}`, `did you mean "fight"?`},
		{`dies = "boss.state == 'y'"`, `brain = action "x" { brain = action "y" {} }`, `write in_state(boss, 'y')`},
		{ticking(`print(self:food())`), "", "food is not a method"},
		{`dies = function() return self.food < 1 end`, "", "write function(self)"},
	} {
		if problems := checkFields(c[0], c[1]).Problems; len(problems) != 1 || !strings.Contains(problems.Error(), c[2]) {
			t.Errorf("%s: want one problem with %q, got:\n%v", c[0], c[2], problems)
		}
	}
}

func TestABasesFunctionsAreCheckedForEachVariant(t *testing.T) {
	problems := lint.Scene(source.Recorded(map[string][]byte{
		"s.yaml":     []byte("npcs: [{ script: npcs/a.lua }, { script: npcs/b.lua }]"),
		"base.lua":   []byte("return npc { " + ticking("print(self.power)") + " }"),
		"npcs/a.lua": []byte("return npc { extends = 'base', vars = { power = 1 } }"),
		"npcs/b.lua": []byte("return npc { extends = 'base' }"),
	}), "s.yaml", compile.Options{}).Problems
	if got, want := problems.Error(), `base.lua:1: b has no value "power" (npcs/b.lua extends base.lua)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAScriptAloneFindsItsBaseInAFolderAbove(t *testing.T) {
	checked := lint.Script(source.Recorded(map[string][]byte{
		"game/base.lua": []byte("return npc { dies = 'hero' }"), "game/npcs/a.lua": []byte("return npc { extends = 'base' }"),
	}), "game/npcs/a.lua", compile.Options{})
	if len(checked.Problems) > 0 || fmt.Sprint(checked.Expected) != "[hero]" {
		t.Errorf("it expects %v, and has the problems %v", checked.Expected, checked.Problems)
	}
}

func randomCondition(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	switch {
	case depth > 0 && r.IntN(4) == 0:
		return "not (" + randomCondition(r, depth-1) + ")"
	case depth > 0:
		return "(" + randomCondition(r, depth-1) + pick(" and ", " or ") + randomCondition(r, r.IntN(depth)) + ")"
	case r.IntN(5) == 0:
		return "flag"
	}
	sides := []string{pick("food", "food", "gold"), pick("0", "40", "100")}
	left := r.IntN(2)
	return sides[left] + pick(" < ", " <= ", " > ", " >= ", " == ", " ~= ") + sides[1-left]
}

// Over needs and a flag the check is exact: it warns of just those transitions that no values make fire.
func TestCheckAgreesWithTryingEveryValue(t *testing.T) {
	r, dead := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		script := `return npc { needs = { food = 0, gold = 0 }, vars = { flag = false }, brain = machine { state "a" {`
		for range 4 {
			script += fmt.Sprintf("\nto('b', %q),", randomCondition(r, r.IntN(3)))
		}
		checked := lint.Scene(source.Recorded(map[string][]byte{
			"s.yaml": []byte("npcs: [{ script: a.lua }]"), "a.lua": []byte(script + `}, state "b" {} } }`),
		}), "s.yaml", compile.Options{})
		w, fires := checked.Compiled.NewWorld(1, 1, nil), map[int]bool{}
		if err := compile.Populate(w); err != nil {
			t.Fatal(err)
		}
		transitions := w.Scene.Kinds[0].Brain.Root.Logic.(*decide.Machine).From[0]
		values := []float64{0, 20, 40, 70, 100}
		err := w.With(1, func(a *agent.Context) {
			for i := range 50 {
				a.Needs[0], a.Needs[1], a.Vars[0] = values[i%5], values[i/5%5], expr.BoolOf(i >= 25)
				for _, to := range transitions {
					if to.Condition.Holds(&a.Env) {
						fires[to.Pos.Line] = true
						break
					}
				}
			}
		})
		for _, p := range checked.Problems {
			if dead++; fires[p.Line] {
				t.Fatalf("%v, but it does in\n%s", p, script)
			}
			fires[p.Line] = true
		}
		if err != nil || len(fires) != len(transitions) {
			t.Fatalf("a transition that never fires was missed in\n%s\n%v %v", script, checked.Problems, err)
		}
	}
	if dead < 100 {
		t.Errorf("only %d transitions were dead, which tests too little", dead)
	}
}

// The checks run on brains that have errors too, and must take whatever the loader has left of them.
func TestCheckSurvivesDamagedScripts(t *testing.T) {
	r, token := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`"[^"\n]*"|\b\w+\b`)
	swaps := []string{"nil", "false", "1", `""`, `"x"`, "{}", "self", "print", "function() end", `"sees()"`, `"heard()"`, "machine {}", `to "x"`}
	scenes, _ := fs.Glob(terrarium.BundledFiles(), "scenes/*.yaml")
	rounds := 6
	if testing.Short() {
		rounds = 1
	}
	for _, scene := range scenes {
		set := source.FS(terrarium.BundledFiles())
		w, _ := compile.Load(set, scene, compile.Options{})
		for range rounds {
			files, script := set.Files(), w.Model.Kinds[r.IntN(len(w.Model.Kinds))].File
			text := string(files[script])
			tokens := token.FindAllStringIndex(text, -1)
			at := tokens[r.IntN(len(tokens))]
			files[script] = []byte(text[:at[0]] + swaps[r.IntN(len(swaps))] + text[at[1]:])
			problems := lint.Scene(source.Recorded(files), scene, compile.Options{}).Problems
			for _, p := range append(problems, lint.Script(source.Recorded(files), script, compile.Options{}).Problems...) {
				if p.File == "" || p.Line == 0 || strings.Contains(p.Message, "in Go code") {
					t.Errorf("%v, for\n%s", p, files[script])
				}
			}
		}
	}
}
