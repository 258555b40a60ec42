package workbench

import (
	"math"
	"strings"
	"testing"
)

func (u *user) pauseWhen(source string) {
	u.clickAt(u.Fields()[u.Fields().Index("pause when")].Rect.Center())
	u.write(source)
	u.press("enter")
}

func (u *user) playUntilPaused() {
	u.t.Helper()
	u.pace.speed, u.pace.paused = math.Inf(1), false
	u.until("a pause", func() bool { return u.pace.paused || u.sim.Time() > 200 })
}

// newStarver has an ant that is selected, and dies within a second.
func newStarver(t *testing.T) *user {
	t.Helper()
	u := newUser(t, "ant")
	u.press("tab")
	u.enter("pantry", "0")
	u.enter("food", "0.25")
	return u
}

func TestAStopOutlivesTheSelectedNPC(t *testing.T) {
	u := newStarver(t)
	u.pauseWhen("time > 3")
	u.playUntilPaused()
	u.sees("Paused, because time > 3")
	u.expect("count(ant) == 0", "time < 3.02")

	u = newStarver(t)
	u.pauseWhen("money > 1000")
	u.playUntilPaused()
	u.sees("Paused, because ant-1 has died, for whom money > 1000 was tested")
	u.find("off")
}

func TestAStopThatCannotBeWorkedOutForAWhilePausesOnceForThatAndAgainWhenItHolds(t *testing.T) {
	u := newUser(t, "ant")
	u.pauseWhen("(time < 1 and 0 or time >= 2 and 9) + 1 > 5")
	u.playUntilPaused()
	u.sees("has an error")
	u.playUntilPaused()
	u.expect("time == 2")
}

func TestAStopHoldsAgainAfterARewindOrARestart(t *testing.T) {
	u := newUser(t, "ant")
	for _, source := range []string{"time > 1", "time >= 3"} { // the second is at a snapshot
		u.pauseWhen(source)
		u.playUntilPaused()
		tick := u.sim.Tick()
		for _, back := range []func(){func() { u.write(",") }, func() { u.rewind(0.2) }, func() { u.press("r") }} {
			back()
			u.until("the tick sought", func() bool { return !u.timeline.seeking() })
			if u.playUntilPaused(); u.sim.Tick() != tick {
				t.Fatalf("%s paused at tick %d, and then at %d", source, tick, u.sim.Tick())
			}
		}
	}
}

func TestAStopWithAnErrorIsShownToBeOff(t *testing.T) {
	u := newUser(t, "monster")
	u.choose(u.world.Find("monster"))
	for source, want := range map[string]string{
		"state == 'clam'":                      `did you mean "calm"?`,
		"time > 1 and 'combat/atack' ~= state": `did you mean "attack"?`,
		"hunter.state == 'calm'":               `no state or action "calm"`,
		"state == 'attack'":                    "write in_state(self, 'attack')",
		"monster.state == 'combat'":            "write in_state(monster, 'combat')",
		"kind == 'monstr'":                     `did you mean "monster"?`,
		"tim > 1":                              `did you mean "time"?`,
		"time":                                 "always counts as true",
		"state == 'combat/attack'":             "",
		"hunter.kind == 'monster'":             "",
	} {
		u.pauseWhen(source)
		u.sees(want)
		u.now += 60 // the notice is gone
		u.play(0)
		if _, off := u.frame().Find("off"); off != (want != "") || off && !strings.Contains(u.frame().String(), "Not in force") || u.frame().Shows("Paused") {
			t.Errorf("with %s the screen has: %s", source, u.frame())
		}
	}
}
