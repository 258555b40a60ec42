package terrarium

import (
	"io/fs"

	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/reload"
	"github.com/terrarium/terrarium/internal/save"
	"github.com/terrarium/terrarium/systems"
)

// Files returns the paths of the files that the run was loaded from, in order.
func (s *Sim) Files() []string { return compile.FilesOf(s.world).Paths() }

// FS returns what holds those files, or nil for the disk.
func (s *Sim) FS() fs.FS { return s.options.FS }

// Reload reads the scene's files again, and returns a new Sim that carries this run on under them.
// NPCs keep their position, values and state, matched by name, and params that were set stay so unless
// the edit changes them too. A run that has ended in an error starts afresh.
// The new Sim has no listeners. This one is left as it was, and so can go on if the edit has an error.
func (s *Sim) Reload() (*Sim, error) {
	options := s.options
	options.Seed, options.Set = nil, nil
	if s.world.Seed != compile.SceneOf(s.world).Seed {
		options.Seed = new(s.world.Seed)
	}
	next, err := prepare(source.Of(options.FS), s.File(), options)
	if err != nil {
		return nil, err
	}
	options.Print = nil
	old, err := prepare(source.Recorded(compile.FilesOf(s.world).Files()), s.File(), options)
	if err != nil {
		return nil, err
	}
	for _, written := range old.world.Params {
		if p := next.world.Param(written.Name); p != nil && p.Value == written.Value {
			next.world.SetParam(p, s.world.Param(p.Name).Value)
		}
	}
	if err := compile.Populate(next.world); err != nil {
		return nil, err
	}
	if s.err != nil {
		err = systems.SwitchObstacles(next.world)
	} else if err = save.Restore(old.world, save.Encode(s.world)); err == nil {
		err = reload.Over(old.world, next.world)
	}
	if err != nil {
		return nil, err
	}
	return next, nil
}
