package view_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/cli"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view"
	"github.com/terrarium/terrarium/view/internal/viewtest"
)

const (
	asCommand = "TERRARIUM_TEST_AS_COMMAND"
	patience  = 3 * time.Minute
)

// TestMain lets the test binary stand in for terrarium, with a window that answers questions on a pipe.
func TestMain(m *testing.M) {
	if os.Getenv(asGame) != "" {
		runProbe()
		return
	}
	if os.Getenv(asCommand) == "" {
		os.Exit(m.Run())
	}
	questions, answers := make(chan bool, 1), json.NewEncoder(os.NewFile(3, "answers"))
	go func() {
		for asked, pixels := json.NewDecoder(os.Stdin), false; asked.Decode(&pixels) == nil; {
			questions <- pixels
		}
	}()
	view.Spy(questions, func(g view.Glance) { _ = answers.Encode(g) })
	cli.Main()
}

// window is a real one, worked by xdotool.
type window struct {
	t           *testing.T
	command     *exec.Cmd
	out, errors bytes.Buffer
	questions   io.Writer
	pipe        *os.File
	answers     *json.Decoder
	view.Glance // the last
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start runs terrarium in a folder that has a copy of the bundled files.
func start(t *testing.T, env []string, args ...string) *window {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	w := &window{t: t, command: exec.CommandContext(t.Context(), self, args...)}
	pipe, far, err := os.Pipe()
	must(t, err)
	w.pipe, w.answers = pipe, json.NewDecoder(pipe)
	w.command.Dir, w.command.Env, w.command.ExtraFiles = t.TempDir(), append(env, asCommand+"=1"), []*os.File{far}
	w.command.Stdout, w.command.Stderr = &w.out, &w.errors
	must(t, os.CopyFS(w.command.Dir, terrarium.BundledFiles()))
	w.questions, err = w.command.StdinPipe()
	must(t, err)
	must(t, w.command.Start())
	must(t, far.Close())
	t.Cleanup(func() { _, _ = w.command.Wait(), pipe.Close() })
	return w
}

func open(t *testing.T, args ...string) *window {
	t.Helper()
	w := start(t, viewtest.Display(t), args...)
	w.look(false)
	w.xdotool("search", "--sync", "--name", "Terrarium", "windowmove", "0", "0", "windowfocus", "--sync")
	return w
}

func (w *window) xdotool(args ...string) {
	w.t.Helper()
	command := exec.CommandContext(w.t.Context(), "xdotool", args...)
	command.Env = w.command.Env
	if out, err := command.CombinedOutput(); err != nil {
		w.t.Fatalf("xdotool %s: %v: %s", args, err, out)
	}
}

func (w *window) look(atPixels bool) {
	w.t.Helper()
	w.Glance = view.Glance{}
	must(w.t, w.pipe.SetReadDeadline(time.Now().Add(patience)))
	err := json.NewEncoder(w.questions).Encode(atPixels)
	if err == nil {
		err = w.answers.Decode(&w.Glance)
	}
	if err != nil {
		_, _ = w.command.Process.Kill(), w.command.Wait()
		w.t.Fatalf("the window does not answer: %v\n%s", err, &w.errors)
	}
}

func (w *window) until(what string, holds func() bool) {
	w.t.Helper()
	deadline := time.Now().Add(patience)
	for w.look(false); !holds(); w.look(false) {
		if time.Now().After(deadline) {
			w.t.Fatalf("%s never came; the window has: %s", what, w.Frame)
		}
	}
}

func (w *window) waitFor(words string) {
	w.t.Helper()
	w.until(words, func() bool { return w.Shows(words) })
}

func (w *window) moveTo(at geom.Vec) {
	w.t.Helper()
	w.xdotool("mousemove", strconv.Itoa(int(math.Round(at.X))), strconv.Itoa(int(math.Round(at.Y))))
	w.until("the mouse", func() bool { return w.Mouse.Dist(at) < 1.5 })
}

func (w *window) drag(from, to geom.Vec) {
	w.t.Helper()
	w.moveTo(from)
	w.xdotool("mousedown", "1")
	w.until("the press", func() bool { return w.Down })
	w.moveTo(to)
	w.xdotool("mouseup", "1")
	w.until("the release", func() bool { return !w.Down })
}

func (w *window) click(text string) {
	w.t.Helper()
	var at geom.Vec
	w.until(text, func() (found bool) { at, found = w.Find(text); return found })
	w.drag(at, at)
}

// pauseAt has the window stop by itself, since a key would come too late on a slow machine.
func (w *window) pauseAt(condition string) {
	w.t.Helper()
	w.click("Pause when…")
	w.xdotool("type", condition)
	w.until("the text", func() bool { _, found := w.Find(condition); return found })
	w.xdotool("key", "Return")
	w.waitFor("Paused, because " + condition)
}

func (w *window) edit(name, old, new string, byRenaming bool) {
	w.t.Helper()
	name = filepath.Join(w.command.Dir, name)
	text, err := os.ReadFile(name)
	must(w.t, err)
	draft := name
	if byRenaming {
		draft += "~"
	}
	must(w.t, os.WriteFile(draft, []byte(strings.Replace(string(text), old, new, 1)), 0o644))
	must(w.t, os.Rename(draft, name))
}

// summary waits for the command to end, and returns what it printed.
func (w *window) summary() (result struct {
	Hash   string
	Params map[string]float64
},
) {
	w.t.Helper()
	if err := w.command.Wait(); err != nil {
		w.t.Fatalf("%v\n%s", err, &w.errors)
	}
	must(w.t, json.Unmarshal(w.out.Bytes(), &result))
	return result
}

func TestDraggingASliderAndPastingItsValueChangeParams(t *testing.T) {
	w := open(t, "run", "ant", "--json")
	from, _ := w.Slider("salary", 0.25)
	to, _ := w.Slider("salary", 0.75)
	w.drag(from, to)
	salary := w.Params["salary"]
	for _, step := range [][2]string{{"salary", "c"}, {"food_price", "v"}} {
		row, _ := w.Find(step[0])
		w.drag(row.Add(geom.V(260, 0)), row.Add(geom.V(260, 0)))
		w.xdotool("key", "ctrl+"+step[1])
		w.look(false)
		w.look(false) // by which a whole frame has begun since
	}
	w.click("Scene")
	w.until("the pasted value", func() bool { return w.Params["food_price"] == salary })
	must(t, w.command.Process.Signal(os.Interrupt))
	if salary := w.summary().Params["salary"]; math.Abs(salary-15) > 0.3 {
		t.Errorf("the salary is %v; want 15", salary)
	}
}

func TestThePickerOpensASceneThatLooksAsItDoesInAPicture(t *testing.T) {
	w := open(t)
	w.click("castle")
	w.waitFor("treasure")
	if w.look(true); w.Unlike > 0.005 {
		t.Errorf("%.1f%% of the window differs from the same frame painted without it", 100*w.Unlike)
	}
}

func TestSelectingReloadingAndRewinding(t *testing.T) {
	w := open(t, "run", "scenes/ant.yaml")
	timeline := w.Frame
	w.pauseAt("time > 1")
	ant, tick := w.NPCs["ant-1"], w.Tick
	w.drag(w.Camera.ToScreen(ant), w.Camera.ToScreen(ant))
	w.waitFor("LAST DECISIONS")

	w.edit("scripts/ant.lua", "needs = {", "needs = { thirst = 12,", false)
	w.waitFor("thirst")
	w.edit("scripts/ant.lua", `to "work"`, `to "wrok"`, true)
	w.waitFor(`scripts/ant.lua:25: this machine has no state "wrok"`)
	w.edit("scripts/ant.lua", `to "wrok",`, `to "work" }, state "nap" {`, true)
	w.waitFor("nap")
	if w.Shows("wrok") || w.Tick != tick || w.NPCs["ant-1"] != ant {
		t.Errorf("the ant was at %v in tick %d, and is at %v in tick %d; the window has: %s", ant, tick, w.NPCs["ant-1"], w.Tick, w.Frame)
	}

	w.drag(timeline.Timeline(1), timeline.Timeline(0.5))
	w.until("the past", func() bool { return math.Abs(float64(w.Tick)/float64(tick)-0.5) < 0.03 })
	plain, err := terrarium.Load("ant", terrarium.Options{})
	must(t, err)
	for plain.Tick() < w.Tick {
		must(t, plain.Step())
	}
	if w.Hash != plain.Hash() {
		t.Errorf("tick %d is not as it was", w.Tick)
	}
}

func TestAWindowChangesNoHash(t *testing.T) {
	env, args := viewtest.Display(t), []string{"run", "village", "--ticks", "90", "--json"}
	shown := start(t, env, args...)
	got, want := shown.summary().Hash, start(t, env, append(args, "--headless")...).summary().Hash
	if got != want || shown.errors.Len() > 0 {
		t.Errorf("the hash is %s in a window and %s without\n%s", got, want, &shown.errors)
	}
}
