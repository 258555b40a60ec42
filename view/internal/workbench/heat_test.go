package workbench

import (
	"testing"

	"github.com/terrarium/terrarium/internal/picture"
)

func TestPickingTheHeatMap(t *testing.T) {
	u := newUser(t, "trails")
	u.play(2)
	u.sees("to_food", "to_nest")
	if _, full := u.picture.HeatScale(); full != 1 {
		t.Errorf("before any food is found, the scale ends at %v", full)
	}
	u.click("to_nest")
	u.sees("to_nest")
	if _, full := u.picture.HeatScale(); full < 50 {
		t.Errorf("the scale of the scent round the nest ends at %v", full)
	}
	if u.click("to_nest"); u.layers&picture.Heat != 0 {
		t.Error("a second click leaves the heat map on")
	}
}

func TestRewindingRestoresGroundValues(t *testing.T) {
	u, hashes := newUser(t, "trails"), map[int]string{}
	u.record(hashes, 4)
	if u.rewind(0.5); u.sim.Tick() > 50 || u.sim.Hash() != hashes[u.sim.Tick()] {
		t.Errorf("tick %d has the hash %s; it had %s", u.sim.Tick(), u.sim.Hash(), hashes[u.sim.Tick()])
	}
}
