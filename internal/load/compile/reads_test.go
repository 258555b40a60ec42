package compile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/source"
)

func TestWhatAKindReadsOfOthers(t *testing.T) {
	const body, needs, vars = model.BodyPart, model.BodyPart | model.NeedsPart, model.BodyPart | model.VarsPart
	hook := func(code string) string { return `brain = action "act" { tick = function(self) ` + code + ` end }` }
	for fields, want := range map[string][3]model.Parts{ // of hunters, wolves and sheep
		`brain = action "act" { go = "den", when = "food < 5 and self.food > 1" }`:      {},
		`computed = { near = "distance(wolf) < 3" }`:                                    {1: body},
		`computed = { hurt = "wolf.health < 3", far = "sheep.x > 1" }`:                  {1: needs, 2: body},
		`computed = { soft = "mean(sheep, 'wool')" }`:                                   {2: vars},
		`vars = { foe = false }, computed = { hurt = "foe.health < 3" }`:                {1: needs},
		`vars = { foe = false }, brain = action "act" { go = "foe" }`:                   {body, body, body},
		`computed = { mad = "wolf.angry" }`:                                             {1: model.AllParts},
		`brain = action "act" { steer = { flock {} } }`:                                 {0: body},
		`senses = { memory = 1 }, computed = { wary = "sees(wolf)" }`:                   {1: body},
		hook(`self.food = math.max(self.food, 1) self:say("hi") self:broadcast("hey")`): {},
		hook(`eat(self, 2)`):                                    {},
		hook(`self.food = self:nearest("wolf").health`):         {1: needs},
		hook(`self.food = shear(self.sheep)`):                   {2: vars},
		hook(`self.food = tools[self.food](self.sheep)`):        {2: vars},
		hook(`self.food = self.wolf[self.name]`):                {model.AllParts, model.AllParts, model.AllParts},
		`on = { hey = function(self, m) self:say(m.name) end }`: {},
	} {
		compiled, problems := compile.Load(source.Recorded(map[string][]byte{
			"s.yaml": []byte("places: { den: { at: [1, 1] } }\nnpcs: [{ script: hunter.lua }, { script: wolf.lua }, { script: sheep.lua }]"),
			"hunter.lua": []byte(`local function eat(me, n) me.food = me.food + n end
				local function shear(animal) return animal.wool end
				local tools = { shear }
				return npc { needs = { food = 1 }, ` + fields + " }"),
			"wolf.lua":  []byte(`return npc { needs = { health = 9 }, computed = { angry = "health < 5" } }`),
			"sheep.lua": []byte(`return npc { vars = { wool = 1 } }`),
		}), "s.yaml", compile.Options{})
		if err := problems.Err(); err != nil {
			t.Fatal(fields, err)
		}
		hunter := compiled.Model.Kinds[0]
		for i, k := range compiled.Model.Kinds {
			if k.Copied != want[i] || hunter.Reads[i].Parts != want[i] {
				t.Errorf("%s: of %s it reads %04b and %04b is copied, want %04b", fields, k.Name, hunter.Reads[i].Parts, k.Copied, want[i])
			}
		}
		if wolves := hunter.Reads[1]; wolves.Sight != strings.Contains(fields, "sees") && wolves.Parts != model.AllParts ||
			slices.Contains(wolves.Fields, "health") != strings.Contains(fields, ".health") {
			t.Errorf("%s: of wolves it reads %+v", fields, wolves)
		}
	}
}
