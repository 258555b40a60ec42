package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/systems/expr"
)

const maxPanels = 16

var band = color.RGBA{0xd2, 0xe2, 0xf4, 0xff}

var heat = []color.Color{color.RGBA{0x24, 0x2c, 0x5c, 0xff}, color.RGBA{0x3a, 0x8f, 0x94, 0xff}, color.RGBA{0xf2, 0xe2, 0x78, 0xff}}

// varied returns the indices of the axes that have several values.
func (p *Plan) varied() (axes []int) {
	for i, axis := range p.Axes {
		if len(axis.Values) > 1 {
			axes = append(axes, i)
		}
	}
	return axes
}

// CanPlot reports why the sweep cannot be drawn into a file of that name, if it cannot.
func (s *Sweep) CanPlot(path string) error {
	switch varied := len(s.varied()); {
	case varied < 1 || varied > 2:
		return fmt.Errorf("a line chart needs one varied param and a heat map two, not %d", varied)
	case s.Shards > 1:
		return errors.New("a shard has only some of the rows; join the shards' files, and plot that with --csv and --trust")
	case len(s.Header()) == len(s.Axes)+1:
		return errors.New("the scene has no watches to draw; add one, or give --watch name=expression")
	}
	return CheckPlotName(path)
}

// summary is one column over the seeds of one combination. All is NaN if none of them gave a number.
type summary struct{ least, mean, most float64 }

func summarise(rows [][]string, column int) summary {
	var numbers []float64
	for _, row := range rows {
		cell := strings.NewReplacer("true", "1", "false", "0").Replace(row[column])
		if n, err := strconv.ParseFloat(cell, 64); err == nil && math.Abs(n) <= MaxPlotted {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		return summary{math.NaN(), math.NaN(), math.NaN()}
	}
	sum := 0.0
	for _, n := range numbers {
		sum += n
	}
	return summary{slices.Min(numbers), sum / float64(len(numbers)), slices.Max(numbers)}
}

// Plot draws all rows, with a panel for each column that holds numbers: the mean over the seeds, as a line chart
// over one varied param or as a heat map over two.
func (s *Sweep) Plot(to io.Writer, path string, rows [][]string) error {
	var panels []func(draw.Canvas)
	for column, name := range s.Header() {
		var cells []summary
		for seeds := range slices.Chunk(rows, s.Seeds) {
			cells = append(cells, summarise(seeds, column))
		}
		if column <= len(s.Axes) || len(panels) == maxPanels || !slices.ContainsFunc(cells, func(c summary) bool { return !math.IsNaN(c.mean) }) {
			continue
		}
		if s.Seeds > 1 {
			name += fmt.Sprintf(" (mean of %d seeds)", s.Seeds)
		}
		p, varied := plot.New(), s.varied()
		p.Title.Text = report.Printable(name)
		if len(varied) == 1 {
			panels = append(panels, lineChart(p, s.Axes[varied[0]], cells))
		} else {
			panels = append(panels, heatMap(p, newGrid(s.Axes[varied[0]], s.Axes[varied[1]], cells)))
		}
	}
	if len(panels) == 0 {
		return errors.New("no watch gave a number, so there is nothing to plot")
	}
	return DrawPanels(to, path, panels)
}

// order returns the indices of an axis's values, from the least value up.
func (a Axis) order() []int {
	indices := make([]int, len(a.Values))
	for i := range indices {
		indices[i] = i
	}
	slices.SortFunc(indices, func(i, j int) int { return cmp.Compare(a.Values[i], a.Values[j]) })
	return indices
}

// lineChart draws the means, in a band from the least to the most.
func lineChart(p *plot.Plot, axis Axis, cells []summary) func(draw.Canvas) {
	var means, least, most plotter.XYs
	for _, i := range axis.order() {
		if x, c := axis.Values[i], cells[i]; !math.IsNaN(c.mean) && math.Abs(x) <= MaxPlotted {
			means, least, most = append(means, plotter.XY{X: x, Y: c.mean}), append(least, plotter.XY{X: x, Y: c.least}), append(most, plotter.XY{X: x, Y: c.most})
		}
	}
	slices.Reverse(most)
	p.X.Label.Text = report.Printable(axis.Name)
	p.Add(GridLines(), &plotter.Polygon{XYs: []plotter.XYs{append(least, most...)}, Color: band},
		&plotter.Line{XYs: means, LineStyle: draw.LineStyle{Color: Ink, Width: 1.5}},
		&plotter.Scatter{XYs: means, GlyphStyle: draw.GlyphStyle{Color: Ink, Radius: 2, Shape: draw.CircleGlyph{}}})
	Widen(&p.Y.Min, &p.Y.Max)
	return p.Draw
}

// grid is the means over two axes, each in ascending order. Its cells are all of one size, however the values are spaced.
type grid struct {
	across, up     Axis
	columns, lines []int
	cells          []summary
}

func newGrid(across, up Axis, cells []summary) grid {
	return grid{across, up, across.order(), up.order(), cells}
}

func (g grid) Dims() (c, r int)   { return len(g.columns), len(g.lines) }
func (g grid) X(c int) float64    { return float64(c) }
func (g grid) Y(r int) float64    { return float64(r) }
func (g grid) Z(c, r int) float64 { return g.cells[g.columns[c]*len(g.lines)+g.lines[r]].mean }

// ticks labels the middles of an axis's cells, or of every few.
func (a Axis) ticks() (ticks plot.ConstantTicks) {
	for at, i := range a.order() {
		if at%((len(a.Values)+6)/7) == 0 {
			ticks = append(ticks, plot.Tick{Value: float64(at), Label: expr.ShowNumber(a.Values[i])})
		}
	}
	return ticks
}

func label(n float64) plot.Tick { return plot.Tick{Value: n, Label: expr.ShowNumber(n)} }

func heatMap(p *plot.Plot, g grid) func(draw.Canvas) {
	colors, _ := moreland.NewLuminance(heat) // each is lighter than the one before
	colors.SetMax(1)
	cells := plotter.NewHeatMap(g, colors.Palette(255))
	cells.NaN = color.Gray{0xbb}
	Widen(&cells.Min, &cells.Max)
	p.Add(cells)
	p.X.Label.Text, p.Y.Label.Text = report.Printable(g.across.Name), report.Printable(g.up.Name)
	p.X.Tick.Marker, p.Y.Tick.Marker, p.X.Padding, p.Y.Padding = g.across.ticks(), g.up.ticks(), 0, 0

	key := plot.New()
	colors.SetMin(cells.Min)
	colors.SetMax(cells.Max)
	key.Add(&plotter.ColorBar{ColorMap: colors, Vertical: true})
	key.HideX()
	key.Y.Padding, key.Y.Tick.Marker = 0, plot.TickerFunc(func(low, high float64) []plot.Tick {
		return []plot.Tick{label(low), label((low + high) / 2), label(high)}
	})
	return func(c draw.Canvas) {
		const keyWidth = 1.7 * vg.Centimeter
		left := draw.Crop(c, 0, -keyWidth-2*vg.Millimeter, 0, 0)
		p.Draw(left)
		data := p.DataCanvas(left)
		key.Draw(draw.Crop(c, c.Size().X-keyWidth, 0, data.Min.Y-c.Min.Y, data.Max.Y-c.Max.Y))
	}
}
