package picture

import (
	"image"
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
)

// heatSide is the longest side of a heat map's bitmap, of which every frame may need a new one.
const heatSide = 256

const (
	warmColor draw.Color = 0xf5b02eff
	hotColor  draw.Color = 0xd1253dff
	coldColor draw.Color = 0x2b62d9ff
)

// heat is the bitmap of one ground value, as it was last drawn.
type heat struct {
	of     heatKey
	bitmap *image.NRGBA
	// block is the side of the square of cells that a pixel stands for.
	block int
	// zero is the number that is not coloured, and peak the distance from it that is coloured fully.
	zero, peak float64
}

type heatKey struct {
	index        int
	values, grid uint64 // versions
	cells        image.Rectangle
}

// HeatColor returns the colour of a number in a heat map, as a share of its peak from -1 to 1.
func HeatColor(share float64) draw.Color {
	strength := math.Sqrt(math.Abs(share)) // so that faint traces show
	if share < 0 {
		return coldColor.Fade(0.8 * strength)
	}
	return warmColor.Mix(hotColor, share).Fade(0.8 * strength)
}

// HeatScale returns the numbers that have no colour and the full warm one, in the heat map that was last drawn.
func (p *Picture) HeatScale() (zero, full float64) { return p.heat.zero, p.heat.zero + p.heat.peak }

// drawHeat colours the open cells by the ground value of that name or, if there is none, by the scene's first.
func (p *Picture) drawHeat(list *draw.List, camera draw.Camera, name string) {
	w, h := p.world, &p.heat
	if len(w.Scene.Ground) == 0 {
		return
	}
	index := max(w.Scene.GroundValue(name), 0)
	values := ark.GetResource[state.GroundValues](w.Ark).Map(index)
	if key := (heatKey{index, values.Version(), w.Grid.Version(), cellsIn(w.Grid, camera.Visible())}); key != h.of {
		h.of = key
		p.ask(0, func(a *agent.Context) {
			g := w.Scene.Ground[index]
			h.scale(values.Cells(), g.Min.Number(&a.Env), g.Max.Number(&a.Env))
		})
		p.paintHeat(values.Cells())
	}
	list.Clip(p.stage.bounds())
	list.Image(stretch(h.bitmap, areaOf(w.Grid, image.Rectangle{Max: h.bitmap.Rect.Max.Mul(h.block)}.Add(h.of.cells.Min))))
	list.Clip(geom.Rect{})
}

// scale fits the colours to the numbers that there are, but not to what has all but faded.
func (h *heat) scale(cells []float64, low, high float64) {
	h.zero, h.peak = expr.Clamp(0, low, high), max(min((high-low)/100, 1), math.SmallestNonzeroFloat64)
	for _, v := range cells {
		h.peak = max(h.peak, math.Abs(v-h.zero))
	}
}

// paintHeat gives each pixel the strongest of its cells, so that a thin trail shows from afar.
func (p *Picture) paintHeat(values []float64) {
	h, grid := &p.heat, p.world.Grid
	cells := h.of.cells
	h.block = (max(cells.Dx(), cells.Dy())-1)/heatSide + 1
	h.bitmap = image.NewNRGBA(image.Rectangle{Max: cells.Size().Add(image.Pt(h.block-1, h.block-1)).Div(h.block)})
	for row := range h.bitmap.Rect.Dy() {
		for column := range h.bitmap.Rect.Dx() {
			block, strongest := image.Rect(0, 0, h.block, h.block).Add(cells.Min.Add(image.Pt(column, row).Mul(h.block))).Intersect(cells), 0.0
			for y := block.Min.Y; y < block.Max.Y; y++ {
				for x := block.Min.X; x < block.Max.X; x++ {
					if v := values[y*grid.Width()+x] - h.zero; math.Abs(v) > math.Abs(strongest) && !grid.Palette()[grid.TerrainAt(x, y)].Blocked {
						strongest = v
					}
				}
			}
			if strongest != 0 {
				h.bitmap.SetNRGBA(column, row, HeatColor(strongest/h.peak).NRGBA())
			}
		}
	}
}
