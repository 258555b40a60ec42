package sweep

import (
	"cmp"
	"context"
	"fmt"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/expr"
)

// Sweep is a plan, and what to do in each of its runs.
type Sweep struct {
	Plan
	Pool
	// Until ends a run as soon as it holds, unless it is empty.
	Until string
	// Watches are measured besides the scene's.
	Watches []Watch
}

// Watch is an expression with a name.
type Watch struct{ Name, Expression string }

func (w Watch) expression() Expression {
	return Expression{"--watch " + w.Name, w.Expression, expr.Any}
}

func (s *Sweep) until() Expression { return Expression{"--until", s.Until, expr.Bool} }

// Header returns the names of the columns.
func (s *Sweep) Header() (names []string) {
	for _, axis := range s.Axes {
		names = append(names, report.Cell(axis.Name))
	}
	if names = append(names, "seed"); s.Until != "" {
		names = append(names, "time")
	}
	names = append(names, report.WatchNames(s.Scene)...)
	for _, watch := range s.Watches {
		names = append(names, report.Cell(watch.Name))
	}
	return names
}

// Check reports the mistakes that would make every run fail.
func (s *Sweep) Check() error {
	r, err := s.NewRunner(s.run(0).Names...)
	for _, watch := range s.Watches {
		if err == nil {
			_, err = r.Compile(watch.expression())
		}
	}
	if err == nil && s.Until != "" {
		_, err = r.Compile(s.until())
	}
	return err
}

// Run does the plan's runs from the one numbered first on, and hands their rows to take, in order.
// It stops at the first run that fails, or when ctx is done.
func (s *Sweep) Run(ctx context.Context, first int, take func(run int, row []string) error) error {
	return InOrder(ctx, &s.Pool, first, s.Runs(), func(ctx context.Context, r *Runner, run int) ([]string, error) {
		row, err := s.row(ctx, r, s.run(run))
		if err != nil {
			err = fmt.Errorf("%w\nThat was in the run with %s.", err, s.run(run).Flags()) //nolint:staticcheck // a sentence, on a line of its own
		}
		return row, err
	}, take)
}

func (s *Sweep) row(ctx context.Context, r *Runner, settings Settings) ([]string, error) {
	var until *expr.Expr
	err := r.Start(settings)
	if err == nil && s.Until != "" {
		until, err = r.Compile(s.until())
	}
	if err == nil {
		err = r.RunTo(ctx, s.Ticks, until)
	}
	if err != nil {
		return nil, err
	}
	row, world := settings.Cells(), core.Of(r.Sim.World())
	if until != nil {
		row = append(row, report.Number(r.Sim.Time()))
	}
	cells, err := report.WatchCells(r.Sim)
	for _, watch := range s.Watches {
		x, failure := r.Compile(watch.expression())
		if failure != nil {
			return nil, failure
		}
		v, failure := world.Eval(0, x)
		cells, err = append(cells, report.ValueCell(world, v)), cmp.Or(err, failure)
	}
	return append(row, cells...), err
}
