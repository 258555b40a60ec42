package cli

import (
	"errors"
	"io"
	"os"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/output"
)

type resumeCommand struct {
	File  string `arg:"" name:"save" help:"A file that --save wrote."`
	Scene string `placeholder:"FILE" help:"Go on under this scene and its scripts as they are today, in place of those in the save."`
	loadFlags
	runFlags
}

func (*resumeCommand) Help() string {
	return `--seconds and --ticks count from where the save was made. Example:

	terrarium run ant --headless --seconds 60 --save ant.save
	terrarium resume ant.save --headless --seconds 30
	terrarium resume ant.save --scene scenes/ant.yaml`
}

func (r *resumeCommand) Run(c *console) error {
	options, err := r.options(c)
	if err != nil {
		return err
	}
	options.Performs = []string{} // here no game answers
	sim, err := r.open(c, options)
	if err != nil {
		return err
	}
	from := &origin{path: r.File, sims: []*terrarium.Sim{sim}}
	if (r.CSV != "" || r.NPCCSV != "") && (r.Seed != nil || len(r.Set) > 0 || r.Scene != "") {
		options = c.baseOptions()
		options.Print = nil
		if asSaved, err := terrarium.ResumeFile(r.File, options); err == nil { // its own scripts may no longer load
			from.sims = append(from.sims, asSaved)
		}
	}
	return r.play(c, sim, from)
}

func (r *resumeCommand) open(c *console, options terrarium.Options) (*terrarium.Sim, error) {
	if r.Scene == "" {
		return terrarium.ResumeFile(r.File, options)
	}
	sim, err := terrarium.ResumePatchedFile(r.File, r.Scene, options)
	if err == nil && len(sim.Warnings()) > 0 {
		c.note("%v", sim.Warnings())
	}
	return sim, err
}

// origin is the save that a run comes from.
type origin struct {
	path string
	// sims has the run at the save: with this call's --set and --seed, which may change a watch, and without. It is nil for a recording.
	sims []*terrarium.Sim
}

// kept returns how many bytes of an output were written up to the save, and refuses the file of another run.
// It is 0 if there is no save or no such file.
func (o *origin) kept(file *output.File, upTo func(io.Reader, *terrarium.Sim) (int64, error)) (size int64, err error) {
	if o == nil || file == nil {
		return 0, nil
	}
	info, err := os.Stat(file.Path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return 0, nil
	}
	old, err := os.Open(file.Path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = old.Close() }()
	for _, sim := range o.sims {
		if size, err = upTo(io.NewSectionReader(old, 0, info.Size()), sim); err == nil {
			break
		}
	}
	if other, ok := errors.AsType[*report.OtherRun](err); ok {
		err = terrarium.Pos{File: file.Path, Line: other.Line}.Errorf(
			"this file is not from the run in %s: %s; it is left as it is, so remove it or name another", o.path, other.Why)
	}
	return size, err
}
