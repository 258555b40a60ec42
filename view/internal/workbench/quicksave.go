package workbench

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/output"
)

// flatten makes a file's name of a path, and never one name of two paths.
var flatten = strings.NewReplacer("../", "^", "/", "+", "+", "%2B", "^", "%5E", "%", "%25", ":", "%3A")

// quickSaveName returns the file, in the working directory, that a scene is saved to. Each scene has its own.
func quickSaveName(scene string) string {
	if filepath.IsAbs(scene) {
		if relative, err := filepath.Rel(output.RealPath("."), output.RealPath(scene)); err == nil {
			scene = filepath.ToSlash(relative)
		}
	}
	isBundled := func(file string) bool {
		_, err := fs.Stat(terrarium.BundledFiles(), file)
		return err == nil
	}
	name := strings.TrimSuffix(scene, ".yaml")
	switch {
	case isBundled(scene):
		name = path.Base(name)
	case isBundled("scenes/" + scene), path.Ext(name) != "":
		name = scene
	}
	return flatten.Replace(name) + ".quick.save"
}

func (b *Workbench) saveName() string { return quickSaveName(b.sim.File()) }

func (b *Workbench) quickSave() {
	file, err := output.NewGuard(b.sim.Files()...).Claim("the save", b.saveName())
	if b.try(err) && b.try(file.Replace(b.sim.Save)) {
		b.tell("Saved as " + b.saveName())
	}
}

func (b *Workbench) quickLoad() {
	if sim, err := b.options.Resume(b.saveName()); b.try(err) {
		b.history = history{}
		b.begin(sim)
		if b.watcher.files == nil && !b.watcher.bundled { // the files may have been edited since
			b.reload()
		}
		b.tell("Loaded " + b.saveName())
	}
}
