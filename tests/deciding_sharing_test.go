package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

func TestSeveralClaims(t *testing.T) {
	const both = `claim = { here = "stool", there = "bench" }`
	tellTales(t, []tale{
		{name: "all", hero: `brain = action "a" { ` + both + `, takes = 0.3 }`,
			holds: []string{"1 scene: not free(stool) and not free(bench)", "5 scene: free(stool) and free(bench)"}},
		{name: "or none", cast: palFirst, friend: sitting("9"), hero: `brain = machine { state "a" { ` + both + ` } }`,
			holds: []string{"1 scene: free(stool)", "2: failed"}},
		{name: "the one that is lacking is named", friend: sitting("9"), hero: `brain = selector { action "a" { start = "time > 0.1", ` + both + ` } }`, ticks: 3,
			idle: "the selector has nothing to run (a is out: nothing is free to claim as there)"},
		{name: "two who want both in opposite order do not block each other", hero: `brain = action "a" { ` + both + `, takes = 0.2 }`,
			friend: `brain = machine { state "b" { claim = { x = "bench", y = "stool" } } }`, holds: []string{"2: state == 'a' and not failed", "2 pal: failed"}},
		{name: "each name is a different member", hero: `vars = { a = false, b = false }, brain = action "x" { claim = { p = "seat", q = "seat" }, set = { a = "p", b = "q" } }`,
			holds: []string{"2: a == stool and b == bench and not failed"}},
		{name: "target is what go names", hero: `brain = action "a" { ` + both + `, go = "there", stay = true }`, holds: []string{"1: target == bench", "40: at(bench)"}},
		{name: "also if that is not claimed", hero: `brain = action "a" { ` + both + `, go = "shop" }`, holds: []string{"3: target == shop"}},
		{name: "the names work in its brain, in functions and in quotes, and outrank vars", friend: `vars = { n = 5 }`,
			hero: `vars = { item = false, log = "''" }, ` + once(`action "haul" { claim = { item = "friend", slot = "seat" }, when = "item.n > 0", brain = sequence {
				action "fetch" { go = "item", face = "item", changes = { ["item.n"] = -1, log = "log .. item.name" } },
				action "store" { go = "slot", when = "distance('slot') < 9",
					till = function(self) return self:at("slot") and self.item ~= false end,
					exit = function(self) self.log = self.log .. self.slot.name; self.item:add("n", -1) end } } }`),
			holds: []string{"60: state == 'rest' and log == 'palstool' and pal.n == 3 and not item"}},
		{name: "a name hides a kind only where one member is meant", friend: " ", holds: []string{"1: log == 'stool 2 2 2' and count(friend) == 1"},
			hero: `vars = { log = "''", n = 0 }, brain = action "a" { claim = { seat = "seat", friend = "bench" }, set = { n = "count(seat)" }, enter = function(self)
				self.log = ("%s %d %d %d"):format(self.seat.name, self.n, self:count("seat"), #self:all("seat")); self:nearest("friend") end }`},
		{name: "a later claim may use an earlier name", friend: `vars = { chair = "bench" }`, holds: []string{"3 scene: not free(bench) and not free(pal)"},
			hero: `brain = action "a" { claim = { host = "friend", spot = "host.chair" } }`},
		{name: "a loser gets other members at once", cast: palFirst, friend: `brain = action "a" { claim = "stool" }`,
			hero: `brain = action "a" { claim = { who = "friend", spot = "seat" }, go = "spot" }`, holds: []string{"1 scene: not free(bench)", "2: target == bench"}},
		{name: "it fails when one dies", friend: `dies = "time >= 0.3"`, ticks: 5, idle: "a failed: its target died",
			hero: `brain = machine { state "a" { claim = { spot = "bench", who = "pal" } } }`},
		{name: "unless it has a brain, whose steps may use one up", friend: `vars = { n = 1 }, dies = "n <= 0"`, holds: []string{"60: state == 'rest' and at(bench)"},
			hero: once(`action "haul" { claim = { item = "pal", slot = "bench" },
				brain = sequence { action "take" { changes = { ["item.n"] = -1 } }, action "store" { go = "slot" } } }`)},
		{name: "they need names", hero: `brain = action "a" { claim = { "stool", "bench" } }`,
			fails: `hero.lua:1: each of several claims needs a name, as claim = { item = "wood", slot = "shelf" }`},
		{name: "a name is checked like its kind", friend: `vars = { n = 1 }`, hero: `brain = action "a" { claim = { who = "friend" }, when = "who.m > 0" }`,
			fails: `hero.lua:1: who has no value "m"`},
	})
}

// TestACrowdIsSeatedAtOnce has more NPCs than seats claim from one spot, with few seats and with many.
func TestACrowdIsSeatedAtOnce(t *testing.T) {
	for _, seats := range []int{5, 200} {
		scene := fmt.Sprintf("size: [500, 20]\nnpcs: [{ script: hero.lua, count: %d, at: [1, 1] }]\nplaces:\n", seats+10)
		for i := range seats {
			scene += fmt.Sprintf("  s%d: { at: [%d, 10], kind: seat }\n", seats-i, 2*(seats-i))
		}
		files := tale{hero: `brain = action "sit" { claim = "seat", go = "seat", stay = true }`, files: map[string]string{"scene.yaml": scene}}.fileSystem()
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
		for err == nil && sim.Tick() < 2 {
			err = sim.Step()
		}
		if err != nil {
			t.Fatal(err)
		}
		for npc := range sim.NPCs() {
			want := fmt.Sprintf("target == s%d and state == 'sit'", npc.ID)
			if int(npc.ID) > seats {
				want = "state == ''"
			}
			if v, err := sim.EvalFor(npc.ID, want); err != nil || !v.Truthy() {
				t.Errorf("with %d seats, %s does not hold for %s (%v)", seats, want, npc.Name, err)
			}
		}
	}
}

// TestLargeGroupsAreClaimedAsSmallOnesAre holds the pools of vacant members to the plain search, in a crowd that keeps
// claiming and releasing places and NPCs, many of them equally near.
func TestLargeGroupsAreClaimedAsSmallOnesAre(t *testing.T) {
	t.Parallel()
	for _, edges := range []string{"wall", "wrap"} {
		scene := "size: [24, 24]\nrate: 10\nedges: " + edges + "\nnpcs: [{ script: hero.lua, count: 90 }, { script: hero.lua, name: twin, count: 40, at: [9.1, 9.1] }]\nplaces:\n"
		for i := range 60 {
			scene += fmt.Sprintf("  s%d: { at: [%d.1, %d.1], kind: seat, capacity: %d }\n", i, 2*(i%8)+2, 2*(i/8)+2, 1+i%7/6)
		}
		files := tale{files: map[string]string{"scene.yaml": scene}, hero: `vars = { n = 0 }, dies = "often(0.05)",
			groups = { left = { "seat", "hero", where = "it.x < 12" }, far = { "seat", by = "-distance(it)" } },
			brain = selector {
				action "a" { start = "often(1)", claim = { one = "seat", other = "left" }, go = "other", takes = 0.2, timeout = 1 },
				pick {
					action "b" { claim = "seat", takes = "random(0, 1)" }, action "c" { claim = "hero", go = "hero", timeout = 0.5 },
					action "d" { claim = "far", takes = 0.3 }, action "e" { takes = 0.2, changes = { n = "free(seat) and 1 or 0" } },
				} }`}.fileSystem()
		var hashes []string
		for _, run := range []mixedRun{{workers: 1, tuning: state.Tuning{NoShortcuts: true}}, {workers: 1}, {workers: 3, tuning: state.Tuning{FinestGrain: true}}} {
			sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: run.workers})
			must(t, err)
			*ark.GetResource[state.Tuning](sim.World().Ark) = run.tuning
			must(t, sim.Run(5))
			hashes = append(hashes, sim.Hash())
		}
		if len(slices.Compact(hashes)) != 1 {
			t.Errorf("with edges: %s, the hashes are %v", edges, hashes)
		}
	}
}

func TestSpends(t *testing.T) {
	const baker = `vars = { stock = 1, price = 3, till = 0 }`
	const buy = `action "buy" { go = "friend", within = 9, takes = 0.2, score = 2,
		spends = { money = "target.price", ["target.stock"] = 1 }, changes = { bread = 1, ["target.till"] = "target.price" } }`
	const purse = `vars = { money = 5, bread = 0 }, `
	const shoppers = `[{ script: hero.lua, name: me, at: home }, { script: hero.lua, name: twin, at: home }, { script: friend.lua, name: pal, at: [14, 10] }]`
	tellTales(t, []tale{
		{name: "it applies with its changes in the settle phase, and ends in the next tick", friend: baker, hero: purse + once(buy), log: "1+buy 4-buy 4+rest",
			holds: []string{"2: money == 5 and bread == 0", "3: money == 2 and bread == 1 and pal.stock == 0 and pal.till == 3", "9: money == 2"}},
		{name: "the last loaf is sold once", cast: shoppers, friend: baker, hero: purse + before(buy),
			holds: []string{"9: bread == 1 and money == 2", "9 twin: bread == 0 and money == 5 and state == 'job'", "9 pal: stock == 0 and till == 3"}},
		{name: "the loser fails, and says why", friend: baker + `, brain = action "eat" { takes = 0.1, spends = { stock = 1 } }`, ticks: 5,
			hero: purse + before(buy), log: "1+buy 4-buy 4+job", whys: []string{"4+job: buy failed: it cannot spend 1 of target.stock (0); it is the first that can run"}},
		{name: "what cannot be afforded is not picked", friend: baker, hero: `needs = { money = { value = 2.2, rate = 2 } }, vars = { bread = 0 }, ` + before(buy),
			ticks: 5, log: "1+job 4-job 4+buy", whys: []string{"1+job: it is the first that can run (buy is out: it cannot spend 3 of money (2.4))"}},
		{name: "nor does a transition lead to it", ticks: 5, log: "1+a", hero: purse + `brain = machine { state "a" { to "b" }, state "b" { spends = { money = 6 } } }`},
		{name: "a need is spent down to its min", hero: `needs = { n = { value = 0, min = -2 } }, brain = action "a" { spends = { n = 1 } }`,
			holds: []string{"20: n == -2"}, idle: "a cannot start: it cannot spend 1 of n (-2), whose min is -2"},
		{name: "changes are only kept within bounds", hero: `needs = { hunger = 10 }, ` + purse + once(`action "a" { spends = { money = 1 }, changes = { hunger = -50 } }`),
			holds: []string{"2: hunger == 0 and money == 4 and state == 'rest'"}},
		{name: "rounding does not keep the last tenth", hero: `vars = { n = 0.3, k = 0 }, brain = action "a" { spends = { n = 0.1 }, changes = { k = 1 } }`,
			holds: []string{"20: k == 3 and n == 0"}},
		{name: "two spends from one value add up", hero: purse + `brain = machine { state "a" { spends = { money = 3, ["self.money"] = 3 } } }`,
			holds: []string{"3: failed and money == 5"}},
		{name: "it is done although spending made its when false", hero: purse + once(`sequence { when = "money == 5", action "a" { when = "money == 5", spends = { money = 1 } } }`),
			ticks: 3, log: "1+a 2-a 2+rest"},
		{name: "no sibling takes over between paying and ending", ticks: 3, log: "1+a 2-a 3+x", whys: []string{"2-a: a is done; selector is done"},
			hero: purse + `brain = selector { action "x" { when = "money < 5" }, action "a" { spends = { money = 1 } } }`},
		{name: "a sequence with history does not pay twice", holds: []string{"6: money == 4 and state == 'b'"},
			hero: purse + `brain = selector { action "x" { when = "time == 0.2" }, sequence { history = true, action "a" { spends = { money = 1 } }, action "b" {} } }`},
		{name: "left in the tick in which it would pay, it pays nothing", holds: []string{"3: money == 5"},
			hero: purse + once(`parallel { any = true, action "a" { spends = { money = 1 } }, action "b" { takes = 0 } }`)},
		{name: "with a brain, it spends when that is done", holds: []string{"2: money == 5", "3: money == 4", "5: money == 4 and state == 'rest'"},
			hero: purse + once(`action "a" { spends = { money = 1 }, brain = action "b" { takes = 0.2 } }`)},
		{name: "with nobody to buy from", cast: "[{ script: hero.lua, name: me }, { script: friend.lua, count: 0 }]", friend: baker, ticks: 2,
			hero: purse + `brain = selector { ` + buy + `, action "beg" { spends = { ["friend.till"] = "friend.price * 2" } } }`,
			idle: "the selector has nothing to run (buy is out: there is no friend to go to, beg is out: there is no friend to spend till from)"},
		{name: "plan earns first, and knows what is sold out", friend: baker, ticks: 1,
			hero: `vars = { money = 0, bread = 0 }, brain = plan { goal = "bread >= 2", ` + buy + `,
				action "work" { takes = 1, changes = { money = 2 } }, action "bake" { takes = 9, changes = { bread = 1 } } }`,
			whys: []string{"1+work: the cheapest way to bread >= 2 is work, work, buy, bake"}},
		{name: "goals counts the price", ticks: 1, log: "1+cheap",
			hero: `needs = { money = 50, fun = 50 }, brain = goals { raise = { "money", "fun" },
				action "dear" { takes = 1, spends = { money = 20 }, changes = { fun = 20 } }, action "cheap" { takes = 1, spends = { money = 1 }, changes = { fun = 10 } } }`},
		{name: "and looks ahead to afford it", ticks: 1, log: "1+work",
			hero: `needs = { fun = 50 }, vars = { money = 0 }, brain = goals { raise = "fun", depth = 2,
				action "play" { takes = 1, spends = { money = 1 }, changes = { fun = 20 } }, action "work" { takes = 1, changes = { money = 1 } } }`},
		{name: "a negative amount", hero: purse + `brain = action "a" { spends = { money = -1 } }`,
			fails: "hero.lua:1: spends takes away, so money must be 0 or more, not -1; to add to it, use changes"},
		{name: "or one that turns out so", hero: purse + `brain = action "a" { spends = { money = "bread - 1" } }`, ticks: 1,
			fails: "hero.lua:1: bread - 1 is -1, and what is spent must be a finite number, 0 or more (NPC me, tick 1)"},
	})
}

func TestSay(t *testing.T) {
	said := func(say string) (lines []string) {
		files := tale{hero: `brain = action "a" { takes = 0.1, say = ` + say + ` }`}.fileSystem()
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
		if err != nil {
			return []string{err.Error()}
		}
		sim.Listen(func(e ecs.Event) {
			if e.Type == "say" {
				lines = append(lines, e.Text)
			}
		})
		if err := sim.Run(6); err != nil {
			t.Fatal(err)
		}
		return lines
	}
	if lines := said(`"It's 'home' + 1!"`); len(lines) != 30 || lines[0] != "It's 'home' + 1!" {
		t.Errorf("plain text, once an entry, is said as %q", lines)
	}
	for say, want := range map[string]string{
		`{ "a", "b", "c" }`: "a b c",
		`{}`:                "hero.lua:1: say is an empty list; give it a text, or leave it out",
		`function() end`:    "hero.lua:1: say takes plain text, or a list of texts, not a function; to work a text out, call self:say in enter",
	} {
		if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(said(say)))), " "); got != want {
			t.Errorf("say = %s gives %q, want %q", say, got, want)
		}
	}
}
