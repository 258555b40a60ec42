package terrarium_test

import (
	"cmp"
	"errors"
	"image"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
)

// countedLoads returns options for a scene whose script prints each time that it is loaded and compiled.
func countedLoads(loads *atomic.Int32, takes string) terrarium.Options {
	return terrarium.Options{Print: func(terrarium.Pos, string) { loads.Add(1) }, FS: fstest.MapFS{
		"s.yaml": {Data: []byte("size: [40, 40]\nobstacles: [{ rect: [20, 0, 1, 30], when: 'level > 5' }]\nnpcs: [{ script: a.lua, count: 5 }]")},
		"a.lua": {Data: []byte(`print("loading")
return npc { params = { level = 1 }, needs = { food = { rate = "level * 2" } }, vars = { n = 0 }, dies = "food > level * 9",
  brain = action "roam" { go = "somewhere()", takes = ` + takes + `, tick = function(self) for _ = 1, self.level do self.n = self.n + 1 end end } }`)},
	}}
}

func TestRunsShareOneCompiledSceneAndNothingElse(t *testing.T) {
	var loads atomic.Int32
	run := func(sim *terrarium.Sim, level float64) string {
		err := errors.Join(sim.SetParam("level", level), sim.Paint(1, image.Pt(int(level), 3)), sim.Run(2))
		if _, failure := sim.Eval("mean(a, 'food') > level * 3"); err != nil || failure != nil {
			t.Error(err, failure)
		}
		return sim.Hash()
	}
	first, err := terrarium.Load("s.yaml", countedLoads(&loads, "1"))
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := first.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	var hashes [8]string
	var all sync.WaitGroup
	for i := range hashes {
		sim, err := [...]func() (*terrarium.Sim, error){first.Restart, snapshot.Restore}[i%2]()
		if err != nil {
			t.Fatal(err)
		}
		all.Go(func() { hashes[i] = run(sim, float64(i+1)) })
	}
	if all.Wait(); loads.Load() != 1 {
		t.Errorf("the script was loaded %d times", loads.Load())
	}
	for i, hash := range hashes {
		alone, err := terrarium.Load("s.yaml", countedLoads(&loads, "1"))
		if err != nil || run(alone, float64(i+1)) != hash {
			t.Errorf("run %d goes another way beside others: %v", i, err)
		}
	}
}

func TestAScriptThatRollsAtLoadIsLoadedAgainForAnotherSeed(t *testing.T) {
	var loads atomic.Int32
	options := countedLoads(&loads, "math.random()")
	sim, err := terrarium.Load("s.yaml", options)
	if err != nil {
		t.Fatal(err)
	}
	sim.World().Seed, options.Seed = 9, new(uint64(9))
	restarted, err := sim.Restart()
	fresh, failure := terrarium.Load("s.yaml", options)
	if err = cmp.Or(err, failure); err == nil {
		err = errors.Join(restarted.Run(20), fresh.Run(20))
	}
	if err != nil || restarted.Hash() != fresh.Hash() || loads.Load() != 3 {
		t.Errorf("after %d loads the restart differs from a fresh run: %v", loads.Load(), err)
	}
}
