package picture

import (
	"image"
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

const wallTint draw.Color = 0xe0304080

// wallOverlay tints the cells that are blocked, obstacles included.
type wallOverlay struct {
	chunks  map[image.Point]*image.NRGBA
	version uint64 // of the grid that chunks shows
}

// drawWalls shows where paths cannot lead, at any zoom.
func (s *stage) drawWalls(list *draw.List, camera draw.Camera) {
	if s.grid == nil {
		return
	}
	if s.walls.chunks == nil || s.walls.version != s.grid.Version() {
		s.walls = wallOverlay{map[image.Point]*image.NRGBA{}, s.grid.Version()}
	}
	drawChunks(list, camera, s.grid, s.walls.chunks, func(x, y int) draw.Color {
		if s.grid.Palette()[s.grid.TerrainAt(x, y)].Blocked {
			return wallTint
		}
		return 0
	})
}

// drawGrid shows the cells as paths see them, with their costs once there is room. Where the cells of a tile are too
// small to tell apart, it shows the tiles.
func (s *stage) drawGrid(list *draw.List, camera draw.Camera) {
	const linesFrom, costsFrom = 4, 11 // points per cell
	if s.grid == nil {
		return
	}
	s.drawWalls(list, camera)
	step := 1
	if s.scene.Map != nil && camera.Zoom*s.grid.CellSize() < costsFrom {
		step = s.scene.Map.Detail
	}
	side := s.grid.CellSize() * float64(step)
	size := camera.Zoom * side
	if size < linesFrom {
		return
	}
	cells := cellsIn(s.grid, camera.Visible())
	squares := image.Rectangle{cells.Min.Div(step), cells.Max.Add(image.Pt(step-1, step-1)).Div(step)}
	area := areaOf(s.grid, image.Rectangle{squares.Min.Mul(step), squares.Max.Mul(step)})
	line := draw.Style{Stroke: draw.Ink.Fade(0.2)}
	for x := squares.Min.X; x <= squares.Max.X; x++ {
		list.Line(line, geom.V(float64(x)*side, area.Min.Y), geom.V(float64(x)*side, area.Max.Y))
	}
	for y := squares.Min.Y; y <= squares.Max.Y; y++ {
		list.Line(line, geom.V(area.Min.X, float64(y)*side), geom.V(area.Max.X, float64(y)*side))
	}
	font := draw.Font{Size: min(math.Round(0.42*size+4), 15), Bold: true}
	for y := squares.Min.Y; y < squares.Max.Y && size >= costsFrom; y++ {
		for x := squares.Min.X; x < squares.Max.X; x++ {
			terrain, ink := s.grid.TerrainAt(x*step+step/2, y*step+step/2), draw.Ink.Fade(0.7)
			if s.ground.surfaces[terrain].build == growing {
				ink = draw.Paper
			}
			if !s.grid.Palette()[terrain].Blocked {
				list.Label(draw.Label{Text: s.costs[terrain], At: geom.V(float64(x)+0.5, float64(y)+0.5).Scale(side), Font: font, Color: ink})
			}
		}
	}
}
