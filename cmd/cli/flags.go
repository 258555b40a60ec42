package cli

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/picture"
)

// loadFlags are those of every command that loads a scene.
type loadFlags struct {
	Seed    *uint64            `placeholder:"N" help:"Use this seed in place of the scene's."`
	Set     []string           `placeholder:"NAME=VALUE" sep:"none" help:"Override a param. May be repeated."`
	Workers int                `placeholder:"N" help:"Share the work among this many threads; by default one per CPU. It changes no result."`
	OnError terrarium.Recovery `placeholder:"WHAT" help:"What a script error does: stop the run (the default), or freeze, restart or remove its NPC."`
}

func (f *loadFlags) options(c *console) (terrarium.Options, error) {
	options := c.baseOptions()
	options.Seed, options.Workers, options.Set = f.Seed, f.Workers, map[string]float64{}
	if f.Workers < 0 {
		return options, usageError("--workers must be 1 or more")
	}
	if f.OnError != terrarium.Stop {
		options.OnError = c.recoverBy(f.OnError)
	}
	for _, setting := range f.Set {
		name, text, found := strings.Cut(setting, "=")
		if !found {
			return options, usageError("--set %s: write it as --set name=value", setting)
		}
		value, err := parseNumber("--set "+setting, text)
		if err != nil {
			return options, err
		}
		options.Set[strings.TrimSpace(name)] = value
	}
	return options, nil
}

// recoverBy returns a handler of script errors, which tells of the first at each line. Runs that go side by side may share it.
func (c *console) recoverBy(how terrarium.Recovery) func(*terrarium.ScriptError) terrarium.Recovery {
	var told sync.Map
	return func(err *terrarium.ScriptError) terrarium.Recovery {
		if _, again := told.LoadOrStore(err.Pos, true); !again {
			c.note("%v", err)
		}
		return how
	}
}

func parseNumber(flag, text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(n) <= math.MaxFloat64) {
		return 0, usageError("%s: %q is not a number; write one as 2 or 0.5, with a decimal point", flag, text)
	}
	return n, nil
}

// decimal reads a flag's whole number. Left to kong, 010 would be 8.
var decimal kong.MapperFunc = func(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("number")
	if err != nil {
		return err
	}
	text := strings.TrimSpace(token.String())
	if target.CanInt() {
		n, err := strconv.Atoi(text)
		if target.SetInt(int64(n)); err != nil {
			return fmt.Errorf("%q is not a whole number, or is too large; write one as 600", text)
		}
		return nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if target.SetUint(n); err != nil {
		return fmt.Errorf("%q is not a whole number from 0 to %d", text, uint64(math.MaxUint64))
	}
	return nil
}

func (f *loadFlags) load(c *console, scene string) (*terrarium.Sim, error) {
	options, err := f.options(c)
	if err != nil {
		return nil, err
	}
	sim, err := terrarium.Load(scene, options)
	if err == nil && len(sim.Warnings()) > 0 {
		c.note("%v", sim.Warnings())
	}
	return sim, err
}

// wallsFlag belongs to every command that has --png.
type wallsFlag struct {
	Walls bool `help:"With --png, tint all that is blocked, over the map's art."`
}

func (f wallsFlag) layers() picture.Layers {
	if f.Walls {
		return picture.Walls
	}
	return 0
}

// lengthFlags say how long to run.
type lengthFlags struct {
	Seconds *float64 `placeholder:"S" xor:"length" help:"Run this many simulated seconds; by default, headless, the scene's."`
	Ticks   *int     `placeholder:"N" xor:"length" help:"Run this many ticks."`
}

// Validate is called by kong.
func (f *lengthFlags) Validate() error {
	if f.Seconds != nil && !(*f.Seconds >= 0 && *f.Seconds <= math.MaxFloat64) || f.Ticks != nil && *f.Ticks < 0 {
		return usageError("--seconds and --ticks must be 0 or more")
	}
	return nil
}

func (f *lengthFlags) given() bool { return f.Seconds != nil || f.Ticks != nil }

func (f *lengthFlags) ticks(sim *terrarium.Sim) int {
	switch {
	case f.Ticks != nil:
		return *f.Ticks
	case f.Seconds != nil:
		return sim.Ticks(*f.Seconds)
	case sim.RecordedTicks() >= 0:
		return sim.RecordedTicks() - sim.Tick()
	}
	return sim.Ticks(sim.Seconds())
}
