package save_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/save"
)

func wantRefusal(t *testing.T, file []byte, options terrarium.Options, want string) {
	t.Helper()
	if _, err := terrarium.Resume(bytes.NewReader(file), options); err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want an error with %q", err, want)
	}
}

func TestEveryCutAndEveryChangedByteIsRefused(t *testing.T) {
	whole := saved(t, busyWorkshop(t))
	for i := range whole {
		wantRefusal(t, whole[:i], extended, [...]string{"not a Terrarium save", "cut off"}[min(i, 1)])
		changed := slices.Clone(whole)
		changed[i] ^= 1 << (i % 3)
		if i < 44 { // what is wrong with the header may look like any of several things
			wantRefusal(t, changed, extended, "save")
		} else {
			wantRefusal(t, changed, extended, "altered or damaged")
		}
	}
}

func TestRefusals(t *testing.T) {
	whole := saved(t, busyWorkshop(t))
	with := func(offset int, n uint32) []byte {
		file := slices.Clone(whole)
		binary.LittleEndian.PutUint32(file[offset:], n)
		return file
	}
	wantRefusal(t, []byte("size: [10, 10]\n"), extended, "not a Terrarium save")
	wantRefusal(t, with(16, save.Version+1), extended, "use a newer Terrarium")
	wantRefusal(t, with(20, save.Largest+1), extended, "limit of 1024 MB")
	wantRefusal(t, with(28, save.Largest+1), extended, "limit of 1024 MB")
	wantRefusal(t, with(28, 100), extended, "altered or damaged") // it unpacks to more than it says
	wantRefusal(t, whole, terrarium.Options{}, `made with the extension "tailor"`)
}

// rewritten returns the workshop's save, with a valid checksum, after a change to its contents.
func rewritten(t testing.TB, whole []byte, change func(*save.File)) []byte {
	file, err := save.Read(bytes.NewReader(whole))
	check(t, err)
	change(file)
	var b bytes.Buffer
	check(t, save.Write(&b, file))
	return b.Bytes()
}

func edit(t *testing.T, file *save.File, script, old, replacement string) {
	if !bytes.Contains(file.Sources[script], []byte(old)) {
		t.Fatalf("%s lacks %q", script, old)
	}
	file.Sources[script] = bytes.Replace(file.Sources[script], []byte(old), []byte(replacement), 1)
}

// Editing the scripts inside a save stands in for a later engine that numbers things in another way.
func TestAStateFindsItsPartsByName(t *testing.T) {
	sim := busyWorkshop(t)
	whole := saved(t, sim)
	renumbered, err := terrarium.Resume(bytes.NewReader(rewritten(t, whole, func(file *save.File) {
		edit(t, file, "moth.lua", `state "flit"`, `state "new" { brain = selector { action "inner" {} } }, state "flit"`)
		edit(t, file, "smith.lua", `energy = { value = 80, rate = -1 }, nails = 0`, `nails = 0, energy = { value = 80, rate = -1 }`)
	})), extended)
	check(t, err)
	for was := range sim.NPCs() {
		now, err := renumbered.NPC(was.Name)
		if check(t, err); now.State != was.State || now.Values["energy"] != was.Values["energy"] {
			t.Errorf("got %v, want %v", now, was)
		}
	}
	check(t, renumbered.Run(2))

	wantRefusal(t, rewritten(t, whole, func(file *save.File) {
		edit(t, file, "smith.lua", `action "forge"`, `action "cast"`)
	}), extended, "an NPC's brain does not fit")
}

func TestEqualRunsGiveEqualFiles(t *testing.T) {
	if !bytes.Equal(saved(t, busyWorkshop(t)), saved(t, busyWorkshop(t))) {
		t.Error("the files differ")
	}
}

func TestTheOldFileStaysWholeUntilTheNewOneIs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.save")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	want := func(contents string, files int) {
		t.Helper()
		got, err := os.ReadFile(path)
		check(t, err)
		if all, _ := os.ReadDir(filepath.Dir(path)); string(got) != contents || len(all) != files {
			t.Fatalf("the file holds %q and the folder %d files, want %q and %d", got, len(all), contents, files)
		}
	}
	write := func(result error) func(io.Writer) error {
		return func(to io.Writer) error {
			_, err := io.WriteString(to, "new")
			want("old", 2) // this is what a kill would leave
			return errors.Join(err, result)
		}
	}
	full := errors.New("no space left on device")
	if err := save.Replace(path, write(full)); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	want("old", 1)
	check(t, save.Replace(path, write(nil)))
	want("new", 1)
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's permissions became %v", info.Mode())
	}
}

func TestResumeLeavesWhatFollowsTheSave(t *testing.T) {
	file := bytes.NewBuffer(append(saved(t, busyWorkshop(t)), "the game's own"...))
	_, err := terrarium.Resume(file, extended)
	if check(t, err); file.String() != "the game's own" {
		t.Errorf("%q is left", file)
	}
}

func TestASaveOfVeryManyFilesOpens(t *testing.T) {
	file := rewritten(t, saved(t, loadWorkshop(t)), func(file *save.File) {
		for i := range 1<<17 + 1 {
			file.Sources[strconv.Itoa(i)] = nil
		}
	})
	_, err := terrarium.Resume(bytes.NewReader(file), extended)
	check(t, err)
}
