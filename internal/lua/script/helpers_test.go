package script_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/jsonvalue"
)

// files holds a scene, s.yaml, and what it names.
type files map[string]string

const pair = `
places: { well: { at: [30, 10], kind: water } }
npcs:
  - { script: a.lua, name: ann, at: [10, 10] }
  - { script: b.lua, name: bob, at: [13, 14] }
`

const bob = `return npc {
  needs = { health = 50 }, vars = { bag = { 1, 2 }, got = false },
  on = { hi = function(self, m) self.got = { m.name, m.sender, m.data, self.time * 60 } end },
}`

// once is a scene in which ann runs body, which starts on line 4 of a.lua, in the first tick.
func once(body string) files {
	return files{"s.yaml": pair, "b.lua": bob, "a.lua": `local kept, counter = { list = {} }, 0
return npc { params = { pay = 5 }, needs = { food = 70 }, vars = { out = false, t = { n = 1 } },
  computed = { twice = "t.n * 2", meddling = function(self) self.food = 1 end }, brain = action "work" { enter = function(self)
` + body + `
end } }`}
}

func (f files) run(ticks int, options terrarium.Options) (*terrarium.Sim, error) {
	folder := fstest.MapFS{}
	for name, text := range f {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	options.FS = folder
	sim, err := terrarium.Load("s.yaml", options)
	for i := 0; i < ticks && err == nil; i++ {
		err = sim.Step()
	}
	return sim, err
}

// after returns an expression's value after some ticks, or the error that came first.
func (f files) after(ticks int, expression string) string {
	sim, err := f.run(ticks, terrarium.Options{})
	if err != nil {
		return err.Error()
	}
	v, err := sim.Eval(expression)
	if err != nil {
		return err.Error()
	}
	return jsonvalue.Value{Value: v, World: core.Of(sim.World())}.String()
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v\nwant an error with %q", err, part)
		}
	}
}
