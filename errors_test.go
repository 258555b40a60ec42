package terrarium_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// loadBroken loads a scene in which bad, whose script has those fields, stands between two counters.
func loadBroken(t *testing.T, fields string, count int, onError func(*terrarium.ScriptError) terrarium.Recovery) *terrarium.Sim {
	t.Helper()
	files := fstest.MapFS{
		"scene.yaml": {Data: fmt.Appendf(nil, `size: [40, 40]
shared: { hits: 0 }
places: { bed: { at: [30, 30] } }
limits: { instructions: 20000, spawns: 500 }
npcs: [{ script: good.lua, name: ann }, { script: bad.lua, count: %d, at: [5, 5] }, { script: good.lua, name: bob }]`, count)},
		"good.lua": {Data: []byte(`return npc { vars = { n = 0 }, computed = { risky = function(self) return self.time > 0.49 and self.n.x or 0 end },
			brain = action "count" { tick = function(self) self.n = self.n + 1 self:send("bad", "poke") end } }`)},
		"bad.lua": {Data: []byte("local function late(self) if self.time > 0.49 then self = nil return self.x end return 1 end\n" +
			"return npc { needs = { food = { value = 50, rate = -1 } }, " + fields + " }")},
	}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, OnError: onError})
	must(t, err)
	return sim
}

func always(how terrarium.Recovery) func(*terrarium.ScriptError) terrarium.Recovery {
	return func(*terrarium.ScriptError) terrarium.Recovery { return how }
}

func holds(t *testing.T, sim *terrarium.Sim, condition string) {
	t.Helper()
	if v, err := sim.Eval(condition); !v.Truthy() {
		t.Errorf("%s does not hold at tick %d: %v", condition, sim.Tick(), err)
	}
}

const failingHook = `brain = action "nap" { claim = "bed", go = "bed", tick = function(self) self:add("hits", 1) late(self) end }`

func TestEveryKindOfScriptErrorIsSurvived(t *testing.T) {
	for name, fields := range map[string]string{
		"a hook":        failingHook,
		"a handler":     `on = { poke = late }`,
		"a condition":   `brain = action "a" { till = function(self) return late(self) > 1 end }`,
		"a rate":        `brain = action "a" { rates = { food = late } }`,
		"steering":      `brain = action "a" { steer = { wander { weight = late } } }`,
		"a radius":      `body = { solid = true, radius = late }`,
		"a delay":       `senses = { delay = late }, on = { poke = function() end }`,
		"dies":          `dies = function(self) return late(self) > 1 end`,
		"on_death":      `dies = "time > 0.49", on_death = function(self) self:add("hits", 99) late(self) end`,
		"a last exit":   `dies = "time > 0.49", brain = action "a" { claim = "bed", exit = function(self) self:add("hits", 99) late(self) end }`,
		"another's":     `brain = action "a" { till = "ann.risky > 1" }`,
		"a command":     `brain = action "a" { tick = function(self) if self.time > 0.49 then self.ann.n = 0 / 0 self:add("hits", 99) end end }`,
		"endless loops": `brain = action "a" { tick = function(self) while self.time > 0.49 do end end }`,
	} {
		for _, how := range []terrarium.Recovery{terrarium.Freeze, terrarium.Restart, terrarium.Remove} {
			t.Run(name+"/"+how.String(), func(t *testing.T) {
				sim := loadBroken(t, fields, 1, always(how))
				must(t, sim.Run(1))
				log, _ := sim.Errors()
				if len(log) == 0 || log[0].Name != "bad-1" || log[0].Tick != 30 || log[0].Line == 0 || how != terrarium.Restart && len(log) > 1 {
					t.Fatalf("the errors are %v", log)
				}
				holds(t, sim, "ann.n == 60 and bob.n == 60 and hits < 30")
				if how == terrarium.Remove || strings.Contains(fields, `dies = "`) {
					holds(t, sim, "count(bad) == 0 and free(bed)")
				} else if how == terrarium.Freeze {
					holds(t, sim, "bad.food > 49.49 and bad.speed == 0 and free(bed)")
				}
				must(t, sim.Save(new(bytes.Buffer)))
			})
		}
	}
}

func TestAStoppedRunCanBeSavedAndRecovered(t *testing.T) {
	sim := loadBroken(t, failingHook+`, dies = "food <= 0"`, 1, nil)
	failure, ok := errors.AsType[*terrarium.ScriptError](sim.Run(1))
	if !ok || failure.File != "bad.lua" || failure.Line != 1 || sim.Step().Error() != failure.Error() || sim.Tick() != 30 {
		t.Fatalf("the run has stopped at tick %d with %v", sim.Tick(), failure)
	}
	holds(t, sim, "bob.n == 30")
	var file bytes.Buffer
	must(t, sim.Save(&file))
	resumed, err := terrarium.Resume(&file, terrarium.Options{OnError: always(terrarium.Remove)})
	must(t, err)
	must(t, resumed.Run(1))
	holds(t, resumed, "count(bad) == 0 and bob.n == 90")

	must(t, sim.Recover(failure.NPC, terrarium.Freeze))
	must(t, sim.Run(1))
	must(t, sim.Set(failure.NPC, "food", expr.NumberOf(0)))
	must(t, sim.Step())
	holds(t, sim, "count(bad) == 0")
}

func TestATickThatIsCutShortCanBeSaved(t *testing.T) {
	for fields, want := range map[string]string{
		`brain = action "a" { spends = { food = 1 }, enter = function(self) for _ = 1, 2 do self:spawn("good") end end }`: "limits: spawns",
		`brain = action "a" { claim = "bed", enter = function(self) while true do end end }`:                              "NPC bad-1,",
	} {
		var onError func(*terrarium.ScriptError) terrarium.Recovery
		if want == "limits: spawns" {
			onError = always(terrarium.Freeze)
		}
		sim := loadBroken(t, fields, 300, onError)
		if err := sim.Run(1); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
		var file bytes.Buffer
		must(t, sim.Save(&file))
		resumed, err := terrarium.Resume(&file, terrarium.Options{})
		if must(t, err); resumed.Hash() != sim.Hash() {
			t.Error("the save differs from the run")
		}
	}
}

func TestOnlyRealLimitsCutATickShort(t *testing.T) {
	for body, finished := range map[string]bool{`error("over the limit")`: true, `self["the limit"] = 1`: true, `while true do end`: false} {
		sim := loadBroken(t, `brain = action "a" { enter = function(self) `+body+` end }`, 20, nil)
		err := sim.Step()
		if all, _ := sim.Errors(); err == nil || (len(all) == 20) != finished {
			t.Errorf("%s: %d of 20 had their turn; %v", body, len(all), err)
		}
	}
}

func TestAnErrorInTheLastScriptsOfOneWhoIsRemovedReachesTheHandler(t *testing.T) {
	var heard []ecs.ID
	sim := loadBroken(t, `on_death = late`, 1, func(err *terrarium.ScriptError) terrarium.Recovery {
		heard = append(heard, err.NPC)
		return terrarium.Freeze
	})
	must(t, sim.Run(1))
	if must(t, sim.Remove(2)); len(heard) != 1 || heard[0] != 2 || sim.Step() != nil {
		t.Errorf("the handler has heard of %v", heard)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
