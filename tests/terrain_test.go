package tests

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// moat is a map with a band of water and then a wall, from top to bottom.
const moat = `
map:
  rows: |
    ....~~~...#....
    ....~~~...#....
    ....~~~...#....
    ....~~~...#....
    ....~~~...#....
  terrain: { ".": { name: grass }, "~": { name: water, blocked: true, opaque: false } }
places: { goal: { at: [13.5, 2.5], radius: 0.5 }, isle: { at: [8.5, 2.5], radius: 0.5 } }
`

// hikerWith returns a variant of the hiker.
func hikerWith(fields string) string { return `return npc { extends = "hiker", ` + fields + ` }` }

var (
	bat = hikerWith(`body = { terrain = { water = { blocked = false }, wall = { blocked = false }, lava = { blocked = false } } }`)
	eel = `return npc { body = { speed = 2, terrain = { water = { blocked = false, speed = 2 }, grass = { blocked = true } } },
		brain = loop { action "swim" { go = "somewhere()" } } }`
)

// runFor runs for some seconds, and then checks conditions.
func (k *trek) runFor(seconds float64, conditions ...string) {
	k.t.Helper()
	k.must(k.Run(seconds))
	expect(k.t, k.Sim, conditions...)
}

func TestEachBodyHasItsOwnWalls(t *testing.T) {
	k := newTrek(t, 2, moat+`npcs:
  - { script: hiker.lua, name: walker, at: [1.5, 2.5] }
  - { script: bat.lua, name: flyer, at: [1.5, 2.5] }
  - { script: eel.lua, count: 20 }`, "bat.lua", bat, "eel.lua", eel)
	expect(t, k.Sim, "reachable(flyer, goal) and not reachable(walker, goal) and not reachable(eel, goal)")
	fastest := 0.0
	for range k.Ticks(5) {
		for _, id := range k.World().Kinds[2].Members() {
			table, row := k.World().Locate(id)
			if at := table.Position[row]; at.X < 4.39 || at.X > 6.61 {
				t.Fatalf("after tick %d an eel is at %v", k.Tick(), at)
			}
			fastest = max(fastest, table.Velocity[row].Len())
		}
		k.must(k.Step())
	}
	expect(t, k.Sim, "in_state(walker, 'stuck') and in_state(flyer, 'there')")
	if fastest < 3.9 || fastest > 4.01 {
		t.Errorf("the eels' top speed is %v, not twice their own", fastest)
	}
	for name, found := range map[string]bool{"bat": true, "flyer": true, "hiker": false} {
		if path, err := k.FindPathFor(name, geom.V(1.5, 2.5), geom.V(13.5, 2.5), 0.4); err != nil || path.Found != found {
			t.Errorf("the path for %s is %+v, %v", name, path, err)
		}
	}
	if _, err := k.FindPathFor("bta", geom.Vec{}, geom.Vec{}, 0); err == nil || !strings.Contains(err.Error(), `did you mean "bat"?`) {
		t.Errorf("an unknown kind gives %v", err)
	}
}

func TestPathsAreTheCheapestForEachKind(t *testing.T) {
	const side, letters = 40, ".~*#"
	names := []string{"grass", "water", "mud", "wall"}
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 4))
		cells, rows := make([]int, side*side), ""
		for i := range cells {
			if cells[i] = r.IntN(4); i >= side && r.IntN(4) > 0 {
				cells[i] = cells[i-[]int{1, side}[r.IntN(2)]]
			}
			if i%side == 0 {
				rows += "\n    "
			}
			rows += letters[cells[i]:][:1]
		}
		costs, rules := []float64{1, math.Inf(1), 5, math.Inf(1)}, ""
		for i, name := range names {
			switch cost := 0.25 + 8*r.Float64(); r.IntN(4) {
			case 0, 1:
				costs[i], rules = cost, rules+fmt.Sprintf("%s = { blocked = false, cost = %v }, ", name, cost)
			case 2:
				costs[i], rules = math.Inf(1), rules+name+" = { blocked = true }, "
			}
		}
		k := newTrek(t, 1, "map:\n  rows: |"+rows+`
  terrain: { ".": { name: grass }, "~": { name: water, blocked: true }, "*": { name: mud, cost: 5 } }
places: { goal: { at: [1, 1] } }
npcs: [{ script: beast.lua, count: 0 }]`, "beast.lua", hikerWith("body = { terrain = { "+rules+"} }"))
		start := r.IntN(len(cells))
		want := dijkstra(side, start, func(cell int) float64 { return costs[cells[cell]] })
		center := func(cell int) geom.Vec { return k.World().Grid.Center(cell%side, cell/side) }
		for range 30 {
			goal := r.IntN(len(cells))
			path, err := k.FindPathFor("beast", center(start), center(goal), 0.4)
			if err != nil || path.Found == math.IsInf(want[goal], 1) || path.Found && math.Abs(path.Cost-want[goal]) > 1e-6 {
				t.Fatalf("seed %d, from %v to %v: %+v, %v; want the cost %v", seed, center(start), center(goal), path, err, want[goal])
			}
		}
	}
}

// dijkstra returns the cost from start to every cell of a square map, by the rules of the manual.
func dijkstra(side, start int, costOf func(cell int) float64) []float64 {
	best, done := slices.Repeat([]float64{math.Inf(1)}, side*side), make([]bool, side*side)
	open := func(x, y int) bool { return min(x, y) >= 0 && max(x, y) < side && !math.IsInf(costOf(y*side+x), 1) }
	if open(start%side, start/side) {
		best[start] = 0
	}
	for {
		at := -1
		for i, cost := range best {
			if !done[i] && !math.IsInf(cost, 1) && (at < 0 || cost < best[at]) {
				at = i
			}
		}
		if at < 0 {
			return best
		}
		done[at] = true
		for i := range 9 {
			x, y, dx, dy := at%side, at/side, i%3-1, i/3-1
			if next := at + dy*side + dx; open(x+dx, y+dy) && open(x+dx, y) && open(x, y+dy) {
				best[next] = min(best[next], best[at]+math.Hypot(float64(dx), float64(dy))*(costOf(at)+costOf(next))/2)
			}
		}
	}
}

func TestAnObstacleIsOpenToSome(t *testing.T) {
	k := newTrek(t, 1, `size: [15, 5]
obstacles: [{ rect: [7, 0, 1, 5], open_to: [porter, keyholder], terrain: door }, { rect: [1, 0, 3, 1], terrain: water, cost: 3 }]
places: { goal: { at: [13.5, 2.5] } }
npcs:
  - { script: hiker.lua, name: thief, at: [2, 3] }
  - { script: hiker.lua, name: guard, at: [2, 3], tags: [keyholder] }
  - { script: porter.lua, at: [2, 3] }
  - { script: bat.lua, at: [2, 3] }
  - { script: ghost.lua, at: [2, 3] }
  - { script: eel.lua }`, "porter.lua", hikerWith(""), "bat.lua", bat, "ghost.lua", hikerWith("body = { terrain = { door = { blocked = false } } }"),
		"eel.lua", strings.Replace(eel, "grass", "ground", 1))
	k.runFor(5, "at(guard, goal) and at(porter, goal) and at(ghost, goal)", "in_state(thief, 'stuck') and in_state(bat, 'stuck')", "eel.y < 1 and eel.x < 4")
}

func TestOpaqueIsApartFromBlocked(t *testing.T) {
	const watcher = `return npc { senses = { range = 30 }, computed = { spots = "sees(mark)" }, brain = action "shoot" { go = "mark", within = 8, stay = true },
		body = { speed = "0 * time", terrain = { %s } } }`
	for _, c := range []struct {
		obstacle, terrain string
		sees, arrives     bool
	}{
		{"rect: [5, 0, 1, 5]", "", false, false},
		{"rect: [5, 0, 1, 5], opaque: false", "", true, true},
		{"rect: [5, 0, 1, 5], opaque: true, blocked: false", "", false, true},
		{"rect: [5, 0, 1, 5], open_to: me", "", false, true},
		{"rect: [2, 0, 1, 5]", "wall = { blocked = false }", true, true},
		{"rect: [2, 0, 2, 5], opaque: true, cost: 1", "", false, true},
		{"rect: [8, 0, 1, 5], opaque: true, cost: 1", "", false, true},
	} {
		k := newTrek(t, 1, "size: [15, 5]\nobstacles: [{ "+c.obstacle+` }]
npcs: [{ script: watcher.lua, name: me, at: [2.5, 2.5] }, { script: post.lua, name: mark, at: [8.5, 2.5] }]`,
			"watcher.lua", fmt.Sprintf(watcher, c.terrain), "post.lua", "return npc {}")
		k.runFor(0.1, fmt.Sprintf("me.spots == %v and (me.arrived and true or false) == %v or false and %q", c.sees, c.arrives, c.obstacle))
	}
}

// gateway has a wall with a gap of three cells, in which a gate stands.
const gateway = `size: [15, 7]
obstacles: [rect: [7, 0, 1, 2], rect: [7, 5, 1, 2]]
places: { goal: { at: [13.5, 3.5] } }
things: [{ script: gate.lua, name: door, at: [7.5, 3.5] }]
`

func TestAThingBlocksWhileItsConditionHolds(t *testing.T) {
	k := newTrek(t, 1, gateway+"params: { bolted: 1 }\nnpcs: [{ script: hiker.lua, name: me, at: [2, 3] }, { script: porter.lua, at: [2, 3] }]",
		"gate.lua", `return thing { size = { 1, 3 }, vars = { shut = true }, blocks = "shut and bolted > 0", open_to = "porter" }`, "porter.lua", hikerWith(""))
	door, me := k.World().Find("door"), k.World().Find("me")
	k.runFor(4, "at(porter, goal) and in_state(me, 'stuck')")
	steps := 0
	then := func(err error, open bool) {
		t.Helper()
		k.must(err)
		steps++
		condition := fmt.Sprintf("reachable(point(2, 3), goal) == %v and %d", open, steps)
		expect(t, k.Sim, condition)
		var file bytes.Buffer
		k.must(k.Save(&file))
		resumed, err := terrarium.Resume(&file, terrarium.Options{})
		k.must(err)
		k.must(resumed.Run(0.1))
		expect(t, resumed, condition)
		if k.runFor(0.1, condition); k.Hash() != resumed.Hash() {
			t.Errorf("after step %d, a save goes another way", steps)
		}
	}
	then(k.Set(door, "shut", expr.False), true)
	then(k.Set(door, "shut", expr.BoolOf(true)), false)
	then(k.SetParam("bolted", 0), true)
	then(k.SetParam("bolted", 1), false)
	then(k.MoveNPC(door, geom.V(10.5, 0.5)), true)
	then(k.MoveNPC(door, geom.V(7.5, 3.5)), false)
	then(k.PickUp(me, door), true)
	then(k.MoveNPC(me, geom.V(7.5, 3.5)), true)
	then(k.Drop(me, door), false)
	expect(t, k.Sim, "abs(me.x - 7.5) >= 0.89")
	second, err := k.Spawn("gate", geom.V(7.5, 3.5), nil)
	then(err, false)
	then(k.Remove(door), false)
	then(k.Remove(second), true)
}

func TestAThingThatBlocksCanBeSeenReachedAndBroken(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 9))
		shape := []string{"", "radius = 1.3,", "size = 1,", "size = { 1, 7 },", "size = { 6, 0.3 },", "size = 1, opaque = false,"}[r.IntN(6)]
		blocks := []string{"blocks = true,", "blocks = true,", "blocks = true,", "blocks = false,"}[r.IntN(4)]
		if shape == "size = 1, opaque = false," {
			blocks = "blocks = true,"
		}
		scene := fmt.Sprintf("size: [20, 20]\nseed: %d\nmap: { cell: %v }\nthings: [{ script: wall.lua, at: [%v, %v] }]\nnpcs: [{ script: raider.lua, count: %d }]",
			seed, []float64{1, 0.5, 2}[r.IntN(3)], 9+float64(r.IntN(8))/4, 9+2*r.Float64(), 1+r.IntN(3))
		raider := fmt.Sprintf(`return npc { senses = { range = 40, memory = %d }, body = { solid = %v, radius = %v },
			brain = loop { action "hit" { start = "sees(wall)", go = "wall", takes = 0.5, changes = { ["wall.health"] = "at(wall) and -1 or 0" } } } }`,
			r.IntN(2), r.IntN(2) == 0, []float64{0.2, 0.4, 0.9}[r.IntN(3)])
		k := newTrek(t, 1, scene, "wall.lua", `return thing { `+shape+blocks+` needs = { health = 3 }, dies = "health <= 0" }`, "raider.lua", raider)
		if k.runFor(8, "not wall"); t.Failed() {
			t.Fatalf("%s\n%s %s\n%s", scene, shape, blocks, raider)
		}
	}
}

func TestArrivalAtARectangleIsAtItsEdge(t *testing.T) {
	k := newTrek(t, 1, "size: [30, 30]\nthings: [{ script: bench.lua, name: goal, at: [15, 15] }]\nnpcs: [{ script: hiker.lua, name: me, at: [15, 11], values: { pace: 1 } }]",
		"bench.lua", "return thing { size = { 10, 1.2 } }")
	k.runFor(0.1, "not at(me, goal) and not at(goal, me)")
	k.runFor(5, "in_state(me, 'there') and at(me, goal) and at(goal, me) and me.y > 13.49 and me.y < 14.2")
	k.must(k.MoveNPC(1, geom.V(20.8, 15.99)))
	expect(t, k.Sim, "at(me, bench) and at(goal, hiker)")
}

func TestNobodyStartsInAThingThatBlocks(t *testing.T) {
	k := newTrek(t, 1, "size: [12, 12]\nthings: [{ script: rock.lua, at: [6, 6] }]\nnpcs: [{ script: post.lua, count: 50 }, { script: post.lua, at: [2.5, 6] }]",
		"rock.lua", "return thing { size = 8, blocks = true }", "post.lua", `return npc { computed = { inside = "max(abs(x - 6), abs(y - 6)) < 4 and 1 or 0" } }`)
	expect(t, k.Sim, "sum(post, 'inside') == 0")
}

func TestPaintingFromAScript(t *testing.T) {
	k := newTrek(t, 1, "size: [9, 1]\nplaces: { goal: { at: [8.5, 0.5], radius: 0.3 } }\nnpcs: [{ script: mason.lua, name: me, at: [4.3, 0.5] }]", "mason.lua", `return npc {
		brain = sequence { action "build" { enter = function(self) self:paint(self, "wall") self:paint({ -5, 0 }, "wall") end, takes = 1 },
			action "dig" { enter = function(self) self:paint({ 4.5, 0.5 }, "ground") end, stay = true } } }`)
	k.runFor(0.1, "me.x < 3.61 and not reachable(me, goal)", "point(4, 0).terrain == 'wall' and me.here.terrain == 'ground' and point(-5, 0).terrain == false")
	k.runFor(1, "reachable(me, goal)")
	k.must(k.PaintAt(geom.V(6, 0), "wall"))
	expect(t, k.Sim, "not reachable(me, goal)")
	if err := k.PaintAt(geom.V(6, 0), "wal"); err == nil || !strings.Contains(err.Error(), `did you mean "wall"?`) {
		t.Errorf("an unknown terrain gives %v", err)
	}
}

func TestAReloadFollowsTheGround(t *testing.T) {
	files := fstest.MapFS{
		"scene.yaml": {Data: []byte(moat + "npcs: [{ script: bat.lua, at: [5.5, 2.5], values: { pace: 0 } }]\nthings: [{ script: rock.lua, at: [1.5, 2.5] }]")},
		"hiker.lua":  {Data: []byte(hikerScript)}, "bat.lua": {Data: []byte(bat)}, "rock.lua": {Data: []byte(`return thing { blocks = "time > 0.2" }`)},
	}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
	must(t, err)
	must(t, sim.Run(0.5))
	before := sim.Hash()
	sim, err = sim.Reload()
	if must(t, err); sim.Hash() != before {
		t.Error("a reload without edits has changed the run")
	}
	files["bat.lua"].Data, files["rock.lua"].Data = []byte(hikerWith("")), []byte(`return thing { blocks = true, size = { 1, 5 } }`)
	sim, err = sim.Reload()
	must(t, err)
	expect(t, sim, "abs(bat.x - 5.5) > 1.8", "not reachable(point(0.5, 0.5), point(3, 1))")
}

func TestMistakesInGround(t *testing.T) {
	const door = "things: [{ script: door.lua }]\n"
	for _, c := range []struct{ scene, npc, thing, want string }{
		{npc: `body = { terrain = { watr = { cost = 2 } } }`, want: `me.lua:1: warning: this scene has no terrain "watr", so that entry does nothing; did you mean "water"?`},
		{npc: `body = { terrain = { grass = { blocked = true } } }`, want: `scene.yaml:11: warning: the start (1, 1) is on "grass", which is blocked for me`},
		{npc: `dies = "here.terrain == 'watre'"`, want: `me.lua:1: warning: this scene has no terrain "watre"; did you mean "water"?`},
		{npc: `dies = function(self) return self.here.terrain ~= "gras" end`, want: `this scene has no terrain "gras"; did you mean "grass"?`},
		{npc: `on_death = function(self) self:paint(self, "lava") end`, want: `this scene has no terrain "lava"; choose from grass, wall, water`},
		{npc: `body = { terrain = { water = false } }`, want: "me.lua:1: the terrain water must be a table such as"},
		{npc: `body = { terrain = { water = { cost = 0 } } }`, want: "me.lua:1: the cost of a terrain must be a plain number above 0"},
		{npc: `body = { terrain = { water = { blocked = "wet" } } }`, want: "me.lua:1: blocked must be true or false"},
		{npc: `body = { terrain = { water = { blockd = true } } }`, want: `me.lua:1: terrain has no field "blockd"; did you mean "blocked"?`},
		{scene: "obstacles: [{ rect: [1, 1, 1, 1], open_to: [mee] }]", want: `scene.yaml:12: open_to has "mee", which is no kind, tag or NPC of this scene; did you mean "me"?`},
		{scene: door, thing: `blocks = true, open_to = "colonist"`, want: `door.lua:1: open_to has "colonist"`},
		{scene: door, thing: `opaque = false`, want: "door.lua:1: opaque is for a thing that blocks"},
		{scene: door, thing: `blocks = true, radius = "time"`, want: "door.lua:1: the radius of a thing that blocks must be a plain number"},
	} {
		checked := lint.Scene(source.Of(fstest.MapFS{
			"scene.yaml": {Data: []byte(moat + "npcs: [{ script: me.lua, at: [1, 1] }]\n" + c.scene)},
			"me.lua":     {Data: []byte("return npc { " + c.npc + " }")}, "door.lua": {Data: []byte("return thing { " + c.thing + " }")},
		}), "scene.yaml", compile.Options{})
		if got := fmt.Sprint(checked.Problems); !strings.Contains(got, c.want) {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestGroundComesFromATiledMap(t *testing.T) {
	k := newTrek(t, 1, `map: { file: cave.tmx }
places: { goal: { at: [5.5, 0.5], radius: 0.3 } }
npcs: [{ script: hiker.lua, name: me, at: [0.5, 0.5] }, { script: eel.lua, at: [0.5, 0.5], tags: [keyholder] }]`,
		"eel.lua", hikerWith(`body = { terrain = { water = { blocked = false } } }, computed = { view = "sees(point(2.5, 0.5)) and not sees(point(4.5, 0.5))" }`),
		"cave.tmx", `<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1"><tile id="0" type="water"><properties>
<property name="blocked" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile></tileset>
<layer name="floor" width="6" height="1"><data encoding="csv">0,1,0,0,0,0</data></layer>
<objectgroup name="things"><object id="1" type="obstacle" x="32" y="0" width="16" height="16"><properties><property name="open_to" value="me, keyholder"/>
<property name="terrain" value="grate"/><property name="opaque" type="bool" value="false"/></properties></object>
<object id="2" type="smoke" x="48" y="0" width="16" height="16"><properties><property name="opaque" type="bool" value="true"/></properties></object></objectgroup></map>`)
	expect(t, k.Sim, "point(1.5, 0).terrain == 'water' and point(2.5, 0).terrain == 'grate'", "eel.view")
	k.runFor(3, "at(eel, goal) and in_state(me, 'stuck')")
}

func TestAGoSystemPaintsAndFindsAnNPCsGround(t *testing.T) {
	var found []bool
	system := func(w *ecs.World) error {
		found = append(found, w.GroundOf(1).HasWay(new(nav.Finder), nav.Query{From: geom.V(0.5, 0.5), To: geom.V(2.5, 0.5)}))
		return w.Paint(geom.V(1.5, 0.5), "water")
	}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{
		FS: fstest.MapFS{
			"scene.yaml": {Data: []byte(`{ map: { rows: [".#."], terrain: { "~": { name: water, blocked: true } } }, npcs: [{ script: duck.lua }] }`)},
			"duck.lua":   {Data: []byte("return npc { body = { terrain = { water = { blocked = false } } } }")},
		},
		Extensions: []terrarium.Extension{{Name: "flood", Systems: []ecs.AddedSystem{
			{Name: "flood", Phase: ecs.PhaseSettle, New: func(*ecs.World) ecs.System { return ecs.SystemFunc(system) }},
		}}},
	})
	must(t, err)
	if must(t, errors.Join(sim.Step(), sim.Step())); !slices.Equal(found, []bool{false, true}) {
		t.Errorf("before and after the flood, that the duck has a way is %v", found)
	}
}

func TestThingsThatBlockHaveALimit(t *testing.T) {
	_, err := terrarium.Load("scene.yaml", terrarium.Options{FS: fstest.MapFS{
		"scene.yaml": {Data: []byte("size: [2100, 2100]\nthings: [{ script: slab.lua, at: [9, 9] }]")}, "slab.lua": {Data: []byte("return thing { blocks = true, size = 1e6 }")},
	}})
	if want := "slab.lua:1: blocking with slab-1 passes the limit of 4194304 cells in all"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v\nwant %s", err, want)
	}
}
