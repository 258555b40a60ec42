package save_test

import (
	"bytes"
	"image"
	"os"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

type (
	coat    struct{ Wear float64 }
	weather struct{ Rain []float64 }
)

var extended = terrarium.Options{Extensions: []terrarium.Extension{{
	Name:       "tailor",
	Components: []ecs.Data{{Name: "coat", Start: coat{}}},
	Resources:  []ecs.Data{{Name: "weather", Start: weather{Rain: []float64{1, 2}}}},
}}}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func step(t testing.TB, sim *terrarium.Sim, ticks int) {
	t.Helper()
	for range ticks {
		check(t, sim.Step())
	}
}

func loadWorkshop(t testing.TB) *terrarium.Sim {
	t.Helper()
	options := extended
	options.FS = os.DirFS("testdata/workshop")
	sim, err := terrarium.Load("scene.yaml", options)
	check(t, err)
	return sim
}

// busyTick is about when the workshop uses every part of a save.
const busyTick = 100

func busyWorkshop(t testing.TB) *terrarium.Sim {
	t.Helper()
	sim := loadWorkshop(t)
	step(t, sim, busyTick)
	for ark.GetResource[state.PathBudget](sim.World().Ark).Debt == 0 && sim.Tick() < 2*busyTick {
		step(t, sim, 1)
	}
	check(t, sim.SetParam("pace", 5))
	check(t, sim.MovePlace("shed", geom.V(3, 7)))
	check(t, sim.MoveNPC(3, geom.V(10, 7)))
	check(t, sim.Paint(sim.World().Grid.GroundAt(10, 3), image.Pt(16, 7)))
	check(t, sim.Steer(2, ecs.Control{Direction: geom.V(1, 1), Goal: geom.V(4, 8), ToGoal: true}))
	check(t, sim.Send(2, "order", expr.TextOf("halt")))
	return sim
}

func saved(t testing.TB, sim *terrarium.Sim) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, sim.Save(&file))
	return file.Bytes()
}

func resumed(t testing.TB, sim *terrarium.Sim, options terrarium.Options) *terrarium.Sim {
	t.Helper()
	sim, err := terrarium.Resume(bytes.NewReader(saved(t, sim)), options)
	check(t, err)
	return sim
}
