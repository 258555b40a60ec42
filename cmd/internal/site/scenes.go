package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
)

// indexFile, in the archive, lists the scenes.
const indexFile = ".scenes"

// sceneKey is the part of a link that names the scene. Any other names a param.
const sceneKey = "scene"

type entry struct {
	terrarium.SceneInfo
	File string `json:"file"` // in the archive; empty for a bundled scene, which is in the engine
}

// pack returns a zip archive of just the files that the scenes read, by paths that tell nothing of this machine.
func pack(scenes []string, options terrarium.Options) ([]byte, error) {
	var index []entry
	if len(scenes) == 0 {
		for _, info := range terrarium.Bundled() {
			index = append(index, entry{SceneInfo: info})
		}
	}
	files := map[string][]byte{} // by absolute path
	for _, scene := range scenes {
		e, err := gather(scene, options, files)
		if err != nil {
			return nil, err
		}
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
	return archive.Bytes(), checkPacked(archive.Bytes(), options)
}

// gather loads a scene, and adds what it read from the disk to files.
func gather(scene string, options terrarium.Options, files map[string][]byte) (entry, error) {
	sim, err := terrarium.Load(scene, options)
	if err != nil {
		return entry{}, err
	}
	base := path.Base(sim.File())
	e := entry{SceneInfo: terrarium.SceneInfo{Name: strings.TrimSuffix(base, path.Ext(base)), About: compile.Of(core.Of(sim.World())).Scene.About}}
	if sim.FS() != nil {
		return e, nil
	}
	for name, contents := range compile.Of(core.Of(sim.World())).Files.Files() {
		whole, err := filepath.Abs(name)
		if err != nil {
			return e, err
		}
		if files[filepath.ToSlash(whole)] = contents; name == sim.File() {
			e.File = filepath.ToSlash(whole)
		}
	}
	return e, nil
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
