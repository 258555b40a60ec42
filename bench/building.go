package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// building times a map of 250 by 250 cells in which a wall is built, or a door opened or shut, in every tick.
func (l *lab) building() error {
	heading("in every tick", "NPCs", "median tick, µs", "99th percentile, µs", "ratio")
	for _, work := range []struct{ name, script string }{
		{"nothing changes", ""}, {"a wall is built", "mason"}, {"a door opens or shuts", "porter"},
	} {
		for _, npcs := range []int{200, 1000} {
			scene := filepath.Join(l.dir, "building.yaml")
			if err := os.WriteFile(scene, buildingScene(l.workloads, work.script, npcs), 0o644); err != nil {
				return err
			}
			all, err := l.inTurn("building", l.benchScene(scene, 1800, 1))
			if err != nil {
				return err
			}
			fmt.Printf("| %s | %d | %.0f | %.0f | %.2f |\n", work.name, npcs, all[0].median(func(f figures) float64 { return f.TickMedian }),
				all[0].median(func(f figures) float64 { return f.TickP99 }), all[0].median(func(f figures) float64 { return f.TickP99 / f.TickMedian }))
		}
	}
	return nil
}

// buildingScene returns 100 rooms, each with a gap to the east and a door to the south. Half of the NPCs pass through doors that are shut.
// One more, with the given script if there is one, does the building.
func buildingScene(folder, builder string, npcs int) []byte {
	script := func(name string) string { return filepath.Join(folder, name+".lua") }
	walls, things := []byte("size: [250, 250]\nobstacles:\n"), fmt.Appendf(nil, "things:\n  - { script: %q, count: 0 }\n", script("wall"))
	for i := range 100 {
		x, y := i%10*25, i/10*25
		walls = fmt.Appendf(walls, "  - rect: [%d, %d, 1, 22]\n  - rect: [%d, %d, 22, 1]\n", x+24, y+3, x+2, y+24)
		things = fmt.Appendf(things, "  - { script: %q, at: [%d, %d.5] }\n", script("door"), x+1, y+24)
	}
	text := fmt.Appendf(walls, "%snpcs:\n  - { script: %q, count: %d }\n  - { script: %[2]q, count: %[3]d, tags: [keyholder] }\n", things, script("marcher"), npcs/2)
	if builder != "" {
		text = fmt.Appendf(text, "  - { script: %q }\n", script(builder))
	}
	return text
}
