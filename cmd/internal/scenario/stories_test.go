package scenario

import (
	"path/filepath"
	"strings"
	"testing"
)

// TestStories runs every Lua test, as `terrarium test scripts testdata` does.
func TestStories(t *testing.T) {
	files, err := Find([]string{"../../../scripts", "../../../testdata"})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			err := Run(file, Options{OneSeed: testing.Short()}, func(r Result) {
				if r.Failure != nil {
					t.Errorf("%s\n%s", r.Name, strings.Join(r.Failure.Report(80), "\n"))
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
}
