package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// indexFile, in the archive, lists the scenes.
const indexFile = ".scenes"

type entry struct {
	terrarium.SceneInfo
	File string `json:"file"` // in the archive; empty for a bundled scene, which is in the engine
}

// Scenes is what a page can play.
type Scenes struct {
	index   []entry
	files   fs.FS
	options terrarium.Options
	// linked is the scene that a link was last made to, and written its params as its files give them.
	linked  string
	written map[string]float64
}

// Open reads a folder's archive of scenes.
func Open(archive []byte, options terrarium.Options) (*Scenes, error) {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", scenesFile, err)
	}
	s := &Scenes{files: files, options: options}
	listing, err := fs.ReadFile(files, indexFile)
	if err == nil {
		err = json.Unmarshal(listing, &s.index)
	}
	return s, err
}

// List returns the scenes.
func (s *Scenes) List() (list []terrarium.SceneInfo) {
	for _, e := range s.index {
		list = append(list, e.SceneInfo)
	}
	return list
}

// Load starts a scene.
func (s *Scenes) Load(name string) (*terrarium.Sim, error) { return s.load(name, nil) }

func (s *Scenes) load(name string, set map[string]float64) (*terrarium.Sim, error) {
	options := s.options
	options.Set = set
	var names []string
	for _, e := range s.index {
		switch names = append(names, e.Name); {
		case e.Name != name:
		case e.File == "":
			options.FS = terrarium.BundledFiles()
			return terrarium.Load("scenes/"+name+".yaml", options)
		default:
			options.FS = s.files
			return terrarium.Load(e.File, options)
		}
	}
	return nil, fmt.Errorf("this page has no scene %q%s", name, problem.Suggest(name, names))
}
