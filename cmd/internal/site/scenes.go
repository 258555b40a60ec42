package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// indexFile, in the archive, lists the scenes.
const indexFile = ".scenes"

// sceneKey is the part of a link that names the scene. Any other names a param.
const sceneKey = "scene"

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

// Follow starts the scene that a link's query asks for, as in "scene=ant&salary=8". With no scene named it
// starts the only one, or else returns nil. What is not a param, such as a tracker's tag, is passed over.
func (s *Scenes) Follow(query string) (*terrarium.Sim, error) {
	asked, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // it gives all the parts that are whole
	name := asked.Get(sceneKey)
	if name == "" && len(s.index) != 1 {
		return nil, nil
	} else if name == "" {
		name = s.index[0].Name
	}
	sim, err := s.Load(name)
	if err != nil {
		return nil, err
	}
	set := map[string]float64{}
	for param := range sim.Params() {
		if param == sceneKey || !asked.Has(param) {
			continue
		}
		if set[param], err = strconv.ParseFloat(asked.Get(param), 64); err != nil {
			return nil, fmt.Errorf("the link gives %s as %q, which is not a number", param, asked.Get(param))
		}
	}
	if len(set) == 0 {
		return sim, nil
	}
	return s.load(name, set)
}

// Link returns the query that [Scenes.Follow] takes to a run's scene, with its params as they are now.
func (s *Scenes) Link(sim *terrarium.Sim) string {
	base := path.Base(sim.File())
	if name := strings.TrimSuffix(base, path.Ext(base)); name != s.linked {
		if fresh, err := s.Load(name); err == nil { // it has loaded before
			s.linked, s.written = name, fresh.Params()
		}
	}
	moved := url.Values{}
	for param, value := range sim.Params() {
		if value != s.written[param] && param != sceneKey {
			moved.Set(param, strconv.FormatFloat(value, 'g', -1, 64))
		}
	}
	return strings.TrimSuffix("?"+sceneKey+"="+url.QueryEscape(s.linked)+"&"+moved.Encode(), "&")
}
