package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
)

// Archive is the scenes of a page.
type Archive struct {
	// Files has the paths of the user's files that it holds, in order.
	Files []string
	data  []byte // a zip archive, with paths that tell nothing of this machine
}

// Pack gathers the files that the scenes load. It refuses one that lies outside its scene's project, unless it
// is among allowed or in a folder that is. With no scenes it takes the bundled ones.
func Pack(scenes, allowed []string, options terrarium.Options) (*Archive, error) {
	var index []entry
	if len(scenes) == 0 {
		for _, info := range terrarium.Bundled() {
			index = append(index, entry{SceneInfo: info})
		}
	}
	files := map[string][]byte{} // by absolute path
	var paths []string
	for _, scene := range scenes {
		sim, err := terrarium.Load(scene, options)
		if err != nil {
			return nil, err
		}
		e, own, err := gather(sim, files)
		if err == nil {
			err = checkInside(sim, own, allowed)
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, own...)
		if slices.ContainsFunc(index, func(other entry) bool { return other.Name == e.Name }) {
			return nil, fmt.Errorf("%s: another of the scenes is also called %s, and a link needs one name for each", scene, e.Name)
		}
		index = append(index, e)
	}
	root := commonFolder(slices.Collect(maps.Keys(files)))
	for i := range index {
		index[i].File = strings.TrimPrefix(index[i].File, root)
	}
	listing, err := json.Marshal(index)
	if err != nil {
		return nil, err
	}
	files[root+indexFile] = listing

	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		to, err := writer.Create(strings.TrimPrefix(name, root))
		if err == nil {
			_, err = to.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	slices.Sort(paths)
	return &Archive{slices.Compact(paths), archive.Bytes()}, checkPacked(archive.Bytes(), options)
}

// gather adds to files what a scene loaded from the disk, and returns their paths.
func gather(sim *terrarium.Sim, files map[string][]byte) (e entry, paths []string, err error) {
	base := path.Base(sim.File())
	e.Name, e.About = strings.TrimSuffix(base, path.Ext(base)), compile.Of(core.Of(sim.World())).Scene.About
	if sim.FS() != nil {
		return e, nil, nil
	}
	loaded := compile.Of(core.Of(sim.World())).Files.Files()
	for name, contents := range loaded {
		whole, err := filepath.Abs(name)
		if err != nil {
			return e, nil, err
		}
		if files[filepath.ToSlash(whole)] = contents; name == sim.File() {
			e.File = filepath.ToSlash(whole)
		}
	}
	return e, slices.Sorted(maps.Keys(loaded)), nil
}

// commonFolder returns the longest start, up to a slash, that all the paths have.
func commonFolder(paths []string) (folder string) {
	for i, name := range paths {
		if i == 0 {
			folder, _ = path.Split(name)
		}
		for !strings.HasPrefix(name, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

func checkPacked(archive []byte, options terrarium.Options) error {
	options.Print = nil
	scenes, err := Open(archive, options)
	if err != nil {
		return err
	}
	for _, e := range scenes.index {
		if e.File == "" {
			continue
		}
		if _, err := scenes.Load(e.Name); err != nil {
			return fmt.Errorf("%w\nthis scene loads only on this machine; name its files by relative paths", err)
		}
	}
	return nil
}
