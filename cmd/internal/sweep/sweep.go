package sweep

import (
	"context"
	"fmt"
	"sync"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/expr"
)

// Sweep is a plan, and what to do in each of its runs.
type Sweep struct {
	Plan
	// Scene gives the files, as they were when it was loaded, and the params that are not varied. It is never run.
	Scene *terrarium.Sim
	// A run ends after Ticks, or as soon as Until holds, unless that is empty.
	Ticks int
	Until string
	// Watches are measured besides the scene's.
	Watches []Watch
	// Workers is how many runs go at once.
	Workers int
}

// Watch is an expression with a name.
type Watch struct{ Name, Expression string }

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
	sim, err := s.Scene.Restart()
	if err != nil {
		return err
	}
	for _, axis := range s.Axes {
		if err := compile.SetParam(sim.World(), axis.Name, axis.Values[0]); err != nil {
			return err
		}
	}
	_, err = s.watch(sim.World())
	return err
}

// watch adds the sweep's own watches to a world, and compiles Until.
func (s *Sweep) watch(w *ecs.World) (until *expr.Expr, err error) {
	for _, watch := range s.Watches {
		x, err := compile.Observe(w, nil, watch.Expression, expr.Any, terrarium.Pos{File: "--watch " + watch.Name})
		if err != nil {
			return nil, err
		}
		w.Watches = append(w.Watches, ecs.Named{Name: watch.Name, Expr: x})
	}
	if s.Until == "" {
		return nil, nil
	}
	return compile.Observe(w, nil, s.Until, expr.Bool, terrarium.Pos{File: "--until"})
}

// lookahead is how many runs for each worker may be finished before an earlier, slower one.
const lookahead = 32

type job struct {
	run  int
	row  []string
	err  error
	done chan struct{}
}

// Run does the plan's runs from the one numbered first on, and hands their rows to take, in order.
// It stops at the first run that fails, or when ctx is done.
func (s *Sweep) Run(ctx context.Context, first int, take func(run int, row []string) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	waiting, inOrder := make(chan *job), make(chan *job, lookahead*s.Workers)
	for range min(s.Workers, s.Runs()-first) {
		sim, err := s.Scene.Restart()
		if err != nil {
			close(waiting)
			return err
		}
		workers.Go(func() {
			w := worker{s, sim, sim.Params()}
			for j := range waiting {
				j.row, j.err = w.do(ctx, j.run)
				close(j.done)
			}
		})
	}
	workers.Go(func() {
		defer close(waiting)
		defer close(inOrder)
		for run := first; run < s.Runs(); run++ {
			j := &job{run: run, done: make(chan struct{})}
			select {
			case inOrder <- j:
				waiting <- j
			case <-ctx.Done():
				return
			}
		}
	})
	taken := first
	for j := range inOrder {
		if <-j.done; j.err != nil && ctx.Err() != nil {
			break
		} else if j.err != nil {
			return fmt.Errorf("%w\nThat was in the run with %s.", j.err, s.flags(j.run)) //nolint:staticcheck // a sentence, on a line of its own
		}
		if err := take(j.run, j.row); err != nil {
			return err
		}
		taken++
	}
	if taken < s.Runs() {
		return ctx.Err()
	}
	return nil
}

// worker does one run after another. Each restarts the one before, so no file is read again.
type worker struct {
	*Sweep
	sim    *terrarium.Sim
	params map[string]float64
}

func (w *worker) do(ctx context.Context, run int) ([]string, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	sim, err := w.start(run)
	if err != nil {
		return nil, err
	}
	until, err := w.watch(sim.World())
	for reached := false; err == nil && !reached && sim.Tick() < w.Ticks; {
		if err = ctx.Err(); err == nil {
			err = sim.Step()
		}
		if err == nil && until != nil {
			var v expr.Value
			v, err = sim.World().Eval(0, until)
			reached = v.Truthy()
		}
	}
	if err != nil {
		return nil, err
	}
	row := w.key(run)
	if until != nil {
		row = append(row, report.Number(sim.Time()))
	}
	cells, err := report.WatchCells(sim)
	return append(row, cells...), err
}

func (w *worker) start(run int) (*terrarium.Sim, error) {
	world := w.sim.World()
	values, seed := w.run(run)
	for i, axis := range w.Axes {
		w.params[axis.Name] = values[i]
	}
	for _, p := range world.Params {
		p.Value = w.params[p.Name]
	}
	world.Seed = seed
	sim, err := w.sim.Restart()
	if err == nil {
		w.sim = sim
	}
	return sim, err
}
