package terrarium

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/reload"
)

// Files returns the paths of the files that the run was loaded from, in order.
func (s *Sim) Files() []string {
	return slices.DeleteFunc(s.compiled.Files.Paths(), func(path string) bool { return path == goSceneFile })
}

// FS returns what holds those files, or nil for the disk.
func (s *Sim) FS() fs.FS { return s.options.FS }

// Reload reads the scene's files again, and returns a new Sim that carries this run on under them.
// NPCs keep their position, values and state, matched by name, and params that were set stay so unless
// the edit changes them too. A run that an error has stopped goes on, and whoever is frozen thaws.
// The new Sim has no listeners. This one is left as it was, and so can go on if the edit has an error.
func (s *Sim) Reload() (*Sim, error) { return s.reloadAs(s.File(), s.compiled.Files.Files()) }

// reloadAs takes a scene of Go values from held.
func (s *Sim) reloadAs(scene string, held map[string][]byte) (*Sim, error) {
	options := s.options
	if options.Seed = nil; s.world.Seed != s.compiled.Scene.Seed {
		options.Seed = new(s.world.Seed)
	}
	edited, err := load(filesOn(options.FS, held), scene, options)
	if err != nil {
		return nil, err
	}
	seed, params, model := *cmp.Or(options.Seed, &edited.compiled.Scene.Seed), map[string]float64{}, edited.compiled.Model
	for i, written := range s.world.Scene.Params {
		if p := model.Param(written.Name); p >= 0 && model.Params[p].Value == written.Value {
			params[written.Name] = s.world.Params.All[i].Value
		}
	}
	old, err := s.silentCopy()
	if err != nil {
		return nil, err
	}
	return edited.newSim(seed, func(w *core.World) error {
		if err := cmp.Or(setParams(w, params), compile.Populate(w)); err != nil {
			return err
		}
		return reload.Over(old.world, w)
	})
}

// silentCopy returns a copy of the run that prints nothing.
func (s *Sim) silentCopy() (*Sim, error) {
	snapshot, err := s.Snapshot()
	if err != nil {
		return nil, err
	}
	snapshot.loaded.options.Print = nil
	return snapshot.Restore()
}
