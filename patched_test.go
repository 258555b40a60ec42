package terrarium_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

type armour struct{ Plates float64 }

// edition is a game whose Go function, behaviour and component have those names.
func edition(function, behaviour, component string) terrarium.Options {
	names := strings.NewReplacer("FUNCTION", function, "BEHAVIOUR", behaviour, "COMPONENT", component)
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"scene.yaml": `size: [40, 40]
watch: { threat: FUNCTION() }
places: { well: { at: [30, 30], values: { depth: 3 } } }
things: [{ script: gate.lua, name: gate, at: [20, 3] }]
npcs: [{ script: guard.lua, name: guard, at: [2, 2] }, { script: bat.lua, count: 2 }]`,
		"guard.lua": `return npc { vars = { n = 0 }, components = { COMPONENT = { plates = 2 } }, brain = machine {
			state "wait" { to("walk", "time > FUNCTION()") },
			state "walk" { go = "well", claim = "well", enter = function(self) self.n = self.n + self:FUNCTION() end } } }`,
		"bat.lua": `return npc { params = { pace = 2 }, shared = { flaps = 0 }, needs = { food = { value = 50, rate = -1 } }, vars = { pal = false }, senses = { memory = 1 },
			brain = action "fly" { go = "guard", perform = "screech", steer = { BEHAVIOUR {} }, set = { pal = "guard" }, rates = { flaps = 1 } } }`,
		"gate.lua": `local _ = BEHAVIOUR {} return thing { vars = { shut = true }, blocks = "shut", terrain = "gate" }`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(names.Replace(text))}
	}
	return terrarium.Options{FS: files, Performs: []string{"screech"}, Extensions: []terrarium.Extension{{
		Name:       "game_" + function,
		Functions:  []ecs.Function{{Name: function, Result: expr.Number, Call: func(ecs.Call) expr.Value { return expr.NumberOf(1) }}},
		Components: []ecs.Data{{Name: component, Start: armour{}}},
		Behaviours: []ecs.Behaviour{{Form: spec.Form{Name: behaviour}, Build: func(ecs.BehaviourBuilder, *spec.Table) ecs.Force {
			return func(*ecs.Agent, *steer.Body) (geom.Vec, bool) { return geom.V(1, 0), true }
		}}},
	}}}
}

func TestASaveInAGamesOwnFileOpensAfterAPatch(t *testing.T) {
	sim, err := terrarium.Load("scene.yaml", edition("danger", "hover", "armour"))
	must(t, err)
	must(t, sim.Run(2))
	must(t, sim.Set(1, "armour.plates", expr.NumberOf(7)))
	must(t, sim.PaintAt(geom.V(9, 30), "gate"))
	var saved bytes.Buffer
	must(t, sim.Save(&saved))
	for _, c := range []struct {
		patch terrarium.Options
		want  string
	}{
		{edition("danger", "hover", "armour"), "guard.armour.plates == 7 and count_in(bat, 'fly') == 2"},
		{edition("threat", "hover", "armour"), "guard.armour.plates == 7 and count_in(bat, 'fly') == 2"},
		{edition("threat", "float", "shell"), "guard.shell.plates == 2 and count_in(bat, 'fly') == 0"},
	} {
		file := bytes.NewBufferString(saved.String() + "the game's own")
		patched, err := terrarium.ResumePatched(file, "", c.patch)
		if must(t, err); file.String() != "the game's own" {
			t.Errorf("it has left %q of the file", file)
		}
		for _, kept := range []string{"time", "guard.x", "sum(bat, 'x')", "sum(bat, 'food')", "flaps", "well.depth", "point(9, 30).terrain", "point(20, 3).terrain"} {
			was, _ := sim.Eval(kept)
			if now, err := patched.Eval(kept); err != nil || !now.Equal(was) {
				t.Errorf("%s: %s is %v, and was %v; %v", c.want, kept, now, was, err)
			}
		}
		holds(t, patched, c.want+" and in_state(guard, 'walk') and not free(well)")
		must(t, patched.Run(12))
		holds(t, patched, "guard.n == 1 and at(guard, well) and count_in(bat, 'fly') == 2")
	}
}
