package script_test

import (
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
)

// market has enough NPCs for several workers, and they do to each other all that NPCs can.
var market = files{
	"s.yaml": `
size: [120, 120]
obstacles: [{ rect: [60, 10, 1, 100] }, { rect: [60, 110, 1, 10], when: "time % 0.2 < 0.1" }]
places: { east: { at: [100, 60], kind: stall, capacity: 40 }, west: { at: [20, 60], kind: stall, capacity: 40 } }
limits: { path_work: 20000 }
npcs: [{ script: a.lua, count: 1200 }, { script: b.lua, count: 900 }]`,
	"a.lua": `return npc {
  needs = { purse = { value = "random(10, 90)", rate = -1 } }, vars = { log = {} }, body = { solid = true }, dies = "often(0.5)",
  senses = { range = 3, memory = 1, delay = 0.05 },
  on = { cry = function(self, m) self.log[m.sender] = m.data end },
  brain = machine {
    state "shop" { claim = "stall", go = "stall", to("haggle", "failed or often(3)") },
    state "haggle" {
      steer = { flock {}, wander {} }, to("shop", function(self) return math.random() < 0.1 and not self:sees("b") end),
      tick = function(self)
        local other = self:nearest("b")
        other:add("takings", math.random())
        other:set("last", self)
        for who, n in pairs(self.log) do self.purse = self.purse * 0.99 + n + who.x / 1000 end
      end,
      exit = function(self) if self:often(6) then self:spawn("a", nil, { purse = self:mean("a", "purse") }) end end,
    },
  },
}`,
	"b.lua": `return npc {
  vars = { takings = 0, last = false },
  brain = action "sell" {
    go = "last or somewhere()", takes = 0.1,
    tick = function(self) if self:often(5) then self:broadcast("cry", { within = 4, data = self.takings }) end end,
  },
}`,
}

func TestWorkersAndListenersChangeNothing(t *testing.T) {
	var want string
	for _, workers := range []int{1, 2, 7} {
		sim, err := market.run(0, terrarium.Options{Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		if workers == 2 {
			sim.Listen(func(ecs.Event) {})
		}
		if err := sim.Run(0.25); err != nil {
			t.Fatal(err)
		}
		if workers == 1 {
			want = sim.Hash()
		}
		if w := core.Of(sim.World()); sim.Hash() != want || len(w.Dead) == 0 || w.LastID() == 2100 {
			t.Errorf("with %d workers the hash is %s, not %s, after %d deaths and %d births", workers, sim.Hash(), want, len(w.Dead), w.LastID())
		}
	}
}

func TestTheSameErrorIsFoundFirstByAnyNumberOfWorkers(t *testing.T) {
	scene := files{"s.yaml": "npcs: [{ script: a.lua, count: 3000 }]", "a.lua": `return npc { brain = action "work" {
		tick = function(self) assert(self.time < 0.04 or self.id < 700) end } }`}
	for _, workers := range []int{1, 3, 8} {
		_, err := scene.run(5, terrarium.Options{Workers: workers})
		wantError(t, err, "a.lua:2: assertion failed! (NPC a-700, state work, tick 3)")
	}
}
