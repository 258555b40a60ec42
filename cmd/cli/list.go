package cli

import (
	"errors"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/view"
)

type listCommand struct {
	JSON bool `help:"Print the list as JSON."`
}

func (*listCommand) Help() string { return "Example:\n\n\tterrarium list" }

func (l *listCommand) Run(c *console) error {
	if l.JSON {
		return c.JSON(terrarium.Bundled())
	}
	t := report.NewTable(c.Out)
	for _, scene := range terrarium.Bundled() {
		t.Row(scene.Name, scene.About)
	}
	return t.Flush()
}

type pickCommand struct{}

func (*pickCommand) Run(c *console) error {
	if playPage(c) {
		return nil
	}
	_, err := view.Run(nil, c.windowOptions(nil))
	if !errors.Is(err, view.ErrNoDisplay) {
		return err
	}
	c.note("There is no display for the scene picker. Run one of these with `terrarium run NAME`, or see --help.")
	return (&listCommand{}).Run(c)
}

func (c *console) windowOptions(afterTick func(*terrarium.Sim) (bool, error)) view.Options {
	return view.Options{
		Context: c.Context, AfterTick: afterTick,
		Load:   func(name string) (*terrarium.Sim, error) { return terrarium.Load(name, c.baseOptions()) },
		Resume: func(path string) (*terrarium.Sim, error) { return terrarium.ResumeFile(path, c.baseOptions()) },
	}
}
