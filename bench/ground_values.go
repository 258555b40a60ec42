package main

import (
	"fmt"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
)

// groundValues times scenes that have no NPCs, with and without one ground value.
func (l *lab) groundValues() error {
	fmt.Print("\n| a ground value that | cells | µs a tick without | with | ns a cell and tick |\n|---|---|---|---|---|\n")
	for _, c := range []struct {
		name, settings string
		side, rocks    int
	}{
		{"spreads and fades", "spread: 0.5, decay: 0.01", 250, 0},
		{"spreads and fades", "spread: 0.5, decay: 0.01", 1000, 0},
		{"spreads and fades among 2,000 rocks", "spread: 0.5, decay: 0.01", 250, 2000},
		{"does not change", "", 1000, 0},
		{"has faded away", "spread: 0.5, decay: 1", 1000, 0},
	} {
		scene := fmt.Sprintf("size: [%d, %[1]d]\nobstacles:\n  - rect: [0, 0, 1, 1]\n", c.side)
		for i := range c.rocks {
			at := geom.Dice(i).In(geom.R(0, 0, float64(c.side-2), float64(c.side-2)))
			scene += fmt.Sprintf("  - rect: [%.0f, %.0f, 2, 2]\n", at.X, at.Y)
		}
		var sims [2]*terrarium.Sim
		for i, ground := range []string{"", "ground: { scent: { " + c.settings + " } }"} {
			var err error
			if sims[i], err = terrarium.Load("scene.yaml", terrarium.Options{FS: fstest.MapFS{"scene.yaml": {Data: []byte(scene + ground)}}, Workers: 1}); err != nil {
				return err
			}
		}
		cells := c.side * c.side
		for i := range cells / 50 {
			if err := sims[1].SetGroundValue("scent", geom.Dice(i).With(1).In(sims[1].World().Grid.Bounds()), 100); err != nil {
				return err
			}
		}
		times, err := l.timeTicks(sims, 30_000_000/cells)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d by %[2]d | %.1f | %.1f | %.2f |\n", c.name, c.side, times[0], times[1], 1000*(times[1]-times[0])/float64(cells))
	}
	return nil
}
