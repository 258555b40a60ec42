package tests

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
)

// mixer writes random scenes that mix the features of the engine. Its kinds are called a, b and c.
type mixer struct {
	*rand.Rand
	actions int
	// ground is whether the scene has the ground values scent and grass, and with them a grid.
	ground bool
}

func (m *mixer) oneOf(choices ...string) string {
	for {
		if choice := choices[m.IntN(len(choices))]; m.ground || !strings.Contains(choice, "scent") && !strings.Contains(choice, "grass") {
			return choice
		}
	}
}

// maybe returns one of the choices, and most often nothing.
func (m *mixer) maybe(choices ...string) string {
	if m.IntN(3) > 0 {
		return ""
	}
	return m.oneOf(choices...)
}

// fill replaces each KIND with a kind.
func (m *mixer) fill(text string) string {
	for strings.Contains(text, "KIND") {
		text = strings.Replace(text, "KIND", m.oneOf("a", "b", "c"), 1)
	}
	return text
}

func (m *mixer) condition() string {
	if m.IntN(6) == 0 {
		return m.oneOf(
			`function(self) return self.food < self.level end`,
			`function(self) return self.here.terrain == "wall" end`,
			`function(self) local o = self:nearest("KIND") return o and o.food > self.food end`,
			`function(self) return self.mate and self.mate.mood > 2 end`,
			`function(self) return hungrier(self, self.KIND) end`,
			`function(self) local o = self.KIND return o and o:distance("well") < 12 end`,
			`function(self) local key = "fo" .. "od" local o = self.KIND return o and o[key] < 50 end`,
		)
	}
	return `"` + m.oneOf(
		"food < 50", "food > level or food < 10", "often(2)", "timer > 0.7", "sees(KIND)", "last_seen(KIND)", "distance(KIND) < 6", "heard('hey')",
		"KIND.food > food", "KIND.mood > 1", "KIND.x > x", "KIND.alert > 0", "mate.food < 60", "count(KIND, 8) > 1", "count(KIND) > 5", "free(seat)",
		"mean(KIND, 'food') > 50", "sum(KIND, 'alert') > 1", "count_in(KIND, 'rest') > 1", "in_state(KIND, 'rest')", "weak", "count(weak) > 1",
		"reachable(well)", "at(KIND)", "progress(beat) < 0.3", "KIND.heading > 90", "hour > 12", "wet > 3", "KIND.wet > wet",
		"carrying", "result", "KIND.coat.wet > coat.wet", "crate.amount > 2", "count(loot, 9) > 1", "sum(crate, 'amount') > 9", "tally % 2 < 1", "well.depth > 5", "sees(crate)", "KIND.carrying",
		"here.terrain == 'mud'", "reachable(crate)", "at(crate)",
		"here.scent > 0.01", "KIND.here.scent > here.scent", "well.grass < 2",
		"spot", "count(spot) > 9", "at(spot)", "free(point(x, y))", "clear(KIND)", "path_cost(well) < 14", "path_cost(KIND, crate) > 9", "touching_wall",
		"KIND.touching_wall", "mean(KIND, 'far') > 12", "mean(spot, 'x') > x", "food > 0 or sum(KIND, 'far') > 0",
	) + `"`
}

func (m *mixer) hook() string {
	return "function(self) " + m.oneOf(
		`self.mood = self.mood + 1`, `self.mate = self:nearest("KIND")`, `self:broadcast("hey", { within = 10, data = { self.x } })`,
		`self:send("KIND", "hey", { delay = 0.2 })`, `self:pick_up(self:nearest("loot"))`, `self:drop()`, `self:add("tally", 1)`, `self.well:add("depth", self.tally)`,
		`if self:count("crate") < 9 then self:spawn("crate", self, { owner = self }) end`, `if self.crate then self.crate:die() end`, `self:send("crate", "hey")`,
		`self:paint({ math.random(29), math.random(23) }, "wall")`, `self:paint("KIND", "ground")`,
		`self.here:add("scent", 9 - self.here.grass)`,
		fmt.Sprintf(`if self:count(%q) < 14 then self:spawn(%[1]q, self, { mood = 3 }) end`, m.fill("KIND")),
		`local o = self.KIND if o then o:add("food", -5) end`, `self:say("hm")`, `if self:often(1) then self:die() end`,
		`for _, o in ipairs(self:all("KIND")) do self.mood = (self.mood + o.food) % 7 end`, `table.insert(self.log, math.random(9)) self.log[4] = nil`,
		`if self.coat then self.coat.wet = self.coat.wet + 1 end`, `self:move(self:somewhere())`, `if self.crate then self.crate:move("spot") end`, `local o = self.KIND if o then o:move(self) end`,
		`self:broadcast("hey", { within = 20, muffle = 0.5 })`, `if self:count("dart") < 6 then self:spawn("dart", self, {}, { speed = 40 }) end`,
	) + " end"
}

func (m *mixer) fields() string {
	return m.oneOf("", `go = "well",`, `go = "KIND",`, `go = "somewhere()",`, `go = "weak", within = 2,`, `go = "beat",`,
		`go = "point(-3, 4)", or_near = true,`, `claim = "seat", go = "seat",`, `claim = "KIND",`,
		`claim = "crate", go = "crate", picks_up = "target",`, `drops = "carrying",`, `claim = "spot", go = "spot",`, `go = "spot",`,
		`claim = { first = "spot", second = "spot" }, go = "second",`,
		`claim = { spot = "seat", pal = "KIND" }, go = "pal",`) +
		m.maybe(`steer = { flock {} },`, `steer = { separation { "KIND" }, wander {} },`, `steer = { cohesion { radius = "3 + mood" }, avoid {} },`,
			`steer = { flee "KIND" },`, `steer = { formation "KIND" },`, `steer = { pursue "mate", avoid "KIND" },`, `steer = { follow "beat" },`,
			`steer = { climb { "scent", weight = "1 - mood" } },`, `steer = { hide "KIND" },`, `face = "KIND",`, `steer = { velocity "point(mood, -4)" },`) +
		m.oneOf("takes = 0.3,", "takes = 1,", `till = "often(2)",`) +
		m.maybe("rates = { food = 9 },", `rates = { ["here.scent"] = "food" },`, `rates = { food = "-level / 4" },`, `rates = { mood = "mean(KIND, 'alert')" },`) +
		m.maybe("changes = { food = 20 },", `changes = { ["KIND.food"] = -9 },`, `set = { mate = "nearest(KIND)" },`,
			`changes = { ["crate.amount"] = -2, tally = 1 },`) +
		m.maybe("spends = { food = 25 },", `spends = { ["here.grass"] = 2 },`, `spends = { ["KIND.food"] = "food / 2" },`, `say = { "oh", "ah" },`) +
		m.maybe(`perform = { "wave", at = "KIND" },`, `perform = "nod",`) +
		m.maybe("commit = true,", "cooldown = 0.5,", "timeout = 0.6,", "start = "+m.condition()+",") +
		m.maybe("enter = "+m.hook()+",", "exit = "+m.hook()+",", "tick = "+m.hook()+",")
}

func (m *mixer) action() string {
	m.actions++
	return fmt.Sprintf(`action "x%d" { score = "random(0, 9)", %s %s }`, m.actions, m.fields(), m.maybe("when = "+m.condition()+","))
}

func (m *mixer) node(depth int) string {
	if depth == 0 {
		return m.action()
	}
	switch m.IntN(5) {
	case 0:
		return "decide { " + m.condition() + ", yes = " + m.node(depth-1) + ", no = " + m.node(depth-1) + " }"
	case 1:
		return m.oneOf("best {", `goals { raise = "food",`, `plan { goal = "food > 80 or KIND.food < 30", depth = 3,`) + m.action() + ", " + m.action() + " }"
	case 2:
		return `parallel { loop { ` + m.node(depth-1) + ` }, rules { rule "r" { each = { o = "KIND" }, when = "distance(o) < 4", every = 0.5, changes = { ["o.mood"] = 1 } } } }`
	}
	return m.oneOf("sequence {", "sequence { history = true,", "selector {", "pick {", "loop {") + m.node(depth-1) + ", " + m.node(depth-1) + " }"
}

func (m *mixer) script() string {
	brain := `machine { state "rest" { ` + m.fields() + `to("busy", ` + m.condition() + `) }, state "busy" { to("rest", ` + m.condition() + `), ` +
		m.oneOf(m.fields(), "brain = "+m.node(1), "brain = "+m.node(2)) + " } }"
	return m.fill(`local function hungrier(me, other) return other and other.food < me.food end
return npc {
  params = { level = 40 }, vars = { mood = 0, mate = false, log = {} },
  needs = { food = { value = "random(20, 90)", rate = ` + m.oneOf("-4", `"-level / 9"`, `"-2 - mood % 3"`) + ` } },
  computed = { alert = "heard('hey') and 1 or 0", far = "min(path_cost(well), 99)" },
  groups = { weak = { "KIND", ` + m.oneOf(`where = "it.food < 60"`, `where = "sees(it)", by = "it.food"`, `"seat"`) + ` },
    spot = { around(` + m.oneOf(`"self", 2`, `"KIND", "1 + mood % 2"`) + `), ` +
		m.oneOf(`by = "path_cost(it)"`, `where = "not clear(it, well)"`, `"seat", by = "path_cost(it, well) + random(0, 2)"`) + ` } },
  body = { ` + m.maybe("solid = true,", `solid = "food > 40",`) + m.maybe("radius = 0.7,", `radius = "0.3 + food / 400",`) + m.maybe("turn = 200,", `priority = "mood",`) +
		m.maybe("terrain = { wall = { blocked = false, cost = 2 } },", "terrain = { mud = { blocked = true }, ground = { speed = 2 } },") + ` },
  senses = { ` + m.maybe("memory = 1,") + m.maybe("delay = 0.2,") + m.maybe("angle = 140,", `range = "8 + mean(KIND, 'alert')",`) + ` },` +
		m.maybe(`dies = "food <= 0",`, `dies = "count(KIND, 1) > 2",`) + m.oneOf("", "", "think = 0.1,", `think = "food / 200",`) + m.maybe(`components = { coat = {} },`) +
		m.maybe("on_death = "+m.hook()+",") +
		m.maybe(`on = { hey = function(self, message) self.mate, self.log = message.sender, { message.at } end },`, `on = { hey = `+strings.ReplaceAll(m.hook(), `"hey"`, `"echo"`)+` },`) + `
  brain = ` + brain + `,
}`)
}

func (m *mixer) thing() string {
	return m.fill(`return thing { vars = { owner = "nearest(KIND)" }, needs = { amount = { value = 3, ` + m.maybe("rate = -1", `max = "level / 20"`) + ` } },` +
		m.oneOf("", `dies = "amount <= 0",`, `dies = "not owner",`, `dies = "amount < level / 30",`, `dies = "count(KIND, 1) > 0",`) + m.maybe(`tags = { "loot" },`) +
		m.maybe(`blocks = true, size = { 1, 3 },`, `blocks = "amount > level / 30", open_to = "KIND",`, `blocks = "count(KIND, 3) == 0", opaque = false, terrain = "mud",`, "size = 2,") +
		m.maybe(`on = { hey = function(self, message) self.amount = self.amount - 1 self.owner = message.sender end },`) +
		m.maybe(`on_death = function(self) self:broadcast("hey", { within = 6 }) self:add("tally", 1) end,`) + " }")
}

func (m *mixer) files() fstest.MapFS {
	scene := "size: [30, 24]\nrate: 20\nday: 4\nedges: " + m.oneOf("wall", "wall", "wrap") + `
places: { well: { at: [25, 5], radius: 2, values: { depth: 1 } }, stool: { at: [5, 20], kind: seat }, bench: { at: [20, 20], kind: seat, capacity: 2 } }
shared: { tally: 0 }
things: [{ script: crate.lua, count: 4 }, { script: crate.lua, count: 3, tags: [loot] }]
routes: { beat: { points: [[3, 3], [10, 3], [10, 10]], loop: true } }
` + m.oneOf("", "obstacles: [{ rect: [15, 0, 1, 10] }, { rect: [15, 10, 1, 5], when: 'time % 2 < 1', open_to: b }, "+
		"{ circle: [6, 14, 2], cost: 4, terrain: mud, opaque: true }]\n") +
		m.oneOf("", "limits: { path_work: 3000 }\n") + "npcs:\n"
	if m.ground {
		scene = "ground: { grass: { value: 2, max: level / 20, rate: 1 }, scent: { " + m.oneOf("", "spread: 0.8", "spread: level / 99, decay: 0.5") + " } }\n" + scene
	}
	files := fstest.MapFS{"crate.lua": {Data: []byte(m.thing())}}
	files["dart.lua"] = &fstest.MapFile{Data: []byte(`return npc { body = { force = 0 }, dies = "touching_wall and often(9)" }`)}
	for _, kind := range []string{"a", "b", "c"} {
		scene += fmt.Sprintf("  - { script: %s.lua, count: %d }\n", kind, 2+m.IntN(7))
		files[kind+".lua"] = &fstest.MapFile{Data: []byte(m.script())}
	}
	files["scene.yaml"] = &fstest.MapFile{Data: []byte(scene + "  - { script: dart.lua, count: 0 }\n")}
	return files
}

type coat struct{ Wet float64 }

// drizzle wets coats, hands them out and takes them away, and gives a command now and then.
var drizzle = terrarium.Extension{
	Name: "drizzle", Components: []ecs.Data{{Name: "coat", Start: coat{}}},
	Systems: []ecs.AddedSystem{{Name: "drizzle", Phase: ecs.PhaseSettle, New: func(w *ecs.World) ecs.System {
		coats := ark.NewMap[coat](w.Ark)
		return ecs.SystemFunc(func(w *ecs.World) error {
			members := w.Kinds[w.Tick%3].Members()
			if len(members) == 0 {
				return nil
			}
			id := members[int(w.Tick)%len(members)]
			if t, row := w.Locate(id); !coats.Has(t.Entity[row]) {
				coats.Add(t.Entity[row], &coat{Wet: float64(w.Tick % 7)})
			} else if w.Tick%2 == 0 {
				coats.Remove(t.Entity[row])
			}
			if w.Tick%20 == 0 {
				return errors.Join(w.Kill(id, "soaked"), w.Spawn("a", geom.V(4, 4), nil))
			}
			return w.Add(id, "food", -1)
		})
	}}},
}

const mixedTicks = 80

// mixedRun is one way to run a scene.
type mixedRun struct {
	workers       int
	tuning        state.Tuning
	listen, track bool
	ticks         int  // if not mixedTicks
	saveAt        int  // the tick after which it is saved and resumed, or 0
	rollback      bool // whether it digresses now and then, and rolls back
	onError       func(*terrarium.ScriptError) terrarium.Recovery
}

func (r mixedRun) hash(files fs.FS) (string, error) {
	options := terrarium.Options{FS: files, Workers: r.workers, Extensions: []terrarium.Extension{drizzle}, Performs: []string{"wave"}, Track: r.track, OnError: r.onError}
	dice, buffers := rand.New(rand.NewPCG(1, 2)), new([2]terrarium.Snapshot)
	sim, err := terrarium.Load("scene.yaml", options)
	if err == nil && r.listen {
		sim.Listen(func(ecs.Event) {})
	}
	for err == nil && sim.Tick() < cmp.Or(r.ticks, mixedTicks) {
		*ark.GetResource[state.Tuning](sim.World().Ark) = r.tuning
		if err = sim.Step(); err == nil && sim.Tick() == mixedTicks/2 {
			err = sim.SetParam("level", 70)
		}
		if err == nil {
			err = playMixed(sim)
		}
		if err == nil && r.rollback && dice.IntN(8) == 0 {
			err = digress(sim, dice, buffers)
		}
		if err == nil && sim.Tick() == r.saveAt {
			var file bytes.Buffer
			if err = sim.Save(&file); err == nil {
				sim, err = terrarium.Resume(&file, options)
			}
		}
	}
	if err != nil {
		return "", err
	}
	return sim.Hash(), nil
}

// playMixed is a game that answers requests after a few ticks, and moves one NPC itself.
func playMixed(sim *terrarium.Sim) (err error) {
	for _, r := range sim.AppendRequests(nil) {
		if !r.GivenUp && r.Age == r.Number%9 {
			err = cmp.Or(err, sim.Answer(r.Number, r.Number%4 > 0, r.Values))
		}
	}
	if b, alive := sim.Body(2); alive {
		err = cmp.Or(err, sim.SetBody(b.ID, b.Position.Add(b.Wanted.Scale(0.04)), terrarium.Motion{Velocity: b.Wanted}))
	}
	return err
}

var mixedSeeds = flag.Uint64("mixed", 48, "how many random scenes TestRandomScenesHaveOneHash runs")

func mixedScenes() uint64 {
	if testing.Short() {
		return *mixedSeeds / 6
	}
	return *mixedSeeds
}

func TestRandomScenesHaveOneHash(t *testing.T) {
	t.Parallel()
	for seed := range mixedScenes() {
		m := &mixer{Rand: rand.New(rand.NewPCG(seed, 12)), ground: seed%2 == 1}
		files := m.files()
		var onError func(*terrarium.ScriptError) terrarium.Recovery
		if seed%3 == 2 {
			m.breakScripts(files)
			onError = recoverByTurns
		}
		var first string
		for i, run := range []mixedRun{
			{workers: 1},
			{workers: 3, tuning: state.Tuning{FinestGrain: true}, track: true},
			{workers: 1, tuning: state.Tuning{NoShortcuts: true}},
			{workers: 2, tuning: state.Tuning{FinestGrain: true, NoShortcuts: m.IntN(2) == 0}, saveAt: 1 + m.IntN(mixedTicks-1)},
			{workers: 1, listen: true},
			{workers: 2, tuning: state.Tuning{FinestGrain: m.IntN(2) == 0}, rollback: true},
		} {
			run.onError = onError
			hash, err := run.hash(files)
			if i == 0 {
				first = hash
			}
			if err != nil || hash != first {
				t.Errorf("seed %d, %+v: the hash is %s, and was %s; %v", seed, run, hash, first, err)
				for _, name := range slices.Sorted(maps.Keys(files)) {
					t.Logf("%s:\n%s", name, files[name].Data)
				}
				return
			}
		}
	}
}

// A sum that is first asked for in the sense phase must not be kept for the phases after it, on any worker.
func TestASumIsNotKeptAcrossSystems(t *testing.T) {
	files := fstest.MapFS{
		"scene.yaml": {Data: []byte("npcs: [{ script: crier.lua }, { script: v.lua, count: 9 }]")},
		"crier.lua": {Data: []byte(`return npc { senses = { range = "10 + mean(v, 'alert')", memory = 1 },
			brain = action "cry" { tick = function(self) self:broadcast("x") end } }`)},
		"v.lua": {Data: []byte(`return npc { vars = { n = 0 }, computed = { alert = "heard('x') and 1 or 0" },
			brain = action "count" { rates = { n = "60 * mean(v, 'alert')" } } }`)},
	}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 3})
	must(t, err)
	ark.GetResource[state.Tuning](sim.World().Ark).FinestGrain = true
	must(t, sim.Run(0.5))
	expect(t, sim, "sum(v, 'n') == 9 * 29")
}
