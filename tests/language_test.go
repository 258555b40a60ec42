package tests

import "testing"

func TestNPCFields(t *testing.T) {
	tellTales(t, []tale{
		{name: "params, and the scene overrides them", hero: `params = { a = 5, b = { value = 2, min = 0, max = 9 } }`, scene: "params: { b: 3, extra: 4 }",
			holds: []string{"0: a == 5 and b == 3 and extra == 4"}},
		{name: "two scripts may declare one param equally", hero: `params = { a = 5 }`, friend: `params = { a = { value = 5, max = 7 } }`, holds: []string{"0 scene: a == 5"}},
		{name: "needs drift, within 0 and 100 by default",
			hero:  `needs = { up = { value = 95, rate = 4 }, down = { value = 3, rate = -2 }, own = { value = 0, rate = -9, min = -5 }, flat = 7 }`,
			holds: []string{"10: abs(up - 99) < 1e-9 and abs(down - 1) < 1e-9", "20: up == 100 and down == 0 and own == -5 and flat == 7"}},
		{name: "a need's parts are expressions", holds: []string{"0: n == 4", "30: n == 6"},
			hero: `params = { p = 2 }, vars = { top = "p * 3" }, needs = { n = { value = "p * 2", rate = function(self) return self.p end, max = "top" } }`},
		{name: "whatever changes a need keeps it within bounds", holds: []string{"1: a == 100 and b == 0 and c == 100"},
			hero: `needs = { a = 1, b = 1, c = 1 }, brain = action "a" { set = { a = 500 }, changes = { b = -9 }, enter = function(self) self.c = 1 / 0 end }`},
		{name: "vars hold anything plain", hero: `vars = { n = 1.5, on = true, word = "'red'", spot = "home", none = false, bag = { 3, 4, tag = "text" } }`,
			holds: []string{"0: n == 1.5 and on and word == 'red' and spot == home and none == false and #bag == 2 and bag[2] == 4 and bag.tag == 'text'"}},
		{name: "starting values may read each other in any order", holds: []string{"0: food > 1 and half == food / 2 and twice == food * 2"},
			hero: `vars = { half = "food / 2", twice = function(self) return self.food * 2 end }, needs = { food = "base + 1", base = "random(1, 9)" }`},
		{name: "a starting value that reads itself", hero: `vars = { home = "home" }`,
			warns: "hero.lua:1: warning: the starting value of home reads itself before it has one: home -> home; " +
				"if something else of that name is meant, rename the need or var"},
		{name: "a scene's values are expressions", hero: `vars = { word = false, spot = false }, needs = { n = 1 }`,
			cast: `[{ script: hero.lua, name: me, values: { word: "'red'", spot: shop, n: 2 * 3 } }]`, holds: []string{"0: word == 'red' and spot == shop and n == 6"}},
		{name: "writes inside a table last, for that NPC alone", cast: "[{ script: hero.lua, name: me }, { script: hero.lua, name: b }]",
			hero:  `vars = { bag = { inner = {} } }, brain = action "a" { tick = function(self) if self.id == 1 then table.insert(self.bag.inner, 1) end end }`,
			holds: []string{"3: #bag.inner == 3 and #b.bag.inner == 0"}},
		{name: "a var that held an NPC is false once that is dead", hero: `vars = { foe = "pal", bag = "{ foe = pal }" }`, friend: `dies = "time >= 0.2"`,
			holds: []string{"1: foe == pal", "2: foe == false and foe.x == nil and bag.foe == false"}},
		{name: "computed values are worked out when read", holds: []string{"0: c == 3", "1: c == 13"},
			hero: `vars = { n = 1 }, computed = { c = "b + 1", b = function(self) return self.a end, a = "n * 2" }, brain = action "a" { set = { n = 6 } }`},
		{name: "a group is its member with the least by", friend: `vars = { team = 1, health = 0 }`,
			cast: `[{ script: hero.lua, name: me, at: home }, { script: friend.lua, name: ally, at: home, values: { team: 0 } },
				{ script: friend.lua, name: near, at: stool, values: { health: 9 } }, { script: friend.lua, name: weak, at: bench, values: { health: 2 } }]`,
			hero: `vars = { team = 0 }, groups = { foe = { "friend", where = "it.team ~= team" }, prey = { "friend", where = "it.team ~= team", by = "it.health" },
				nobody = { "friend", where = function(self, it) return it.health > 50 end }, any = { "friend", "seat", "shop" } }`,
			holds: []string{"0: foe == near and prey == weak and nearest(prey) == weak and distance(prey) == 10 and prey.health == 2",
				"0: count(foe) == 2 and count(foe, 5) == 1 and sum(foe, 'health') == 11 and count(any) == 6", "0: nobody == false and distance(nobody) == 1 / 0"}},
		{name: "a group may be made of groups", friend: " ", holds: []string{"0: count(spot) == 2 and spot == bench and count(low) == 1"},
			hero: `groups = { low = { "spot", where = "it.y > 15" }, spot = { "far", "shop" }, far = { "seat", "friend", where = "distance(it) > 5" } }`},
		{name: "a body's defaults", hero: `brain = action "a" { go = "point(99, 10)" }`, holds: []string{"1: abs(speed - 2) < 1e-9", "9: abs(speed - 5) < 1e-9"}},
		{name: "senses", hero: `senses = { range = 12, angle = 90 }`, friend: `senses = {}`,
			holds: []string{"0: sees(pal) and not sees(stool) and not sees(shop)", "0 pal: sees(me) and sees(stool) and not sees(bench)"}},
		{name: "only sees and last_seen perceive", scene: taleWall, hero: `senses = { range = 50 }`,
			holds: []string{"0: not sees(shop) and last_seen(shop) == false and distance(shop) == 20 and sees(seat)"}},
		{name: "memory", hero: `senses = { memory = 1 }`, friend: `body = { speed = 9 }, brain = action "off" { go = "point(90, 10)" }`,
			holds: []string{"12: not sees(pal) and abs(last_seen(pal).x - 20) < 1", "25: last_seen(pal) == false"}},
		{name: "dies", hero: `needs = { food = { value = 1, rate = -2.5 } }, dies = "food <= 0"`, holds: []string{"3 scene: me", "4 scene: not me and count(hero) == 0"}},
		{name: "require", files: map[string]string{"lib/moves.lua": `return { wait = function(s) return action "wait" { takes = s } end }`}, ticks: 3, log: "1+wait 3-wait",
			hero: "local moves = require \"lib.moves\"\nreturn npc { brain = moves.wait(0.2) }"},
	})
}

func TestNames(t *testing.T) {
	tellTales(t, []tale{
		{name: "its own come before params", hero: `vars = { n = 1 }, computed = { f = function(self) return self.n end }`, friend: `params = { n = 2 }`,
			holds: []string{"0: n == 1 and f == 1", "0 pal: n == 2"}},
		{name: "params come before the scene's", hero: `params = { shop = 2 }, computed = { f = function(self) return self.shop end }`, holds: []string{"0: shop == 2 and f == 2"}},
		{name: "the scene's come before built-ins", scene: "routes: { hour: { points: [[1, 1], [2, 2]] } }",
			hero: `computed = { f = function(self) return self.hour end }`, holds: []string{"0: hour.name == 'hour' and f == hour"}},
		{name: "its own come before built-ins, also for others", hero: `vars = { speed = 7 }`, friend: " ", holds: []string{"0: speed == 7", "0 pal: me.speed == 7 and speed == 0"}},
		{name: "an NPC may be named after its kind", hero: " ", cast: "[{ script: hero.lua, name: me, at: home }, { script: hero.lua, name: hero, at: shop }, { script: hero.lua, at: stool }]",
			holds: []string{"0: hero.x == 30 and count(hero) == 3 and distance('hero-1') == 4"}},
		{name: "two of the scene's with one name", cast: "[{ script: hero.lua, name: shop }]",
			fails: `scene.yaml:8: "shop" is the name of an NPC here, and of a place at scene.yaml:5; rename one of them`},
		{name: "a kind and a place with one name", files: map[string]string{"shop.lua": "return npc {}"}, cast: "[{ script: shop.lua }]",
			fails: `scene.yaml:8: "shop" is the name of a kind of NPC here, and of a place at scene.yaml:5; rename one of them`},
		{name: "Lua's meaning", holds: []string{
			"0: 7 % -3 == -2 and -2 ^ 2 == -4 and 2 ^ 3 ^ 2 == 512 and 1 / 2 == 0.5 and '2' * 3 == 6 and 1 .. 2 == '12' and 'a' < 'b'",
			"0: (0 and 'zero is true') and (false or nil) == nil and not nil and 1 ~= '1' and #'abc' == 3 and math.floor(math.pi) == 3"}},
		{name: "a field of no target is nil, and an order with nil is false", hero: `vars = { foe = false, health = 1 }`,
			holds: []string{"0: foe.health == nil and not (foe.health < 5) and not (foe.health >= 5) and not (5 > foe.health)"}},
	})
}

func TestBuiltIns(t *testing.T) {
	const friends = `[{ script: hero.lua, name: me, at: home }, { script: friend.lua, at: stool, values: { n: 1 } }, { script: friend.lua, at: shop, values: { n: 4 } }]`
	const nobody = `[{ script: hero.lua, name: me, at: home }, { script: friend.lua, count: 0 }]`
	const busy = `vars = { n = 0 }, brain = decide { "n > 2", yes = action "work" {}, no = action "rest" {} }`
	tellTales(t, []tale{
		{name: "the clock", scene: "day: 4", hero: once(`action "a" { takes = 1 }`),
			holds: []string{"0: time == 0 and hour == 0 and dt == 0.1", "15: time == 1.5 and hour == 9 and timer == 0.4", "50: hour == 6"}},
		{name: "oneself", hero: `brain = action "a" { go = "bench" }`, holds: []string{
			"0: x == 10 and y == 10 and speed == 0 and heading == 0 and id == 1 and name == 'me' and kind == 'hero' and self == me and not controlled",
			"5: heading == 90 and y > 10 and speed == 5 and state == 'a'"}},
		{name: "where things are", cast: friends, friend: busy, holds: []string{
			"0: distance(shop) == 20 and distance(seat) == 4 and distance(friend) == 4 and distance(point(13, 14)) == 5 and distance(stool, bench) == 6",
			"0: at(home) and not at(shop) and at(point(10.8, 10)) and not at(point(11, 10)) and at('friend-2', shop) and at(friend, seat)",
			"0: bearing(shop) == 0 and bearing(bench) == 90 and abs(bearing(shop, home)) == 180",
			"0: nearest(seat) == stool and nearest(friend).n == 1 and friend.n == 1 and nearest(hero) == false and stool.y == 14"}},
		{name: "with no such target", cast: nobody, friend: busy, holds: []string{
			"0: distance(friend) == 1 / 0 and distance(home, friend) == 1 / 0 and distance(hero) == 1 / 0 and distance(false) == 1 / 0",
			"0: not (at(friend) or reachable(friend) or sees(friend) or last_seen(friend) or free(friend) or in_state(friend, 'work') or nearest(friend))",
			"0: mean(friend, 'n') == 0 and sum(friend, 'n') == 0 and count(friend) == 0 and count_in(friend, 'work') == 0"}},
		{name: "reachable", scene: taleWall, holds: []string{"0: reachable(bench) and not reachable(shop) and reachable(shop, point(50, 50)) and not reachable(shop, me)"}},
		{name: "count", cast: friends, friend: busy,
			holds: []string{"0: count(friend) == 2 and count(friend, 4) == 1 and count(hero) == 1 and count(hero, 99) == 0 and count(seat) == 2 and count(seat, 5) == 1"}},
		{name: "over a whole kind", cast: friends, friend: busy, holds: []string{
			"1: sum(friend, 'n') == 5 and mean(friend, 'n') == 2.5 and mean(friend, 'x') == 20 and count_in(friend, 'work') == 1",
			"1: in_state(friend, 'rest') and not in_state(friend, 'work') and in_state('friend-2', 'work')"}},
		{name: "progress", scene: "routes: { ring: { points: [[10, 10], [30, 10], [30, 30], [10, 30]], loop: true } }", hero: `brain = action "a" { steer = follow "ring" }`,
			holds: []string{"0: progress(ring) == 0", "80: abs(progress(ring) - 0.5) < 0.1", "240: abs(progress(ring) - 1.5) < 0.2"}},
		{name: "arithmetic", holds: []string{"0: min(3, 1, 2) == 1 and max(3, 4) == 4 and abs(-2) == 2 and sqrt(9) == 3 and floor(-1.5) == -2 and ceil(1.2) == 2",
			"0: clamp(5, 0, 3) == 3 and clamp(-1, 0, 3) == 0 and point(1, 2).y == 2"}},
		{name: "chance", cast: "[{ script: hero.lua, name: me, at: home }, { script: hero.lua, count: 399 }]",
			hero: `vars = { n = 0, roll = "random(2, 4)", spot = "somewhere(shop)", anywhere = "somewhere()" },
				computed = { fits = "roll >= 2 and roll < 4 and at(spot, shop)", right = "anywhere.x > 50", same = "random(0, 1) == random(0, 1)" },
				brain = loop { action "a" { changes = { n = "often(2) and 1 or 0" } } }`,
			holds: []string{"0: sum(hero, 'fits') == 400 and abs(mean(hero, 'roll') - 3) < 0.1 and abs(mean(hero, 'right') - 0.5) < 0.1 and not same",
				"20: abs(mean(hero, 'n') - 4) < 0.3"}},
		{name: "a function has the same names", cast: friends, friend: busy, holds: []string{"1: ok"},
			hero: `vars = { spot = "bench" }, groups = { rich = { "friend", where = "it.n > 2" } }, brain = action "a" { go = "home", stay = true },
				computed = { ok = function(self)
					assert(self.time == 0.1 and self.x == 10 and self.arrived and not self.done and self.target == self.home and self.timer == 0)
					assert(self:distance("shop") == 20 and self:distance("spot") == 10 and self:distance(self.spot) == 10 and self:at("home"))
					assert(self:nearest("rich").n == 4 and self.rich == self:nearest("rich") and self:count("friend", 5) == 1 and self:mean("friend", "n") == 2.5)
					assert(#self:all("friend") == 2 and #self:all("rich") == 1 and self:all("seat")[2].name == "bench" and self.rich:at("shop"))
					assert(self:in_state(self.rich, "work") and self:distance(self:point(13, 14)) == 5 and self:free("seat") and self:clamp(9, 0, 1) == 1)
					return true
				end }`},
	})
}

func TestLivingTogether(t *testing.T) {
	does := func(code string) string { return `brain = action "a" { enter = function(self) ` + code + ` end }` }
	const listens = `vars = { at = false, from = false, got = false, times = 0 },
		on = { hit = function(self, message) self.at, self.from, self.got, self.times = self.time, message.sender, message.data or false, self.times + 1 end }`
	const frail = `needs = { health = 10 }, vars = { turns = 0 }, dies = "health <= 0", brain = loop { action "a" { changes = { turns = 1 } } }`
	const four = `[{ script: hero.lua, name: me, at: home }, { script: friend.lua, name: a, at: stool }, { script: friend.lua, name: b, at: bench },
		{ script: friend.lua, name: c, at: shop }]`
	tellTales(t, []tale{
		{name: "others are read as they were when the tick began", holds: []string{"3: n == 3 and seen == 2 and b.seen == 2"},
			cast: "[{ script: hero.lua, name: me }, { script: hero.lua, name: b }]",
			hero: `vars = { n = 0, seen = 0 }, brain = loop { action "a" { changes = { n = 1 } }, action "b" { set = { seen = "hero.n" }, takes = 0 } }`},
		{name: "changes to others wait for the end of the tick", friend: `needs = { health = 50 }, vars = { radio = false }`,
			hero:  `vars = { saw = 0 }, ` + does(`self.pal:add("health", -10); self.pal:set("radio", true); self.saw = self.pal.health`),
			holds: []string{"1: saw == 50 and pal.health == 40 and pal.radio"}},
		{name: "and apply in order of id", friend: `vars = { n = 0 }`, hero: does(`self.pal:set("n", self.id)`), holds: []string{"1: pal.n == 3"},
			cast: "[{ script: hero.lua, name: me }, { script: friend.lua, name: pal }, { script: hero.lua }]"},
		{name: "set, rates and changes reach the target", friend: `vars = { a = 0, b = 0, c = 5 }`, holds: []string{"20: pal.a == 1 and abs(pal.b - 2) < 1e-9 and pal.c == 4"},
			hero: once(`action "a" { go = "pal", within = 9, takes = 1, set = { ["target.a"] = 1 }, rates = { ["pal.b"] = 2 }, changes = { ["target.c"] = -1 } }`)},
		{name: "a message arrives in the next tick", friend: listens, hero: does(`self:send(self.pal, "hit", { data = 10 })`),
			holds: []string{"1 pal: times == 0", "5 pal: times == 1 and at == 0.2 and from == me and got == 10"}},
		{name: "or after its delay, and the receiver's", friend: `senses = { delay = 0.3 }, ` + listens, hero: does(`self:send("pal", "hit", { delay = 1 })`),
			holds: []string{"20 pal: times == 1 and at == 1.4"}},
		{name: "its data is copied", friend: listens, hero: does(`local t = { 1 }; self:send("pal", "hit", { data = t }); t[1] = 2`), holds: []string{"2 pal: got[1] == 1"}},
		{name: "heard is true for one tick, and sender says who", friend: does(`self:send("me", "alarm", { delay = 0.2 })`), ticks: 5, log: "3+a 4-a",
			hero: `vars = { who = false }, brain = action "a" { when = "heard('alarm')", set = { who = "sender" } }`, holds: []string{"5: who == pal and not sender"}},
		{name: "a broadcast reaches the others within its distance", cast: four, friend: listens, hero: listens + ", " + does(`self:broadcast("hit", { within = 10 })`),
			holds: []string{"3: times == 0 and a.times == 1 and b.times == 1 and c.times == 0"}},
		{name: "or everyone", cast: four, friend: listens, hero: does(`self:broadcast("hit")`), holds: []string{"3: sum(friend, 'times') == 3"}},
		{name: "a message to one that dies reaches nobody", friend: listens + `, dies = "name == 'pal' and time >= 0.2"`,
			hero: `brain = sequence { action "a" { takes = 0.3, enter = function(self) self:send("pal", "hit", { delay = 1 }) end },
				action "b" { enter = function(self) self:spawn("friend", "shop") end } }`,
			holds: []string{"20: count(friend) == 1 and friend.id == 3 and friend.times == 0"}},
		{name: "a spawned NPC first acts in the next tick", friend: frail, hero: does(`self:spawn("friend", "shop", { health = 40 })`),
			cast:  "[{ script: hero.lua, name: me }, { script: friend.lua, count: 0 }]",
			holds: []string{"1 friend-1: health == 40 and at(shop) and turns == 0", "2 friend-1: turns == 1"}},
		{name: "when one is killed, every other still acts exactly once", cast: four, friend: frail, hero: does(`self.a:add("health", -10)`),
			holds: []string{"1: not a and b.turns == 1 and c.turns == 1", "2: b.turns == 2 and c.turns == 2"}},
		{name: "when one is killed twice, nobody else dies", cast: four, holds: []string{"3: not a and count(friend) == 2"},
			friend: `needs = { health = 10 }, dies = "health <= 0", ` + does(`if self.name == "a" then self:die(); self:die() end`),
			hero:   does(`self.a:add("health", -10); self.a:add("health", -10)`)},
		{name: "what an exit does at death applies", friend: `vars = { heir = false }`, holds: []string{"1 pal: heir and not me"},
			hero: `brain = action "a" { enter = function(self) self:die() end, exit = function(self) self.pal:set("heir", true) end }`},
	})
}
