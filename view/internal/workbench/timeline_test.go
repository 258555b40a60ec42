package workbench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

// record plays on, and notes the hash after each tick.
func (u *user) record(hashes map[int]string, seconds float64) {
	for range u.sim.Ticks(seconds) {
		hashes[u.sim.Tick()] = u.sim.Hash()
		u.tick()
	}
	hashes[u.sim.Tick()] = u.sim.Hash()
}

func TestRewindingShowsThePastAsItWasThroughInputsAndReloads(t *testing.T) {
	u, hashes := newEditor(t), map[int]string{}
	u.record(hashes, 3)
	u.slide("energy_use", 0.9)
	u.record(hashes, 3)
	u.edit("scripts/ant.lua", `money = "salary"`, `money = "2 * salary"`)
	u.record(hashes, 3)
	u.drag(u.onScreen("ant-1"), u.camera.ToScreen(geom.V(20, 25)))
	u.record(hashes, 3)
	for _, share := range []float64{0.9, 0.1, 0.5, 0.3, 0, 0.6, 0.49, 0.51, 1.1} {
		u.rewind(share)
		if tick, want := u.sim.Tick(), int(720*min(share, 1)); tick < want-5 || tick > want+5 || u.sim.Hash() != hashes[tick] {
			t.Fatalf("%v of the way is tick %d, with the hash %s; it had %s", share, tick, u.sim.Hash(), hashes[tick])
		}
	}
	u.write(",")
	u.until("the tick before", func() bool { return u.sim.Tick() == 719 })
}

func TestAChangeInThePastStartsAnotherFuture(t *testing.T) {
	u := newUser(t, "ant")
	u.play(10)
	u.slide("salary", 1)
	u.play(10)
	u.rewind(0.25)
	u.enter("energy_use", "0")
	u.play(10)
	u.expect("salary == 5", "abs(mean(ant, 'food') - 67.5) < 0.1")
	if u.timeline.end != u.world.Tick {
		t.Errorf("the timeline ends at %d, and the run at %d", u.timeline.end, u.world.Tick)
	}
}

func TestThePastPlaysOnWithTheFilesAsTheyAreNow(t *testing.T) {
	u := newEditor(t)
	u.play(10)
	u.edit("scripts/ant.lua", `rate = "-energy_use"`, "rate = 0")
	u.play(10)
	u.rewind(0.25)
	u.play(10)
	u.expect("abs(mean(ant, 'food') - 67.5) < 0.1")
	u.rewind(0.1)
	u.press("r")
	u.play(10)
	u.expect("time == 10", "mean(ant, 'food') == 70")
}

func TestSnapshotsStayWithinTheirBound(t *testing.T) {
	u := newUser(t, "ant")
	for range 3 * maxMarks {
		u.tick()
		u.timeline.mark(u.sim)
	}
	if marks := u.timeline.marks; len(marks) > maxMarks || len(marks) < maxMarks/2 || marks[0].tick != 0 {
		t.Errorf("there are %d snapshots, from tick %d", len(marks), marks[0].tick)
	}
	for range 2 * maxMarks { // these cannot be thinned out
		u.tick()
		now, err := u.sim.Snapshot()
		u.must(err)
		sim, err := now.Restore()
		u.must(err)
		u.adopt(sim)
		u.timeline.revise(sim)
	}
	if marks := u.timeline.marks; len(marks) != maxMarks || marks[len(marks)-1].tick != u.world.Tick {
		t.Errorf("after many reloads there are %d snapshots", len(marks))
	}
}

func TestEachSceneHasAQuickSaveOfItsOwn(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for scene, want := range map[string]string{
		"scene.yaml": "scene", "a/scene.yaml": "a+scene", "b/scene.yaml": "b+scene", "a+scene.yaml": "a%2Bscene", "../scene.yaml": "^scene",
		"scene.tmx": "scene.tmx", "scene.tmx.yaml": "scene.tmx.yaml", "scenes/ant.yaml": "ant", "ant.yaml": "ant.yaml",
		filepath.Join(here, "c/scene.yaml"): "c+scene",
	} {
		if got := quickSaveName(scene); got != want+".quick.save" {
			t.Errorf("%s is saved as %s", scene, got)
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	u := newEditor(t)
	u.click("Load")
	u.sees("ant.quick.save: cannot be read")
	u.play(5)
	hash := u.sim.Hash()
	u.click("Save")
	u.play(5)
	if u.press("f9"); u.sim.Hash() != hash {
		t.Fatal("loading gave another state than was saved")
	}
	u.edit("scripts/ant.lua", `rate = "-energy_use"`, "rate = 0")
	u.play(5)
	u.press("f9")
	u.play(5)
	u.expect("time == 10", "abs(mean(ant, 'food') - 67.5) < 0.001")
}
