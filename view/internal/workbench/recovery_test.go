package workbench

import (
	"bytes"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
	"github.com/terrarium/terrarium/view/internal/viewtest"
)

func TestTheWindowOffersToGoOnAfterAScriptErrorAndReplaysTheChoice(t *testing.T) {
	u := newEditor(t)
	u.edit("scripts/ant.lua", `rates = { money = "salary" },`, `tick = function(self) if self.time > 3 then error("too tired") end end,`)
	u.play(5)
	u.click("Save")
	u.sees("Saved as")
	u.click("Freeze it")
	u.play(2)
	u.press("tab")
	u.sees("It is frozen", "too tired")
	hash := u.sim.Hash()
	u.rewind(0.1)
	if u.rewind(1.1); u.sim.Hash() != hash || u.frame().Shows("has stopped") {
		t.Errorf("the past has gone otherwise, to tick %d", u.sim.Tick())
	}
}

func TestARecordingHasItsWholeTimelineAndPausesAtItsEnd(t *testing.T) {
	u := newUser(t, "ant")
	u.play(3)
	u.slide("salary", 1)
	u.play(3)
	var file bytes.Buffer
	u.must(u.sim.SaveRecording(&file))
	hash := u.sim.Hash()
	replay, err := terrarium.Replay(&file, terrarium.Options{})
	u.must(err)
	u.open(replay)
	u.do(ui.Input{})
	u.rewind(0.9)
	u.expect("time > 5", "salary == 20")
	u.rewind(0.1)
	u.expect("time < 1", "salary == 5")
	u.press("p")
	if u.waitFor("The recording ends here"); u.sim.Hash() != hash {
		t.Errorf("the replay has ended otherwise, at tick %d", u.sim.Tick())
	}
}

func TestTheOverlayInspectsAGamesOwnRun(t *testing.T) {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	var reader viewtest.Reader
	o, u := NewOverlay(reader.Measure), &user{t: t}
	u.must(err)
	camera := draw.Fit(geom.Rect{Max: sim.World().Space.Size}, geom.R(0, 0, 1200, 1000))
	selected, busy := o.Follow(sim, 0), false
	frame := func(in ui.Input) viewtest.Frame {
		o.Follow(sim, selected)
		selected, busy = o.Frame(in, camera, 0, 0.1)
		return reader.Read(o.Paint)
	}
	u.must(sim.Run(1))
	early, err := sim.Snapshot()
	u.must(err)
	u.must(sim.Run(61))
	ant, err := sim.NPC("ant-1")
	u.must(err)
	if frame(ui.Input{Mouse: camera.ToScreen(ant.Position), Pressed: true, Down: true}); selected != 1 || !busy {
		t.Fatalf("a click on the ant has selected %d", selected)
	}
	frame(ui.Input{})
	if f := frame(ui.Input{}); busy || !f.Shows("60.0 s") {
		t.Errorf("the screen has: %s", f)
	}
	u.must(sim.Rewind(early))
	u.must(sim.SetParam("energy_use", 0))
	u.must(sim.Run(61))
	if f := frame(ui.Input{}); f.Shows("60.0 s") {
		t.Errorf("a decision that was taken back is still shown: %s", f)
	}
}
