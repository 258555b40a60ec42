package tests

import (
	"fmt"
	"strings"
	"testing"
)

func TestMachines(t *testing.T) {
	nested := func(history string) string {
		return `brain = machine {
			state "out" { to("away", "timer >= 0.3"), brain = machine { ` + history + ` state "a" { to "b" }, state "b" {} } },
			state "away" { to "out" } }`
	}
	tellTales(t, []tale{
		{name: "the first true transition wins", ticks: 3, log: "1+a 2-a 2+c",
			hero: `brain = machine { state "a" { to("b", "false"), to("c", "time > 0"), to "b" }, state "b" {}, state "c" {} }`,
			whys: []string{"1+a: the machine starts here", "2+c: time (0.2) > 0"}},
		{name: "two states that lead to each other change once a tick", ticks: 3, log: "1+a 2-a 2+b 3-b 3+a",
			hero: `brain = machine { state "a" { to "b" }, state "b" { to "a" } }`, whys: []string{"2+b: a leads here when nothing else applies"}},
		{name: "a state does not inherit done", ticks: 9, log: "1+a 2-a 2+b 7-b 7+c",
			hero: `brain = machine { state "a" { takes = 0.1, to("b", "done") }, state "b" { takes = 0.5, to("c", "done") }, state "c" {} }`,
			whys: []string{"7+c: b is done"}},
		{name: "a state that is done stays active, and its changes apply once",
			hero:  `vars = { n = 0, m = 0 }, brain = machine { state "a" { takes = 0.2, rates = { n = 10 }, changes = { m = 1 } } }`,
			holds: []string{"11: done and n == 10 and m == 1"}, log: "1+a"},
		{name: "to its own name enters afresh", hero: `brain = machine { state "a" { to("a", "timer >= 0.2") } }`, ticks: 5, log: "1+a 3-a 3+a 5-a 5+a"},
		{name: "a to in the machine applies from any other state, and first", ticks: 6, log: "1+a 2-a 2+hurt",
			hero: `brain = machine { state "a" { to "b" }, state "b" {}, state "hurt" {}, to("hurt", "time > 0") }`},
		{name: "a to in the machine sees the active state's timer and done", ticks: 6, log: "1+a 3-a 3+b 6-b 6+a",
			hero: `brain = machine { to("a", "timer >= 0.3"), to("b", "done"), state "a" { takes = 0.2 }, state "b" {} }`},
		{name: "the outer machine is asked first", ticks: 3, log: "1+out 1+a 2-a 2-out 2+away",
			hero: `brain = machine { state "out" { to "away", brain = machine { state "a" { to "b" }, state "b" {} } }, state "away" {} }`},
		{name: "a nested machine starts afresh", hero: nested(""), ticks: 5, log: "1+out 1+a 2-a 2+b 4-b 4-out 4+away 5-away 5+out 5+a"},
		{name: "with history it resumes", hero: nested("history = true,"), ticks: 5, log: "1+out 1+a 2-a 2+b 4-b 4-out 4+away 5-away 5+out 5+b",
			whys: []string{"5+b: the machine resumes where it was left"}, holds: []string{"5: state == 'out/b' and in_state(self, 'out/b')"}},
		{name: "each enter and exit of a nested machine runs once, in order", holds: []string{"9: log == '+out +a -a +b -b -out +away '"},
			hero: `local function logged(name, t)
				t.enter = function(self) self.log = self.log .. "+" .. name .. " " end
				t.exit = function(self) self.log = self.log .. "-" .. name .. " " end
				return state(name)(t)
			end
return npc { vars = { log = "''" }, brain = machine {
				logged("out", { to("away", "timer > 0.3"), brain = machine { logged("a", { to "b" }), logged("b", {}) } }), logged("away", {}) } }`},
		{name: "a state's when bars the way in", ticks: 5, log: "1+a 4-a 4+b",
			hero: `brain = machine { state "never" { when = "false" }, state "a" { to "b" }, state "b" { when = "time >= 0.4" } }`},
		{name: "a state whose when fails is left", ticks: 5, log: "1+a 3-a 3+b",
			hero: `brain = machine { state "a" { when = "time < 0.3" }, state "b" {} }`},
		{name: "with no state to pick it waits", hero: `brain = machine { state "a" { when = "time > 9" } }`, ticks: 2,
			idle: "the machine has nothing to run (a is out: it needs time (0.2) > 9)"},
		{name: "a state's brain that ends makes it done, and starts again", ticks: 5, holds: []string{"2: not in_state(self, 'end')", "4: state == 'a/step'"},
			hero: `brain = machine { state "a" { brain = action "step" { takes = 0.2 }, to("end", "done and time > 0.4") }, state "end" {} }`,
			log:  "1+a 1+step 3-step 4+step 5-step 5-a 5+end"},
		{name: "the reason opens up a computed value", ticks: 2,
			hero: `needs = { food = 39.99, pantry = 40 }, computed = { must_eat = "food < 40 and pantry > 0" },
				brain = machine { state "idle" { to("home", "must_eat") }, state "home" {} }`,
			whys: []string{"2+home: must_eat: food (39.99) < 40 and pantry (40) > 0"}},
		{name: "the reason has the values from before the exit", ticks: 2, whys: []string{"2+b: n (1) == 1"},
			hero: `vars = { n = 1 }, brain = machine { state "a" { to("b", "n == 1"), exit = function(self) self.n = 5 end }, state "b" {} }`},
	})
}

func TestDecisionTrees(t *testing.T) {
	ways := func(value, branches string) string {
		return `vars = { v = ` + value + ` }, brain = decide { "v", ` + branches + `, otherwise = action "other" {} }`
	}
	tellTales(t, []tale{
		{name: "it is asked every tick", ticks: 6, log: "1+late 3-late 3+early 5-early 5+late",
			hero: `brain = decide { "time >= 0.3 and time < 0.5", yes = action "early" {}, no = action "late" {} }`},
		{name: "the reason is each answer on the way down", ticks: 1, whys: []string{"1+rest: no: gap (15) < 10; alert ('green')"},
			hero: `vars = { gap = 15, alert = "'green'" },
				brain = decide { "gap < 10", yes = action "attack" {}, no = decide { "alert", green = action "rest" {}, red = action "run" {} } }`},
		{name: "text", hero: ways(`"'b'"`, `a = action "a" {}, b = action "b" {}`), ticks: 1, log: "1+b"},
		{name: "otherwise", hero: ways(`"'z'"`, `a = action "a" {}`), ticks: 1, log: "1+other"},
		{name: "numbers", hero: ways(`2`, `[0] = action "0" {}, ["1"] = action "1" {}, [2] = action "2" {}`), ticks: 1, log: "1+2"},
		{name: "the number 1", hero: ways(`1`, `[0] = action "0" {}, ["1"] = action "1" {}`), ticks: 1, log: "1+1"},
		{name: "true and false as keys", hero: ways(`false`, `[true] = action "t" {}, [false] = action "f" {}`), ticks: 1, log: "1+f"},
		{name: "yes and no among other texts", hero: ways(`"'no'"`, `yes = action "y" {}, no = action "n" {}, maybe = action "m" {}`), ticks: 1, log: "1+n"},
		{name: "a target, by name", hero: ways(`"nearest(seat)"`, `bench = action "b" {}, stool = action "s" {}`), ticks: 1, log: "1+s"},
		{name: "a function as the test", ticks: 1, log: "1+y",
			hero: `brain = decide { function(self) return self:at("home") end, yes = action "y" {}, no = action "n" {} }`},
		{name: "a branch whose when is false", hero: ways(`"'a'"`, `a = action "a" { when = "false" }`), ticks: 1, log: "1+other"},
		{name: "with no branch it waits", hero: `brain = decide { "time >= 0.3 and time < 0.5", yes = action "a" {} }`, ticks: 6, log: "3+a 5-a",
			idle: "no branch: time (0.6) < 0.5"},
		{name: "its branch's end is its end", hero: once(`decide { "true", yes = action "a" { takes = 0.1 } }`), ticks: 3, log: "1+a 2-a 2+rest"},
	})
}

func TestBehaviourTrees(t *testing.T) {
	const fail = `action "x" { tick = function() return "failed" end }`
	orElse := func(node string) string {
		return `brain = selector { sequence { ` + node + `, action "won" {} }, action "lost" {} }`
	}
	tellTales(t, []tale{
		{name: "a sequence takes instant steps in one tick", hero: once(`action "a" { takes = 0 }, action "b" { takes = 0 }`), ticks: 2,
			log: "1+a 1-a 1+b 1-b 1+rest", whys: []string{"1+a: the sequence starts here", "1+b: a is done"}},
		{name: "a sequence fails with a step", hero: orElse(fail), ticks: 3, log: "1+x 1-x 1+lost"},
		{name: "a sequence fails at a step whose when is false", hero: orElse(`action "a" { when = "time > 5" }`), ticks: 2, log: "1+lost",
			whys: []string{"1+lost: it is the first that can run (sequence is out: a cannot start: it needs time (0.1) > 5)"}},
		{name: "or at a later one", hero: orElse(`action "a" { takes = 0.1 }, action "b" { when = "time > 5" }`), ticks: 3, log: "1+a 2-a 2+lost",
			whys: []string{"2+lost: a is done; b cannot start: it needs time (0.2) > 5; sequence failed; it is the first that can run"}},
		{name: "a selector skips, and an earlier child takes over", ticks: 7, log: "1+idle 3-idle 3+flee 5-flee 5+idle",
			hero: `brain = selector { action "never" { when = "false" }, action "flee" { when = "time >= 0.3 and time < 0.5" }, action "idle" {} }`,
			whys: []string{"3+flee: time (0.3) >= 0.3 and time (0.3) < 0.5 (never is out: it needs false)"}},
		{name: "a later child does not take over", ticks: 5, log: "1+a", hero: `brain = selector { action "a" {}, action "b" { when = "time > 0.2" } }`},
		{name: "a child takes over again after a lapse of one tick", ticks: 5, log: "1+a 3-a 3+b 4-b 4+a",
			hero: `brain = selector { action "a" { when = "time ~= 0.3" }, action "b" {} }`},
		{name: "a child that failed waits for its when to come true anew", ticks: 7, log: "1+x 1-x 1+b 5-b 5+x 5-x 5+b",
			hero: `brain = selector { action "x" { when = "time ~= 0.4", tick = function() return "failed" end }, action "b" {} }`},
		{name: "a selector is done with a child", hero: orElse(`selector { ` + fail + `, action "a" { takes = 0 } }`), holds: []string{"1: state == 'won'"}},
		{name: "a selector fails with all", hero: orElse(`selector { ` + fail + `, action "a" { when = "false" } }`), holds: []string{"1: state == 'lost'"}},
		{name: "a selector with nothing to pick asks again", hero: `brain = selector { action "a" { when = "time >= 1" } }`, ticks: 12, log: "10+a"},
		{name: "and says why", hero: `brain = selector { action "a" { when = "time >= 1" } }`, ticks: 2,
			idle: "the selector has nothing to run (a is out: it needs time (0.2) >= 1)"},
		{name: "a parallel is done when all are", hero: once(`parallel { action "a" { takes = 0.1 }, action "b" { takes = 0.3 } }`), ticks: 5,
			log: "1+a 1+b 2-a 4-b 4+rest", holds: []string{"1: state == 'a/b'"}},
		{name: "with any, when one is", hero: once(`parallel { any = true, action "a" {}, action "b" { takes = 0.1 } }`), ticks: 3, log: "1+a 1+b 2-b 2-a 2+rest"},
		{name: "a parallel fails with one", hero: orElse(`parallel { action "a" {}, ` + fail + ` }`), ticks: 2, log: "1+a 1+x 1-x 1-a 1+lost"},
		{name: "a branch waits for its when", hero: `brain = parallel { action "a" {}, action "b" { when = "time >= 0.2 and time ~= 0.4" } }`, ticks: 6,
			log: "1+a 2+b 4-b 5+b"},
		{name: "the rates of branches add up", holds: []string{"11: abs(n - 3) < 1e-9"},
			hero: `needs = { n = 0 }, brain = parallel { action "a" { rates = { n = 1 } }, action "b" { rates = { n = 2 } } }`},
		{name: "each branch has its own timer", ticks: 6, log: "1+a 1+c 3-a 3+b 5-c 5+d",
			hero: `brain = parallel { machine { state "a" { to("b", "timer >= 0.2") }, state "b" {} }, machine { state "c" { to("d", "timer >= 0.4") }, state "d" {} } }`},
		{name: "a loop starts again without a pause", hero: `brain = loop { action "a" { takes = 0.1 }, action "b" { takes = 0.1 } }`, ticks: 4,
			log: "1+a 2-a 2+b 3-b 3+a 4-a 4+b"},
		{name: "a loop of instant steps does one round a tick", hero: `vars = { n = 0 }, brain = loop { action "a" { changes = { n = 1 } } }`, holds: []string{"5: n == 5"}},
		{name: "times", hero: `params = { rounds = 2 }, ` + once(`loop { times = "rounds", action "a" { takes = 0.1 } }`), ticks: 5, log: "1+a 2-a 2+a 3-a 3+rest"},
		{name: "no times", hero: once(`loop { times = 0, action "a" {} }`), ticks: 2, log: "1+rest"},
		{name: "a loop fails with a step", hero: orElse(`loop { ` + fail + ` }`), ticks: 2, log: "1+x 1-x 1+lost"},
	})
}

// TestAnyNodeNestsInAnyOther puts each node in each other, and cuts the whole short from outside.
func TestAnyNodeNestsInAnyOther(t *testing.T) {
	// Each holds one action, which stands at %s.
	holders := map[string]string{
		"action": `%s`, "machine": `machine { %s }`, "decide": `decide { "true", yes = %s }`, "best": `best { %s }`,
		"goals": `goals { lower = "itch", %s }`, "plan": `plan { goal = "itch == 0", %s }`,
		"sequence": `sequence { %s }`, "selector": `selector { %s }`, "parallel": `parallel { %s }`, "loop": `loop { %s }`,
	}
	leaf := func(name, more string) string {
		return fmt.Sprintf(`action %q { score = 1, takes = 9, changes = { itch = -50 }, %s
			exit = function(self) self.exits = self.exits .. %[1]q end }`, name, more)
	}
	tell := func(name, brain, log, exits string) tale {
		return tale{name: name, log: log, holds: []string{"3: exits == ''", "8: exits == '" + exits + "'"},
			hero: `needs = { itch = 50 }, vars = { exits = "''" }, brain = selector { action "stop" { when = "time >= 0.4" }, ` + brain + ` }`}
	}
	var tales []tale
	for outer, around := range holders {
		for inner, within := range holders {
			nested := fmt.Sprintf(within, leaf("i", ""))
			tales = append(tales, tell(inner+" in an action in "+outer, fmt.Sprintf(around, leaf("o", "brain = "+nested+",")), "1+o 1+i 4-i 4-o 4+stop", "io"))
			if strings.Contains("decide sequence selector parallel loop", outer) {
				tales = append(tales, tell(inner+" in "+outer, fmt.Sprintf(around, nested), "1+i 4-i 4+stop", "i"))
			}
		}
		rules := `brain = rules { rule "r" { every = 0.2, changes = { itch = 1 } } },`
		tales = append(tales, tell("rules in "+outer, fmt.Sprintf(around, leaf("o", rules)), "1+o 1!r 3!r 4-o 4+stop", "o"))
	}
	tellTales(t, tales)
}
