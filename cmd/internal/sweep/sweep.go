package sweep

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/core"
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
		if err := compile.SetParam(core.Of(sim.World()), axis.Name, axis.Values[0]); err != nil {
			return err
		}
	}
	_, err = s.compileMeasures(compile.Of(core.Of(sim.World())))
	return err
}

// measures is the sweep's Until, which may be nil, and its Watches, compiled for a scene.
type measures struct {
	scene   *compile.Compiled
	until   *expr.Expr
	watches []*expr.Expr
}

func (s *Sweep) compileMeasures(scene *compile.Compiled) (m measures, err error) {
	m.scene = scene
	for _, watch := range s.Watches {
		x, err := scene.Observe(nil, watch.Expression, expr.Any, terrarium.Pos{File: "--watch " + watch.Name})
		if err != nil {
			return m, err
		}
		m.watches = append(m.watches, x)
	}
	if s.Until != "" {
		m.until, err = scene.Observe(nil, s.Until, expr.Bool, terrarium.Pos{File: "--until"})
	}
	return m, err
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
			w := worker{Sweep: s, sim: sim, params: sim.Params()}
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

// worker does one run after another. Each restarts the one before, so nothing is read or compiled again.
type worker struct {
	*Sweep
	sim    *terrarium.Sim
	params map[string]float64
	measures
}

func (w *worker) do(ctx context.Context, run int) ([]string, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	sim, err := w.start(run)
	if err != nil {
		return nil, err
	}
	world := core.Of(sim.World())
	if scene := compile.Of(world); scene != w.scene {
		w.measures, err = w.compileMeasures(scene)
	}
	for reached := false; err == nil && !reached && sim.Tick() < w.Ticks; {
		if err = ctx.Err(); err == nil {
			err = sim.Step()
		}
		if err == nil && w.until != nil {
			var v expr.Value
			v, err = world.Eval(0, w.until)
			reached = v.Truthy()
		}
	}
	if err != nil {
		return nil, err
	}
	row := w.key(run)
	if w.until != nil {
		row = append(row, report.Number(sim.Time()))
	}
	cells, err := report.WatchCells(sim)
	for _, x := range w.watches {
		v, failure := world.Eval(0, x)
		cells, err = append(cells, report.ValueCell(world, v)), cmp.Or(err, failure)
	}
	return append(row, cells...), err
}

func (w *worker) start(run int) (*terrarium.Sim, error) {
	world := core.Of(w.sim.World())
	values, seed := w.run(run)
	for i, axis := range w.Axes {
		w.params[axis.Name] = values[i]
	}
	for i, p := range world.Params.All {
		world.Params.Set(i, w.params[p.Name])
	}
	world.Seed = seed
	sim, err := w.sim.Restart()
	if err == nil {
		w.sim = sim
	}
	return sim, err
}
