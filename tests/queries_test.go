package tests

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
)

// filter returns a random condition on the candidate that has that name.
func (m *mixer) filter(it string, depth int) string {
	if depth > 0 && m.IntN(3) > 0 {
		return fmt.Sprintf(m.oneOf("%s and %s", "%s and %s", "%s and %s", "(%s or %s)", "not (%s and %s)", "not (%s or %s)", "not (not (%s) or not (%s))"),
			m.filter(it, depth-1), m.filter(it, depth-1))
	}
	if m.IntN(3) == 0 {
		return strings.ReplaceAll(m.bound(), "IT", it)
	}
	return strings.ReplaceAll(m.oneOf(
		"sees(IT)", "sees(IT)", "at(IT)", "distance(IT) < 6", "scope >= distance(self, IT)", "not (distance(IT) > food / 9)", "distance(IT) > 3", "distance(IT, well) < 12",
		"IT.team ~= team", "team == IT.team", "IT.food < 50", "IT.food < food", "IT.weak", "IT.x > 14", "IT.mood < level / 20", "IT ~= self", "IT.mate == self",
		"IT.mate.food > 40", "IT.foe", "weak", "team == 1", "mood < 3", "time % 1 < 0.6", "often(12)", "free(IT)", "IT.food > mean(a, 'food')", "distance(IT, b) < 5",
		"count(a, 4) > 0", "reachable(IT)", "path_cost(IT) < 9", "IT.team ~= boss.team", "IT.food < boss.food",
		"sees(IT) == true", "not heard('hi')", "IT.far > 5", "far > 5",
	), "IT", it)
}

// bound returns a random comparison of the distance to IT, spelled in some way, with a number.
func (m *mixer) bound() string {
	number := func() string {
		return m.oneOf("6", "2", "0", "-3", "0.5", "25", "scope", "scope * 2", "far", "kit.range", "mood - 2", "(weak and 3 or 8)", "random(1, 9)", "distance(well)", "count(foe)")
	}
	distance := m.oneOf("distance(IT)", "distance(IT)", "distance(IT.here, here)", "abs(IT.x - x) + abs(self.y - IT.y)", "(IT.x - x) ^ 2 + (y - IT.y) * (y - IT.y)", "abs(IT.y - y)", "IT.x - x")
	for range m.IntN(4) {
		shape := m.oneOf("(D) + N", "N + (D)", "(D) - N", "N - (D)", "(D) * N", "N * (D)", "(D) / N", "N / (D)", "-(D)", "(D) ^ 2", "(D) * (D)", "sqrt(D)", "abs(D)", "floor(D)", "ceil(D)", "(D) + abs(IT.x - x)")
		distance = strings.NewReplacer("D", distance, "N", "("+number()+")").Replace(shape)
	}
	return strings.NewReplacer("D", distance, "N", number()).Replace(m.oneOf("D < N", "D <= N", "N > D", "N < D", "D >= N", "not (D > N)", "not (N >= D)", "(D < N and abs(IT.x - x) < 4)"))
}

// asker returns a script that asks about a random group in every way, and changes what the group reads between its questions.
func (m *mixer) asker() string {
	by := m.oneOf("", "", `by = "it.food or 0"`, `by = "distance(it)"`, `by = "-it.x * team"`, `by = "it.y + distance(it)"`)
	return m.fill(`return npc {
  params = { level = 40 }, needs = { food = { value = "random(20, 90)", rate = -9 } },
  vars = { team = "id % 2", mood = 0, scope = "3 + id % 5", mate = false, other = false, sum = 0, kit = { range = 7 } },
  computed = { weak = "food < 45", far = function(self) return self.scope + self.mood end },
  body = { ` + m.maybe("radius = 1.2") + ` }, senses = { ` + m.maybe("delay = 0.1,") + m.maybe("angle = 200,") + m.maybe(`range = "3 + mood"`) + ` },
  groups = {
    foe = { "KIND", where = ` + m.oneOf(`"it.team ~= team and distance(it) < 9"`, `function(self, it) return it.team ~= self.team and self:distance(it) < 9 end`) + ` },
    some = { ` + m.oneOf(`"KIND"`, `"a", "b"`, `"KIND", "seat"`, `"seat"`, `"crate"`, `"red"`, `"foe"`, `"foe", "crate"`) + `, where = "` + m.filter("it", 2) + `", ` + by + ` },
  },
  brain = parallel {
    action "ask" { steer = { wander {}, seek "some" }, tick = function(self)
      local first = self.some
      self.mood, self.food = (self.mood + 1) % 6, self.food + math.random(-5, 5)
      if self:often(2) then self.team = 1 - self.team end
      if self:often(3) then self:broadcast("hi", { within = 4 }) end
      self.mate, self.other = first and first.id and first, self.some
      local n = self:count("some") + 3 * self:count("some", 5) + (self:at("some") and 7 or 0) + (self:sees("some") and 11 or 0) + math.min(self:distance("well", "some"), 99)
      for i, member in ipairs(self:all("some")) do n = n + i * member.x end
      self.sum = self.sum + n
    end },
    rules { rule "r" { each = { o = "KIND", p = "foe" }, when = "` + m.filter("o", 1) + " and " + m.filter("p", 0) + `", every = 0.2, changes = { ["o.sum"] = "p.id" } } },
  },
}`)
}

func TestPlannedQueriesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range *mixedSeeds / 2 { // with -short too, so that the race detector sees them all
		m := &mixer{Rand: rand.New(rand.NewPCG(seed, 17))}
		files := m.files()
		scene, _, _ := strings.Cut(string(files["scene.yaml"].Data), "npcs:")
		scene = strings.ReplaceAll(scene, "kind: seat", "kind: seat, values: { team: 1, food: 30, mood: 0, mate: false, weak: false, far: 9, foe: false, id: false }")
		files["scene.yaml"].Data = []byte(scene + `npcs: [{ script: a.lua, name: boss }, { script: a.lua, count: 9 }, { script: a.lua, count: 4, tags: [red] },
  { script: b.lua, count: 6 }, { script: c.lua, count: 2 }]`)
		files["crate.lua"].Data = []byte(`return thing { needs = { food = "random(0, 99)" }, vars = { team = 0, mood = 1, mate = false, weak = true, far = 2, foe = false } }`)
		for _, kind := range []string{"a", "b", "c"} {
			files[kind+".lua"].Data = []byte(m.asker())
		}
		const ticks = 16
		want, err := mixedRun{workers: 1, ticks: ticks, tuning: state.Tuning{NoShortcuts: true}}.hash(files)
		for _, run := range []mixedRun{{workers: 1, ticks: ticks}, {workers: 2, ticks: ticks, tuning: state.Tuning{FinestGrain: true}}} {
			if got, err2 := run.hash(files); err != nil || got != want {
				t.Fatalf("seed %d, %+v: the hash is %s, and by brute force %s; %v, %v\n%s\n%s\n%s", seed, run, got, want, err, err2,
					files["a.lua"].Data, files["b.lua"].Data, files["c.lua"].Data)
			}
		}
	}
}

func TestSolvedBoundsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range *mixedSeeds / 2 {
		m := &mixer{Rand: rand.New(rand.NewPCG(seed, 18))}
		var groups, counts, vars string
		for i := range 20 {
			groups += fmt.Sprintf("g%d = { 'a', 'well', where = %q },\n", i, strings.ReplaceAll(m.bound(), "IT", "it"))
			counts, vars = counts+fmt.Sprintf("n%d = 'count(g%[1]d)', ", i), vars+fmt.Sprintf("n%d = 0, ", i)
		}
		// On whole numbers many candidates are exactly at a bound.
		scene := "size: [24, 24]\nedges: " + m.oneOf("wall", "wrap") + "\nplaces: { well: { at: [9, 9] } }\nnpcs:\n"
		for range 30 {
			scene += fmt.Sprintf("  - { script: a.lua, at: [%d, %d] }\n", 1+m.IntN(22), 1+m.IntN(22))
		}
		script := `return npc { vars = { ` + vars + `mood = "id % 6", scope = "3 + id % 5", kit = { range = 7 } }, computed = { weak = "mood < 2", far = "scope + mood" },
			groups = { foe = { "a", where = "distance(it) < 4" }, ` + groups + ` }, brain = action "a" { set = { ` + counts + ` } } }`
		files := fstest.MapFS{"scene.yaml": {Data: []byte(scene)}, "a.lua": {Data: []byte(script)}}
		var found [2][]terrarium.NPC
		for i := range found {
			sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
			must(t, err)
			ark.GetResource[state.Tuning](sim.World().Ark).NoShortcuts = i == 1
			must(t, sim.Step())
			found[i] = slices.Collect(sim.NPCs())
		}
		for i, npc := range found[0] {
			for name, got := range npc.Values {
				if want := found[1][i].Values[name]; got.Number() != want.Number() {
					t.Fatalf("seed %d: %s has %s = %v, and by brute force %v\n%s", seed, npc.Name, name, got, want, script)
				}
			}
		}
	}
}

// workOf returns how many searches and tests of candidates a tick takes for each NPC, in a scene of so many at one density.
func workOf(t *testing.T, count int, fields string) (asked, tested float64) {
	side := int(5 * math.Sqrt(float64(count)))
	scene := fmt.Sprintf("size: [%d, %[1]d]\nnpcs: [{ script: sheep.lua, count: %d }]\nplaces:\n", side, count)
	for i := range count {
		scene += fmt.Sprintf("  h%d: { at: [%d, %d], kind: house }\n", i, i*5%side, i*5/side*5%side)
	}
	script := `return npc { needs = { health = "random(0, 99)" }, vars = { team = "x < 20", n = 0, scope = 4, kit = { range = 6 } },
		computed = { far = "2 * scope", reach = function(self) return self.scope + 1 end }, ` + fields + " }"
	sim, err := terrarium.Load("s.yaml", terrarium.Options{Workers: 1, FS: fstest.MapFS{"s.yaml": {Data: []byte(scene)}, "sheep.lua": {Data: []byte(script)}}})
	must(t, err)
	must(t, sim.Step())
	w := core.Of(sim.World())
	for _, g := range w.Scene.Queries {
		asked, tested = asked+float64(w.Work(g).Asked), tested+float64(w.Work(g).Tested)
	}
	return asked / float64(count), tested / float64(count)
}

func TestTheWorkForEachNPCDoesNotGrowWithTheScene(t *testing.T) {
	t.Parallel()
	asks := func(group, question string) string {
		return `groups = { prey = { "sheep", ` + group + ` } }, brain = action "a" { rates = { n = "` + question + `" } }`
	}
	for _, fields := range []string{
		asks("", "distance(house) + count(house, 5) + (at(house) and free(house) and 1 or 0)"),
		asks(`where = "sees(it) and it.health < 50", by = "it.health"`, "prey and 1 or 0"),
		asks(`where = "1 > it.health and 8 > distance(it)", by = "distance(it)"`, "prey and 1 or 0"),
		asks(`where = "it.health < 50"`, "count(prey)"),
		asks(`where = "it.team == team"`, "count(prey) + count(prey, 6)"),
		asks(`where = "it.team ~= team"`, "prey and 1 or 0"),
		asks(`where = "it.team == self.team"`, "count(prey)"),
		asks(`where = "it.health < 0"`, "prey and 1 or 0"),
		asks(`where = "it.team == team", by = "it.health"`, "prey and 1 or 0"),
		asks(`where = function(self, it) return it.team ~= self.team and self:sees(it) end, by = function(_, it) return it.health end`, "prey and 1 or 0"),
		asks(`where = function(self, it) return it.team == self.team end`, "count(prey)"),
		asks(`where = function(me, o) local d = me:distance(o) if o == me or d > 8 then return end return math.abs(o.n) < 1 end`, "count(prey)"),
		asks(`where = "not (it.health > health or not sees(it))"`, "count(prey)"),
		asks(`where = "not (distance(it) > 4 and not at(it))"`, "count(prey)"),
		asks(`where = "distance(it) < far"`, "count(prey)"),
		asks(`where = "it.reach > 1 and distance(it) / reach < 1"`, "count(prey)"),
		asks(`where = "not heard('x') and kit.range - distance(it.here) > 0"`, "count(prey)"),
		asks(`where = "abs(it.x - x) < 5 and abs(it.y - y) < scope"`, "count(prey)"),
		asks(`where = function(self, it) local dx, dy = it.x - self.x, it.y - self.y return math.sqrt(dx ^ 2 + dy * dy) < self.scope * 1.5 end`, "count(prey)"),
		`brain = rules { rule "r" { each = { s = "sheep" }, when = "distance(s) < 2", changes = { n = 1 } } }`,
		`brain = rules { rule "r" { each = { h = "house", s = "sheep" }, when = "at(s) and distance(h) < 9", changes = { n = 1 } } }`,
	} {
		_, small := workOf(t, 200, fields)
		if _, large := workOf(t, 2000, fields); large > 1.5*small+1 {
			t.Errorf("%s\ntests %.1f candidates for each of 200 NPCs, and %.1f for each of 2,000", fields, small, large)
		}
	}
}

func TestAMistakeInABoundShowsOnlyWhereItWouldBeEvaluated(t *testing.T) {
	for where, want := range map[string]string{
		"it.n > 0 and distance(it) < 2 * range":              "",
		"it.n > 0 and distance(it) < (mate.near and 1 or 2)": "",
		"distance(it) < 2 * range":                           "range is false",
		"distance(it) < (mate.near and 1 or 2)":              "this group depends on itself",
	} {
		script := `return npc { vars = { n = 0, range = false }, groups = { near = { "a", where = "` + where + `" } },
			computed = { mate = "self" }, brain = action "a" { set = { n = "count(near)" } } }`
		sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: fstest.MapFS{"s.yaml": {Data: []byte("npcs: [{ script: a.lua, count: 3 }]")}, "a.lua": {Data: []byte(script)}}})
		must(t, err)
		if err := sim.Step(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", where, err, want)
		}
	}
}

func TestAGroupIsSearchedOnceATick(t *testing.T) {
	asked, _ := workOf(t, 50, `groups = { foe = { "sheep", where = "it.team ~= team and sees(it)" } }, brain = selector {
		action "flee" { when = "foe and foe.health > 200" }, action "close" { when = "distance(foe) > 0", steer = seek "foe" } }`)
	if asked > 1.1 { // building a subset counts too
		t.Errorf("each NPC searches %v times", asked)
	}
}

func TestAConditionTestsOwnValuesBeforeItSearches(t *testing.T) {
	for _, when := range []string{
		`"foe and health < 10"`, `"distance(foe) < 9 and not at(foe) and 10 > health and foe.health > 1"`, `"n == 1 or foe and (foe ~= false and health < 10)"`,
		`function(self) local foe = self.foe if not foe then return false end return self.health < 10 end`,
	} {
		asked, _ := workOf(t, 400, `groups = { foe = { "sheep", where = "sees(it)" } }, brain = selector { action "flee" { when = `+when+` }, action "rest" {} }`)
		if asked > 0.3 {
			t.Errorf("%s: each NPC searches %v times", when, asked)
		}
	}
}

// Nothing is moved past a test with # in it, which might fail.
func TestReorderedConditionsAgreeWithTheWrittenOrder(t *testing.T) {
	parts := []string{
		"foe", "not foe", "sees(foe)", "distance(foe) < 3", "not (distance(a) > health / 9)", "(foe or at(a))", "foe ~= mate", "foe.health > 50", "health < 50", "n == 1", "n < 1", "weak",
		"not (foe or weak)", "(weak or foe and n ~= 1)", "mate", "mate.n == 1", "often(30)", "heard('hi')", "path_cost(foe) < 4", "distance(foe) < n",
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		when := parts[random.IntN(len(parts))]
		for range 1 + random.IntN(3) {
			when += " and " + parts[random.IntN(len(parts))]
		}
		spoil := []string{"", "", "if self.time > 0.05 then self.n = false end"}[random.IntN(3)]
		outcome := func(when string) string {
			script := `return npc { needs = { health = { value = "random(0, 99)", rate = -200 } }, vars = { n = "id % 3", mate = false }, computed = { weak = "health < 30" },
				groups = { foe = { "a", where = "it.health > 40 and distance(it) < 5" } }, brain = selector {
					action "yes" { when = "` + when + `", steer = wander {}, set = { mate = "foe" } },
					action "no" { tick = function(self) self:broadcast("hi", { within = 2 }) ` + spoil + ` end } } }`
			files := fstest.MapFS{"s.yaml": {Data: []byte("size: [20, 20]\nnpcs: [{ script: a.lua, count: 20 }]")}, "a.lua": {Data: []byte(script)}}
			sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files})
			must(t, err)
			if err := sim.Run(0.2); err != nil {
				return err.Error()
			}
			return sim.Hash()
		}
		if got, want := outcome(when), outcome(strings.ReplaceAll(when, " and ", " and #'a' == 1 and ")); got != want {
			t.Errorf("%s gives %s, and in the written order %s", when, got, want)
		}
	}
}

func TestSightingsDoNotGrowWithKindsThatAreNotAskedAbout(t *testing.T) {
	for _, kinds := range []int{2, 20} {
		scene, files := "size: [6, 6]\nnpcs:\n", fstest.MapFS{}
		for k := range kinds {
			scene += fmt.Sprintf("  - { script: k%d.lua, count: 5 }\n", k)
			files[fmt.Sprintf("k%d.lua", k)] = &fstest.MapFile{Data: []byte(`return npc { senses = { memory = 3 }, computed = { clue = "last_seen(k0)" } }`)}
		}
		files["s.yaml"] = &fstest.MapFile{Data: []byte(scene)}
		sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files})
		must(t, err)
		must(t, sim.Step())
		if table, row := sim.World().Locate(6); len(table.Senses[row].Seen) != 5 {
			t.Errorf("among %d kinds an NPC has %d sightings, of the 5 that it asks about", kinds, len(table.Senses[row].Seen))
		}
	}
}

// One worker builds the subset of `some`, which asks for that of `foe`, while another is building that.
func TestWorkersShareSubsetsThatAskForEachOther(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"scene.yaml": {Data: []byte("size: [40, 40]\nnpcs: [{ script: a.lua, count: 300 }]")},
		"a.lua": {Data: []byte(`return npc { needs = { food = { value = "random(0, 99)", rate = -9 } }, vars = { n = 0 },
			groups = { foe = { "a", where = "it.food < 50" }, some = { "a", where = "it.foe and it.food > 20" } },
			brain = action "ask" { rates = { n = "count(foe) + count(some)" } } }`)},
	}
	hash := func(workers int) string {
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: workers})
		must(t, err)
		ark.GetResource[state.Tuning](sim.World().Ark).FinestGrain = true
		for range 30 {
			must(t, sim.Step())
		}
		return sim.Hash()
	}
	if one, two := hash(1), hash(2); one != two {
		t.Errorf("the hash is %s with two workers, and %s with one", two, one)
	}
}
