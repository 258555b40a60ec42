package tests

import (
	"bytes"
	"math"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// pillar stands between me and pal, from (12, 8) to (13, 12).
const pillar = "obstacles: [{ rect: [12, 8, 1, 4] }]\n"

// smoke is pillar for sight alone.
const smoke = "obstacles: [{ rect: [12, 8, 1, 4], blocked: false, opaque: true }]\n"

const flies = "body = { terrain = { wall = { blocked = false } } },"

// spot declares a group of that name.
func spot(insides string) string { return "groups = { spot = { " + insides + " } }," }

func TestAround(t *testing.T) {
	const takesSpot = `brain = action "a" { claim = "spot", go = "spot", within = 0, stay = true }`
	tellTales(t, []tale{
		{name: "has cells of one unit without a grid", hero: spot(`around("self", 1)`), holds: []string{"0: count(spot) == 4 and count(spot, 0.5) == 0 and at(spot)"}},
		{name: "counts the rim", hero: spot(`around({ 3.5, 3.5 }, 2)`), holds: []string{"0: count(spot) == 13"}},
		{name: "breaks ties by distance", hero: spot(`around("shop", 1), by = 0`), holds: []string{"0: spot == point(29.5, 9.5)"}},
		{name: "and then in row order", hero: spot(`around("self", 3), where = "it.x + it.y == 20"`), holds: []string{"0: spot == point(10.5, 9.5)"}},
		{name: "lists in row order", hero: spot(`around("shop", 1), around("self", 1)`) + `vars = { list = {} }, ` + does(`self.list = self:all("spot")`),
			holds: []string{"1: list[2] == point(10.5, 9.5) and list[3] == point(29.5, 9.5) and list[5].y == 10.5 and #list == 8"}},
		{name: "lists a point once", hero: spot(`around("self", 1), around("home", 1), "seat"`), holds: []string{"0: count(spot) == 6"}},
		{name: "leaves out walls", scene: pillar, hero: spot(`around({ 12.5, 9.5 }, 1)`), holds: []string{"0: count(spot) == 2"}},
		{name: "and where the body does not fit", scene: pillar, hero: spot(`around({ 12.5, 9.5 }, 1)`) + "body = { radius = 0.6 }", holds: []string{"0: not spot"}},
		{name: "but not for a body that flies", scene: pillar, hero: spot(`around({ 12.5, 9.5 }, 1)`) + flies, holds: []string{"0: count(spot) == 5"}},
		{name: "follows the size of cells", scene: pillar + "map: { cell: 0.5 }", hero: spot(`around("self", 0.5)`), holds: []string{"0: spot == point(9.75, 9.75)"}},
		{name: "ends at the edge", hero: spot(`around({ 0, 0 }, 1)`), holds: []string{"0: count(spot) == 1"}},
		{name: "but for an open one", scene: "edges: open", hero: spot(`around({ 0, 0 }, 1)`), holds: []string{"0: count(spot) == 4"}},
		{name: "crosses a seam", scene: "edges: wrap", hero: spot(`around({ 0, 0 }, 1), by = "-it.x - it.y"`), holds: []string{"0: count(spot) == 4 and spot == point(99.5, 99.5)"}},
		{name: "covers a wrapped world once", scene: "edges: wrap", hero: spot(`around("self", 90)`), holds: []string{"0: count(spot) == 10000"}},
		{name: "is empty without its target", hero: spot(`around("friend", 3)`), friend: `dies = "time > 0.25"`, holds: []string{"1: spot", "4: not spot"}},
		{name: "is part of another group", hero: `groups = { left = { around("self", 1), where = "it.x < x" }, both = { "left", around("shop", 1), where = "it.y > y" } }`,
			holds: []string{"0: count(both) == 3 and both == point(9.5, 10.5)"}},
		{name: "rolls for each point", hero: spot(`around("self", 9), where = "it.x == 10.5 and random(0, 1) < 0.5"`), holds: []string{"0: count(spot) > 0 and count(spot) < 18"}},
		{name: "reads and adds up ground values", scene: "ground: { grass: { value: 2 } }",
			hero:  spot(`around("self", 1), by = "-it.grass"`) + `brain = action "a" { set = { ["here.grass"] = 6 } }`,
			holds: []string{"2: spot == point(10.5, 10.5) and sum(spot, 'grass') == 12 and mean(spot, 'x') == 10"}},
		{name: "takes functions", scene: pillar, friend: " ",
			hero:  spot(`around("self", 5), where = function(self, it) return not self:clear(it, "pal") end, by = function(self, it) return self:path_cost(it) end`),
			holds: []string{"0: spot == point(10.5, 10.5)"}},
		{name: "gives each claimant a cell", hero: spot(`around("shop", 2), by = "distance(it, shop)"`) + takesSpot, friend: spot(`around("shop", 2), by = "distance(it, shop)"`) + takesSpot,
			holds: []string{"2: target == point(29.5, 9.5)", "2 pal: target == point(29.5, 10.5) and not free(point(29.1, 9.9)) and free(point(30, 9))", "60: distance(target) < 0.01"}},
		{name: "gives two claims two cells", hero: spot(`around("self", 1)`) + `vars = { apart = 0 }, brain = action "a" { claim = { one = "spot", two = "spot" }, set = { apart = "distance(one, two)" } }`,
			holds: []string{"2: apart == 1"}},
		{name: "goes to the very point that it claims", hero: `brain = action "a" { claim = { 12, 12 }, go = { 12, 12 }, within = 0, stay = true }`,
			friend: `brain = selector { action "a" { claim = "point(12.9, 12.9)" }, action "b" {} }`, holds: []string{"20: distance(point(12, 12)) < 0.01", "20 pal: state == 'b'"}},
		{name: "frees a cell that is left", hero: spot(`around({ 3.5, 3.5 }, 0)`) + once(`action "a" { claim = "spot", takes = 0.5 }`), friend: " ",
			holds: []string{"3 pal: not free(point(3, 3))", "12 pal: free(point(3, 3))"}},
		{name: "is matched by a rule, once for each point", hero: spot(`around("self", 1)`) + `vars = { n = 0 }, brain = rules { rule "r" { each = { p = "spot" }, changes = { n = "p.x" } } }`,
			holds: []string{"9: n == 40"}},

		{name: "refuses a radius past the limit", hero: spot(`around("self", 1e6)`),
			fails: "hero.lua:1: around, with a radius of 1000000, passes the limit of 100000 cells (limits: around); give it a radius of at most 178.41"},
		{name: "also one that is worked out", ticks: 1, scene: "limits: { around: 10 }", hero: spot(`around("self", "x")`) + takesSpot,
			fails: "hero.lua:1: around, with a radius of 10, passes the limit of 10 cells (limits: around); give it a radius of at most 1.78 (NPC me, state a, tick 1)"},
		{name: "and one within another", ticks: 1, scene: "limits: { around: 100 }", hero: `groups = { inner = { around("self", 5) }, spot = { around("self", 5), where = "inner", by = 0 } },` + takesSpot,
			fails: "hero.lua:1: this around is worked out again for each point of another, and together they pass 20 times the limit of 100 cells (limits: around); " +
				"keep its choice in a var, or give them smaller radii (NPC me, state a, tick 1)"},
		{name: "needs a radius", hero: spot(`around("self")`), fails: `hero.lua:1: around needs a target and a radius, as around("self", 8)`},
		{name: "needs quotes", hero: spot(`around(self, 3)`), fails: `hero.lua:1: the target of around is nil; put its name in quotes, as around("self", 8)`},
		{name: "belongs in a group", hero: `brain = action "a" { go = around("self", 3) }`,
			fails: `hero.lua:1: around goes in a group's list, with a target and a radius, and not in quotes: groups = { spot = { around("self", 8) } }`},
	})
}

func TestClearAndPathCost(t *testing.T) {
	tellTales(t, []tale{
		{name: "in the open", holds: []string{"0: clear(shop) and path_cost(shop) == 20 and path_cost(point(0, 0), point(3, 4)) == 5"}},
		{name: "round a wall", scene: pillar, friend: " ", holds: []string{
			"0: not clear(pal) and clear(pal, shop) and clear(point(10, 90)) and abs(path_cost(pal) - (4 + 2 * sqrt(2))) < 1e-9",
			"0 scene: not clear(me, pal) and path_cost(me, pal) == path_cost(pal, me)",
		}},
		{name: "with no way", scene: taleWall, holds: []string{"0: path_cost(shop) == math.huge"}},
		{name: "with no target", hero: "vars = { none = false }", holds: []string{"0: path_cost(none) == math.huge and not clear(none)"}},
		{name: "to the member that there is a way to", scene: "obstacles: [{ circle: [10, 14, 3] }]", holds: []string{"0: nearest(seat) == stool and path_cost(seat) == path_cost(bench)"}},
		{name: "for the asker's body", scene: "obstacles: [{ rect: [20, 1, 1, 99] }]", hero: "body = { radius = 0.9 }", friend: " ",
			holds: []string{"0: path_cost(home, shop) == math.huge and path_cost(pal, shop) < 99", "0 pal: path_cost(home, shop) < 99"}},
		{name: "by the body's own ground", scene: pillar, hero: spot(`around("pal", 1), by = "path_cost(it)"`) + flies, friend: " ",
			holds: []string{"0: path_cost(pal) == 4 and path_cost(pal, self) > 6 and spot == point(13.5, 10.5) and not clear(pal)"}},
		{name: "across water", scene: "obstacles: [{ rect: [12, 0, 1, 100], opaque: false }]", holds: []string{"0: clear(shop) and path_cost(shop) == math.huge"}},
		{name: "through smoke", scene: smoke, holds: []string{"0: not clear(shop) and path_cost(shop) == 20"}},
		{name: "to a thing that blocks", scene: "things: [{ script: crate.lua, name: box, at: [12.5, 10.5] }]", files: crate(`blocks = true`),
			holds: []string{"1: clear(box) and clear(box, self) and not clear(point(15, 11)) and path_cost(box) == 1"}},
		{name: "after a wall is built", scene: pillar, hero: spot(`around({ 14.5, 10.5 }, 0), where = "path_cost(it) < 7"`) + does(`local _ = self.spot self:paint({ 12.5, 12.5 }, "wall")`),
			holds: []string{"0: spot", "1: not spot"}},
		{name: "from each candidate", scene: pillar, hero: spot(`around("self", 2), by = "path_cost(it, shop)"`), holds: []string{"0: spot == point(10.5, 11.5)"}},
	})
}

func TestMuffledSound(t *testing.T) {
	const hears = `vars = { from = false }, on = { noise = function(self, message) self.from = message.at end }`
	knock := func(options string) string { return does(`self:broadcast("noise", { ` + options + ` })`) }
	const twoWalls = "obstacles: [{ rect: [11, 8, 1, 4] }, { rect: [13, 8, 0.5, 4] }]\nmap: { cell: 0.5 }"
	tellTales(t, []tale{
		{name: "tells where it is from", scene: pillar, hero: knock("within = 4"), friend: hears, holds: []string{"2 pal: from == point(10, 10)"}},
		{name: "as a message to one does", hero: does(`self:send("pal", "noise")`), friend: hears, holds: []string{"2 pal: from == point(10, 10)"}},
		{name: "carries in the open", hero: knock("within = 4, muffle = 0"), friend: hears, holds: []string{"2 pal: from"}},
		{name: "passes a wall", scene: pillar, hero: knock("within = 8, muffle = 0.5"), friend: hears, holds: []string{"2 pal: from"}},
		{name: "but not so far", scene: pillar, hero: knock("within = 7.9, muffle = 0.5"), friend: hears, holds: []string{"2 pal: not from"}},
		{name: "passes two", scene: twoWalls, hero: knock("within = 16, muffle = 0.5"), friend: hears, holds: []string{"2 pal: from"}},
		{name: "at a quarter of the distance", scene: twoWalls, hero: knock("within = 15.9, muffle = 0.5"), friend: hears, holds: []string{"2 pal: not from"}},
		{name: "is muffled by what is opaque", scene: smoke, hero: knock("muffle = 0"), friend: hears, holds: []string{"2 pal: not from"}},
		{name: "is stopped", scene: pillar, hero: knock("muffle = 0"), friend: hears, holds: []string{"2 pal: not from"}},
		{name: "is not made louder", ticks: 1, hero: knock("muffle = 2"), fails: "hero.lua:1: in broadcast, muffle must be from 0 to 1, not 2 (NPC me, state a, tick 1)"},
	})
}

func TestMovingAndLaunching(t *testing.T) {
	const withBolt = "[{ script: hero.lua, name: me, at: home }, { script: bolt.lua, count: 0 }]"
	bolt := map[string]string{"bolt.lua": "return npc { body = { force = 0, radius = 0.05 } }"}
	shoot := func(motion string) string { return does(`self:spawn("bolt", self, nil, { ` + motion + ` })`) }
	tellTales(t, []tale{
		{name: "moves at the end of the tick", hero: `vars = { was = 0 }, ` + does(`self:move("shop") self.was = self.x`), holds: []string{"1: x == 30 and was == 10"}},
		{name: "moves another, out of a wall", scene: pillar, friend: " ", hero: does(`self.pal:move({ 12.2, 10 })`), holds: []string{"1 pal: abs(x - 11.6) < 0.01"}},
		{name: "moves a thing", scene: oneCrate, files: crate(""), hero: does(`self.box:move("shop")`), holds: []string{"1: box.x == 30 and count(crate, 5) == 0"}},
		{name: "which is then not carried", scene: oneCrate, files: crate(""), hero: does(`self:pick_up("box") self.box:move("shop")`), holds: []string{"2: box.x == 30 and not carrying"}},
		{name: "has not arrived any more", scene: pillar, hero: `brain = action "a" { go = "home", stay = true, tick = function(self) if self.time == 0.5 then self:move("shop") end end }`,
			holds: []string{"4: arrived", "5: not arrived and speed == 0", "70: arrived"}},
		{name: "flies on", cast: withBolt, files: bolt, hero: shoot("velocity = { 0, 20 }"), holds: []string{"1: bolt.y == 10 and bolt.heading == 90", "11: bolt.y == 30 and not bolt.touching_wall"}},
		{name: "along a heading", cast: withBolt, files: bolt, hero: shoot("heading = 90, speed = 20"), holds: []string{"11: bolt.y == 30"}},
		{name: "or the spawner's", cast: withBolt, files: bolt, hero: shoot("speed = 20"), holds: []string{"11: bolt.x == 30"}},
		{name: "faces a way", cast: withBolt, files: bolt, hero: shoot("heading = 90"), holds: []string{"5: bolt.heading == 90 and bolt.speed == 0"}},
		{name: "is stopped by a thin wall", cast: withBolt, files: bolt, scene: "obstacles: [{ rect: [20, 0, 0.25, 100] }]\nmap: { cell: 0.25 }", hero: shoot("speed = 1e6"),
			holds: []string{"2: bolt.x < 20 and bolt.touching_wall", "3: bolt.x < 20 and not bolt.touching_wall"}},
		{name: "and by the edge", cast: withBolt, files: bolt, hero: shoot("velocity = self:point(-200, 1)"), holds: []string{"2: bolt.touching_wall"}},
		{name: "but not by a seam", cast: withBolt, files: bolt, scene: pillar + "edges: wrap", hero: shoot("velocity = self:point(-200, 1)"), holds: []string{"2: bolt.x == 90 and not bolt.touching_wall"}},
		{name: "a solid body touches too", scene: pillar, hero: `body = { solid = true }, vars = { n = 0 }, brain = action "a" { steer = velocity { 5, 0 }, rates = { n = "touching_wall and 1 or 0" } }`,
			holds: []string{"2: n == 0", "20: n > 0"}},
		{name: "a thing cannot fly", ticks: 1, scene: oneCrate, files: crate(""), hero: does(`self:spawn("crate", self, {}, { speed = 1 })`),
			fails: "hero.lua:1: crate is a thing, which has no velocity or heading; to have it fly, make it an npc with body = { force = 0 } (NPC me, state a, tick 1)"},
		{name: "takes a velocity within its force", hero: `brain = action "a" { steer = velocity "point(0, 3)" }`, holds: []string{"1: speed == 2", "2: speed == 3", "9: speed == 3 and x == 10"}},
		{name: "and its speed", hero: `brain = action "a" { steer = velocity { "-x * 9", 0 } }`, holds: []string{"5: speed == 5 and heading == 180"}},
	})
}

func loadTale(t *testing.T, c tale, extensions ...terrarium.Extension) *terrarium.Sim {
	t.Helper()
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: c.fileSystem(), Extensions: extensions})
	must(t, err)
	return sim
}

func TestPathCostIsOwedOnceAndNeverStopsWalking(t *testing.T) {
	debtAfter := func(hero string) int {
		sim := loadTale(t, tale{scene: pillar, hero: hero})
		must(t, sim.Step())
		return ark.GetResource[state.PathBudget](sim.World().Ark).Debt
	}
	cheapest := spot(`around("self", 6), by = "path_cost(it)"`)
	one, again := debtAfter(cheapest+does(`local _ = self.spot`)), debtAfter(cheapest+does(`local _, _ = self.spot, self:nearest("spot")`))
	if cells := math.Pi * 6 * 6; one < int(cells) || one > int(50*cells) || again != one || debtAfter(cheapest) != 0 {
		t.Errorf("one search of %.0f cells owes %d, and asked twice %d", cells, one, again)
	}

	sim := loadTale(t, tale{
		scene: pillar + "limits: { path_work: 1 }", hero: cheapest + `brain = action "a" { till = "not spot" }`,
		friend: `brain = sequence { action "wait" { takes = 0.1 }, action "go" { go = "shop", stay = true } }`,
	})
	must(t, sim.Run(0.5))
	expect(t, sim, "pal.x == 14")
	must(t, sim.Run(6))
	expect(t, sim, "at(pal, shop)")
}

func TestAClaimOnAPointLastsThroughASaveAndAReload(t *testing.T) {
	c := tale{scene: pillar, hero: spot(`around("self", 3)`) + `brain = action "a" { claim = "spot" }`}
	files := c.fileSystem()
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
	must(t, err)
	must(t, sim.Run(0.5))
	must(t, sim.MoveNPC(1, geom.V(50, 50)))
	var file bytes.Buffer
	must(t, sim.Save(&file))
	resumed, err := terrarium.Resume(&file, terrarium.Options{})
	must(t, err)
	files["hero.lua"].Data = bytes.Replace(files["hero.lua"].Data, []byte("3"), []byte("4"), 1)
	reloaded, err := sim.Reload()
	must(t, err)
	for _, sim := range []*terrarium.Sim{resumed, reloaded} {
		must(t, sim.Step())
		expect(t, sim, "me.target == point(9.5, 9.5) and not free(me.target) and me.state == 'a'")
	}
}

func TestSpaceFromGo(t *testing.T) {
	sim := loadTale(t, tale{scene: pillar, hero: "body = { force = 0 }", friend: `vars = { from = false }, on = { noise = function(self, message) self.from = message.at end }`})
	must(t, sim.World().With(1, func(a *ecs.Agent) {
		if cost := a.PathCost(ecs.ID(1).Value(), ecs.ID(2).Value()); a.IsClear(a.ID().Value(), ecs.ID(2).Value()) || math.Abs(cost-4-2*math.Sqrt2) > 1e-9 {
			t.Errorf("the pillar is not in the way, and the cost is %v", cost)
		}
	}))
	must(t, sim.Broadcast("noise", expr.False, geom.V(14, 20), ecs.BroadcastOptions{Within: 10, Muffle: new(0.0)}))
	must(t, sim.Broadcast("noise", expr.False, geom.V(10, 10), ecs.BroadcastOptions{Within: 7, Muffle: new(0.5)}))
	_, err := sim.Launch("hero", geom.V(50, 50), nil, ecs.Motion{Velocity: geom.V(0, 10)})
	must(t, err)
	must(t, sim.World().Move(1, geom.V(3, 4)))
	must(t, sim.Run(1))
	expect(t, sim, "pal.from == point(14, 20)", "me.x == 3", "distance('hero-1', point(50, 60)) < 1e-9")
	if sim.World().Move(1, geom.V(math.NaN(), 0)) == nil || sim.Broadcast("noise", expr.False, geom.Vec{}, ecs.BroadcastOptions{Within: -1}) == nil {
		t.Error("a wrong command is taken")
	}
}
