package cli

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/nav"
)

type scenarioReport struct {
	Queries int `json:"queries"`
	// Costs has null where there is no way.
	Costs      []*float64 `json:"costs"`
	Mismatches int        `json:"mismatches"`
	PerQuery   float64    `json:"us_per_query"`
	Prepare    float64    `json:"prepare_ms"`
	IndexBytes int        `json:"index_bytes"`
}

// runScenario searches once for each row, on one thread.
func (p *pathCommand) runScenario(c *console, g *ground) error {
	grid := g.Grid
	if grid == nil || g.Graph != nil {
		return problem.Pos{File: g.scene.File}.Errorf("--scen needs a map, and this scene has none")
	}
	all, err := maps.ReadScenario(source.Disk(), p.Scen, grid.Width(), grid.Height())
	if err != nil {
		return err
	}
	var rows []maps.Query
	for i, row := range all {
		if i%p.Every == 0 {
			rows = append(rows, row)
		}
	}

	q := nav.Query{Algorithm: p.Algorithm, Radius: p.Radius}
	runtime.GC() // so that no grid is left over from loading, whose landmarks this one could share
	start := time.Now()
	finder := g.finder(q)
	report := scenarioReport{
		Queries: len(rows), Costs: make([]*float64, len(rows)), Prepare: milliseconds(time.Since(start)), IndexBytes: grid.IndexBytes(),
	}
	results := make([]nav.Result, len(rows))
	runtime.GC() // so that loading leaves no work behind for the timed part
	start = time.Now()
	for i, row := range rows {
		q.From, q.To = grid.Center(row.FromX, row.FromY), grid.Center(row.ToX, row.ToY)
		if results[i] = finder.Find(grid, q); c.Context.Err() != nil {
			return fmt.Errorf("interrupted after %d of %d rows", i+1, len(rows))
		}
	}
	report.PerQuery = milliseconds(time.Since(start)) * 1000 / float64(max(len(rows), 1))

	for i, row := range rows {
		report.Costs[i] = costOf(results[i])
		if note := mismatch(row, results[i], grid.CellSize()); note != "" {
			if report.Mismatches++; report.Mismatches <= 5 {
				_, _ = fmt.Fprintln(c.Err, row.Pos.Errorf("%s", note))
			}
		}
	}
	if p.JSON {
		err = c.JSON(report)
	} else {
		_, err = fmt.Fprintf(c.Out, "%d of %d rows have their stated cost.\nA search by %v took %.1f µs on average. Preparing took %.0f ms and %.1f MB.\n",
			len(rows)-report.Mismatches, len(rows), p.Algorithm, report.PerQuery, report.Prepare, float64(report.IndexBytes)/1e6)
	}
	if err == nil && report.Mismatches > 0 {
		return errReported
	}
	return err
}

// mismatch says how a result differs from what its row states, if it does. Files round to 6 digits or to 2 decimals.
func mismatch(row maps.Query, result nav.Result, cellSize float64) string {
	switch cost := result.Cost / cellSize; {
	case !result.Found:
		return fmt.Sprintf("the row states a cost of %v, but there is no way", row.Cost)
	case math.Abs(cost-row.Cost) > max(0.00501, cost*1e-5):
		return fmt.Sprintf("the row states a cost of %v, but the cheapest way costs %.8g", row.Cost, cost)
	}
	return ""
}
