package workbench

import (
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

func TestADragMovesThePlaceUnderAnNPCUnlessThatIsSelected(t *testing.T) {
	u := newUser(t, "castle")
	u.play(20)
	u.drag(u.onScreen("adventurer"), u.onScreen("adventurer").Sub(geom.V(0, 3*u.camera.Zoom)))
	u.expect("abs(treasure.y - 19.5) < 0.001", "adventurer.y > 21")
	u.sees("This moves treasure. To move adventurer, click it first")
}

func TestADeadNPCLeavesAMarkThatTellsWhy(t *testing.T) {
	u := newStarver(t)
	u.press("escape")
	var at geom.Vec
	for u.world.Living() > 0 {
		at = u.onScreen("ant-1")
		u.tick()
	}
	u.play(0)
	u.sees("ant-1 died at 0.5 s: food (0) <= 0")
	u.now += 60
	u.play(1)
	u.sees("LAST DEATHS ant-1 died at 0.5 s: food (0) <= 0")
	u.clickAt(at)
	u.sees("ant-1 dead", "died food (0) <= 0")
	if u.rewind(0.1); len(u.latestDeaths()) > 0 {
		t.Error("it is marked as dead before it died")
	}
	if u.rewind(1); len(u.latestDeaths()) != 1 {
		t.Errorf("after a replay the deaths are %v", u.latestDeaths())
	}
}
