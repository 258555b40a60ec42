package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file writes the lifelike scenes, each at several sizes with the same density.

// A lifelikeScene is the names of a workload's small and large scene. Starlings have only one size, which counts as large.
type lifelikeScene struct{ small, large string }

var lifelikeScenes = []lifelikeScene{
	{"skirmish-1k", "skirmish-10k"}, {"battle-1k", "battle-10k"}, {"watch-1k", "watch-10k"}, {"pasture-1k", "pasture-10k"},
	{"households-400", "households-4k"}, {"", "starlings"},
}

// writeLifelike puts the scripts, the maps and the scenes in the lab's folder lifelike, unless they are there.
func (l *lab) writeLifelike() error {
	if _, err := os.Stat(l.lifelikeFile("")); err == nil {
		return nil
	}
	files := map[string]string{}
	for size, count := range map[string]int{"500": 500, "1k": 1000, "10k": 10_000} {
		side := int(math.Sqrt(25 * float64(count)))
		files["field-"+size+".map"] = mapFile(rockyField(side))
		start := "map: { file: field-" + size + ".map }\n"
		teams := start + "npcs: [{ script: %s, count: %d, values: { team: 1 } }, { script: %[1]s, count: %[2]d, values: { team: 2 } }]"
		files["skirmish-"+size+".yaml"] = fmt.Sprintf(teams, "skirmisher.lua", count/2)
		files["battle-"+size+".yaml"] = fmt.Sprintf(teams, "fighter.lua", count/2)
		files["watch-"+size+".yaml"] = start + fmt.Sprintf("npcs: [{ script: sentry.lua, count: %d }, { script: thief.lua, count: %d }]", count*9/10, count/10)
		files["pasture-"+size+".yaml"] = start +
			fmt.Sprintf("places: { meadow: { rect: [0, 0, %d, %[1]d] }, den: { at: [%d, %[2]d], radius: %d } }\n", side, side/2, side/4) +
			fmt.Sprintf("npcs: [{ script: sheep.lua, count: %d }, { script: wolf.lua, count: %d }]", count*49/50, count/50)
	}
	for size, houses := range map[string]int{"400": 14, "4k": 45} {
		files["town-"+size+".map"], files["households-"+size+".yaml"] = town(houses, "town-"+size+".map")
	}
	err := os.CopyFS(l.lifelikeFile(""), os.DirFS(filepath.Join(l.workloads, "lifelike")))
	for name, text := range files {
		err = cmp.Or(err, os.WriteFile(l.lifelikeFile(name), []byte(text), 0o644))
	}
	return err
}

func (l *lab) lifelikeFile(name string) string { return filepath.Join(l.dir, "lifelike", name) }

func mapFile(rows []string) string {
	return fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n%s\n", len(rows), len(rows[0]), strings.Join(rows, "\n"))
}

// rockyField returns open ground with about a twelfth of it under rocks.
func rockyField(side int) (rows []string) {
	dice, cells := rand.New(rand.NewPCG(1, 1)), bytes.Repeat([]byte("."), side*side)
	for range side * side / 150 {
		left, top, width, height := dice.IntN(side), dice.IntN(side), 1+dice.IntN(6), 1+dice.IntN(6)
		for y := top; y < min(top+height, side); y++ {
			copy(cells[y*side+left:(y+1)*side], strings.Repeat("@", width))
		}
	}
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, string(row))
	}
	return rows
}

// town returns the map and the scene of so many houses to a side, each with its furniture and two NPCs.
func town(houses int, mapName string) (mapText, scene string) {
	house := []string{"@@@@@@@@@@@@", "@....@.....@", "@....@.....@", "@..........@", "@....@.....@", "@@@.@@@@.@@@", "............", "............"}
	furniture := []struct {
		kind string
		x, y int
	}{{"stove", 1, 1}, {"fridge", 3, 1}, {"toilet", 1, 4}, {"bath", 4, 4}, {"bed", 9, 1}, {"sofa", 7, 4}, {"tv", 10, 4}, {"bookcase", 6, 1}}
	var street []string
	for _, row := range house {
		street = append(street, strings.Repeat(row, houses))
	}
	text := fmt.Appendf(nil, "map: { file: %s }\nnpcs: [{ script: sim.lua, count: %d }]\nplaces:\n", mapName, 2*houses*houses)
	for i := range houses * houses {
		for _, f := range furniture {
			text = fmt.Appendf(text, "  %s%d: { at: [%d.5, %d.5], radius: 0.6, kind: %[1]s }\n", f.kind, i, i%houses*len(house[0])+f.x, i/houses*len(house)+f.y)
		}
	}
	return mapFile(slices.Repeat(street, houses)), string(text)
}
