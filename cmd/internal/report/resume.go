package report

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
)

// OtherRun tells where a CSV file or a trace shows itself not to be that of a save's run.
type OtherRun struct {
	Line int // 0 for the whole file
	Why  string
}

func (e *OtherRun) Error() string { return e.Why }

// UpTo returns how many bytes of a CSV file hold the rows up to where sim is. Unless the file has
// the very rows that sim gives now, the error is an [*OtherRun].
func (s *Series) UpTo(from io.Reader, sim *terrarium.Sim) (int64, error) {
	var want [][]string
	if err := s.Rows(sim, func(row []string) error { want = append(want, row); return nil }); err != nil {
		return 0, err
	}
	reader := csv.NewReader(from)
	if header, _ := reader.Read(); !slices.Equal(header, s.Header) {
		return 0, &OtherRun{1, "it has other columns"}
	}
	for size := reader.InputOffset(); ; size = reader.InputOffset() {
		row, err := reader.Read()
		if _, malformed := errors.AsType[*csv.ParseError](err); err != nil && !malformed && !errors.Is(err, io.EOF) {
			return 0, err
		}
		tick := math.MaxInt // the end of the file, or a line that a kill has torn
		if err == nil {
			tick, _ = strconv.Atoi(row[0])
		}
		switch {
		case tick < sim.Tick():
		case tick > sim.Tick() && len(want) == 0: // no NPC was alive
			return size, nil
		case tick > sim.Tick():
			return 0, &OtherRun{0, fmt.Sprintf("it has no row for the save's tick, %d", sim.Tick())}
		case len(want) == 0 || !slices.Equal(row, want[0]):
			line, _ := reader.FieldPos(0)
			return 0, &OtherRun{line, "this row differs from the save"}
		case len(want) == 1:
			return reader.InputOffset(), nil
		default:
			want = want[1:]
		}
	}
}

// tracedEvent is what [TraceUpTo] needs of a line.
type tracedEvent struct {
	Tick              int
	NPC, Event, State string
	line              int
}

// TraceUpTo returns how many bytes of a trace hold the events up to where sim is. Unless those events
// leave each NPC and thing that they name as sim has it, the error is an [*OtherRun].
func TraceUpTo(from io.Reader, sim *terrarium.Sim) (size int64, err error) {
	latest := map[string]tracedEvent{} // by NPC: its death, or else its last change of state, or else its first event
	reader := bufio.NewReader(from)
	for line, tick := 1, 0; tick <= sim.Tick(); line++ {
		text, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) && line > 1 { // a kill may have torn the last line
			break
		} else if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		e := tracedEvent{line: line}
		if err != nil || json.Unmarshal(text, &e) != nil || e.Event == "" || e.Tick < tick {
			return 0, &OtherRun{line, "this is not the next line of a trace"}
		}
		last, known := latest[e.NPC]
		switch tick = e.Tick; {
		case tick > sim.Tick() && !known && e.Event != "spawn":
			latest[e.NPC] = tracedEvent{NPC: e.NPC, line: line} // it must be alive
		case tick > sim.Tick():
		case !known || last.Event != "die" && (e.Event == "enter" || e.Event == "exit" || e.Event == "die"):
			latest[e.NPC] = e
		}
		if tick <= sim.Tick() && sim.Tick() > 0 { // a run tells the spawns of tick 0 anew
			size += int64(len(text))
		}
	}
	return size, compareEvents(latest, sim)
}

func compareEvents(latest map[string]tracedEvent, sim *terrarium.Sim) error {
	w := core.Of(sim.World())
	for _, death := range w.Dead {
		if e := latest[w.Name(death.ID)]; e.Event == "die" && e.Tick == int(death.Tick) {
			delete(latest, e.NPC)
		}
	}
	for n := range sim.NPCs() {
		e := latest[n.Name]
		if e.Event != "die" && (e.Event != "enter" || strings.Contains("/"+n.State+"/", "/"+path.Base(e.State)+"/")) {
			delete(latest, n.Name)
		}
	}
	maps.DeleteFunc(latest, func(name string, e tracedEvent) bool {
		id := w.Find(name)
		return id.IsThing() && w.Alive(id) != (e.Event == "die")
	})
	if len(latest) == 0 {
		return nil
	}
	first := slices.MinFunc(slices.Collect(maps.Values(latest)), func(a, b tracedEvent) int { return a.line - b.line })
	return &OtherRun{first.line, fmt.Sprintf("what it tells of %s differs from the save", first.NPC)}
}
