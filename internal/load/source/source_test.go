package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

func TestResolve(t *testing.T) {
	for _, c := range [][3]string{
		{"scenes/ant.yaml", "../scripts/ant.lua", "scripts/ant.lua"},
		{"ant.yaml", "./ant.lua", "ant.lua"},
		{"../mökki ja puutarha/a.yaml", `lib\b.lua`, "../mökki ja puutarha/lib/b.lua"},
		{"a/b.yaml", "/maps/c.map", "/maps/c.map"},
		{"a/b.yaml", `C:\maps\c.map`, "C:/maps/c.map"},
	} {
		if got := Resolve(c[0], c[1]); got != c[2] {
			t.Errorf("Resolve(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const clean = "a: mökki\nb: 2\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, saved := range []string{clean, windows, "\ufeff" + windows, little, big, strings.ReplaceAll(clean, "\n", "\r")} {
		if got, err := Recorded(map[string][]byte{"f": []byte(saved)}).Text("f"); got != clean || err != nil {
			t.Errorf("%q reads as %q, %v", saved, got, err)
		}
	}
}

func TestBytesThatAreNotText(t *testing.T) {
	for _, saved := range []string{"a\r\nb\r\nm\xf6kki\r\n", "\ufeffa\nb\nm\xf6kki", "a\nb\nc\x00d\x00"} {
		_, err := Recorded(map[string][]byte{"f": []byte(saved)}).Text("f")
		if err == nil || !strings.HasPrefix(err.Error(), "f:3: this line has bytes that are not UTF-8") {
			t.Errorf("%q gives %v", saved, err)
		}
	}
}

func TestMissingFile(t *testing.T) {
	for _, files := range []*Set{FS(fstest.MapFS{"s/ant.lua": {}}), Recorded(map[string][]byte{"s/ant.lua": nil})} {
		_, err := files.Bytes("s/atn.lua")
		if !errors.Is(err, fs.ErrNotExist) || err.Error() != `cannot find "s/atn.lua"; did you mean "s/ant.lua"?` {
			t.Errorf("got %v", err)
		}
		if _, err := files.Bytes("../outside"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v", err)
		}
		if !slices.Contains(files.Paths(), "s/atn.lua") {
			t.Errorf("the missing file is not among %q", files.Paths())
		}
	}
}

func TestDiskIsReadOnce(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.lua")
	files := Disk()
	for _, contents := range []string{"first", "second"} {
		if err := os.WriteFile(name, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				if got, err := files.Text(name); got != "first" {
					t.Errorf("got %q, %v", got, err)
				}
			})
		}
		readers.Wait()
	}
	if got, err := Recorded(files.Files()).Text(name); got != "first" {
		t.Errorf("the record has %q, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	folder := t.TempDir()
	huge := filepath.Join(folder, "huge.map")
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{folder: "it is a folder", huge: "limit of 128 MB"} {
		if _, err := Disk().Bytes(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
	if _, err := FS(fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}}).Bytes("pipe"); err == nil {
		t.Error("a pipe was read")
	}
}
