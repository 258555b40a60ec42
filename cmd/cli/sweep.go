package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/sweep"
	"github.com/terrarium/terrarium/internal/output"
)

type sweepCommand struct {
	Scene string   `arg:"" help:"A scene file or a bundled scene."`
	Vary  []string `placeholder:"NAME=VALUES" sep:"none" help:"A param and its values: from:to:step, a list as 1,2,5, or both. May be repeated."`
	Seeds int      `default:"1" placeholder:"N" help:"Run each combination with this many seeds, counting up from the scene's or from --seed."`
	lengthFlags
	Until string   `placeholder:"EXPR" help:"End a run as soon as this is true, and add the column time."`
	Watch []string `placeholder:"NAME=EXPR" sep:"none" help:"Add a column. May be repeated."`
	loadFlags
	CSV   string `placeholder:"FILE" help:"Write to this file. If it has the start of this sweep, go on from there."`
	Trust bool   `help:"Take the rows in --csv as they are, even if they were made elsewhere."`
	Plot  string `placeholder:"FILE" help:"Draw a line chart over one varied param, or a heat map over two, as .png or .svg."`
	Shard string `default:"1/1" placeholder:"I/N" help:"Do only the Ith of N parts, counting from 1."`
}

func (*sweepCommand) Help() string {
	return `Examples:

	terrarium sweep ant --vary salary=0:10:2 --seeds 3
	terrarium sweep ant --vary salary=0:2:0.5 --vary food_price=2,4,8 --csv ant.csv --plot ant.png`
}

func (w *sweepCommand) Run(c *console) error {
	s, err := w.prepare(c)
	if err != nil {
		return err
	}
	guard := output.NewGuard(s.Scene.Files()...)
	plot, err := guard.Claim("--plot", w.Plot)
	if err != nil {
		return err
	}
	var rows [][]string
	if w.CSV == "" {
		rows, err = w.toOutput(c, s)
	} else {
		rows, err = w.toFile(c, s, guard)
	}
	if errors.Is(err, context.Canceled) {
		advice := "With --csv a sweep can go on where it stopped."
		if w.CSV != "" {
			advice = "The same command goes on from there."
		}
		c.note("Interrupted after %d of %s. %s", len(rows), report.Counted(s.Runs(), "run"), advice)
		return errReported
	}
	if err != nil || plot == nil {
		return err
	}
	return plot.Replace(func(to io.Writer) error { return s.Plot(to, w.Plot, rows) })
}

func (w *sweepCommand) plan() (plan sweep.Plan, err error) {
	for _, text := range w.Vary {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return plan, usageError("--vary %s: %v", text, err)
		}
		if err := w.checkVaried(axis.Name); err != nil {
			return plan, err
		}
		plan.Axes = append(plan.Axes, axis)
	}
	shard, shards, _ := strings.Cut(w.Shard, "/")
	plan.Seeds = w.Seeds
	plan.Shard, _ = strconv.Atoi(shard) // what is no number is out of range
	plan.Shards, _ = strconv.Atoi(shards)
	switch {
	case plan.Shard < 1 || plan.Shard > plan.Shards || plan.Shards > sweep.MaxRuns:
		return plan, usageError("--shard %s: write it as 2/8, for the second of eight; they count from 1", w.Shard)
	case w.Seeds < 1:
		return plan, usageError("--seeds must be 1 or more")
	case w.Trust && w.CSV == "":
		return plan, usageError("--trust needs --csv")
	}
	if err := plan.Validate(); err != nil {
		return plan, callError{err}
	}
	return plan, nil
}

func (w *sweepCommand) prepare(c *console) (s *sweep.Sweep, err error) {
	s = &sweep.Sweep{Until: w.Until}
	if s.Plan, err = w.plan(); err != nil {
		return nil, err
	}
	for _, text := range w.Watch {
		name, expression, found := strings.Cut(text, "=")
		if !found || strings.HasPrefix(expression, "=") || strings.ContainsAny(name, "<>~(") {
			return nil, usageError("--watch %s: write it as --watch name=expression", text)
		}
		s.Watches = append(s.Watches, sweep.Watch{Name: strings.TrimSpace(name), Expression: expression})
	}
	if s.Pool, err = w.loadPool(c, w.Scene, &w.lengthFlags, s.Runs()); err != nil {
		return nil, err
	}
	s.FirstSeed = s.Scene.World().Seed
	if w.Plot != "" {
		if err := s.CanPlot(w.Plot); err != nil {
			return nil, usageError("--plot: %v", err)
		}
	}
	if len(s.Header()) == len(s.Axes)+1 {
		c.note("The scene has no watches, so the rows measure nothing; add one, or give --watch name=expression.")
	}
	return s, s.Check()
}

// run adds to rows until they are all there, and hands each to write.
func (w *sweepCommand) run(c *console, s *sweep.Sweep, rows [][]string, write func(run int, row []string) error) ([][]string, error) {
	progress := newProgress(c, s.Runs(), "runs")
	defer progress.clear()
	err := s.Run(c.Context, len(rows), func(run int, row []string) error {
		if w.CSV == "" { // the rows may go to the same terminal
			progress.clear()
		}
		err := write(run, row)
		rows = append(rows, row)
		progress.show(len(rows))
		return err
	})
	return rows, err
}

func (w *sweepCommand) toOutput(c *console, s *sweep.Sweep) ([][]string, error) {
	write := func(_ int, row []string) error {
		_, err := c.Out.Write(sweep.Line(row))
		return err
	}
	if err := write(0, s.Header()); err != nil {
		return nil, err
	}
	return w.run(c, s, nil, write)
}

func (w *sweepCommand) toFile(c *console, s *sweep.Sweep, guard *output.Guard) (rows [][]string, err error) {
	file, err := s.Open(guard, w.CSV)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	switch {
	case len(file.Rows) == 0:
		err = file.Claim()
	case file.Trusted || w.Trust:
		rows = file.Rows
		c.note("%s has %d of %s already.", w.CSV, len(rows), report.Counted(s.Runs(), "run"))
	default:
		c.note("%s may be from other files or flags, so its rows are run again and compared; --trust skips that.", w.CSV)
	}
	if err == nil {
		rows, err = w.run(c, s, rows, file.Take)
	}
	if err == nil {
		err = file.Claim()
	}
	return rows, err
}
