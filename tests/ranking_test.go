package tests

import (
	"fmt"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

func TestARankingAgreesWithTheChoiceAndChangesNothing(t *testing.T) {
	files := tale{
		cast: "[{ script: hero.lua, count: 12, in: [5, 5, 20, 20] }, { script: friend.lua, count: 12, in: [5, 5, 20, 20] }]", friend: `extends = "hero"`,
		hero: `vars = { level = "floor(random(0, 3))" },
			groups = {
				near = { "hero", "seat" },
				weak = { "hero", where = "sees(it) and it.level <= level", by = "it.level" },
				lucky = { "weak", "seat", where = "often(5)", by = function(self, it) return math.floor(math.random() * 2 + it.x / 5) end },
			},
			brain = loop { action "a" { go = "lucky", timeout = 1, till = "timer > 0.3" }, action "b" { claim = "weak", takes = 0.2 } }`,
	}.fileSystem()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			run := func(watch func(*terrarium.Sim)) string {
				sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Seed: &seed, Workers: 1})
				for watch(sim); err == nil && sim.Tick() < 40; {
					err = sim.Step()
				}
				if err != nil {
					t.Fatal(err)
				}
				return fmt.Sprint(sim.Hash())
			}
			compared := 0
			watched := run(func(sim *terrarium.Sim) {
				sim.Listen(func(ecs.Event) {})
				ark.GetResource[state.Events](core.Of(sim.World()).Ark).Entering = func(npc *expr.Env, _ *decide.Node) {
					a := agent.Of(npc)
					for _, group := range a.Kind.Groups {
						first, g := expr.False, a.Scene.Groups[group.Index()]
						if members := a.Ask.Rank(g).Members; len(members) > 0 {
							first = members[0].Target
						}
						if compared++; first != a.Ask.Choose(group, false, expr.Pos{}) {
							t.Errorf("in tick %d, %s ranks %s first, and stands for another", a.Now, g.Name, expr.Show(npc, first))
						}
					}
				}
			})
			if compared < 100 || watched != run(func(*terrarium.Sim) {}) {
				t.Errorf("after %d rankings the hash is %s; want more than 100, and the hash of a run without any", compared, watched)
			}
		})
	}
}

func TestARankingLeavesOutWhatIsCarried(t *testing.T) {
	sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: fstest.MapFS{
		"s.yaml":   {Data: []byte("npcs: [{ script: hero.lua, at: [5, 5] }]\nthings: [{ script: gem.lua, at: [5, 5] }, { script: gem.lua, at: [9, 5] }]")},
		"gem.lua":  {Data: []byte("return thing {}")},
		"hero.lua": {Data: []byte(`return npc { groups = { loot = { "gem" } }, brain = machine { state "take" { picks_up = "loot" } } }`)},
	}})
	must(t, err)
	must(t, sim.Run(0.1))
	must(t, core.Of(sim.World()).With(1, func(a *agent.Context) {
		if r := a.Ask.Rank(a.Scene.Groups[a.Kind.Groups[0].Index()]); len(r.Members) != 1 || r.Members[0].Distance != 4 || len(r.ShutOut) > 0 {
			t.Errorf("the ranking is %+v; want only the gem that lies 4 away", r)
		}
	}))
}
