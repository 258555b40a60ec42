package picture

import (
	"image"
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/view/draw"
)

const (
	// chunkSide is the side, in cells, of the bitmaps that hold a pixel per cell.
	chunkSide = 256
	// detailFrom is the least size of a cell, in points, at which it gets more than a colour.
	// It bounds the work of a frame by the size of the screen, whatever the size of the map.
	detailFrom = 6.5

	shadowColor draw.Color = 0x1a202c2c
)

// ground draws a grid's terrain.
type ground struct {
	grid     *nav.Grid
	surfaces []surface // by palette index
	chunks   map[image.Point]*image.NRGBA
	version  uint64
	painted  []nav.PaintedCell
}

func newGround(grid *nav.Grid) *ground {
	g := &ground{grid: grid, chunks: map[image.Point]*image.NRGBA{}, version: grid.Version(), painted: grid.Edits().Painted}
	for _, terrain := range grid.Palette() {
		g.surfaces = append(g.surfaces, surfaceOf(terrain))
	}
	return g
}

// at returns the surface of a cell, or of the nearest one if it is off the grid.
func (g *ground) at(x, y int) *surface {
	return &g.surfaces[g.grid.GroundAt(min(max(x, 0), g.grid.Width()-1), min(max(y, 0), g.grid.Height()-1))]
}

func cellDice(x, y int) geom.Dice { return geom.Dice(x).With(uint64(y) << 32) }

// cellsIn returns the cells of a grid that reach into r.
func cellsIn(grid *nav.Grid, r geom.Rect) image.Rectangle {
	left, top, _ := grid.CellAt(r.Min)
	right, bottom, _ := grid.CellAt(r.Max)
	return image.Rect(left, top, right+1, bottom+1)
}

// areaOf returns the part of the world that some cells cover.
func areaOf(grid *nav.Grid, cells image.Rectangle) geom.Rect {
	side := grid.CellSize()
	return geom.R(float64(cells.Min.X)*side, float64(cells.Min.Y)*side, float64(cells.Dx())*side, float64(cells.Dy())*side)
}

// stretch lays a bitmap over a part of the world.
func stretch(bitmap image.Image, over geom.Rect) draw.Image {
	return draw.Image{Source: bitmap, Origin: over.Min, Across: geom.V(over.Size().X, 0), Down: geom.V(0, over.Size().Y)}
}

// refresh drops the bitmaps that painting may have changed.
func (g *ground) refresh() {
	if g.version == g.grid.Version() {
		return
	}
	before := g.painted
	g.version, g.painted = g.grid.Version(), g.grid.Edits().Painted
	for _, cells := range [...][]nav.PaintedCell{before, g.painted} {
		for _, cell := range cells {
			delete(g.chunks, image.Pt(cell.X/chunkSide, cell.Y/chunkSide))
		}
	}
}

func (g *ground) draw(list *draw.List, camera draw.Camera) {
	g.refresh()
	cells := drawChunks(list, camera, g.grid, g.chunks, g.colorAt)
	if camera.Zoom*g.grid.CellSize() < detailFrom {
		return
	}
	for _, pass := range [...]func(*draw.List, int, int){g.roundCorners, g.flatDetail, g.wall, g.plant} {
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				pass(list, x, y)
			}
		}
	}
}

// drawPainted draws only the cells that were painted, as is needed over a map's own art.
func (g *ground) drawPainted(list *draw.List) {
	g.refresh()
	for _, cell := range g.painted {
		area := areaOf(g.grid, image.Rect(cell.X, cell.Y, cell.X+1, cell.Y+1))
		list.Rect(area, 0, draw.Style{Fill: g.surfaces[cell.Terrain].color})
	}
}

// drawChunks draws the cells that the camera sees, a pixel to each, and returns them. It adds to chunks the bitmaps that it lacks.
func drawChunks(list *draw.List, camera draw.Camera, grid *nav.Grid, chunks map[image.Point]*image.NRGBA, colorAt func(x, y int) draw.Color) image.Rectangle {
	cells := cellsIn(grid, camera.Visible().Grow(grid.CellSize()))
	for row := cells.Min.Y / chunkSide; row*chunkSide < cells.Max.Y; row++ {
		for column := cells.Min.X / chunkSide; column*chunkSide < cells.Max.X; column++ {
			index := image.Pt(column, row)
			chunk := chunks[index]
			if chunk == nil {
				chunk = image.NewNRGBA(image.Rect(0, 0, chunkSide, chunkSide).Add(index.Mul(chunkSide)).Intersect(image.Rect(0, 0, grid.Width(), grid.Height())))
				for y := chunk.Rect.Min.Y; y < chunk.Rect.Max.Y; y++ {
					for x := chunk.Rect.Min.X; x < chunk.Rect.Max.X; x++ {
						chunk.SetNRGBA(x, y, colorAt(x, y).NRGBA())
					}
				}
				chunks[index] = chunk
			}
			list.Image(stretch(chunk, areaOf(grid, chunk.Rect)))
		}
	}
	return cells
}

func (g *ground) colorAt(x, y int) draw.Color {
	s := g.at(x, y)
	if s.build == paved {
		return s.base().Shade(cellDice(x, y).Between(-0.03, 0.04))
	}
	return s.base()
}

// roundCorners fills each corner of a cell that juts into other soft ground with that ground's colour.
func (g *ground) roundCorners(list *draw.List, x, y int) {
	here := g.at(x, y)
	if here.build != soft && here.build != growing {
		return
	}
	for _, way := range [...]image.Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		other := g.at(x+way.X, y)
		if other == here || other.build == raised || other.build == paved || other != g.at(x, y+way.Y) || other != g.at(x+way.X, y+way.Y) {
			continue
		}
		half, center := g.grid.CellSize()/2, g.grid.Center(x, y)
		point := func(across, down float64) geom.Vec {
			return center.Add(geom.V(across*float64(way.X), down*float64(way.Y)).Scale(half))
		}
		const over = 1.12 // past the cell's edge, so that no seam shows
		corners := [10]geom.Vec{point(0, over), point(over, over), point(over, 0)}
		for i := range 7 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 12)
			corners[3+i] = point(cos, sin)
		}
		list.Polygon(draw.Style{Fill: other.base()}, corners[:]...)
	}
}

func (g *ground) flatDetail(list *draw.List, x, y int) {
	s, dice, half := g.at(x, y), cellDice(x, y), g.grid.CellSize()/2
	if s.detail == nil || s.build == growing || dice.Float() >= s.often {
		return
	}
	at := g.grid.Center(x, y)
	if s.build == soft {
		at = dice.In(geom.Rect{Min: at, Max: at}.Grow(0.4 * half))
	}
	list.Stamp(s.detail, at, geom.V(dice.With(2).Between(-1, 1), 0), half, s.color)
}

func (g *ground) plant(list *draw.List, x, y int) {
	if s := g.at(x, y); s.build == growing {
		dice, at, half := cellDice(x, y), g.grid.Center(x, y), g.grid.CellSize()/2
		shade := 0.07 * math.Floor(dice.With(4).Between(-1, 2))
		list.Stamp(s.detail, dice.In(geom.Rect{Min: at, Max: at}.Grow(0.14*half)),
			geom.V(dice.With(2).Between(-1, 1), 0), half*dice.With(3).Between(1.1, 1.3), s.color.Shade(shade))
	}
}

// wall gives a wall its depth: a lit top edge, and a front and a shadow where open ground is next to it.
func (g *ground) wall(list *draw.List, x, y int) {
	s := g.at(x, y)
	if s.build != raised {
		return
	}
	side := g.grid.CellSize()
	part := func(color draw.Color, left, top, width, height float64) {
		list.Rect(geom.R((float64(x)+left)*side, (float64(y)+top)*side, width*side, height*side), 0, draw.Style{Fill: color})
	}
	if g.at(x, y-1).build != raised {
		part(s.color.Shade(0.25), -0.02, -0.02, 1.04, 0.12)
	}
	if g.at(x+1, y).build != raised {
		part(shadowColor, 1, 0, 0.16, 1)
	}
	if g.at(x, y+1).build != raised {
		part(shadowColor, 0, 1, 1, 0.22)
		part(s.color.Shade(-0.32), -0.02, 0.6, 1.04, 0.42)
		list.Stamp(&masonry, g.grid.Center(x, y), geom.Vec{}, side/2, s.color)
	}
}
