package cli

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"image/png"
	"io"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/output"
	"github.com/terrarium/terrarium/internal/picture"
)

// outputFlags name the files that a run writes.
type outputFlags struct {
	Trace  string  `placeholder:"FILE" help:"Write every event, with its reason, as a line of JSON."`
	CSV    string  `placeholder:"FILE" help:"Write the scene's watches over time."`
	NPCCSV string  `name:"npc-csv" placeholder:"FILE" help:"Write each NPC's position, state and values over time."`
	Every  float64 `placeholder:"S" help:"Seconds between the rows of --csv and --npc-csv; by default one tick."`
	PNG    string  `placeholder:"FILE" help:"Draw the scene as it is at the end."`
	wallsFlag
	GIF    string `placeholder:"FILE" help:"Film the run."`
	Ground string `placeholder:"NAME" help:"The ground value that --png and --gif show; by default the scene's first."`
	Save   string `placeholder:"FILE" help:"Save the run at the end, for resume."`
	Record string `placeholder:"FILE" help:"Record the run and every input, for replay."`
}

// outputs writes those files.
type outputs struct {
	every float64
	shown picture.Options // in the PNG
	guard *output.Guard
	// A file is nil unless it was asked for.
	traceFile, pngFile, gifFile, saveFile, recordFile *output.File

	trace   *report.Trace
	tables  []*table
	rowTick int // of the last rows in tables
	film    *picture.Recording
	closers []func() error
	// recorded is the run whose recording is to be written, once it has ended in any way.
	recorded *terrarium.Sim
	// reachedTick is the last tick that has been written of, and stopTracing ends the listening to its run.
	reachedTick int
	stopTracing func()
}

// table is a CSV file that grows during the run.
type table struct {
	*report.Series
	file   *output.File
	kept   int64 // the bytes of it that were written up to the save
	writer *csv.Writer
}

// claim has the guard pass every file before any is touched. Only --save may replace the save that the run comes from.
func (o *outputs) claim(flags *outputFlags, sim *terrarium.Sim, from *origin) error {
	o.every, o.guard = flags.Every, output.NewGuard(sim.Files()...)
	o.shown = picture.Options{Layers: picture.Usual | flags.layers(), Ground: flags.Ground}
	if _, err := core.Of(sim.World()).Scene.FindGroundValue(flags.Ground); err != nil && flags.Ground != "" {
		return fmt.Errorf("--ground: %w", err)
	}
	if from != nil && (from.sims == nil || !output.SameFile(from.path, flags.Save)) {
		o.guard.Protect(from.path)
	}
	var errs [6]error
	o.traceFile, errs[0] = o.guard.ClaimStream("--trace", flags.Trace)
	errs[1] = cmp.Or(o.claimTable("--csv", flags.CSV, report.WatchSeries(sim)), o.claimTable("--npc-csv", flags.NPCCSV, report.NPCSeries(sim)))
	o.pngFile, errs[2] = o.guard.Claim("--png", flags.PNG)
	o.gifFile, errs[3] = o.guard.Claim("--gif", flags.GIF)
	o.saveFile, errs[4] = o.guard.Claim("--save", flags.Save)
	o.recordFile, errs[5] = o.guard.Claim("--record", flags.Record)
	return cmp.Or(errs[:]...)
}

func (o *outputs) claimTable(flag, path string, series *report.Series) error {
	file, err := o.guard.ClaimStream(flag, path)
	if file != nil {
		o.tables = append(o.tables, &table{Series: series, file: file})
	}
	return err
}

// open starts the files that grow during the run. After a resume they go on from what they had up to the save.
func (o *outputs) open(sim *terrarium.Sim, from *origin) error {
	keptEvents, err := from.kept(o.traceFile, report.TraceUpTo)
	for _, t := range o.tables {
		if err == nil {
			t.kept, err = from.kept(t.file, t.UpTo)
		}
	}
	if err != nil {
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
	o.rowTick = sim.Tick()
	for _, t := range o.tables {
		to, err := o.stream(t.file, t.kept)
		if err != nil {
			return err
		}
		if t.writer = csv.NewWriter(to); t.kept == 0 {
			err = cmp.Or(t.writer.Write(t.Header), t.Rows(sim, t.writer.Write))
		}
		if err != nil {
			return output.Failure(t.file.Path, err)
		}
	}
	return nil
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

// listenTo traces and records a run. The trace leaves out the ticks that the window's timeline plays again.
func (o *outputs) listenTo(sim *terrarium.Sim) error {
	if o.stopTracing != nil {
		o.stopTracing()
	}
	if w := core.Of(sim.World()); o.trace != nil {
		clock := ark.GetResource[state.Clock](w.Ark)
		o.stopTracing = sim.Listen(func(e ecs.Event) {
			if written := min(o.reachedTick, sim.RecordedTicks()); sim.Tick() > written || sim.Tick() == written && !clock.Ticking {
				o.trace.Write(w, e)
			}
		})
	}
	if o.reachedTick = sim.Tick(); o.recordFile == nil || sim.RecordedTicks() >= 0 {
		return nil
	}
	return sim.Record()
}

func (o *outputs) rows(sim *terrarium.Sim) (err error) {
	o.rowTick = sim.Tick()
	for _, t := range o.tables {
		err = cmp.Or(err, output.Failure(t.file.Path, t.Rows(sim, t.writer.Write)))
	}
	return err
}

// record is called after every tick.
func (o *outputs) record(sim *terrarium.Sim) error {
	if o.reachedTick = sim.Tick(); o.film != nil {
		o.film.Frame(core.Of(sim.World()))
	}
	if o.trace != nil && o.trace.Err != nil {
		return output.Failure(o.traceFile.Path, o.trace.Err)
	}
	if sim.Tick()%max(sim.Ticks(o.every), 1) == 0 {
		return o.rows(sim)
	}
	return nil
}

// close ends the files. With the simulation, which is nil if the run failed, it writes those of its end too.
// One that fails does not keep the others from being written.
func (o *outputs) close(sim *terrarium.Sim) error {
	var errs []error
	if sim != nil && o.rowTick != sim.Tick() {
		errs = append(errs, o.rows(sim))
	}
	for _, t := range o.tables {
		if t.writer != nil {
			t.writer.Flush() // an error comes again as the file is closed
		}
	}
	for _, closeFile := range o.closers {
		errs = append(errs, closeFile())
	}
	if o.recorded != nil {
		if o.guard.Protect(o.recorded.Files()...); o.recordFile != nil { // the window may have loaded others
			errs = append(errs, o.recordFile.Replace(o.recorded.SaveRecording))
		}
	}
	if sim == nil {
		return errors.Join(errs...)
	}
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
