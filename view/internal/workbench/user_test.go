package workbench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
	"github.com/terrarium/terrarium/view/internal/viewtest"
)

// user works a workbench with made-up input, and reads its screen.
type user struct {
	*Workbench
	t      *testing.T
	reader viewtest.Reader
	mouse  geom.Vec
	saves  int
}

func newUser(t *testing.T, scene string) *user {
	t.Helper()
	u := &user{t: t}
	load := func(name string) (*terrarium.Sim, error) { return terrarium.Load(name, terrarium.Options{Workers: 1}) }
	var sim *terrarium.Sim
	if scene != "" {
		var err error
		sim, err = load(scene)
		u.must(err)
	}
	u.Workbench = New(sim, Options{
		Scenes: []terrarium.SceneInfo{{Name: "ant"}, {Name: "castle"}, {Name: "fighter"}, {Name: "garden"}}, Load: load, Context: t.Context(),
		Resume: func(path string) (*terrarium.Sim, error) { return terrarium.ResumeFile(path, terrarium.Options{}) },
	}, u.reader.Measure)
	u.pace.paused, u.screen = true, geom.R(0, 0, 1280, 1000)
	u.do(ui.Input{})
	return u
}

// copyBundle goes to a new folder that has the bundled files.
func copyBundle(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", terrarium.BundledFiles()); err != nil {
		t.Fatal(err)
	}
}

// newEditor opens the ant from such a copy.
func newEditor(t *testing.T) *user {
	t.Helper()
	copyBundle(t)
	return newUser(t, "scenes/ant.yaml")
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

// do gives a frame its input, and then lets a frame pass with the buttons as they are, to show the result.
func (u *user) do(in ui.Input) {
	in.Mouse = u.mouse
	u.Frame(in, u.screen, 1.0/60)
	u.Frame(ui.Input{Mouse: u.mouse, Down: in.Down, Held: in.Held}, u.screen, 1.0/60)
}

func (u *user) frame() viewtest.Frame { return u.reader.Read(u.Paint) }

func (u *user) paintWidgets(paint func(*draw.List, draw.Camera)) {
	paint(&u.kit.List, draw.Fit(u.screen, u.screen))
}

func (u *user) sees(words ...string) {
	u.t.Helper()
	for _, w := range words {
		if f := u.frame(); !f.Shows(w) {
			u.t.Fatalf("%q is not on the screen, which has: %s", w, f)
		}
	}
}

func (u *user) find(text string) geom.Vec {
	u.t.Helper()
	at, found := u.frame().Find(text)
	if !found {
		u.t.Fatalf("there is no %q on the screen, which has: %s", text, u.frame())
	}
	return at
}

// until lets frames pass until a condition holds.
func (u *user) until(what string, holds func() bool) {
	u.t.Helper()
	for frames := 0; !holds(); frames++ {
		if u.Frame(ui.Input{Mouse: u.mouse}, u.screen, 0.1); frames > 20_000 {
			u.t.Fatalf("%s never came; the screen has: %s", what, u.frame())
		}
	}
}

func (u *user) waitFor(words string) {
	u.t.Helper()
	u.until(words, func() bool { return u.frame().Shows(words) })
}

// play runs so many seconds to the tick, which frames do not.
func (u *user) play(seconds float64) {
	for range u.sim.Ticks(seconds) {
		u.tick()
	}
	u.do(ui.Input{})
}

func (u *user) press(key string)  { u.do(ui.Input{Struck: []string{key}, Repeating: []string{key}}) }
func (u *user) write(text string) { u.do(ui.Input{Typed: []rune(text)}) }

func (u *user) clickAt(at geom.Vec) {
	u.mouse = at
	u.do(ui.Input{Pressed: true})
}

func (u *user) click(text string) {
	u.t.Helper()
	u.clickAt(u.find(text))
}

func (u *user) drag(from, to geom.Vec) {
	u.mouse = from
	u.do(ui.Input{Pressed: true, Down: true})
	u.mouse = to
	u.do(ui.Input{Down: true})
	u.do(ui.Input{})
}

func (u *user) slide(param string, share float64) {
	u.t.Helper()
	u.find(param)
	at, _ := u.frame().Slider(param, share)
	u.drag(at, at)
}

// typeInto types into the field at the end of a row.
func (u *user) typeInto(row, text string) {
	u.t.Helper()
	u.clickAt(geom.V(u.screen.Max.X-40, u.find(row).Y))
	u.write(text)
}

func (u *user) enter(row, text string) {
	u.t.Helper()
	u.typeInto(row, text)
	u.press("enter")
}

func (u *user) rewind(share float64) {
	u.t.Helper()
	u.drag(u.frame().Timeline(1), u.frame().Timeline(share))
	u.until("the tick sought", func() bool { return !u.timeline.seeking() })
}

func (u *user) npc(name string) terrarium.NPC {
	u.t.Helper()
	npc, err := u.sim.NPC(name)
	u.must(err)
	return npc
}

func (u *user) onScreen(name string) geom.Vec { return u.camera.ToScreen(u.npc(name).Position) }

func (u *user) expect(conditions ...string) {
	u.t.Helper()
	for _, condition := range conditions {
		if v, err := u.sim.Eval(condition); err != nil || !v.Truthy() {
			u.t.Fatalf("%s does not hold (%v); the screen has: %s", condition, err, u.frame())
		}
	}
}

// edit changes a file as many editors do: it writes another, and renames that.
func (u *user) edit(name, old, new string) {
	u.t.Helper()
	text, err := os.ReadFile(name)
	u.must(err)
	if !strings.Contains(string(text), old) {
		u.t.Fatalf("%s has no %q", name, old)
	}
	draft := filepath.Join(filepath.Dir(name), ".draft")
	u.must(os.WriteFile(draft, []byte(strings.Replace(string(text), old, new, 1)), 0o644))
	u.saves++ // a test saves more often than a file system's clock may tick
	u.must(os.Chtimes(draft, time.Time{}, time.Now().Add(time.Duration(u.saves)*time.Minute)))
	u.must(os.Rename(draft, name))
	u.notice = notice{}
	for range 4 { // within a second
		u.Frame(ui.Input{Mouse: u.mouse}, u.screen, 0.2)
	}
}
