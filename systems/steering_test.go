package systems_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems"
)

const (
	plain = "edges: open\nplaces: { goal: { at: [10, 0] } }\nnpcs: [{ script: a.lua, at: [0, 0] }]"
	// cruiser keeps the velocity that it starts with.
	cruiser = `b: body = { speed = 20, force = 0 }`
)

func TestSeekOvershootsAndComesBack(t *testing.T) {
	r := try(t, plain, "a:"+doing(`steer = seek "goal"`))
	r.until("x > 10.5", 4)
	r.until("x < 10", 2)
}

func TestArriveSlowsAndStopsDead(t *testing.T) {
	for behaviour, end := range map[string]float64{`arrive "goal"`: 10, `arrive { "goal", slow = 6, stop = 2 }`: 8, `arrive { "goal", weight = 3 }`: 10} {
		r := try(t, plain, "a:"+doing("steer = "+behaviour))
		r.until("speed > 4.9", 2)
		r.run(4, r.always(fmt.Sprintf("x < %v + 0.05 and (x < %[1]v - 0.5 or speed < 2.5)", end)))
		r.check(fmt.Sprintf("abs(x - %v) < 0.05 and heading == 0", end))
		r.holdsStill()
	}
}

func TestWithNoSteeringABodyBrakes(t *testing.T) {
	for _, brain := range []string{"", doing(""), doing(`steer = flee { "point(-9, 0)", within = 1 }`), doing(`steer = { wander { when = false }, avoid {} }`)} {
		r := try(t, "edges: open\nnpcs: [{ script: a.lua, at: [0, 0], velocity: [3, 4] }]", "a:"+brain)
		r.run(0.3)
		r.check("abs(heading - 53.13) < 0.01")
		r.holdsStill()
	}
}

func TestPursueCatchesACrossingTargetSoonerThanSeek(t *testing.T) {
	caught := func(behaviour string) float64 {
		const scene = "edges: open\nnpcs: [{ script: a.lua, at: [0, 0] }, { script: b.lua, at: [15, -10], velocity: [0, 4] }]"
		return try(t, scene, "a:"+doing("steer = "+behaviour+` "b"`), cruiser).until("at(b)", 30)
	}
	if pursue, seek := caught("pursue"), caught("seek"); pursue > 0.9*seek {
		t.Errorf("pursue took %v s, seek %v s", pursue, seek)
	}
}

func TestEvadeKeepsFartherFromAPassingThreatThanFlee(t *testing.T) {
	nearest := func(behaviour string) float64 {
		const scene = "edges: open\nnpcs: [{ script: a.lua, at: [0, 0] }, { script: b.lua, at: [-20, 1], velocity: [10, 0] }]"
		r, least := try(t, scene, "a:"+doing("steer = "+behaviour+` "b"`), cruiser), math.Inf(1)
		r.run(10, func() { least = min(least, r.closest()) })
		return least
	}
	if evade, flee := nearest("evade"), nearest("flee"); evade <= flee {
		t.Errorf("evade kept %v away, flee %v", evade, flee)
	}
}

func TestFleeStopsOnceItIsFarEnough(t *testing.T) {
	r := try(t, plain, "a:"+doing(`steer = flee { "goal", within = 14 }`))
	r.run(3)
	r.check("distance(goal) > 14 and distance(goal) < 15")
	r.holdsStill()
}

func TestWanderersTurnSmoothlyAndEachItsOwnWay(t *testing.T) {
	r := try(t, "edges: open\nnpcs: [{ script: a.lua, at: [0, 0], count: 2 }]", "a:"+doing("steer = wander {}"))
	r.run(1)
	before, left, right := r.npc(1), 0.0, 0.0
	r.run(40, func() {
		now := r.npc(1)
		turn := before.heading.Cross(now.heading)
		if before, left, right = now, left+max(-turn, 0), right+max(turn, 0); math.Abs(turn) > 0.04 || now.vel.Len() < 4.5 {
			t.Fatalf("it turned %v radians in a tick at speed %v", turn, now.vel.Len())
		}
	})
	if left < 3 || right < 3 || r.closest() < 1 {
		t.Errorf("it turned %v radians left and %v right, and is %v from the other", left, right, r.closest())
	}
}

func TestContainTurnsBeforeTheEdgeAndDoesNotHugIt(t *testing.T) {
	const scene = "size: [40, 30]\nedges: open\nplaces: { pen: { rect: [5, 5, 30, 20] }, ring: { at: [20, 15], radius: 10 } }\n" +
		"npcs: [{ script: a.lua, at: [20, 15] }]"
	for behaviour, inside := range map[string]string{"contain {}": "x > 0 and y > 0 and x < 40 and y < 30", `contain "pen"`: "at(pen)", `contain "ring"`: "at(ring)"} {
		r, visits := try(t, scene, "a:"+doing("steer = { wander {}, "+behaviour+" }")), 0
		r.run(10)
		r.run(60, r.always(inside), func() {
			if r.npc(1).pos.Dist(geom.V(20, 15)) < 6 {
				visits++
			}
		})
		if visits < 60 {
			t.Errorf("with %s it was near the middle for only %d ticks", behaviour, visits)
		}
	}
}

func TestAvoidClearsWhatIsDeadAhead(t *testing.T) {
	for _, c := range []struct{ scene, behaviour, clear string }{
		{"obstacles: [{ circle: [20, 15, 3] }]", "avoid {}", "speed > 1"},
		{"obstacles: [{ rect: [18, 12, 4, 6] }]", "avoid { priority = 1 }", "speed > 1"},
		{"places: { pond: { at: [20, 15], radius: 3 } }", `avoid "pond"`, "distance(pond) > 3.4"},
		{"", `avoid "b"`, "distance(b) > 0.8"},
	} {
		scene := "size: [60, 30]\n" + c.scene + "\nnpcs: [{ script: a.lua, at: [3, 15] }, { script: b.lua, at: [30, 15] }]"
		r := try(t, scene, "a:"+doing(`steer = { seek "point(50, 15)", `+c.behaviour+" }"), "b:")
		r.run(0.5)
		r.until("x > 45", 14, r.always(c.clear), func() {
			if grid := r.World().Grid; grid != nil && !grid.Fits(r.npc(1).pos, 0.41) {
				t.Fatalf("%s: it touches the obstacle at %v", c.behaviour, r.npc(1).pos)
			}
		})
	}
}

func TestFollowWallKeepsItsGapRoundCorners(t *testing.T) {
	for _, scene := range []string{"obstacles: [{ rect: [12, 12, 16, 6] }, { rect: [12, 12, 6, 16] }]\nnpcs: [{ script: a.lua, at: [20, 9] }]", "npcs: [{ script: a.lua, at: [20, 2] }]"} {
		r, turned := try(t, "size: [40, 40]\n"+scene, "a:"+doing("steer = follow_wall { gap = 1.5 }")), 0.0
		r.run(3)
		before := r.npc(1)
		r.run(40, func() {
			now := r.npc(1)
			if wall, _ := r.World().GroundOf(1).Walls().NearestWall(now.pos, 20); math.Abs(wall.Distance-0.4-1.5) > 0.45 {
				t.Fatalf("it is %v from the wall at %v", wall.Distance, now.pos)
			}
			turned, before = turned+before.heading.Cross(now.heading), now
		})
		if math.Abs(turned) < 6 {
			t.Errorf("it turned only %v radians", turned)
		}
	}
}

func TestFormationInterposeAndHide(t *testing.T) {
	const scene = "edges: open\nplaces: { goal: { at: [10, 0] } }\nnpcs: [{ script: a.lua, at: [8, 8] }, { script: b.lua, name: b, at: [0, 0], velocity: [0, 3] }]"
	for behaviour, there := range map[string]string{
		`formation { "b", offset = { -2, 1 } }`: "distance(point(b.x - 1, b.y - 2)) < 0.1",
		`formation "b"`:                         "distance(point(b.x, b.y - 2)) < 0.1",
		`interpose { "b", "goal" }`:             "distance(point(5, b.y / 2)) < 0.1",
	} {
		r := try(t, scene, "a:"+doing("steer = "+behaviour), cruiser)
		r.run(8)
		r.run(2, r.always(there))
	}

	r := try(t, "size: [40, 30]\nobstacles: [{ circle: [20, 15, 2.5] }]\nnpcs: [{ script: a.lua, at: [14, 13] }, { script: b.lua, at: [8, 15] }]",
		"a: senses = { range = 50 },"+doing(`steer = hide "b"`), "b:")
	r.check("sees(b)")
	r.run(6)
	r.check("not sees(b)")
	r.holdsStill()
}

func TestBirdsEndUpFlyingOneWay(t *testing.T) {
	const scene = "seed: %d\nsize: [30, 30]\nedges: wrap\nnpcs: [{ script: a.lua, count: 200, velocity: ['random(-2, 2)', 'random(-2, 2)'] }]"
	for seed, behaviours := range []string{"flock {}", "flock { radius = 3 }", "{ separation {}, alignment {}, cohesion {} }"} {
		r := try(t, fmt.Sprintf(scene, seed), "a:"+doing("steer = "+behaviours))
		r.run(20)
		var mean geom.Vec
		for _, bird := range r.all() {
			mean = mean.Add(bird.heading.Scale(1.0 / 200))
		}
		if mean.Len() < 0.95 || r.closest() < 0.5 {
			t.Errorf("%s: the mean heading is %v long, and the nearest two are %v apart", behaviours, mean.Len(), r.closest())
		}
	}
}

func TestFlockAlignsJoinsAndParts(t *testing.T) {
	const scene = "edges: open\nnpcs: [{ script: a.lua, at: [0, 0], velocity: [5, 0] }, { script: a.lua, at: [0, %v], velocity: [4, 3] }]"
	for _, start := range []float64{0.2, 4} {
		r := try(t, fmt.Sprintf(scene, start), "a:"+doing("steer = flock {}"))
		r.run(10)
		if apart := r.closest(); apart < 1.5 || apart > 3 || r.npc(1).heading.Dot(r.npc(2).heading) < 0.99 {
			t.Errorf("from %v apart: %+v", start, r.all())
		}
	}
}

func TestFlockingAmongAnotherKindOrAGroup(t *testing.T) {
	const scene = "edges: open\nnpcs: [{ script: a.lua, at: [0, 0] }, { script: a.lua, at: [-1, 0] }, " +
		"{ script: b.lua, at: [3, 0] }, { script: b.lua, at: [3, 2], values: { red: true } }]"
	for among, middle := range map[string]string{"b": "point(3, 1)", "reds": "point(3, 2)"} {
		r := try(t, scene, `a: groups = { reds = { "b", where = "it.red" } },`+doing(`steer = cohesion "`+among+`"`), "b: vars = { red = false }")
		r.run(15)
		r.check("distance(" + middle + ") < 0.05")
	}
}

func TestWeightsBlendAndPrioritiesAndWhenSwitch(t *testing.T) {
	const east, south = `"point(1e6, 0)"`, `"point(0, 1e6)"`
	for behaviours, heading := range map[string]float64{
		"seek { E }, seek { S }":                                                           45,
		"seek { E, weight = 3 }, seek { S, weight = 1 }":                                   18.4,
		"seek { E }, seek { S, weight = 0 }":                                               0,
		"seek { E, when = 'time < 1' }, seek { S }":                                        90,
		"seek { E, weight = 9 }, seek { S, priority = 1, weight = 2, when = 'time < 2' }":  0,
		"seek { E, priority = 1 }, seek { S, priority = 1 }, flee { S, when = 'x > 1e3' }": 45,
	} {
		r := try(t, plain, "a:"+doing("steer = { "+strings.NewReplacer("E", east, "S", south).Replace(behaviours)+" }"))
		r.run(8)
		r.check(fmt.Sprintf("abs((heading - %v + 180) %% 360 - 180) < 2", heading))
	}

	// The higher priority takes all the force while it needs it, however heavy the lower.
	r := try(t, plain, "a:"+doing("steer = { seek { "+east+", weight = 50 }, seek { "+south+", priority = 1, weight = 2 } }"))
	r.run(0.1, r.always("abs(x) < 1e-9 and y > 0"))
	r.until("x > 0.01", 1)
}

func TestSteeringBlendsWithGoAndWithOuterStates(t *testing.T) {
	r := try(t, plain, "a:"+doing(`go = "goal", steer = flee { "point(5, 0.2)", within = 2, weight = 2 }`))
	r.until("at(goal)", 8, r.always("distance(point(5, 0.2)) > 0.7"))

	r = try(t, plain, `a: brain = action "outer" { speed = 2, steer = seek "point(1e6, 0)",`+doing(`steer = seek "point(0, 1e6)"`)+"}")
	r.run(3, r.always("speed < 2.001"))
	r.check("abs(heading - 45) < 1")
}

func TestForcesListsEachBehaviourAndChangesNothing(t *testing.T) {
	r := try(t, plain, "a:"+doing(`go = "goal", face = "point(0, 9)", steer = { wander {}, flee "point(0, 1)", seek { "goal", when = false } }`))
	r.run(0.5)
	before := r.Hash()
	pulls, err := systems.Forces(r.World(), 1)
	var names []string
	for _, pull := range pulls {
		names = append(names, pull.Name)
	}
	if got := strings.Join(names, " "); err != nil || got != "wander flee go" || r.Hash() != before {
		t.Errorf("got %q and %v; the hash went from %s to %s", got, err, before, r.Hash())
	}
}

func TestMistakesInSteeringAreNamed(t *testing.T) {
	for fields, want := range map[string]string{
		`steer = seek {}`:                          "seek needs a target",
		`steer = "wandr"`:                          `did you mean "wander"`,
		`steer = follow "goal"`:                    "follow needs a route",
		`steer = flock "goal"`:                     "flock needs a kind or a group",
		`steer = flock { radius = -1 }`:            "radius must be 0 or more",
		`steer = wander { weight = -1 }`:           "weight must be 0 or more",
		`speed = -2`:                               "speed must be 0 or more",
		`steer = interpose "goal"`:                 "interpose needs two targets",
		`steer = formation { "a", offset = 3 }`:    "offset is two numbers",
		`steer = flock { radius = "0 / 0" }`:       "where a number of at most",
		`steer = wander { weight = "1 / x" }`:      "where a number of at most",
		`steer = wander { priority = "x / x" }`:    "is NaN",
		`steer = arrive { "goal", stop = "1/0" } `: "where a number of at most",
	} {
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: filesOf(plain, "a:"+doing(fields))})
		if err == nil {
			err = sim.Run(0.1)
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a.lua:1: ") {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}

func TestFlockingIsTheSameHoweverItsRadiusIsWritten(t *testing.T) {
	for _, edges := range []string{"wall", "wrap"} {
		for _, radius := range []float64{0, 1.3, 4.7, 9.9, 10, 30} {
			for _, behaviour := range []string{"cohesion {", "separation {", "flock {", `flock { "b",`} {
				scene := "size: [20, 20]\nedges: " + edges + "\nnpcs: [{ script: a.lua, count: 150 }, { script: b.lua, count: 150 }]"
				run := func(written any) []motion {
					r := try(t, scene, fmt.Sprintf("a: vars = { r = %v },", radius)+doing(fmt.Sprintf("steer = %s radius = %v }", behaviour, written)), "b:")
					r.run(0.1)
					return r.all()
				}
				if !slices.Equal(run(radius), run(`"r"`)) {
					t.Errorf("%s radius = %v }, with edges: %s, differs when the radius is a var", behaviour, radius, edges)
				}
			}
		}
	}
}
