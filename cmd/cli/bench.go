package cli

import (
	"bytes"
	"runtime/pprof"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/output"
)

// maxBenchTicks bounds the list of times that percentiles are taken from.
const maxBenchTicks = 100_000_000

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
	if b.Ticks < 1 || b.Ticks > maxBenchTicks {
		return usageError("--ticks must be from 1 to %d", maxBenchTicks)
	}
	var profile *output.File
	var samples bytes.Buffer
	if b.CPUProfile != "" {
		if err := pprof.StartCPUProfile(&samples); err != nil {
			return err
		}
	}
	result, err := report.Measure(c.Context, func() (*terrarium.Sim, error) {
		sim, err := b.load(c, b.Scene)
		if err == nil {
			profile, err = output.NewGuard(sim.Files()...).Claim("--cpuprofile", b.CPUProfile)
		}
		return sim, err
	}, b.Ticks)
	if b.CPUProfile != "" {
		pprof.StopCPUProfile()
	}
	if err == nil && profile != nil {
		err = profile.ReplaceWith(samples.Bytes())
	}
	switch {
	case err != nil:
		return err
	case b.JSON:
		return c.JSON(result)
	}
	return result.Write(c.Out)
}
