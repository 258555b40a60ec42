package picture

import (
	"bytes"
	"image"
	"image/gif"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

// tally is a painter that only counts.
type tally struct {
	shapes  int
	figures []*draw.Figure
	texts   []string
}

func (*tally) Clip(geom.Rect)                                 {}
func (t *tally) Fill([]geom.Vec, draw.Color)                  { t.shapes++ }
func (t *tally) Stroke([]geom.Vec, bool, float64, draw.Color) { t.shapes++ }
func (t *tally) Image(draw.Image)                             { t.shapes++ }
func (*tally) Measure(text string, _ draw.Font) float64       { return 6 * float64(len(text)) }

func (t *tally) Stamp(f *draw.Figure, _, _, _ geom.Vec, _ draw.Color) {
	t.figures = append(t.figures, f)
}
func (t *tally) Text(text string, _ geom.Vec, _ draw.Font, _ draw.Color) {
	t.texts = append(t.texts, text)
}

func whole(w *core.World) draw.Camera {
	return draw.Fit(geom.Rect{Max: w.Space.Size}, geom.R(0, 0, 900, 700))
}

func count(w *core.World, camera draw.Camera, layers Layers) *tally {
	var list draw.List
	New(w, nil).Draw(&list, camera, Options{Layers: layers})
	counted := &tally{}
	list.Paint(counted, camera)
	return counted
}

// ran returns a bundled scene, or one given as text with its script, after some seconds.
func ran(t testing.TB, seconds float64, scene string, script ...string) *terrarium.Sim {
	t.Helper()
	var options terrarium.Options
	if len(script) > 0 {
		options.FS, scene = fstest.MapFS{"s.yaml": {Data: []byte(scene)}, "hen.lua": {Data: []byte(script[0])}}, "s.yaml"
	}
	sim, err := terrarium.Load(scene, options)
	if err == nil {
		err = sim.Run(seconds)
	}
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func TestThingsGetTheirLookFromTheirNames(t *testing.T) {
	w := core.Of(ran(t, 1, "ant").World())
	got := count(w, whole(w), Usual)
	for _, name := range []string{"ant", "house", "store"} {
		if !slices.Contains(got.figures, draw.FindFigure(name)) {
			t.Errorf("there is no %s", name)
		}
	}
	if want := []string{"home", "store", "work", "food", "pantry", "money", "work"}; !slices.Equal(got.texts, want) {
		t.Errorf("the labels are %q; want %q", got.texts, want)
	}
	if figureOfPlace(&ecs.Place{Name: "town_square"}) != nil {
		t.Error("a town square is drawn as the mark called square")
	}
}

func TestARoundBodyIsDrawnAsWideAsItIs(t *testing.T) {
	w := core.Of(ran(t, 0, "size: [10, 10]\nnpcs: [{ script: hen.lua, at: [5, 5] }]", `return npc { body = { radius = 2 }, look = { shape = "circle" } }`).World())
	var list draw.List
	c := canvas.New(500, 500, 1)
	camera := draw.Fit(geom.R(0, 0, 10, 10), c.Screen())
	New(w, nil).Draw(&list, camera, Options{Layers: Figures})
	c.Paint(&list, camera)
	width := 0
	for x := range 500 {
		if c.Image().RGBAAt(x, 250).A > 127 {
			width++
		}
	}
	if width < 198 || width > 202 {
		t.Errorf("it is %d pixels wide; want 200", width)
	}
}

func TestEachOverlayDrawsSomething(t *testing.T) {
	for layer, scene := range map[Layers]string{Paths: "castle", Grid: "castle", Velocity: "flock", Forces: "flock", Neighbours: "flock", Sight: "guard"} {
		if w := core.Of(ran(t, 0.5, scene).World()); count(w, whole(w), layer).shapes == 0 {
			t.Errorf("layer %#x draws nothing in %s", layer, scene)
		}
	}
}

func TestAPathToARouteIsGoneOnceTheRouteIsReached(t *testing.T) {
	const scene = "map: { rows: ['..........', '..........'] }\nroutes: { r: { points: [[4, 1], [9, 1]], loop: true } }\n" +
		"npcs: [{ script: hen.lua, at: [0.5, 1] }]"
	for seconds, want := range map[float64]bool{0.1: true, 2: false} {
		if w := core.Of(ran(t, seconds, scene, `return npc { brain = action "a" { go = "r" } }`).World()); (count(w, whole(w), Paths).shapes > 0) != want {
			t.Errorf("after %v s, a path shows: %v", seconds, !want)
		}
	}
}

func crowd(t testing.TB) *core.World {
	return core.Of(ran(t, 0, "size: [1000, 1000]\nnpcs: [{ script: hen.lua, count: 100000 }]", "return npc { needs = { food = 5 } }").World())
}

func TestACrowdIsJustAStampEachAndOnlyOnScreen(t *testing.T) {
	w := crowd(t)
	camera := whole(w)
	if got := count(w, camera, Usual&^Scenery); len(got.figures) != 100_000 || got.shapes+len(got.texts) > 0 {
		t.Errorf("there are %d stamps, %d shapes and %d texts", len(got.figures), got.shapes, len(got.texts))
	}
	camera.Zoom *= 10 // 129 by 100 units
	p := New(w, nil)
	if p.gather(camera); len(p.shown) < 1100 || len(p.shown) > 1500 {
		t.Errorf("%d NPCs are drawn where about 1,300 are in view", len(p.shown))
	}
}

func BenchmarkCrowd(b *testing.B) {
	w := crowd(b)
	p, list := New(w, nil), &draw.List{}
	for b.Loop() {
		list.Reset()
		p.Draw(list, whole(w), Options{Layers: Usual})
	}
}

func brightness(picture image.Image) (sum uint32) {
	red, green, blue, _ := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA()
	return red + green + blue
}

func TestTheLightFollowsTheHour(t *testing.T) {
	at := func(hour string) uint32 {
		return brightness(Thumbnail(core.Of(ran(t, 0, "light: true\nhour: "+hour, "").World()), 40, 40))
	}
	if noon, dusk, night := at("12"), at("19.5"), at("1"); noon <= dusk || dusk <= night {
		t.Errorf("noon is %d bright, dusk %d and night %d", noon, dusk, night)
	}
}

func TestEveryBundledSceneHasAPicture(t *testing.T) {
	for _, scene := range terrarium.Bundled() {
		picture := Thumbnail(core.Of(ran(t, 0.1, scene.Name).World()), 120, 80).(*image.RGBA)
		colors := map[[4]byte]bool{}
		for pixel := range slices.Chunk(picture.Pix, 4) {
			colors[[4]byte(pixel)] = true
		}
		if len(colors) < 50 {
			t.Errorf("%s has %d colours", scene.Name, len(colors))
		}
	}
}

func TestAGIFPlaysAShortRunAtItsPaceAndALongOneInTwentySeconds(t *testing.T) {
	for seconds, want := range map[float64][2]int{1: {100, 110}, 45: {1000, 2000}} {
		sim := ran(t, 0, "size: [100, 5]\nnpcs: [{ script: hen.lua }]", `return npc { brain = action "a" { steer = wander {} } }`)
		film := NewRecording(core.Of(sim.World()), "")
		for range sim.Ticks(seconds) {
			if err := sim.Step(); err != nil {
				t.Fatal(err)
			}
			film.Frame(core.Of(sim.World()))
		}
		var file bytes.Buffer
		if err := film.Encode(&file); err != nil {
			t.Fatal(err)
		}
		decoded, err := gif.DecodeAll(&file)
		if err != nil {
			t.Fatal(err)
		}
		hundredths := 0
		for _, delay := range decoded.Delay {
			hundredths += delay
		}
		if hundredths < want[0] || hundredths > want[1] {
			t.Errorf("%v s play in %d hundredths of a second", seconds, hundredths)
		}
	}
}
