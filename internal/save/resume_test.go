package save_test

import (
	"flag"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/expr"
)

var effort = flag.Int("effort", 1, "run each scene this many times as long, and stop it as much more often")

// A run that is saved and resumed at random ticks, with a new number of workers each time and now and then a
// listener, must keep step with one that never stops.
func TestResumingChangesNothing(t *testing.T) {
	for suffix, withInputs := range map[string]bool{"": false, " with inputs": true} {
		t.Run("workshop"+suffix, func(t *testing.T) { keepStep(t, loadWorkshop(t), extended, withInputs) })
		for _, scene := range terrarium.Bundled() {
			t.Run(scene.Name+suffix, func(t *testing.T) {
				sim, err := terrarium.Load(scene.Name, terrarium.Options{Workers: 1})
				check(t, err)
				keepStep(t, sim, terrarium.Options{}, withInputs)
			})
		}
	}
}

func keepStep(t *testing.T, straight *terrarium.Sim, options terrarium.Options, withInputs bool) {
	random := rand.New(rand.NewPCG(uint64(*effort), uint64(len(t.Name()))))
	stops := 8 * *effort
	if testing.Short() {
		stops = 2
	}
	longest := min(max(8000/straight.World().Living(), 2), 500)
	stopping := straight
	for range stops {
		options.Workers = 1 + random.IntN(4)
		if stopping = resumed(t, stopping, options); random.IntN(2) == 0 {
			stopping.Listen(func(ecs.Event) {})
		}
		if stopping.Hash() != straight.Hash() {
			t.Fatalf("the hashes differ on resuming at tick %d", straight.Tick())
		}
		first, ticks := straight.Tick(), 1+random.IntN(longest)
		step(t, straight, ticks)
		step(t, stopping, ticks)
		if stopping.Hash() != straight.Hash() {
			t.Fatalf("resumed at tick %d, the run differs by tick %d", first, straight.Tick())
		}
		if withInputs {
			check(t, straight.Record())
			for range 4 {
				meddle(straight, random)
			}
			for _, input := range straight.Inputs() {
				check(t, stopping.Apply(input))
			}
		}
	}
}

// meddle makes a random input. One that the scene refuses changes nothing, and is not logged.
func meddle(sim *terrarium.Sim, random *rand.Rand) {
	w := core.Of(sim.World())
	npc := 1 + ecs.ID(random.IntN(int(w.LastID())))
	at := geom.V(random.Float64()*w.Space.Size.X, random.Float64()*w.Space.Size.Y)
	kind := w.Origin(npc).Kind
	switch choice := random.IntN(16); {
	case choice < 2 && len(w.Params.All) > 0:
		p := w.Params.All[random.IntN(len(w.Params.All))]
		_ = sim.SetParam(p.Name, p.Min+random.Float64()*(p.Max-p.Min))
	case choice < 4 && len(kind.Needs) > 0:
		_ = sim.Set(npc, kind.Needs[random.IntN(len(kind.Needs))].Name, expr.NumberOf(100*random.Float64()))
	case choice < 6 && len(w.Places) > 0:
		_ = sim.MovePlace(w.Places[random.IntN(len(w.Places))].Name, at)
	case choice < 8 && w.Grid != nil:
		cell := at.Scale(1 / w.Grid.CellSize())
		_ = sim.Paint(random.IntN(len(w.Grid.Palette())), image.Pt(int(cell.X), int(cell.Y)))
	case choice < 10:
		_ = sim.MoveNPC(npc, at)
	case choice < 12:
		_ = sim.Send(npc, "ping", expr.ListOf(expr.PointOf(at), npc.Value()))
	case choice < 14:
		_, _ = sim.Spawn(kind.Name, at, nil)
	case choice < 15:
		_ = sim.Steer(npc, ecs.Control{Direction: at.Unit(), Goal: at, ToGoal: random.IntN(2) == 0})
	case w.Living() > 3:
		_ = sim.Remove(npc)
	}
}

func TestEveryTickOfTheWorkshop(t *testing.T) {
	straight := loadWorkshop(t)
	stopping := straight
	for range 2 * busyTick {
		snapshot, err := stopping.Snapshot()
		check(t, err)
		stopping, err = snapshot.Restore()
		check(t, err)
		step(t, straight, 1)
		step(t, stopping, 1)
		if stopping.Hash() != straight.Hash() {
			t.Fatalf("the hashes differ at tick %d", straight.Tick())
		}
	}
}

// The clerk's script rolls a number while it loads. A new seed is for the ticks to come, not for that.
func TestANewSeedLeavesTheScriptsAsTheyWereLoaded(t *testing.T) {
	options := extended
	options.Seed, options.Set = new(uint64(99)), map[string]float64{"pace": 3}
	first := busyWorkshop(t)
	second := resumed(t, first, options)
	third := resumed(t, second, extended)
	if third.Hash() != second.Hash() || third.World().Seed != 99 || third.Params()["pace"] != 3 {
		t.Errorf("the new seed and param were lost: seed %d, params %v", third.World().Seed, third.Params())
	}
	if same, err := third.Eval("clerk.luck == clerk.lucky"); err != nil || !same.Truthy() {
		t.Errorf("the script rolled another number: %v", err)
	}
}
