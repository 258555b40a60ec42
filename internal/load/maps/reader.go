package maps

import (
	"image"
	"image/color"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// maxParts caps the corners, properties and different tiles of a map, counted anew at each use of a template or class.
const maxParts = 4_000_000

// reader is the state of reading one Tiled map or LDtk level. Its lengths are in pixels unless they say otherwise.
type reader struct {
	files    *source.Set
	options  Options
	byKey    map[string]Terrain // the scene's terrains
	problems problem.List

	pos        problem.Pos
	tileSize   image.Point
	bounds     image.Rectangle // in tiles
	infinite   bool            // whether the bounds follow from what is on the map
	tilesets   []tilesetUse
	layers     []*layer // bottom first, without the groups
	background color.NRGBA
	order      string // in which tiles are drawn

	// These hold what has been read from other files, by path. A file that failed has nil.
	tilesetFiles map[string]*tileset
	templates    map[string]*object
	images       map[imageKey]image.Image
	classes      map[string]*class // those of the Tiled project, by name, once one is needed

	zstd *zstd.Decoder
	// What has been used so far, to hold against the limits.
	cells, pixels, parts, work, missingImages int

	level  string // of an LDtk project, which has levels
	levels []string

	walls  []Mark          // what has been taken for walls
	priced map[string]bool // the classes and names of the objects whose cost has been warned of
}

// layer is a layer of tiles, of objects or of one image, with what it inherits from its groups.
type layer struct {
	// labels has its own before those of its groups.
	labels []label
	offset geom.Vec
	hidden bool
	tint   tint
	// grid is the size of its own tiles, which in LDtk may differ from the map's. It is zero if it has none.
	grid   image.Point
	chunks []chunk
	placed []placedTile
	// values has those that an IntGrid layer may hold.
	values []tileRef
	// artOnly is set if nothing on it means anything to a scene.
	artOnly bool
	objects []*object
	byIndex bool // whether objects are drawn in the file's order, and not from the top down
	image   image.Image
	repeatX bool
	repeatY bool
}

// placedTile is a tile of an LDtk layer. Several may lie on one spot, and they need not keep to the grid.
type placedTile struct {
	at      image.Point
	gid     gid
	opacity float32
}

// tiles yields the top left corner of each tile, in the layer's pixels.
func (l *layer) tiles(yield func(image.Point, gid) bool) {
	for i := range l.chunks {
		for cell, g := range l.chunks[i].tiles {
			if !yield(image.Pt(cell.X*l.grid.X, cell.Y*l.grid.Y), g) {
				return
			}
		}
	}
	for _, t := range l.placed {
		if !yield(t.at, t.gid) {
			return
		}
	}
}

// readEdited reads a map that one of the editors has saved. parse fills in the reader from the editor's format.
func readEdited(files *source.Set, options Options, parse func(*reader)) (*Map, problem.List) {
	r := &reader{
		files: files, options: options, byKey: map[string]Terrain{}, priced: map[string]bool{},
		tilesetFiles: map[string]*tileset{}, templates: map[string]*object{}, images: map[imageKey]image.Image{},
	}
	for _, terrain := range options.Terrains {
		r.byKey[terrain.Key] = terrain
	}
	var m *Map
	if parse(r); !r.failed() {
		m = r.build()
	}
	if r.failed() {
		m = nil
	}
	return m, r.problems.Sorted()
}

func (r *reader) build() *Map {
	m := &Map{Pos: r.pos, Edited: true, Figures: r.count()}
	r.checkNames()
	r.sortObjects(m)
	if r.infinite {
		r.enclose(m)
	}
	if r.failed() || !r.options.fits(r.bounds.Dx(), r.bounds.Dy(), r.pos, &r.problems) {
		return nil
	}
	m.shift(vec(r.bounds.Min).Scale(-1))
	m.Figures.Width, m.Figures.Height = r.bounds.Dx(), r.bounds.Dy()
	r.layGround(m)
	m.Figures.Walls, m.Figures.Suggested = append([]Mark{}, r.walls...), r.suggestWalls()
	if r.missingImages > maxListedImages {
		r.warnf(r.pos, "more images are left out than the %d that are named", maxListedImages)
	}
	if r.pixels > 0 {
		m.Art = &Art{bounds: r.bounds, tileSize: r.tileSize, tilesets: r.tilesets, layers: r.layers, background: r.background, order: r.order}
	}
	return m
}

// count returns how much the layers hold.
func (r *reader) count() Figures {
	figures := Figures{TileWidth: r.tileSize.X, TileHeight: r.tileSize.Y, Level: r.level, Levels: r.levels}
	for _, l := range r.layers {
		if !l.artOnly {
			figures.Objects += len(l.objects)
		}
		if l.grid != (image.Point{}) {
			figures.Layers++
		}
		figures.Tiles += len(l.placed)
		for i := range l.chunks {
			figures.Tiles += l.chunks[i].count()
		}
	}
	return figures
}

// inTiles converts a point from pixels.
func (r *reader) inTiles(p geom.Vec) geom.Vec {
	return geom.V(p.X/float64(r.tileSize.X), p.Y/float64(r.tileSize.Y))
}

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

// spend counts parts that take time or memory at each use, and reports whether they are within the limit.
func (r *reader) spend(at problem.Pos, count int) bool {
	if r.parts <= maxParts {
		if r.parts += count; r.parts > maxParts {
			r.errorf(at, "the map has more than the limit of %d corners, properties and different tiles", maxParts)
		}
	}
	return r.parts <= maxParts
}

func (r *reader) errorf(at problem.Pos, format string, args ...any) {
	if !r.full() {
		r.problems.Errorf(at, format, args...)
	}
}

func (r *reader) warnf(at problem.Pos, format string, args ...any) {
	if len(r.problems) < maxProblems {
		r.problems.Warnf(at, format, args...)
	}
}

// full reports whether reading has failed, with as many problems as are listed.
func (r *reader) full() bool { return len(r.problems) >= maxProblems && r.failed() }

func (r *reader) failed() bool {
	return slices.ContainsFunc(r.problems, func(p *problem.Problem) bool { return p.Severity == problem.Error })
}
