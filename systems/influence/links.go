package influence

import "github.com/terrarium/terrarium/systems/nav"

// sides is a set of the sides of a cell.
type sides uint8

const (
	west sides = 1 << iota
	east
	north
	south
	allSides = west | east | north | south
)

// Links says between which cells of a grid a number spreads: those that share a side and are both open.
type Links struct {
	grid    *nav.Grid
	wrap    bool
	shut    []sides // by cell
	version uint64  // one more than the grid's when shut was worked out
}

// NewLinks returns the links of a grid, to be read with [Links.Refresh]. With wrap, its opposite edges are joined.
func NewLinks(grid *nav.Grid, wrap bool) *Links {
	return &Links{grid: grid, wrap: wrap, shut: make([]sides, grid.Width()*grid.Height())}
}

// Refresh follows the grid's edits. Call it before a step that spreads.
func (l *Links) Refresh() {
	if l.version == l.grid.Version()+1 {
		return
	}
	l.version = l.grid.Version() + 1
	clear(l.shut)
	width, height, palette := l.grid.Width(), l.grid.Height(), l.grid.Palette()
	for y := range height {
		for x := range width {
			if palette[l.grid.TerrainAt(x, y)].Blocked {
				l.shutOff(x, y)
			}
		}
	}
	if l.wrap {
		return
	}
	for x := range width {
		l.shut[x] |= north
		l.shut[(height-1)*width+x] |= south
	}
	for y := range height {
		l.shut[y*width] |= west
		l.shut[y*width+width-1] |= east
	}
}

// shutOff parts a cell from its neighbours.
func (l *Links) shutOff(x, y int) {
	width, height := l.grid.Width(), l.grid.Height()
	l.shut[y*width+x] = allSides
	l.shut[y*width+(x+1)%width] |= west
	l.shut[y*width+(x+width-1)%width] |= east
	l.shut[(y+1)%height*width+x] |= north
	l.shut[(y+height-1)%height*width+x] |= south
}
