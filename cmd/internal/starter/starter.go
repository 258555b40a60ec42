// Package starter makes the files of a new project: a first scene or a copy of a bundled one, and what editors need.
// It imports stubs, the root package and those below them.
package starter

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/scenario"
	"github.com/terrarium/terrarium/cmd/internal/stubs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/output"
)

//go:embed project all:editor
var templates embed.FS

// Files is the contents of files, by their paths within a project.
type Files map[string][]byte

// read returns all that is in a folder of embedded files, which cannot fail to be read.
func read(from fs.FS, folder string) Files {
	files := Files{}
	_ = fs.WalkDir(from, folder, func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[strings.TrimPrefix(name, folder+"/")], _ = fs.ReadFile(from, name)
		}
		return nil
	})
	return files
}

// Project returns a first scene with its NPC and tests, and the scene's path.
func Project() (files Files, scene string) { return read(templates, "project"), "scene.yaml" }

// Editor returns the set-up for editors, which knows of the added words too.
func Editor(added compile.Vocabulary) Files {
	files := read(templates, "editor")
	files[".terrarium/terrarium.lua"] = []byte(stubs.Lua(added))
	files[".terrarium/scene.schema.json"], _ = fs.ReadFile(terrarium.BundledFiles(), "docs/scene.schema.json")
	return files
}

var namedScene = regexp.MustCompile(`scenes/[\w-]+\.yaml`)

// Copy returns a bundled scene with all that it needs and the tests that name it, and the scene's path.
func Copy(name string) (files Files, scene string, err error) {
	bundle := read(terrarium.BundledFiles(), ".")
	if scene = "scenes/" + name + ".yaml"; bundle[scene] == nil {
		var names []string
		for _, info := range terrarium.Bundled() {
			names = append(names, info.Name)
		}
		return nil, "", fmt.Errorf("there is no bundled scene %q%s (`terrarium list` shows them)", name, problem.Suggest(name, names))
	}
	files, scenes := Files{}, []string{scene}
	for path, text := range bundle {
		if named := namedScene.FindAllString(string(text), -1); strings.HasSuffix(path, scenario.Suffix) && slices.Contains(named, scene) {
			files[path], scenes = text, append(scenes, named...)
		}
	}
	for _, needed := range slices.Compact(slices.Sorted(slices.Values(scenes))) {
		set := source.FS(terrarium.BundledFiles())
		if _, problems := compile.Load(set, needed, compile.Options{}); problems.Err() != nil {
			return nil, "", problems.Err()
		}
		maps.Copy(files, set.Files())
	}
	return files, scene, nil
}

// Paths returns the files' paths in order.
func (f Files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

// Present returns the paths of those that a folder has already.
func (f Files) Present(folder string) []string {
	return slices.DeleteFunc(f.Paths(), func(path string) bool {
		_, err := os.Lstat(filepath.Join(folder, path))
		return err != nil
	})
}

// Write writes the files into a folder, which it makes if need be. It never replaces a file.
func (f Files) Write(folder string) error {
	for _, name := range f.Paths() {
		if err := output.Create(filepath.Join(folder, name), f[name]); err != nil {
			return err
		}
	}
	return nil
}
