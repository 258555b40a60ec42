package tests

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

func loadThinkers(t *testing.T, count int, fields string) *terrarium.Sim {
	t.Helper()
	scene := fmt.Sprintf("size: [100, 100]\nplaces: { well: { at: [20, 10], radius: 1 } }\nnpcs: [{ script: monk.lua, count: %d, at: [10, 10] }]", count)
	script := `return npc { needs = { food = { value = 90, rate = -1 } }, vars = { turns = 0, total = 0, rolls = 0, ended = 0 }, ` + fields + " }"
	sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: fstest.MapFS{"s.yaml": {Data: []byte(scene)}, "monk.lua": {Data: []byte(script)}}})
	must(t, err)
	return sim
}

const countingBrain = `brain = action "muse" { rates = { ended = "dt" }, tick = function(self, dt)
	self.turns, self.total = self.turns + 1, self.total + dt
	if self:often(1) then self.rolls = self.rolls + 1 end
end }`

func TestThinkSpreadsTurnsAndDtCoversThem(t *testing.T) {
	sim := loadThinkers(t, 120, "think = 0.2, "+countingBrain)
	must(t, sim.Run(1))
	for range 30 {
		before, err := sim.Eval("sum(monk, 'turns')")
		must(t, cmp.Or(err, sim.Step()))
		expect(t, sim, fmt.Sprintf("sum(monk, 'turns') == %v + 10", before.Number()))
	}
	must(t, sim.Run(8.5))
	expect(t, sim, "monk.turns >= 50 and monk.turns <= 51", "monk.total > 9.8 and monk.total < 10.01", "abs(mean(monk, 'rolls') - 10) < 1",
		"abs(monk.food - 80) < 1e-6", "abs(monk.ended - 10 / 60) < 0.001")
}

func TestThinkMayBeAnExpression(t *testing.T) {
	sim := loadThinkers(t, 60, `think = "food > 85 and 0 or 1 + food / 1000", `+countingBrain)
	must(t, sim.Run(25))
	expect(t, sim, "abs(mean(monk, 'turns') - (300 + 20 / 1.075)) < 1.5")
}

func TestWhatHappensToABrainGivesItATurnAtOnce(t *testing.T) {
	for name, first := range map[string]string{
		"an arrival":       `go = "well", to("next", "done")`,
		"a stay":           `go = "well", stay = true, to("next", "arrived")`,
		"takes":            `go = "well", takes = 0.5, to("next", "done")`,
		"a claim":          `claim = "well", go = "well", to("next", "done")`,
		"a timeout":        `timeout = 0.7, to("next", "failed")`,
		"a message":        `enter = function(self) self:send(self, "bell", { delay = 1.3 }) end, to("next", "heard('bell')")`,
		"an end of a tick": `tick = function() return "done" end, to("next", "done")`,
		"a sequence":       `brain = sequence { action "a" { takes = 0.2 }, action "b" { go = "well" } }, to("next", "done")`,
	} {
		var ended [2]expr.Value
		for i, think := range []string{"", "think = 1000, "} {
			sim := loadThinkers(t, 1, think+`brain = machine { state "first" { `+first+` }, state "next" { set = { ended = "time" } } }`)
			must(t, sim.Run(6))
			ended[i], _ = sim.Eval("monk.ended")
		}
		if ended[0].Number() == 0 || ended[1] != ended[0] {
			t.Errorf("%s ends the state after %v s, and with think after %v s", name, ended[0].Number(), ended[1].Number())
		}
	}
}

func TestAConditionWaitsForTheNextTurn(t *testing.T) {
	sim := loadThinkers(t, 60, `think = 1, brain = machine { state "first" { to("next", "food < 88") }, state "next" {} }`)
	must(t, sim.Run(2.5))
	expect(t, sim, "abs(count_in(monk, 'next') - 30) <= 1")
}

func TestABrainThatOnlyWaitsIsPassedOver(t *testing.T) {
	for _, condition := range []string{
		`"food < 40"`, `"40 > food"`, `"not (food >= 40) and turns == 0"`, `"hungry"`, `"timer > 9 or heard('bell')"`,
		`"distance(well) < 1"`, `function(self) return self.food < 40 end`,
	} {
		for _, brain := range []string{
			`machine { state "wait" { to("eat", IF) }, state "eat" {} }`, `selector { action "eat" { when = IF }, action "wait" {} }`,
			`loop { action "wait" { till = IF }, action "eat" { takes = 1 } }`,
		} {
			brain = strings.ReplaceAll(brain, "IF", condition)
			sim := loadThinkers(t, 1, `computed = { hungry = "food < 40" }, brain = `+brain)
			must(t, sim.Run(0.1))
			must(t, core.Of(sim.World()).With(1, func(a *agent.Context) {
				if a.NeedTurns(0, 1) != 0 {
					t.Errorf("%s needs a turn", brain)
				}
			}))
		}
	}
}
