package systems_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

const lamb = "lamb: needs = { health = 100 }"

func TestNobodyBitesOrShootsThroughAWall(t *testing.T) {
	const scene = `size: [20, 20]
map: { cell: 0.25 }
obstacles: [{ rect: [10, 0, 0.25, 15] }]
npcs: [{ script: a.lua, at: [9.5, 5] }, { script: lamb.lua, at: [10.7, 5] }]`
	for _, within := range []string{"", "within = 1.5,", "within = 8,"} {
		r := try(t, scene, "a:"+doing(`go = "lamb", `+within+` takes = 1, changes = { ["target.health"] = -10 }`), lamb)
		r.check("not at(lamb) and reachable(lamb)")
		r.until("lamb.health < 100", 12, r.always("not arrived or x > 10.25"))
		r.check("x > 10.25")
	}
}

func TestATargetThatWallsHideForGoodHasNoWay(t *testing.T) {
	const scene = "size: [20, 20]\nobstacles: [{ rect: [10, 0, 1, 20] }]\nnpcs: [{ script: a.lua, at: [5, 5] }, { script: lamb.lua, at: [12, 5] }]"
	r := try(t, scene, `a: brain = machine { state "shoot" { go = "lamb", within = 9, to("stuck", "failed") }, state "stuck" {} }`, lamb)
	r.until("state == 'stuck'", 0.1, r.always("not arrived"))
}

func TestAnArcherFindsTheSlit(t *testing.T) {
	const scene = `size: [20, 20]
map: { cell: 0.25 }
obstacles: [{ rect: [10, 0, 0.5, 8] }, { rect: [10, 8.5, 0.5, 12] }]
npcs: [{ script: a.lua, at: [5, 2] }, { script: lamb.lua, at: [13, 9] }]`
	r := try(t, scene, "a:"+doing(`go = "lamb", within = 6, takes = 1, changes = { ["target.health"] = -10 }`), lamb)
	r.until("lamb.health < 100", 8)
	r.check("x < 10 and abs(y - 8) < 1")
}

func TestADoorThatShutsBetweenThemEndsArrival(t *testing.T) {
	const scene = `size: [20, 20]
obstacles: [{ rect: [10, 0, 1, 9], when: time > 1 }]
npcs: [{ script: a.lua, at: [8, 5] }, { script: lamb.lua, at: [12, 5] }]`
	r := try(t, scene, "a:"+doing(`go = "lamb", within = 5, stay = true`), lamb)
	r.until("arrived", 0.1)
	r.until("not arrived", 1.1)
	r.until("arrived", 8)
	r.check("y > 9")
}

func TestAGoalInAWallIsTakenFromTheNearestSide(t *testing.T) {
	for _, c := range []struct{ goal, lever string }{
		{`"lever"`, "at: [20.5, 5.5], radius: 1.5"},
		{`"lever"`, "at: [20.1, 5.5], radius: 2"},
		{`"lever"`, "at: [20.9, 5.5], radius: 2"},
		{`"lever"`, "rect: [19, 5, 3, 1]"},
		{`"lever", within = 1.5`, "at: [20.5, 5.5], radius: 0.2"},
		{`"point(20.5, 5.5)", within = 1`, "at: [1, 1]"},
	} {
		for _, x := range []float64{5.5, 35.5} {
			scene := fmt.Sprintf("size: [41, 60]\nobstacles: [{ rect: [20, 0, 1, 55] }]\nplaces: { lever: { %s } }\nnpcs: [{ script: a.lua, at: [%v, 5.5] }]", c.lever, x)
			r := try(t, scene, "a:"+doing("stay = true, go = "+c.goal))
			r.until("arrived", 3.5)
			r.run(2, r.always(fmt.Sprintf("arrived and abs(x - %v) < 15", x)))
		}
	}
}

func TestTakesCountsOnlyWhileArrived(t *testing.T) {
	const runner = `lamb: needs = { health = 100 }, body = { speed = 9 },
	  brain = sequence { action "wait" { takes = 0.5 }, action "run" { go = "point(25, 5)", stay = true } }`
	hit := `go = "lamb", takes = 2, rates = { worked = 1 }, changes = { ["target.health"] = -10 }`
	r := try(t, "npcs: [{ script: a.lua, at: [5, 5] }, { script: lamb.lua, at: [6, 5] }]", "a: vars = { worked = 0 }, body = { speed = 2 },"+doing(hit), runner)
	r.until("lamb.health < 100", 15)
	r.check("at(lamb) and x > 20 and abs(worked - 2) < 0.02")

	// A machine that only waits is not run, so it must be woken by being moved off.
	r = try(t, "places: { desk: { at: [5, 5] } }\nnpcs: [{ script: a.lua, at: desk }]",
		`a: brain = machine { state "work" { go = "desk", takes = 1, to("rest", "done") }, state "rest" {} }`)
	r.run(0.5)
	if err := r.MoveNPC(1, geom.V(30, 5)); err != nil {
		t.Fatal(err)
	}
	back := r.until("at(desk)", 9, r.always("state == 'work'"))
	if done := r.until("state == 'rest'", 1); math.Abs(done-back-0.5) > 0.05 {
		t.Errorf("it was back at %v s, and done at %v s", back, done)
	}
}

func TestAtAKindIsTrueInAnyMember(t *testing.T) {
	const scene = `size: [40, 20]
places:
  big: { rect: [0, 0, 20, 10], kind: shadow }
  small: { at: [23, 5], radius: 1, kind: shadow }
npcs:
  - { script: a.lua, name: me, at: [19, 5] }
  - { script: b.lua, at: [17, 5] }
  - { script: b.lua, at: [19, 9], values: { size: 3.5 } }`
	r := try(t, scene, `a: groups = { slim = { "b", where = "it.size < 1" } }`, `b: vars = { size = 0.1 }, body = { radius = "size" }`)
	r.check("at(shadow) and at(me, shadow) and not at(small) and at(b) and not at(slim) and not at(a) and not at(point(30, 5), shadow)")
}

func TestAClosingObstaclePushesNobodyThroughAWall(t *testing.T) {
	const vault = "map:\n  rows: |\n    ###########\n    ###.....###\n    ###.....###\n    ###########\n    ...........\n    ###########\nnpcs: [{ script: a.lua, at: [5.4, 4.5] }]\n"
	r := try(t, vault+"obstacles: [{ rect: [3, 4, 5, 1], when: time > 1 }]", "a:")
	r.run(2)
	r.check("abs(x - 2.6) < 0.01 and y == 4.5")

	// With no room on its own side, it stays until the obstacle goes.
	r = try(t, vault+"obstacles: [{ rect: [0, 4, 11, 1], when: time > 1 and time < 2 }]", "a:")
	if err := r.Run(3); err != nil {
		t.Fatal(err)
	}
	r.check("x == 5.4 and y == 4.5")
}

func TestNPCsStartByTheObstaclesThatAreThere(t *testing.T) {
	const scene = "size: [20, 20]\nplaces: { yard: { rect: [5, 5, 4, 4] } }\nnpcs: [{ script: a.lua, in: yard, count: 30 }]\n"
	for _, when := range []string{"time > 50", "count(a) < 3"} {
		r := try(t, scene+"obstacles: [{ rect: [4, 4, 6, 6], when: "+when+" }]", `a: vars = { free_at_start = "reachable(yard)" }`)
		r.check("at(yard) and free_at_start")
	}
	r := try(t, scene+"obstacles: [{ rect: [4, 4, 3, 6], when: time < 50 }]", "a:")
	for _, npc := range r.all() {
		if npc.pos.X <= 7.4 || npc.pos.X > 9 {
			t.Errorf("one starts at %v", npc.pos)
		}
	}
}

// parted has a member of the kinds wood and deer on each side of a wall. Those on the NPC's side are the farther.
const parted = `size: [30, 10]
obstacles: [{ rect: [10, 0, 1, 10] }]
places: { w1: { at: [13, 5], kind: wood }, w2: { at: [2, 5], kind: wood } }
npcs:
  - { script: a.lua, at: [9, 5] }
  - { script: deer.lua, name: d1, at: [12, 5] }
  - { script: deer.lua, name: d2, at: [2, 8] }`

const deer = "deer: needs = { health = 100 }, vars = { reach = 2 }"

func TestGoAndClaimPassOverMembersOutOfReach(t *testing.T) {
	for _, fields := range []string{
		`go = "wood"`, `go = "wood", or_near = true`, `claim = "wood", go = "wood"`, `claim = "wood", brain = action "walk" { go = "target" }`,
		`claim = { log = "wood" }, go = "log"`, `claim = "wood", brain = action "walk" { go = "wood" }`, `go = "logs"`,
	} {
		for _, brain := range []string{`action "get" { %s }`, `best { action "get" { score = 2, %s }, action "idle" { score = 1 } }`} {
			r := try(t, parted, `a: groups = { logs = { "wood", by = "-it.x" } }, brain = `+fmt.Sprintf(brain, fields), deer)
			r.check("reachable(wood) and not reachable(w1)")
			r.until("at(w2)", 3)
		}
	}
}

func TestAClaimNeedsAWayOnlyIfTheActionGoes(t *testing.T) {
	scene := strings.Replace(parted, "[2, 5], kind", "[25, 5], kind", 1)
	r := try(t, scene, `a: brain = selector { action "get" { claim = "wood", brain = action "walk" { go = "target" } }, action "idle" {} }`, deer)
	r.run(0.2, r.always("state == 'idle'"))
	r = try(t, scene, "a:"+doing(`claim = "wood"`), deer)
	r.until("target == w1", 0.1)
}

func TestWithinAnActionTheNameMeansTheMemberChosen(t *testing.T) {
	for _, choice := range []string{`go = "deer"`, `claim = "deer", go = "deer"`, `go = "deer", within = "deer.reach"`, `claim = "deer", go = "target", within = "target.reach"`} {
		r := try(t, parted, `a: vars = { first = false, far = 0, lua = false, lua_far = 0, all = 0, closest = false }, brain = sequence { action "bite" { `+choice+`,
		  when = "deer == d2", face = "deer", changes = { ["deer.health"] = -10 },
		  set = { first = "deer", far = "distance(deer)", all = "count(deer)", closest = "nearest(deer)" },
		  enter = function(self) self.lua, self.lua_far = self.deer, self:distance("deer") end,
		}, action "rest" {} }`, deer)
		r.until("state == 'rest'", 4)
		r.check("d1.health == 100 and d2.health == 90 and first == d2 and lua == d2 and far > 7 and lua_far == far and all == 2 and closest == d1")
	}
}

const goesNear = `a: brain = machine { state "going" { go = %q, or_near = true, to("there", "done"), to("stuck", "failed") }, state "there" {}, state "stuck" {} }`

func TestOrNearGoesAsNearAsThereIsAWay(t *testing.T) {
	for goal, end := range map[string]geom.Vec{
		"w1": geom.V(9.6, 5), "d1": geom.V(9.6, 5), "point(20, 1)": geom.V(9.6, 1), "point(-9, 2)": geom.V(0.4, 2), "trail": geom.V(9.6, 8),
	} {
		r := try(t, parted+"\nroutes: { trail: { points: [[20, 8], [25, 8]] } }", fmt.Sprintf(goesNear, goal), deer)
		if r.until("state == 'there'", 4); r.npc(1).pos.Dist(end) > 0.02 {
			t.Errorf("for %s it is done at %v, want %v", goal, r.npc(1).pos, end)
		}
	}
	crowd := try(t, strings.Replace(parted, "a.lua, at: [9, 5]", "a.lua, count: 3, in: [1, 1, 3, 3]", 1),
		strings.Replace(fmt.Sprintf(goesNear, "w1"), "or_near", "steer = separation {}, or_near", 1), deer)
	crowd.until("count_in(a, 'there') == 3", 10)
	r := try(t, "graph: { nodes: { n1: [2, 2], n2: [8, 2], n3: [8, 9], isle: [20, 2] }, links: [[n1, n3], [n3, n2]] }\nnpcs: [{ script: a.lua, at: n1 }]",
		fmt.Sprintf(goesNear, "isle"))
	r.until("state == 'there'", 6)
	r.check("distance(n2) < 0.02")
}

func TestOrNearGoesOnWhenADoorOpensAlsoAfterASave(t *testing.T) {
	r := try(t, strings.Replace(parted, "1, 10] }", "1, 10], when: time < 2 }", 1), "a:"+doing(`go = "w1", or_near = true, stay = true`), deer)
	r.until("arrived", 1)
	var file bytes.Buffer
	if err := r.Save(&file); err != nil {
		t.Fatal(err)
	}
	resumed, err := terrarium.Resume(&file, terrarium.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*trial{r, {resumed, t}} {
		r.run(1, r.always("arrived and x < 10"))
		r.run(3)
		r.check("arrived and at(w1)")
	}
	if r.Hash() != resumed.Hash() {
		t.Error("the resumed run differs")
	}
}

// clutter returns the map of a scene with random walls, and the cells that are open.
func clutter(r *rand.Rand, side int) (scene string, open []image.Point) {
	scene = "map:\n  terrain: { \"~\": { cost: 4 } }\n  rows: |\n"
	ground, percent := []string{".", "..~"}[r.IntN(2)], 15+r.IntN(30)
	for y := range side {
		scene += "    "
		for x := range side {
			if r.IntN(100) < percent {
				scene += "#"
			} else {
				scene, open = scene+string(ground[r.IntN(len(ground))]), append(open, image.Pt(x, y))
			}
		}
		scene += "\n"
	}
	return scene, open
}

func TestOnRandomMapsGoEndsInPlainViewOrFails(t *testing.T) {
	ends := map[string]int{}
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 14))
		scene, open := clutter(r, 12)
		start, goal := open[r.IntN(len(open))], geom.V(12*r.Float64(), 12*r.Float64())
		within, orNear := []float64{0.3, 1, 2.5, 6}[r.IntN(4)], r.IntN(4) == 0
		k := try(t, scene+fmt.Sprintf("npcs: [{ script: a.lua, at: [%d.5, %d.5] }]", start.X, start.Y), fmt.Sprintf(`a: body = { radius = %v },
		  brain = machine { state "going" { go = "point(%v, %v)", within = %v, or_near = %v, takes = 0.3, to("there", "done"), to("stuck", "failed") },
		  state "there" {}, state "stuck" {} }`, []float64{0.1, 0.4}[r.IntN(2)], goal.X, goal.Y, within, orNear))
		grid := k.World().Grid
		k.until("state == 'there' or state == 'stuck'", 60, func() {
			if at := k.npc(1).pos; !orNear && k.holds("arrived") && (at.Dist(goal) > within+0.01 || !grid.Blocked(goal) && !grid.Sees(at, goal)) {
				t.Fatalf("seed %d: at %v it has arrived within %v of %v\n%s", seed, at, within, goal, scene)
			}
		})
		stuck := k.holds("state == 'stuck'")
		ends[fmt.Sprint(stuck)]++
		serves := func(cell image.Point) bool {
			p := grid.Center(cell.X, cell.Y)
			return p.Dist(goal) < within-0.01 && grid.Sees(p, goal) && grid.HasWay(nav.Query{From: grid.Center(start.X, start.Y), To: p})
		}
		if stuck && (orNear || slices.ContainsFunc(open, serves)) {
			t.Fatalf("seed %d: from %v it failed to get within %v of %v\n%s", seed, start, within, goal, scene)
		}
	}
	if ends["true"] < 40 || ends["false"] < 40 {
		t.Errorf("whether they were stuck: %v", ends)
	}
}

func TestOnRandomMapsNobodyIsPushedOutOfItsRegion(t *testing.T) {
	pushed := 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 15))
		scene, _ := clutter(r, 14)
		scene += "npcs: [{ script: a.lua, count: 40 }]\nobstacles:\n"
		for range 1 + r.IntN(3) {
			scene += fmt.Sprintf("  - { rect: [%d, %d, %d, %d], when: time > 0 }\n", r.IntN(9), r.IntN(9), 1+r.IntN(5), 1+r.IntN(5))
		}
		radius := []float64{0.05, 0.4, 0.5}[r.IntN(3)]
		k := try(t, scene, fmt.Sprintf("a: body = { radius = %v }", radius))
		before, starts := k.World().Grid.Clone(), k.all()
		if err := k.Run(0.1); err != nil {
			t.Fatal(err)
		}
		grid := k.World().Grid
		for i, now := range k.all() {
			hasWay := func(to geom.Vec) bool { return before.HasWay(nav.Query{From: starts[i].pos, To: to}) }
			if now.pos != starts[i].pos {
				pushed++
			}
			if !hasWay(now.pos) {
				t.Fatalf("seed %d: pushed from %v to %v\n%s", seed, starts[i].pos, now.pos, scene)
			}
			for cell := 0; cell < 14*14 && !grid.Fits(now.pos, radius*0.999); cell++ {
				if p := grid.Center(cell%14, cell/14); !grid.Blocked(p) && hasWay(p) {
					t.Fatalf("seed %d: left in a wall at %v, with room at %v\n%s", seed, now.pos, p, scene)
				}
			}
		}
	}
	if pushed < 300 {
		t.Errorf("only %d were pushed", pushed)
	}
}
