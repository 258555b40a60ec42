package main

import (
	"fmt"
	"os"
	"testing/fstest"
	"time"

	"github.com/terrarium/terrarium"
)

const (
	berries = `return thing { needs = { amount = 50 }, dies = "amount <= 0" }`
	forager = `return npc { brain = loop {
	  action "eat" { claim = "berries", go = "berries", takes = 1, spends = { ["target.amount"] = 1 } },
	  action "stroll" { go = "somewhere(field)", timeout = 3 },
	} }`
)

// things times 1,000 NPCs with and without 100,000 more things that lie out of their reach.
func (l *lab) things() error {
	ant, err := os.ReadFile("scripts/ant.lua")
	if err != nil {
		return err
	}
	fmt.Print("\n| 1,000 NPCs | µs a tick | with 100,000 things at rest | ratio |\n|---|---|---|---|\n")
	for _, npcs := range []struct{ name, script string }{{"ants", string(ant)}, {"foragers, who claim and eat things of that kind", forager}} {
		var sims [2]*terrarium.Sim
		for i, resting := range []int{0, 100_000} {
			scene := fmt.Sprintf(`size: [1000, 1000]
places: { home: { at: [10, 10] }, store: { at: [50, 10] }, work: { at: [30, 40] }, field: { rect: [0, 0, 200, 200] } }
npcs: [{ script: npc.lua, count: 1000, in: field }]
things: [{ script: berries.lua, count: 2000, in: field }, { script: berries.lua, count: %d, in: [300, 0, 700, 1000] }]`, resting)
			files := fstest.MapFS{"scene.yaml": {Data: []byte(scene)}, "npc.lua": {Data: []byte(npcs.script)}, "berries.lua": {Data: []byte(berries)}}
			if sims[i], err = terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 1}); err != nil {
				return err
			}
		}
		times, err := l.timeTicks(sims, 600)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.0f | %.0f | %.2f |\n", npcs.name, times[0], times[1], times[1]/times[0])
	}
	return nil
}

// timeTicks runs two sims by turns, so many ticks at a time, and returns the median µs of a tick in each.
func (l *lab) timeTicks(sims [2]*terrarium.Sim, ticks int) (medians [2]float64, err error) {
	var times [2][]float64
	for range 1 + l.pairs {
		for i, sim := range sims {
			start := time.Now()
			if err := sim.Run(float64(ticks) / sim.World().Rate); err != nil {
				return medians, err
			}
			times[i] = append(times[i], float64(time.Since(start).Microseconds())/float64(ticks))
		}
	}
	return [2]float64{median(times[0][1:]), median(times[1][1:])}, nil // the first turn warms up
}
