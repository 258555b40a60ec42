package tests

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// meddle makes a random input, which may be refused.
func meddle(sim *terrarium.Sim, r *rand.Rand) {
	at, npc, thing := geom.V(r.Float64()*30, r.Float64()*24), ecs.ID(1+r.IntN(24)), ecs.Shared+ecs.ID(1+r.IntN(12))
	_ = []func() error{
		func() error { _, err := sim.Spawn([]string{"a", "b", "c", "crate"}[r.IntN(4)], at, nil); return err },
		func() error { return sim.Remove(npc) },
		func() error { return sim.Remove(thing) },
		func() error { return sim.MoveNPC(npc, at) },
		func() error { return sim.PickUp(npc, thing) },
		func() error { return sim.MovePlace("well", at) },
		func() error { return sim.SetParam("level", float64(20+r.IntN(60))) },
		func() error { return sim.Paint(r.IntN(2), image.Pt(int(at.X), int(at.Y))) },
		func() error { return sim.Steer(npc, ecs.Control{Goal: at, ToGoal: true}) },
		func() error { return sim.Send(npc, "hey", expr.ListOf(npc.Value(), expr.PointOf(at))) },
		func() error { return sim.Recover(npc, terrarium.Freeze) },
	}[r.IntN(11)]()
}

// digress runs on along two futures that are not to be, jumps from one to the other, and rolls back.
func digress(sim *terrarium.Sim, r *rand.Rand, buffers *[2]terrarium.Snapshot) error {
	wander := func() {
		for range 1 + r.IntN(4) {
			meddle(sim, r)
			_ = sim.Step()
		}
	}
	now, other := &buffers[0], &buffers[1]
	err := sim.SnapshotTo(now)
	wander()
	hash := sim.Hash()
	if err = cmp.Or(err, sim.SnapshotTo(other), sim.Rewind(now)); err != nil || r.IntN(3) > 0 {
		return err
	}
	wander()
	if err := sim.Rewind(other); err != nil || sim.Hash() != hash {
		return fmt.Errorf("the other future is not as it was: %w", err)
	}
	wander()
	return sim.Rewind(now)
}

// breakScripts puts errors that come now and then into every part of a mixer's scripts.
func (m *mixer) breakScripts(files fstest.MapFS) {
	const now = `self.time > 0 and (self.x * 7 + self.time * 3) % 5 < 0.1`
	number := func(n string) string { return "function(self) return " + now + " and {} + 1 or " + n + " end" }
	truth := "function(self) return " + now + " and error('no') or false end"
	edits := [][2]string{
		{"= function(self) self", `= function(self) if self:often(3) then self:add("tally", 100) error("no") end self`},
		{"= function(self) if", `= function(self) if self:often(3) then self:spawn("a", self, { food = "none" }) end if`},
		{`o:add("food", -5)`, `o:add("food", -5) o:add("log", 1)`},
		{`alert = "heard('hey') and 1 or 0"`, "alert = " + number("0")},
		{`where = "it.food < 60"`, `where = "it.alert < 1"`},
		{"rates = { food = 9 }", "rates = { food = " + number("9") + " }"},
		{"takes = 0.3,", "takes = " + number("0.3") + ","},
		{"takes = 1,", "takes = 1, speed = " + number("4") + ","},
		{"within = 2,", "within = " + number("2") + ","},
		{"cooldown = 0.5,", "cooldown = " + number("0.5") + ","},
		{"flock {} }", "flock {}, wander { weight = " + number("1") + " } }"},
		{`till = "often(2)",`, "till = " + truth + ","},
		{`dies = "food <= 0",`, "dies = " + truth + ","},
		{`dies = "amount <= 0",`, "dies = " + truth + ","},
		{`blocks = "amount > level / 30",`, "blocks = " + truth + ","},
		{`solid = "food > 40",`, "solid = function(self) return " + now + " and error('no') or true end,"},
		{`radius = "0.3 + food / 400",`, "radius = " + number("0.4") + ","},
		{"delay = 0.2,", "delay = " + number("0.2") + ","},
		{"think = 0.1,", "think = " + number("0.1") + ","},
	}
	for _, name := range []string{"a.lua", "b.lua", "c.lua", "crate.lua"} {
		text := string(files[name].Data)
		for _, edit := range edits {
			if m.IntN(3) == 0 {
				text = strings.ReplaceAll(text, edit[0], edit[1])
			}
		}
		files[name].Data = []byte(text)
	}
}

func recoverByTurns(err *terrarium.ScriptError) terrarium.Recovery {
	return []terrarium.Recovery{terrarium.Restart, terrarium.Freeze, terrarium.Restart, terrarium.Remove}[(int(err.NPC)+err.Tick)%4]
}

func TestRandomSessionsReplay(t *testing.T) {
	t.Parallel()
	survived := 0
	for seed := range mixedScenes() / 2 {
		m := &mixer{Rand: rand.New(rand.NewPCG(seed, 13)), ground: seed%2 == 1}
		files := m.files()
		m.breakScripts(files)
		options := terrarium.Options{FS: files, Extensions: []terrarium.Extension{drizzle}, OnError: recoverByTurns}
		sim, err := terrarium.Load("scene.yaml", options)
		must(t, err)
		must(t, sim.Run(0.2))
		must(t, sim.Record())
		var buffers [2]terrarium.Snapshot
		for coats := ark.NewMap[coat](sim.World().Ark); sim.Tick() < mixedTicks; {
			must(t, sim.Step())
			switch table, row := sim.World().Locate(ecs.ID(1 + m.IntN(20))); m.IntN(6) {
			case 0, 1:
				meddle(sim, m.Rand)
			case 2:
				must(t, sim.SnapshotTo(&buffers[0]))
				meddle(sim, m.Rand)
				must(t, sim.Run(0.1))
				must(t, sim.Rewind(&buffers[0]))
			case 3:
				if table != nil && !coats.Has(table.Entity[row]) {
					coats.Add(table.Entity[row], &coat{Wet: 5})
				} else if table != nil {
					coats.Get(table.Entity[row]).Wet++
				}
			case 4:
				if table != nil && coats.Has(table.Entity[row]) {
					coats.Remove(table.Entity[row])
				}
			}
		}
		var file bytes.Buffer
		must(t, sim.SaveRecording(&file))
		options.FS, options.OnError, options.Workers = nil, nil, 3
		replay, err := terrarium.Replay(&file, options)
		must(t, err)
		ark.GetResource[state.Tuning](replay.World().Ark).FinestGrain = true
		for replay.Tick() < replay.RecordedTicks() {
			must(t, replay.Step())
		}
		if replay.Hash() != sim.Hash() {
			t.Fatalf("seed %d: the replay ends differently", seed)
		}
		failures, _ := replay.Errors()
		survived += len(failures)
	}
	if survived == 0 {
		t.Error("no script has failed, so no recovery was replayed")
	}
}
