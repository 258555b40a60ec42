package tests

import (
	"strings"
	"testing"
)

// mistake is the inside of npc { ... }, on one line, and what is said of it: a line for each problem.
type mistake struct{ hero, message string }

func tellMistakes(t *testing.T, mistakes []mistake) {
	var tales []tale
	for _, m := range mistakes {
		c := tale{name: m.hero, hero: "\n\n" + m.hero, ticks: 1, fails: "hero.lua:3: " + strings.ReplaceAll(m.message, "\n", "\nhero.lua:3: ")}
		if strings.HasPrefix(m.message, "warning") {
			c.fails, c.warns = "", c.fails
		}
		tales = append(tales, c)
	}
	tellTales(t, tales)
}

func TestEveryProblemIsReportedAtItsLine(t *testing.T) {
	tellTales(t, []tale{
		{name: "in one script", hero: `
			needs = { food = { rate = "-burn_rate" } },
			brain = machine {
				state "work" {
					rates = {
						fod = 1,
					},
					to("work", "food < 1"),
					to("wrok", "food > 9"),
				},
			}`,
			fails: `hero.lua:2: unknown name "burn_rate"; declare it, give the scene a place or an NPC of that name, or for plain text write "'burn_rate'"
hero.lua:6: hero has no need or var "fod"; did you mean "food"?
hero.lua:9: this machine has no state "wrok"; did you mean "work"?`},
		{name: "in a module", files: map[string]string{"lib/moves.lua": "\nreturn action 'a' { go = 'hom' }"}, hero: `brain = require "lib.moves"`,
			fails: `lib/moves.lua:2: unknown name "hom"; did you mean "home"? (hero.lua uses lib/moves.lua)`},
		{name: "a script that returns no npc", hero: "return { brain = action 'a' {} }", fails: "hero.lua:1: a script must end with return npc { ... } or thing { ... }"},
		{name: "one param with two values", hero: `params = { pay = 5 }`, friend: `params = { pay = 6 }`,
			fails: "friend.lua:1: the param pay is 6 here but 5 at hero.lua:1; give both one value, or rename one"},
		{name: "another kind's value", hero: `dies = "health < 1"`, friend: `needs = { health = 1 }`,
			fails: "hero.lua:1: health belongs to each friend; write friend.health for one of them, or mean(friend, 'health') for all"},
		{name: "a global that is set is no missing quote", hero: "spot = 'shop'\nreturn npc { brain = action 'a' { go = spot } }", holds: []string{"1: target == shop"}},
		{name: "nor is a local that is nil", hero: "local spot\nreturn npc { brain = action 'a' { go = spot } }", holds: []string{"1: not target"}},
	})
}

func fuzzyRule(rule string) string {
	return `computed = { f = fuzzy { inputs = { x = { low = ramp(1, 0) } }, output = { a = 1 }, rules = { "` + rule + `" } } }`
}

func TestMistakesInFields(t *testing.T) {
	tellMistakes(t, []mistake{
		{`brian = action "a" {}`,
			`npc has no field "brian"; did you mean "brain"?`},
		{`action "a" {}`,
			`npc takes only named fields, and action "a" has no name; write name = ...`},
		{`vars = { c = nil, "d" }`,
			`vars takes only named fields, and "d" has no name; write name = ...`},
		{`vars = { c = action "a" {} }`,
			`action "a" cannot be a value; use a number, true or false, an expression in quotes or a plain table`},
		{`params = { p = "5" }`,
			`the value of the param p must be a finite number, not "5"`},
		{`params = { p = true }`,
			`the value of the param p must be a finite number, not true`},
		{`params = { p = { min = 0, max = 3 } }`,
			`the value of the param p must be a finite number, not nil`},
		{`params = { p = { value = 5, max = 3 } }`,
			`the param p is 5, outside its range of 0 to 3`},
		{`needs = { food = { valeu = 5 } }`,
			`need has no field "valeu"; did you mean "value"?`},
		{`needs = { food = { value = 500 } }`,
			`warning: food starts at 500, but stays within 0 and 100; give it a min or max that allows that`},
		{`needs = { food = { min = 5, max = 2 } }`,
			`the min of food is above its max`},
		{`needs = { "food" }`,
			`needs takes only named fields, and "food" has no name; write name = ...`},
		{`needs = { food = 1 }, vars = { food = 2 }`,
			`food is in both needs and vars; rename one`},
		{`computed = { a = "b", b = "c + 1", c = "a" }`,
			`a depends on itself: a -> b -> c -> a; break the circle, or keep one of its values in vars`},
		{`computed = { a = "a" }`,
			`a depends on itself: a -> a; break the circle, or keep one of its values in vars`},
		{`groups = { g = { "hero", where = "count(g) > 0" } }`,
			`g depends on itself: g -> g; break the circle, or keep one of its values in vars`},
		{`groups = { g = { "her" } }`,
			`there is no kind, group or place "her"; did you mean "hero"?`},
		{`groups = { g = "hero" }`,
			`group must be a table, { ... }, not "hero"`},
		{`groups = { g = { "hero", wher = "true" } }`,
			`group has no field "wher"; did you mean "where"?`},
		{`groups = { g = { "hero", where = "it.helth > 0" } }, needs = { health = 1 }`,
			`it has no value "helth"; did you mean "health"?`},
		{`body = { sped = 3 }`,
			`body has no field "sped"; did you mean "speed"?`},
		{`body = { speed = -3 }`,
			`speed must be 0 or more, not -3`},
		{`body = 3`,
			`body must be a table, { ... }, not 3`},
		{`look = { color = "redd" }`,
			`"redd" is neither a colour's name nor "#rrggbb"; did you mean "red"?`},
		{`on = { hit = "x" }`,
			`the handler of hit must be function(self, message) ... end, not "x"`},
		{`on = { function() end }`,
			`on takes only named fields, and a function has no name; write name = ...`},
	})
}

func TestMistakesInExpressions(t *testing.T) {
	tellMistakes(t, []mistake{
		{`dies = "food <= 0"`,
			`unknown name "food"; declare it, give the scene a place or an NPC of that name, or for plain text write "'food'"`},
		{`needs = { food = 5 }, dies = "food"`,
			`food is a number, which always counts as true; compare it with something`},
		{`dies = "distance > 3"`,
			`distance is a function; write distance(target [, second])`},
		{`dies = "time() > 3"`,
			`time is not a function; write it without brackets`},
		{`dies = "distanse(home) > 3"`,
			`there is no function "distanse"; did you mean "distance"?`},
		{`dies = "distance() > 3"`,
			`distance is called as distance(target [, second])`},
		{`dies = "distance(3) > 3"`,
			`3 is a number, where a target is needed`},
		{`dies = "count(home) > 3"`,
			`in count(kind [, radius]), kind must be a kind, and home is not`},
		{`dies = "count('heor') > 3"`,
			`unknown name "heor"; did you mean "hero"?`},
		{`dies = "heard(alarm)"`,
			`unknown name "alarm"; declare it, give the scene a place or an NPC of that name, or for plain text write "'alarm'"`},
		{`needs = { food = 5 }, dies = "mean(hero, food) > 9"`,
			`in mean(kind, value), value is a name; put it in quotes, as 'food'`},
		{`needs = { food = 5 }, dies = "mean(hero, 'fod') > 9"`,
			`hero has no value "fod"; did you mean "food"?`},
		{`dies = "in_state(self, 'wrok')", brain = action "work" {}`,
			`self has no state or action "wrok"; did you mean "work"?`},
		{`dies = "progress(home) > 1"`,
			`in progress(route), route must be a route, and home is not`},
		{`dies = "home.z > 1"`,
			`home has no value "z"; choose from capacity, here, kind, name, terrain, x, y`},
	})
}

func TestMistakesInNodes(t *testing.T) {
	tellMistakes(t, []mistake{
		{`brain = machine { state "work" { to "wrok" } }`,
			`this machine has no state "wrok"; did you mean "work"?`},
		{`brain = machine { state "a" { brain = machine { state "b" { to "c" } } }, state "c" {} }`,
			`this machine has no state "c"; that is in a machine around it, so move this transition out to the state "a"`},
		{`brain = machine { state "a" {}, state "a" {} }`,
			`this machine already has a state "a"`},
		{`brain = machine {}`,
			`this machine has no states; add one, as state "idle" {}`},
		{`brain = machine { state "a" {}, idle, state "b" {} }`,
			`in machine, item 2 is nil, so the list ends there; is a variable misspelled, or a name not in quotes?`},
		{`brain = machine { idle, state "b" {} }`,
			`in machine, item 1 is nil, so the list ends there; is a variable misspelled, or a name not in quotes?` + "\n" +
				`this machine has no states; add one, as state "idle" {}`},
		{`brain = machine { state "a" {}, idle }`,
			`idle is no Lua variable, so this item is left out; check its spelling, or put it in quotes`},
		{`brain = machine { state "a" { to(b, "true") }, state "b" {} }`,
			`to needs a state's name in quotes first, as to("idle", "done"), not nil`},
		{`brain = machine { state "a" { to("b", done) }, state "b" {} }`,
			`this condition is nil; if it is an expression, put it in quotes`},
		{`brain = machine { state "a" { to { "b", "done" } }, state "b" {} }`,
			`to needs a state's name in quotes first, as to("idle", "done"), not a table`},
		{`brain = machine { state "a" { to("b", "done", 3) }, state "b" {} }`,
			`to takes at most 2 arguments, not 3`},
		{`brain = machine { sequence { action "a" {} } }`,
			`a machine holds states and to(...), not sequence { ... }; nest a node as state "name" { brain = ... }`},
		{`brain = machine { state "a" { action "b" {} } }`,
			`a state holds named fields and to(...), not action "b"; nest a node as brain = ...`},
		{`brain = machine { state "a/b" {} }`,
			`the name "a/b" has a / in it, which stands between the names of nested states; choose another`},
		{`brain = action "a" { to "b" }`,
			`action "a" is not directly in a machine, so it cannot hold transitions, and takes only named fields`},
		{`brain = sequence { to "b" }`,
			`to(...) belongs in a state, or directly in a machine`},
		{`brain = sequence { "walk" }`,
			`"walk" is not a node; write action "name" { ... }, or use best, decide, goals, loop, machine, parallel, pick, plan, rules, selector, sequence`},
		{`brain = action "a" { goo = "home" }`,
			`action has no field "goo"; did you mean "go"?`},
		{`brain = action "a" { go = "hom" }`,
			`unknown name "hom"; did you mean "home"?`},
		{`brain = action "a" { go = home }`,
			`home is no Lua variable, so go is left out; if it is an expression, put it in quotes: go = "home"`},
		{`brain = action "a" { go = 5 }`,
			`5 is a number, where a target is needed`},
		{`brain = action "a" { takes = -1 }`,
			`takes must be 0 or more, not -1`},
		{`brain = action "a" { takes = "0/0" }`,
			`takes is 0 / 0, which is NaN (not a number), as after 0 / 0; check its arithmetic (NPC me, state a, tick 1)`},
		{`brain = action "a" { within = 3 }`,
			`warning: within does nothing without go`},
		{`needs = { food = 5 }, brain = action "a" { rates = { fod = 1 } }`,
			`hero has no need or var "fod"; did you mean "food"?`},
		{`needs = { food = 5 }, brain = action "a" { rates = { "food" } }`,
			`rates takes only named fields, and "food" has no name; write name = ...`},
		{`needs = { food = 5 }, brain = action "a" { rates = 5 }`,
			`rates must be a table, { ... }, not 5`},
		{`needs = { food = 5 }, brain = action "a" { changes = { ["target.food"] = 1 } }`,
			`there is no target here to change food of; give the action a go or a claim, or name the NPC`},
		{`needs = { food = 5 }, brain = action "a" { go = "home", changes = { ["target.food"] = 1 } }`,
			`a place (home) has no food to change; give it values: { food: 0 } in the scene (NPC me, state a, tick 1)`},
		{`params = { p = 1 }, brain = action "a" { set = { p = 2 } }`,
			`p can only be read; a script can change needs and vars`},
		{`brain = action "a" { enter = "x = 1" }`,
			`"x = 1" is not a function; write function(self) ... end`},
		{`brain = action "a" { tick = function() return "finished" end }`,
			`tick returned 'finished'; return "done", "failed" or nothing (NPC me, state a, tick 1)`},
		{`brain = decide { yes = action "a" {} }`,
			`decide needs a test and its branches, as decide { "hungry", yes = ..., no = ... }`},
		{`brain = decide { "time > 1", action "a" {}, action "b" {} }`,
			`time > 1 is true or false, so the branch "2" is never taken; name the branches yes and no` + "\n" +
				`time > 1 is true or false, so the branch "3" is never taken; name the branches yes and no`},
		{`vars = { v = true }, brain = decide { "v", yes = action "a" {}, on = action "b" {} }`,
			`decide has no branch "on"; did you mean "no"?`},
		{`vars = { v = true }, brain = decide { "v", yse = action "a" {}, no = action "b" {} }`,
			`decide has no branch "yse"; did you mean "yes"?`},
		{`brain = decide { "time", yes = action "a" {} }`,
			`time is a number, which always counts as true; compare it with something`},
		{`brain = goals { action "a" {} }`,
			`goals needs lower = { "need", ... } or raise = { "need", ... }`},
		{`vars = { food = 5 }, brain = goals { lower = { "food" }, action "a" {} }`,
			`food is a var, and a goal must be a need; move it to needs`},
		{`needs = { food = 5 }, brain = goals { lower = "food", raise = "food", action "a" {} }`,
			`food is a goal twice; list it once, in lower or in raise`},
		{`needs = { food = 5 }, brain = goals { lower = "food", pick = "urgnt", action "a" {} }`,
			`pick cannot be "urgnt"; did you mean "urgent"?`},
		{`needs = { food = 5 }, brain = goals { lower = "food", depth = 0, action "a" {} }`,
			`depth must be a whole number from 1 to 12, not 0`},
		{`needs = { food = 5 }, brain = goals { lower = "food", sequence { action "a" {} } }`,
			`goals chooses among actions; nest this sequence as action "name" { brain = ... }`},
		{`needs = { food = { max = math.huge } }, brain = goals { raise = "food", action "a" {} }`,
			`food cannot be raised toward a max that is infinite; give it a finite max`},
		{`brain = best { action "a" {} }`,
			`action "a" is in best, so it needs score = ...`},
		{`brain = plan { action "a" {} }`,
			`plan needs goal = ...`},
		{`vars = { n = 0 }, brain = plan { goal = "n > 0", action "a" { cost = -1, changes = { n = 1 } } }`,
			`this cost is -1, and must be 0 or more (NPC me, tick 1)`},
		{`vars = { n = 0 }, brain = plan { goal = { n = 1 }, action "a" { changes = { n = 1 } } }`,
			`a table is no condition; write one in quotes, as "logs >= 3 and not tired"`},
		{`brain = rules { action "a" {} }`,
			`rules holds only rule "name" { ... }, not action "a"`},
		{`brain = rule "a" { run = function() end }`,
			`rule "a" belongs in rules { ... }`},
		{`brain = rules { rule "a" { when = "true" } }`,
			`rule "a" does nothing; give it run, set or changes`},
		{`brain = rules { rule "a" { each = { h = "home" }, run = function() end } }`,
			`h must be a kind or a group, not "home"`},
		{`brain = rules { rule "a" { each = { "hero" }, run = function() end } }`,
			`each takes only named fields, and "hero" has no name; write name = ...`},
		{`vars = { v = 1 }, brain = rules { rule "a" { each = { h = "v" }, run = function() end } }`,
			`h must be a kind or a group, not "v"`},
		{`brain = action "a" { enter = function(self) self:spawn("wolf") end }`,
			`there is no place, route, NPC, kind or group "wolf"; add it to the scene, where a kind to spawn needs only count: 0 (NPC me, state a, tick 1)`},
	})
}

func TestMistakesInFuzzy(t *testing.T) {
	tellMistakes(t, []mistake{
		{fuzzyRule(`if x is lo then a`),
			`in the fuzzy rule "if x is lo then a", "lo" stands where a set of x should; did you mean "low"?`},
		{fuzzyRule(`if y is low then a`),
			`in the fuzzy rule "if y is low then a", "y" stands where an input should; choose from x`},
		{fuzzyRule(`if x is low then f is a`),
			`in the fuzzy rule "if x is low then f is a", "f" stands where an output should; choose from a`},
		{fuzzyRule(`if (x is low then a`),
			`in the fuzzy rule "if (x is low then a", "then" stands where ")" should`},
		{fuzzyRule(`IF x IS low THEN a`),
			`in the fuzzy rule "IF x IS low THEN a", "IF" stands where "if" should`},
		{fuzzyRule(`if x is low`),
			`in the fuzzy rule "if x is low", "then" is missing at the end`},
		{`computed = { f = fuzzy { inputs = { gap = { low = ramp(1, 1), hi = triangle(3, 2, 1), z = 5 } }, output = { a = ramp(0, 1) }, rules = { "if gap is low then a" } } }`,
			`unknown name "gap"; declare it, give the scene a place or an NPC of that name, or for plain text write "'gap'"` + "\n" +
				`a ramp's two numbers must differ` + "\n" +
				`the numbers of a triangle must go from least to greatest` + "\n" +
				`5 is not a fuzzy set; use ramp, triangle, trapezoid or gaussian` + "\n" +
				`outputs that are sets need range = { least, greatest }`},
		{`brain = fuzzy {}`,
			`fuzzy { ... } gives a number, and is no node; name it in computed, and use the name as a score, a speed or in a condition`},
		{`brain = action "a" { speed = fuzzy {} }`,
			`fuzzy { ... } belongs in computed; give it a name there, and use the name here`},
	})
}
