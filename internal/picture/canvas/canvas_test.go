package canvas_test

import (
	"bytes"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/gif"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

const red, white draw.Color = 0xff0000ff, 0xffffffff

func paint(list *draw.List) *image.RGBA {
	c := canvas.New(200, 200, 2)
	c.Clear(white)
	c.Paint(list, draw.Fit(geom.R(0, 0, 10, 10), c.Screen()))
	return c.Image()
}

// inked returns the bounds of the pixels that are not white.
func inked(picture *image.RGBA) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) != (color.RGBA{255, 255, 255, 255}) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestAClipHoldsEveryKindOfThing(t *testing.T) {
	middle, bitmap := geom.V(5, 5), image.NewGray(image.Rect(7, 7, 9, 9))
	for name, add := range map[string]func(*draw.List){
		"circle": func(l *draw.List) { l.Circle(middle, 4, draw.Style{Fill: red}) },
		"line":   func(l *draw.List) { l.Line(draw.Style{Stroke: red, Width: 50}, geom.V(0, 5), geom.V(10, 5)) },
		"stamp":  func(l *draw.List) { l.Stamp(draw.FindFigure("square"), middle, geom.V(0, 1), 5, red) },
		"image":  func(l *draw.List) { l.Image(draw.Image{Source: bitmap, Across: geom.V(10, 0), Down: geom.V(0, 10)}) },
		"label":  func(l *draw.List) { l.Label(draw.Label{Text: "MW", At: middle, Font: draw.Font{Size: 50}, Color: red}) },
	} {
		var list draw.List
		list.Clip(geom.R(3, 4, 4, 2))
		add(&list)
		if got, want := inked(paint(&list)), image.Rect(60, 80, 140, 120); got != want {
			t.Errorf("the %s covers %v; want %v", name, got, want)
		}
	}
}

func TestTextThatTheFontLacksStillTakesRoom(t *testing.T) {
	var letters canvas.Type
	font := draw.Font{Size: 12}
	for _, text := range []string{"mökki", "家", "\xff", "a\nb\x00"} {
		var list draw.List
		list.Label(draw.Label{Text: text, At: geom.V(5, 5), Font: font, Color: red})
		if width := inked(paint(&list)).Dx(); width == 0 || float64(width) > 2*letters.Measure(text, font)+2 {
			t.Errorf("%q is %d pixels wide", text, width)
		}
	}
}

func TestAGIFPlaysBackItsFrames(t *testing.T) {
	var file bytes.Buffer
	var frames []*image.RGBA
	film := canvas.NewGIF(&file)
	for _, x := range []float64{2, 2, 4, 8, 8, 3} {
		var list draw.List
		drawn := map[*draw.Figure]bool{}
		for _, name := range draw.FigureNames() {
			if figure, i := draw.FindFigure(name), len(drawn); !drawn[figure] {
				list.Stamp(figure, geom.V(float64(i%10)+0.5, float64(i/10)+0.5), geom.Vec{}, 0.5, 0)
				drawn[figure] = true
			}
		}
		list.Stamp(draw.FindFigure("monster"), geom.V(x, 6), geom.Vec{}, 2, 0)
		frames = append(frames, paint(&list))
		if err := film.Add(frames[len(frames)-1], 1.0/30); err != nil {
			t.Fatal(err)
		}
	}
	if err := film.Close(); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil || len(decoded.Image) != len(frames) || decoded.LoopCount != 0 {
		t.Fatalf("decoding gave %+v, %v", decoded, err)
	}
	screen, hundredths := image.NewRGBA(frames[0].Rect), 0
	for i, part := range decoded.Image {
		imagedraw.Draw(screen, part.Rect, part, part.Rect.Min, imagedraw.Over)
		hundredths += decoded.Delay[i]
		total, worst := 0, 0
		for at, want := range frames[i].Pix {
			off := int(max(want, screen.Pix[at]) - min(want, screen.Pix[at]))
			total, worst = total+off, max(worst, off)
		}
		if mean := float64(total) / float64(len(screen.Pix)); mean > 2 || worst > 48 {
			t.Errorf("frame %d is off by %.2f on average, and by %d at worst", i, mean, worst)
		}
	}
	if hundredths != 20 || decoded.Image[1].Rect.Dx() != 1 {
		t.Errorf("it lasts %d hundredths, and a frame with no change covers %v", hundredths, decoded.Image[1].Rect)
	}
}
