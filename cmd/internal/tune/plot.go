package tune

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/sweep"
)

var (
	metGlyph    = draw.GlyphStyle{Color: sweep.Ink, Radius: 2, Shape: draw.CircleGlyph{}}
	unmetGlyph  = draw.GlyphStyle{Color: color.Gray{0x90}, Radius: 2, Shape: draw.CrossGlyph{}}
	answerGlyph = draw.GlyphStyle{Color: accent, Radius: 6, Shape: draw.RingGlyph{}}
	accent      = color.RGBA{0xe0, 0x6c, 0x00, 0xff}
)

// axis is something that each trial has a number for.
type axis struct {
	label string
	of    func(trial int) float64
}

// limited returns the axis with its outliers moved in to the edge of the chart: those that fail the wants, and lie far
// outside the numbers of the trials that meet them and of the middle half of all.
func (t *Tuning) limited(a axis) axis {
	var all, kept []float64
	for i, trial := range t.search.Trials {
		if n := a.of(i); !math.IsNaN(n) {
			if all = append(all, n); trial.Met {
				kept = append(kept, n)
			}
		}
	}
	slices.Sort(all)
	if kept = append(kept, all[len(all)/4:len(all)*3/4]...); len(kept) == 0 || slices.Min(kept) == slices.Max(kept) {
		return a
	}
	low, high := slices.Min(kept), slices.Max(kept)
	return axis{a.label, func(trial int) float64 { return min(max(a.of(trial), low-2*(high-low)), high+2*(high-low)) }}
}

// Plot draws the trials of a finished search, in the format that a file of that name has. With several params it starts
// with how much each matters, and with the plane of the two that matter most. Then each param has a panel.
func (t *Tuning) Plot(to io.Writer, path string) error {
	params := make([]axis, len(t.Params))
	for i, p := range t.Params {
		params[i] = axis{p.Name, func(trial int) float64 { return t.trialRuns(trial)[0].Values[i] }}
	}
	onWants, onScore := t.search.Effects()
	order := make([]int, len(params))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(onWants[b]+onScore[b], onWants[a]+onScore[a]) })

	var panels []func(draw.Canvas)
	if len(params) > 1 {
		panels = append(panels, t.effectsChart(order, onWants, onScore), t.scatter(params[order[0]], params[order[1]]))
	}
	distance := axis{"distance from the wants", func(trial int) float64 { return t.search.Distance(t.search.Trials[trial]) }}
	score := t.limited(axis{t.Score, func(trial int) float64 { return meanScore(t.trialRuns(trial)) }})
	for _, i := range order {
		if t.Score == "" || t.Score == params[i].label || !t.search.Best().Met {
			panels = append(panels, t.scatter(params[i], distance))
		} else {
			panels = append(panels, t.scatter(params[i], score))
		}
	}
	return sweep.DrawPanels(to, path, panels)
}

// scatter draws each trial, marked by whether the wants held. One that lacks the number for up is drawn at the top.
func (t *Tuning) scatter(across, up axis) func(draw.Canvas) {
	top := math.NaN()
	for i := range t.search.Trials {
		if cmp.Less(top, up.of(i)) {
			top = up.of(i)
		}
	}
	if math.IsNaN(top) {
		top = 1
	}
	unmet, met, answer := &plotter.Scatter{GlyphStyle: unmetGlyph}, &plotter.Scatter{GlyphStyle: metGlyph}, &plotter.Scatter{GlyphStyle: answerGlyph}
	for i, trial := range t.search.Trials {
		at := plotter.XY{X: across.of(i), Y: up.of(i)}
		if math.IsNaN(at.Y) {
			at.Y = top
		}
		if !(math.Abs(at.X) <= sweep.MaxPlotted && math.Abs(at.Y) <= sweep.MaxPlotted) {
			continue
		}
		if trial.Met {
			met.XYs = append(met.XYs, at)
		} else {
			unmet.XYs = append(unmet.XYs, at)
		}
		if trial == t.search.Best() {
			answer.XYs = append(answer.XYs, at)
		}
	}
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = shorten(across.label), shorten(up.label)
	p.Add(sweep.GridLines(), unmet, met, answer)
	if len(unmet.XYs)+len(met.XYs) > 0 {
		sweep.Widen(&p.X.Min, &p.X.Max)
		sweep.Widen(&p.Y.Min, &p.Y.Max)
	}
	answerLabel := "nearest"
	if t.search.Best().Met {
		answerLabel = "answer"
	}
	return withKey(p, []string{"wants hold", "they fail", answerLabel}, met, unmet, answer)
}

// effectsChart draws bars for each param, with the one that matters most at the top.
func (t *Tuning) effectsChart(order []int, onWants, onScore []float64) func(draw.Canvas) {
	p, width := plot.New(), min(8, 56/vg.Length(len(order)))
	wants := &plotter.BarChart{Color: sweep.Ink, Width: width, Offset: width / 2, Horizontal: true}
	score := &plotter.BarChart{Color: accent, Width: width, Offset: -width / 2, Horizontal: true}
	var names []string
	for _, i := range slices.Backward(order) {
		names = append(names, shorten(t.Params[i].Name))
		wants.Values, score.Values = append(wants.Values, 100*onWants[i]), append(score.Values, 100*onScore[i])
	}
	p.Add(wants, score)
	p.NominalY(names...)
	p.Y.Min, p.Y.Max = -0.5, float64(len(names))-0.5
	p.X.Label.Text, p.X.Max = "how much each param matters, in %", max(p.X.Max, 10)
	if t.Score == "" {
		return withKey(p, []string{"to the wants"}, wants)
	}
	return withKey(p, []string{"to the wants", "to the score"}, wants, score)
}

// withKey draws a chart with its key in a row above it, where it covers nothing.
func withKey(p *plot.Plot, labels []string, marks ...plot.Thumbnailer) func(draw.Canvas) {
	const height, width = 7 * vg.Millimeter, 29 * vg.Millimeter
	return func(c draw.Canvas) {
		p.Draw(draw.Crop(c, 0, 0, 0, -height))
		for i, label := range labels {
			key := plot.NewLegend()
			key.Top, key.Left, key.ThumbnailWidth, key.TextStyle.Font.Size = true, true, 12, 10
			key.Add(label, marks[i])
			key.Draw(draw.Crop(c, width*(vg.Length(i)+0.5), 0, 0, 0))
		}
	}
}

// shorten makes users' text fit beside a chart.
func shorten(text string) string {
	const most = 26
	if letters := []rune(report.Printable(text)); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return report.Printable(text)
}
