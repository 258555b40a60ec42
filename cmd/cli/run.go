package cli

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/save"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view"
)

type runCommand struct {
	Scene string `arg:"" help:"A scene file, a map file or a bundled scene."`
	loadFlags
	runFlags
}

func (*runCommand) Help() string {
	return `Examples:

	terrarium run ant
	terrarium run ant --headless --set salary=0 --until "count(ant) == 0"`
}

func (r *runCommand) Run(c *console) error {
	sim, err := r.load(c, r.Scene)
	if err != nil && save.IsAt(r.Scene) {
		return terrarium.Pos{File: r.Scene}.Errorf("this is a save, not a scene; go on from it with terrarium resume, or if it is a recording, terrarium replay")
	} else if err != nil {
		return err
	}
	return r.play(c, sim, nil)
}

// runFlags are those of run, resume and replay.
type runFlags struct {
	Headless bool `help:"Run flat out without a window, and print a summary."`
	lengthFlags
	Until string `placeholder:"EXPR" help:"Stop early, as soon as this expression is true."`
	JSON  bool   `help:"Print the summary as JSON."`
	outputFlags
}

// run is one use of run, resume or replay.
type run struct {
	*runFlags
	outputs
	sim       *terrarium.Sim
	dithering *report.Dithering
	stalls    *report.Stalls
	stuck     *report.Stuck
	until     *expr.Expr
	reached   bool // whether until has come true
	lastTick  int
}

// play runs a simulation in the window or headless, and writes all that was asked for. After an error, that is the
// trace, the CSV and the recording up to there. from is nil unless sim comes from a save.
func (f *runFlags) play(c *console, sim *terrarium.Sim, from *origin) (err error) {
	r := &run{runFlags: f, lastTick: sim.Tick() + min(f.ticks(sim), math.MaxInt32-sim.Tick())}
	if err := cmp.Or(r.claim(&f.outputFlags, sim, from), r.compileUntil(sim)); err != nil {
		return err
	}
	if f.CSV != "" && len(core.Of(sim.World()).Scene.Watches) == 0 {
		c.note("This scene has no `watch`, so %s gets only ticks and times.", f.CSV)
	}
	if err := r.open(sim, from); err != nil {
		return errors.Join(err, r.close(nil))
	}
	if err := r.follow(sim); err != nil {
		return errors.Join(err, r.close(nil))
	}
	headless := f.Headless
	if !headless {
		err = r.inWindow(c)
		if headless = errors.Is(err, view.ErrNoDisplay); headless {
			c.note("There is no display, so this runs headless.")
		}
	}
	if headless {
		err = r.flatOut(c)
	}
	r.recorded = r.sim
	interrupted := c.Context.Err() != nil && !r.reached && (r.sim.Tick() < r.lastTick || !headless && !r.given())
	if interrupted && err == nil {
		c.note("Interrupted after %s.", report.Counted(r.sim.Tick(), "tick"))
	}
	if warnings := slices.Concat(r.dithering.Warnings(), r.stalls.Warnings(), r.stuck.Warnings()); len(warnings) > 0 {
		c.note("%v", warnings)
	}
	if err != nil {
		var problems terrarium.Problems // a file that cannot be written fails both in the run and at its end
		problems.Add(terrarium.Pos{}, err)
		problems.Add(terrarium.Pos{}, r.close(nil))
		return problems.Err()
	}
	if err := r.close(r.sim); err != nil {
		return err
	}
	if f.JSON {
		return report.JSON(c.Out, r.sim, interrupted)
	}
	return report.Summary(c.Out, r.sim)
}

// follow turns to a simulation: the first, or one that the window has restarted, reloaded or rewound.
func (r *run) follow(sim *terrarium.Sim) error {
	r.sim, r.dithering, r.stalls, r.stuck = sim, report.WatchForDithering(sim), report.WatchForStalls(sim), report.WatchForStuck(sim)
	return r.listenTo(sim)
}

func (r *run) compileUntil(sim *terrarium.Sim) (err error) {
	if r.Until != "" {
		r.until, err = lint.Observe(compile.Of(core.Of(sim.World())), nil, r.Until, expr.Bool, terrarium.Pos{File: "--until"})
	}
	return err
}

// afterTick reports whether --until has come true.
func (r *run) afterTick(sim *terrarium.Sim) (bool, error) {
	if sim != r.sim || sim.Tick() <= r.reachedTick {
		if err := cmp.Or(r.follow(sim), r.compileUntil(sim)); err != nil {
			return false, err
		}
	}
	r.dithering.Look()
	r.stalls.Look()
	r.stuck.Look()
	if err := r.record(sim); err != nil || r.until == nil {
		return false, err
	}
	v, err := core.Of(sim.World()).Eval(0, r.until)
	r.reached = v.Truthy()
	return r.reached, err
}

func (r *run) inWindow(c *console) error {
	last, err := view.Run(r.sim, c.windowOptions(func(sim *terrarium.Sim) (bool, error) {
		reached, err := r.afterTick(sim)
		return reached || r.given() && sim.Tick() >= r.lastTick, err
	}))
	r.sim = cmp.Or(last, r.sim)
	return err
}

func (r *run) flatOut(c *console) (err error) {
	sim, first := r.sim, r.sim.Tick()
	progress := newProgress(c, r.lastTick-first, "ticks")
	for sim.Tick() < r.lastTick && !r.reached && err == nil && c.Context.Err() == nil {
		if err = sim.Step(); err == nil {
			_, err = r.afterTick(sim)
		}
		progress.show(sim.Tick() - first)
	}
	progress.clear()
	if err == nil && r.until != nil && !r.reached && sim.Tick() >= r.lastTick {
		c.note("--until had not come true after %s s; --seconds gives it longer.", expr.ShowNumber(sim.Time()))
	}
	return err
}
