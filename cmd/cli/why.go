package cli

import (
	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/why"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/expr"
)

type whyCommand struct {
	Scene string `arg:"" help:"A scene file or a bundled scene."`
	NPC   string `placeholder:"NAME" help:"The NPC, or a kind for its first. It may be left out if the scene has only one."`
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
	sim, err := y.load(c, y.Scene)
	if err != nil {
		return err
	}
	witness, err := why.Follow(sim, y.NPC, y.Last)
	if err != nil && y.NPC == "" {
		return callError{err}
	}
	if err == nil {
		err = y.run(c, sim, witness)
	}
	if err != nil {
		return err
	}
	account, err := witness.Account()
	switch {
	case err != nil:
		return err
	case y.JSON:
		return c.JSON(account)
	}
	return account.Write(c.Out)
}

// run steps until the time is up, the NPC has died or --until is true.
func (y *whyCommand) run(c *console, sim *terrarium.Sim, witness *why.Witness) (err error) {
	var until *expr.Expr
	if y.Until != "" {
		if until, err = compile.Of(core.Of(sim.World())).Observe(witness.Kind, y.Until, expr.Bool, terrarium.Pos{File: "--until"}); err != nil {
			return err
		}
	}
	last := y.ticks(sim)
	progress := newProgress(c, last, "ticks")
	defer progress.clear()
	for sim.Tick() < last && c.Context.Err() == nil {
		if err := sim.Step(); err != nil || witness.Look() {
			return err
		}
		if until != nil {
			if holds, err := witness.Holds(until); holds || err != nil {
				return err
			}
		}
		progress.show(sim.Tick())
	}
	if progress.clear(); c.Context.Err() != nil {
		c.note("Interrupted after %s.", report.Counted(sim.Tick(), "tick"))
	} else if until != nil {
		c.note("--until had not come true after %s s; --seconds gives it longer.", expr.ShowNumber(sim.Time()))
	}
	return nil
}
