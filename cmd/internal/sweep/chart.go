package sweep

import (
	"errors"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// MaxPlotted is the largest number that an axis can show.
const MaxPlotted = 1e100

// Ink is the colour of what a chart is about.
var Ink = color.RGBA{0x1f, 0x63, 0xb4, 0xff}

func init() { plot.DefaultFont.Variant = "Sans" }

func formatOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// CheckPlotName reports an error unless [DrawPanels] can write a file of that name.
func CheckPlotName(path string) error {
	if formatOf(path) != "png" && formatOf(path) != "svg" {
		return errors.New("the file's name must end in .png or .svg")
	}
	return nil
}

// DrawPanels writes a picture with some charts in rows, in the format that a file of that name has.
func DrawPanels(to io.Writer, path string, panels []func(draw.Canvas)) error {
	const width, height, pad = 11 * vg.Centimeter, 8 * vg.Centimeter, 4 * vg.Millimeter
	columns := int(math.Ceil(math.Sqrt(float64(len(panels)))))
	tiles := draw.Tiles{Cols: columns, Rows: (len(panels) + columns - 1) / columns, PadX: 2 * pad, PadY: 2 * pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad}
	canvas, err := draw.NewFormattedCanvas(vg.Length(tiles.Cols)*width, vg.Length(tiles.Rows)*height, formatOf(path))
	if err != nil {
		return err
	}
	for i, panel := range panels {
		panel(tiles.At(draw.New(canvas), i%columns, i/columns))
	}
	_, err = canvas.WriteTo(to)
	return err
}

// GridLines returns the faint lines behind a chart.
func GridLines() *plotter.Grid {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xe0}, color.Gray{0xe0}
	return grid
}

// Widen gives room to a range that is no more than rounding.
func Widen(low, high *float64) {
	if room := max(math.Abs(*high)/100, 1e-9); *high-*low < room/1e4 {
		*low, *high = *low-max(room, 0.5), *high+max(room, 0.5)
	}
}
