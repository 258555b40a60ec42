package tests

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// crate gives the script of the kind crate.
func crate(fields string) map[string]string {
	return map[string]string{"crate.lua": "return thing { " + fields + " }"}
}

// oneCrate puts a crate named box between me and pal.
const oneCrate = "things: [{ script: crate.lua, name: box, at: [12, 10] }]"

// does is a brain that calls a function in its first tick.
func does(code string) string {
	return `brain = action "a" { enter = function(self) ` + code + ` end }`
}

func TestThings(t *testing.T) {
	tellTales(t, []tale{
		{name: "is a target and a member of its kind", scene: oneCrate, files: crate(`needs = { amount = 5 }`), hero: once(`action "a" { go = "crate" }`),
			holds: []string{"0: count(crate) == 1 and distance(box) == 2 and box.amount == 5 and nearest(crate) == box and sees(crate)", "20: at(box) and state == 'rest'"}},
		{name: "is spent, and goes", scene: oneCrate, files: crate(`needs = { amount = 2 }, dies = "amount <= 0"`),
			hero:  `brain = loop { action "eat" { when = "crate", takes = 0.2, changes = { ["crate.amount"] = -1 } } }`,
			holds: []string{"3: box.amount == 1", "8: count(crate) == 0 and not box and not nearest(crate)"}},
		{name: "has rates", scene: oneCrate, files: crate(`needs = { fresh = { value = 1, rate = -2 } }, dies = "fresh <= 0"`), holds: []string{"2: box.fresh < 0.7", "7: not box"}},
		{name: "dies of what happens around it", scene: oneCrate, files: crate(`dies = "time > 0.45"`), holds: []string{"4: box", "7: not box"}},
		{name: "dies when the NPC in its var has", scene: oneCrate, files: crate(`vars = { owner = "pal" }, dies = "not owner"`), friend: `dies = "time > 0.45"`,
			holds: []string{"4: box", "9: not box"}},
		{name: "computes", scene: oneCrate, files: crate(`needs = { amount = 5 }, computed = { worth = "2 * amount" }`), holds: []string{"1: box.worth == 10 and sum(crate, 'worth') == 10"}},
		{name: "takes values from the scene", scene: "things: [{ script: crate.lua, count: 3, in: shop, values: { amount: 7 } }]", files: crate(`needs = { amount = 5 }`),
			holds: []string{"0: sum(crate, 'amount') == 21 and distance(crate) > 15"}},
		{name: "is spawned", files: crate(`needs = { amount = 5 }`), scene: "things: [{ script: crate.lua, count: 0 }]", hero: does(`self:spawn("crate", "shop", { amount = 9 })`),
			holds: []string{"0: not crate", "2: crate.amount == 9 and crate.x == 30"}},
		{name: "is removed", scene: oneCrate, files: crate(""), hero: does(`self.box:die()`), holds: []string{"2: count(crate) == 0"}},
		{name: "handles messages", scene: oneCrate, files: crate(`vars = { open = false }, on = { knock = function(self) self.open = true end }`),
			hero: does(`self:send("box", "knock")`), holds: []string{"1: not box.open", "3: box.open"}},
		{name: "has room for one claim", scene: oneCrate, files: crate(""), hero: `brain = action "a" { claim = "crate" }`, friend: `brain = action "a" { claim = "crate" }`,
			holds: []string{"3: state == 'a'", "3 pal: state ~= 'a' and not free(crate)"}},
		{name: "or for its capacity", scene: oneCrate, files: crate("capacity = 2"), hero: `brain = action "a" { claim = "crate" }`, friend: `brain = action "a" { claim = "crate" }`,
			holds: []string{"3: state == 'a'", "3 pal: state == 'a'"}},
		{name: "is in groups", scene: "things: [{ script: crate.lua, at: [12, 10] }, { script: crate.lua, name: full, at: [40, 10], values: { amount: 9 } }]",
			files: crate(`needs = { amount = 0 }`), hero: `groups = { food = { "crate", where = "it.amount > 0" } }`, holds: []string{"1: food == full"}},
		{name: "extends", scene: oneCrate, files: map[string]string{"crate.lua": `return thing { extends = "item", needs = { amount = 2 } }`, "item.lua": `return thing { vars = { worth = 3 } }`},
			holds: []string{"0: box.worth * box.amount == 6"}},
		{name: "has no brain", scene: oneCrate, files: crate(`brain = action "a" {}`),
			fails: `crate.lua:1: thing has no field "brain"`},
		{name: "is not listed as an NPC", cast: "[{ script: crate.lua }]", files: crate(""),
			fails: `scene.yaml:8: crate.lua returns thing { ... }, so list it under things`},
		{name: "nor an NPC as a thing", scene: "things: [{ script: friend.lua }]",
			fails: `scene.yaml:9: friend.lua returns npc { ... }, so list it under npcs`},
		{name: "has a limit", scene: "limits: { things: 10 }\nthings: [{ script: crate.lua, count: 11 }]", files: crate(""),
			fails: `scene.yaml:10: with these the scene has 11 things, but limits.things is 10`},
		{name: "when spawned too", scene: "limits: { things: 10 }\n" + oneCrate, files: crate(""), ticks: 20,
			hero:  `brain = action "a" { tick = function(self) self:spawn("crate", self) end }`,
			fails: `hero.lua:1: spawning passes the limit of 10 things at once (limits: things) (NPC me, state a, tick 10)`},
	})
}

func TestPlacesWithValues(t *testing.T) {
	const stall = "  stall: { at: [12, 10], tags: [market], values: { price: 7, open: true } }\n"
	for _, c := range []struct{ hero, holds string }{
		{"", "stall.price == 7 and market.open and nearest(market) == stall"},
		{once(`action "a" { takes = 0.1, changes = { ["stall.price"] = 2 } }`), "stall.price == 9"},
		{does(`self.stall:add("price", self.stall.price) self.stall:set("open", false)`), "stall.price == 14 and not stall.open"},
		{`groups = { cheap = { "market", where = "it.price < 5" } }`, "not cheap"},
	} {
		files := tale{hero: c.hero}.fileSystem()
		files["scene.yaml"].Data = []byte(taleScene + stall + "npcs: [{ script: hero.lua }]")
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
		must(t, err)
		must(t, sim.Run(0.5))
		if v, err := sim.EvalFor(1, c.holds); err != nil || !v.Truthy() {
			t.Errorf("with %s, %s does not hold (%v)", c.hero, c.holds, err)
		}
	}
}

func TestCarrying(t *testing.T) {
	const haul = `action "fetch" { go = "crate", picks_up = "target" }, action "bring" { go = "bench", drops = "carrying" }`
	grab := `brain = selector { sequence { action "grab" { picks_up = "box" }, action "won" {} }, action "lost" {} }`
	tellTales(t, []tale{
		{name: "by actions", scene: oneCrate, files: crate(""), hero: once(haul),
			holds: []string{"15: carrying == box and box.carrier == me and distance(box) == 0 and count(crate) == 1 and not nearest(crate)", "60: not carrying and not box.carrier and box.y > 18 and crate == box"}},
		{name: "by functions", scene: oneCrate, files: crate(""), hero: `brain = action "a" { enter = function(self) self:pick_up(self.box) end,
			tick = function(self) if self.time > 0.45 then self:drop() end end }`, holds: []string{"2: carrying == box", "8: not carrying and box.x == 10"}},
		{name: "the lower id gets it, and the other's action fails", scene: oneCrate, files: crate(""), hero: grab, friend: grab,
			holds: []string{"4: state == 'won' and carrying", "4 pal: state == 'lost' and not carrying"}},
		{name: "it is dropped when the carrier dies", scene: oneCrate, files: crate(""), friend: `dies = "time > 0.45", ` + does(`self:pick_up("box")`),
			holds: []string{"3: box.carrier == pal", "8: crate == box and box.x == 14"}},
		{name: "one that dies is no longer carried", scene: oneCrate, files: crate(`dies = "time > 0.45"`), hero: does(`self:pick_up("box")`), holds: []string{"3: carrying", "8: not carrying"}},
		{name: "a plan foresees it", scene: oneCrate, files: crate(""), hero: `vars = { sold = false }, brain = plan { goal = "sold",
			action "sell" { when = "carrying", go = "bench", drops = "carrying", changes = { sold = true } }, action "fetch" { go = "crate", picks_up = "target" } }`,
			holds: []string{"60: sold and box.y > 18"}},
		{name: "only a thing", friend: " ", hero: does(`self:pick_up("pal")`), ticks: 1,
			fails: "hero.lua:1: an NPC (pal) cannot be carried; only a thing can (NPC me, state a, tick 1)"},
	})
}

func TestSharedValues(t *testing.T) {
	count := `shared = { n = 0 }, ` + does(`self:add("n", 1)`)
	tellTales(t, []tale{
		{name: "are read as they were when the tick began", hero: `shared = { alarm = false }, ` + does(`self.alarm = true`),
			friend: `vars = { seen = 0 }, brain = action "a" { tick = function(self) if self.alarm then self.seen = self.seen + 1 end end }`,
			holds:  []string{"1 scene: alarm", "1 pal: seen == 0", "3 pal: seen == 2"}},
		{name: "count", hero: count, friend: count, holds: []string{"1 scene: n == 2"}},
		{name: "the higher id sets last", scene: "shared: { n: 0 }", hero: does("self.n = 1"), friend: does("self.n = 2"), holds: []string{"1: n == 2"}},
		{name: "in actions", scene: "shared: { n: 0, m: 0, who: false }", hero: once(`action "a" { takes = 0.5, rates = { n = 10 }, changes = { m = 3 }, set = { who = "me" } }`),
			holds: []string{"9: n > 4 and n < 6.1 and m == 3 and who == me"}},
		{name: "entries of a table", hero: `shared = { stock = { wood = 1 } }, ` + once(`action "a" { changes = { ["stock.wood"] = 2 } }`),
			friend: does(`self:add("stock.wood", 4)`), holds: []string{"2: stock.wood == 7"}},
		{name: "the scene's value wins", scene: "shared: { n: 5 }", hero: "shared = { n = 0 }", holds: []string{"0: n == 5"}},
		{name: "a var hides one", scene: "shared: { n: 5 }", hero: "vars = { n = 1 }", holds: []string{"0: n == 1", "0 scene: n == 5"}},
		{name: "a plan foresees them", scene: "shared: { lit: false }", hero: `vars = { warm = false }, brain = plan { goal = "warm",
			action "sit" { when = "lit", changes = { warm = true } }, action "light" { changes = { lit = true } } }`, holds: []string{"9: warm and lit"}},
		{name: "have one start", hero: "shared = { n = 0 }", friend: "shared = { n = 1 }",
			fails: "friend.lua:1: the shared value n starts as 1 here but as 0 at hero.lua:1; give both one value, or rename one"},
	})
}

func TestTags(t *testing.T) {
	tellTales(t, []tale{
		{name: "span kinds and things", scene: oneCrate, files: crate(`tags = { "loot" }, vars = { worth = 2 }`), friend: `tags = { "loot" }, vars = { worth = 3 }`,
			holds: []string{"0: count(loot) == 2 and loot == box and sum(loot, 'worth') == 5"}},
		{name: "of an entry", cast: "[{ script: hero.lua, name: me, at: home }, { script: friend.lua, at: stool }, { script: friend.lua, name: far, at: shop, tags: [enemy] }]",
			holds: []string{"0: enemy == far and count(enemy) == 1 and count(friend) == 2"}},
		{name: "that nobody has", scene: "tags: [enemy]", hero: `brain = action "a" { when = "sees(enemy)" }`, holds: []string{"1: count(enemy) == 0"}},
	})
}

func TestOnDeath(t *testing.T) {
	tellTales(t, []tale{
		{name: "runs once, after exit", scene: "shared: { order: 0 }\nthings: [{ script: crate.lua, count: 0 }]", files: crate(""),
			friend: `dies = "time > 0.25", on_death = function(self) self:add("order", 1) self:spawn("crate", self) end, brain = action "a" { exit = function(self) self.order = 10 end }`,
			holds:  []string{"9: order == 11 and count(crate) == 1 and crate.x == 14"}},
		{name: "the deaths that it causes wait a tick", scene: oneCrate, files: crate(""), friend: `on_death = function(self) self.box:die() end, ` + does("self:die()"),
			holds: []string{"1: box and not pal", "2: not box"}},
	})
}

func TestThingsFromGo(t *testing.T) {
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: fstest.MapFS{
		"scene.yaml": {Data: []byte("shared: { n: 4 }\nplaces: { stall: { at: [3, 3], values: { price: 7 } } }\nnpcs: [{ script: a.lua, at: [5, 5] }]\n" + oneCrate)},
		"a.lua":      {Data: []byte("return npc {}")}, "crate.lua": {Data: []byte("return thing { needs = { amount = 5 } }")},
	}})
	must(t, err)
	things := slices.Collect(sim.Things())
	if len(things) != 2 || things[0].Name != "box" || things[0].Values["amount"].Number() != 5 || things[1].Name != "stall" || things[1].Values["price"].Number() != 7 {
		t.Fatalf("the things are %v", things)
	}
	box := things[0].ID
	must(t, sim.PickUp(1, box))
	must(t, sim.MoveNPC(1, geom.V(8, 9)))
	expect(t, sim, "box.carrier == a and box.x == 8 and box.y == 9")
	must(t, sim.Drop(1, box))
	must(t, sim.World().Add(box, "amount", 2))
	must(t, sim.World().Add(ecs.Shared, "n", 1))
	must(t, sim.World().Spawn("crate", geom.V(1, 1), nil))
	must(t, sim.Step())
	expect(t, sim, "not box.carrier", "sum(crate, 'amount') == 12", "n == 5")
	if n := sim.Shared()["n"].Number(); n != 5 {
		t.Errorf("n is %v", n)
	}
	if sim.PickUp(box, 1) == nil || sim.PickUp(1, 1) == nil || sim.PickUp(1, things[1].ID) == nil {
		t.Error("an NPC or a place was picked up")
	}
}
