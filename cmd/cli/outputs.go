package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/output"
	"github.com/terrarium/terrarium/internal/picture"
)

// outputFlags name the files that a run writes.
type outputFlags struct {
	Trace string  `placeholder:"FILE" help:"Write every event, with its reason, as a line of JSON."`
	CSV   string  `placeholder:"FILE" help:"Write the scene's watches over time."`
	Every float64 `placeholder:"S" help:"Seconds between the rows of --csv; by default one tick."`
	PNG   string  `placeholder:"FILE" help:"Draw the scene as it is at the end."`
	wallsFlag
	GIF    string `placeholder:"FILE" help:"Film the run."`
	Ground string `placeholder:"NAME" help:"The ground value that --png and --gif show; by default the scene's first."`
	Save   string `placeholder:"FILE" help:"Save the run at the end, for resume."`
}

// outputs writes those files.
type outputs struct {
	every float64
	shown picture.Options // in the PNG
	guard *output.Guard
	// A file is nil unless it was asked for.
	traceFile, csvFile, pngFile, gifFile, saveFile *output.File

	trace   *report.Trace
	series  *report.Series
	rowTick int // of the last row in series
	film    *picture.Recording
	closers []func() error
}

// claim has the guard pass every file before any is touched. Only --save may replace the save that the run comes from.
func (o *outputs) claim(flags *outputFlags, sim *terrarium.Sim, from *origin) error {
	o.every, o.guard = flags.Every, output.NewGuard(sim.Files()...)
	o.shown = picture.Options{Layers: picture.Usual | flags.layers(), Ground: flags.Ground}
	if _, err := core.Of(sim.World()).Scene.FindGroundValue(flags.Ground); err != nil && flags.Ground != "" {
		return fmt.Errorf("--ground: %w", err)
	}
	if from != nil && !output.SameFile(from.path, flags.Save) {
		o.guard.Protect(from.path)
	}
	var errs [5]error
	o.traceFile, errs[0] = o.guard.ClaimStream("--trace", flags.Trace)
	o.csvFile, errs[1] = o.guard.ClaimStream("--csv", flags.CSV)
	o.pngFile, errs[2] = o.guard.Claim("--png", flags.PNG)
	o.gifFile, errs[3] = o.guard.Claim("--gif", flags.GIF)
	o.saveFile, errs[4] = o.guard.Claim("--save", flags.Save)
	return cmp.Or(errs[:]...)
}

// open starts the files that grow during the run. After a resume they go on from what they had up to the save.
func (o *outputs) open(sim *terrarium.Sim, from *origin) error {
	keptEvents, traceErr := from.kept(o.traceFile, report.TraceUpTo)
	keptRows, csvErr := from.kept(o.csvFile, report.SeriesUpTo)
	if err := cmp.Or(traceErr, csvErr); err != nil {
		return err
	}
	if o.gifFile != nil {
		o.film = picture.NewRecording(core.Of(sim.World()), o.shown.Ground)
	}
	if o.traceFile != nil {
		to, err := o.stream(o.traceFile, keptEvents)
		if err != nil {
			return err
		}
		o.trace = report.NewTrace(to)
	}
	if o.csvFile == nil {
		return nil
	}
	to, err := o.stream(o.csvFile, keptRows)
	if err != nil {
		return err
	}
	if o.series, o.rowTick = report.NewSeries(to), sim.Tick(); keptRows > 0 {
		return nil
	}
	return cmp.Or(o.series.Header(sim), o.row(sim))
}

func (o *outputs) stream(file *output.File, keep int64) (io.Writer, error) {
	to, err := file.Open(keep)
	if err != nil {
		return nil, err
	}
	buffer := bufio.NewWriter(to)
	o.closers = append(o.closers, func() error { return output.Failure(file.Path, cmp.Or(buffer.Flush(), to.Close())) })
	return buffer, nil
}

func (o *outputs) listenTo(sim *terrarium.Sim) {
	if o.trace != nil {
		sim.Listen(func(e ecs.Event) { o.trace.Write(core.Of(sim.World()), e) })
	}
}

func (o *outputs) row(sim *terrarium.Sim) error {
	o.rowTick = sim.Tick()
	return output.Failure(o.csvFile.Path, o.series.Row(sim))
}

// record is called after every tick.
func (o *outputs) record(sim *terrarium.Sim) error {
	if o.film != nil {
		o.film.Frame(core.Of(sim.World()))
	}
	if o.trace != nil && o.trace.Err != nil {
		return output.Failure(o.traceFile.Path, o.trace.Err)
	}
	if o.series != nil && sim.Tick()%max(sim.Ticks(o.every), 1) == 0 {
		return o.row(sim)
	}
	return nil
}

// close ends the files. With the simulation, which is nil if the run failed, it writes those of its end too.
// One that fails does not keep the others from being written.
func (o *outputs) close(sim *terrarium.Sim) error {
	var errs []error
	if sim != nil && o.series != nil && o.rowTick != sim.Tick() {
		errs = append(errs, o.row(sim))
	}
	if o.series != nil {
		o.series.Flush()
	}
	for _, closeFile := range o.closers {
		errs = append(errs, closeFile())
	}
	if sim == nil {
		return errors.Join(errs...)
	}
	o.guard.Protect(sim.Files()...) // the window may have loaded others
	if o.saveFile != nil {
		errs = append(errs, o.saveFile.Replace(sim.Save))
	}
	if o.pngFile != nil {
		errs = append(errs, o.pngFile.Replace(func(to io.Writer) error { return png.Encode(to, picture.Image(core.Of(sim.World()), o.shown)) }))
	}
	if o.gifFile != nil {
		errs = append(errs, o.gifFile.Replace(o.film.Encode))
	}
	return errors.Join(errs...)
}
