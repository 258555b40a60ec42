package tests

import (
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
)

// withBase gives the files of a scene that has base.lua, with those fields.
func withBase(fields string) map[string]string {
	return map[string]string{"base.lua": "return npc {" + fields + "}"}
}

const twoStates = `brain = machine { state "a" { to("b", "timer > 0.25") }, state "b" {} }`

func TestVariantsMergeByKey(t *testing.T) {
	tellTales(t, []tale{
		{name: "needs in either form",
			files: withBase(`needs = { food = { value = 50, rate = -10 }, rest = 7, fun = { value = 1, max = 5 }, kept = 3 }`),
			hero:  `extends = "base", needs = { food = 20, rest = { rate = 10 }, fun = { value = 200, max = 200 }, new = 4 }`,
			holds: []string{"1: food == 19 and rest == 8 and fun == 200 and kept == 3 and new == 4"}},
		{name: "params", files: withBase(`params = { pay = { value = 5, max = 50 } }`), hero: `extends = "base", params = { pay = 40 }`,
			holds: []string{"0: pay == 40"}},
		{name: "tables and lists in vars",
			files: withBase(`vars = { bag = { wood = 1, ore = 2 }, moves = { "a", "b", "c" }, tricks = { "a" }, mood = { calm = 1 } }`),
			hero:  `extends = "base", vars = { bag = { ore = 3 }, moves = { "d" }, tricks = {}, mood = false }`,
			holds: []string{"0: bag == { wood = 1, ore = 3 } and moves == { 'd' } and #tricks == 0 and mood == false"}},
		{name: "a group keeps its list or its where",
			files: withBase(`groups = { far = { "seat", by = "-distance(it)" }, low = { "shop", where = "it.y > 15" } }`),
			hero:  `extends = "base", groups = { far = { where = "it.y < 15" }, low = { "seat" } }`, holds: []string{"0: far == stool and low == bench"}},
		{name: "the base reads the variant's values", files: withBase(`computed = { power = "1", blow = "power * 2" }, dies = "blow > 0"`),
			hero: `extends = "base", computed = { power = "5" }, dies = false`, holds: []string{"2: blow == 10"}},
		{name: "handlers", hero: `extends = "base", on = { b = function(self) self.n = self.n + 100 end }`,
			files: withBase(`vars = { n = 0 }, on = { a = function(self) self.n = self.n + 1 end, b = function(self) self.n = self.n + 10 end },
				brain = action "call" { enter = function(self) self:send(self, "a") self:send(self, "b") end }`),
			holds: []string{"3: n == 101"}},
		{name: "a brain replaces", files: withBase(twoStates), hero: `extends = "base", brain = machine { state "c" {} }`, ticks: 5, log: "1+c"},
		{name: "the base stays as it was", friend: `vars = { bag = { ore = 1 } }, ` + twoStates,
			hero:  `extends = "friend", vars = { bag = { ore = 2 } }, replaces = state "b" { set = { bag = 0 } }, adds = to("a", "false")`,
			holds: []string{"6 pal: state == 'b' and bag.ore == 1", "6: bag == 0"}},
	})
}

func TestVariantsEditTheBrain(t *testing.T) {
	tellTales(t, []tale{
		{name: "a state", files: withBase(twoStates), hero: `extends = "base", replaces = { state "a" { to "b" } }`, ticks: 3, log: "1+a 2-a 2+b"},
		{name: "deep in a branch", files: withBase(`vars = { n = 0 }, brain = action "out" { brain = decide { "true", yes = sequence { action "in" {} } } }`),
			hero: `extends = "base", replaces = action "in" { set = { n = 1 } }`, holds: []string{"1: n == 1 and state == 'out/in'"}},
		{name: "rules", files: withBase(`vars = { n = 0 }, brain = rules { rule "count" { changes = { n = 1 } } }`),
			hero:  `extends = "base", replaces = rule "count" { changes = { n = 5 } }, adds = rule "reset" { when = "n == 5", set = { n = 0 } }`,
			holds: []string{"1: n == 5", "2: n == 0"}},
		{name: "a machine keeps its start", files: withBase(twoStates), ticks: 4, log: "1+a 2-a 2+c",
			hero: `extends = "base", adds = { state "c" {}, to("c", "true") }`},
		{name: "a variant of a variant", ticks: 1, log: "1+first", hero: `extends = "middle", adds = action "first" {}, replaces = action "second" {}`,
			files: map[string]string{
				"base.lua":   `return npc { brain = selector { action "third" {} } }`,
				"middle.lua": `return npc { extends = "base", adds = action "second" {} }`,
			}, holds: []string{"1: count(base) == 1 and count(middle) == 1"}},
	})
}

func TestTheBasesNameStandsForItsVariants(t *testing.T) {
	const spawns = `brain = action "breed" { enter = function(self) if self.name == "me" then self:spawn("friend") end end }`
	tellTales(t, []tale{
		{name: "a base outside the scene", files: map[string]string{"lib/enemy.lua": `return npc { needs = { health = 10 } }`},
			hero: `extends = "lib.enemy", groups = { hurt = { "enemy", where = "it.health < 10" } }`, friend: `extends = "lib/enemy", needs = { health = 4 }`,
			holds: []string{"1: count(enemy) == 2 and enemy == pal and hurt == pal and sum(enemy, 'health') == 14 and sees(enemy) and kind == 'hero'"}},
		{name: "a base in the scene", friend: spawns, hero: `extends = "friend"`,
			holds: []string{"2: count(friend) == 3 and count(hero) == 1", "2 friend-1: kind == 'friend'"}},
		{name: "in a function", friend: `extends = "base"`, files: withBase(`vars = { n = 1 }`), holds: []string{"1: n == 3"},
			hero: `extends = "base", brain = action "a" { enter = function(self) self.n = #self:all("base") + self:nearest("base").n end }`},
		{name: "an NPC may be named after its base", files: withBase(""), hero: `extends = "base"`,
			cast: "[{ script: hero.lua, name: me }, { script: hero.lua, name: base, at: shop }]", holds: []string{"0: count(base) == 2 and base.x == 30"}},
		{name: "it cannot be spawned", files: withBase(""), ticks: 1, hero: `extends = "base", brain = action "a" { enter = function(self) self:spawn("base") end }`,
			fails: `hero.lua:1: base is not a kind in this scene, so it cannot be spawned; name one such as "hero", or give the scene a script base.lua with count: 0` +
				` (NPC me of hero.lua, which extends base.lua, state a, tick 1)`},
		{name: "a place has it", files: map[string]string{"home.lua": "return npc {}"}, hero: `extends = "home"`,
			fails: `hero.lua:1: "home" becomes a name for every hero here, and is the name of a place in scene.yaml; rename one of them`},
		{name: "another NPC has it", files: map[string]string{"pal.lua": "return npc {}"}, hero: `extends = "pal"`, friend: " ",
			fails: `hero.lua:1: "pal" becomes a name for every hero here, and is the name of an NPC in scene.yaml; rename one of them`},
	})
}

func TestModulesAreFoundBesideTheScriptAndThenTheScene(t *testing.T) {
	const cast = "[{ script: npcs/orc.lua, name: me }]"
	tellTales(t, []tale{
		{name: "require", cast: cast, holds: []string{"0: a == 1 and b == 3"}, files: map[string]string{
			"npcs/orc.lua": `return npc { vars = { a = require "a", b = require "lib.b" } }`, "npcs/a.lua": "return 1", "a.lua": "return 2", "lib/b.lua": "return 3",
		}},
		{name: "from a base", cast: cast, holds: []string{"0: a == 1 and b == 2 and c == 3"}, files: map[string]string{
			"npcs/orc.lua": `return npc { extends = "lib.enemy" }`, "lib/enemy.lua": `return npc { vars = { a = require "a", b = require "b", c = require "c" } }`,
			"lib/a.lua": "return 1", "npcs/a.lua": "return 0", "npcs/b.lua": "return 2", "b.lua": "return 0", "c.lua": "return 3",
		}},
		{name: "in neither", cast: cast, files: map[string]string{"npcs/orc.lua": `return npc { extends = "enmy" }`, "enemy.lua": ""},
			fails: `npcs/orc.lua:1: cannot extend "enmy": cannot find "npcs/enmy.lua" or "enmy.lua"; did you mean "enemy.lua"?`},
	})
}

func TestMistakesInVariants(t *testing.T) {
	var tales []tale
	for _, m := range []struct{ base, hero, message string }{
		{twoStates, `replaces = state "c" {}`, `the base has no node "c" to replace; choose from a, b`},
		{twoStates, `replaces = { state "a" {}, state "a" {} }`, `"a" is replaced twice, here and at hero.lua:1; keep one`},
		{twoStates, `replaces = to "a"`, `replaces holds named nodes, such as state "attack" { ... }, not to { ... }; to put something new in, use adds`},
		{twoStates, `adds = state "a" {}`, `this machine already has a state "a"`},
		{twoStates, `adds = to "b", brain = action "c" {}`, `adds changes the base's brain, which this script's own brain takes the place of; keep one of the two`},
		{``, `adds = action "a" {}`, `adds changes the base's brain, and the base has none; write brain = ...`},
		{`brain = action "a" {}`, `adds = action "b" {}`, `the base's outermost node is action "a", which holds no list to add to; use replaces, or write brain = ...`},
		{`brain = sequence { action "a" {}, action "a" {} }`, `replaces = action "a" {}`,
			`the base has "a" twice, at base.lua:1 and at base.lua:1; rename one, or replace a node around it`},
		{`brain = action "a" { brain = action "b" {} }`, `replaces = { action "b" {}, action "a" {} }`, `"b" is inside a node that is replaced too; write it in the new one`},
		{`needs = { food = 1 }`, `needs = { food = { mx = 2 } }`, `need has no field "mx"; did you mean "max"?`},
	} {
		tales = append(tales, tale{name: m.hero, files: withBase(m.base), hero: `extends = "base", ` + m.hero, fails: "hero.lua:1: " + m.message + " (hero.lua extends base.lua)"})
	}
	tellTales(t, append(tales, []tale{
		{name: "no base", hero: `adds = action "a" {}`, fails: `hero.lua:1: adds changes the brain of a base, and this script has none; name one with extends = "..."`},
		{name: "an ending", files: withBase(""), hero: `extends = "base.lua"`, fails: `hero.lua:1: cannot extend "base.lua"; leave out the ending, as in extends = "base"`},
		{name: "a circle", files: withBase(`extends = "hero"`), hero: `extends = "base"`,
			fails: "base.lua:1: these scripts extend each other in a circle: hero.lua -> base.lua -> hero.lua; move what they share into another script (hero.lua extends base.lua)"},
		{name: "a base that is no npc", files: map[string]string{"base.lua": "return {}"}, hero: `extends = "base"`,
			fails: "base.lua:1: a script must end with return npc { ... } (hero.lua extends base.lua)"},
		{name: "in a base of several", files: withBase(`dies = "in_state(self, 'z')"`), hero: `extends = "base"`, friend: `extends = "hero"`,
			fails: `base.lua:1: self has no state or action "z" (hero.lua extends base.lua; also in friend.lua)`},
		{name: "in a base that is wrong by itself", friend: `dies = "dt()"`, hero: `extends = "friend"`, fails: "friend.lua:1: dt is not a function; write it without brackets"},
		{name: "in a function that makes variants", hero: `return require "base" { prey = "hoem" }`,
			files: map[string]string{"base.lua": `return function(o) return npc { brain = action "chase" { go = o.prey } } end`},
			fails: `base.lua:1: unknown name "hoem"; did you mean "home"? (hero.lua uses base.lua)`},
	}...))
}

func TestAnEditToABaseIsReloaded(t *testing.T) {
	files := tale{files: withBase(`needs = { food = { rate = 10 } }, ` + twoStates), hero: `extends = "base"`}.fileSystem()
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
	for i := 0; err == nil && i < 10; i++ {
		if err = sim.Step(); err == nil && i == 4 {
			files["base.lua"] = &fstest.MapFile{Data: []byte(`return npc { needs = { food = { rate = 20 } }, ` + twoStates + `}`)}
			sim, err = sim.Reload()
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	taleCheck{"me", "food == 15 and state == 'b' and timer > 0.55"}.run(t, sim)
}
