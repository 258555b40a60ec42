package terrarium

import (
	"cmp"
	"io/fs"
	"math"
	"runtime"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/internal/save"
	"github.com/terrarium/terrarium/systems"
)

type (
	// Pos is a line of a file.
	Pos = problem.Pos
	// Problem is something wrong in a file. As an error it reads "file:line: what is wrong".
	Problem = problem.Problem
	// Problems is the error of a scene that does not load: all that is wrong with it.
	Problems = problem.List
	// Extension is what a Go program adds to the engine: words for scripts, components, resources and systems.
	Extension = ecs.Extension
)

// Options changes how a scene loads. The zero value is ready for use.
type Options struct {
	// FS holds the scene and all that it names. If it is nil, see [Locate].
	FS fs.FS
	// Seed, if not nil, overrides the scene's.
	Seed *uint64
	// Set overrides params.
	Set map[string]float64
	// Workers is how many goroutines share a large scene; 0 means one per CPU. It changes no result.
	Workers int
	// Print receives what scripts print. If it is nil, that is dropped.
	Print func(at Pos, text string)
	// Extensions are added to the engine.
	Extensions []Extension
}

// Sim is a running scene.
type Sim struct {
	world    *ecs.World
	schedule *ecs.Schedule
	options  Options
	warnings Problems
	// err, once set, ends the run: the world stands in the middle of a tick.
	err       error
	inputs    []Input
	listeners []*listener
}

// Load loads a scene file, a bare map, or a bundled scene by its name.
func Load(scene string, options Options) (*Sim, error) {
	if options.FS == nil {
		var err error
		if options.FS, scene, err = Locate(scene); err != nil {
			return nil, err
		}
	}
	return start(source.Of(options.FS), scene, options)
}

func start(files *source.Set, path string, options Options) (*Sim, error) {
	s, err := prepare(files, path, options)
	if err != nil {
		return nil, err
	}
	if err := compile.Populate(s.world); err != nil {
		return nil, err
	}
	if err := systems.SwitchObstacles(s.world); err != nil {
		return nil, err
	}
	return s, nil
}

// prepare returns a simulation that has no NPCs yet.
func prepare(files *source.Set, path string, options Options) (sim *Sim, err error) {
	defer func() {
		if failure := recover(); failure != nil { // an extension's Build or New, most likely
			sim, err = nil, Pos{File: path}.Errorf("a fault in Go code, not in a script: %v", failure)
		}
	}()
	added, err := compile.VocabularyOf(options.Extensions)
	if err != nil {
		return nil, err
	}
	w, problems := compile.Prepare(files, path, compile.Options{Seed: options.Seed, Set: options.Set, Print: options.Print, Added: added})
	if err := problems.Err(); err != nil {
		return nil, err
	}
	w.CountStored()
	w.SetWorkers(min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), script.MostWorkers))
	schedule := systems.Schedule(w)
	extend.Schedule(w, schedule, options.Extensions)
	return &Sim{world: w, schedule: schedule, options: options, warnings: problems}, nil
}

// Restart returns a new run of the same files, as they were when first read, with the params as they are now.
func (s *Sim) Restart() (*Sim, error) {
	options := s.options
	options.Seed, options.Set = new(s.world.Seed), s.Params()
	return start(source.Recorded(compile.FilesOf(s.world).Files()), s.File(), options)
}

// File returns the path of the scene's file.
func (s *Sim) File() string { return compile.SceneOf(s.world).File }

// Seconds returns the length that the scene gives for a headless run.
func (s *Sim) Seconds() float64 { return compile.SceneOf(s.world).Seconds }

// Warnings returns what loading found odd, but not wrong.
func (s *Sim) Warnings() Problems { return slices.Clone(s.warnings) }

// World returns the simulation's state. After writing to it, call its Touch.
func (s *Sim) World() *ecs.World { return s.world }

// Schedule returns the systems that make up a tick.
func (s *Sim) Schedule() *ecs.Schedule { return s.schedule }

// Tick returns how many ticks have been run.
func (s *Sim) Tick() int { return int(s.world.Tick) }

// Time returns the simulated seconds since the start.
func (s *Sim) Time() float64 { return s.world.Time() }

// Step runs one tick. An error ends the run: every later Step returns it again.
func (s *Sim) Step() error {
	if s.err == nil && s.world.Tick == 0 && s.world.Listen != nil {
		s.err = s.tellOfCast()
	}
	if s.err == nil {
		s.err = s.schedule.Tick(s.world)
	}
	return s.err
}

// Ticks returns how many ticks it takes for that many seconds to pass.
func (s *Sim) Ticks(seconds float64) int {
	ticks := math.Ceil(float64(seconds*s.world.Rate) - 1e-6)
	if !(ticks > 0) {
		return 0
	}
	return int(min(ticks, math.MaxInt32))
}

// Run steps for that many simulated seconds, or until an error.
func (s *Sim) Run(seconds float64) error {
	for range s.Ticks(seconds) {
		if err := s.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Hash returns a fingerprint of all that can affect the future. It is the same on every machine.
func (s *Sim) Hash() string { return save.Hash(s.world) }
