package site

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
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
	writeFiles(t, root, map[string]string{
		"scenes/oma mökki.yaml": "about: A hen\nsize: [30, 20]\nnpcs: [{ script: ../npcs/hen.lua, at: [15, 10] }]\n",
		"npcs/hen.lua":          `return npc { params = { hunger = (require "diet") }, look = { shape = "circle", color = "#ff00ff" } }`,
		"npcs/diet.lua":         "return 4",
		"npcs/secret.txt":       "not for the web",
	})
	t.Chdir(filepath.Join(root, "scenes"))
}

func writeFiles(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Join(root, filepath.Dir(name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
}

func opened(t *testing.T, names ...string) *Scenes {
	t.Helper()
	archive, err := Pack(names, nil, terrarium.Options{})
	must(t, err)
	scenes, err := Open(archive.data, terrarium.Options{})
	must(t, err)
	return scenes
}

func TestOnlyTheFilesThatASceneReadsAreShared(t *testing.T) {
	project(t)
	archive, err := Pack([]string{"oma mökki.yaml", "ant"}, nil, terrarium.Options{})
	must(t, err)
	files, err := zip.NewReader(bytes.NewReader(archive.data), int64(len(archive.data)))
	must(t, err)
	var names []string
	for _, file := range files.File {
		names = append(names, file.Name)
	}
	if want := []string{indexFile, "npcs/diet.lua", "npcs/hen.lua", "scenes/oma mökki.yaml"}; !slices.Equal(names, want) {
		t.Errorf("the archive has %q; want %q", names, want)
	}
}

func TestOnlyWhatLoadedInsideTheProjectIsPublished(t *testing.T) {
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
	root := t.TempDir()
	files := map[string]string{
		"private/notes.txt": "secret", "private/notes.lua": "secret", "private/photo.png": picture.String(), "private/diet.lua": "return 4",
		"game/hen.lua": "return npc {}", "game/fed.lua": "require 'diet' return npc {}", "game/art/own.png": picture.String(),
		"game/levels/up.yaml": "npcs: [{ script: ../hen.lua }]", "game/module.yaml": "npcs: [{ script: fed.lua }]",
	}
	for name, source := range map[string]string{
		"text": "../private/notes.txt", "lua": "../private/notes.lua", "photo": "../private/photo.png", "link": "link.png", "own": "art/own.png",
		"folder": "pictures/photo.png",
	} {
		files["game/"+name+".yaml"] = "map: { file: " + name + ".tmx }\nnpcs: [{ script: hen.lua }]"
		files["game/"+name+".tmx"] = `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
			<imagelayer name="bg"><image source="` + source + `"/></imagelayer>
			<layer name="g" width="2" height="2"><data encoding="csv">0,0,0,0</data></layer></map>`
	}
	writeFiles(t, root, files)
	t.Chdir(root)
	for link, target := range map[string]string{"link.png": "photo.png", "pictures": "", "diet.lua": "diet.lua"} {
		if os.Symlink("../private/"+target, "game/"+link) != nil {
			t.Skip("links cannot be made here")
		}
	}
	for _, c := range []struct{ in, scene, allow, want string }{
		{"game", "text.yaml", "", "[hen.lua text.tmx text.yaml]"},
		{"game", "lua.yaml", "", "[hen.lua lua.tmx lua.yaml]"},
		{"game", "own.yaml", "", "[art/own.png hen.lua own.tmx own.yaml]"},
		{"game", "levels/up.yaml", "", "[hen.lua levels/up.yaml]"},
		{"game", "photo.yaml", "../private", "[../private/photo.png hen.lua photo.tmx photo.yaml]"},
		{"game", "link.yaml", "link.png", "[hen.lua link.png link.tmx link.yaml]"},
		{"game", "photo.yaml", "", "--allow ../private/photo.png"},
		{"game", "photo.yaml", "../priv", "--allow ../private/photo.png"},
		{"game", "link.yaml", "", "--allow link.png"},
		{"game", "folder.yaml", "", "--allow pictures/photo.png"},
		{"game", "module.yaml", "", "--allow diet.lua"},
		{".", "game/photo.yaml", "", "--allow private/photo.png"},
		{"game/levels", "up.yaml", "", "--allow ../hen.lua"},
	} {
		t.Chdir(filepath.Join(root, c.in))
		archive, err := Pack([]string{c.scene}, strings.Fields(c.allow), terrarium.Options{})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(archive.Files)
		}
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%v gives %s", c, got)
		}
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
	followed, err := scenes.Follow(link + "&utm_source=chat&utm_id=7&s=20&fbclid=Ab3")
	must(t, err)
	if followed.Hash() != sim.Hash() {
		t.Error("the link leads to another run")
	}
	for query, want := range map[string]string{
		"scene=antt": `did you mean "ant"?`, "scene=ant&salary=1,5": "not a number", "scene=ant&salary=NaN": "not a number",
		"scene=ant&salry=0": `did you mean "salary"?`, "scene=ant&wages=0": "choose from", "scen=ant": `did you mean "scene"?`, "scene=ant&salary=5%": "cannot be read",
	} {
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
		archive, err := Pack(scenes, nil, terrarium.Options{})
		if err == nil {
			err = Write(t.Context(), "../npcs", archive)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %s", scenes, err, want)
		}
	}
}
