package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// MaxCells is the most cells in a grid.
const MaxCells = 4096 * 4096

const (
	maxSide     = 1 << 16
	maxTerrains = 1 << 16
)

// OpenGround is the name of the terrain where there is no map.
const OpenGround = "ground"

// Terrain is a kind of ground.
type Terrain struct {
	Name    string
	Color   string  // for whoever draws the grid
	Cost    float64 // of one world unit of path; above 0 unless Blocked
	Speed   float64 // scales the pace of a body on it; 0 stands for 1
	Blocked bool
	Opacity Opacity
}

func (t Terrain) check() error {
	if !t.Blocked && !positive(t.Cost) {
		return fmt.Errorf("terrain %q costs %v; a cost must be above 0", t.Name, t.Cost)
	}
	if t.Speed != 0 && !positive(t.Speed) {
		return fmt.Errorf("terrain %q has speed %v; a speed must be above 0", t.Name, t.Speed)
	}
	return nil
}

// GridOptions describes a grid. Its top left corner is the point (0, 0).
type GridOptions struct {
	Width, Height int       // in cells; each at most 65,536
	CellSize      float64   // in world units; 0 stands for 1
	Palette       []Terrain // if empty, one open terrain that costs 1
	// Cells holds an index into Palette for each cell, row by row; nil means all 0.
	// The grid keeps the slice and never writes to it, and nor may the caller.
	Cells     []uint16
	Obstacles []Obstacle
	// OpenEdges makes all that lies outside the grid free ground, where otherwise it is wall.
	// Paths stay inside the grid either way.
	OpenEdges bool
}

// Grid is a map of square cells.
type Grid struct {
	frame
	palette []Terrain
	rules   []rule    // by terrain
	costs   []float64 // by terrain; infinite if blocked

	*base
	cells          []uint16 // the base under these rules
	change         *Change  // that records the edits, or nil
	sight, barrier int      // numbers of views

	counts            []int   // cells of each terrain
	cheapest, dearest float64 // among the open cells
	pacesDiffer       bool    // whether any cell has a Speed other than 1
	fingerprint       uint64

	walls     layer // which is also the layer of bodies no wider than a cell
	wide      wideLayers
	landmarks landmarks
}

// frame is a grid's measures.
type frame struct {
	width, height int
	cellSize      float64
	openEdges     bool
	// perUnit is 1 / cellSize, for tests that have room for rounding.
	perUnit float64
}

// base is what a grid and its views have in common.
type base struct {
	loaded      []uint16
	painted     map[int]uint16 // only the cells that differ from loaded
	obstacles   []obstacle
	placed      map[int]obstacle // by key
	marks       map[int][]mark   // of the placed obstacles, by cell
	placedCells int              // within the bounds of the placed obstacles
	version     uint64
	views       []*Grid // the first is the grid itself
}

// NewGrid returns the grid that the options describe, with every obstacle switched on.
func NewGrid(o GridOptions) (*Grid, error) {
	if o.CellSize == 0 {
		o.CellSize = 1
	}
	if len(o.Palette) == 0 {
		o.Palette = []Terrain{{Name: OpenGround, Cost: 1}}
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	g := &Grid{
		frame:   frame{o.Width, o.Height, o.CellSize, o.OpenEdges, 1 / o.CellSize},
		palette: slices.Clone(o.Palette),
		base:    &base{loaded: o.Cells, painted: map[int]uint16{}, placed: map[int]obstacle{}, marks: map[int][]mark{}},
	}
	if g.loaded == nil {
		g.loaded = make([]uint16, o.Width*o.Height)
	}
	for _, t := range g.palette {
		g.rules = append(g.rules, rule{Rule{Cost: t.Cost, Speed: cmp.Or(t.Speed, 1), Blocked: t.Blocked}, t.Blocked})
	}
	for _, each := range o.Obstacles {
		g.obstacles = append(g.obstacles, g.rasterize(each))
	}
	g.build()
	g.planLandmarks()
	g.addSight()
	return g, nil
}

// build draws the cells of a new grid or view, and adds it to the base's views.
func (g *Grid) build() {
	g.costs, g.counts, g.cells = make([]float64, len(g.palette)), make([]int, len(g.palette)), make([]uint16, len(g.loaded))
	for i := range g.palette {
		t := &g.palette[i]
		t.Speed, g.costs[i] = cmp.Or(t.Speed, 1), t.Cost
		if t.Blocked {
			g.costs[i] = math.Inf(1)
		}
	}
	g.compose(g.all(), g.cells)
	g.survey()
	g.views = append(g.views, g)
}

func (o *GridOptions) check() error {
	switch {
	case o.Width < 1 || o.Height < 1:
		return errors.New("a grid needs at least one cell")
	case o.Width > maxSide || o.Height > maxSide || o.Width > MaxCells/o.Height:
		return fmt.Errorf("a grid of %d by %d cells is too large; the most is %d cells, and %d along a side",
			o.Width, o.Height, MaxCells, maxSide)
	case !positive(o.CellSize):
		return fmt.Errorf("the cell size is %v; it must be above 0", o.CellSize)
	case o.Cells != nil && len(o.Cells) != o.Width*o.Height:
		return fmt.Errorf("a grid of %d by %d needs %d cells, not %d", o.Width, o.Height, o.Width*o.Height, len(o.Cells))
	case len(o.Palette) > maxTerrains:
		return fmt.Errorf("there are %d terrains; the most is %d", len(o.Palette), maxTerrains)
	case o.Cells != nil && int(slices.Max(o.Cells)) >= len(o.Palette):
		return fmt.Errorf("a cell has terrain %d, which is not in the palette", slices.Max(o.Cells))
	}
	for _, t := range o.Palette {
		if err := t.check(); err != nil {
			return err
		}
	}
	for i, each := range o.Obstacles {
		if err := each.check(len(o.Palette)); err != nil {
			return fmt.Errorf("obstacle %d %w", i+1, err)
		}
	}
	return nil
}

func positive(v float64) bool { return v > 0 && v <= math.MaxFloat64 }

func finite(p geom.Vec) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// survey works out what follows from the cells of a new grid.
func (g *Grid) survey() {
	g.walls.init(g, 0)
	for y := range g.height {
		for x, terrain := range g.cells[y*g.width:][:g.width] {
			g.counts[terrain]++
			g.fingerprint ^= hashOfCost(y*g.width+x, g.costs[terrain])
			if g.palette[terrain].Blocked {
				g.walls.put(x, y, true)
			}
		}
	}
	g.findRanges()
}

// findRanges notes which costs and speeds the cells have.
func (g *Grid) findRanges() {
	g.cheapest, g.dearest, g.pacesDiffer = math.Inf(1), 0, false
	for i, t := range g.palette {
		g.pacesDiffer = g.pacesDiffer || g.counts[i] > 0 && t.Speed != 1
		if g.counts[i] > 0 && !t.Blocked {
			g.cheapest, g.dearest = min(g.cheapest, t.Cost), max(g.dearest, t.Cost)
		}
	}
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// CellSize returns the side of a cell.
func (g *Grid) CellSize() float64 { return g.cellSize }

// Bounds returns the part of the world that the grid covers.
func (g *Grid) Bounds() geom.Rect { return geom.Rect{Max: g.toWorld(g.size())} }

// Palette returns the terrains. The caller must not change them.
func (g *Grid) Palette() []Terrain { return g.palette }

// TerrainNamed returns the palette index of the first terrain with that name that is as opaque as it is blocked,
// or else of the first with that name, or -1.
func (g *Grid) TerrainNamed(name string) int {
	if i := slices.IndexFunc(g.palette, func(t Terrain) bool { return t.Name == name && t.StopsSight() == t.Blocked }); i >= 0 {
		return i
	}
	return slices.IndexFunc(g.palette, func(t Terrain) bool { return t.Name == name })
}

// TerrainAt returns the palette index of a cell as paths see it, obstacles included. The cell must exist.
func (g *Grid) TerrainAt(x, y int) int { return int(g.cells[y*g.width+x]) }

// GroundAt is like [Grid.TerrainAt], but looks under the obstacles.
func (g *Grid) GroundAt(x, y int) int {
	if terrain, ok := g.painted[y*g.width+x]; ok {
		return int(terrain)
	}
	return int(g.loaded[y*g.width+x])
}

// CellAt returns the cell that is nearest to p, and whether p is in the grid. A point on the line between two
// cells is in the one to the right or below, and the grid's own edges are inside it.
func (g *Grid) CellAt(p geom.Vec) (x, y int, inside bool) {
	p = g.toCells(p)
	return within(p.X, g.width-1), within(p.Y, g.height-1), g.holds(p)
}

// Center returns the middle of a cell.
func (g *Grid) Center(x, y int) geom.Vec { return g.toWorld(geom.V(float64(x)+0.5, float64(y)+0.5)) }

// Unexported functions measure in cells, unless they say otherwise.

func (g *Grid) toCells(p geom.Vec) geom.Vec { return geom.V(p.X/g.cellSize, p.Y/g.cellSize) }

func (g *Grid) toWorld(p geom.Vec) geom.Vec { return p.Scale(g.cellSize) }

func (g *Grid) size() geom.Vec { return geom.V(float64(g.width), float64(g.height)) }

func (g *Grid) all() area { return area{0, 0, g.width, g.height} }

func (g *Grid) holds(p geom.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X <= float64(g.width) && p.Y <= float64(g.height)
}

// around returns the cells that reach into the square around p.
func (g *Grid) around(p geom.Vec, reach float64) area {
	return area{
		within(p.X-reach, g.width), within(p.Y-reach, g.height),
		within(p.X+reach+1, g.width), within(p.Y+reach+1, g.height),
	}
}
