package terrarium_test

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down, as docs/architecture.md does. A folder stands for all below it
// that is not listed itself. A package imports only from lower layers, or from below its own entry.
var layers = [][]string{
	{"cmd/terrarium", "docs/examples", "docs/pictures", "bench", "release", "tests", ".ci"},
	{"cmd/cli"},
	{"cmd/internal"},
	{"view"},
	{"internal/picture"},
	{"."},
	{"internal/reload", "internal/output"},
	{"internal/save", "internal/snapshot", "internal/jsonvalue"},
	{"internal/load"},
	{"internal/lua"},
	{"systems"},
	{"internal/core"},
	{"ecs"},
	{"systems/decide", "internal/crowd"},
	{"systems/expr", "systems/spec", "systems/steer", "systems/influence"},
	{"systems/nav", "systems/space", "systems/internal"},
	{"view/draw"},
	{"ecs/geom", "internal/base"},
}

// confined has the libraries that only some packages may import.
var confined = map[string][]string{
	"github.com/hajimehoshi/ebiten": {"view", "docs/examples"},
	"github.com/yuin/gopher-lua":    {"internal/lua", "internal/load", "cmd/internal"},
}

func layerOf(folder string) (entry string, layer int) {
	for ; folder != "/"; folder = filepath.ToSlash(filepath.Dir(folder)) {
		if layer := slices.IndexFunc(layers, func(entries []string) bool { return slices.Contains(entries, folder) }); layer >= 0 {
			return folder, layer
		}
	}
	return "", -1
}

func TestImportsPointDown(t *testing.T) {
	const module = "github.com/terrarium/terrarium"
	err := filepath.WalkDir(".", func(folder string, info fs.DirEntry, err error) error {
		if err != nil || !info.IsDir() {
			return err
		}
		if folder = filepath.ToSlash(folder); info.Name() == "testdata" || folder == ".git" {
			return fs.SkipDir
		}
		p, _ := build.ImportDir(folder, 0)
		entry, layer := layerOf(folder)
		if len(p.GoFiles) > 0 && entry == "." && folder != "." {
			t.Errorf("%s is in no layer", folder)
		}
		for _, imported := range p.Imports {
			if rest, ours := strings.CutPrefix(imported, module); ours {
				if other, below := layerOf(filepath.ToSlash(filepath.Clean("." + rest))); below <= layer && other != entry {
					t.Errorf("%s imports %s, which is not below it", folder, imported)
				}
				if entry == "docs/examples" && strings.Contains(imported, "/internal/") {
					t.Errorf("%s imports %s, which a user's module cannot", folder, imported)
				}
			}
			for library, allowed := range confined {
				if strings.HasPrefix(imported, library) && !slices.Contains(allowed, entry) {
					t.Errorf("%s imports %s", folder, imported)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

var writesAFile = regexp.MustCompile(`\b(os\.(Create|WriteFile|OpenFile|Rename|Truncate)|save\.Replace|\w+\.SaveFile)\(`)

func TestCommandsAndTheWindowWriteOnlyThroughTheGuard(t *testing.T) {
	for _, folder := range []string{"cmd", "view"} {
		err := filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
				return err
			}
			text, err := os.ReadFile(file)
			if call := writesAFile.Find(text); call != nil {
				t.Errorf("%s calls %s); use internal/output", file, call)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
