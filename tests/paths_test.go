package tests

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/nav"
)

func TestGoTakesTheCheapestWay(t *testing.T) {
	for picture, cost := range map[string]float64{
		"S# .G":             2,
		"S.. ##. G..":       6,
		"S~~G ....":         1 + 2*math.Sqrt2,
		"S......G ========": 3,
	} {
		k := newTrek(t, 1, trekScene(picture, ""))
		k.finish("there")
		if len(k.plans) != 1 || math.Abs(k.plans[0].Data.Number()-cost) > 1e-9 {
			t.Errorf("%s: the plans are %v; want one that costs %v", picture, k.plans, cost)
		}
	}
}

func TestGoFailsAtOnceAndSaysWhy(t *testing.T) {
	for scene, why := range map[string]nav.Failure{
		trekScene("S# #G", ""):                                             nav.WalledOff,
		trekScene("S.... ..#.. ....G", `to: "point(2.5, 1.5)"`):            nav.GoalInWall,
		trekScene("S.G", `to: "point(9, 9)"`):                              nav.GoalOffMap,
		trekScene("...#... .S...G. ...#...", "size: 0.6"):                  nav.TooNarrow,
		trekScene("S.... ..#.. ....G", `size: 0.3, to: "point(2.5, 1.5)"`): nav.GoalInWall,
	} {
		k := newTrek(t, 1, scene)
		if track := k.finish("stuck"); len(track) > 2 || trackLength(track) > 0 {
			t.Errorf("%v: it went %v first", why, track)
		}
		if text := k.plans[0].Why.String(); !strings.HasSuffix(text, why.String()) {
			t.Errorf("the reason is %q; want that %v", text, why)
		}
	}
}

func TestGoToWhereItStandsDoesNotMove(t *testing.T) {
	k := newTrek(t, 1, trekScene("S.G", `to: "point(0.5, 0.5)"`))
	k.finish("there")
	k.must(k.Run(1))
	path, err := k.FindPath(geom.V(0.5, 0.5), geom.V(0.5, 0.5), 0.4)
	if at := k.hiker().Position; at != geom.V(0.5, 0.5) || err != nil || !path.Found || path.Cost != 0 || len(path.Points) != 1 {
		t.Errorf("the hiker is at %v, and the path is %+v, %v", at, path, err)
	}
}

func TestAWalledInGoalOnALargeMapCostsNoSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("preparing a large map takes long with the race detector")
	}
	k := newTrek(t, 1, `
size: [512, 512]
limits: { path_work: 200 }
obstacles: [{ rect: [495, 495, 17, 1] }, { rect: [495, 495, 1, 17] }, { rect: [300, 300, 9, 9] }]
places: { goal: { at: [505, 505] } }
npcs:
  - { script: hiker.lua, name: hiker, at: [5, 5] }
  - { script: hiker.lua, at: [5, 5], values: { to: "point(304, 304)" } }`)
	k.must(k.Step())
	if len(k.plans) != 2 || k.plans[0].Data.Truthy() || k.plans[1].Data.Truthy() || ark.GetResource[state.PathBudget](k.World().Ark).Debt > 0 {
		t.Errorf("the plans are %v, with a debt of %d", k.plans, ark.GetResource[state.PathBudget](k.World().Ark).Debt)
	}
}

func TestAWalkKeepsOffTheWallsAndStopsDead(t *testing.T) {
	k := newTrek(t, 1, trekScene("S.. ##. G..", ""))
	for _, p := range k.finish("there") {
		if wall, near := k.World().Grid.NearestWall(p, 0.41); near {
			t.Fatalf("at %v it is %v from a wall", p, wall.Distance)
		}
	}
	k.must(k.Run(1))
	if npc := k.hiker(); npc.Velocity != (geom.Vec{}) || npc.Position.Dist(geom.V(0.5, 2.5)) > 0.3 {
		t.Errorf("it ends at %v, with velocity %v", npc.Position, npc.Velocity)
	}
}

func TestAWalkCrossesOpenGroundAtAnyAngle(t *testing.T) {
	k := newTrek(t, 1, trekScene(`
		S...........
		............
		............
		...........G`, ""))
	for _, p := range k.finish("there") {
		if aside := p.NearestOnSegment(geom.V(0.5, 0.5), geom.V(11.5, 3.5)).Dist(p); aside > 1e-6 {
			t.Fatalf("at %v it is %v off the straight line", p, aside)
		}
	}
}

func TestAWalkCutsNoCornerThroughDearGround(t *testing.T) {
	k := newTrek(t, 1, trekScene(`
		S.......
		~~~~~~~.
		~~~~~~~.
		~~~~~~~G`, ""))
	if trackEnters(k.finish("there"), geom.R(0, 1, 7, 3).Grow(-0.1)) {
		t.Error("it went through the marsh")
	}
}

func TestAWideBodyTakesTheGapThatItFits(t *testing.T) {
	const picture = `
		.....#.....
		.....#.....
		..S.....G..
		.....#.....
		.....#.....
		...........
		...........
		.....#.....
		...........
		...........
		...........`
	for size, gap := range map[float64]float64{0.5: 2.5, 0.51: 6, 1: 6, 1.01: 9.5, 1.5: 9.5} {
		k := newTrek(t, 1, trekScene(picture, fmt.Sprint("size: ", size)))
		if !trackEnters(k.finish("there"), geom.Circle{Center: geom.V(5.5, gap), Radius: 0.6}) {
			t.Errorf("radius %v did not pass the gap at y = %v", size, gap)
		}
	}
	newTrek(t, 1, trekScene(picture, "size: 1.6")).finish("stuck")
}

func TestTerrainSpeedSetsThePaceAndCostDoesNot(t *testing.T) {
	for ground, want := range map[string]float64{".": 5, "~": 5, "-": 2.5} {
		k := newTrek(t, 1, trekScene("S"+strings.Repeat(ground, 20)+"G", ""))
		k.must(k.Run(2))
		if speed := k.hiker().Velocity.Len(); math.Abs(speed-want) > 1e-9 {
			t.Errorf("on %s it goes at %v, want %v", ground, speed, want)
		}
	}
}

func TestGoEndsInAPlaceWhoseMiddleIsAWall(t *testing.T) {
	for _, place := range []string{"{ at: [6, 2], radius: 1.9 }", "{ rect: [1, 1.2, 10, 1.6] }"} {
		k := newTrek(t, 1, trekMap("............ ...######... ...######... ............")+
			"places: { goal: "+place+" }\nnpcs: [{ script: hiker.lua, name: hiker, at: [0.5, 3.5] }]")
		if reachable, err := k.EvalFor(1, "reachable(goal)"); err != nil || !reachable.Truthy() {
			t.Errorf("%s: reachable is %v, %v", place, reachable, err)
		}
		k.finish("there")
	}
}

func TestGoFollowsATargetThatMovesAroundWalls(t *testing.T) {
	scene := trekScene(`
		S.......#...........
		........#...........
		........#....#......
		........#....#......
		.............#......
		.............#.....G`, "pace: 6, to: quarry") +
		"  - { script: hiker.lua, name: quarry, at: [9.5, 0.5], values: { pace: 3 } }"
	k := newTrek(t, 1, scene)
	k.finish("there")
	quarry, err := k.NPC("quarry")
	k.must(err)
	if gap := quarry.Position.Dist(k.hiker().Position); gap > 1.4 || quarry.Position.X < 14 || len(k.plans) > 20 {
		t.Errorf("it ends %v from its quarry at %v, after %d plans", gap, quarry.Position, len(k.plans))
	}

	k = newTrek(t, 1, scene)
	k.must(k.Run(1))
	k.must(k.Remove(2))
	if track := k.finish("stuck"); len(track) > 2 {
		t.Errorf("it went on for %d ticks after its quarry died", len(track))
	}
}

func TestGoFollowsAPlaceThatIsMoved(t *testing.T) {
	k := newTrek(t, 1, trekScene("S.........G .#########. ...........", ""))
	k.must(k.Run(0.5))
	k.must(k.MovePlace("goal", geom.V(2.5, 2.5)))
	if length := trackLength(k.finish("there")); length > 8 {
		t.Errorf("it walked %v more", length)
	}
}

// Whatever the map, the body and its pace, go ends: by arriving if FindPath has a way, and else by failing.
func TestGoAlwaysEndsOnRandomMaps(t *testing.T) {
	count := 300
	if testing.Short() {
		count = 30
	}
	for seed := range uint64(count) {
		r := rand.New(rand.NewPCG(seed, 5))
		width, height, crowding := 8+r.IntN(20), 8+r.IntN(12), []int{3, 10, 30}[r.IntN(3)]
		cells := []byte(strings.Repeat(strings.Repeat(".", width)+" ", height))
		for i := range cells {
			if cells[i] != ' ' && r.IntN(100) < crowding {
				cells[i] = "###~=-"[r.IntN(6)]
			}
		}
		cells[2*(width+1)+2], cells[(height-3)*(width+1)+width-3] = 'S', 'G'
		size, pace := []float64{0.05, 0.4, 0.5, 0.7, 1}[r.IntN(5)], []float64{3, 10, 60}[r.IntN(3)]
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			k := newTrek(t, 1, trekScene(string(cells), fmt.Sprintf("size: %v, pace: %v", size, pace)))
			reachable, err := k.EvalFor(1, "reachable(goal)")
			k.must(err)
			if !k.World().Grid.Fits(k.hiker().Position, size) {
				return
			}
			track := k.finish(map[bool]string{true: "there", false: "stuck"}[reachable.Truthy()])
			if len(k.plans) > 1 {
				t.Errorf("it needed %d plans", len(k.plans))
			}
			for _, p := range track {
				if size <= 0.4 && !k.World().Grid.Fits(p, size+1e-6) { // a wider body may have no room to spare
					t.Fatalf("with radius %v and pace %v it touches a wall at %v", size, pace, p)
				}
			}
		})
	}
}

func TestTheAdventurersWayIsFarFromTheShortest(t *testing.T) {
	for _, name := range []string{"castle", "garden", "island"} {
		sim, err := terrarium.Load(name, terrarium.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var track []geom.Vec
		for npc, _ := sim.NPC("adventurer"); npc.State != "rich"; npc, _ = sim.NPC("adventurer") {
			if track = append(track, npc.Position); sim.Step() != nil || sim.Time() > sim.Seconds() {
				t.Fatalf("%s: the Adventurer is %s at %v", name, npc.State, npc.Position)
			}
		}
		if walked, straight := trackLength(track), track[0].Dist(track[len(track)-1]); walked < 1.3*straight {
			t.Errorf("%s: it walked %v, and the straight line is %v", name, walked, straight)
		}
	}
}

func TestFindPathRefusesWhatIsNoPointOrRadius(t *testing.T) {
	k := newTrek(t, 1, trekScene("S.G", ""))
	before, here := k.Hash(), geom.V(0.5, 0.5)
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e300} {
		_, from := k.FindPath(geom.V(bad, 0), here, 0)
		_, to := k.FindPath(here, geom.V(0, bad), 0)
		if _, radius := k.FindPath(here, here, bad); from == nil || to == nil || radius == nil {
			t.Errorf("%v: the errors are %v, %v and %v", bad, from, to, radius)
		}
	}
	first, err := k.FindPath(here, geom.V(2.5, 0.5), 0.4)
	k.must(err)
	wide, err := k.FindPath(here, geom.V(1.5, 0.5), 1e9)
	k.must(err)
	if _, _ = k.FindPath(here, geom.V(1.5, 0.5), 0); first.Points[1].X != 2.5 || wide.Failure != nav.TooNarrow || k.Hash() != before {
		t.Errorf("got %+v and %+v, or the hash changed", first, wide)
	}
}

func TestFindPathWithoutAMapIsAStraightLine(t *testing.T) {
	for edges, want := range map[string]float64{"wall": 8, "wrap": 2} {
		path, err := newTrek(t, 1, "size: [10, 10]\nedges: "+edges).FindPath(geom.V(1, 5), geom.V(9, 5), 0.4)
		if err != nil || !path.Found || path.Cost != want || trackLength(path.Points) != want {
			t.Errorf("%s: got %+v, %v", edges, path, err)
		}
	}
}
