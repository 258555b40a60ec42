package cli

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/terrarium/terrarium/ecs/geom"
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
	detail := 1
	if m := g.scene.Map; m != nil {
		detail = m.Detail
	}
	all, err := maps.ReadScenario(source.Disk(), p.Scen, grid.Width()/detail, grid.Height()/detail)
	if err != nil {
		return err
	}
	var rows []maps.Query
	for i, row := range all {
		if i%p.Every == 0 {
			rows = append(rows, row)
		}
	}

	report := scenarioReport{Queries: len(rows), Costs: make([]*float64, len(rows))}
	results := make([]nav.Result, len(rows))
	q := nav.Query{Algorithm: p.Algorithm, Radius: p.Radius}
	tile := grid.CellSize() * float64(detail)
	middle := func(x, y int) geom.Vec { return geom.V(float64(x)+0.5, float64(y)+0.5).Scale(tile) }
	for first, end := 0, 0; first < len(rows); first = end { // each stretch of rows that state one size
		size := rows[first]
		if g.Grid, err = scaled(grid, size.Width*detail, size.Height*detail); err != nil {
			return size.Pos.Errorf("the map cannot be scaled to this row's size: %v", err)
		}
		runtime.GC() // so that no grid is left over from loading, whose landmarks this one could share
		start := time.Now()
		finder := g.finder(q)
		report.Prepare, report.IndexBytes = report.Prepare+milliseconds(time.Since(start)), max(report.IndexBytes, g.Grid.IndexBytes())
		runtime.GC() // so that loading leaves no work behind for the timed part
		start = time.Now()
		for ; end < len(rows) && rows[end].Width == size.Width && rows[end].Height == size.Height; end++ {
			q.From, q.To = middle(rows[end].FromX, rows[end].FromY), middle(rows[end].ToX, rows[end].ToY)
			if results[end] = finder.Find(g.Grid, q); c.Context.Err() != nil {
				return fmt.Errorf("interrupted after %d of %d rows", end+1, len(rows))
			}
		}
		report.PerQuery += milliseconds(time.Since(start)) * 1000 / float64(len(rows))
	}

	for i, row := range rows {
		report.Costs[i] = costOf(results[i])
		if note := mismatch(row, results[i], tile); note != "" {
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

// scaled returns the grid stretched to a size in cells, each of which has the terrain at its top left corner.
func scaled(grid *nav.Grid, width, height int) (*nav.Grid, error) {
	if width == grid.Width() && height == grid.Height() {
		return grid, nil
	}
	options := nav.GridOptions{Width: width, Height: height, CellSize: grid.CellSize(), Palette: grid.Palette()}
	if width <= nav.MaxCells/height { // NewGrid refuses any other
		for i := range width * height {
			options.Cells = append(options.Cells, uint16(grid.TerrainAt(i%width*grid.Width()/width, i/width*grid.Height()/height)))
		}
	}
	return nav.NewGrid(options)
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
