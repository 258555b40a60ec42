package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// doors compares `go` to places with `go` to the same points, on a map whose doors keep switching.
func (l *lab) doors() error {
	goals := []string{"places", "points"}
	var commands []command
	for _, goal := range goals {
		scene := filepath.Join(l.dir, "doors-"+goal+".yaml")
		if err := os.WriteFile(scene, doorsScene(filepath.Join(l.workloads, "commuter.lua"), goal == "places"), 0o644); err != nil {
			return err
		}
		commands = append(commands, l.benchScene(scene, 1200, 1))
	}
	all, err := l.inTurn("doors", commands...)
	if err != nil {
		return err
	}
	p99 := func(f figures) float64 { return f.TickP99 }
	heading("doors: `go` to", "median tick, µs", "99th percentile, µs", "worst, µs", "99th percentile, over that of points")
	for i, r := range all {
		fmt.Printf("| %s | %.0f | %.0f | %.0f | %.2f |\n", goals[i], r.median(func(f figures) float64 { return f.TickMedian }),
			r.median(p99), r.median(func(f figures) float64 { return f.TickWorst }), all[1].speedOver(r, p99))
	}
	return nil
}

// doorsScene returns a map of 512 by 512 cells with 8 walls across it, each with a gap and a door, and 4,000 NPCs
// that go to 16 places, or to their centres.
func doorsScene(script string, places bool) []byte {
	text := []byte("size: [512, 512]\nobstacles:\n")
	for i := range 8 {
		x := 56 * (i + 1)
		text = fmt.Appendf(text, "  - rect: [%d, 8, 2, 240]\n  - rect: [%[1]d, 256, 2, 256]\n", x)
		text = fmt.Appendf(text, "  - { rect: [%d, 248, 2, 8], when: \"floor(time / %g) %% 2 == 1\" }\n", x, 2+float64(i)/4)
	}
	spots, npcs := []byte("places:\n"), []byte("npcs:\n")
	for i := range 16 {
		x, y := 28+i%4*150, 64+i/4*128
		goal := fmt.Sprintf("point(%d, %d)", x, y)
		if places {
			goal = fmt.Sprint("spot", i)
		}
		spots = fmt.Appendf(spots, "  spot%d: { at: [%d, %d] }\n", i, x, y)
		npcs = fmt.Appendf(npcs, "  - { script: %q, count: 250, values: { goal: %q } }\n", script, goal)
	}
	return fmt.Appendf(text, "%s%s", spots, npcs)
}
