package workbench

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
)

func TestARestartARewindAndWalkAgainStartAtTheGate(t *testing.T) {
	for _, walked := range []float64{0, 4, 20} { // before it sets out, on its way, and at the treasure
		u := newUser(t, "castle")
		u.play(walked)
		u.clickAt(u.camera.ToScreen(geom.V(12.2, 22.2)))
		u.play(1)
		u.click("Walk again")
		u.expect("treasure.x == 12.5", "adventurer.x < 2")
		u.pace.paused = true
		u.play(1)
		u.sees("cost 11;")

		u.press("r")
		u.sees("cost 83.8;", "Restart has undone the move of treasure")
		u.play(3)
		u.clickAt(u.camera.ToScreen(geom.V(12.2, 22.2)))
		u.play(1)
		u.rewind(0.5)
		u.sees("cost 83.8;")
	}
}

func TestWalkAgainStartsWhereTheStartWasPut(t *testing.T) {
	u := newUser(t, "castle")
	u.click("A click moves the start")
	u.clickAt(u.camera.ToScreen(geom.V(12.2, 22.2)))
	u.play(2)
	u.click("Walk again")
	u.expect("abs(adventurer.x - 12.5) < 0.2")
	u.press("r")
	u.click("Walk again")
	u.expect("adventurer.x < 2")
}

func TestARestartOffersToBringBackPaintedWalls(t *testing.T) {
	u := newUser(t, "castle")
	u.click("wall")
	u.drag(u.camera.ToScreen(geom.V(30.5, 0.5)), u.camera.ToScreen(geom.V(30.5, 44.5)))
	u.press("r")
	u.sees("Restart has undone the painted terrain", "cost 83.8;")
	u.click("Bring back")
	u.sees("no way")
}

func TestAClickMovesTheGoalInEverySceneWithPaths(t *testing.T) {
	for _, scene := range terrarium.Bundled() {
		u := newUser(t, scene.Name)
		if edited := u.currentEdits().String(); edited != "" {
			t.Errorf("%s starts with %s", scene.Name, edited)
		}
		if !u.canSearch() || u.world.Living() > 100 {
			continue
		}
		u.play(0.2)
		u.pointer.tool = settingGoal
		at := u.scene.Size.Scale(0.313)
		for u.hitAt(at).npc != 0 {
			at.X++
		}
		u.clickAt(u.camera.ToScreen(at))
		u.play(0.1)
		if u.updateSearch(); u.trip.asked.To.Dist(u.snap(at)) > 1e-6 {
			t.Errorf("%s: the goal is at %v, and the click was at %v", scene.Name, u.trip.asked.To, u.snap(at))
		}
	}
}

func TestATimingIsNotMovedByPausesOrACoarseClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var measured timing
		runs := 0
		for range 50 {
			measured.sample(func() { // 0.05 ms each, on a clock with steps of 1 ms
				if runs++; runs%20 == 0 {
					time.Sleep(time.Millisecond)
				}
				if runs%300 == 1 {
					time.Sleep(17 * time.Millisecond)
				}
			})
		}
		if each := measured.each; each < 47*time.Microsecond || each > 53*time.Microsecond || measured.batches == 50 {
			t.Errorf("a run takes %v, by %d batches", each, measured.batches)
		}
	})
}
