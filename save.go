package terrarium

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/save"
)

// Save writes the run, with its scene and scripts, for [Resume].
func (s *Sim) Save(to io.Writer) error {
	state, err := s.encode()
	if err != nil {
		return err
	}
	return save.Write(to, s.fileOf(state))
}

func (s *Sim) encode() ([]byte, error) {
	if err := s.world.CheckIdle(); err != nil {
		return nil, err
	}
	return save.Encode(s.world)
}

// fileOf returns a save of a state of this run.
func (s *Sim) fileOf(state []byte) *save.File {
	file := &save.File{Version: save.Version, Scene: s.File(), Sources: s.compiled.Files.Files(), Seed: s.compiled.Host.Seed, State: state}
	for _, extension := range s.options.Extensions {
		file.Extensions = append(file.Extensions, extension.Name)
	}
	return file
}

// SaveFile is [Sim.Save] to a file. However it fails, a file that was at path stays whole.
func (s *Sim) SaveFile(path string) error { return save.Replace(path, s.Save) }

// Resume goes on from what [Sim.Save] wrote, as if the run had never stopped. It reads no other file,
// and no byte of from after the save.
// The options' Seed and Set take effect from the next tick.
func Resume(from io.Reader, options Options) (*Sim, error) {
	file, err := save.Read(from)
	if err != nil {
		return nil, err
	}
	return resume(file, options)
}

func resume(file *save.File, options Options) (*Sim, error) {
	for _, name := range file.Extensions {
		if !slices.ContainsFunc(options.Extensions, func(e Extension) bool { return e.Name == name }) {
			return nil, fmt.Errorf("this save was made with the extension %q; open it with the program that has it, such as one that passes it to cli.Main", name)
		}
	}
	saved := options
	saved.Seed = &file.Seed
	loaded, err := load(sourcesOf(file), file.Scene, saved)
	if err != nil {
		return nil, err
	}
	return loaded.newSim(0, func(w *core.World) error {
		if err := save.Restore(w, file.State, file.Version); err != nil {
			return err
		}
		w.Seed = *cmp.Or(options.Seed, &w.Seed)
		return setParams(w, options.Set)
	})
}

func sourcesOf(file *save.File) *source.Set {
	if file.Version == 1 {
		scene.MarkFormat1(file.Sources)
	}
	return source.Recorded(file.Sources)
}

// ResumeFile is [Resume] from a file, which its errors name.
func ResumeFile(path string, options Options) (*Sim, error) { return openFile(path, options, Resume) }

func openFile(path string, options Options, open func(io.Reader, Options) (*Sim, error)) (*Sim, error) {
	file, err := os.Open(path)
	var sim *Sim
	if err == nil {
		defer func() { _ = file.Close() }()
		sim, err = open(file, options)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, Pos{File: path}.Errorf("cannot be read: %v", cause.Err)
	}
	var problems Problems
	problems.Add(Pos{File: path}, err)
	return sim, problems.Err()
}
