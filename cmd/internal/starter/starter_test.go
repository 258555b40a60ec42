package starter

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/scenario"
)

func passes(t *testing.T, files Files) bool {
	t.Helper()
	folder, passed := t.TempDir(), true
	if err := files.Write(folder); err != nil {
		t.Fatal(err)
	}
	err := scenario.Run(filepath.Join(folder, "rabbit_test.lua"), scenario.Options{}, func(r scenario.Result) { passed = passed && r.Failure == nil })
	if err != nil {
		t.Fatal(err)
	}
	return passed
}

func TestItsTestsFailWhenTheRabbitStopsBehaving(t *testing.T) {
	if files, _ := Project(); !passes(t, files) {
		t.Fatal("the tests fail on the rabbit as it is")
	}
	for _, edit := range [][2]string{
		{`to("eat", "food < 30"),`, ""}, {`"food < 30"`, `"food < 95"`}, {`to("roam", "done"),`, ""}, {`to("roam", "food > 90"),`, ""},
		{`"food > 90"`, `"food > 40"`}, {`go = "clover",`, ""}, {`go = "somewhere(meadow)",`, ""}, {"food = 12", "food = 0"},
		{`"-appetite"`, "0"}, {`dies = "food <= 0",`, ""}, {"speed = 6", "speed = 0"},
	} {
		files, _ := Project()
		edited := bytes.Replace(files["rabbit.lua"], []byte(edit[0]), []byte(edit[1]), 1)
		if files["rabbit.lua"] = edited; passes(t, files) {
			t.Errorf("the tests pass with %q in place of %q", edit[1], edit[0])
		}
	}
}

func TestACopyIsWhole(t *testing.T) {
	for _, info := range terrarium.Bundled() {
		files, scene, err := Copy(info.Name)
		folder := t.TempDir()
		if err != nil || files.Write(folder) != nil {
			t.Fatal(err)
		}
		original, _ := terrarium.Load(info.Name, terrarium.Options{})
		copied, err := terrarium.Load(filepath.Join(folder, scene), terrarium.Options{})
		if err != nil || copied.Hash() != original.Hash() || len(copied.Warnings()) > 0 {
			t.Errorf("the copy of %s differs: %v", info.Name, err)
		}
		if !slices.ContainsFunc(files.Paths(), func(path string) bool { return strings.HasSuffix(path, scenario.Suffix) }) {
			t.Errorf("%s comes without tests; one must spell out %s", info.Name, scene)
		}
	}
}
