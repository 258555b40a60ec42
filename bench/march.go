package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
)

// march shows how evenly the searches of a crowd are spread over the ticks.
func (l *lab) march() error {
	scene := filepath.Join(l.dir, "march-10k.yaml")
	text := fmt.Appendf(nil, "map: { file: %q }\nnpcs: [{ script: %q, count: 10000 }]\n",
		filepath.Join(l.maps, "movingai", "Aftershock.map"), filepath.Join(l.workloads, "marcher.lua"))
	if err := os.WriteFile(scene, text, 0o644); err != nil {
		return err
	}
	all, err := l.inTurn("march-10k", l.benchScene(scene, 1200, 1), l.benchScene(scene, 1200, 2))
	if err != nil {
		return err
	}
	heading("workload", "workers", "median tick, µs", "99th percentile, µs", "ratio")
	for i, r := range all {
		fmt.Printf("| march-10k | %d | %.0f | %.0f | %.1f |\n", i+1,
			r.median(func(f figures) float64 { return f.TickMedian }), r.median(func(f figures) float64 { return f.TickP99 }),
			r.median(func(f figures) float64 { return f.TickP99 / f.TickMedian }))
	}
	if err := setOff("march-10k", scene); err != nil {
		return err
	}
	return l.muster()
}

// muster shows how soon a crowd with one goal sets off, on a map whose costs differ.
func (l *lab) muster() error {
	wilds := filepath.Join(l.maps, "weighted", "wilds")
	text, err := os.ReadFile(wilds + ".yaml")
	if err != nil {
		return err
	}
	text = bytes.Replace(text, []byte("wilds.map"), fmt.Appendf(nil, "%q", wilds+".map"), 1)
	text = fmt.Appendf(text, "places: { camp: { at: [300, 300], radius: 8 } }\nnpcs: [{ script: %q, count: 1000, values: { goal: camp } }]\n",
		filepath.Join(l.workloads, "commuter.lua"))
	scene := filepath.Join(l.dir, "muster-1k.yaml")
	if err := os.WriteFile(scene, text, 0o644); err != nil {
		return err
	}
	return setOff("muster-1k", scene)
}

// setOff tells how long the last NPC of a crowd waits for its first path. That is the same on every machine.
func setOff(name, scene string) error {
	sim, err := terrarium.Load(scene, terrarium.Options{})
	if err != nil {
		return err
	}
	walking := map[ecs.ID]bool{}
	for len(walking) < sim.World().Living() {
		if sim.Time() > 60 {
			return fmt.Errorf("%s: only %d NPCs walk within a minute", name, len(walking))
		}
		if err := sim.Step(); err != nil {
			return err
		}
		for _, t := range sim.World().Tables() {
			for row, velocity := range t.Velocity {
				if velocity.Len2() > 0 {
					walking[t.Identity[row].ID] = true
				}
			}
		}
	}
	fmt.Printf("\nIn %s, all %d NPCs have set off after %.1f simulated seconds.\n", name, len(walking), sim.Time())
	return nil
}
