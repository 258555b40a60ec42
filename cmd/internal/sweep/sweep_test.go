package sweep

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/output"
)

func TestParseAxis(t *testing.T) {
	for text, want := range map[string][]float64{
		"a=0:10:2": {0, 2, 4, 6, 8, 10}, "a=0:0.3:0.1": {0, 0.1, 0.2, 0.3}, "a=1:3": {1, 2, 3}, "a=0:1:0.4": {0, 0.4, 0.8},
		"a=1:-1:-1": {1, 0, -1}, "a = 5, 1:2 ,1e3": {5, 1, 2, 1000}, "a=2:2:-1": {2},
		"a": nil, "=1": nil, "a=": nil, "a=1:0": nil, "a=0:1:0": nil, "a=1:2:3:4": nil, "a=nan": nil, "a=0:inf": nil,
		"a=1,1": nil, "a=0,5:1,5": nil, "a=0:1:1e-300": nil, "a=1e999999999": nil,
	} {
		axis, err := ParseAxis(text)
		if (err != nil) != (want == nil) || err == nil && !slices.Equal(axis.Values, want) {
			t.Errorf("%s: got %v, %v; want %v", text, axis.Values, err, want)
		}
	}
}

func TestShardsMakeTheWhole(t *testing.T) {
	keys := func(p Plan) (all []string) {
		for i := range p.Runs() {
			all = append(all, strings.Join(p.run(i).Cells(), " "))
		}
		return all
	}
	p := Plan{Axes: []Axis{{"a", []float64{1, 2, 3}}, {"b", []float64{5, 4}}}, Seeds: 3, Shard: 1, Shards: 1}
	whole := keys(p)
	for p.Shards = 2; p.Shards < 25; p.Shards++ {
		var joined []string
		for p.Shard = 1; p.Shard <= p.Shards; p.Shard++ {
			joined = append(joined, keys(p)...)
		}
		if !slices.Equal(joined, whole) {
			t.Fatalf("%d shards give %v", p.Shards, joined)
		}
	}
}

func files(gain string) fstest.MapFS {
	return fstest.MapFS{
		"s.yaml": {Data: []byte("npcs: [{ script: a.lua, name: a }]\nwatch: { x: a.x, got: a.got, 'te,xt': a.text }")},
		"a.lua": {Data: []byte(`return npc { params = { p = 0, q = 0 },
			vars = { got = "` + gain + `", text = [['a,"b\nc']] }, brain = action "roam" { steer = wander {} } }`)},
	}
}

func newSweep(t *testing.T, gain string) *Sweep {
	t.Helper()
	sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files(gain), Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return &Sweep{Pool: Pool{Scene: sim, Ticks: 3, Workers: 2}, Plan: Plan{Axes: []Axis{{"p", []float64{1, 10}}}, Seeds: 2, FirstSeed: 9, Shard: 1, Shards: 1}}
}

func rowsOf(t *testing.T, s *Sweep) (rows [][]string) {
	t.Helper()
	if err := s.Run(t.Context(), 0, func(_ int, row []string) error { rows = append(rows, row); return nil }); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestARowIsWhatARunOfItsOwnGives(t *testing.T) {
	s := newSweep(t, "p * 2")
	for i, row := range rowsOf(t, s) {
		run := s.run(i)
		sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files("p * 2"), Seed: &run.Seed, Set: map[string]float64{"p": run.Values[0]}})
		if err != nil || sim.Run(0.05) != nil {
			t.Fatal(err)
		}
		if want, _ := report.WatchCells(sim); !slices.Equal(row[2:], want) {
			t.Errorf("run %d gives %q, and alone %q", i, row[2:], want)
		}
	}
}

// complete finishes a file as the command does, and returns how many runs that took.
func complete(ctx context.Context, s *Sweep, path string) (runs int, err error) {
	f, err := s.Open(output.NewGuard(), path)
	if err != nil {
		return 0, err
	}
	first := 0
	if f.Trusted {
		first = len(f.Rows)
	}
	if err = s.Run(ctx, first, func(run int, row []string) error { runs++; return f.Take(run, row) }); err == nil {
		err = f.Claim()
	}
	return runs, errors.Join(err, f.Close())
}

func TestGoesOnWhereverItWasCut(t *testing.T) {
	s, path := newSweep(t, "p"), filepath.Join(t.TempDir(), "out.csv")
	if _, err := complete(t.Context(), s, path); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	for cut := range len(whole) + 1 {
		if err := os.WriteFile(path, whole[:cut], 0o666); err != nil {
			t.Fatal(err)
		}
		runs, err := complete(t.Context(), s, path)
		got, _ := os.ReadFile(path)
		if kept := bytes.Count(whole[:cut], []byte("c\"\n")); err != nil || !bytes.Equal(got, whole) || runs != s.Runs()-kept {
			t.Fatalf("after %q: %d runs, %v, and\n%s", whole[:cut], runs, err, got)
		}
	}
}

func TestLeavesAnotherFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	if _, err := complete(t.Context(), newSweep(t, "p"), path); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	edited := newSweep(t, "min(p, 5)") // its first rows are the same
	for _, text := range []string{string(whole), "notes", "notes\n", "\"open", "\uFEFF" + string(whole), string(whole) + "1,2,3,4,5\n"} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := complete(t.Context(), edited, path)
		if got, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "another sweep") || string(got) != text {
			t.Errorf("%q: got %v, and %q", text, err, got)
		}
	}
}

func TestStopsWhenInterrupted(t *testing.T) {
	s := newSweep(t, "p")
	s.Seeds = 1000
	ctx, interrupt := context.WithCancel(t.Context())
	taken := 0
	err := s.Run(ctx, 0, func(run int, _ []string) error {
		if taken++; run != taken-1 {
			t.Errorf("run %d comes as number %d", run, taken)
		}
		interrupt()
		return nil
	})
	if !errors.Is(err, context.Canceled) || taken > lookahead*s.Workers+2 {
		t.Errorf("got %v after %d runs", err, taken)
	}
}

func TestPlotsOddResults(t *testing.T) {
	for _, gain := range []string{"1", "0", "p > 1", "p > 1 and 1 / 0 or 2", "p * 1e300", "p * 1e-300", "1e20 + p", "1 + p * 1e-16"} {
		for _, second := range [][]float64{{0}, {3, -1}} {
			s := newSweep(t, gain)
			s.Axes = append(s.Axes, Axis{"q", second})
			if err := s.Plot(io.Discard, "a.svg", rowsOf(t, s)); err != nil {
				t.Errorf("%s: %v", gain, err)
			}
		}
	}
}
