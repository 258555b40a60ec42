package cli

import "github.com/terrarium/terrarium"

type replayCommand struct {
	File string `arg:"" name:"recording" help:"A file that --record or a game wrote."`
	loadFlags
	runFlags
}

func (*replayCommand) Help() string {
	return `It lasts as long as the recording, or --seconds or --ticks from its start. Examples:

	terrarium run ant --record ant.rec
	terrarium replay ant.rec
	terrarium why ant.rec --seconds 12`
}

func (r *replayCommand) Run(c *console) error {
	options, err := r.options(c)
	if err != nil {
		return err
	}
	sim, err := terrarium.ReplayFile(r.File, options)
	if err != nil {
		return err
	}
	return r.play(c, sim, &origin{path: r.File})
}
