package save_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/jsonvalue"
	"github.com/terrarium/terrarium/internal/save"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

var keep = flag.Bool("keep", false, "write the kept save of the present format version, if there is none")

// testdata has a save of every version of the format, and beside it what the run was like then.
// Those of a released version must never be made again.
func TestKeptSavesOpenWholeAndRunOn(t *testing.T) {
	for version := 1; version <= save.Version; version++ {
		path := fmt.Sprintf("testdata/version%d", version)
		if _, err := os.Stat(path + ".save"); err != nil && *keep && version == save.Version {
			sim := busyWorkshop(t)
			check(t, sim.SaveFile(path+".save"))
			check(t, os.WriteFile(path+".txt", []byte(describe(t, sim)), 0o644))
		}
		sim, err := terrarium.ResumeFile(path+".save", extended)
		check(t, err)
		want, err := os.ReadFile(path + ".txt")
		check(t, err)
		if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), describe(t, sim)); diff != "" {
			t.Errorf("version %d opens differently from how it was saved:\n%s", version, diff)
		}
		check(t, sim.Run(20))
		if v, err := sim.Eval("smith.nails >= 2 and guard.orders > 20 and distance(guard, point(4, 8)) < 1"); !v.Truthy() {
			t.Errorf("version %d: the smith has not finished, or the guard has not heard and obeyed: %v", version, err)
		}
	}
}

// describe writes a state by its names, without the numbers that the engine gives things.
func describe(t *testing.T, sim *terrarium.Sim) string {
	var b strings.Builder
	w := core.Of(sim.World())
	line := func(parts ...any) { fmt.Fprintln(&b, parts...) }
	line("tick", w.Tick, "seed", w.Seed, "debt", ark.GetResource[state.PathBudget](w.Ark).Debt, "params", sim.Params())
	for _, place := range w.Places {
		line("place", place.Name, place.Center, "claims", ark.GetResource[state.Claims](w.Ark).Granted[w.Scene.Names[place.Name]])
	}
	line("off", w.Grid.Edits().Off, "ground", w.Grid.Palette()[w.Grid.GroundAt(16, 7)].Name)
	for _, death := range w.Dead {
		line("dead", w.Name(death.ID), death.Tick)
	}
	for _, m := range ark.GetResource[state.Mail](w.Ark).Messages {
		line("mail", m.Name, jsonvalue.Value{Value: m.Data, World: w}, m.Sender, m.To, m.Due, m.Within, m.Pos)
	}
	wear, err := sim.Eval("smith.wear")
	check(t, err)
	line("control", ark.GetResource[state.Controls](w.Ark).ByNPC[2].Goal, "speech", ark.GetResource[state.Speech](w.Ark).ByNPC[3].Text, "wear", wear.Number())
	for npc := range sim.NPCs() {
		table, row := w.Locate(npc.ID)
		line(npc.Name, npc.State, npc.Position, npc.Velocity, table.Heading[row])
		for _, name := range w.Scene.KindOf(table).VariableNames() {
			line("  value", name, jsonvalue.Value{Value: npc.Values[name], World: w})
		}
		for _, s := range table.Brain[row].Slots {
			if n := w.Scene.KindOf(table).Brain.Nodes[s.Node]; n != nil {
				line("  node", n.Title(), s.Status, "since", s.Since, "due", s.Due, "holds", s.ClaimType != expr.Nil && (s.Stage == decide.Granted || s.Stage >= decide.Underway), "arrived", s.Arrived)
			}
		}
		if way := table.Path[row].Way; way != nil && len(way.Points) > 0 {
			line("  path", way.Points, way.Next)
		}
		for _, p := range table.Progress[row].Routes {
			line("  route", w.Scene.Routes[p.Route].Name, p.Legs)
		}
		if npc.Name == "guard" {
			line("  senses", len(table.Senses[row].Seen), len(table.Senses[row].Coming), len(table.Senses[row].Inbox))
		}
		if npc.Name == "smith" || npc.Name == "clerk" {
			for _, notes := range table.Memory[row].Notes {
				if len(notes) > 0 {
					line("  notes", notes)
				}
			}
		}
	}
	return b.String()
}
