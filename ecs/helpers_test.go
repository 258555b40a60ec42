package ecs_test

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
)

const (
	farm = `size: [40, 40]
places: { barn: { at: [5, 5] }, pond: { at: [30, 30] } }
npcs:
  - { script: hen.lua, count: 3, at: [10, 10] }
  - { script: fox.lua, name: rex, at: [20, 10] }
`
	hen = `return npc {
  needs = { food = 50 }, vars = { friend = false, clucks = 0 }, computed = { fed = "food > 60" },
  on = { boo = function(self, message) self.clucks = self.clucks + message.data self.friend = message.sender end },
  brain = action "roost" { claim = "barn", exit = function(self) if self.id == 1 then self.rex:add("meals", 1) end end },
}`
	fox = `return npc { needs = { meals = 0 } }`
)

func farmFiles() fstest.MapFS {
	return fstest.MapFS{"farm.yaml": {Data: []byte(farm)}, "hen.lua": {Data: []byte(hen)}, "fox.lua": {Data: []byte(fox)}}
}

// badge is a component that systems add and remove.
type badge struct{ Number int }

func optionsWith(files fs.FS, systems ...ecs.AddedSystem) terrarium.Options {
	return terrarium.Options{FS: files, Workers: 2, Extensions: []ecs.Extension{
		{Name: "test", Components: []ecs.Data{{Name: "badge", Start: badge{}}}, Systems: systems},
	}}
}

// once returns a system that runs in the second tick.
func once(phase ecs.Phase, update ecs.SystemFunc) ecs.AddedSystem {
	return ecs.AddedSystem{Name: "once", Phase: phase, New: func(*ecs.World) ecs.System {
		return ecs.SystemFunc(func(w *ecs.World) error {
			if w.Tick != 2 {
				return nil
			}
			return update(w)
		})
	}}
}

func load(t *testing.T, options terrarium.Options) *terrarium.Sim {
	t.Helper()
	sim, err := terrarium.Load("farm.yaml", options)
	must(t, err)
	return sim
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func step(t *testing.T, sim *terrarium.Sim, ticks int) {
	t.Helper()
	for range ticks {
		must(t, sim.Step())
	}
}

func expect(t *testing.T, sim *terrarium.Sim, conditions ...string) {
	t.Helper()
	for _, condition := range conditions {
		if v, err := sim.Eval(condition); err != nil || !v.Truthy() {
			t.Errorf("after tick %d, %s does not hold (%v)", sim.Tick(), condition, err)
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// survivesASave checks that a run goes on in the same way after a save.
func survivesASave(t *testing.T, sim *terrarium.Sim, options terrarium.Options) {
	t.Helper()
	var file bytes.Buffer
	must(t, sim.Save(&file))
	resumed, err := terrarium.Resume(&file, options)
	must(t, err)
	step(t, sim, 3)
	if step(t, resumed, 3); sim.Hash() != resumed.Hash() {
		t.Error("the run goes another way after a save")
	}
}
