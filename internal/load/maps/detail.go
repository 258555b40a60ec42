package maps

import "image"

const (
	// MaxDetail is the most cells along a tile's side that a scene may ask for.
	MaxDetail = 16
	// finestDetail is the most that is chosen unasked. A body of the usual radius needs bodyCells of its cells.
	finestDetail = 8
	bodyCells    = 7
	// smallGrid is the most cells that are still cheap to prepare and to search.
	smallGrid = 1024 * 1024
	// gapReach is how many tiles from a wall another still makes a gap with it.
	gapReach = 2
)

// chooseDetail returns the cells to a tile's side, and the cells at that detail. whole has those at a detail of 1.
//
// It takes the fewest that show the walls as fineDetail does. Where that grid would be large, it takes fewer still,
// unless a wall that then grows has a gap beside it. Where fineDetail shuts a gap to the usual body, it takes finestDetail.
func (g *ground) chooseDetail(whole []uint16) (int, []uint16) {
	for _, o := range g.obstacles {
		g.partial = g.partial || o.Terrain.Blocked && g.isPartial(o.footprint)
	}
	if !g.partial {
		return 1, whole
	}
	if !g.within(fineDetail, g.options.MaxCells) {
		detail := 1
		if g.within(2, g.options.MaxCells) {
			detail = 2
		}
		g.warnf(g.pos, "some walls are parts of tiles, but limits.cells leaves room for a detail of only %d, so narrow gaps may be shut; "+
			"to accept that, give the scene map: { detail: %[1]d }", detail)
		return detail, g.paint(detail)
	}
	cells := g.paint(fineDetail)
	fine, small := g.wallsOf(cells, fineDetail), g.within(fineDetail, smallGrid)
	for _, detail := range []int{1, 2} {
		if fine.canCoarsen(fineDetail/detail, small) {
			return detail, g.paint(detail)
		}
	}
	if g.within(finestDetail, min(smallGrid, g.options.MaxCells)) {
		finer := g.paint(finestDetail)
		if finest := g.wallsOf(finer, finestDetail); finest.hasGapShutIn(fine) || finest.transposed().hasGapShutIn(fine.transposed()) {
			return finestDetail, finer
		}
	}
	return fineDetail, cells
}

// within reports whether the map has at most so many cells at a detail.
func (g *ground) within(detail, cells int) bool {
	return g.size.X*g.size.Y <= cells/(detail*detail) && max(g.size.X, g.size.Y)*detail <= MaxSide
}

// What a cell of a wallMask holds. A door is an obstacle that comes and goes.
const (
	open = iota
	door
	wall
)

// wallMask tells where the walls of a grid are, its obstacles included.
type wallMask struct {
	width, height int
	cells         []byte
}

func (g *ground) wallsOf(cells []uint16, detail int) wallMask {
	mask := wallMask{g.size.X * detail, g.size.Y * detail, make([]byte, len(cells))}
	var byTerrain [MaxTerrains]byte
	for i, t := range g.palette {
		if t.Blocked {
			byTerrain[i] = wall
		}
	}
	for i, terrain := range cells {
		mask.cells[i] = byTerrain[terrain]
	}
	for _, o := range g.obstacles {
		if !o.Terrain.Blocked {
			continue
		}
		kind := byte(wall)
		if valueOf(o.Properties, "when") != "" {
			kind = door
		}
		runs := g.cover(o.footprint, detail)
		if !g.afford(area(runs)) {
			break
		}
		for _, each := range runs {
			for i := each.y*mask.width + each.x0; i < each.y*mask.width+each.x1; i++ {
				mask.cells[i] = max(mask.cells[i], kind)
			}
		}
	}
	return mask
}

// at returns what a cell holds. All round the grid is wall.
func (m wallMask) at(x, y int) byte {
	if x < 0 || y < 0 || x >= m.width || y >= m.height {
		return wall
	}
	return m.cells[y*m.width+x]
}

func (m wallMask) transposed() wallMask {
	turned := wallMask{m.height, m.width, make([]byte, len(m.cells))}
	for i, cell := range m.cells {
		turned.cells[i%m.width*m.height+i/m.width] = cell
	}
	return turned
}

// canCoarsen reports whether blocks of cells can each become one: if each is all alike or, unless exactly, has no gap near it.
func (m wallMask) canCoarsen(side int, exactly bool) bool {
	for y := 0; y < m.height; y += side {
		for x := 0; x < m.width; x += side {
			if block := image.Rect(x, y, x+side, y+side); !m.isEven(block) && (exactly || m.hasGap(block.Inset(-gapReach*fineDetail))) {
				return false
			}
		}
	}
	return true
}

func (m wallMask) isEven(block image.Rectangle) bool {
	first := m.cells[block.Min.Y*m.width+block.Min.X]
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for _, cell := range m.cells[y*m.width+block.Min.X : y*m.width+block.Max.X] {
			if cell != first {
				return false
			}
		}
	}
	return true
}

// hasGap reports whether a window holds a door, or walls that are not one piece with no hollow along any row or column.
func (m wallMask) hasGap(window image.Rectangle) bool {
	pieces, left := 0, make([]bool, window.Dx()) // whether each column has been in a wall, and left it
	for y := window.Min.Y; y < window.Max.Y; y++ {
		runs, joined := 0, false
		for x := window.Min.X; x < window.Max.X; x++ {
			here, above := m.at(x, y), y > window.Min.Y && m.at(x, y-1) == wall
			switch {
			case here == door, here == wall && left[x-window.Min.X]:
				return true
			case here == open && above:
				left[x-window.Min.X] = true
			case here == wall && (x == window.Min.X || m.at(x-1, y) != wall):
				runs++
			}
			joined = joined || here == wall && above
		}
		if runs == 1 && !joined {
			pieces++
		}
		if runs > 1 || pieces > 1 {
			return true
		}
	}
	return false
}

// hasGapShutIn reports whether m, which has finestDetail, has a gap along a row that the usual body can pass through,
// and that is less than a tile wide in a mask of fineDetail.
func (m wallMask) hasGapShutIn(fine wallMask) bool {
	const factor = finestDetail / fineDetail
	for y := range m.height {
		for x := 0; x < m.width; x++ {
			width := m.openFrom(x, y, 1)
			if width >= bodyCells && width <= finestDetail+factor && m.fitsBody(x, width, y) {
				middle := (x + width/2) / factor
				if fine.openFrom(middle, y/factor, 1)+fine.openFrom(middle-1, y/factor, -1) < fineDetail {
					return true
				}
			}
			x += width
		}
	}
	return false
}

// openFrom counts the cells along a row, from x on in the given direction, up to the next wall.
func (m wallMask) openFrom(x, y, step int) (count int) {
	for m.at(x+count*step, y) != wall {
		count++
	}
	return count
}

// fitsBody reports whether the square round the usual body is free somewhere in a gap, with its middle on row y.
func (m wallMask) fitsBody(x, width, y int) bool {
	columns := 0
	for column := x; column < x+width && columns < bodyCells; column++ {
		columns++
		for row := y - bodyCells/2; row <= y+bodyCells/2; row++ {
			if m.at(column, row) == wall {
				columns = 0
			}
		}
	}
	return columns == bodyCells
}

// subdivide gives a map that has a cell for each tile so many along each tile's side.
func (m *Map) subdivide(detail int) {
	cells := make([]uint16, 0, len(m.Cells)*detail*detail)
	for y := range m.Height * detail {
		for x := range m.Width * detail {
			cells = append(cells, m.Cells[y/detail*m.Width+x/detail])
		}
	}
	m.Width, m.Height, m.Cells, m.Detail, m.Figures.Detail = m.Width*detail, m.Height*detail, cells, detail, detail
}
