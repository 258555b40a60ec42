package tests

import (
	"fmt"
	"testing"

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
