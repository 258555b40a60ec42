package tests

import (
	"fmt"
	"strings"
	"testing"
)

const twoHeroes = "[{ script: hero.lua, name: me, at: home }, { script: hero.lua, name: twin, at: home }]"

// palFirst gives pal the first id, so that it wins every race. It is then the one whose log is kept.
const palFirst = "[{ script: friend.lua, name: pal, at: [14, 10] }, { script: hero.lua, name: me, at: home }]"

// before puts a node ahead of an endless job, in a selector.
func before(node string) string { return `brain = selector { ` + node + `, action "job" {} }` }

// sitting is an NPC that holds the bench until a time.
func sitting(until string) string {
	return `brain = action "sit" { claim = "bench", when = "time < ` + until + `" }`
}

func TestANodeCanStartWhenItsChildrenCan(t *testing.T) {
	const late = `action "a" { when = "time >= 0.3", score = 1, takes = 9, changes = { n = -9 } }`
	var tales []tale
	for _, node := range []string{
		`selector { action "never" { when = "time > 50" }, %s }`, `sequence { %s, action "b" {} }`, `loop { %s }`, `parallel { %s }`, `pick { %s }`,
		`decide { "true", yes = %s }`, `machine { %s }`, `best { %s }`, `goals { lower = "n", %s }`, `plan { goal = "n < 5", %s }`,
		`selector { sequence { pick { best { %s } } } }`,
	} {
		node = fmt.Sprintf(node, late)
		tales = append(tales, tale{name: node, hero: "needs = { n = 9 }, " + before(node), ticks: 6, log: "1+job 3-job 3+a"},
			tale{name: "an action around " + node, hero: "needs = { n = 9 }, " + before(`action "outer" { brain = `+node+` }`), ticks: 6,
				log: "1+job 3-job 3+outer 3+a"})
	}
	tellTales(t, tales)
}

func TestANodeWithNothingToPickIsPassedOver(t *testing.T) {
	const a = `action "a" { when = "time < 0.3 or time >= 0.6", score = 1, takes = 9, changes = { n = -9 } }`
	var tales []tale
	for _, node := range []string{
		`best { %s }`, `goals { lower = "n", %s }`, `plan { goal = "n < 5", %s }`, `machine { %s }`, `parallel { %s }`,
		`sequence { best { %s } }`, `decide { "true", yes = best { %s } }`, `pick { best { %s } }`,
	} {
		tales = append(tales, tale{name: node, hero: "needs = { n = 9 }, " + before(fmt.Sprintf(node, a)), ticks: 8, log: "1+a 3-a 3+job 6-job 6+a"})
	}
	tellTales(t, append(tales, []tale{
		{name: "the next plan runs until the first has one", ticks: 9, log: "1+gather 4-gather 4+shoot",
			hero: `vars = { meat = false, berries = false }, brain = selector {
				plan { goal = "meat", action "shoot" { when = "time >= 0.4", takes = 1, changes = { meat = true } } },
				plan { goal = "berries", action "gather" { takes = 1, changes = { berries = true } } } }`},
		{name: "in best, an action whose brain has nothing to pick is out", ticks: 8, log: "1+outer 1+a 3-a 3-outer 3+job 6-job 6+outer 6+a",
			hero: `needs = { n = 9 }, brain = best { action "outer" { score = 2, brain = best { ` + a + ` } }, action "job" { score = 1 } }`},
		{name: "an action with work of its own does not wait for its brain", ticks: 60, holds: []string{"2: state == 'visit'", "60: state == 'visit/buy'"},
			hero: before(`action "visit" { go = "shop", stay = true, brain = action "buy" { when = "at(shop)" } }`)},
		{name: "till = false is such work", ticks: 5, log: "1+outer",
			hero: before(`action "outer" { till = false, brain = best { action "a" { score = 1, when = "false" } } }`)},
		{name: "a later step of a sequence waits", ticks: 6, log: "1+first 2-first 5+a",
			hero: before(`sequence { action "first" { takes = 0.1 }, best { action "a" { score = 1, when = "time >= 0.5" } } }`)},
		{name: "a plan that waits to see its change to another is not passed over", friend: `vars = { n = 0 }`, ticks: 5, log: "1+a 2-a 3+a 4-a",
			hero: `brain = sequence { ` + before(`plan { goal = "pal.n >= 2", action "a" { takes = 0.1, changes = { ["pal.n"] = 1 } } }`)[8:] + `, best {
				action "never" { score = 1, when = "false" } } }`},
	}...))
}

func TestAJobIsLeftOnlyForOneThatCanStart(t *testing.T) {
	const build = `action "build" { score = 2, when = "time >= 0.3", claim = "bench" }`
	const haul = `action "haul" { score = 1, takes = 10 }`
	tellTales(t, []tale{
		{name: "not for a sequence whose first step cannot", holds: []string{"45: made == 2"},
			hero: `vars = { armed = false, made = 0 }, brain = selector {
				sequence { when = "time > 1", action "shoot" { when = "armed", takes = 1 } }, action "forge" { takes = 2, changes = { made = 1 } } }`},
		{name: "not for what has no way", scene: taleWall, holds: []string{"45: meals == 2"},
			hero: `vars = { meals = 0 }, brain = best {
				action "dine" { score = 10, go = "shop", takes = 1 }, action "forage" { score = 5, go = "home", takes = 2, changes = { meals = 1 } } }`,
			whys: []string{"1+forage: the highest score (dine is out: there is no way to shop, forage 5)"}},
		{name: "again after its target has died", cast: "[{ script: hero.lua, name: me, at: home }, { script: friend.lua, at: bench }, { script: friend.lua, at: shop }]",
			friend: `dies = "id == 2 and time > 0.25"`, hero: before(`action "a" { go = "friend" }`), ticks: 9, log: "1+a 4-a 4+job 5-job 5+a"},
		{name: "again after another got the last of what it spends", scene: "things: [{ script: loaf.lua, at: stool }, { script: loaf.lua, at: shop }]",
			cast: "[{ script: hero.lua, name: me, at: home }, { script: hero.lua, name: pal, at: home }]", holds: []string{"9: fed", "9 pal: fed"},
			files: map[string]string{"loaf.lua": `return thing { needs = { n = 1 }, dies = "n == 0" }`},
			hero:  `vars = { fed = false }, ` + before(`action "a" { when = "not fed", takes = 0.1, spends = { ["loaf.n"] = 1 }, changes = { fed = true } }`)},
		{name: "but once it has", scene: `obstacles: [{ rect: [20, 0, 2, 100], when: "time < 0.5" }]`, ticks: 9, log: "1+job 6-job 6+a",
			hero: before(`action "a" { go = "shop" }`)},
		{name: "within counts for the way", scene: taleWall, hero: before(`action "a" { go = "point(21, 10)", within = 2 }`), ticks: 2, log: "1+a"},
		{name: "not for what has no target", hero: `vars = { spot = false }, ` + before(`action "a" { when = "time > 0.2", go = "spot" }`), ticks: 5, log: "1+job"},
		{name: "a target that set prepares is not tested", ticks: 5, log: "1+job 3-job 3+a",
			hero: `vars = { spot = false }, ` + before(`action "a" { when = "time > 0.2", set = { spot = "shop" }, go = "spot" }`)},
		{name: "nor one that enter may", ticks: 5, log: "1+a",
			hero: `vars = { spot = false }, ` + before(`action "a" { enter = function(self) self.spot = self.bench end, claim = "spot" }`)},
		{name: "nor a brain that set prepares", ticks: 5, log: "1+outer 1+a",
			hero: `vars = { on = false }, ` + before(`action "outer" { set = { on = true }, brain = sequence { action "a" { when = "on" } } }`)},
		{name: "the challenger claims while the job runs", hero: `brain = best { ` + build + `, ` + haul + ` }`, log: "1+haul 4-haul 4+build",
			holds: []string{"3 scene: not free(bench)", "4: target == bench", "6: not failed"}},
		{name: "the loser of a race keeps its job, in best", cast: twoHeroes, hero: `brain = best { ` + build + `, ` + haul + ` }`,
			holds: []string{"9: state == 'build'", "9 twin: state == 'haul' and timer == 0.8"}},
		{name: "and in a selector, however deep the claim", cast: twoHeroes, hero: `brain = selector { sequence { pick { ` + build + ` } }, ` + haul + ` }`,
			holds: []string{"9: state == 'build'", "9 twin: state == 'haul' and timer == 0.8"}},
		{name: "a bid is given up if it is not wanted any more", ticks: 6, log: "1+job", holds: []string{"3 scene: not free(bench)", "4 scene: free(bench)"},
			hero: before(`action "a" { when = "time == 0.3", claim = "bench" }`)},
		{name: "or if the NPC dies", hero: `dies = "time >= 0.3", ` + before(build), holds: []string{"3 scene: free(bench)"}},
		{name: "start is not asked again after the bid", hero: before(`action "a" { start = "time == 0.3", claim = "bench" }`), ticks: 6, log: "1+job 4-job 4+a"},
		{name: "the challenger may want what the job holds", cast: palFirst, holds: []string{"9: state == 'build' and not failed", "9 pal: failed"},
			friend: `brain = machine { state "wait" { to("grab", "time >= 0.3") }, state "grab" { claim = "bench", to("grab", "failed and time < 0.6") } }`,
			hero:   `brain = best { ` + build + `, action "nap" { score = 1, claim = "bench" } }`},
		{name: "a job that fails during the bid gives way at once", ticks: 6, log: "1+old 3-old 3+build",
			hero: before(build + `, action "old" { when = "time < 0.3" }`)},
		{name: "one that lost a claim takes over once something is free", cast: palFirst, friend: sitting("1"),
			hero: before(`action "a" { when = "bench", claim = "bench" }`), holds: []string{"10: state == 'job'", "12: state == 'a'"}},
		{name: "also if it lost it at a later step", cast: palFirst, friend: sitting("1"),
			hero:  before(`sequence { action "first" { takes = 0.1 }, action "a" { claim = "bench" } }`),
			holds: []string{"10: state == 'job' and timer == 0.7", "14: state == 'a'"}},
		{name: "nested selectors act as one list", ticks: 7, log: "1+x 1-x 1+job 5-job 5+b",
			hero: before(`selector { action "x" { tick = function() return "failed" end }, action "b" { when = "time >= 0.5" } }`)},
		{name: "a brain that cannot start says why", hero: `brain = selector { sequence { action "a" { go = "shop" } }, action "b" { claim = "bench" } }`,
			scene: taleWall, friend: `brain = action "sit" { claim = "bench" }`, cast: "[{ script: hero.lua, name: me, at: home, values: { } }, { script: friend.lua }]",
			ticks: 1, log: "1+b", whys: []string{"1+b: it is the first that can run (sequence is out: a cannot start: there is no way to shop)"}},
	})
}

func TestFieldsOfAnyNode(t *testing.T) {
	tellTales(t, []tale{
		{name: "start is asked once", hero: before(`action "a" { start = "time == 0.3", takes = 0.4 }`), ticks: 8, log: "1+job 3-job 3+a 7-a 8+job",
			whys: []string{"3+a: time (0.3) == 0.3", "8+job: it is the first that can run (a is out: to start it needs time (0.8) == 0.3)"}},
		{name: "in best too", ticks: 6, log: "1+b 3-b 3+a", hero: `brain = best { action "a" { start = "time == 0.3", score = 2 }, action "b" { score = 1 } }`},
		{name: "and of a state", ticks: 6, log: "1+a 3-a 3+b", hero: `brain = machine { state "a" { to "b" }, state "b" { start = "time == 0.3" } }`},
		{name: "plan foresees start", ticks: 1, whys: []string{"1+buy: the cheapest way to logs > 0 is buy, chop"},
			hero: `vars = { axe = false, logs = 0 }, brain = plan { goal = "logs > 0",
				action "chop" { start = "axe", changes = { logs = 1 } }, action "buy" { takes = 1, changes = { axe = true } } }`},

		{name: "commit keeps earlier siblings out", ticks: 8, log: "1+b 6-b 7+a",
			hero: `brain = selector { action "a" { when = "time > 0.2" }, action "b" { commit = true, takes = 0.5 } }`},
		{name: "and higher scores", ticks: 8, log: "1+b 6-b 6+a",
			hero: `brain = best { action "a" { score = "time * 5" }, action "b" { score = 1, commit = true, takes = 0.5 } }`},
		{name: "and other branches", ticks: 8, log: "1+b 6-b 7+a",
			hero: `brain = decide { "time > 0.2", yes = action "a" {}, no = action "b" { commit = true, takes = 0.5 } }`},
		{name: "its own when ends it, and then the first that can run does", ticks: 8, log: "1+b 5-b 5+a",
			hero: before(`action "a" { when = "time > 0.2" }, action "b" { commit = true, when = "time < 0.5" }`)},
		{name: "the nodes around it end it", ticks: 5, log: "1+b 3-b 3+a",
			hero: `brain = selector { action "a" { when = "time > 0.2" }, selector { action "b" { commit = true } } }`},
		{name: "and so do transitions", ticks: 3, log: "1+a 2-a 2+b", hero: `brain = machine { state "a" { commit = true, to "b" }, state "b" {} }`},

		{name: "cooldown counts from when it is left", ticks: 14, log: "1+aim 2-aim 2+shoot 3-shoot 4+job 8-job 8+aim 9-aim 9+shoot 10-shoot 11+job",
			hero: before(`sequence { cooldown = 0.5, action "aim" { takes = 0.1 }, action "shoot" { takes = 0.1 } }`),
			whys: []string{"4+job: it is the first that can run (sequence is out: it cools down for another 0.4 s)"}},
		{name: "a transition waits for it", ticks: 7, log: "1+a 2-a 2+b 6-b 6+a 7-a 7+b",
			hero: `brain = machine { state "a" { cooldown = 0.4, to "b" }, state "b" { to "a" } }`},
		{name: "it may depend on how the node ended", ticks: 5, log: "1+a 2-a 5+a", hero: `brain = action "a" { takes = 0.1, cooldown = "done and 0.3 or 9" }`},
		{name: "it outlasts the nodes around", ticks: 9, log: "1+o 1+a 2-a 2-o 6+o 6+a 7-a 7-o", idle: "the selector has nothing to run (o is out: a cannot start: it cools down for another 0.2 s)",
			hero: `brain = selector { action "o" { brain = action "a" { takes = 0.1, cooldown = 0.4 } } }`},

		{name: "timeout fails it", ticks: 6, log: "1+a 4-a 4+job", hero: before(`sequence { timeout = 0.3, action "a" {} }`),
			whys: []string{"4+job: sequence failed: it timed out after 0.3 s; it is the first that can run"}},
		{name: "done at the last moment is done", hero: once(`action "a" { takes = 0.3, timeout = 0.3 }`), ticks: 5, log: "1+a 4-a 4+rest"},
		{name: "a state's transitions see it", ticks: 6, log: "1+a 4-a 4+b", whys: []string{"4+b: a failed: it timed out after 0.3 s"},
			hero: `brain = machine { state "a" { go = "shop", timeout = 0.3, to("b", "failed") }, state "b" {} }`},
		{name: "a machine that only waits has one too", hero: `needs = { n = 0 }, brain = machine { timeout = 0.3, state "a" { to("a", "n > 5") } }`,
			ticks: 5, log: "1+a 4-a 5+a"},
		{name: "it is worked out on entry", hero: before(`action "a" { timeout = "0.2 + time" }`), ticks: 6, log: "1+a 4-a 4+job"},

		{name: "in decide, a node under any name is a branch", ticks: 5, log: "1+s 4-s", idle: "decide cannot start: it cools down for another 8.9 s",
			hero: `vars = { v = "'start'" }, brain = decide { "v", cooldown = 9, start = action "s" { takes = 0.3 }, timeout = action "t" {}, when = action "w" {} }`},
		{name: "weight outside pick", hero: `brain = action "a" { weight = 2 }`,
			warns: "hero.lua:1: warning: weight does nothing here; it is for a node directly in a pick"},
		{name: "a negative time", hero: `brain = action "a" { cooldown = -1 }`, fails: "hero.lua:1: cooldown must be 0 or more, not -1"},
		{name: "commit is a constant", hero: `brain = action "a" { commit = "x" }`, fails: `hero.lua:1: commit must be true or false, not "x"`},
	})
}

func TestPick(t *testing.T) {
	tellTales(t, []tale{
		{name: "by weight", holds: []string{"2000: a + b + c == 2000 and abs(a - 1200) < 70 and abs(b - 400) < 60 and abs(c - 400) < 60"},
			hero: `vars = { a = 0, b = 0, c = 0 }, brain = pick { action "a" { weight = 3, changes = { a = 1 } }, action "never" { weight = 0 },
				action "b" { changes = { b = 1 } }, action "nor" { weight = 99, when = "false" }, sequence { action "c" { changes = { c = 1 } } } }`},
		{name: "it keeps to its child, and ends as that does", ticks: 8, log: "1+a 6-a 6+rest",
			hero: once(`pick { action "a" { takes = 0.5 }, action "b" { weight = "time > 0.1 and 1e9 or 0" } }`),
			whys: []string{"1+a: the sequence starts here; picked at random, by weight (a 1, b is out: its weight is 0)"}},
		{name: "it fails with its child", hero: before(`pick { action "a" { timeout = 0.1 } }`), ticks: 3, log: "1+a 2-a 2+job"},
		{name: "with nothing to pick it waits", hero: once(`pick { action "a" { when = "time >= 0.5" } }`), ticks: 3, log: "",
			idle: "there is nothing to pick (a is out: it needs time (0.3) >= 0.5)"},
		{name: "it takes the child that it has bid for", holds: []string{"4: state ~= 'job'", "5 scene: free(stool) ~= free(bench)"},
			hero: before(`pick { when = "time >= 0.3", action "a" { claim = "stool" }, action "b" { claim = "bench" } }`)},
	})
}

func TestHistoryOfSteps(t *testing.T) {
	interrupted := func(node string) string {
		return `brain = selector { action "x" { when = "time == 0.4" }, ` + node + `, action "job" {} }`
	}
	const steps = `action "a" { takes = 0.2 }, action "b" { takes = 0.2 }`
	tellTales(t, []tale{
		{name: "without it, a sequence starts over", hero: interrupted(`sequence { ` + steps + ` }`), ticks: 5, log: "1+a 3-a 3+b 4-b 4+x 5-x 5+a"},
		{name: "with it, it goes on, and once done starts over", hero: interrupted(`sequence { history = true, ` + steps + ` }`), ticks: 8,
			log: "1+a 3-a 3+b 4-b 4+x 5-x 5+b 7-b 8+a", whys: []string{"5+b: x no longer applies: it needs time (0.5) == 0.4; " +
				"it is the first that can run; the sequence resumes where it was left"}},
		{name: "it can start when that step can", ticks: 7, log: "1+a 3-a 3+b 4-b 4+x 5-x 5+job 7-job 7+b",
			hero: interrupted(`sequence { history = true, action "a" { start = "time < 0.2", takes = 0.2 }, action "b" { start = "time < 0.4 or time > 0.6" } }`)},
		{name: "after a failure it starts over", ticks: 4, log: "1+a 2-a 2+b 3-b 4+a",
			hero: `brain = sequence { history = true, action "a" { takes = 0.1 }, action "b" { timeout = 0.1 } }`},
		{name: "a loop keeps its rounds too", ticks: 8, log: "1+a 3-a 3+a 4-a 4+x 5-x 5+a 7-a 8+a",
			hero: interrupted(`loop { history = true, times = 2, action "a" { takes = 0.2 } }`)},
	})
}

func TestATreeBesideRules(t *testing.T) {
	beside := func(tree string) string {
		return `vars = { n = 0 }, brain = parallel { rules { rule "r" { set = { n = 1 } } }, ` + tree + ` }`
	}
	const tree = `selector { action "a" { takes = 0.2 } }`
	tellTales(t, []tale{
		{name: "runs once, and says so", hero: beside(tree), ticks: 5, log: "1!r 1+a 3-a",
			idle: "the selector is done, and does not start again, because rules beside it never ends; put it in a loop"},
		{name: "in a loop it goes on", hero: beside(`loop { ` + tree + ` }`), ticks: 5, log: "1!r 1+a 3-a 3+a 5-a 5+a"},
	})
}

func TestTheLimitOfAPlanCountsDifferentStates(t *testing.T) {
	var flags, actions []string
	for i := range 12 {
		flags = append(flags, fmt.Sprint("v", i))
		actions = append(actions, fmt.Sprintf(`action "a%d" { when = "not v%[1]d", takes = 0.1, changes = { v%[1]d = true } }`, i))
	}
	hero := fmt.Sprintf(`vars = { %s = false }, brain = sequence { plan { goal = %q, %s }, action "rest" {} }`,
		strings.Join(flags, " = false, "), strings.Join(flags, " and "), strings.Join(actions, ", "))
	tellTales(t, []tale{{name: "twelve steps in any order", hero: hero, scene: "limits: { plan: 4096 }", holds: []string{"13: state == 'rest'"}}})
}
