package report

import (
	"slices"
	"strconv"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
)

// Series is a CSV table that grows during a run. Each row starts with the tick and the time.
type Series struct {
	Header []string
	// Rows hands the rows for the present tick to write.
	Rows func(sim *terrarium.Sim, write func(row []string) error) error
}

func moment(sim *terrarium.Sim) []string {
	return []string{strconv.Itoa(sim.Tick()), Number(sim.Time())}
}

// WatchSeries has one row at a time, with the scene's watches.
func WatchSeries(sim *terrarium.Sim) *Series {
	return &Series{append([]string{"tick", "time"}, WatchNames(sim)...), func(sim *terrarium.Sim, write func([]string) error) error {
		cells, err := WatchCells(sim)
		if err != nil {
			return err
		}
		return write(append(moment(sim), cells...))
	}}
}

// NPCSeries has a row for each living NPC. It has a column for each value of any kind, which is empty where an NPC lacks it.
func NPCSeries(sim *terrarium.Sim) *Series {
	fixed := []string{"tick", "time", "npc", "kind", "x", "y", "state"}
	header, values := slices.Clone(fixed), valueNames(core.Of(sim.World()))
	for _, name := range values {
		if slices.Contains(fixed, name) {
			name = "values." + name
		}
		header = append(header, Cell(name))
	}
	return &Series{header, func(sim *terrarium.Sim, write func([]string) error) error {
		now, w := moment(sim), core.Of(sim.World())
		for n := range sim.NPCs() {
			row := slices.Concat(now, []string{Cell(n.Name), Cell(n.Kind), Number(n.Position.X), Number(n.Position.Y), Cell(n.State)})
			for _, name := range values {
				row = append(row, ValueCell(w, n.Values[name]))
			}
			if err := write(row); err != nil {
				return err
			}
		}
		return nil
	}}
}

// valueNames returns the needs, vars and computed values of all kinds of NPC, each once, in the order written.
func valueNames(w *core.World) (names []string) {
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, k := range w.Scene.NPCKinds() {
		for _, variable := range k.Variables() {
			add(variable.Name)
		}
		for _, computed := range k.Computed {
			add(computed.Name)
		}
	}
	return names
}
