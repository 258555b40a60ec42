package draw_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/view/draw"
)

// tally is a painter that notes what it is asked for.
type tally struct {
	order   []byte
	across  geom.Vec // of the last stamp
	stroked float64  // the length of all strokes
	texts   []string
}

func (t *tally) Clip(geom.Rect)              {}
func (t *tally) Fill([]geom.Vec, draw.Color) { t.order = append(t.order, 'f') }
func (t *tally) Image(draw.Image)            { t.order = append(t.order, 'i') }

func (t *tally) Stroke(points []geom.Vec, _ bool, _ float64, _ draw.Color) {
	t.order = append(t.order, 's')
	for i := 1; i < len(points); i++ {
		t.stroked += points[i].Dist(points[i-1])
	}
}

func (t *tally) Stamp(_ *draw.Figure, _, across, _ geom.Vec, _ draw.Color) {
	t.order, t.across = append(t.order, '*'), across
}

func (t *tally) Text(text string, _ geom.Vec, _ draw.Font, _ draw.Color) {
	t.order, t.texts = append(t.order, 't'), append(t.texts, text)
}

func (t *tally) Measure(text string, font draw.Font) float64 {
	return font.Size / 2 * float64(len(text))
}

var (
	camera = draw.Fit(geom.R(0, 0, 10, 10), geom.R(0, 0, 100, 100))
	ant    = draw.FindFigure("ant")
	solid  = draw.Style{Fill: draw.Ink}
	font   = draw.Font{Size: 10}
)

func painted(list *draw.List) *tally {
	var t tally
	list.Paint(&t, camera)
	return &t
}

func TestParseColor(t *testing.T) {
	for text, want := range map[string]draw.Color{"#f80": 0xff8800ff, "#12AB34": 0x12ab34ff, "#12ab3480": 0x12ab3480, "Red": 0xd4554dff} {
		if got, ok := draw.ParseColor(text); !ok || got != want {
			t.Errorf("%q gives %08x, %v; want %08x", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "#", "#12", "#12345", "#gggggg", "#+1234567", "#1_2345", "ff8800", "redd", "#123456789"} {
		if _, ok := draw.ParseColor(text); ok {
			t.Errorf("%q was taken for a colour", text)
		}
	}
}

func TestGuessFigure(t *testing.T) {
	for name, want := range map[string]string{"home": "house", "north_house2": "house", "Guards": "guard", "guard-tower": "tower", "plant": "", "": ""} {
		if draw.GuessFigure(name) != draw.FindFigure(want) {
			t.Errorf("%q is not drawn as %q", name, want)
		}
	}
}

func TestPaintKeepsOrderAndSkipsWhatCannotBeSeen(t *testing.T) {
	var list draw.List
	for _, at := range []geom.Vec{{X: 5, Y: 5}, {X: 50, Y: 5}, {X: math.NaN()}, {Y: math.Inf(1)}, {X: -0.5, Y: 5}} {
		list.Circle(at, 1, solid)
		list.Stamp(ant, at, geom.V(1, 0), 1, 0)
		list.Label(draw.Label{Text: "a label", At: at, Font: font})
	}
	if got := string(painted(&list).order); got != "f*tf*t" {
		t.Errorf("painted %q; want the one in the middle and the one on the edge", got)
	}
}

func TestPoses(t *testing.T) {
	for name, want := range map[string]geom.Vec{"ant": {X: -6, Y: 8}, "sheep": {X: -10}, "house": {X: 10}} {
		var list draw.List
		list.Stamp(draw.FindFigure(name), geom.V(5, 5), geom.V(-0.6, 0.8), 1, 0)
		if got := painted(&list).across; got.Dist(want) > 1e-5 {
			t.Errorf("the front of the %s is at %v; want %v", name, got, want)
		}
	}
}

func TestOptionalLabelsGiveWay(t *testing.T) {
	var list draw.List
	list.Label(draw.Label{Text: "first", At: geom.V(5, 5), Font: font})
	list.Label(draw.Label{Text: "covering", At: geom.V(5, 5.5), Font: font, Optional: true})
	list.Label(draw.Label{Text: "clear", At: geom.V(5, 8), Font: font, Optional: true})
	if got := painted(&list).texts; !slices.Equal(got, []string{"first", "clear"}) {
		t.Errorf("painted %q", got)
	}
}

func TestDashes(t *testing.T) {
	dashed := draw.Style{Stroke: draw.Ink, Dash: 4}
	var list draw.List
	list.Rect(geom.R(1, 1, 7, 5), 0, dashed)
	if got := painted(&list).stroked; math.Abs(got-120) > 1e-6 {
		t.Errorf("dashes cover %v of an outline of 240", got)
	}
	list.Reset()
	list.Line(dashed, geom.V(-1e12, 5), geom.V(1e12, 5))
	if got := len(painted(&list).order); got < 12 || got > 30 {
		t.Errorf("a line that runs far off the screen took %d dashes", got)
	}
}

func TestAFrameAllocatesNothingOnceTheListHasGrown(t *testing.T) {
	var list draw.List
	var painter tally
	frame := func() {
		list.Reset()
		painter.order, painter.texts = painter.order[:0], painter.texts[:0]
		for i := range 1000 {
			at := geom.V(float64(i%10), float64(i%7))
			list.Stamp(ant, at, geom.V(1, 0), 1, 0)
			list.Arrow(draw.Style{Stroke: draw.Ink, Dash: 3}, at, geom.V(5, 5))
			list.Polygon(solid, at, geom.V(1, 2), geom.V(3, 1))
		}
		list.Label(draw.Label{Text: "hello", At: geom.V(5, 5), Font: font, Plate: draw.Paper, Tail: true})
		list.Paint(&painter, camera)
	}
	if allocations := alloctest.Count(3, frame); allocations > 0 {
		t.Errorf("%v allocations per frame", allocations)
	}
}

func ExampleCamera_ZoomAt() {
	camera := draw.Fit(geom.R(0, 0, 60, 40), geom.R(0, 0, 600, 400))
	mouse := geom.V(150, 100)
	fmt.Println(camera.Zoom, camera.ToWorld(mouse))
	camera.ZoomAt(mouse, 20)
	fmt.Println(camera.Visible().Size(), camera.ToWorld(mouse))
	// Output:
	// 10 {15 10}
	// {30 20} {15 10}
}
