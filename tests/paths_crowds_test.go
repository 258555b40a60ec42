package tests

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/nav"
)

// moorMap returns a map of 160 by 160 cells whose costs differ from cell to cell, where searches are dear.
func moorMap() string {
	r := rand.New(rand.NewPCG(3, 4))
	var picture strings.Builder
	for range 160 {
		for range 160 {
			picture.WriteByte("~=..."[r.IntN(5)])
		}
		picture.WriteByte(' ')
	}
	return trekMap(picture.String())
}

const (
	moorBudget = 10_000
	moorCrowd  = 300
	// The hiker's goal at 120,90 is a place and a thing. The king stands there, and the stag walks off from there.
	moorGoals = `
places: { goal: { at: [120.5, 90.5] }, well: { at: [140.5, 20.5], radius: 3 } }
things: [{ script: flag.lua, at: [120.5, 90.5] }]
npcs:
  - { script: king.lua, at: [120.5, 90.5] }
  - { script: stag.lua, at: [120.5, 90.5] }
`
	moorWalls = "  - rect: [139, 19, 3, 3]\n  - rect: [80, 0, 1, 150]\n"
)

// moorTrek has hikers in the west, and further obstacles. Each text of values makes an equal part of the crowd.
func moorTrek(t *testing.T, workers int, obstacles string, values ...string) *trek {
	scene := moorMap() + fmt.Sprintf("limits: { path_work: %d }\nobstacles:\n", moorBudget) + moorWalls + obstacles + moorGoals
	for _, v := range values {
		scene += fmt.Sprintf("  - { script: hiker.lua, count: %d, in: [2, 2, 60, 156], values: { %s } }\n", moorCrowd/len(values), v)
	}
	return newTrek(t, workers, scene, "flag.lua", "return thing {}", "king.lua", "return npc {}",
		"stag.lua", `return npc { body = { speed = 3 }, brain = action "run" { go = "point(120, 150)" } }`)
}

func (k *trek) budget() *state.PathBudget { return ark.GetResource[state.PathBudget](k.World().Ark) }

// setOff runs until the crowd has paths, or for a number of ticks. It returns how many have one, and the largest debt.
func (k *trek) setOff(ticks int) (walking, debt int) {
	served := map[ecs.ID]bool{}
	for len(served) < moorCrowd && k.Tick() < ticks {
		k.plans = nil
		k.must(k.Step())
		for _, plan := range k.plans {
			if plan.NPC > 2 && plan.Data.Truthy() {
				served[plan.NPC] = true
			}
		}
		debt = max(debt, k.budget().Debt)
	}
	return len(served), debt
}

// ownWork estimates the work of the crowd's own searches for the place `goal`: in all, and apart from searching.
func (k *trek) ownWork() (all, walks, dearest int) {
	var finder nav.Finder
	for i := range moorCrowd {
		from := geom.V(float64(2+i*7%60), float64(2+i*156/moorCrowd))
		r := finder.Find(k.World().Grid, nav.Query{From: from, To: geom.V(120.5, 90.5), Radius: 0.4, Walk: true})
		all, walks, dearest = all+r.Work, walks+r.Work-r.SearchWork, max(dearest, r.Work)
	}
	return all, walks, dearest
}

func TestACrowdWithOneGoalSharesASearch(t *testing.T) {
	all, walks, dearest := moorTrek(t, 1, "", "").ownWork()
	ticks := (3*walks/2 + 3*4*160*160) / moorBudget // for the walks, and a few fields
	if all/moorBudget < 2*ticks {
		t.Fatalf("their own searches take %d ticks, so a limit of %d shows nothing", all/moorBudget, ticks)
	}
	for name, c := range map[string]struct {
		obstacles string
		values    []string
	}{
		"a place":          {"", []string{""}},
		"a point":          {"", []string{`to: "point(120, 90)"`}},
		"a thing":          {"", []string{`to: "nearest(flag)"`}},
		"an NPC":           {"", []string{`to: "nearest(king)"`}},
		"an NPC that runs": {"", []string{`to: "nearest(stag)"`}},
		"a goal in a wall": {"", []string{`to: well`}},
		"many small sizes": {"", []string{"size: 0.1", "size: 0.2", "size: 0.3", "size: 0.4", "size: 0.5"}},
		"two goals":        {"", []string{"", `to: well`}},
		"a shut door":      {"  - { rect: [80, 150, 1, 6], when: time < 1000 }\n", []string{""}},
		"a busy door":      {"  - { rect: [80, 150, 1, 6], when: floor(time * 20) % 2 == 1 }\n", []string{""}},
		"busy doors aside": {busyDoors(150, 120), []string{""}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := moorTrek(t, 1, c.obstacles, c.values...)
			walking, debt := k.setOff(ticks)
			t.Logf("%d ticks of %d; alone %d; %d fields", k.Tick(), ticks, all/moorBudget, len(k.budget().Fields))
			if walking < moorCrowd || debt > 2*dearest {
				t.Errorf("%d have a path after %d ticks, and the largest debt was %d", walking, k.Tick(), debt)
			}
		})
	}
}

// busyDoors returns a column of 8 obstacles, which switch so that the map is seldom the same twice.
func busyDoors(x, y int) (obstacles string) {
	for i := range 8 {
		obstacles += fmt.Sprintf("  - { rect: [%d, %d, 1, 1], when: \"floor(time * 60 / %d) %% 2 == 1\" }\n", x, y+i, 11+3*i)
	}
	return obstacles
}

func TestAFewNPCsOrManyGoalsOpenNoField(t *testing.T) {
	k := moorTrek(t, 1, "", `to: "point(random(100, 150), random(30, 150))"`)
	if k.setOff(100); len(k.budget().Fields) > 0 {
		t.Errorf("many goals have the fields %+v", k.budget().Fields)
	}
	k = newTrek(t, 1, moorMap()+"limits: { path_work: 1000 }\nplaces: { goal: { at: [150, 150] } }\nnpcs: [{ script: hiker.lua, count: 3, at: [2, 2] }]")
	if k.must(k.Run(5)); len(k.plans) != 3 || len(k.budget().Fields) > 0 {
		t.Errorf("three NPCs got %d paths, with the fields %+v", len(k.plans), k.budget().Fields)
	}
}

func TestSharedPathsAreCheapestAmongDoors(t *testing.T) {
	k := moorTrek(t, 2, busyDoors(80, 150), "", "size: 0.7")
	var finder nav.Finder
	for range 300 {
		grid := k.World().Grid.Clone() // the doors switch after the searches
		k.plans = nil
		k.must(k.Step())
		for _, plan := range k.plans[:min(len(k.plans), 1)] {
			if plan.NPC <= 2 || !plan.Data.Truthy() {
				continue
			}
			table, row := k.World().Locate(plan.NPC)
			q := nav.Query{From: table.Path[row].Way.Points[0], To: geom.V(120.5, 90.5), Radius: 0.4, Algorithm: nav.Dijkstra}
			if plan.NPC > 2+moorCrowd/2 {
				q.Radius = 0.7
			}
			if want := finder.Find(grid, q).Cost; math.Abs(plan.Data.Number()-want) > 1e-6 {
				t.Fatalf("in tick %d the path of %d costs %v, and the cheapest %v", k.Tick(), plan.NPC, plan.Data.Number(), want)
			}
		}
	}
	saved := 0
	for _, f := range k.budget().Fields {
		saved += f.Saved
	}
	if saved == 0 {
		t.Error("no field gave a path")
	}
}

func TestSharedSearchesDependOnNeitherWorkersNorSavesNorReloads(t *testing.T) {
	t.Parallel()
	start := func(workers int) *trek {
		return moorTrek(t, workers, busyDoors(150, 120), "", `to: "nearest(stag)"`, "to: well, size: 0.7")
	}
	alone, team, resumed, reloaded := start(1), start(5), start(2), start(1)
	growing := 0
	for tick := range 200 {
		if tick%23 == 8 {
			var file bytes.Buffer
			resumed.must(resumed.Save(&file))
			sim, err := terrarium.Resume(&file, terrarium.Options{})
			resumed.must(err)
			resumed.Sim = sim
			for _, f := range resumed.budget().Fields {
				if f.Work > 0 && f.Saved == 0 && int(f.Used) == resumed.Tick() {
					growing++
				}
			}
		}
		if tick%100 == 12 {
			sim, err := reloaded.Reload()
			reloaded.must(err)
			reloaded.Sim = sim
		}
		for _, k := range []*trek{alone, team, resumed, reloaded} {
			k.must(k.Step())
		}
		if tick%10 != 9 {
			continue
		}
		if want := alone.Hash(); team.Hash() != want || resumed.Hash() != want || reloaded.Hash() != want {
			t.Fatalf("at tick %d: %s alone, %s with 5 workers, %s when resumed, %s when reloaded", tick+1, want, team.Hash(), resumed.Hash(), reloaded.Hash())
		}
	}
	if fields := len(alone.budget().Fields); fields < 3 || growing == 0 {
		t.Errorf("there were %d fields, and %d saves while one grew", fields, growing)
	}
}
