package report_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
)

// These fuzz targets take their text all the way: through loading, a few ticks with explanations, and a save.

const (
	tight     = "limits: { npcs: 50, cells: 10000, instructions: 20000, memory: 1000000, messages: 1000, plan: 200, join: 1000, stored: 1000000 }\n"
	furnished = `size: [40, 30]
obstacles: [{ rect: [20, 5, 1, 10] }, { circle: [30, 20, 2], when: "time < 0.02" }]
routes: { lane: { points: [[1, 1], [9, 1], [9, 9]], loop: true } }` + pair
)

// files holds a scene, s.yaml, and what it names.
type files map[string]string

const pair = `
places: { well: { at: [30, 10], kind: water } }
npcs:
  - { script: a.lua, name: ann, at: [10, 10] }
  - { script: b.lua, name: bob, at: [13, 14] }
`

const bob = `return npc {
  needs = { health = 50 }, vars = { bag = { 1, 2 }, got = false },
  on = { hi = function(self, m) self.got = { m.name, m.sender, m.data, self.time * 60 } end },
}`

func (f files) load() (*terrarium.Sim, error) {
	folder := fstest.MapFS{}
	for name, text := range f {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return terrarium.Load("s.yaml", terrarium.Options{FS: folder, Workers: 1})
}

func survive(t *testing.T, scene files) {
	sim, err := scene.load()
	if err == nil {
		trace := report.NewTrace(io.Discard)
		sim.Listen(func(e ecs.Event) { trace.Write(core.Of(sim.World()), e) })
		for i := 0; i < 4 && err == nil; i++ {
			err = sim.Step()
		}
		if trace.Err != nil {
			t.Fatal(trace.Err)
		}
	}
	if err == nil {
		err = report.JSON(io.Discard, sim, false)
	}
	if err != nil {
		_, one := errors.AsType[*terrarium.Problem](err)
		_, several := errors.AsType[terrarium.Problems](err)
		if t.Log(err); !one && !several || strings.Contains(err.Error(), "fault in Go") {
			t.Fail()
		}
		return
	}
	snapshot, err := sim.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	if again, err := snapshot.Restore(); err != nil || again.Hash() != sim.Hash() {
		t.Fatalf("the run does not survive a save: %v", err)
	}
}

func withScript(fields string) files {
	return files{"s.yaml": tight + furnished, "b.lua": bob, "a.lua": "return npc { needs = { food = 70 }, " + fields + " }"}
}

func FuzzFuzzyRule(f *testing.F) {
	f.Add("if food is low then go")
	f.Add("if food is not low and (x is near or x is far) then stay")
	f.Add("if food is high or x is near then out is go")
	f.Fuzz(func(t *testing.T, rule string) {
		survive(t, withScript(fmt.Sprintf(`dies = "out < 0", computed = { out = fuzzy {
			inputs = { food = { low = ramp(80, 0), high = ramp(50, 100) }, x = { near = triangle(0, 10, 20), far = gaussian(40, 9) } },
			output = { go = 1, stay = 0 }, rules = { [==[%s]==] } } }`, rule)))
	})
}

func FuzzExpressionInAScene(f *testing.F) {
	for _, seed := range []string{
		"distance(well) < count(b, 9) and nearest(b).bag[1] or somewhere(water)", "sees(bob) and last_seen(b) or point(x, y)",
		"{ mean(b, 'health'), progress(lane), in_state(self, 'work'), free(water), target, sender, heard('hi') }",
		"reachable(bob, well) and bearing(lane) .. name or random(1, clamp(food, 0, 1e9)) ^ timer", "lane", "point(1e12, -1)", "1e12",
	} {
		for place := range 9 {
			f.Add(seed, uint8(place))
		}
	}
	places := strings.Split(`set = { v = X }|go = X|claim = X|face = X|go = "bob", within = X|speed = X, go = "well"|`+
		`rates = { food = X }|takes = X|steer = { arrive { X }, follow { "lane", offset = X }, flock { radius = X } }`, "|")
	f.Fuzz(func(t *testing.T, source string, place uint8) {
		survive(t, withScript(`vars = { v = false }, brain = action "work" { `+
			strings.ReplaceAll(places[int(place)%len(places)], "X", "[==["+source+" ]==]")+" }"))
	})
}

func FuzzNPC(f *testing.F) {
	for _, seed := range []string{
		`body = { radius = 2, solid = true, turn = 90 }, senses = { memory = 1, delay = 0.02 }, brain = machine { state "a" { go = "well", to("b", "timer > 0") }, state "b" { claim = "water", to("a") } }`,
		`vars = { n = 0 }, brain = plan { goal = "n > 1", depth = 3, action "a" { changes = { n = 1, ["bob.health"] = -1 }, cost = 2 } }`,
		`brain = goals { raise = { "food" }, depth = 2, action "a" { takes = 0, changes = { food = 1 } }, action "b" { go = "lane" } }`,
		`groups = { g = { "b", "water", where = "it.x > 1", by = "it.y" } }, brain = rules { rule "r" { each = { o = "g" }, every = 0, set = { food = "o.x" } } }`,
		`brain = parallel { loop { times = 2, selector { action "a" { when = "often(30)" }, best { action "b" { score = 1 } } } }, decide { "food > 1", yes = action "c" { steer = { hide "bob", avoid {}, wander {} } } } }`,
		`on = { hi = function(self, m) self:spawn("a", m.sender) self:die() end }, brain = action "a" { tick = function(self) self:send(self, "hi", { data = { self.well } }) self:say(1) end }`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, fields string) { survive(t, withScript(fields)) })
}

func FuzzWholeScene(f *testing.F) {
	f.Add(furnished)
	f.Add("edges: wrap\nrate: 2\nmap: { rows: ['..#', '.~.'], cell: 9, terrain: { '~': { cost: 0.1, speed: 2 } } }\nnpcs: [{ script: a.lua, count: 3, velocity: [1, 2] }]\nwatch: { n: a.x }")
	f.Add("edges: open\ngraph: { nodes: { p: [1, 1], q: [9, 9] }, links: [[p, q, 3]] }\nparams: { k: 1 }\nnpcs: [{ script: a.lua, in: p, heading: k, values: { food: 1 } }]")
	f.Fuzz(func(t *testing.T, scene string) {
		all := withScript(`body = { solid = true }, brain = action "roam" { go = "somewhere()", steer = { separation {} } }`)
		all["s.yaml"] = tight + scene
		survive(t, all)
	})
}
