package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// lifelikeTicks is for how long a lifelike scene is timed.
const lifelikeTicks = 300

func (l *lab) benchLifelike(scene string, workers int) command {
	return l.benchScene(l.lifelikeFile(scene+".yaml"), lifelikeTicks, workers)
}

// lifelike times NPCs that look at each other: at two sizes, on two workers, and beside a plain Go loop.
func (l *lab) lifelike() error {
	if err := cmp.Or(l.writeLifelike(), l.buildPlainGo()); err != nil {
		return err
	}
	heading("workload", "ns per NPC and tick", "over that of a tenth as many", "two workers, times as fast", "allocations per 100 NPCs and tick")
	var beside string
	for i, scene := range lifelikeScenes {
		commands := []command{l.benchLifelike(scene.large, 1), l.benchLifelike(scene.large, 2)}
		if scene.small != "" {
			commands = append(commands, l.benchLifelike(scene.small, 1))
		}
		if i == 0 {
			commands = append(commands, command{l.program("plaingo"), "skirmish", "10000", strconv.Itoa(lifelikeTicks), l.lifelikeFile("field-10k.map")})
		}
		all, err := l.inTurn(scene.large, commands...)
		if err != nil {
			return err
		}
		one, growth := all[0], ""
		if scene.small != "" {
			growth = fmt.Sprintf("%.2f", all[2].speedOver(one, perAgentTick))
		}
		fmt.Printf("| %s | %.0f | %s | %.2f | %.2f |\n", scene.large, one.median(perAgentTick), growth, all[1].speedOver(one, perAgentTick),
			one.median(func(f figures) float64 { return 100 * f.Allocations / f.Agents }))
		if i == 0 {
			beside = fmt.Sprintf("\n%s takes %.2f times as long as in plain Go, which takes %.0f ns.\n",
				scene.large, all[3].speedOver(one, perAgentTick), all[3].median(perAgentTick))
		}
	}
	fmt.Print(beside)
	return nil
}

// againstBase compares the lifelike scenes, and a flock, with the same on an earlier commit.
func (l *lab) againstBase() error {
	source := filepath.Join(l.dir, "base")
	for _, c := range []command{
		{"git", "clone", "--quiet", "--no-checkout", ".", source}, {"git", "-C", source, "checkout", "--quiet", l.base},
		{"go", "build", "-C", source, "-o", l.program("base"), "./cmd/terrarium"},
	} {
		if _, err := c.output("."); err != nil {
			return err
		}
	}
	if err := l.writeLifelike(); err != nil {
		return err
	}
	const ticks = 120 // the earlier commit may be slow
	heading("workload", "ns per NPC and tick", "at "+l.base, "times as fast")
	scenes := []string{filepath.Join(l.workloads, "flock-100k.yaml")}
	for _, scene := range lifelikeScenes {
		scenes = append(scenes, l.lifelikeFile(scene.large+".yaml"))
	}
	for _, scene := range scenes {
		name, now := strings.TrimSuffix(filepath.Base(scene), ".yaml"), l.benchScene(scene, ticks, 1)
		all, err := l.inTurn(name, now, append(command{l.program("base")}, now[1:]...))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.0f | %.0f | %.1f |\n", name, all[0].median(perAgentTick), all[1].median(perAgentTick), all[0].speedOver(all[1], perAgentTick))
	}
	return nil
}
