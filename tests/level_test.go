package tests

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

func rect(x, y, w, h float64) terrarium.Rect { return geom.R(x, y, w, h) }

func disc(x, y float64) terrarium.Circle { return terrarium.Circle{Center: geom.V(x, y), Radius: 1} }

func newSim(t *testing.T, scene terrarium.Scene, options terrarium.Options) *terrarium.Sim {
	t.Helper()
	sim, err := terrarium.New(scene, options)
	must(t, err)
	return sim
}

// keeps checks that a save, a reload and a rewind each keep a run as it is, and that it then goes on alike.
func keeps(t *testing.T, sim *terrarium.Sim, options terrarium.Options) {
	t.Helper()
	reloaded, err := sim.Reload()
	must(t, err)
	snapshot, err := sim.Snapshot()
	must(t, err)
	restored, err := snapshot.Restore()
	must(t, err)
	copies := map[string]*terrarium.Sim{"saved": resumed(t, sim, options), "reloaded": reloaded, "restored": restored}
	steps(t, sim, 20)
	for name, copied := range copies {
		if steps(t, copied, 20); copied.Hash() != sim.Hash() {
			t.Errorf("the run goes another way once it is %s", name)
		}
	}
}

func TestASceneFromGoIsTheSameAsOneFromAFile(t *testing.T) {
	options := armed()
	options.FS = scripts("a.lua", `needs = { food = 1 }, vars = { word = "''", bag = {}, spot = false }, brain = action "go" { go = "well" }`, "b.lua", "return thing {}", "scene.yaml", `
rate: 20
edges: wrap
map: { rows: ["......", ".#~...", "......"], cell: 2, terrain: { "~": { name: mud, cost: 3 } } }
obstacles: [{ circle: [9, 1, 0.5], open_to: [a] }, { polygon: [[0, 5], [2, 5], [1, 6]], cost: 2, when: time > 1 }]
ground: { scent: { value: 2, decay: 0.5 } }
places: { well: { at: [11, 3], kind: water, values: { depth: 1e-7 } }, yard: { rect: [0, 0, 4, 2], capacity: 3, tags: [safe] } }
routes: { beat: { points: [[1, 1], [5, 1]], loop: true } }
npcs:
  - { script: a.lua, name: ann, at: [1, 1], heading: 90, components: { gun: { ammo: 1 }, bow: {} }, values: { food: 5, bag: { n: 2 }, spot: "point(3, -4)" } }
  - { script: a.lua, count: 3, in: [6, 0, 4, 6], tags: [red] }
things: [{ script: b.lua, count: 0 }]
params: { pace: 2 }
shared: { alarm: true }
limits: { npcs: 9 }
`)
	n := terrarium.ValueOf[float64]
	sim := newSim(t, terrarium.Scene{
		Rate: 20, Edges: "wrap", Rows: []string{"......", ".#~...", "......"}, Cell: 2, Terrains: map[string]terrarium.Terrain{"~": {Name: "mud", Cost: 3}},
		Obstacles: []terrarium.Obstacle{
			{Shape: terrarium.Circle{Center: geom.V(9, 1), Radius: 0.5}, OpenTo: []string{"a"}},
			{Shape: terrarium.Polygon{{Y: 5}, {X: 2, Y: 5}, {X: 1, Y: 6}}, Cost: 2, When: "time > 1"},
		},
		Ground: map[string]terrarium.GroundValue{"scent": {Value: 2, Decay: 0.5}},
		Places: []terrarium.Place{
			{Name: "well", Kind: "water", Area: disc(11, 3), Values: terrarium.Values{"depth": n(1e-7)}},
			{Name: "yard", Area: rect(0, 0, 4, 2), Capacity: 3, Tags: []string{"safe"}},
		},
		Routes: []terrarium.Route{{Name: "beat", Points: []geom.Vec{{X: 1, Y: 1}, {X: 5, Y: 1}}, Loop: true}},
		NPCs: []terrarium.Entry{
			{
				Script: "a.lua", Name: "ann", At: geom.V(1, 1), Heading: 90, Components: map[string]terrarium.Values{"gun": {"ammo": n(1)}, "bow": nil},
				Values: terrarium.Values{"food": n(5), "bag": terrarium.ValueOf(terrarium.Values{"n": n(2)}), "spot": terrarium.ValueOf(geom.V(3, -4))},
			},
			{Script: "a.lua", Count: 3, In: rect(6, 0, 4, 6), Tags: []string{"red"}},
		},
		Things: []terrarium.Entry{{Script: "b.lua", Later: true}},
		Params: map[string]float64{"pace": 2}, Shared: terrarium.Values{"alarm": terrarium.ValueOf(true)}, Limits: map[string]int{"npcs": 9},
	}, options)
	file, err := terrarium.Load("scene.yaml", options)
	if must(t, errors.Join(err, sim.Run(2), file.Run(2))); sim.Hash() != file.Hash() {
		t.Error("the two runs differ")
	}
	keeps(t, sim, options)
}

func TestTextInAGoSceneStaysText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", " ", "'", `"`, `\`, "\n", "\x00", "\xff", "é", "#", ": ", "{", "]", "12", "true", "--", "\u2028", "😀"}
	for range 60 {
		text := ""
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		values := terrarium.Values{"word": terrarium.ValueOf(text), "bag": terrarium.ValueOf(terrarium.Values{text: terrarium.ValueOf(text)})}
		sim := newSim(t, terrarium.Scene{NPCs: []terrarium.Entry{{Script: "a.lua", Values: values}}}, terrarium.Options{FS: scripts("a.lua", `vars = { word = 0, bag = 0 }`)})
		for name, want := range values {
			if got, err := sim.Get(1, name); err != nil || !got.Equal(want) {
				t.Fatalf("%q comes back as %s: %v", text, expr.Show(nil, got), err)
			}
		}
	}
}

func TestAProblemInAGoSceneNamesItsField(t *testing.T) {
	a := terrarium.Entry{Script: "a.lua", Name: "ann"}
	for want, scene := range map[string]terrarium.Scene{
		`Scene.NPCs[1]: "ann" is the name of an NPC here, and of an NPC at Scene.NPCs[0]`: {NPCs: []terrarium.Entry{a, a}},
		`Scene.NPCs[0]: cannot find "b.lua"`:                                              {NPCs: []terrarium.Entry{{Script: "b.lua"}}},
		"Scene.Places[0]: the Area of a place must be":                                    {Places: []terrarium.Place{{Name: "home"}}},
		"Scene.Obstacles[0]: an obstacle needs":                                           {Obstacles: []terrarium.Obstacle{{}}},
		"Scene.Size: ":                                                                    {Size: geom.V(math.NaN(), 1)},
		"Scene.Shared: a value is NaN":                                                    {Shared: terrarium.Values{"x": terrarium.ValueOf(math.NaN())}},
	} {
		_, err := terrarium.New(scene, terrarium.Options{FS: scripts("a.lua", "")})
		wantError(t, err, want)
	}
}

func TestPlacesComeAndGo(t *testing.T) {
	options := terrarium.Options{FS: scripts("a.lua", `vars = { home = "camp" }, groups = { spot = { "shrine", "tent", where = "it.x < 30" } }, brain = selector {
		action "pray" { claim = "spot", go = "spot", stay = true }, action "idle" {} }`)}
	sim := newSim(t, terrarium.Scene{
		Size: geom.V(40, 20), Rate: 10, Tags: []string{"shrine"}, Places: []terrarium.Place{{Name: "camp", Kind: "tent", Area: disc(20, 5)}},
		NPCs: []terrarium.Entry{{Script: "a.lua", Name: "ann", At: geom.V(2, 2)}},
	}, options)
	why := ""
	sim.Follow(1, func(e terrarium.Event) { why += e.Why.String() })
	steps(t, sim, 3)
	start, err := sim.Snapshot()
	must(t, errors.Join(err, sim.AddPlace(terrarium.Place{Name: "altar", Kind: "shrine", Area: rect(8, 14, 2, 2)}), sim.RemovePlace("camp")))
	expect(t, sim, "not camp", "not ann.home", "count(tent) == 0", "count(shrine) == 1", "ann.spot.name == 'altar'")
	keeps(t, sim, options)
	must(t, sim.Run(3))
	expect(t, sim, "at(ann, shrine)", "ann.state == 'pray'")
	must(t, errors.Join(sim.RemovePlace("altar"), sim.Run(0.2)))
	expect(t, sim, "ann.state == 'idle'")
	must(t, errors.Join(sim.AddPlace(terrarium.Place{Name: "camp", Kind: "tent", Area: rect(4, 4, 3, 3)}), sim.Run(4)))
	expect(t, sim, "at(ann, camp)", "camp.x == 5.5")
	keeps(t, sim, options)
	if !strings.Contains(why, "pray failed: its target was removed") {
		t.Errorf("the reasons are %s", why)
	}
	wantError(t, sim.AddPlace(terrarium.Place{Name: "ann", Area: disc(1, 1)}), "the name ann is taken")
	wantError(t, sim.AddPlace(terrarium.Place{Name: "x", Kind: "a", Area: disc(1, 1)}), `no kind of place "a"`)
	wantError(t, sim.RemovePlace("altar"), `there is no place "altar"`)
	must(t, sim.Rewind(start))
	expect(t, sim, "camp.x == 20", "count(shrine) == 0", "ann.spot == camp")
}

func TestObstaclesComeAndGo(t *testing.T) {
	options := terrarium.Options{FS: scripts("a.lua", `brain = action "walk" { go = "point(18, 2)" }`)}
	scene := terrarium.Scene{Size: geom.V(20, 10), Rate: 10, NPCs: []terrarium.Entry{{Script: "a.lua", Name: "ann", At: geom.V(2, 2)}}}
	_, err := newSim(t, scene, options).AddObstacle(disc(5, 5), "")
	wantError(t, err, "no cells")
	scene.Obstacles = []terrarium.Obstacle{{Shape: rect(10, 0, 1, 5)}}
	sim := newSim(t, scene, options)
	start, err := sim.Snapshot()
	must(t, err)
	gate, err := sim.AddObstacle(terrarium.Polygon{{X: 10, Y: 4}, {X: 12, Y: 10}, {X: 10, Y: 10}}, "")
	must(t, err)
	expect(t, sim, "not reachable(ann, point(18, 2))")
	keeps(t, sim, options)
	must(t, sim.RemoveObstacle(1))
	keeps(t, sim, options)
	must(t, errors.Join(sim.Run(3), sim.RemoveObstacle(gate)))
	expect(t, sim, "ann.x > 17", "clear(point(2, 8), point(18, 8))")
	wantError(t, sim.RemoveObstacle(gate), "no obstacle with the number 2")
	_, err = sim.AddObstacle(disc(5, 2), "")
	must(t, errors.Join(err, sim.Rewind(start)))
	expect(t, sim, "clear(point(2, 2), point(8, 2))", "not clear(point(2, 2), point(18, 2))")
}

func TestNPCsAreBroughtToTheNextLevel(t *testing.T) {
	options := armed()
	options.FS = scripts("bone.lua", "return thing { vars = { owner = false } }",
		"dog.lua", `needs = { food = 50 }, vars = { pal = false, foes = {}, bed = false }, components = { gun = {} }, brain = action "heel" { go = "hero", stay = true }`,
		"hero.lua", `vars = { gold = 0 }`)
	level := func(dogs int, places ...terrarium.Place) *terrarium.Sim {
		return newSim(t, terrarium.Scene{
			Places: places, NPCs: []terrarium.Entry{{Script: "dog.lua", Count: dogs}, {Script: "hero.lua", Name: "hero"}}, Things: []terrarium.Entry{{Script: "bone.lua"}},
		}, options)
	}
	bed := terrarium.Place{Name: "bed", Area: disc(5, 5)}
	first, second := level(3, bed), level(4, terrarium.Place{Name: "pond", Area: disc(9, 9)}, bed)
	const stray, rex, fido, hero = 1, 2, 3, 4
	id, bone := terrarium.ValueOf[terrarium.ID], ecs.Shared+1
	place, err := first.Eval("bed")
	must(t, errors.Join(err, first.PickUp(rex, bone), first.Set(bone, "owner", id(rex)), first.Set(hero, "gold", terrarium.ValueOf(7)),
		first.Set(rex, "pal", id(fido)), first.Set(rex, "bed", place), first.Set(rex, "food", terrarium.ValueOf(9)), first.Set(rex, "gun.mark", id(hero)),
		first.Set(rex, "foes", expr.ListOf(id(stray), id(hero))), first.Set(fido, "gun.mark", id(stray))))
	before := first.Hash()
	must(t, second.Record())
	ids, err := second.Bring(first, geom.V(20, 20), rex, fido)
	if must(t, err); !slices.Equal(ids, []terrarium.ID{6, 7}) || first.Hash() != before {
		t.Errorf("the new ids are %v", ids)
	}
	holds := func(sim *terrarium.Sim, conditions ...string) {
		t.Helper()
		rex, err := sim.Find("dog-2")
		must(t, err)
		for _, condition := range conditions {
			if v, err := sim.EvalFor(rex, condition); !v.Truthy() {
				t.Errorf("%s does not hold: %v", condition, err)
			}
		}
	}
	holds(second, "food == 9", "pal.name == 'dog-3'", "not pal.gun.mark", "gun.mark == hero", "bed.name == 'bed'", "not foes[1] and foes[2] == hero",
		"carrying.owner == self", "carrying.name == 'bone-1'", "x == 20", "count(dog) == 6", "hero.gold == 0")
	if name := second.World().Name(2); name != "dog-5" {
		t.Errorf("the level's own dog-2 is now called %s", name)
	}
	_, err = second.Bring(first, geom.V(30, 30), hero, rex)
	must(t, err)
	holds(second, "hero.gold == 7", "count(dog) == 6", "x == 30", "pal.name == 'dog-3'")
	keeps(t, second, options)

	var file bytes.Buffer
	must(t, second.SaveRecording(&file))
	replay, err := terrarium.Replay(&file, options)
	must(t, err)
	if steps(t, replay, 20); replay.Hash() != second.Hash() {
		t.Error("the replay differs")
	}
	_, err = newSim(t, terrarium.Scene{}, options).Bring(first, geom.V(1, 1), hero)
	wantError(t, err, `no kind "hero"`)
}

func TestAPatchMayChangeTheKindsOfAGoScene(t *testing.T) {
	t.Parallel()
	scene := terrarium.Scene{Size: geom.V(20, 20), Cell: 1, Rate: 10, Tags: []string{"exit"}, NPCs: []terrarium.Entry{{Script: "mage.lua", Name: "ann"}, {Script: "bat.lua"}}}
	options := terrarium.Options{Performs: []string{"cast"}}
	options.FS = scripts("mage.lua", `vars = { mana = 0 }, brain = action "cast" { perform = "cast" }`, "bat.lua", "")
	sim := newSim(t, scene, options)
	wall, err := sim.AddObstacle(rect(0, 0, 1, 1), "")
	var file bytes.Buffer
	must(t, errors.Join(err, sim.AddPlace(terrarium.Place{Name: "stairs", Kind: "exit", Area: rect(5, 5, 1, 1)}), sim.Set(1, "mana", terrarium.ValueOf(4)), sim.Step(), sim.Save(&file)))

	scene.NPCs[1] = terrarium.Entry{Script: "imp.lua", Later: true}
	options.FS = scripts("imp.lua", "", "mage.lua", `vars = { mana = 0 },
		brain = action "cast" { perform = "cast", exit = function(self) self:spawn("imp") end }`)
	patched, err := terrarium.ResumePatchedScene(&file, scene, options)
	must(t, err)
	must(t, errors.Join(patched.Answer(sim.AppendRequests(nil)[0].Number, true, terrarium.Value{}), patched.Step(), patched.RemoveObstacle(wall), patched.RemovePlace("stairs")))
	if got, err := patched.Eval("ann.mana + 10 * count(imp)"); err != nil || got.Number() != 14 {
		t.Errorf("mana and imps come to %v, %v", got, err)
	}
}
