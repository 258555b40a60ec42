package terrarium_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

func Example() {
	sim, err := terrarium.Load("ant", terrarium.Options{Set: map[string]float64{"salary": 8}})
	if err != nil {
		log.Fatal(err)
	}
	if err := sim.Run(30); err != nil {
		log.Fatal(err)
	}
	for npc := range sim.NPCs() {
		fmt.Printf("%s: %s, food %.0f\n", npc.Name, npc.State, npc.Values["food"].Number())
	}
	// Output: ant-1: work, food 55
}

func ExampleLoad_fileSystem() {
	files := fstest.MapFS{ // or an embed.FS
		"pond.yaml": {Data: []byte("npcs: [{ script: duck.lua, count: 3 }]")},
		"duck.lua":  {Data: []byte(`return npc { needs = { food = 50 }, dies = "fod <= 0" }`)},
	}
	_, err := terrarium.Load("pond.yaml", terrarium.Options{FS: files})
	fmt.Println(err)
	// Output: duck.lua:1: unknown name "fod"; did you mean "food"?
}

func ExampleSim_Listen() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	stop := sim.Listen(func(e ecs.Event) {
		if e.Type == "enter" && e.State == "home" {
			fmt.Println(sim.World().Name(e.NPC), "goes home:", e.Why)
		}
	})
	defer stop()
	if err := sim.Run(70); err != nil {
		log.Fatal(err)
	}
	// Output: ant-1 goes home: must_eat: food (39.99) < 40 and pantry (40) > 0
}

func ExampleSim_Spawn() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	id, err := sim.Spawn("ant", geom.V(20, 20), map[string]expr.Value{"food": expr.NumberOf(10)})
	if err != nil {
		log.Fatal(err)
	}
	if err := sim.Set(id, "money", expr.NumberOf(500)); err != nil {
		log.Fatal(err)
	}
	if err := sim.Remove(1); err != nil {
		log.Fatal(err)
	}
	money, err := sim.Eval("mean(ant, 'money')")
	fmt.Println(sim.World().Name(id), money.Number(), err)
	// Output: ant-2 500 <nil>
}

func ExampleResume() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var save bytes.Buffer
	if err := sim.Save(&save); err != nil {
		log.Fatal(err)
	}
	twin, err := terrarium.Resume(&save, terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sim.Run(60), twin.Run(60), sim.Hash() == twin.Hash())
	// Output: <nil> <nil> true
}

func ExampleExtension() {
	double := ecs.Function{
		Name: "double", Args: []ecs.Arg{{Name: "n", Type: expr.Number}}, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value { return expr.NumberOf(2 * c.Args[0].Number()) },
	}
	sim, err := terrarium.Load("ant", terrarium.Options{
		Extensions: []terrarium.Extension{{Name: "doubling", Functions: []ecs.Function{double}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	v, err := sim.Eval("double(ant.food)")
	fmt.Println(v.Number(), err)
	// Output: 140 <nil>
}

func ExampleOptions_onError() {
	options := terrarium.Options{FS: fstest.MapFS{
		"scene.yaml": {Data: []byte("npcs: [{ script: clumsy.lua }]")},
		"clumsy.lua": {Data: []byte(`return npc { brain = action "trip" { tick = function() error("ouch") end } }`)},
	}}
	options.OnError = func(err *terrarium.ScriptError) terrarium.Recovery {
		fmt.Println(err.Name, "has failed at", err.Pos)
		return terrarium.Freeze
	}
	sim, err := terrarium.Load("scene.yaml", options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sim.Run(1), sim.Tick())
	// Output:
	// clumsy-1 has failed at clumsy.lua:1
	// <nil> 60
}

func ExampleSim_Rewind() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var buffer terrarium.Snapshot
	before := sim.Hash()
	if err := errors.Join(sim.SnapshotTo(&buffer), sim.Remove(1), sim.Run(1), sim.Rewind(&buffer)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sim.Tick(), sim.Hash() == before)
	// Output: 0 true
}

func ExampleReplay() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := errors.Join(sim.Record(), sim.Run(1), sim.SetParam("salary", 9), sim.Run(1), sim.SaveRecording(&file)); err != nil {
		log.Fatal(err)
	}
	replay, err := terrarium.Replay(&file, terrarium.Options{})
	for err == nil && replay.Tick() < replay.RecordedTicks() {
		err = replay.Step()
	}
	fmt.Println(err, replay.Params()["salary"], replay.Hash() == sim.Hash())
	// Output: <nil> 9 true
}

func ExampleResumePatched() {
	files := fstest.MapFS{
		"scene.yaml": {Data: []byte("npcs: [{ script: cat.lua, name: tom }]")},
		"cat.lua":    {Data: []byte("return npc { needs = { food = { value = 50, rate = -1 } } }")},
	}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files})
	var file bytes.Buffer
	if err != nil || errors.Join(sim.Run(10), sim.Save(&file)) != nil {
		log.Fatal("the game cannot be saved")
	}
	files["cat.lua"].Data = []byte("return npc { needs = { food = { value = 50, rate = -2 } }, vars = { lives = 9 } }")
	if sim, err = terrarium.ResumePatched(&file, "", terrarium.Options{FS: files}); err != nil {
		log.Fatal(err)
	}
	tom, _ := sim.NPC("tom")
	fmt.Printf("%.0f %.0f\n", tom.Values["food"].Number(), tom.Values["lives"].Number())
	// Output: 40 9
}
