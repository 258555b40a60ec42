package cli

import (
	"io"
	"runtime/pprof"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
)

// mostBenchTicks bounds the list of times that percentiles are taken from.
const mostBenchTicks = 100_000_000

type benchCommand struct {
	Scene string `arg:"" help:"A scene file or a bundled scene."`
	Ticks int    `default:"600" placeholder:"N" help:"Time this many ticks; 600 by default."`
	loadFlags
	JSON       bool   `help:"Print the figures as JSON."`
	CPUProfile string `name:"cpuprofile" placeholder:"FILE" help:"Write a profile for go tool pprof."`
}

func (*benchCommand) Help() string {
	return "Example:\n\n\tterrarium bench flock --ticks 1000 --workers 1"
}

func (b *benchCommand) Run(c *console) error {
	if b.Ticks < 1 || b.Ticks > mostBenchTicks {
		return usageError("--ticks must be from 1 to %d", mostBenchTicks)
	}
	if b.CPUProfile == "" {
		return b.measure(c)
	}
	return writeFile(b.CPUProfile, func(to io.Writer) error {
		if err := pprof.StartCPUProfile(to); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		return b.measure(c)
	})
}

func (b *benchCommand) measure(c *console) error {
	result, err := report.Measure(c.Context, func() (*terrarium.Sim, error) { return b.load(c, b.Scene) }, b.Ticks)
	switch {
	case err != nil:
		return err
	case b.JSON:
		return c.JSON(result)
	}
	return result.Write(c.Out)
}
