package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/internal/core"
)

func TestEdges(t *testing.T) {
	for edges, end := range map[string]string{"wall": "x == 19.6 and y > 12", "wrap": "abs(x - 3) < 1e-6", "open": "abs(x - 23) < 1e-6"} {
		r := try(t, "size: [20, 20]\nedges: "+edges+"\nnpcs: [{ script: b.lua, at: [15, 10], velocity: [8, 3] }]", cruiser)
		r.run(1)
		r.check(end)
	}
}

func TestNeighboursAndDistancesCrossTheSeam(t *testing.T) {
	const scene = "size: [40, 40]\nedges: wrap\nplaces: { goal: { at: [1, 1] } }\nnpcs: [{ script: a.lua, at: [38, 37] }, { script: %s.lua, at: [1, 1] }]"
	r := try(t, fmt.Sprintf(scene, "b"), "a:", "b:")
	r.check("distance(b) == 5 and distance(goal) == 5 and count(b, 5) == 1 and sees(b) and abs(bearing(b) - 53.13) < 0.01")
	for _, fields := range []string{`go = "goal"`, `go = "b"`, `steer = seek "goal"`, `steer = arrive "b"`, `steer = pursue "b"`, `steer = cohesion { "b", radius = 6 }`, `steer = cohesion { "b", radius = 30 }`} {
		r = try(t, fmt.Sprintf(scene, "b"), "a:"+doing(fields), "b:")
		r.until("distance(goal) < 1.4", 3, r.always("distance(goal) <= 5"))
	}
	for _, fields := range []string{`steer = flee "a"`, `steer = separation { radius = 8 }`} {
		r = try(t, fmt.Sprintf(scene, "a"), "a:"+doing(fields))
		r.until("distance(a) > 7 and x < 38", 3)
	}
}

func TestNoBodyPassesThroughAWallAtAnySpeed(t *testing.T) {
	for _, c := range []struct{ scene, side string }{
		{"obstacles: [{ rect: [20, 0, 1, 40] }]", "x < 20"},
		{"rate: 5\nobstacles: [{ rect: [20, 0, 1, 40] }]", "x < 20"},
		{"edges: wrap\nobstacles: [{ rect: [0, 0, 1, 40] }]", "x > 9"},
		{"edges: wrap\nrate: 2\nobstacles: [{ rect: [5, 0, 1, 40] }]", "x < 5 or x > 9"},
		{"obstacles: [{ polygon: [[0, 40], [40, 0], [40, 0.1], [0.1, 40]] }]", "x + y < 40"},
	} {
		for _, body := range []string{"speed = 200", "speed = 1e5", "speed = 200, radius = 0", "speed = 200, solid = true, turn = 900"} {
			r := try(t, "size: [40, 40]\n"+c.scene+"\nnpcs: [{ script: a.lua, at: [10, 10], velocity: [200, 0] }]",
				"a: body = { force = 1e7, "+body+" },"+doing(`steer = seek "point(x + 10, y + 1)"`))
			r.run(2, r.always(c.side))
			if strings.Contains(c.scene, "[5, 0") {
				r.check("x > 4 and x < 5")
			}
		}
	}
}

func TestHeadingFollowsMotionWithinTheTurnRate(t *testing.T) {
	r := try(t, "npcs: [{ script: a.lua, at: [50, 50], velocity: [5, 0] }]", "a: body = { turn = 90 },"+doing(`go = "point(30, 51)"`))
	before := r.npc(1)
	r.until("distance(point(30, 51)) < 1", 10, func() {
		now := r.npc(1)
		if before.heading.Dot(now.heading) < geom.Direction(1.501).X || math.Abs(now.heading.Cross(now.vel)) > 1e-6 {
			t.Fatalf("from %+v to %+v", before, now)
		}
		before = now
	})
}

func TestFaceTurnsTheHeadingAndLeavesTheMotionFree(t *testing.T) {
	r := try(t, plain, "a: body = { turn = 180 },"+doing(`go = "goal", face = "point(0, 1e9)"`))
	r.run(0.25)
	r.check("abs(heading - 45) < 1e-6 and y == 0 and speed > 4.9")
	r.until("at(goal)", 3)
	r.check("abs(heading - 90) < 1e-5 and y == 0")
}

func TestGoWalksClearOfWallsAndStopsCleanly(t *testing.T) {
	const scene = `map:
  rows: |
    ..........
    ########..
    ..........
    ..########
    ....#.....
    ..#...###.
places: { goal: { at: [9.5, 5.5], radius: 0.4 } }
npcs: [{ script: a.lua, at: [0.5, 0.5] }]`
	for body, jolt := range map[string]float64{"": 0, "speed = 12, force = 60": 0, "force = 3": 0, "turn = 120": 0.1, "solid = true": 0, "radius = 0.2": 0} {
		r := try(t, scene, "a: body = {"+body+`}, brain = machine { state "go" { go = "goal" } }`)
		before, most := r.npc(1), core.Of(r.World()).Scene.Kinds[0].Body.Force.Number(nil)/60
		r.until("at(goal) and speed == 0", 25, func() {
			now := r.npc(1)
			if now.vel.Dist(before.vel) > most*1.01+jolt {
				t.Fatalf("%s: a wall stopped it: from %+v to %+v", body, before, now)
			}
			before = now
		})
		r.check("distance(goal) < 0.005")
		r.holdsStill()
	}
}

func TestAPersonSteersInPlaceOfTheBrain(t *testing.T) {
	r := try(t, "size: [40, 40]\nobstacles: [{ rect: [0, 20, 30, 1] }]\nnpcs: [{ script: a.lua, at: [5, 10], player: true }]", "a:"+doing(`go = "point(1, 1)"`))
	steer := func(control ecs.Control) {
		if err := r.Steer(1, control); err != nil {
			t.Fatal(err)
		}
	}
	steer(ecs.Control{Direction: geom.V(1, 1)})
	r.run(1)
	r.check("abs(speed - 5) < 1e-6 and abs(heading - 45) < 1e-6")
	steer(ecs.Control{Goal: geom.V(5, 30), ToGoal: true})
	r.until("distance(point(5, 30)) < 1e-6 and speed == 0", 16)
	r.holdsStill()
}

// randomScene returns a scene and a script with any behaviours, odd limits, and targets on the NPCs' own points.
// In the script, @ stands where `+ zero` would hide a number from the systems' shortcuts.
func randomScene(r *rand.Rand, count int) (scene, script string) {
	of := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	size := func() string { return of("0", "1e-9", "0.4", "2", "5", "5", "40", "1e6") }
	target := func() string {
		return of(`"a"`, `"pen"`, `"self"`, `"point(x, y)"`, `"point(3, 3)"`, `"way"`, `"nobody"`)
	}
	behaviour := func() string {
		return of(
			of("seek", "flee", "arrive", "pursue", "evade", "hide", "formation", "avoid")+" { "+target()+", ",
			of("wander { ", "avoid { ", "contain { ", `contain { "pen", `, `follow { "way", `, "follow_wall { gap = "+size()+", ", "interpose { "+target()+", "+target()+", "),
			of("separation", "cohesion", "alignment", "flock")+" { radius = "+size()+", ",
			of("separation", "cohesion", "alignment", "flock")+" { ",
		) + of("", "", "weight = "+size()+", ") + of("", "", "", `when = "x < 10", `) + of("", "", "", "", "priority = 1, ") + "}, "
	}
	state := func(name, next string) string {
		fields := of("", "", "", `go = "pen", `, "face = "+target()+", ", "speed = "+size()+", ") + "steer = { " + behaviour() + of("", behaviour()) + of("", behaviour()) + "}"
		return fmt.Sprintf("state %q { %s, to(%q, 'often(2)') },\n", name, fields, next)
	}
	if r.IntN(4) == 0 {
		state = func(name, next string) string {
			return fmt.Sprintf("state %q { %s to(%q, 'often(0.7)') },\n", name, of("", `go = "pen",`, `go = "spot",`, `go = "a",`, `go = "way",`), next)
		}
	}
	scene = fmt.Sprintf(`size: [20, 20]
rate: %s
edges: %s
%s
places: { pen: { rect: [1, 1, 6, 6] }, spot: { at: [4, 4] } }
routes: { way: { points: [[3, 3], [3, 3], [9, 3], [3, 3.1]], loop: %s } }
npcs: [{ script: a.lua, at: [3, 3], count: 3, velocity: [%s, 0] }, { script: a.lua, count: %d }]`,
		of("60", "20", "2"), of("wall", "wrap", "open"), of("", "", "obstacles: [{ rect: [12, 5, 2, 9] }, { rect: [0, 8, 9, 9], cost: 2 }]"), of("true", "false"), of("0", "2"), count)
	script = fmt.Sprintf(`a: vars = { zero = 0, nobody = false }, body = { speed = "%s@", force = %s, radius = %s, turn = %s, solid = %s }, brain = machine { %s }`,
		size(), size(), of("0", "0.4", "1"), of("0", "0", "90", "1e6"), of("false", "false", "true"), state("one", "two")+state("two", "one"))
	return scene, script
}

func TestNothingIsEverNaNAndShortcutsChangeNoBit(t *testing.T) {
	random, rounds := rand.New(rand.NewPCG(1, 1)), 120
	if testing.Short() {
		rounds = 15
	}
	for round := range rounds {
		scene, script := randomScene(random, 8)
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			var hashes [2]string
			for i, hide := range []string{"", " + zero"} {
				r := try(t, scene, strings.ReplaceAll(script, "@", hide))
				t.Cleanup(func() { t.Log(scene, "\n", script) })
				r.run(2)
				hashes[i] = r.Hash()
			}
			if hashes[0] != hashes[1] {
				t.Error("the shortcuts change the run")
			}
		})
	}
}

func TestWorkersChangeNoBitOfAFlockOrACrowd(t *testing.T) {
	const scene = "size: [150, 150]\nedges: wrap\nnpcs: [{ script: a.lua, count: 4200 }, { script: a.lua, count: 300, at: [0, 0] }, { script: b.lua, count: 600 }]"
	files := filesOf(scene, "a:"+doing(`steer = { flock {}, separation "b", wander {} }`), "b: body = { solid = true },"+doing("steer = wander {}"))
	hashes := map[string]bool{}
	for _, workers := range []int{1, 3} {
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: workers})
		if err == nil {
			err = sim.Run(0.15)
		}
		if err != nil {
			t.Fatal(err)
		}
		hashes[sim.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("hashes: %v", hashes)
	}
}

func TestMovingAllocatesNothing(t *testing.T) {
	for _, name := range []string{"crowd", "flock", "race"} {
		var err error
		allocations := alloctest.CountFrom(30, func() func() {
			var sim *terrarium.Sim
			if sim, err = terrarium.Load(name, terrarium.Options{Workers: 1}); err == nil {
				err = sim.Run(8) // by when the buffers have grown to what the scene needs
			}
			if err != nil {
				t.Fatal(err)
			}
			return func() { err = sim.Step() }
		})
		if allocations > 0 || err != nil {
			t.Errorf("%s: %v allocations in 30 ticks; %v", name, allocations, err)
		}
	}
}
