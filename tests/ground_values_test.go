package tests

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
)

const scent = "ground: { scent: {} }"

func TestGroundValues(t *testing.T) {
	tellTales(t, []tale{
		{name: "here is a point", hero: `vars = { start = "here" }`, friend: "vars = {}", holds: []string{"0: start == point(10, 10) and pal.here.x == 14 and shop.here == point(30, 10)"}},
		{name: "a var hides here", hero: `vars = { here = 3 }`, holds: []string{"0: here == 3"}},
		{name: "starts at its value", scene: "ground: { a: 7, b: { value: 3 }, c: }", hero: `vars = { n = "here.a" }`,
			holds: []string{"0: n == 7 and point(3, 4).b == 3 and shop.c == 0 and point(-1, 4).a == 0"}},
		{name: "grows to its max", scene: "ground: { grass: { rate: 2, max: 3 } }", holds: []string{"10: abs(here.grass - 2) < 1e-9", "20: here.grass == 3"}},
		{name: "loses a share in a second", scene: "ground: { scent: { value: 50, decay: 0.2 } }", holds: []string{"10: abs(here.scent - 40) < 1e-9"}},
		{name: "follows params and the scene", scene: "params: { top: 4 }\nground: { heat: { value: top / 2, max: top, rate: 'time > 1.05 and 10 or 0' } }",
			holds: []string{"10: here.heat == 2", "11: here.heat == 3", "20: here.heat == 4"}},
		{name: "is set, within its bounds", scene: scent, hero: `brain = action "a" { set = { ["here.scent"] = 500 } }`, holds: []string{"1: here.scent == 100 and point(11, 10).scent == 0"}},
		{name: "has rates and changes", scene: scent, friend: "vars = {}",
			hero:  once(`action "a" { takes = 1, rates = { ["here.scent"] = 5 }, changes = { ["pal.here.scent"] = 2, ["shop.scent"] = 3 } }`),
			holds: []string{"20: abs(here.scent - 5) < 1e-9 and pal.here.scent == 2 and point(30, 10).scent == 3"}},
		{name: "is read as the tick began", scene: scent, hero: `vars = { seen = -1 }, ` + does(`self.here:add("scent", 5) self.here:add("scent", 1) self.seen = self.here.scent`),
			friend: `vars = { seen = -1 }, ` + does(`self.seen = self.me.here.scent self:point(1, 1):set("scent", 9)`),
			holds:  []string{"1: seen == 0 and pal.seen == 0 and here.scent == 6 and point(1.5, 1.5).scent == 9"}},
		{name: "is spent by one of two", scene: "ground: { grass: 1 }", cast: "[{ script: hero.lua, name: me, at: home }, { script: hero.lua, name: pal, at: [10.5, 10.5] }]",
			hero: `vars = { fed = 0 }, brain = loop { action "a" { spends = { ["here.grass"] = 1 }, changes = { fed = 1 } } }`, holds: []string{"9: fed == 1 and pal.fed == 0 and here.grass == 0"}},
		{name: "is foreseen by a plan", scene: scent,
			hero:  `brain = plan { goal = "shop.scent > 0", action "mark" { go = "shop", changes = { ["shop.scent"] = 1 } }, action "nap" { takes = 1 } }`,
			holds: []string{"2: state == 'mark' and shop.scent == 0", "90: shop.scent == 1"}},
		{name: "ranks a group", scene: scent, hero: `groups = { best = { "seat", by = "-it.scent" } }, ` + does(`self.bench:add("scent", 1)`), holds: []string{"0: best == stool", "1: best == bench"}},
		{name: "ranks the points around", scene: scent, hero: `groups = { best = { around("self", 4), by = "-it.scent" } }, ` + does(`self:point(12, 11):add("scent", 1)`),
			holds: []string{"1: best == point(12.5, 11.5) and best.scent == 1"}},
		{name: "kills a thing", scene: scent + "\n" + oneCrate, files: crate(`dies = "here.scent > 0"`), hero: does(`self.box.here:add("scent", 1)`), holds: []string{"0: box", "2: not box"}},
		{name: "stops at a wall", scene: taleWall + "\nground: { scent: { spread: 1 } }", hero: does(`self:point(19, 10):set("scent", 50)`),
			holds: []string{"50: point(15, 10).scent > 0 and point(20, 10).scent == 0 and point(22, 10).scent == 0"}},
		{name: "crosses a seam", scene: "edges: wrap\nground: { scent: { spread: 1 } }", hero: does(`self:point(100.5, 10):set("scent", 50)`),
			holds: []string{"5: point(99, 10).scent > 0 and point(99, 10).scent == point(1, 10).scent"}},
		{name: "is in reasons", scene: "ground: { scent: 7 }", hero: `brain = machine { state "a" { to("b", "here.scent > 5") }, state "b" {} }`, ticks: 3, whys: []string{"2+b: here.scent (7) > 5"}},

		{name: "is climbed round a wall", scene: "obstacles: [{ rect: [12, 7, 1, 7] }]\nground: { scent: { spread: 1, decay: 0.1 } }",
			hero: `brain = action "a" { steer = climb "scent" }`, friend: `brain = action "a" { rates = { ["here.scent"] = 50 } }`, holds: []string{"100: distance(pal) < 1.5 and speed == 0"}},
		{name: "or fled", scene: "ground: { scent: { spread: 1 } }", hero: `brain = action "a" { steer = climb { "scent", weight = -1 } }`,
			friend: `brain = action "a" { rates = { ["here.scent"] = 50 } }`, holds: []string{"30: x < 7"}},
		{name: "and left alone where it is flat", scene: "ground: { scent: 5 }", hero: `brain = action "a" { steer = climb "scent" }`, holds: []string{"9: here == point(10, 10)"}},

		{name: "misspelled", scene: scent, hero: `dies = "here.sent > 1"`, fails: `hero.lua:1: here has no value "sent"; did you mean "scent"?`},
		{name: "misspelled of another", scene: scent, hero: `dies = "me.here.sent > 1"`, fails: `hero.lua:1: me.here has no value "sent"; did you mean "scent"?`},
		{name: "misspelled in a key", scene: scent, hero: `brain = action "a" { set = { ["here.sent"] = 1 } }`, fails: `hero.lua:1: this scene has no ground value "sent"; did you mean "scent"?`},
		{name: "misspelled in a function", scene: scent, hero: does(`self.here:add("sent", 1)`), ticks: 1,
			fails: `hero.lua:1: this scene has no ground value "sent"; did you mean "scent"? (NPC me, state a, tick 1)`},
		{name: "misspelled in climb", scene: scent, hero: `brain = action "a" { steer = climb "sent" }`, fails: `hero.lua:1: this scene has no ground value "sent"; did you mean "scent"?`},
		{name: "without here", scene: scent, hero: `dies = "me.scent > 1"`, fails: `hero.lua:1: me has no value "scent"; it is a ground value, so write me.here.scent`},
		{name: "holds only numbers", scene: scent, hero: does(`self.here:set("scent", true)`), ticks: 1,
			fails: `hero.lua:1: scent is a ground value and holds only numbers, not true (NPC me, state a, tick 1)`},
		{name: "takes shares", scene: "ground: { scent: { decay: 2 } }", fails: `scene.yaml:9: decay is a share, so it must be from 0 to 1, not 2`},
		{name: "has fixed bounds", scene: "ground: { scent: { max: time } }", fails: `scene.yaml:9: the max of a ground value may read only params, and time reads more`},
		{name: "has a name of its own", scene: "ground: { x: 1 }", fails: `scene.yaml:9: x means something else on a point or a place; give this ground value another name`},
		{name: "has a limit", scene: "ground: { a: 1, b: 1 }\nlimits: { ground_values: 1 }", fails: `scene.yaml:9: with b the scene has 2 ground values, but limits.ground_values is 1`},
		{name: "and one on cells", scene: scent + "\nmap: { cell: 0.01 }\nlimits: { cells: 100 }",
			fails: `scene.yaml:9: with scent the ground values take 100000000 cells, 10000 by 10000 each, but limits.ground_cells is 16777216; use fewer values or fewer cells`},
	})
}

func groundScene(text string) fstest.MapFS { return fstest.MapFS{"scene.yaml": {Data: []byte(text)}} }

// At any rate of ticks the amount stays, and after t seconds its mean squared distance is spread * t cells.
func TestSpreadingIsTheSameAtAnyRate(t *testing.T) {
	for _, rate := range []int{1, 2, 7, 60, 1000} {
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: groundScene(fmt.Sprintf("size: [41, 41]\nrate: %d\nground: { gas: { spread: 0.9 } }", rate))})
		must(t, err)
		middle := geom.V(20.5, 20.5)
		must(t, sim.SetGroundValue("gas", middle, 100))
		must(t, sim.Run(3))
		var total, moment, highest float64
		for cell := range 41 * 41 {
			at := sim.World().Grid.Center(cell%41, cell/41)
			v, err := sim.GroundValue("gas", at)
			must(t, err)
			total, moment, highest = total+v, moment+v*at.Sub(middle).Len2(), max(highest, v)
		}
		if v, _ := sim.GroundValue("gas", middle); math.Abs(total-100) > 1e-9 || math.Abs(moment/100-2.7) > 1e-6 || v != highest {
			t.Errorf("at rate %d the total is %v, the mean squared distance %v, and the middle has %v where the highest has %v", rate, total, moment/100, v, highest)
		}
	}
}

func TestGroundValuesFromGo(t *testing.T) {
	at := geom.V(2, 2)
	double := terrarium.Extension{Name: "double", Systems: []ecs.AddedSystem{{Name: "double", Phase: ecs.PhaseThink, New: func(*ecs.World) ecs.System {
		return ecs.SystemFunc(func(w *ecs.World) error {
			v, err := w.GroundValue("scent", at)
			if err != nil {
				return err
			}
			return w.AddGroundValue("scent", at, v)
		})
	}}}}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: groundScene("rate: 1\n" + scent), Extensions: []terrarium.Extension{double}})
	must(t, err)
	must(t, sim.Record())
	must(t, sim.AddGroundValue("scent", at, 3))
	must(t, sim.Run(2))
	expect(t, sim, "point(2, 2).scent == 12")
	for _, err := range []error{sim.SetGroundValue("sent", at, 1), sim.SetGroundValue("scent", at, math.NaN()), sim.AddGroundValue("scent", geom.V(math.NaN(), 0), 1)} {
		if err == nil {
			t.Error("a wrong command was taken")
		}
	}
	if len(sim.Inputs()) != 1 {
		t.Errorf("there are %d inputs, not 1", len(sim.Inputs()))
	}
}

func TestAReloadKeepsTheCellsThatHaveChanged(t *testing.T) {
	files := groundScene("size: [9, 9]\nground: { gone: 1, scent: 2 }")
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
	must(t, err)
	must(t, sim.SetGroundValue("scent", geom.V(1, 1), 9))
	must(t, sim.SetGroundValue("scent", geom.V(5, 5), 90))
	files["scene.yaml"].Data = []byte("size: [12, 9]\nground: { scent: { value: 3, max: 50 }, added: 4 }")
	sim, err = sim.Reload()
	must(t, err)
	expect(t, sim, "point(1, 1).scent == 9", "point(5, 5).scent == 50", "point(2, 2).scent == 3", "point(11, 2).scent == 3", "point(1, 1).added == 4")
}

func TestAMapsObjectsGiveCellsTheirStartingValues(t *testing.T) {
	object := func(attributes, scent, shape string) string {
		return `<object ` + attributes + `><properties><property name="scent" value="` + scent + `"/></properties>` + shape + "</object>\n"
	}
	tiled := func(first string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="16"><objectgroup>` + "\n" +
			object(`x="-16" y="0" width="80" height="32"`, first, "") +
			object(`x="48" y="16" width="32" height="32" class="place" name="bog"`, "500", "") +
			object(`x="130" y="130"`, "3", "<point/>") +
			object(`x="0" y="96"`, "4", `<polygon points="0,0 60,0 0,60"/>`) +
			object(`x="900" y="0" width="16" height="16"`, "9", "") + "</objectgroup></map>")}
	}
	files := groundScene("map: { file: m.tmx, walls: [] }\nground: { scent: 1, other: 2 }")
	files["m.tmx"] = tiled("7")
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
	must(t, err)
	expect(t, sim, "point(0, 0).scent == 7", "point(3.9, 0).scent == 7", "point(4, 0).scent == 1", "point(0, 2).scent == 1", "point(0, 0).other == 2",
		"point(3, 1).scent == 100", "bog.scent == 100", "point(8, 8).scent == 3", "point(1, 7).scent == 4", "point(3, 9).scent == 1", "point(9, 0).scent == 1")

	must(t, sim.SetGroundValue("scent", geom.V(1, 1), 1))
	files["m.tmx"] = tiled("8")
	sim, err = sim.Reload()
	must(t, err)
	expect(t, sim, "point(0, 0).scent == 8", "point(1, 1).scent == 1")

	files["m.tmx"] = tiled("strong")
	if _, err = sim.Reload(); !strings.Contains(fmt.Sprint(err), `m.tmx:2: the ground value "scent" must be a number`) {
		t.Errorf("got %v", err)
	}
}

func TestLayingAndClimbingAllocateNothing(t *testing.T) {
	files := groundScene("size: [20, 20]\nground: { scent: { spread: 0.3, decay: 0.1 } }\nnpcs: [{ script: a.lua, count: 5 }]")
	files["a.lua"] = &fstest.MapFile{Data: []byte(`return npc { brain = action "a" { steer = climb "scent", rates = { ["here.scent"] = "9 - here.scent" } } }`)}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 1})
	must(t, err)
	must(t, sim.Run(1))
	if n := alloctest.Count(50, func() { _ = sim.Step() }); n != 0 {
		t.Errorf("50 ticks allocate %v times", n)
	}
}
