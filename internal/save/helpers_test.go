package save_test

import (
	"bytes"
	"image"
	"os"
	"slices"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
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
	options.Performs = []string{"call", "ring"}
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
	check(t, sim.PickUp(3, ecs.Shared+1))
	check(t, sim.Remove(ecs.Shared+2))
	check(t, sim.Send(2, "order", expr.TextOf("halt")))
	check(t, sim.AddPlace(terrarium.Place{Name: "hut", Kind: "house", Area: geom.Circle{Center: geom.V(12, 8), Radius: 1}}))
	check(t, sim.RemovePlace("hut"))
	_, err := sim.AddObstacle(geom.Circle{Center: geom.V(3.5, 1.5), Radius: 0.2}, "")
	check(t, err)
	_, err = sim.Bring(loadWorkshop(t), geom.V(17, 8), ecs.Shared+3)
	check(t, err)
	requests := sim.AppendRequests(nil)
	check(t, sim.Answer(requests[0].Number, false, expr.TextOf("hoarse")))
	check(t, sim.SetBody(requests[0].NPC, geom.V(16, 8), ecs.Motion{Velocity: geom.V(1, 2)}))
	givenUp := &ark.GetResource[state.Requests](sim.World().Ark).All[1]
	givenUp.Node, givenUp.GivenUp = 0, true
	ark.GetResource[state.PathBudget](sim.World().Ark).Fields = []state.PathField{{ // the workshop has no crowd
		Key: nav.FieldKey{Map: 1, Ends: 2}, Work: 400, Limit: 900, Target: 1, To: geom.V(3, 4), Opened: 5, Used: 6, Saving: 70, Saved: 140,
	}}
	faults := ark.GetResource[state.Faults](sim.World().Ark)
	faults.Add(state.Fault{NPC: 1, Tick: 3, Pos: expr.Pos{File: "smith.lua", Line: 4}, Message: "no"})
	faults.Omitted = 2
	check(t, sim.Recover(ecs.Shared+1, terrarium.Freeze))
	// No one body is ever in all of these straits at once.
	solids, lane := ark.GetResource[state.Solids](sim.World().Ark), []geom.Vec{{X: 8, Y: 2}, {X: 9, Y: 3}}
	solids.Debt, *solids.Of(2) = 7, crowd.State{
		Goal: crowd.Goal{Kind: crowd.BodyGoal, Body: 1, At: lane[1], Within: 1}, Gathered: true, Arrivals: 1, There: true,
		Status: crowd.GivingWay, Other: 1, Recent: crowd.Progress{Left: 3, Tick: 5}, Best: crowd.Progress{Left: 2, Tick: 4}, Mark: lane[0],
		Failures: 1, Retry: 9, Moves: []crowd.Move{{Plan: crowd.PlanID{Tick: 5, Number: 1}, Step: 1, Lane: lane, Blocked: 1}},
		Detour: slices.Clone(lane), Diverted: true,
	}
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
