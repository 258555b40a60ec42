package terrarium_test

import (
	"cmp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/alloctest"
)

// mayflies are born and die all the time, with paths, claims, sightings and loads.
var mayflies = fstest.MapFS{
	"scene.yaml": {Data: []byte(`size: [30, 30]
obstacles: [{ rect: [14, 0, 1, 20] }]
things: [{ script: crumb.lua, count: 30 }]
npcs: [{ script: fly.lua, count: 40 }]`)},
	"crumb.lua": {Data: []byte("return thing { }")},
	"fly.lua": {Data: []byte(`return npc { vars = { bag = { 1 } }, senses = { memory = 1 }, body = { solid = true, speed = 20 }, dies = "often(1)",
		on_death = function(self) self:spawn("fly", self:somewhere()) self:spawn("crumb") self:broadcast("bye") end, on = { bye = function() end },
		brain = loop { action "a" { claim = "crumb", go = "crumb", picks_up = "target", say = "mine", cooldown = 0.1 }, action "b" { go = "fly", till = "sees(fly)" } } }`)},
}

func TestRollbackAllocatesNothingAcrossBirthsAndDeaths(t *testing.T) {
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: mayflies})
	must(t, err)
	var early, late, scratch terrarium.Snapshot
	must(t, cmp.Or(sim.Run(1), sim.SnapshotTo(&early), sim.Run(0.5), sim.SnapshotTo(&late)))
	hash := sim.Hash()
	there := func() {
		must(t, cmp.Or(sim.Rewind(&early), sim.SnapshotTo(&scratch), sim.Rewind(&late), sim.SnapshotTo(&scratch)))
	}
	for range 5 {
		there()
	}
	if allocations := alloctest.Count(10, there); allocations > 0 || sim.Hash() != hash {
		t.Errorf("%d allocations, and the hash is %s, not %s", allocations, sim.Hash(), hash)
	}
}

func TestARewindKeepsListenersAndEntities(t *testing.T) {
	sim := loadBundled(t, "ant")
	var heard []string
	var inside error
	start, err := sim.Snapshot()
	sim.Listen(func(e ecs.Event) { heard, inside = append(heard, e.State), sim.Rewind(start) })
	table, row := sim.World().Locate(1)
	entity := table.Entity[row]
	must(t, cmp.Or(err, sim.Run(60)))
	first := strings.Join(heard, " ")
	heard = nil
	must(t, cmp.Or(sim.Rewind(start), sim.Run(60)))
	if table, row = sim.World().Locate(1); first == "" || strings.Join(heard, " ") != first || table.Entity[row] != entity {
		t.Errorf("it has heard %q, and then %q", first, heard)
	}
	for _, err := range []error{inside, sim.Rewind(nil), sim.Rewind(new(terrarium.Snapshot)), sim.SnapshotTo(nil), loadBundled(t, "ant").Rewind(start), sim.Replay(start)} {
		if err == nil {
			t.Error("a wrong call was taken")
		}
	}
}
