package sweep

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/systems/expr"
)

// Settings is what sets one run apart from the others: a value for each varied param, and the seed.
type Settings struct {
	Names  []string
	Values []float64
	Seed   uint64
}

// Cells returns the CSV cells with which the run's row begins.
func (s Settings) Cells() (cells []string) {
	for _, value := range s.Values {
		cells = append(cells, report.Number(value))
	}
	return append(cells, strconv.FormatUint(s.Seed, 10))
}

// SetFlags returns the flags that give the params these values.
func (s Settings) SetFlags() string {
	flags := make([]string, len(s.Names))
	for i, name := range s.Names {
		flags[i] = "--set " + name + "=" + report.Number(s.Values[i])
	}
	return strings.Join(flags, " ")
}

// Flags returns those with which `terrarium run` repeats the run.
func (s Settings) Flags() string {
	return strings.TrimSpace(s.SetFlags() + " --seed " + strconv.FormatUint(s.Seed, 10))
}

// Pool does many runs of one scene, several at once.
type Pool struct {
	// Scene gives the files, as they were when it was loaded, and the params that are not varied. It is never run.
	Scene *terrarium.Sim
	// Ticks is the length of a run.
	Ticks int
	// Workers is how many runs go at once.
	Workers int

	runners []*Runner
}

// Runner does one run after another. Each restarts the one before, so nothing is read or compiled again.
type Runner struct {
	Sim *terrarium.Sim
	// expressions has those that were compiled for scene.
	scene       *compile.Compiled
	expressions map[Expression]*expr.Expr
}

// Expression is an expression from the command line.
type Expression struct {
	// Flag is where its errors are placed.
	Flag, Source string
	Type         expr.Type
}

// NewRunner returns a runner that is at the start of the scene. It is an error if the scene lacks one of the params.
func (p *Pool) NewRunner(params ...string) (*Runner, error) {
	sim, err := p.Scene.Restart()
	if err != nil {
		return nil, err
	}
	for _, name := range params {
		if err := compile.SetParam(core.Of(sim.World()), name, sim.Params()[name]); err != nil {
			return nil, err
		}
	}
	return &Runner{Sim: sim}, nil
}

// Start puts a new run in r.Sim.
func (r *Runner) Start(s Settings) error {
	world := core.Of(r.Sim.World())
	for i, p := range world.Params.All {
		if at := slices.Index(s.Names, p.Name); at >= 0 {
			world.Params.Set(i, s.Values[at])
		}
	}
	world.Seed = s.Seed
	sim, err := r.Sim.Restart()
	if err == nil {
		r.Sim = sim
	}
	return err
}

// Compile returns an expression compiled for the present run.
func (r *Runner) Compile(e Expression) (*expr.Expr, error) {
	if scene := compile.Of(core.Of(r.Sim.World())); scene != r.scene { // a script that draws random numbers is loaded for each seed
		r.scene, r.expressions = scene, map[Expression]*expr.Expr{}
	}
	if x := r.expressions[e]; x != nil {
		return x, nil
	}
	x, err := lint.Observe(r.scene, nil, e.Source, e.Type, terrarium.Pos{File: e.Flag})
	if err == nil {
		r.expressions[e] = x
	}
	return x, err
}

// RunTo runs until a tick, or until the condition holds, unless that is nil. It stops when ctx is done.
func (r *Runner) RunTo(ctx context.Context, tick int, until *expr.Expr) (err error) {
	for reached := false; err == nil && !reached && r.Sim.Tick() < tick; {
		if err = ctx.Err(); err == nil {
			err = r.Sim.Step()
		}
		if err == nil && until != nil {
			var v expr.Value
			v, err = core.Of(r.Sim.World()).Eval(0, until)
			reached = v.Truthy()
		}
	}
	return err
}

// lookahead is how many runs for each worker may be finished before an earlier, slower one.
const lookahead = 32

// InOrder calls do for each number from first up to end, on the pool's workers, and hands the results to take, in order.
// It stops at the first error, or when ctx is done.
func InOrder[T any](ctx context.Context, p *Pool, first, end int, do func(context.Context, *Runner, int) (T, error), take func(int, T) error) error {
	for len(p.runners) < min(p.Workers, end-first) {
		runner, err := p.NewRunner()
		if err != nil {
			return err
		}
		p.runners = append(p.runners, runner)
	}
	type job struct {
		number int
		result T
		err    error
		done   chan struct{}
	}
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	waiting, inOrder := make(chan *job), make(chan *job, lookahead*p.Workers)
	for _, runner := range p.runners {
		workers.Go(func() {
			for j := range waiting {
				if j.err = ctx.Err(); j.err == nil {
					j.result, j.err = do(ctx, runner, j.number)
				}
				close(j.done)
			}
		})
	}
	workers.Go(func() {
		defer close(waiting)
		defer close(inOrder)
		for number := first; number < end; number++ {
			j := &job{number: number, done: make(chan struct{})}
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
			return j.err
		}
		if err := take(j.number, j.result); err != nil {
			return err
		}
		taken++
	}
	if taken < end {
		return ctx.Err()
	}
	return nil
}
