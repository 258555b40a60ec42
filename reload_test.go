package terrarium_test

import (
	"fmt"
	"image"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// studio is a running scene whose files a test edits.
type studio struct {
	*terrarium.Sim
	t     *testing.T
	files fstest.MapFS
}

func openStudio(t *testing.T, scene string, files map[string]string) *studio {
	t.Helper()
	s := &studio{t: t, files: fstest.MapFS{}}
	for name, text := range files {
		s.files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var err error
	s.Sim, err = terrarium.Load(scene, terrarium.Options{FS: s.files, Workers: 1})
	s.must(err)
	return s
}

func (s *studio) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *studio) replace(name, old, new string) {
	s.t.Helper()
	text := string(s.files[name].Data)
	if !strings.Contains(text, old) {
		s.t.Fatalf("%s has no %q", name, old)
	}
	s.files[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, old, new))}
}

// reload also checks that the old run is untouched, and that the new one can be saved and restored.
func (s *studio) reload() {
	s.t.Helper()
	before := s.Hash()
	next, err := s.Reload()
	s.must(err)
	if s.Hash() != before {
		s.t.Fatal("reloading changed the old run")
	}
	snapshot, err := next.Snapshot()
	s.must(err)
	restored, err := snapshot.Restore()
	s.must(err)
	if restored.Hash() != next.Hash() {
		s.t.Fatal("the reloaded run differs from its own save")
	}
	s.Sim = next
}

func (s *studio) edit(name, old, new string) {
	s.t.Helper()
	s.replace(name, old, new)
	s.reload()
}

func (s *studio) expect(conditions ...string) {
	s.t.Helper()
	for _, condition := range conditions {
		if v, err := s.Eval(condition); err != nil || !v.Truthy() {
			var all []string
			for npc := range s.NPCs() {
				all = append(all, fmt.Sprint(npc.Name, " ", npc.State, " ", npc.Position, " ", npc.Values))
			}
			s.t.Fatalf("%s does not hold (%v) among\n%s", condition, err, strings.Join(all, "\n"))
		}
	}
}

func (s *studio) npc(name string) terrarium.NPC {
	s.t.Helper()
	npc, err := s.NPC(name)
	s.must(err)
	return npc
}

func TestReloadAfterACommentChangesNothingInAnyBundledScene(t *testing.T) {
	files := map[string]string{}
	bundle := terrarium.BundledFiles()
	if err := fs.WalkDir(bundle, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(bundle, name)
		files[name] = string(text)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	for _, scene := range terrarium.Bundled() {
		t.Run(scene.Name, func(t *testing.T) {
			path := "scenes/" + scene.Name + ".yaml"
			plain, s := openStudio(t, path, files), openStudio(t, path, files)
			rounds := 8
			if testing.Short() || s.World().Living() > 50 {
				rounds = 2
			}
			for round := range rounds {
				seconds := 0.35 + 1.3*float64(round)
				s.must(s.Run(seconds))
				s.must(plain.Run(seconds))
				for name, file := range s.files {
					if strings.HasSuffix(name, ".lua") {
						s.files[name] = &fstest.MapFile{Data: append([]byte("-- a note\n"), file.Data...)}
					}
				}
				if s.reload(); s.Hash() != plain.Hash() {
					t.Fatalf("the run differs after a reload at %.2f s", s.Time())
				}
			}
		})
	}
}

// openFarm has run for 2 s: ann is on her way to the field, in day/work, and holds the only place there.
func openFarm(t *testing.T) *studio {
	t.Helper()
	s := openStudio(t, "farm.yaml", map[string]string{
		"farm.yaml": `
size: [40, 20]
obstacles: [{ rect: [0, 19, 40, 1] }]
places:
  barn: { at: [5, 15] }
  field: { at: [35, 5], capacity: 1 }
npcs:
  - { script: hand.lua, name: ann, at: [5, 5], values: { mate: bob, shed: barn } }
  - { script: hand.lua, name: bob, at: [5, 10] }
`,
		"hand.lua": `
return npc {
  params = { wage = 1, tax = 2 },
  needs = { food = { value = 50, rate = -1, max = 100 } },
  vars = { entered = 0, armour = 0, reach = 3, mate = false, shed = false, heard_at = 0 },
  on = { bell = function(self) self.heard_at = self.time end },
  brain = machine {
    state "day" { brain = machine {
      state "wake" { to("work") },
      state "work" {
        claim = "field", go = "field", takes = 10,
        enter = function(self) self.entered = self.entered + 1; self.armour = 5; self:send(self.mate or self, "bell", { delay = 3 }) end,
        exit = function(self) self.armour = 0 end,
      },
    } },
  },
}`,
	})
	s.must(s.Run(2))
	s.expect("in_state(ann, 'day/work')", "ann.x > 10", "not free(field)")
	return s
}

func TestReloadKeepsPositionValuesAndStateWhateverIsAddedAroundThem(t *testing.T) {
	s := openFarm(t)
	before := s.npc("ann")
	s.replace("farm.yaml", "places:\n", "places:\n  pond: { at: [1, 1] }\n")
	s.replace("farm.yaml", "npcs:\n", "npcs:\n  - { script: hand.lua, name: cy, at: [1, 1] }\n")
	s.replace("hand.lua", "needs = {", "needs = { water = 7,")
	s.replace("hand.lua", "vars = {", "vars = { mood = \"'calm'\",")
	s.replace("hand.lua", `state "wake"`, `state "nap" {}, state "wake"`)
	s.replace("hand.lua", "brain = machine {\n    state", "brain = selector { action 'hide' { when = 'food < 0' }, machine {\n    state")
	s.edit("hand.lua", "    } },\n  },", "    } },\n  } },")

	ann := s.npc("ann")
	if ann.Position != before.Position || ann.Velocity != before.Velocity || ann.State != "day/work" || ann.Values["food"] != before.Values["food"] {
		t.Errorf("ann was %+v and is %+v", before, ann)
	}
	s.expect("time == 2", "ann.water == 7", "ann.mood == 'calm'", "ann.mate == bob", "ann.shed == barn", "ann.entered == 1", "not free(field)", "cy.food == 50")
	s.must(s.Run(6))
	s.expect("at(ann, field)", "ann.entered == 1", "abs(bob.heard_at - 3) < 0.1", "in_state(cy, 'nap')")
}

func TestReloadLeavesAStateThatIsGone(t *testing.T) {
	s := openFarm(t)
	s.edit("hand.lua", `"work"`, `"toil"`)
	s.expect("in_state(ann, 'day')", "ann.armour == 0", "free(field)")
	s.must(s.Run(0.1))
	s.expect("in_state(ann, 'day/toil')", "ann.entered == 2")
}

func TestReloadSendsAnNPCToItsEditedTarget(t *testing.T) {
	s := openFarm(t)
	s.edit("hand.lua", `claim = "field", go = "field"`, `claim = "barn", go = "barn"`)
	s.expect("free(field)", "not free(barn)")
	s.must(s.Run(6))
	s.expect("at(ann, barn)", "ann.entered == 1")
}

func TestReloadForgetsWhatWasRemoved(t *testing.T) {
	s := openFarm(t)
	s.replace("farm.yaml", "  - { script: hand.lua, name: bob, at: [5, 10] }\n", "")
	s.replace("farm.yaml", "  barn: { at: [5, 15] }\n", "")
	s.edit("farm.yaml", ", values: { mate: bob, shed: barn }", "")
	s.expect("count(hand) == 1", "ann.mate == false", "ann.shed == false")
	s.must(s.Run(6))
	s.expect("at(ann, field)")
}

func TestReloadGivesEditedStartingValuesOnlyToThoseUntouched(t *testing.T) {
	s := openFarm(t)
	s.must(s.Set(s.npc("bob").ID, "reach", expr.NumberOf(4)))
	s.replace("hand.lua", "reach = 3", "reach = 9")
	s.edit("hand.lua", "value = 50", "value = 90")
	s.expect("ann.reach == 9", "bob.reach == 4", "abs(ann.food - 48) < 0.01")
	s.edit("hand.lua", "value = 90, rate = -1, max = 100", "value = 20, rate = -1, max = 30")
	s.expect("ann.food == 30")
}

func TestReloadKeepsWhatWasSetUnlessTheEditSetsItToo(t *testing.T) {
	s := openFarm(t)
	s.must(s.SetParam("wage", 7))
	s.must(s.SetParam("tax", 8))
	s.must(s.MovePlace("barn", geom.V(9, 9)))
	s.must(s.MovePlace("field", geom.V(30, 9)))
	wall := s.World().Grid.TerrainAt(0, 19)
	s.must(s.Paint(wall, image.Pt(2, 2)))
	s.replace("hand.lua", "tax = 2", "tax = 3")
	s.edit("farm.yaml", "[35, 5]", "[35, 15]")
	s.expect("wage == 7", "tax == 3", "barn.x == 9", "field.y == 15")
	if s.World().Grid.GroundAt(2, 2) != wall {
		t.Error("the painted cell is gone")
	}
	s.edit("hand.lua", "reach = 3", "reach = 4")
	s.expect("wage == 7", "barn.x == 9")
}

func TestReloadFindsAWayRoundANewWall(t *testing.T) {
	s := openFarm(t)
	s.edit("farm.yaml", "obstacles: [", "obstacles: [{ rect: [20, 0, 2, 15] }, ")
	s.must(s.Run(10))
	s.expect("at(ann, field)")
}

func TestReloadRetriesOnceTheWayIsOpen(t *testing.T) {
	s := openFarm(t)
	s.edit("farm.yaml", "obstacles: [", "obstacles: [{ rect: [20, 0, 2, 20] }, ")
	s.must(s.Run(2))
	s.expect("ann.speed == 0")
	s.edit("farm.yaml", "{ rect: [20, 0, 2, 20] }, ", "")
	s.must(s.Run(8))
	s.expect("at(ann, field)")
}

func TestReloadKeepsTheSpawnedAndTheDead(t *testing.T) {
	s := openFarm(t)
	for range 2 {
		_, err := s.Spawn("hand", geom.V(20, 10), map[string]expr.Value{"food": expr.NumberOf(12)})
		s.must(err)
	}
	s.must(s.Remove(s.npc("bob").ID))
	s.must(s.Remove(s.npc("hand-1").ID))
	s.edit("hand.lua", "vars = {", "vars = { near = 'nearest(hand)',")
	if hand := s.npc("hand-2"); hand.Values["food"].Number() != 12 || hand.Position != geom.V(20, 10) || ecs.IDOf(hand.Values["near"]) != s.npc("ann").ID {
		t.Errorf("the spawned NPC is %+v", hand)
	}
	s.expect("count(hand) == 2", "ann.mate == false")
}

func TestReloadKeepsTheTimeAtAnotherTickRate(t *testing.T) {
	s := openFarm(t)
	s.edit("farm.yaml", "size:", "rate: 20\nsize:")
	if s.Tick() != 40 {
		t.Errorf("the tick is %d; want 40", s.Tick())
	}
	s.must(s.Run(2))
	if at := s.npc("bob").Values["heard_at"].Number(); math.Abs(at-3) > 0.1 {
		t.Errorf("the bell came at %v s; want 3", at)
	}
}

func TestReloadDoesNotFireARuleAgain(t *testing.T) {
	s := openStudio(t, "s.yaml", map[string]string{
		"s.yaml":  "npcs:\n  - { script: cow.lua, count: 2 }\n  - { script: vet.lua, name: doc }\n",
		"cow.lua": "return npc {}",
		"vet.lua": `return npc { vars = { seen = 0 }, brain = rules { rule "see" { each = { c = "cow" }, changes = { seen = 1 } } } }`,
	})
	s.must(s.Run(1))
	s.replace("vet.lua", "rules {", `rules { rule "rest" { when = "false", set = { seen = 0 } },`)
	s.edit("s.yaml", "npcs:\n", "npcs:\n  - { script: cow.lua, name: daisy }\n")
	s.must(s.Run(1))
	s.expect("doc.seen == 3")
}

func TestReloadOfABrokenEditNamesItsLine(t *testing.T) {
	s := openFarm(t)
	s.replace("hand.lua", `to("work")`, `to("wrok")`)
	if _, err := s.Reload(); err == nil || !strings.Contains(err.Error(), `hand.lua:9: this machine has no state "wrok"`) {
		t.Errorf("got %v", err)
	}
	s.must(s.Run(6))
	s.expect("at(ann, field)")
}

func TestAReloadHeedsAnEditOfOrNear(t *testing.T) {
	s := openStudio(t, "scene.yaml", map[string]string{
		"scene.yaml": "size: [20, 10]\nobstacles: [{ rect: [10, 0, 1, 10] }]\nnpcs: [{ script: a.lua, at: [8, 5] }]",
		"a.lua":      `return npc { brain = machine { state "going" { go = "point(15, 5)", or_near = false, stay = true } } }`,
	})
	for _, c := range []struct{ old, new, holds string }{
		{"false", "true", "arrived and not failed"}, {"stay", " stay", "arrived and not failed"}, {"or_near = true", "or_near = false", "failed and not arrived"},
	} {
		s.must(s.Run(0.1))
		s.edit("a.lua", c.old, c.new)
		s.must(s.Run(2))
		if v, err := s.EvalFor(1, c.holds); err != nil || !v.Truthy() {
			t.Errorf("after writing %s, %s is %v, %v", c.new, c.holds, v, err)
		}
	}
}

func TestReloadKeepsThingsAndSharedValues(t *testing.T) {
	s := openStudio(t, "s.yaml", map[string]string{
		"s.yaml": "places: { stall: { at: [3, 3] }, shed: { at: [50, 10], values: { stock: 1 } } }\nnpcs: [{ script: ann.lua, name: ann, at: [10, 10] }]\n" +
			"things:\n  - { script: crate.lua, name: box, at: [11, 10] }\n  - { script: crate.lua, name: gone, at: [30, 30] }",
		"crate.lua": `return thing { needs = { amount = 5 }, dies = "amount <= 0" }`,
		"ann.lua": `return npc { vars = { last = false }, brain = sequence {
			action "fetch" { go = "box", picks_up = "target", changes = { last = "box", ["gone.amount"] = -5, ["box.amount"] = 1, ["shed.stock"] = 1 } },
			action "make" { takes = 0.1, enter = function(self) self:spawn("crate", "stall", { amount = 2 }) end },
			action "hold" { claim = "crate" },
		} }`,
	})
	s.must(s.Run(1))
	unchanged := func(more ...string) {
		t.Helper()
		s.expect(append(more, "ann.carrying == box", "ann.last == box", "box.amount == 6", "not gone", "count(crate) == 2", "shed.stock == 2", "not free(crate)")...)
		s.must(s.Run(0.1))
	}
	unchanged()
	s.edit("crate.lua", "amount = 5", "amount = 5, weight = 3")
	unchanged("sum(crate, 'weight') == 6")
	s.edit("ann.lua", "vars =", "shared = { n = 1, m = 1 }, vars =")
	unchanged("n == 1")
	s.must(s.Set(ecs.Shared, "n", expr.NumberOf(7)))
	s.edit("ann.lua", "n = 1, m = 1", "first = true, n = 2, m = 2")
	unchanged("first", "n == 7", "m == 2")
	s.edit("s.yaml", "at: [3, 3]", "at: [3, 3], values: { price: 4 }")
	s.edit("s.yaml", "stock: 1", "open: true, stock: 1")
	unchanged("stall.price == 4", "shed.open", "n == 7")
	s.edit("ann.lua", "shared = { first = true, n = 2, m = 2 }, ", "")
	unchanged()
	s.edit("crate.lua", "amount <= 0", "amount <= 2")
	s.must(s.Run(0.1))
	s.expect("count(crate) == 1")
	s.replace("ann.lua", `"box"`, `"crate"`)
	s.replace("ann.lua", `"box.`, `"crate.`)
	s.edit("s.yaml", "name: box", "name: chest")
	s.expect("not ann.carrying", "not ann.last", "chest.amount == 5")
}
