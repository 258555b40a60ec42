package main

import (
	"cmp"
	"fmt"
	"math"
	"testing/fstest"

	"github.com/terrarium/terrarium"
)

// growth times questions whose cost could grow with the square of a scene, among 1,000 NPCs and among 10,000 at the same density.
func (l *lab) growth() error {
	asks := func(group, question string) string {
		return `groups = { prey = { "k0", ` + group + ` } }, brain = action "ask" { steer = wander {}, rates = { n = "` + question + `" } }`
	}
	heading("each NPC", "ns, among 1,000", "among 10,000", "ten times the scene takes, times as long")
	for _, row := range []struct {
		name, fields string
		// each is how many NPCs there are of each kind, or 0 if all are of one.
		each int
	}{
		{"asks `distance`, `at`, `free` and `count` of a place for each NPC", asks("", "distance(house) + count(house, 5) + (at(house) and free(house) and 1 or 0)"), 0},
		{"chooses the weakest that it sees", asks(`where = "sees(it) and it.health < 50", by = "it.health"`, "prey and 1 or 0"), 0},
		{"counts all who are weak", asks(`where = "it.health < 50"`, "count(prey)"), 0},
		{"has a rule for each that is near", `brain = rules { rule "near" { each = { s = "k0" }, when = "distance(s) < 2", changes = { n = 1 } } }`, 0},
		{"remembers one kind, among a kind for each 200 NPCs", `senses = { memory = 3 }, ` + asks("", "last_seen(k0) and 1 or 0"), 200},
	} {
		var sims [2]*terrarium.Sim
		counts := [2]int{1000, 10_000}
		for i, count := range counts {
			var err error
			script := `return npc { needs = { health = "random(0, 99)" }, vars = { n = 0 }, ` + row.fields + " }"
			if sims[i], err = growthScene(script, count, cmp.Or(row.each, count)); err != nil {
				return err
			}
		}
		times, err := l.timeTicks(sims, 20)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.0f | %.0f | %.1f |\n", row.name, 1000*times[0]/float64(counts[0]), 1000*times[1]/float64(counts[1]), times[1]/times[0])
	}
	return nil
}

// growthScene has a house for each of so many NPCs. Their kinds, k0, k1 and so on, have the same script.
func growthScene(script string, count, each int) (*terrarium.Sim, error) {
	side, files := int(5*math.Sqrt(float64(count))), fstest.MapFS{}
	scene := fmt.Appendf(nil, "size: [%d, %[1]d]\nnpcs:\n", side)
	for kind := range count / each {
		scene = fmt.Appendf(scene, "  - { script: k%d.lua, count: %d }\n", kind, each)
		files[fmt.Sprintf("k%d.lua", kind)] = &fstest.MapFile{Data: []byte(script)}
	}
	scene = append(scene, "places:\n"...)
	for i := range count {
		scene = fmt.Appendf(scene, "  house%d: { at: [%d, %d], kind: house }\n", i, i*5%side, i*5/side*5%side)
	}
	files["scene.yaml"] = &fstest.MapFile{Data: scene}
	return terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 1})
}
