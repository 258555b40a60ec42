package draw_test

import (
	"bytes"
	"flag"
	"image/png"
	"os"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

var sheet = flag.String("sheet", "", "write a picture of all the figures to this PNG file")

func TestEveryFigureFillsItsSpriteAndStaysInside(t *testing.T) {
	const side = 96
	for _, name := range draw.Figures() {
		figure := draw.FindFigure(name)
		sprite := canvas.Sprite{Figure: figure, Tint: figure.Tint, Side: side}.Image()
		covered, cut := 0, 0
		for y := range side {
			for x := range side {
				if sprite.RGBAAt(x, y).A > 128 {
					covered++
					if min(x, y) == 0 || max(x, y) == side-1 {
						cut++
					}
				}
			}
		}
		if covered < side*side/12 || cut > 0 {
			t.Errorf("%s covers %d pixels, %d of them on the rim", name, covered, cut)
		}
		if other := (canvas.Sprite{Figure: figure, Tint: 0xff00ffff, Side: side}).Image(); bytes.Equal(other.Pix, sprite.Pix) {
			t.Errorf("%s ignores its tint", name)
		}
	}
}

// TestSheet draws the picture of the figures that the manual shows.
func TestSheet(t *testing.T) {
	if *sheet == "" {
		t.Skip("no -sheet file was given")
	}
	const columns, width, height, density = 12, 80, 92, 1.5
	var list draw.List
	figures := draw.Figures()
	for i, name := range figures {
		at := geom.V(float64(i%columns)*width+width/2, float64(i/columns)*height+42)
		list.Stamp(draw.FindFigure(name), at, geom.V(1, 0), 30, 0)
		list.Label(draw.Label{Text: name, At: at.Add(geom.V(0, 42)), Font: draw.Font{Size: 12}, Color: draw.Ink})
	}
	rows := (len(figures) + columns - 1) / columns
	c := canvas.New(columns*width*density, int(float64(rows*height+8)*density), density)
	c.Clear(0xe9e8d6ff)
	c.Paint(&list, draw.Fit(c.Screen(), c.Screen()))
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, c.Image()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(*sheet, encoded.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
