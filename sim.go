package terrarium

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/save"
	"github.com/terrarium/terrarium/internal/snapshot"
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
	// Performs lists the names of `perform` that the game answers; see [Sim.AppendRequests]. An action with another name is
	// done after its `takes`. If it is nil, a run that is resumed or replayed keeps the list that it had.
	Performs []string
	// Track keeps the events of each tick for [Sim.AppendEvents], and positions for [Body.Previous]. It changes no result.
	Track bool
	// OnError chooses what becomes of an NPC or a thing whose script has failed. It is called at the end of [Sim.Step], for each
	// error in turn, and must not change the Sim. If it is nil, the choice is [Stop]. A recording keeps the choices.
	OnError func(err *ScriptError) Recovery
}

// Sim is a running scene.
type Sim struct {
	world *core.World
	loaded
	recording *recording // nil unless it is being recorded or replayed
	listeners []*listener
	frame     frame
	stoppedBy *Problem         // the last script error that OnError was asked about
	copier    *snapshot.Copier // nil until it is first needed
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

func start(files *source.Set, scene string, options Options) (*Sim, error) {
	loaded, err := load(files, scene, options)
	if err != nil {
		return nil, err
	}
	return loaded.start(*cmp.Or(options.Seed, &loaded.compiled.Scene.Seed), options.Set)
}

// Restart returns a new run of the same files, as they were when first read, with the params as they are now.
// It compiles nothing, unless a script calls math.random during load and the seed is no longer the one that it had then.
func (s *Sim) Restart() (*Sim, error) {
	loaded, host := s.loaded, s.compiled.Host
	if host.Seeded && host.Seed != s.world.Seed {
		options := s.options
		options.Seed = new(s.world.Seed)
		var err error
		if loaded, err = load(source.Recorded(s.compiled.Files.Files()), s.File(), options); err != nil {
			return nil, err
		}
	}
	return loaded.start(s.world.Seed, s.Params())
}

// File returns the path of the scene's file.
func (s *Sim) File() string { return s.compiled.Scene.File }

// Seconds returns the length that the scene gives for a headless run.
func (s *Sim) Seconds() float64 { return s.compiled.Scene.Seconds }

// Warnings returns what loading found odd, but not wrong.
func (s *Sim) Warnings() Problems { return slices.Clone(s.warnings) }

// World returns the simulation's state.
func (s *Sim) World() *ecs.World { return s.world.World }

// Tick returns how many ticks have been run.
func (s *Sim) Tick() int { return int(s.world.Tick) }

// Time returns the simulated seconds since the start.
func (s *Sim) Time() float64 { return s.world.Time() }

// Step runs one tick. An error stops the run, and every later Step returns it again. The run can still be saved or rewound.
//
// An error in the turn of an NPC or a thing is a [*ScriptError], unless [Options].OnError has dealt with it; all others finish
// the tick. Any other error, such as a limit of the whole scene, cuts the tick short. So do very many script errors, without an OnError.
func (s *Sim) Step() error {
	if err := s.world.CheckNotTicking(); err != nil {
		return err
	}
	if err := cmp.Or(s.makeDueInputs(), s.handleErrors()); err != nil {
		return err
	}
	s.recordWrites()
	s.world.Patient = s.options.OnError != nil || s.RecordedTicks() > s.Tick()
	err := s.tick()
	if s.recording != nil {
		err = s.recordTick(err)
	}
	if err != nil {
		return err
	}
	return s.handleErrors()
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
	if math.IsNaN(seconds) {
		return errors.New("the seconds to run for are NaN (not a number)")
	}
	for range s.Ticks(seconds) {
		if err := s.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Hash returns a fingerprint of all that can affect the future. It is the same on every machine.
func (s *Sim) Hash() string { return save.Hash(s.world) }
