package tune

import (
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/sweep"
)

func TestParseParam(t *testing.T) {
	type ends struct {
		levels              int
		first, second, last float64
	}
	for text, want := range map[string]ends{
		"a=0:20": {20001, 0, 0.001, 20}, "a = -1:0": {10001, -1, -0.9999, 0}, "a=0:1.00005": {10002, 0, 0.0001, 1.00005},
		"a=0:3e30": {30001, 0, 1e26, 3e30}, "a=0:2e-9": {20001, 0, 1e-13, 2e-9}, "a=1:10:1": {10, 1, 2, 10}, "a=0:1:0.4": {3, 0, 0.4, 0.8},
		"a=10:1:-2": {5, 2, 4, 10}, "a=5,1:2": {3, 1, 2, 5}, "a=0:1e8:1": {1e8 + 1, 0, 1, 1e8},
		"a": {}, "=0:1": {}, "a=": {}, "a=3": {}, "a=3:3": {}, "a=2:1": {}, "a=0:1:0": {}, "a=0:1:2": {}, "a=0:inf": {}, "a=0:1:1e-20": {}, "a=1,1": {},
	} {
		var got ends
		if p, err := ParseParam(text); err == nil {
			got = ends{p.levels, p.value(0), p.value(1), p.value(p.levels - 1)}
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

// newTuning varies a and b from 0 to 10. The NPC w dies after a seconds of the run's 8, and has a script error if b is over 9.
func newTuning(t *testing.T, score string, wants ...string) *Tuning {
	t.Helper()
	sim, err := terrarium.Load("s.yaml", terrarium.Options{Workers: 1, FS: fstest.MapFS{
		"s.yaml": {Data: []byte("rate: 4\nnpcs: [{ script: mortal.lua, name: w }]\nwatch: { alive: count(mortal) }")},
		"mortal.lua": {Data: []byte(`return npc { params = { a = 1, b = 1 }, vars = { luck = "random(0, 1)", mood = "'calm'" },
			dies = function(self) assert(self.b <= 9, "too much"); return self.time > self.a end }`)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	a, _ := ParseParam("a=0:10")
	b, _ := ParseParam("b=0:10")
	tuning := &Tuning{Plan: Plan{Params: []Param{a, b}, Wants: wants, Score: score, Seeds: 2, Runs: 120}, Pool: sweep.Pool{Scene: sim, Ticks: 32, Workers: 2}}
	if err := tuning.Check(); err != nil {
		t.Fatal(err)
	}
	return tuning
}

func outcomeAt(t *testing.T, tuning *Tuning, a, b float64) Outcome {
	t.Helper()
	r, err := tuning.NewRunner()
	if err != nil {
		t.Fatal(err)
	}
	o, err := tuning.measure(t.Context(), r, sweep.Settings{Names: []string{"a", "b"}, Values: []float64{a, b}})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func randomWant(random *rand.Rand, depth int) string {
	pick := func(words string) string { all := strings.Split(words, "|"); return all[random.IntN(len(all))] }
	switch choice := random.IntN(5); {
	case depth > 0 && choice < 3:
		return "(" + randomWant(random, depth-1) + pick(" and | or ") + randomWant(random, depth-1) + ")"
	case depth > 0 && choice == 3:
		return "not " + randomWant(random, depth-1)
	case choice == 0:
		return pick("w|(w.mood == 'calm')|(w.mood < 'z')|true|false")
	}
	const numbers = "a|b|3|a - b|alive|w.luck|1 / (b - 3)|(b - 3) / (b - 3)"
	return "(" + pick(numbers) + pick(" < | <= | > | >= | == | ~= ") + pick(numbers) + ")"
}

func TestMarginsHoldJustWhenTheWantDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		want := randomWant(random, 3)
		tuning := newTuning(t, "", want)
		for _, at := range [][2]float64{{3, 3}, {9, 3}, {9, 9}, {1, 0}} {
			o := outcomeAt(t, tuning, at[0], at[1])
			if fails := slices.ContainsFunc(o.Margins, func(m float64) bool { return !(m <= 0) }); fails == o.Met || len(o.Margins) != tuning.margins {
				t.Errorf("%s at %v: %+v", want, at, o)
			}
		}
	}
}

func TestNearerIsLess(t *testing.T) {
	for _, want := range []string{"a > 7.5", "not (a <= 7.5)", "a == 7.5", "a > 700.5 or b > 5", "alive == 1", "alive > 0", "w", "alive ~= 0"} {
		tuning := newTuning(t, "", want)
		if far, near := slices.Max(outcomeAt(t, tuning, 2, 0).Margins), slices.Max(outcomeAt(t, tuning, 6, 0).Margins); !(far > near && near > 0) {
			t.Errorf("%s: the margin is %v far away, and %v near", want, far, near)
		}
	}
}

func finish(t *testing.T, tuning *Tuning) Answer {
	t.Helper()
	if err := tuning.Run(t.Context(), func(Run) {}); err != nil {
		t.Fatal(err)
	}
	return tuning.Answer()
}

func TestKeepsAwayFromScriptErrors(t *testing.T) {
	tuning := newTuning(t, "b - a", "alive == 1")
	tuning.Maximize, tuning.Runs = true, 300
	if a := finish(t, tuning); !a.Met || math.Abs(*a.Score-1) > 0.2 || a.Runs != 300 || !strings.Contains(tuning.Errors(), "too much") {
		t.Errorf("got %v, with the errors %q", a.Params, tuning.Errors())
	}
}

func TestGoesOnWhereverTheJournalWasCut(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	// call returns the runs of a search that is interrupted after so many, and how many it found in the journal.
	call := func(interruptAt int) (runs []Run, known int, path string) {
		tuning := newTuning(t, "a + w.luck", "b > 8")
		journal, err := tuning.OpenJournal()
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		tuning.Known = journal.Outcomes
		err = tuning.Run(ctx, func(run Run) {
			if err := journal.Add(run); err != nil || len(tuning.Done) == interruptAt {
				interrupt()
			}
		})
		if journal.Close(err == nil); errors.Is(err, context.Canceled) != (interruptAt > 0) {
			t.Fatal(err)
		}
		return tuning.Done, len(journal.Outcomes), journal.path
	}
	whole, _, _ := call(0)
	for _, cut := range []int64{0, 1, 30} {
		first, before, path := call(40)
		info, err := os.Stat(path)
		if err != nil || before != 0 || os.Truncate(path, info.Size()-cut) != nil {
			t.Fatalf("%v, with %d runs left over", err, before)
		}
		second, _, _ := call(80)
		runs, known, _ := call(0)
		same := cmp.Comparer(func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) })
		if diff := cmp.Diff(whole, runs, same); diff != "" || known != len(second) || len(first) >= known {
			t.Errorf("cut by %d: %d of %d runs were kept\n%s", cut, known, len(second), diff)
		}
	}
}

func TestReportsOddResults(t *testing.T) {
	for _, score := range []string{"", "1", "a * 1e300", "1e20 + a * 1e-300", "1 / 0", "w.luck"} {
		for _, want := range []string{"true", "w.luck > 2", "a < 1"} {
			tuning := newTuning(t, score, want)
			tuning.Runs = 3 + 4*len(score)
			finish(t, tuning)
			if err := errors.Join(tuning.Plot(io.Discard, "a.svg"), tuning.Summary(io.Discard, nil), tuning.CSV(io.Discard)); err != nil {
				t.Errorf("%s with %s: %v", score, want, err)
			}
		}
	}
}
