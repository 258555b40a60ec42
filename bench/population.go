package main

import (
	"cmp"
	"fmt"
	"os"
	"testing/fstest"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// population times a birth and a death between ticks, in a small colony and in one a thousand times as large.
func (l *lab) population() error {
	script, err := os.ReadFile("scripts/ant.lua")
	if err != nil {
		return err
	}
	var sims [2]*terrarium.Sim
	for i, count := range []int{500, 500_000} {
		scene := fmt.Sprintf("places: { home: { at: [10, 10] }, store: { at: [50, 10] }, work: { at: [30, 40] } }\n"+
			"npcs: [{ script: ant.lua, count: %d }]\nwatch: { food: \"mean(ant, 'food')\" }", count)
		files := fstest.MapFS{"colony.yaml": {Data: []byte(scene)}, "ant.lua": {Data: script}}
		if sims[i], err = terrarium.Load("colony.yaml", terrarium.Options{FS: files}); err != nil {
			return err
		}
	}
	var times [2][]float64
	for range l.pairs {
		for i, sim := range sims {
			spent, err := timeTurnover(sim)
			if err != nil {
				return err
			}
			times[i] = append(times[i], spent)
		}
	}
	small, large := median(times[0]), median(times[1])
	fmt.Printf("\n`Sim.Spawn` and `Sim.Remove` of one ant take %.1f µs among 500, and %.1f µs among 500,000: %.2f times as long.\n", small, large, large/small)
	return nil
}

// timeTurnover returns the µs that it takes to spawn one ant and remove the oldest.
func timeTurnover(sim *terrarium.Sim) (float64, error) {
	const rounds = 5000
	oldest, start := sim.World().Kinds[0].Members()[0], time.Now()
	for i := range ecs.ID(rounds) {
		_, err := sim.Spawn("ant", geom.V(5, 5), nil)
		if err = cmp.Or(err, sim.Remove(oldest+i)); err != nil {
			return 0, err
		}
	}
	return float64(time.Since(start).Microseconds()) / rounds, nil
}
