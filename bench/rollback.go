package main

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/terrarium/terrarium"
)

// rollback times what a netcode does: it takes a snapshot, runs some ticks, rewinds, and runs them again.
func (l *lab) rollback() error {
	if err := l.writeLifelike(); err != nil {
		return err
	}
	heading("workload", "ns per NPC: a tick", "a snapshot", "a rewind", "in ticks: a snapshot", "a rewind", "allocations of both")
	for _, scene := range []string{"skirmish-500", "battle-500", "watch-500", "pasture-500", "households-400"} {
		sim, err := terrarium.Load(l.lifelikeFile(scene+".yaml"), terrarium.Options{Workers: 1})
		if err != nil {
			return err
		}
		if err := sim.Run(10); err != nil {
			return err
		}
		var buffer terrarium.Snapshot
		var tick, snapshot, rewind meter
		const ticks, warmUp = 6, 20
		for round := range warmUp + 20*l.pairs {
			if round == warmUp {
				tick, snapshot, rewind = meter{}, meter{}, meter{}
			}
			npcs, run := sim.World().Living(), func() error { return sim.Run(ticks / sim.World().Rate) }
			err := cmp.Or(
				snapshot.time(npcs, func() error { return sim.SnapshotTo(&buffer) }), run(),
				rewind.time(npcs, func() error { return sim.Rewind(&buffer) }), tick.time(ticks*npcs, run),
			)
			if err != nil {
				return err
			}
		}
		a, b, c := median(tick.times), median(snapshot.times), median(rewind.times)
		fmt.Printf("| %s | %.0f | %.0f | %.0f | %.2f | %.2f | %.0f |\n", scene, a, b, c, b/a, c/a, median(snapshot.allocations)+median(rewind.allocations))
	}
	return nil
}

// meter has the nanoseconds and the allocations of each of some calls.
type meter struct{ times, allocations []float64 }

// time measures a call, and divides its time among so many units of work.
func (m *meter) time(units int, call func() error) error {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	err := call()
	spent := time.Since(start)
	runtime.ReadMemStats(&after)
	m.times, m.allocations = append(m.times, float64(spent)/float64(units)), append(m.allocations, float64(after.Mallocs-before.Mallocs))
	return err
}
