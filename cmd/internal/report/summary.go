package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxListed is how many NPCs, things, places or deaths a summary lists one by one.
const maxListed = 20

// Printable keeps users' text from steering a terminal, by writing control characters as escapes.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if steers(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func steers(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Table lines up rows of users' text in columns.
type Table struct{ writer *tabwriter.Writer }

// NewTable returns a table that writes when it is flushed.
func NewTable(to io.Writer) Table { return Table{tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)} }

// Row adds a row. One with no cells is an empty line, after which the columns start afresh.
func (t Table) Row(cells ...string) {
	for i, cell := range cells {
		cells[i] = Printable(cell)
	}
	fmt.Fprintln(t.writer, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

// Flush writes the rows.
func (t Table) Flush() error { return t.writer.Flush() }

// Counted writes "1 tick" or "2 ticks".
func Counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(count) + " " + noun + "s"
}

// Show writes a value for a person to read.
func Show(w *core.World, v expr.Value) (text string) {
	_ = w.With(0, func(a *agent.Context) { text = expr.Show(&a.Env, v) }) // showing runs no script
	return text
}

// Values writes the needs, vars and computed values of an NPC or a thing, in the order of its script.
func Values(w *core.World, id ecs.ID, values map[string]expr.Value) string {
	k := w.Origin(id).Kind
	names := k.VariableNames()
	for _, computed := range k.Computed {
		names = append(names, computed.Name)
	}
	for i, name := range names {
		names[i] += " " + Show(w, values[name])
	}
	return strings.Join(names, ", ")
}

// Summary writes the state of a run for a person to read.
func Summary(to io.Writer, sim *terrarium.Sim) error {
	w, t := core.Of(sim.World()), NewTable(to)
	watches, err := sim.Watches()
	if err != nil {
		return err
	}
	headline := fmt.Sprintf("%s after %s s (%s): %d alive, %d dead",
		sim.File(), expr.ShowNumber(sim.Time()), Counted(sim.Tick(), "tick"), w.Living(), len(w.Dead))
	if failures, more := sim.Errors(); len(failures) > 0 {
		headline += ", " + Counted(len(failures)+more, "script error")
	}
	t.Row(headline)
	if w.Living() > maxListed {
		listKinds(t, w)
	} else if w.Living() > 0 {
		listNPCs(t, sim)
	}
	listThings(t, sim)
	t.Row()
	var dead, shared, watched, params []string
	if w.Scene.Shared != nil {
		shared = []string{Values(w, ecs.Shared, sim.Shared())}
	}
	for _, d := range w.Dead[:min(len(w.Dead), maxListed)] {
		dead = append(dead, w.Name(d.ID)+" at "+expr.ShowNumber(deathOf(w, d).Time)+" s")
	}
	if more := len(w.Dead) - len(dead); more > 0 {
		dead = append(dead, fmt.Sprintf("and %d more", more))
	}
	for _, watch := range watches {
		watched = append(watched, watch.Name+" "+Show(w, watch.Value))
	}
	for _, p := range w.Params.All {
		params = append(params, p.Name+" "+strconv.FormatFloat(p.Value, 'g', 6, 64))
	}
	for i, list := range [][]string{dead, shared, watched, params, {sim.Hash()}} {
		if len(list) > 0 {
			t.Row([...]string{"dead", "shared", "watch", "params", "hash"}[i], strings.Join(list, ", "))
		}
	}
	return t.Flush()
}

func listNPCs(t Table, sim *terrarium.Sim) {
	t.Row()
	t.Row("NPC", "STATE", "AT", "VALUES")
	for n := range sim.NPCs() {
		t.Row(n.Name, cmp.Or(n.State, "-"), fmt.Sprintf("%.1f, %.1f", n.Position.X, n.Position.Y), cmp.Or(Values(core.Of(sim.World()), n.ID, n.Values), "-"))
	}
}

func listKinds(t Table, w *core.World) {
	t.Row()
	t.Row("KIND", "ALIVE", "STATES", "MEAN NEEDS")
	for _, k := range w.Scene.NPCKinds() {
		inState := map[string]int{}
		for _, id := range w.Members(k) {
			table, row := w.Locate(id)
			inState[cmp.Or(k.Brain.State(table.Brain[row].Slots), "none")]++
		}
		var states []string
		for _, state := range slices.SortedFunc(maps.Keys(inState), func(a, b string) int { return cmp.Or(inState[b]-inState[a], cmp.Compare(a, b)) }) {
			states = append(states, state+" "+strconv.Itoa(inState[state]))
		}
		t.Row(k.Name, strconv.Itoa(len(w.Members(k))), cmp.Or(strings.Join(states, ", "), "-"), meanNeeds(w, k))
	}
}

func meanNeeds(w *core.World, k *model.Kind) string {
	sums := make([]float64, len(k.Needs))
	for _, id := range w.Members(k) {
		table, row := w.Locate(id)
		for i, value := range table.Needs[row].Values {
			sums[i] += value
		}
	}
	var means []string
	for i, need := range k.Needs {
		means = append(means, need.Name+" "+expr.ShowNumber(sums[i]/float64(max(len(w.Members(k)), 1))))
	}
	return cmp.Or(strings.Join(means, ", "), "-")
}

// listThings lists the things, by kind if they are many, and then the first of the places that have values.
func listThings(t Table, sim *terrarium.Sim) {
	w := core.Of(sim.World())
	var things []ecs.ID
	if w.CountThings() > maxListed {
		t.Row()
		t.Row("THINGS", "COUNT", "MEAN NEEDS")
	}
	for _, k := range w.Scene.ThingKinds() {
		if w.CountThings() > maxListed {
			t.Row(k.Name, strconv.Itoa(len(w.Members(k))), meanNeeds(w, k))
		} else {
			things = append(things, w.Members(k)...)
		}
	}
	listValues(t, sim, "THING", things)
	listValues(t, sim, "PLACE", slices.DeleteFunc(slices.Clone(w.Scene.PlaceHolders), func(id ecs.ID) bool { return id == 0 }))
}

func listValues(t Table, sim *terrarium.Sim, title string, ids []ecs.ID) {
	if len(ids) == 0 {
		return
	}
	w := core.Of(sim.World())
	t.Row()
	t.Row(title, "AT", "VALUES")
	for _, id := range ids[:min(len(ids), maxListed)] {
		thing, _ := sim.NPC(w.Name(id)) // it lives
		at := fmt.Sprintf("%.1f, %.1f", thing.Position.X, thing.Position.Y)
		if carrier := w.Carried().Carrier(id); carrier != 0 {
			at = "on " + w.Name(carrier)
		}
		t.Row(thing.Name, at, cmp.Or(Values(w, id, thing.Values), "-"))
	}
	if more := len(ids) - maxListed; more > 0 {
		t.Row(fmt.Sprintf("and %d more", more))
	}
}
