package tests

import (
	"image"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// twoWays has a short way along the top, and a long one along the bottom.
const twoWays = `
	S...................G
	.###################.
	.###################.
	.###################.
	.....................`

var longWay = geom.R(5, 4, 10, 1)

func (k *trek) paint(terrain func(nav.Terrain) bool, cells ...image.Point) {
	k.t.Helper()
	k.must(k.Paint(slices.IndexFunc(k.World().Grid.Palette(), terrain), cells...))
}

func isWall(t nav.Terrain) bool { return t.Blocked }

func costs(cost float64) func(nav.Terrain) bool {
	return func(t nav.Terrain) bool { return !t.Blocked && t.Cost == cost && t.Speed == 1 }
}

func TestAnObstacleThatComesOrGoesLeadsToANewPlan(t *testing.T) {
	for _, c := range []struct {
		obstacle string
		plans    int
		long     bool
	}{
		{`rect: [15, 0, 1, 1], when: "time > 1"`, 2, true},
		{`rect: [15, 0, 3, 1], when: "time > 1", cost: 20`, 2, true},
		{`rect: [15, 0, 1, 1], when: "time < 0.2"`, 2, false},
		{`rect: [0, 4, 21, 1], when: "time > 0.2", cost: 0.1`, 2, true},
		{`rect: [10, 4, 1, 1], when: "time > 1"`, 1, false}, // off the path
		{`rect: [1, 0, 1, 1], when: "time > 1"`, 1, false},  // behind the hiker
		{`rect: [10, 4, 1, 1], when: "time < 1"`, 1, false}, // too far off to help
	} {
		k := newTrek(t, 1, trekScene(twoWays, "")+"obstacles: [{ "+c.obstacle+" }]")
		if long := trackEnters(k.finish("there"), longWay); long != c.long || len(k.plans) != c.plans {
			t.Errorf("%s: %d plans, and the long way is %v", c.obstacle, len(k.plans), long)
		}
	}
}

func TestGoFailsWhenTheLastWayIsShut(t *testing.T) {
	k := newTrek(t, 1, trekScene(twoWays, "")+`obstacles: [{ rect: [15, 0, 1, 5], when: "time > 1" }]`)
	if k.finish("stuck"); k.Time() < 1 || k.Time() > 1.1 {
		t.Errorf("it gave up at %v s", k.Time())
	}
}

func TestPaintLeadsToANewPlan(t *testing.T) {
	for name, terrain := range map[string]func(nav.Terrain) bool{"wall": isWall, "marsh": costs(9)} {
		k := newTrek(t, 1, trekScene(twoWays, ""))
		k.must(k.Run(0.5))
		k.paint(terrain, image.Pt(12, 0), image.Pt(13, 0), image.Pt(14, 0))
		if !trackEnters(k.finish("there"), longWay) || len(k.plans) != 2 {
			t.Errorf("%s: %d plans, or it kept to the short way", name, len(k.plans))
		}
	}
}

func TestAHolePaintedInAWallIsTaken(t *testing.T) {
	k := newTrek(t, 1, trekScene("S................... ###################. G...................", ""))
	k.must(k.Run(0.5))
	k.paint(costs(1), image.Pt(5, 1))
	if length := trackLength(k.finish("there")); length > 11 {
		t.Errorf("it walked %v more", length)
	}
}

func TestAnObstaclePushesBodiesOutAndLeavesOthersAlone(t *testing.T) {
	k := newTrek(t, 1, `
size: [20, 20]
obstacles: [{ rect: [5, 5, 6, 6], when: "time > 0.5" }]
npcs:
  - { script: post.lua, at: [6, 8.5] }
  - { script: post.lua, at: [8.5, 11.2] }
  - { script: post.lua, at: [15, 15] }`, "post.lua", `return npc { brain = action "stand" {} }`)
	k.must(k.Run(1))
	want := []geom.Vec{{X: 4.6, Y: 8.5}, {X: 8.5, Y: 11.4}, {X: 15, Y: 15}}
	for npc := range k.NPCs() {
		if npc.Position.Dist(want[npc.ID-1]) > 1e-6 {
			t.Errorf("%s is at %v, want %v", npc.Name, npc.Position, want[npc.ID-1])
		}
	}
}

func TestABodyThatIsPushedOutGoesOn(t *testing.T) {
	k := newTrek(t, 1, trekScene(`
		...............
		...............
		S.............G
		...............
		...............`, "")+`obstacles: [{ rect: [4, 1, 5, 3], when: "time > 1" }]`)
	k.finish("there")
}

// triangle has a one-way street from a to b, and a road between them by way of c.
const triangle = `
size: [20, 12]
graph:
  nodes: { a: [2, 2], b: [18, 2], c: [10, 10] }
  links: [[a, c], [c, b]]
  one_way: [[a, b]]
places: { goal: { at: [19, 11] } }
`

var nodeC = geom.Circle{Center: geom.V(10, 10), Radius: 0.5}

func TestGoHeedsOneWayLinks(t *testing.T) {
	for ends, roundabout := range map[string]bool{
		"at: a, values: { to: b }": false, "at: b, values: { to: a }": true, "at: [6, 2], values: { to: a }": true,
	} {
		k := newTrek(t, 1, triangle+"npcs: [{ script: hiker.lua, name: hiker, "+ends+" }]")
		if trackEnters(k.finish("there"), nodeC) != roundabout {
			t.Errorf("%s: that it went by c should be %v", ends, roundabout)
		}
	}
}

func TestGoLeavesAGraphForAGoalBesideIt(t *testing.T) {
	k := newTrek(t, 1, triangle+"npcs: [{ script: hiker.lua, name: hiker, at: [1, 6] }]")
	if track := k.finish("there"); !trackEnters(track, geom.Circle{Center: geom.V(18, 2), Radius: 0.5}) {
		t.Error("it did not go by b, the nearest node")
	}
}

func TestGoFailsWhereNoLinkLeads(t *testing.T) {
	k := newTrek(t, 1, `
graph: { nodes: { goal: [2, 2], end: [8, 2] }, one_way: [[goal, end]] }
npcs: [{ script: hiker.lua, name: hiker, at: end }]`)
	if reachable, err := k.EvalFor(1, "reachable(goal)"); err != nil || reachable.Truthy() {
		t.Errorf("reachable is %v, %v", reachable, err)
	}
	k.finish("stuck")
}

func TestGoPassesNodesOnTheEdgeOfTheWorld(t *testing.T) {
	for _, obstacles := range []string{"", "obstacles: [{ rect: [4, 4, 2, 2] }]"} {
		newTrek(t, 1, `
size: [10, 10]
graph: { nodes: { a: [0, 0], b: [10, 0], goal: [10, 10] }, links: [[a, b], [b, goal]] }
npcs: [{ script: hiker.lua, name: hiker, at: a }]
`+obstacles).finish("there")
	}
}

func TestObstaclesShutTheLinksThatTheyCross(t *testing.T) {
	for when, roundabout := range map[string]bool{"false": false, "true": true, "time < 0.03": false} {
		k := newTrek(t, 1, triangle+`obstacles: [{ rect: [10, 1, 1, 2], when: "`+when+`" }]
npcs: [{ script: hiker.lua, name: hiker, at: a, values: { to: b } }]`)
		if trackEnters(k.finish("there"), nodeC) != roundabout {
			t.Errorf("with a gate when %s: that it went by c should be %v", when, roundabout)
		}
	}
	// It cannot turn back in a one-way street.
	newTrek(t, 1, triangle+`obstacles: [{ rect: [10, 1, 1, 2], when: "time > 1" }]
npcs: [{ script: hiker.lua, name: hiker, at: a, values: { to: b } }]`).finish("stuck")
}

func TestAMapGoesBeforeAGraph(t *testing.T) {
	k := newTrek(t, 1, trekScene(twoWays, "")+`graph: { nodes: { a: [0.5, 0.5], b: [20.5, 0.5] } }`)
	k.finish("there")
}
