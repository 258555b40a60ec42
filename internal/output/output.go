// Package output is the one way in which the commands and the window write files. A [Guard] hands out a [File]
// only for a path at which writing loses nothing that the user would miss. It imports internal/save and problem.
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/save"
)

// Guard knows the files that one command reads and writes.
type Guard struct {
	inputs  []string
	outputs []*File
}

// NewGuard returns a guard for a command that reads these files.
func NewGuard(inputs ...string) *Guard { return &Guard{inputs: inputs} }

// Protect adds files that the command reads.
func (g *Guard) Protect(paths ...string) { g.inputs = append(g.inputs, paths...) }

// Refusal is the error for a path that must not be written.
type Refusal struct{ error }

// File is a path that may be written.
type File struct {
	Path  string
	name  string
	guard *Guard
}

// Claim returns the file at path, for [File.Replace]. It finds now what would go wrong then, so that no long run
// is made in vain. name is what messages call the output, such as "--png". With no path, the file is nil.
func (g *Guard) Claim(name, path string) (*File, error) {
	return g.claim(name, path, trialReplace)
}

// ClaimStream is [Guard.Claim] for [File.Open]. The path may be that of a pipe or a device.
func (g *Guard) ClaimStream(name, path string) (*File, error) {
	return g.claim(name, path, func(path string) error {
		switch info, err := os.Stat(path); {
		case err != nil:
			return trialReplace(path)
		case !info.Mode().IsRegular() && !info.IsDir(): // opening a pipe can wait for ever
			return nil
		}
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return file.Close()
	})
}

func trialReplace(path string) error {
	errTrial := errors.New("only a trial")
	if err := save.Replace(path, func(io.Writer) error { return errTrial }); !errors.Is(err, errTrial) {
		return err
	}
	return nil
}

func (g *Guard) claim(name, path string, trial func(path string) error) (*File, error) {
	if path == "" {
		return nil, nil
	}
	f := &File{path, name, g}
	if err := f.check(); err != nil {
		return nil, err
	}
	for _, other := range g.outputs {
		if SameFile(other.Path, path) {
			return nil, Refusal{fmt.Errorf("%s and %s both name %s; give each a file of its own", other.name, name, path)}
		}
	}
	g.outputs = append(g.outputs, f)
	return f, Failure(path, trial(path))
}

// sourceEndings are those of scenes, scripts and maps. No output is such a file, so one is kept even if this command
// does not read it: it may be a test, another scene's, or what a save was made from in another folder.
var sourceEndings = strings.Fields(".yaml .yml .lua .map .scen .tmx .tmj .tsx .tsj .tx .tj .tiled-project .ldtk .ldtkl")

func (f *File) check() error {
	if slices.ContainsFunc(f.guard.inputs, func(input string) bool { return SameFile(input, f.Path) }) {
		return Refusal{fmt.Errorf("%s %s would overwrite a file that the run is made from; choose another name", f.name, f.Path)}
	}
	if _, err := os.Stat(f.Path); err == nil && slices.Contains(sourceEndings, strings.ToLower(filepath.Ext(RealPath(f.Path)))) {
		return Refusal{fmt.Errorf("%s %s would overwrite a scene, script or map; choose another name", f.name, f.Path)}
	}
	return nil
}

// Replace writes the whole file or, if that fails, leaves what was there.
func (f *File) Replace(write func(io.Writer) error) error {
	if err := f.check(); err != nil { // a reload may have added inputs
		return err
	}
	return Failure(f.Path, save.Replace(f.Path, write))
}

// ReplaceWith is [File.Replace] with the given contents.
func (f *File) ReplaceWith(contents []byte) error {
	return f.Replace(func(to io.Writer) error {
		_, err := to.Write(contents)
		return err
	})
}

// Open opens the file for writing after its first keep bytes, and drops the rest.
func (f *File) Open(keep int64) (io.WriteCloser, error) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if keep == 0 {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	} else if err := os.Truncate(f.Path, keep); err != nil {
		return nil, Failure(f.Path, err)
	}
	file, err := os.OpenFile(f.Path, flags, 0o666)
	if err != nil {
		return nil, Failure(f.Path, err)
	}
	return file, nil
}

// Create writes a file that is not there yet, and makes its folder. It needs no guard, since it replaces nothing.
func Create(path string, contents []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Failure(path, err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_, err = file.Write(contents)
		err = cmp.Or(err, file.Close())
	}
	return Failure(path, err)
}

// Failure words an error in writing the file at path. It returns nil, and a problem in a script, as they are.
func Failure(path string, err error) error {
	if _, inScript := errors.AsType[*problem.Problem](err); err == nil || inScript {
		return err
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok { // its path may be that of a temporary file
		err = cause.Err
	}
	return problem.Pos{File: path}.Errorf("cannot be written: %v", err)
}
