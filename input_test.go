package terrarium_test

import (
	"bytes"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/systems/expr"
)

func loadBundled(t *testing.T, name string) *terrarium.Sim {
	t.Helper()
	sim, err := terrarium.Load(name, terrarium.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func recorded(t *testing.T, name string) *terrarium.Sim {
	t.Helper()
	sim := loadBundled(t, name)
	if err := sim.Record(); err != nil {
		t.Fatal(err)
	}
	return sim
}

func errorOf[T any](_ T, err error) error { return err }

func TestWrongCallsAreErrorsAndChangeNothing(t *testing.T) {
	sim := recorded(t, "ant")
	before, nan, one := sim.Hash(), math.NaN(), expr.NumberOf(1)
	for _, c := range []struct {
		err  error
		want string
	}{
		{sim.SetParam("salry", 1), `did you mean "salary"`},
		{sim.SetParam("salary", nan), "finite"},
		{sim.Set(0, "food", one), "no NPC"},
		{sim.Set(-5, "food", one), "no NPC"},
		{sim.Set(1, "fod", one), `did you mean "food"`},
		{sim.Set(1, "food", expr.TextOf("x")), "only numbers"},
		{sim.Send(1, "hi", one), "no script handles"},
		{sim.Set(1, "food", expr.RefOf(expr.Place, 99)), "stands for nothing"},
		{sim.Set(1, "food", expr.NumberOf(nan)), "NaN"},
		{sim.Set(1, "food", expr.ListOf(expr.NumberOf(nan))), "NaN"},
		{sim.MoveNPC(1, geom.V(nan, 0)), "no point"},
		{sim.MovePlace("hom", geom.V(1, 1)), `did you mean "home"`},
		{sim.Steer(1, ecs.Control{Direction: geom.V(math.Inf(1), 0)}), "no point"},
		{sim.Paint(0), "no map"},
		{sim.Remove(7), "no NPC"},
		{sim.Apply(terrarium.Input{}), "Sim.Inputs"},
		{errorOf(sim.Spawn("aunt", geom.V(1, 1), nil)), `did you mean "ant"`},
		{errorOf(sim.Spawn("ant", geom.V(1, 1), map[string]expr.Value{"food": expr.False})), "only numbers"},
		{errorOf(sim.Spawn("ant", geom.V(1, 1), map[string]expr.Value{"food": expr.NumberOf(nan)})), "NaN"},
		{errorOf(sim.NPC("ant-2")), "no NPC"},
		{errorOf(sim.Eval("1 +")), "not an expression"},
		{errorOf(sim.EvalFor(3, "food")), "no NPC"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
	if sim.Hash() != before || len(sim.Inputs()) > 0 || sim.Step() != nil {
		t.Error("a refused call has left its mark")
	}
}

func TestInputsReplay(t *testing.T) {
	sim := recorded(t, "ant")
	for _, input := range []func() error{
		func() error { return sim.SetParam("salary", 9) },
		func() error { return errorOf(sim.Spawn("ant", geom.V(3, 3), nil)) },
		func() error { return sim.Set(2, "food", expr.NumberOf(20)) },
		func() error { return sim.MovePlace("home", geom.V(20, 20)) },
		func() error { return sim.MoveNPC(2, geom.V(50, 40)) },
		func() error { return sim.Steer(1, ecs.Control{Direction: geom.V(1, 0)}) },
		func() error { return sim.Remove(1) },
	} {
		before := sim.Hash()
		if err := input(); err != nil || sim.Hash() == before {
			t.Fatalf("input %d changed nothing: %v", len(sim.Inputs()), err)
		}
		if err := sim.Run(0.5); err != nil {
			t.Fatal(err)
		}
	}
	again := loadBundled(t, "ant")
	for _, input := range sim.Inputs() {
		if input.Tick != again.Tick() || again.Apply(input) != nil || again.Run(0.5) != nil {
			t.Fatalf("the input of tick %d cannot be replayed", input.Tick)
		}
	}
	if sim.Hash() != again.Hash() {
		t.Error("the replay differs")
	}

	var file bytes.Buffer
	if err := sim.SaveRecording(&file); err != nil {
		t.Fatal(err)
	}
	replay, err := terrarium.Replay(&file, terrarium.Options{})
	for err == nil && replay.Tick() < replay.RecordedTicks() {
		err = replay.Step()
	}
	if err != nil || replay.Hash() != sim.Hash() {
		t.Errorf("the replay from a file differs: %v", err)
	}
}

func TestSimulationsRunSideBySide(t *testing.T) {
	hashes := make([]string, 4)
	var all sync.WaitGroup
	for i := range hashes {
		all.Go(func() {
			sim, err := terrarium.Load("fighter", terrarium.Options{})
			if err == nil && sim.Run(5) == nil {
				hashes[i] = sim.Hash()
			}
		})
	}
	all.Wait()
	if hashes[0] == "" || strings.Count(strings.Join(hashes, " "), hashes[0]) != len(hashes) {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestTheAntsTickAllocatesNothing(t *testing.T) {
	var sim *terrarium.Sim
	allocations := alloctest.CountFrom(1, func() func() {
		sim = loadBundled(t, "ant")
		return func() { _ = sim.Run(300) }
	})
	if allocations > 0 || sim.Tick() != 36000 {
		t.Errorf("%v allocations in 300 s, which ended at tick %d", allocations, sim.Tick())
	}
}
