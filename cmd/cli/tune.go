package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/sweep"
	"github.com/terrarium/terrarium/cmd/internal/tune"
	"github.com/terrarium/terrarium/internal/output"
)

type tuneCommand struct {
	Scene    string   `arg:"" help:"A scene file or a bundled scene."`
	Vary     []string `placeholder:"NAME=RANGE" sep:"none" help:"A param to search: from:to for any number between, from:to:step, or a list as 1,2,5. May be repeated."`
	Want     []string `placeholder:"EXPR" sep:"none" help:"A condition that must hold at the end of every seed's run. May be repeated."`
	Minimize []string `placeholder:"EXPR" sep:"none" help:"Make this number as small as the wants allow."`
	Maximize []string `placeholder:"EXPR" sep:"none" help:"Make this number as large as the wants allow."`
	Seeds    int      `default:"1" placeholder:"N" help:"Run each choice of params with this many seeds, counting up from the scene's or from --seed."`
	Runs     *int     `placeholder:"N" help:"Do at most this many runs in all; by default 100 for each param and seed."`
	lengthFlags
	loadFlags
	JSON bool   `help:"Print the answer as JSON."`
	CSV  string `placeholder:"FILE" help:"Write a row for each run."`
	Plot string `placeholder:"FILE" help:"Draw where the wants hold and which params matter, as .png or .svg."`
}

func (*tuneCommand) Help() string {
	return `After an interruption, the same command goes on where it stopped. Examples:

	terrarium tune ant --vary salary=0:20 --want "count(ant) == 1" --minimize salary --seconds 1800
	terrarium tune ant --vary salary=0:20 --vary pack_size=1:10:1 --want "ant.money > 200" --want "ant.money < 300" --plot ant.png`
}

func (u *tuneCommand) Run(c *console) error {
	plan, err := u.plan()
	if err != nil {
		return err
	}
	t := &tune.Tuning{Plan: plan}
	if t.Pool, err = u.loadPool(c, u.Scene, &u.lengthFlags, plan.AtOnce()); err != nil {
		return err
	}
	guard := output.NewGuard(t.Scene.Files()...)
	table, tableErr := guard.Claim("--csv", u.CSV)
	plot, plotErr := guard.Claim("--plot", u.Plot)
	if err := cmp.Or(t.Check(), tableErr, plotErr); err != nil {
		return err
	}
	if err := u.search(c, t); err != nil {
		return err
	}
	if u.JSON {
		err = c.JSON(t.Answer())
	} else {
		err = t.Summary(c.Out, u.Set)
	}
	if table != nil {
		err = errors.Join(err, table.Replace(t.CSV))
	}
	if plot != nil {
		err = errors.Join(err, plot.Replace(func(to io.Writer) error { return t.Plot(to, u.Plot) }))
	}
	if err == nil && !t.Answer().Met {
		if u.JSON {
			c.note("Nothing met the wants; the params are those that came nearest.")
		}
		return errReported
	}
	return err
}

func (u *tuneCommand) plan() (tune.Plan, error) {
	plan := tune.Plan{Wants: u.Want, Maximize: len(u.Maximize) > 0, Seeds: u.Seeds}
	for _, text := range u.Vary {
		param, err := tune.ParseParam(text)
		if err != nil {
			return plan, usageError("--vary %s: %v", text, err)
		}
		if err := u.checkVaried(param.Name); err != nil {
			return plan, err
		}
		plan.Params = append(plan.Params, param)
	}
	switch scores := append(u.Minimize, u.Maximize...); {
	case len(scores) > 1:
		return plan, usageError("give one --minimize or --maximize; join several numbers with + or -, or turn some into a --want")
	case len(scores) == 1 && strings.TrimSpace(scores[0]) == "":
		return plan, usageError("--minimize and --maximize need an expression")
	case len(scores) == 1:
		plan.Score = scores[0]
	}
	if plan.Runs = min(100*len(plan.Params)*min(u.Seeds, tune.MaxRuns), tune.MaxRuns); u.Runs != nil {
		plan.Runs = *u.Runs
	}
	if err := sweep.CheckPlotName(u.Plot); err != nil && u.Plot != "" {
		return plan, usageError("--plot: %v", err)
	}
	if err := plan.Validate(); err != nil {
		return plan, callError{err}
	}
	return plan, nil
}

// search does the runs that the journal lacks. Without a journal it still does them all.
func (u *tuneCommand) search(c *console, t *tune.Tuning) error {
	journal, journalErr := t.OpenJournal()
	if journalErr == nil && len(journal.Outcomes) > 0 {
		t.Known = journal.Outcomes
		c.note("Going on from the %s of an interrupted search.", report.Counted(len(t.Known), "run"))
	}
	progress := newProgress(c, t.Runs, "runs")
	err := t.Run(c.Context, func(run tune.Run) {
		if journalErr == nil {
			journalErr = journal.Add(run)
		}
		progress.show(len(t.Done))
	})
	progress.clear()
	if journal != nil {
		journal.Close(err == nil)
	}
	if failures := t.Errors(); failures != "" {
		c.note("%s", failures)
	}
	if !errors.Is(err, context.Canceled) {
		return err
	}
	advice := "The same command goes on from there."
	if journalErr != nil {
		advice = "They could not all be kept: " + journalErr.Error()
	}
	c.note("Interrupted after %d of %s. %s", len(t.Done), report.Counted(t.Runs, "run"), advice)
	return errReported
}
