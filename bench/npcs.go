package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
)

func perAgentTick(f figures) float64 { return f.PerAgentTick }

// npcs compares `terrarium bench` with Yuka, LuaJIT and plain Go loops, and with itself.
func (l *lab) npcs() error {
	if _, err := (command{"npm", "install", "--no-audit", "--no-fund"}).output(l.dir); err != nil {
		return err
	}
	if err := l.buildPlainGo(); err != nil {
		return err
	}
	yukaColony := command{"node", "yuka-colony.js", "10000", "600"}
	colony, flock := l.bench("colony-10k", 600, 1), l.bench("flock-100k", 60, 1)

	heading("workload", "workers", "ns per NPC and tick", "compared with", "its ns", "times as fast", "bytes per NPC", "allocations per tick")
	for _, row := range []struct {
		workload       string
		ticks, workers int
		peerName       string
		peer           command
	}{
		{"colony-10k", 600, 1, "Yuka", yukaColony},
		{"colony-10k", 600, 1, "LuaJIT by hand", command{"luajit", "luajit-colony.lua", "10000", "600"}},
		{"colony-10k", 600, 1, "plain Go", command{l.program("plaingo"), "colony", "10000", "600"}},
		{"colony-functions-10k", 600, 1, "Yuka", yukaColony},
		{"colony-compiled-10k", 600, 1, "Yuka", yukaColony},
		{"colony-100k", 600, 1, "colony-10k", colony},
		{"flock-1k", 600, 1, "Yuka", command{"node", "yuka-flock.js", "1000", "600"}},
		{"flock-100k", 60, 1, "plain Go", command{l.program("plaingo"), "flock", "100000", "60"}},
		{"flock-100k", 60, 2, "one worker", flock},
	} {
		all, err := l.inTurn(row.workload, l.bench(row.workload, row.ticks, row.workers), row.peer)
		if err != nil {
			return err
		}
		ours, peer := all[0], all[1]
		fmt.Printf("| %s | %d | %.0f | %s | %.0f | %.2f | %.0f | %.1f |\n",
			row.workload, row.workers, ours.median(perAgentTick), row.peerName, peer.median(perAgentTick), ours.speedOver(peer, perAgentTick),
			ours.median(func(f figures) float64 { return f.BytesPerAgent }), ours.median(func(f figures) float64 { return f.Allocations }))
	}
	return cmp.Or(l.extremes(), l.population())
}

// extremes times the largest scene and the smallest.
func (l *lab) extremes() error {
	const hour = 60 * 60 * 60
	all, err := l.inTurn("a million ants, and one", l.bench("colony-1m", 10, 2), l.benchScene("ant", hour, 2))
	if err != nil {
		return err
	}
	fmt.Printf("\nA million ants load in %.1f s, and a tick of them takes %.0f ms on two workers. An hour of `ant` takes %.2f s.\n",
		all[0].median(func(f figures) float64 { return f.Load / 1e3 }), all[0].median(perAgentTick), all[1].median(perAgentTick)*hour/1e9)
	return nil
}

func (l *lab) bench(workload string, ticks, workers int) command {
	return l.benchScene(filepath.Join(l.workloads, workload+".yaml"), ticks, workers)
}

func (l *lab) benchScene(scene string, ticks, workers int) command {
	return command{l.program("terrarium"), "bench", scene, "--ticks", strconv.Itoa(ticks), "--workers", strconv.Itoa(workers), "--json"}
}
