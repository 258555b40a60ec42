package tune

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
)

// Answer is the best choice of params that a finished search has found, or the one that came nearest.
type Answer struct {
	Met    bool               `json:"met"`
	Params map[string]float64 `json:"params"`
	// Score is nil if there is none.
	Score *float64 `json:"score"`
	Runs  int      `json:"runs"`
	// FreshSeedsMet is the share of the fresh seeds on which the wants held.
	FreshSeedsMet float64 `json:"fresh_seeds_met"`

	runs, fresh []Run
}

// Answer returns the answer, once [Tuning.Run] has finished.
func (t *Tuning) Answer() Answer {
	best := t.search.Best()
	a := Answer{Met: best.Met, Params: map[string]float64{}, Runs: len(t.Done)}
	a.runs, a.fresh = t.trialRuns(slices.Index(t.search.Trials, best)), t.Done[len(t.search.Trials)*t.Seeds:]
	for i, name := range t.names() {
		a.Params[name] = a.runs[0].Values[i]
	}
	if score := meanScore(a.runs); !math.IsNaN(score) {
		a.Score = &score
	}
	a.FreshSeedsMet = float64(count(a.fresh, met)) / float64(len(a.fresh))
	return a
}

func met(run Run) bool     { return run.Met }
func unmet(run Run) bool   { return !run.Met }
func stopped(run Run) bool { return run.Error != "" }

func count(runs []Run, test func(Run) bool) (n int) {
	for _, run := range runs {
		if test(run) {
			n++
		}
	}
	return n
}

// firstOr returns the first run that passes a test, or else the first of all.
func firstOr(runs []Run, test func(Run) bool) Run { return runs[max(slices.IndexFunc(runs, test), 0)] }

// Errors tells of the script errors in the runs so far. It is empty if there were none.
func (t *Tuning) Errors() string {
	failures := count(t.Done, stopped)
	if failures == 0 {
		return ""
	}
	first := firstOr(t.Done, stopped)
	return fmt.Sprintf("%d of %s ended in a script error, which counts as not meeting the wants. The first, with %s:\n%s",
		failures, report.Counted(len(t.Done), "run"), first.Flags(), first.Error)
}

// Summary writes the answer as text. fixed has the --set flags of the call, which the answer needs too.
func (t *Tuning) Summary(to io.Writer, fixed []string) error {
	a, table := t.Answer(), report.NewTable(to)
	if runs := report.Counted(a.Runs, "run"); a.Met {
		fmt.Fprintf(to, "Found in %s:\n", runs)
	} else {
		fmt.Fprintf(to, "Nothing met the wants in %s. This came nearest:\n", runs)
	}
	flags := strings.Join(append([]string{a.runs[0].SetFlags()}, fixed...), " --set ")
	fmt.Fprintf(to, "\n  %s\n\n", report.Printable(flags))
	for i := range t.Wants {
		run := firstOr(a.runs, func(run Run) bool { return stopped(run) || !run.Wants[i].Held })
		switch {
		case stopped(run):
		case run.Wants[i].Held:
			table.Row("holds", run.Wants[i].Why)
		default:
			table.Row("fails", fmt.Sprintf("%s, with seed %d", run.Wants[i].Why, run.Seed))
		}
	}
	if run := firstOr(a.runs, stopped); stopped(run) {
		table.Row("fails", fmt.Sprintf("a script error, with seed %d", run.Seed))
	} else if t.Score != "" {
		table.Row("score", t.describeScore(a))
	}
	fresh := fmt.Sprintf("met on %d of %s", count(a.fresh, met), report.Counted(len(a.fresh), "fresh seed"))
	if a.Met && a.FreshSeedsMet < 1 {
		fresh += fmt.Sprintf(", but not on seed %d; more --seeds would give a safer answer", firstOr(a.fresh, unmet).Seed)
	}
	table.Row("check", fresh)
	if names := t.atBounds(); len(names) > 0 && (t.Score != "" || !a.Met) {
		table.Row("note", "at an end of its range: "+strings.Join(names, ", "))
	}
	return table.Flush()
}

func (t *Tuning) describeScore(a Answer) string {
	if a.Score == nil {
		return "none: " + firstOr(a.runs, func(run Run) bool { return run.NoScore != "" }).NoScore
	}
	text := t.Score + " is " + strconv.FormatFloat(*a.Score, 'g', 7, 64)
	if t.Seeds > 1 {
		text += fmt.Sprintf(", as the mean of %d seeds", t.Seeds)
	}
	return text
}

// atBounds returns the params that the answer has at their least or greatest value.
func (t *Tuning) atBounds() (names []string) {
	for i, level := range t.search.Best().Point {
		if level == 0 || level == t.Params[i].levels-1 {
			names = append(names, t.Params[i].Name)
		}
	}
	return names
}

// CSV writes a row for each run so far.
func (t *Tuning) CSV(to io.Writer) error {
	var header []string
	for _, name := range t.names() {
		header = append(header, report.Cell(name))
	}
	rows := [][]string{append(header, "seed", "met", "score", "error")}
	for _, run := range t.Done {
		score := ""
		if !math.IsNaN(run.Score) {
			score = report.Number(run.Score)
		}
		rows = append(rows, append(run.Cells(), strconv.FormatBool(run.Met), score, report.Cell(cmp.Or(run.Error, run.NoScore))))
	}
	return csv.NewWriter(to).WriteAll(rows)
}
