package cli

import (
	"math"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/why"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/save"
	"github.com/terrarium/terrarium/systems/expr"
)

type whyCommand struct {
	Scene string `arg:"" help:"A scene file, a bundled scene or a recording."`
	NPC   string `placeholder:"NAME" help:"The NPC or thing, or a kind for its first. It may be left out if the scene has only one."`
	lengthFlags
	Until string `placeholder:"EXPR" help:"Stop early, as soon as this expression is true. It may use the NPC's own names."`
	Last  int    `default:"6" placeholder:"N" help:"List this many of its last decisions; 6 by default."`
	loadFlags
	JSON bool `help:"Print the answer as JSON."`
}

func (*whyCommand) Help() string {
	return `Examples:

	terrarium why ant --npc ant-1 --seconds 62
	terrarium why ant --set salary=0 --until "food < 5"`
}

func (y *whyCommand) Run(c *console) error {
	if y.Last < 0 {
		return usageError("--last must be 0 or more")
	}
	sim, err := y.open(c)
	if err != nil {
		return err
	}
	witness, err := why.Follow(sim, y.NPC, y.Last)
	if err != nil && y.NPC == "" {
		return callError{err}
	}
	interrupted := false
	if err == nil {
		interrupted, err = y.run(c, sim, witness)
	}
	if err != nil {
		return err
	}
	account, err := witness.Account()
	if err != nil {
		return err
	}
	if account.Interrupted = interrupted; y.JSON {
		return c.JSON(account)
	}
	return account.Write(c.Out)
}

func (y *whyCommand) open(c *console) (*terrarium.Sim, error) {
	if !save.IsAt(y.Scene) {
		return y.load(c, y.Scene)
	}
	options, err := y.options(c)
	if err != nil {
		return nil, err
	}
	return terrarium.ReplayFile(y.Scene, options)
}

// run steps until the time is up, the NPC has died or --until is true, or else until a signal comes.
func (y *whyCommand) run(c *console, sim *terrarium.Sim, witness *why.Witness) (interrupted bool, err error) {
	var until *expr.Expr
	if y.Until != "" {
		if until, err = lint.Observe(compile.Of(core.Of(sim.World())), witness.Kind, y.Until, expr.Bool, terrarium.Pos{File: "--until"}); err != nil {
			return false, err
		}
	}
	last := sim.Tick() + min(y.ticks(sim), math.MaxInt32-sim.Tick())
	progress := newProgress(c, last, "ticks")
	defer progress.clear()
	for sim.Tick() < last && c.Context.Err() == nil {
		if err := sim.Step(); err != nil || witness.Look() {
			return false, err
		}
		if until != nil {
			if holds, err := witness.Holds(until); holds || err != nil {
				return false, err
			}
		}
		progress.show(sim.Tick())
	}
	progress.clear()
	if interrupted = sim.Tick() < last; interrupted {
		c.note("Interrupted after %s.", report.Counted(sim.Tick(), "tick"))
	} else if until != nil {
		c.note("--until had not come true after %s s; --seconds gives it longer.", expr.ShowNumber(sim.Time()))
	}
	return interrupted, nil
}
