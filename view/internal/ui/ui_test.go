package ui

import (
	"math"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

var (
	box     = geom.R(0, 0, 114, 20)
	inside  = geom.V(37, 10)
	outside = geom.V(300, 300)
	click   = Input{Mouse: inside, Pressed: true}
)

func newKit() *Kit {
	return &Kit{Measure: func(text string, _ draw.Font) float64 { return 10 * float64(utf8.RuneCountInString(text)) }}
}

func play(widgets func(k *Kit), frames ...Input) {
	k := newKit()
	for _, in := range frames {
		k.Begin(in, geom.R(0, 0, 400, 400))
		widgets(k)
		k.End()
	}
}

func keys(names ...string) Input { return Input{Struck: names, Repeating: names} }

func TestAButtonNeedsBothEndsOfAClick(t *testing.T) {
	for name, c := range map[string]struct {
		frames []Input
		want   int
	}{
		"within one frame": {[]Input{click, {Mouse: inside}}, 1},
		"held":             {[]Input{{Mouse: inside, Pressed: true, Down: true}, {Mouse: inside, Down: true}, {Mouse: inside}, {Mouse: inside}}, 1},
		"dragged off":      {[]Input{{Mouse: inside, Pressed: true, Down: true}, {Mouse: outside}}, 0},
		"dragged on":       {[]Input{{Mouse: outside, Pressed: true, Down: true}, {Mouse: inside, Down: true}, {Mouse: inside}}, 0},
	} {
		clicks := 0
		play(func(k *Kit) {
			if k.Button(box, "Go", false) {
				clicks++
			}
		}, c.frames...)
		if clicks != c.want {
			t.Errorf("%s: %d clicks; want %d", name, clicks, c.want)
		}
	}
}

func TestASliderGivesRoundValuesAndFollowsTheMouseOffIt(t *testing.T) {
	var got []float64
	play(func(k *Kit) {
		if value, held := k.Slider("s", box, 0.5, 0, 1, 0.1); held {
			got = append(got, value)
		}
	}, Input{Mouse: inside}, Input{Mouse: inside, Pressed: true, Down: true}, Input{Mouse: outside}, Input{Mouse: inside})
	if !slices.Equal(got, []float64{0.3, 1}) {
		t.Errorf("got %v", got)
	}
}

type clipboard struct{ text string }

func (c *clipboard) Read() string      { return c.text }
func (c *clipboard) Write(text string) { c.text = text }

func TestAFieldEdits(t *testing.T) {
	control := func(c *clipboard, letter string) Input {
		return Input{Struck: []string{letter}, Held: []string{"control"}, Typed: []rune(letter), Clipboard: c}
	}
	copied := &clipboard{}
	for want, frames := range map[string][]Input{
		"new":  {click, {Typed: []rune("new")}, keys("enter")},
		"oäd":  {click, keys("left", "backspace"), {Typed: []rune("ä")}, keys("enter")},
		"ld":   {click, keys("home", "backspace", "delete"), keys("enter")},
		"old":  {click, {Typed: []rune("x")}, keys("escape"), keys("enter")},
		"left": {click, {Typed: []rune("left")}, {Mouse: outside, Pressed: true}},
		"a b":  {click, control(&clipboard{" a\r\nb\n"}, "v"), keys("enter")},
		"all":  {click, keys("home"), control(nil, "a"), {Typed: []rune("all")}, keys("enter")},
		"{":    {click, {Held: []string{"control", "alt"}, Typed: []rune("{")}, keys("enter")},
		"-old": {click, control(copied, "x"), {Typed: []rune("-")}, control(copied, "v"), keys("enter")},
		"old!": {click, keys("end"), {Typed: []rune("!")}, keys("enter")},
	} {
		text := "old"
		play(func(k *Kit) {
			k.Field(Field{ID: "f", Rect: box, Text: text, Enter: func(typed string) { text = typed }})
			if k.Struck("backspace") {
				t.Error("a key that went to a field also counted as a shortcut")
			}
		}, frames...)
		if text != want {
			t.Errorf("got %q; want %q", text, want)
		}
	}
}

func TestWhatIsScrolledOutOfSightCannotBeClicked(t *testing.T) {
	var clicked []string
	play(func(k *Kit) {
		k.Scroll("s", box, 0, func(column *Area) {
			for _, label := range []string{"a", "b", "c"} {
				if k.Button(column.Top(20), label, false) {
					clicked = append(clicked, label)
				}
			}
		})
	}, click, Input{Mouse: geom.V(37, 30), Pressed: true}, Input{Mouse: inside, Wheel: -9}, click)
	if !slices.Equal(clicked, []string{"a", "c"}) {
		t.Errorf("clicked %q", clicked)
	}
}

func TestTextThatIsCutShortShowsWholeWhenPointedAt(t *testing.T) {
	finger := Input{Touch: true, Fingers: []geom.Vec{inside}, Seconds: 0.3}
	for _, frames := range [][]Input{{{Mouse: inside}}, {finger, finger}} {
		var kit *Kit
		play(func(k *Kit) { kit = k; k.Text(box, "a reason that is long", Body, Bright, Left) }, frames...)
		if kit.tip != "a reason that is long" {
			t.Errorf("the tip is %q", kit.tip)
		}
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three":   {"one two", "three"},
		"ääääääääää":      {"äääääää", "äää"},
		"a\n\nb":          {"a", "", "b"},
		"a\nb\nc d e f g": {"a", "b", "c d e f g"},
	} {
		if got := newKit().Wrap(text, Body, 70, 3); !slices.Equal(got, want) {
			t.Errorf("%q wraps to %q; want %q", text, got, want)
		}
	}
}

func TestAPlotSkipsWhatIsNotFinite(t *testing.T) {
	if low, high := newKit().Plot(box, []float64{3, math.Inf(1), math.NaN(), -2}, Accent); low != -2 || high != 3 {
		t.Errorf("the range is %v to %v", low, high)
	}
}
