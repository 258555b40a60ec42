package ecs_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// A system that walks columns, shared among the workers: a breeze that carries everyone east.
func ExampleJob() {
	blow := ecs.Job{Grain: 4096, Run: func(a *ecs.Agent, from, to int) {
		for row := from; row < to; row++ {
			a.Table.Position[row].X += 2 / a.World.Rate
		}
	}}
	breeze := ecs.AddedSystem{Name: "breeze", Phase: ecs.PhaseMove, New: func(*ecs.World) ecs.System {
		return ecs.SystemFunc(func(w *ecs.World) error { return w.Each(&blow) })
	}}
	sim, err := terrarium.Load("lawn.yaml", terrarium.Options{
		FS: fstest.MapFS{
			"lawn.yaml": {Data: []byte("npcs: [{ script: leaf.lua, at: [10, 10] }]")},
			"leaf.lua":  {Data: []byte("return npc {}")},
		},
		Extensions: []ecs.Extension{{Name: "breeze", Systems: []ecs.AddedSystem{breeze}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := sim.Run(3); err != nil {
		log.Fatal(err)
	}
	for _, table := range sim.World().Tables() {
		fmt.Printf("%s at x = %.1f\n", table.Kind.Name, table.Position[0].X)
	}
	// Output: leaf at x = 16.0
}

// A system that reads and changes NPCs: in a famine hens starve, and crows come.
func ExampleCommands() {
	famine := func(w *ecs.World) error {
		for _, id := range w.Kinds[0].Members() {
			food, err := w.Get(id, "food")
			if err != nil {
				return err
			}
			if food.Number() > 0 {
				err = errors.Join(w.Add(id, "food", -10/w.Rate), w.Send(id, "famine", food))
			} else {
				err = errors.Join(w.Kill(id, "it starved"), w.Spawn("crow", geom.V(5, 5), nil))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	sim, err := terrarium.Load("yard.yaml", terrarium.Options{
		FS: fstest.MapFS{
			"yard.yaml": {Data: []byte("npcs: [{ script: hen.lua, count: 3 }, { script: crow.lua, count: 0 }]")},
			"hen.lua":   {Data: []byte(`return npc { needs = { food = "id * 20" } }`)},
			"crow.lua":  {Data: []byte("return npc {}")},
		},
		Extensions: []ecs.Extension{{Name: "famine", Systems: []ecs.AddedSystem{
			{Name: "famine", Phase: ecs.PhaseNeeds, New: func(*ecs.World) ecs.System { return ecs.SystemFunc(famine) }},
		}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := sim.Run(3); err != nil {
		log.Fatal(err)
	}
	for npc := range sim.NPCs() {
		fmt.Println(npc.Name)
	}
	// Output:
	// hen-2
	// hen-3
	// crow-1
}
