package tests

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestGoals(t *testing.T) {
	const wizard = `needs = { harm = 4, foe = 3 }, vars = { mana = 5 }, brain = goals { lower = { "harm", "foe" }, %s
		action "fireball" { when = "mana >= 3", takes = 1, changes = { foe = -3, mana = -3 } },
		action "lesser_heal" { when = "mana >= 2", takes = 1, changes = { harm = -2, mana = -2 } },
		action "greater_heal" { when = "mana >= 3", takes = 1, changes = { harm = -4, mana = -3 } } }`
	tellTales(t, []tale{
		{name: "overall counts the drift while an action takes", ticks: 1, log: "1+snack",
			hero: `needs = { eat = { value = 3.96, rate = 0.4 }, relief = { value = 2.98, rate = 0.2 } }, brain = goals { lower = { "eat", "relief" },
				action "meal" { takes = 10, changes = { eat = -4 } }, action "bathroom" { takes = 2.5, changes = { relief = -4 } },
				action "snack" { takes = 2.5, changes = { eat = -2 } } }`,
			whys: []string{"1+snack: the least discontent afterwards (meal 41, bathroom 25, snack 21.2)"}},
		{name: "urgent serves the most insistent goal", ticks: 12, log: "1+meal 11-meal 11+bed",
			hero: `needs = { eat = 4, sleep = 3 }, brain = goals { lower = { "eat", "sleep" }, pick = "urgent",
				action "snack" { takes = 1, changes = { eat = -2, sleep = -2 } }, action "meal" { takes = 1, changes = { eat = -3 } },
				action "bed" { takes = 1, changes = { sleep = -4 } } }`,
			whys: []string{"1+meal: eat (4) is the most insistent goal that can be helped, and this lowers it most (snack -2, meal -3, bed is out: it does not help)"}},
		{name: "urgent goes on to a goal that can be helped", ticks: 1, log: "1+bed",
			hero: `needs = { eat = 9, sleep = 3 }, brain = goals { lower = { "eat", "sleep" }, pick = "urgent", action "bed" { takes = 1, changes = { sleep = -4 } } }`},
		{name: "raise measures from max", ticks: 1, log: "1+b",
			hero: `needs = { a = { value = 10, max = 12 }, b = 90 }, brain = goals { raise = { "a", "b" },
				action "a" { takes = 1, changes = { a = 5 } }, action "b" { takes = 1, rates = { b = 5 } } }`},
		{name: "one step ahead", hero: fmt.Sprintf(wizard, ""), holds: []string{"30: harm == 0 and foe == 3"}},
		{name: "two steps ahead", hero: fmt.Sprintf(wizard, "depth = 2,"), holds: []string{"1: state == 'fireball'"}},
		{name: "looking ahead finds what pays only through the next", ticks: 25, log: "1+shop 11-shop 11+cook 21-cook",
			hero: `needs = { hunger = 50 }, vars = { flour = false }, brain = goals { lower = "hunger", depth = 2,
				action "cook" { when = "flour", takes = 1, changes = { hunger = -50, flour = false } },
				action "shop" { when = "not flour", takes = 1, changes = { flour = true } } }`},
		{name: "among equals the first wins", ticks: 1, log: "1+a",
			hero: `needs = { n = 9 }, brain = goals { lower = "n", action "a" { takes = 1, changes = { n = -1 } }, action "b" { takes = 1, changes = { n = -1 } } }`},
		{name: "it keeps to an action until that ends", ticks: 9, log: "1+a",
			hero: `needs = { n = 9, m = { rate = 50 } }, brain = goals { lower = { "n", "m" },
				action "a" { takes = 1, changes = { n = -9 } }, action "b" { when = "time > 0.1", changes = { m = -99 } } }`},
		{name: "it picks again when the when fails", ticks: 4, log: "1+a 3-a 3+b",
			hero: `needs = { n = 9 }, brain = goals { lower = "n",
				action "a" { when = "time < 0.3", takes = 1, changes = { n = -9 } }, action "b" { takes = 1, changes = { n = -1 } } }`},
		{name: "with no action possible until tick 10, it acts from then on", ticks: 12, log: "10+a",
			hero: `needs = { n = 9 }, brain = goals { lower = "n", action "a" { when = "time >= 1", takes = 1, changes = { n = -1 } } }`},
		{name: "when nothing helps it waits", holds: []string{"5: state == ''"}, idle: "no action can be picked (a is out: it does not help, b is out: it needs n (0) > 1)",
			hero: `needs = { n = 0 }, brain = goals { lower = "n", action "a" { changes = { n = -1 } }, action "b" { when = "n > 1" } }`},
		{name: "an action that has no way is out", scene: taleWall, ticks: 3, log: "1+near",
			hero: `needs = { n = 9 }, brain = goals { lower = "n",
				action "far" { go = "shop", changes = { n = -9 } }, action "near" { takes = 5, changes = { n = -1 } } }`,
			whys: []string{"1+near: the least discontent afterwards (far is out: there is no way to shop, near 64)"}},
		{name: "what is taken is out", friend: `brain = action "sit" { claim = "bench" }`, ticks: 3, log: "3+floor",
			hero: `needs = { n = 9 }, brain = goals { lower = "n", when = "time >= 0.3",
				action "bench" { claim = "bench", takes = 1, changes = { n = -9 } }, action "floor" { takes = 1, changes = { n = -1 } } }`},
		{name: "an action with nobody to go to is out", friend: `vars = { berries = 5 }`, cast: "[{ script: hero.lua, name: me }, { script: friend.lua, count: 0 }]", ticks: 2,
			hero: `needs = { hunger = 9 }, brain = goals { lower = "hunger", action "pick" { go = "friend", changes = { hunger = "-target.berries" } } }`,
			idle: "no action can be picked (pick is out: there is no friend to go to)"},
		{name: "rates with no length", hero: `needs = { n = 9 }, brain = goals { lower = "n", action "a" { rates = { n = -1 } } }`,
			warns: `hero.lua:1: warning: goals cannot tell what the rates of "a" will do; say how long it runs with takes`},
		{name: "it imagines what the target would give, and changes nothing by that", friend: `vars = { berries = 5 }`,
			hero: `needs = { hunger = 9 }, brain = goals { lower = "hunger",
				action "pick" { go = "friend", takes = 0.1, changes = { hunger = "-target.berries", ["target.berries"] = "-target.berries" } } }`,
			holds: []string{"2: hunger == 9 and pal.berries == 5", "40: hunger == 4 and pal.berries == 0 and state == ''"}},
	})
}

func TestBest(t *testing.T) {
	rivals := func(more string) string {
		return `brain = best { ` + more + ` action "a" { score = 5 }, action "b" { score = "time * 10" } }`
	}
	tellTales(t, []tale{
		{name: "the highest score, and among equals the first", hero: rivals(""), ticks: 9, log: "1+a 6-a 6+b",
			whys: []string{"6+b: the highest score (a 5, b 6)"}},
		{name: "stickiness", hero: rivals("stickiness = 2,"), ticks: 9, log: "1+a 8-a 8+b"},
		{name: "scores below zero, and from a function", ticks: 1, log: "1+b",
			hero: `brain = best { action "a" { score = -5 }, action "b" { score = function() return -1 end } }`},
		{name: "when", ticks: 4, log: "1+a 3-a 3+b", whys: []string{"3+b: the highest score (a is out: it needs time (0.3) < 0.3, b 1)"},
			hero: `brain = best { action "a" { score = 9, when = "time < 0.3" }, action "b" { score = 1 } }`},
		{name: "it picks again when an action ends", ticks: 5, log: "1+a 3-a 3+a 5-a 5+a", hero: `brain = best { action "a" { score = 1, takes = 0.2 } }`},
		{name: "an instant action runs once a tick", hero: `vars = { n = 0 }, brain = best { action "a" { score = 1, changes = { n = 1 } } }`, holds: []string{"6: n == 6"}},
		{name: "rates apply at the target", hero: `vars = { n = 0 }, brain = best { action "a" { score = 1, go = "home", rates = { n = 10 } } }`,
			holds: []string{"6: n == 5 and state == 'a'"}},
		{name: "with no action possible until tick 10, it acts from then on", ticks: 11, log: "10+a", hero: `brain = best { action "a" { score = 1, when = "time >= 1" } }`},
		{name: "and says why", ticks: 1, hero: `brain = best { action "a" { score = 1, when = "time >= 1" } }`,
			idle: "no action can be picked (a is out: it needs time (0.1) >= 1)"},
		{name: "a failed action is out for a second", ticks: 11, log: "1+a 1-a 2+b 11-b 11+a 11-a",
			hero: `brain = best { action "a" { score = 9, tick = function() return "failed" end }, action "b" { score = 1 } }`},
	})
}

func TestPlans(t *testing.T) {
	const wood = `vars = { axe = false, logs = 0 }, brain = sequence { plan { goal = "logs >= 4", %s
		action "gather" { takes = 1, changes = { logs = 1 } },
		action "chop" { when = "axe", takes = 0.2, changes = { logs = 2 } },
		action "buy" { when = "not axe", takes = 0.3, changes = { axe = true } } }, action "rest" {} }, on = { rob = function(self) self.axe = false end }`
	var chores, flags strings.Builder
	for i := range 40 {
		fmt.Fprintf(&flags, "f%d = false, ", i)
		fmt.Fprintf(&chores, `action "chore%d" { takes = 0.1, changes = { f%[1]d = true } }, `, i)
	}
	tellTales(t, []tale{
		{name: "the cheapest chain", hero: fmt.Sprintf(wood, ""), ticks: 10, log: "1+buy 4-buy 4+chop 6-chop 6+chop 8-chop 8+rest",
			whys: []string{"4+chop: buy is done; the cheapest way to logs >= 4 is chop, chop"}},
		{name: "it plans again when a step's when fails", hero: fmt.Sprintf(wood, ""), ticks: 8, log: "1+buy 4-buy 4+chop 6-chop 6+buy",
			friend: `brain = rules { rule "rob" { when = "me.axe and time < 0.6", run = function(self) self:send("me", "rob") end } }`, holds: []string{"4: axe"}},
		{name: "depth bounds the chain", hero: fmt.Sprintf(wood, "depth = 2,"), holds: []string{"3: state == ''"},
			idle: "no chain of at most 2 actions reaches the goal: logs (0) >= 4 (chop is out: it needs axe (false))"},
		{name: "a dearer chain is taken if the cheap one is too long", ticks: 1, log: "1+leap",
			hero: `vars = { n = 0 }, brain = plan { goal = "n >= 4", depth = 2,
				action "step" { cost = 1, takes = 1, changes = { n = 1 } }, action "leap" { cost = 9, takes = 1, changes = { n = 4 } } }`},
		{name: "travel time counts, from where the last step ends", ticks: 1, whys: []string{"1+far: the cheapest way to n >= 1 and m >= 1 is far, there"},
			hero: `vars = { n = 0, m = 0 }, brain = plan { goal = "n >= 1 and m >= 1",
				action "here" { go = "home", takes = 2, changes = { m = 1 } }, action "far" { go = "shop", changes = { n = 1 } },
				action "there" { go = "shop", takes = 1, changes = { m = 1 } } }`},
		{name: "a goal of being somewhere", hero: once(`plan { goal = "at(shop)", action "sit" { go = "bench" }, action "walk" { go = "shop" } }`),
			holds: []string{"1: state == 'walk'", "60: state == 'rest'"}},
		{name: "a when of being somewhere", ticks: 1, whys: []string{"1+walk: the cheapest way to fed is walk, eat"},
			hero: `vars = { fed = false }, computed = { there = "at(shop)" },
				brain = plan { goal = "fed", action "eat" { when = "there", changes = { fed = true } }, action "walk" { go = "shop" } }`},
		{name: "functions as goal and when", ticks: 1, log: "1+a",
			hero: `vars = { a = false, b = false }, brain = plan { goal = function(self) return self.b end,
				action "b" { when = function(self) return self.a end, changes = { b = true } }, action "a" { takes = 1, set = { a = true } } }`},
		{name: "it plans round what cannot be reached", scene: taleWall, ticks: 1, log: "1+slow",
			hero: `vars = { n = 0 }, brain = plan { goal = "n > 0", action "far" { go = "shop", cost = 1, changes = { n = 1 } }, action "slow" { takes = 99, changes = { n = 1 } } }`},
		{name: "it plans again when a step fails", ticks: 3, log: "1+a 1-a 2+b",
			hero: `vars = { n = 0 }, brain = plan { goal = "n > 0",
				action "a" { takes = 1, tick = function() return "failed" end, changes = { n = 1 } }, action "b" { takes = 2, changes = { n = 1 } } }`},
		{name: "it is done as soon as the goal holds", ticks: 4, log: "1+a 3-a 3+rest",
			hero: `vars = { n = 0 }, ` + once(`plan { goal = "n > 0 or time >= 0.3", action "a" { takes = 9, changes = { n = 1 } } }`)},
		{name: "with no action possible until tick 10, it acts from then on", ticks: 11, log: "10+a",
			hero: `vars = { n = 0 }, brain = plan { goal = "n > 0", action "a" { when = "time >= 1", takes = 1, changes = { n = 1 } } }`},
		{name: "actions that cannot bear on the goal cost no search", scene: "limits: { plan: 100 }", holds: []string{"14: n == 12"},
			hero: `vars = { n = 0, ` + flags.String() + `}, brain = plan { goal = "n >= 12", ` + chores.String() + `action "work" { cost = 5, changes = { n = 1 } } }`},
		{name: "a goal that nothing changes needs no search", ticks: 1, idle: "there is no plan, since no action changes what the goal reads: n (0) >= 1",
			hero: `vars = { n = 0, ` + flags.String() + `}, brain = plan { goal = "n >= 1", ` + chores.String() + `}`},
		{name: "it foresees what it does to others, and does that once", friend: `needs = { wood = { value = 1, max = 3 } }, vars = { open = false }, computed = { full = "wood >= 3" }`,
			hero: once(`plan { goal = function(self) return self.pal.full end,
				action "load" { go = "pal", within = 9, when = "target.open", takes = 0.1, changes = { ["target.wood"] = 1 } },
				action "open" { takes = 0.1, changes = { ["pal.open"] = true } } }`),
			log: "1+open 2-open 3+load 4-load 5+load 6-load 7+rest", holds: []string{"1: pal.wood == 1 and not pal.open", "9: pal.wood == 3"}},
		{name: "and what is used up", friend: `vars = { wood = 1 }`, ticks: 1, whys: []string{"1+cut: the cheapest way to logs >= 2 is cut, buy"},
			hero: `vars = { logs = 0 }, brain = plan { goal = "logs >= 2", action "cut" { when = "friend.wood > 0", takes = 1, changes = { logs = 1, ["friend.wood"] = -1 } },
				action "buy" { takes = 9, changes = { logs = 1 } } }`},
		{name: "a crowd takes turns at a hard search", scene: "limits: { plan: 2000 }", cast: "[{ script: hero.lua, name: me }, { script: hero.lua, count: 15 }]",
			hero: `vars = { a = 0, b = 0, c = 0 }, computed = { busy = "state ~= ''" }, brain = plan { goal = "a + b + c >= 12",
				action "a" { takes = 9, changes = { a = 1 } }, action "b" { takes = 9, changes = { b = 1 } }, action "c" { takes = 9, changes = { c = 1 } } }`,
			holds: []string{"1: sum(hero, 'busy') == 0", "3: sum(hero, 'busy') == 3", "10: sum(hero, 'busy') == 16"}},
		{name: "a search that is too large gives up, and the ticks go on", scene: "limits: { plan: 500 }", holds: []string{"30: state == ''"},
			hero: `vars = { a = 0, b = 0, c = 0 }, brain = plan { goal = "a + b + c < 0", depth = 100,
				action "a" { changes = { a = 1 } }, action "b" { changes = { b = 1 } }, action "c" { changes = { c = 1 } } }`,
			idle: "the search for a plan gave up after 500 states (limits: plan): a (0) + b (0) + c (0) < 0"},
	})
}

// TestPlansAreTheCheapest holds plans over random facts to a search of every chain.
func TestPlansAreTheCheapest(t *testing.T) {
	t.Parallel()
	const facts, depth = 7, 4
	type step struct{ needs, gives, takes, cost int }
	names := func(set int, format, separator string) string {
		parts := []string{}
		for i := range facts {
			if set>>i&1 != 0 {
				parts = append(parts, fmt.Sprintf(format, i))
			}
		}
		return strings.Join(parts, separator)
	}
	found := 0
	for seed := range uint64(150) {
		dice := rand.New(rand.NewPCG(seed, 0))
		some := func(most int) (set int) {
			for range 1 + dice.IntN(most) {
				set |= 1 << dice.IntN(facts)
			}
			return set
		}
		goal, steps, script := some(3), make([]step, 12), ""
		for i := range steps {
			s := step{some(2) * min(i%3, 1), some(2), some(1) * dice.IntN(2), dice.IntN(9)}
			s.takes &^= s.gives
			steps[i] = s
			script += fmt.Sprintf(`action "a%d" { when = "%s true", cost = %d, changes = { %s %s spent = %[3]d, steps = 1 } },`,
				i, names(s.needs, "f%d and ", ""), s.cost, names(s.gives, "f%d = true,", ""), names(s.takes, "f%d = false,", ""))
		}
		var cheapest func(state, left int) int
		cheapest = func(state, left int) int {
			least := 1000
			if state&goal == goal {
				return 0
			}
			for _, s := range steps {
				if left > 0 && state&s.needs == s.needs {
					least = min(least, s.cost+cheapest(state&^s.takes|s.gives, left-1))
				}
			}
			return least
		}
		want := "9: steps == 0"
		if cost := cheapest(0, depth); cost < 1000 {
			want, found = fmt.Sprintf("9: %s and spent == %d and steps <= %d", names(goal, "f%d", " and "), cost, depth), found+1
		}
		c := tale{holds: []string{want}, hero: fmt.Sprintf(`vars = { spent = 0, steps = 0, %s }, brain = plan { goal = %q, depth = %d, %s }`,
			names(-1, "f%d = false", ","), names(goal, "f%d", " and "), depth, script)}
		if err := c.tell(t); err != nil || t.Failed() {
			t.Fatal(seed, err)
		}
	}
	if found < 50 || found > 140 {
		t.Errorf("%d of 150 have a plan, which tests one outcome too little", found)
	}
}

func TestRules(t *testing.T) {
	const friends = `[{ script: hero.lua, name: me, at: home }, { script: friend.lua, count: 3, at: shop, values: { n: id } }]`
	const count = `vars = { n = 0, log = "''" }, `
	tellTales(t, []tale{
		{name: "one that is always true fires once", hero: count + `brain = rules { rule "r" { when = "true", changes = { n = 1 } } }`, ticks: 20, log: "1!r"},
		{name: "it fires again once its condition has been false", ticks: 6, log: "1!r 4!r",
			hero: count + `brain = rules { rule "r" { when = "time ~= 0.3", changes = { n = 1 } } }`},
		{name: "or after every", hero: count + `brain = rules { rule "r" { every = 0.3, changes = { n = 1 } } }`, ticks: 8, log: "1!r 4!r 7!r"},
		{name: "one a tick, by priority and then in order", ticks: 5, log: "1!c 2!a 3!b 4!d",
			hero: count + `brain = rules { rule "d" { priority = -1, set = { n = 1 } }, rule "a" { set = { n = 1 } }, rule "b" { set = { n = 1 } },
				rule "c" { priority = "n + 1", set = { n = 1 } } }`},
		{name: "what fires updates the facts", ticks: 4, log: "1!first 2!second",
			hero: count + `brain = rules { rule "second" { when = "n == 1", set = { n = 2 } }, rule "first" { when = "n == 0", set = { n = 1 } } }`},
		{name: "each name is a different NPC, in order of id", cast: friends, friend: count, holds: []string{"9: log == '23 24 32 34 42 43 '"},
			hero: count + `brain = rules { rule "r" { each = { a = "friend", b = "friend" },
				run = function(self, match) self.log = self.log .. match.a.n .. match.b.n .. " " end } }`},
		{name: "the reason is the rule, its match and its values", cast: friends, friend: count, holds: []string{"3 friend-3: n == 2"},
			hero: `brain = rules { rule "level" { each = { low = "friend", high = "friend" }, when = "low.n == 2 and high.n > low.n + 1", set = { ["high.n"] = "low.n" } } }`,
			log:  "1!level", whys: []string{"1!level: level for low = friend-1, high = friend-3: low.n (2) == 2 and high.n (4) > low.n (2) + 1"}},
		{name: "over places and groups, with a function as the condition", ticks: 4, holds: []string{"4: log == 'bench'"},
			hero: count + `groups = { far = { "seat", "shop", where = "distance(it) > 5" } }, brain = rules { rule "r" { each = { p = "far" },
				when = function(_, match) return match.p.x < 20 end, set = { log = "log .. p.name" } } }`},
		{name: "a match that dies is forgotten", cast: friends, friend: count + `dies = "time > 0.3"`, holds: []string{"9: n == 3"},
			hero: count + `brain = rules { rule "r" { each = { a = "friend" }, changes = { n = 1 } } }`},
		{name: "each name is sifted before the join", friend: count, scene: "limits: { join: 10 }", ticks: 2, log: "1!r",
			cast: `[{ script: hero.lua, name: me }, { script: friend.lua, count: 300, values: { n: id } }]`,
			hero: count + `brain = rules { rule "r" { each = { a = "friend", b = "friend", c = "friend" }, when = "c.n == 9 and a.n == 7 and b.n == 8", set = { n = 1 } } }`},
		{name: "a join that is too large is refused", friend: count, scene: "limits: { join: 1000 }", ticks: 1,
			cast:  `[{ script: hero.lua, name: me }, { script: friend.lua, count: 300 }]`,
			hero:  count + `brain = rules { rule "r" { each = { a = "friend", b = "friend", c = "friend" }, when = "a.n + b.n + c.n < 0", set = { n = 1 } } }`,
			fails: `hero.lua:1: rule "r" passes the limit of 1000 matches tried in a tick (limits: join); add conditions that each read only one of its names (NPC me, tick 1)`},
	})
}
