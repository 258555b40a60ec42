package report_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
)

// Each scene's files are cut at the right byte, whatever follows, and refused for the scene before it.
func TestATraceAndACSVAreKnownByTheirRun(t *testing.T) {
	var earlier []byte
	for _, name := range []string{"ant", "fighter", "guard", "monster", "sims", "squad", "wanted", "woodcutter"} {
		sim, err := terrarium.Load(name, terrarium.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var events, rows, npcRows bytes.Buffer
		trace, series, npcs := report.NewTrace(&events), report.WatchSeries(sim), report.NPCSeries(sim)
		into := func(file *bytes.Buffer) func([]string) error {
			return func(row []string) error { return csv.NewWriter(file).WriteAll([][]string{row}) }
		}
		sim.Listen(func(e ecs.Event) { trace.Write(core.Of(sim.World()), e) })
		type save struct {
			*terrarium.Snapshot
			events, rows, npcRows int
		}
		var saves []save
		err = errors.Join(into(&rows)(series.Header), into(&npcRows)(npcs.Header))
		for err == nil && sim.Tick() < 1500 {
			err = errors.Join(sim.Step(), series.Rows(sim, into(&rows)))
			if sim.Tick()%277 <= 2 {
				err = errors.Join(err, npcs.Rows(sim, into(&npcRows)))
			}
			if err == nil && sim.Tick()%277 == 1 {
				var snapshot *terrarium.Snapshot
				snapshot, err = sim.Snapshot()
				saves = append(saves, save{snapshot, events.Len(), rows.Len(), npcRows.Len()})
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range saves {
			then, err := s.Restore()
			if err != nil {
				t.Fatal(err)
			}
			check := func(upTo func(io.Reader, *terrarium.Sim) (int64, error), file []byte, want int) {
				for _, end := range []int{want, min(want+3, len(file)), len(file)} {
					if size, err := upTo(bytes.NewReader(file[:end]), then); size != int64(want) || err != nil {
						t.Errorf("%s at tick %d: got %d, %v; want %d", name, then.Tick(), size, err, want)
					}
				}
			}
			check(report.TraceUpTo, events.Bytes(), s.events)
			check(series.UpTo, rows.Bytes(), s.rows)
			check(npcs.UpTo, npcRows.Bytes(), s.npcRows)
			if _, err := report.TraceUpTo(bytes.NewReader(earlier), then); err == nil {
				t.Errorf("%s at tick %d takes another scene's trace", name, then.Tick())
			}
		}
		earlier = events.Bytes()
	}
}
