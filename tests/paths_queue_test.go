package tests

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
)

// roughMap returns the map of a scene with scattered walls and marsh, and open ground along its edges.
func roughMap(side int) string {
	r := rand.New(rand.NewPCG(1, 2))
	var picture strings.Builder
	for y := range side {
		for x := range side {
			if min(x, y) < 2 || max(x, y) >= side-2 {
				picture.WriteByte('.')
			} else {
				picture.WriteByte("#~=............"[r.IntN(15)])
			}
		}
		picture.WriteByte(' ')
	}
	return trekMap(picture.String())
}

func TestTheOldestRequestIsServedFirst(t *testing.T) {
	// The later an NPC's id, the sooner it asks; but the last two ask together.
	scene := roughMap(40) + "limits: { path_work: 50 }\nnpcs:\n"
	for _, ticks := range []int{5, 4, 3, 2, 1, 1} {
		scene += fmt.Sprintf("  - { script: late.lua, at: [1, 1], values: { ticks: %d } }\n", ticks)
	}
	k := newTrek(t, 4, scene, "late.lua", `return npc {
	  vars = { ticks = 0 },
	  brain = sequence { action "wait" { takes = "ticks / 60" }, action "go" { go = "point(39, 39)" } },
	}`)
	k.must(k.Run(8))
	var order []ecs.ID
	for _, plan := range k.plans {
		order = append(order, plan.NPC)
	}
	if want := []ecs.ID{5, 6, 4, 3, 2, 1}; !slices.Equal(order, want) {
		t.Errorf("they were served in the order %v, want %v", order, want)
	}
}

func TestOverspentWorkIsADebt(t *testing.T) {
	const budget = 100
	k := newTrek(t, 1, roughMap(40)+fmt.Sprintf(`
limits: { path_work: %d }
places: { goal: { at: [1, 1] } }
npcs: [{ script: hiker.lua, count: 3, at: [1, 1], values: { to: "point(39, 39)" } }]`, budget))
	k.must(k.Step())
	work := budget + ark.GetResource[state.PathBudget](k.World().Ark).Debt
	if len(k.plans) != 1 || work < 5*budget {
		t.Fatalf("%d plans in the first tick took %d units of work", len(k.plans), work)
	}
	k.must(k.Run(float64(2*work/budget+1) / 60))
	if len(k.plans) != 3 {
		t.Fatalf("there were %d plans", len(k.plans))
	}
	for i, plan := range k.plans {
		if want := 1 + i*work/budget; int(plan.Tick) != want {
			t.Errorf("plan %d came in tick %d, want %d", i+1, plan.Tick, want)
		}
	}
	if k.must(k.Run(float64(work/budget+1) / 60)); ark.GetResource[state.PathBudget](k.World().Ark).Debt != 0 {
		t.Errorf("a debt of %d is left", ark.GetResource[state.PathBudget](k.World().Ark).Debt)
	}
}

func TestAnNPCThatDiesInTheQueueIsNotServed(t *testing.T) {
	k := newTrek(t, 1, roughMap(40)+`
limits: { path_work: 100 }
places: { goal: { at: [39, 39] } }
npcs: [{ script: hiker.lua, count: 3, at: [1, 1] }]`)
	k.must(k.Step())
	k.must(k.Remove(2))
	if k.must(k.Run(2)); len(k.plans) != 2 || k.plans[1].NPC != 3 {
		t.Errorf("the plans are %v", k.plans)
	}
}

// busyTrek has bodies of two sizes on their way to places and to points, a gate, and too little budget for them all.
func busyTrek(t *testing.T, workers int) *trek {
	return newTrek(t, workers, roughMap(48)+`
limits: { path_work: 5000 }
obstacles: [{ rect: [24, 4, 1, 40], when: "floor(time * 2) % 2 == 1" }]
places: { west: { at: [1, 24], radius: 3 }, east: { at: [47, 24], radius: 3 } }
npcs:
  - { script: roamer.lua, count: 130 }
  - { script: roamer.lua, count: 20, values: { size: 0.7 } }`, "roamer.lua", `return npc {
	  vars = { size = 0.4 },
	  body = { radius = "size", speed = 30, force = 300 },
	  brain = sequence { action "west" { go = "west" }, action "roam" { go = "somewhere()" }, action "east" { go = "east" } },
	}`)
}

func TestPathsDependOnNeitherWorkersNorCaches(t *testing.T) {
	alone, team, asked, resumed := busyTrek(t, 1), busyTrek(t, 7), busyTrek(t, 2), busyTrek(t, 1)
	debts := 0
	for tick := range 240 {
		if tick%37 == 5 { // a resumed run has no layers or buffers
			var file bytes.Buffer
			resumed.must(resumed.Save(&file))
			sim, err := terrarium.Resume(&file, terrarium.Options{})
			resumed.must(err)
			resumed.Sim = sim
			debts += min(ark.GetResource[state.PathBudget](sim.World().Ark).Debt, 1)
		}
		_, err := asked.FindPath(geom.V(1, 1), geom.V(47, float64(tick%47)), float64(tick%4)*0.35)
		asked.must(err)
		for _, k := range []*trek{alone, team, asked, resumed} {
			k.must(k.Step())
		}
		if want := alone.Hash(); tick%20 == 19 && (team.Hash() != want || asked.Hash() != want || resumed.Hash() != want) {
			t.Fatalf("at tick %d: %s alone, %s with 7 workers, %s when asked for paths, %s when resumed",
				tick+1, want, team.Hash(), asked.Hash(), resumed.Hash())
		}
	}
	if len(alone.plans) < 300 || debts == 0 {
		t.Errorf("only %d plans were made, and %d saves had a debt", len(alone.plans), debts)
	}
}

// Every search is charged to the budget, so equal work makes equal ticks.
func TestAmongSwitchingDoorsAPlaceCostsTheWorkOfItsPoint(t *testing.T) {
	scene := "size: [512, 512]\nlimits: { path_work: 1 }\nobstacles:\n"
	for i := range 8 {
		x := 56 * (i + 1)
		scene += fmt.Sprintf("  - rect: [%d, 8, 2, 240]\n  - rect: [%[1]d, 256, 2, 256]\n", x)
		scene += fmt.Sprintf("  - { rect: [%d, 248, 2, 8], when: \"floor(time * 10 + %d / 8) %% 2 == 1\" }\n", x, i)
	}
	scene += "places: { goal: { at: [500.5, 400.5] } }\nnpcs: [{ script: hiker.lua, count: 20, in: [1, 1, 50, 500], values: { to: %q } }]"
	work := func(goal string) (sum int) {
		k := newTrek(t, 1, strings.Replace(scene, "%q", `"`+goal+`"`, 1))
		budget := ark.GetResource[state.PathBudget](k.World().Ark)
		for range 120 { // with a budget of 1, the debt is the work of the tick's one search
			k.must(k.Step())
			sum, budget.Debt = sum+budget.Debt, 0
		}
		if len(k.plans) < 100 {
			t.Fatalf("only %d plans were made for %s", len(k.plans), goal)
		}
		return sum
	}
	if place, point := work("goal"), work("point(500.5, 400.5)"); place > point*11/10 || point > place*11/10 {
		t.Errorf("the searches took %d units of work for a place, and %d for a point", place, point)
	}
}

func TestGoCrossesTheLargestMap(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a few hundred megabytes")
	}
	k := newTrek(t, 1, `
size: [4096, 4096]
obstacles: [{ rect: [1000, 0, 4, 4000] }, { rect: [3000, 96, 4, 4000] }]
places: { goal: { at: [4090, 4090], radius: 3 } }
npcs: [{ script: hiker.lua, name: hiker, at: [5, 5], values: { pace: 400 } }]`)
	if length := trackLength(k.finish("there")); length < 12000 || length > 12800 || len(k.plans) != 1 {
		t.Errorf("it walked %v, with %d plans", length, len(k.plans))
	}
}
