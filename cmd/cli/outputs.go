package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/internal/save"
)

// outputFlags name the files that a run writes.
type outputFlags struct {
	Trace string  `placeholder:"FILE" help:"Write every event, with its reason, as a line of JSON."`
	CSV   string  `placeholder:"FILE" help:"Write the scene's watches over time."`
	Every float64 `placeholder:"S" help:"Seconds between the rows of --csv; by default one tick."`
	PNG   string  `placeholder:"FILE" help:"Draw the scene as it is at the end."`
	GIF   string  `placeholder:"FILE" help:"Film the run."`
	Save  string  `placeholder:"FILE" help:"Save the run at the end, for resume."`
}

// outputs writes those files.
type outputs struct {
	flags   *outputFlags
	trace   *report.Trace
	series  *report.Series
	rowTick int // of the last row in series
	film    *picture.Recording
	closers []func() error
}

// writeError names the file that could not be written, in place of any temporary one.
func writeError(path string, err error) error {
	if _, inScript := errors.AsType[*terrarium.Problem](err); err == nil || inScript {
		return err
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: cannot be written: %w", path, err)
}

// writeFile writes a whole file or, if that fails, leaves what was there.
func writeFile(path string, write func(io.Writer) error) error {
	return writeError(path, save.Replace(path, write))
}

func (o *outputs) create(path string) (io.Writer, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, writeError(path, err)
	}
	buffer := bufio.NewWriter(file)
	o.closers = append(o.closers, func() error { return writeError(path, cmp.Or(buffer.Flush(), file.Close())) })
	return buffer, nil
}

// check finds what would go wrong in writing, so that no file is lost and no long run is made in vain.
// resumed is the save that the run comes from, if any. Only --save may replace that.
func (f *outputFlags) check(sources []string, resumed string) error {
	type output struct{ flag, path string }
	all := []output{{"--trace", f.Trace}, {"--csv", f.CSV}, {"--png", f.PNG}, {"--gif", f.GIF}, {"--save", f.Save}}
	all = slices.DeleteFunc(all, func(o output) bool { return o.path == "" })
	for i, o := range all {
		isIt := func(path string) bool { return sameFile(path, o.path) }
		if slices.ContainsFunc(sources, isIt) || resumed != "" && o.flag != "--save" && isIt(resumed) {
			return usageError("%s %s would overwrite a file that the run is made from; choose another name", o.flag, o.path)
		}
		if j := slices.IndexFunc(all[:i], func(earlier output) bool { return isIt(earlier.path) }); j >= 0 {
			return usageError("%s and %s both name %s; give each a file of its own", all[j].flag, o.flag, o.path)
		}
	}
	errTrial := errors.New("only a trial")
	for _, path := range []string{f.PNG, f.GIF, f.Save} {
		if path == "" {
			continue
		}
		if err := writeFile(path, func(io.Writer) error { return errTrial }); !errors.Is(err, errTrial) {
			return err
		}
	}
	return nil
}

// sameFile reports whether two paths lead to one ordinary file, or would once it is made.
func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	second, err := os.Stat(b)
	return err == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

func (o *outputs) open(flags *outputFlags, sim *terrarium.Sim) error {
	o.flags = flags
	if flags.GIF != "" {
		o.film = picture.NewRecording(core.Of(sim.World()))
	}
	if flags.Trace != "" {
		to, err := o.create(flags.Trace)
		if err != nil {
			return err
		}
		o.trace = report.NewTrace(to)
	}
	if flags.CSV == "" {
		return nil
	}
	to, err := o.create(flags.CSV)
	if err != nil {
		return err
	}
	if o.series, err = report.NewSeries(to, sim); err != nil {
		return err
	}
	return o.row(sim)
}

func (o *outputs) listenTo(sim *terrarium.Sim) {
	if o.trace != nil {
		sim.Listen(func(e ecs.Event) { o.trace.Write(core.Of(sim.World()), e) })
	}
}

func (o *outputs) row(sim *terrarium.Sim) error {
	o.rowTick = sim.Tick()
	return writeError(o.flags.CSV, o.series.Row(sim))
}

// record is called after every tick.
func (o *outputs) record(sim *terrarium.Sim) error {
	if o.film != nil {
		o.film.Frame(core.Of(sim.World()))
	}
	if o.trace != nil && o.trace.Err != nil {
		return writeError(o.flags.Trace, o.trace.Err)
	}
	if o.series != nil && sim.Tick()%max(sim.Ticks(o.flags.Every), 1) == 0 {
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
	if sim != nil && o.flags.Save != "" {
		errs = append(errs, writeFile(o.flags.Save, sim.Save))
	}
	if sim != nil && o.flags.PNG != "" {
		errs = append(errs, writeFile(o.flags.PNG, func(to io.Writer) error { return png.Encode(to, picture.Image(core.Of(sim.World()))) }))
	}
	if sim != nil && o.film != nil {
		errs = append(errs, writeFile(o.flags.GIF, o.film.Encode))
	}
	return errors.Join(errs...)
}
