package tests

import "testing"

func TestATableOfTwoNumbersIsAPoint(t *testing.T) {
	const goes = `brain = action "a" { go = "spot", stay = true }`
	there := []string{"30: distance(point(13, 14)) < 1"}
	tellTales(t, []tale{
		{name: "in a var", hero: `vars = { spot = { 13, 14 } }, ` + goes, holds: append(there, "0: distance(spot) == 5 and spot[1] == 13")},
		{name: "with x and y", hero: `vars = { spot = { x = 13, y = 14 } }, ` + goes, holds: there},
		{name: "computed", hero: `computed = { spot = { 13, 14 } }, ` + goes, holds: there},
		{name: "in a scene", hero: `vars = { spot = false }, ` + goes, cast: "[{ script: hero.lua, name: me, at: home, values: { spot: [13, 14] } }]", holds: there},
		{name: "in set", hero: `vars = { spot = false }, brain = action "a" { set = { spot = { 13, 14 } }, go = "spot", stay = true }`, holds: there},
		{name: "in an expression", hero: `brain = action "a" { go = "{ home.x + 3, 14 }", stay = true }`, holds: there},
		{name: "from a function", hero: `brain = action "a" { go = function() return { 13, 14 } end, stay = true }`, holds: there},
		{name: "in a list", hero: `vars = { stops = { { 1, 1 }, { 13, 14 } } }, brain = action "a" { steer = arrive "stops[2]" }`, holds: there},
		{name: "in spawn", friend: " ", holds: []string{"1 friend-1: x == 3 and y == 4"},
			hero: `brain = action "a" { enter = function(self) self:spawn("friend", { 3, 4 }) end }`},
		{name: "three numbers are none", hero: `vars = { spot = { 1, 2, 3 } }, ` + goes, ticks: 1,
			fails: "hero.lua:1: a table ({1, 2, 3}) is no target; give a place, a route, an NPC, a kind or a point (NPC me, state a, tick 1)"},
	})
}

func TestAKeyWithADotReachesIntoATable(t *testing.T) {
	const bag = `vars = { bag = { wood = 1, gems = {}, owner = "self" } }, `
	tellTales(t, []tale{
		{name: "changes", hero: bag + `brain = action "a" { takes = 0.1, changes = { ["bag.wood"] = 2, ["bag.ore"] = 1, ["bag.gems.ruby"] = 4 } }`,
			holds: []string{"2: bag.wood == 3 and bag.ore == 1 and bag.gems == { ruby = 4 }"}},
		{name: "set", hero: bag + `brain = action "a" { set = { ["bag.wood"] = "bag.ore", ["bag.ore"] = "bag.wood" } }`,
			holds: []string{"1: bag.wood == nil and bag.ore == 1"}},
		{name: "rates", hero: bag + `brain = action "a" { rates = { ["bag.wood"] = 10 } }`, holds: []string{"3: bag.wood == 3"}},
		{name: "spends", hero: bag + `brain = loop { action "a" { spends = { ["bag.wood"] = 1 }, changes = { ["bag.ore"] = 1 } } }`,
			holds: []string{"9: bag.wood == 0 and bag.ore == 1"}},
		{name: "another NPC's", friend: bag, hero: `brain = action "a" { takes = 0.1, changes = { ["pal.bag.wood"] = 2, ["pal.bag.gems.ruby"] = 1 } }`,
			holds: []string{"2: pal.bag.wood == 3 and pal.bag.gems.ruby == 1"}},
		{name: "an NPC in a table", friend: `needs = { food = 1 }`, holds: []string{"2: pal.food == 3"},
			hero: `vars = { band = {} }, brain = action "a" { set = { ["band.chief"] = "pal" }, takes = 0.1, changes = { ["band.chief.food"] = 2 } }`},
		{name: "a plan foresees it", holds: []string{"12: bag.wood == 3"},
			hero: bag + `brain = plan { goal = "bag.wood >= 3", action "chop" { takes = 0.1, changes = { ["bag.wood"] = 1 } } }`},
		{name: "in a function", friend: bag, holds: []string{"1: bag.wood == 2 and bag.ore == 5 and pal.bag.wood == 0"},
			hero: bag + `brain = action "a" { enter = function(self) self.bag.ore = 5; self:add("bag.wood", 1); self.pal:add("bag.wood", -1) end }`},
		{name: "a var that does not start as one", hero: `vars = { bag = false }, brain = action "a" { set = { ["bag.wood"] = 1 } }`,
			fails: `hero.lua:1: bag has no need or var "wood"; if bag is to hold a table, let it start as one: bag = {}`},
		{name: "a var that is one no longer", hero: bag + `brain = action "a" { set = { bag = 5, ["bag.wood"] = 1 } }`, ticks: 1,
			fails: "hero.lua:1: cannot change bag.wood, since it would be inside a number (5), which is no table (NPC me, state a, tick 1)"},
	})
}
