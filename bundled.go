package terrarium

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/load/source"
)

//go:embed scenes scripts docs/scene.schema.json
var bundle embed.FS

// SceneInfo describes a bundled scene.
type SceneInfo struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// Bundled lists the scenes that come with Terrarium, by name.
func Bundled() []SceneInfo {
	var scenes []SceneInfo
	for _, name := range bundledNames() {
		s, _ := scene.Load(source.FS(bundle), bundledPath(name))
		scenes = append(scenes, SceneInfo{name, s.About})
	}
	return scenes
}

// BundledFiles returns the folders scenes and scripts that come with Terrarium, and docs/scene.schema.json.
func BundledFiles() fs.FS { return bundle }

func bundledPath(name string) string { return "scenes/" + name + ".yaml" }

func bundledNames() []string {
	names, _ := fs.Glob(bundle, bundledPath("*")) // the pattern is well-formed
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return names
}

// Locate returns where [Load] would look for a scene: among the bundled files, or with a nil FS on the disk.
// A file on the disk goes before a bundled scene of the same name.
func Locate(name string) (files fs.FS, file string, err error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() || strings.ContainsAny(name, `./\`) {
		return nil, name, nil
	}
	if names := bundledNames(); !slices.Contains(names, name) {
		advice := "; `terrarium list` shows those"
		if nearest, ok := problem.Nearest(name, names); ok {
			advice = fmt.Sprintf("; did you mean %q?", nearest)
		}
		return nil, "", Pos{File: name}.Errorf("there is no such file, and no bundled scene of that name%s", advice)
	}
	return bundle, bundledPath(name), nil
}
