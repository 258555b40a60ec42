package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/terrarium/terrarium/internal/load/source"
)

// Suffix ends the name of a test file.
const Suffix = "_test.lua"

// Find returns the test files that paths name: a file itself, or those in and below a folder, in order of name.
// It passes over hidden folders. A path with no tests is an error.
func Find(paths []string) ([]string, error) {
	var files []string
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			if _, err := source.Disk().Bytes(root); err != nil {
				return nil, err
			}
			files = append(files, source.Clean(root))
			continue
		}
		before := len(files)
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return fmt.Errorf("cannot look for tests in %q: %w", filepath.Join(root, name), errors.Unwrap(err))
			case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && strings.HasSuffix(name, Suffix):
				files = append(files, source.Clean(filepath.Join(root, name)))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("there are no tests in %q; a test file's name ends in %s", root, Suffix)
		}
	}
	return files, nil
}
