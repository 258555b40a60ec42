package terrarium

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/save"
)

// Snapshot is a run as it was between two ticks, kept in memory. It never changes.
type Snapshot struct {
	file    save.File
	options Options
}

// Snapshot copies the run's state. A run that has ended in an error has none.
func (s *Sim) Snapshot() (*Snapshot, error) {
	if s.err != nil {
		return nil, errors.New("a run that has ended in an error cannot be saved")
	}
	file := save.File{
		Scene: s.File(), Sources: compile.FilesOf(s.world).Files(), Seed: compile.HostOf(s.world).Seed, State: save.Encode(s.world),
	}
	for _, extension := range s.options.Extensions {
		file.Extensions = append(file.Extensions, extension.Name)
	}
	return &Snapshot{file, s.options}, nil
}

// Size returns the bytes of state that the snapshot holds. It shares the scene's files with its Sim.
func (s *Snapshot) Size() int { return len(s.file.State) }

// Restore returns a new Sim that goes on from the snapshot. It has no listeners.
func (s *Snapshot) Restore() (*Sim, error) {
	options := s.options
	options.Seed, options.Set = &s.file.Seed, nil // the state has the params
	sim, err := prepare(source.Recorded(s.file.Sources), s.file.Scene, options)
	if err != nil {
		return nil, err
	}
	sim.options.Set = s.options.Set
	if err := save.Restore(sim.world, s.file.State); err != nil {
		return nil, err
	}
	return sim, nil
}

// Save writes the run, with its scene and scripts, for [Resume].
func (s *Sim) Save(to io.Writer) error {
	snapshot, err := s.Snapshot()
	if err != nil {
		return err
	}
	return save.Write(to, &snapshot.file)
}

// SaveFile is [Sim.Save] to a file. However it fails, a file that was at path stays whole.
func (s *Sim) SaveFile(path string) error { return save.Replace(path, s.Save) }

// Resume goes on from what [Sim.Save] wrote, as if the run had never stopped. It reads no other file.
// The options' Seed and Set take effect from the next tick.
func Resume(from io.Reader, options Options) (*Sim, error) {
	file, err := save.Read(from)
	if err != nil {
		return nil, err
	}
	for _, name := range file.Extensions {
		if !slices.ContainsFunc(options.Extensions, func(e Extension) bool { return e.Name == name }) {
			return nil, fmt.Errorf("this save was made with the extension %q; open it with the program that has it", name)
		}
	}
	sim, err := (&Snapshot{*file, options}).Restore()
	if err != nil {
		return nil, err
	}
	if options.Seed != nil {
		sim.world.Seed = *options.Seed
	}
	for _, name := range slices.Sorted(maps.Keys(options.Set)) {
		if err := compile.SetParam(sim.world, name, options.Set[name]); err != nil {
			return nil, err
		}
	}
	return sim, nil
}

// ResumeFile is [Resume] from a file, which its errors name.
func ResumeFile(path string, options Options) (*Sim, error) {
	file, err := os.Open(path)
	var sim *Sim
	if err == nil {
		defer func() { _ = file.Close() }()
		sim, err = Resume(file, options)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, Pos{File: path}.Errorf("cannot be read: %v", cause.Err)
	}
	var problems Problems
	problems.Add(Pos{File: path}, err)
	return sim, problems.Err()
}
