package site

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project makes a user's folder, and goes to the scenes in it.
func project(t *testing.T) {
	t.Helper()
	root := t.TempDir()
	for name, text := range map[string]string{
		"scenes/oma mökki.yaml": "about: A hen\nsize: [30, 20]\nnpcs: [{ script: ../npcs/hen.lua, at: [15, 10] }]\n",
		"npcs/hen.lua":          `return npc { params = { hunger = (require "diet") }, look = { shape = "circle", color = "#ff00ff" } }`,
		"npcs/diet.lua":         "return 4",
		"npcs/secret.txt":       "not for the web",
	} {
		must(t, os.MkdirAll(filepath.Join(root, filepath.Dir(name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	t.Chdir(filepath.Join(root, "scenes"))
}

func opened(t *testing.T, names ...string) *Scenes {
	t.Helper()
	archive, err := pack(names, terrarium.Options{})
	must(t, err)
	scenes, err := Open(archive, terrarium.Options{})
	must(t, err)
	return scenes
}

func TestOnlyTheFilesThatASceneReadsAreShared(t *testing.T) {
	project(t)
	archive, err := pack([]string{"oma mökki.yaml", "ant"}, terrarium.Options{})
	must(t, err)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must(t, err)
	var names []string
	for _, file := range files.File {
		names = append(names, file.Name)
	}
	if want := []string{indexFile, "npcs/diet.lua", "npcs/hen.lua", "scenes/oma mökki.yaml"}; !slices.Equal(names, want) {
		t.Errorf("the archive has %q; want %q", names, want)
	}
}

func TestALinkLeadsBackToItsSceneAndSliders(t *testing.T) {
	project(t)
	scenes := opened(t, "oma mökki.yaml", "ant")
	sim, err := scenes.Load("oma mökki")
	must(t, err)
	must(t, sim.SetParam("hunger", 2.5))
	link := scenes.Link(sim)
	if link != "?scene=oma+m%C3%B6kki&hunger=2.5" {
		t.Errorf("the link is %s", link)
	}
	followed, err := scenes.Follow(link + "&utm_source=chat")
	must(t, err)
	if followed.Hash() != sim.Hash() {
		t.Error("the link leads to another run")
	}
	for query, want := range map[string]string{"scene=antt": `did you mean "ant"?`, "scene=ant&salary=1,5": "not a number", "scene=ant&salary=NaN": "finite"} {
		if _, err := scenes.Follow(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %s", query, err, want)
		}
	}
}

func TestALinkWithoutASceneOpensThePickerUnlessThereIsJustOne(t *testing.T) {
	all := opened(t)
	if sim, err := all.Follow(""); sim != nil || err != nil || !slices.Equal(all.List(), terrarium.Bundled()) {
		t.Errorf("got %v, %v, among %v", sim, err, all.List())
	}
	if sim, err := opened(t, "castle").Follow(""); err != nil || sim.File() != "scenes/castle.yaml" {
		t.Errorf("got %v, %v", sim, err)
	}
}

func TestWhatCannotBeSharedIsRefused(t *testing.T) {
	project(t)
	hen, err := filepath.Abs("../npcs/hen.lua")
	must(t, err)
	must(t, os.WriteFile("ant.yaml", []byte("npcs: [{ script: '"+hen+"' }]"), 0o666))
	for want, scenes := range map[string][]string{
		"relative paths": {"ant.yaml"}, "also called ant": {"ant", "ant.yaml"}, "holds other files": {"ant"},
	} {
		if err := Write(t.Context(), "../npcs", scenes, terrarium.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %s", scenes, err, want)
		}
	}
}
