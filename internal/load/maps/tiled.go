package maps

import (
	"cmp"
	"encoding/hex"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// tiled is the state of reading one Tiled map. Its lengths are in pixels unless they say otherwise.
type tiled struct {
	files    *source.Set
	options  Options
	byKey    map[string]Terrain // the scene's terrains
	problems problem.List

	tileWidth, tileHeight int
	tilesets              []tilesetUse
	layers                []*layer // bottom first, without the groups

	// These hold what has been read from other files, by path. A file that failed has nil.
	tilesetFiles map[string]*tileset
	templates    map[string]*object
	images       map[imageKey]image.Image

	zstd *zstd.Decoder
	// What has been used so far, to hold against the limits.
	cells, pixels, parts int
}

// layer is a layer of tiles, of objects or of one image, with what it inherits from its groups.
type layer struct {
	pos problem.Pos
	// keys has the names and classes by which a scene can mean it, its own before its groups'.
	keys       []string
	terrain    Terrain // what its properties say
	offset     geom.Vec
	hidden     bool
	tint       tint
	kind       string
	chunks     []chunk
	objects    []*object
	byIndex    bool // whether objects are drawn in the file's order, and not from the top down
	image      image.Image
	repeatX    bool
	repeatY    bool
	properties []Property
}

func readTiled(files *source.Set, file, text string, options Options) (*Map, problem.List) {
	r := &tiled{
		files: files, options: options, byKey: map[string]Terrain{},
		tilesetFiles: map[string]*tileset{}, templates: map[string]*object{}, images: map[imageKey]image.Image{},
	}
	for _, terrain := range options.Terrains {
		r.byKey[terrain.Key] = terrain
	}
	root, err := parseElements(file, text, "map")
	if err != nil {
		r.problems.Add(problem.Pos{File: file}, err)
		return nil, r.problems
	}
	m := r.read(root)
	if r.failed() {
		return nil, r.problems
	}
	return m, r.problems
}

func (r *tiled) errorf(at problem.Pos, format string, args ...any) {
	if len(r.problems) < mostProblems || !r.failed() {
		r.problems.Errorf(at, format, args...)
	}
}

func (r *tiled) warnf(at problem.Pos, format string, args ...any) {
	if len(r.problems) < mostProblems {
		r.problems.Warnf(at, format, args...)
	}
}

func (r *tiled) failed() bool {
	for _, p := range r.problems {
		if p.Severity == problem.Error {
			return true
		}
	}
	return false
}

func (r *tiled) read(root *element) *Map {
	if orientation := cmp.Or(root.get("orientation"), "orthogonal"); orientation != "orthogonal" {
		r.errorf(root.pos, "this map's orientation is %.20s, and only orthogonal maps can be used; change it in Tiled's map properties", strconv.Quote(orientation))
		return nil
	}
	r.tileWidth, r.tileHeight = r.size(root, "tilewidth"), r.size(root, "tileheight")
	infinite := flag(root, "infinite", false)
	var bounds image.Rectangle // in cells
	if !infinite {
		bounds.Max = image.Pt(r.size(root, "width"), r.size(root, "height"))
		r.options.fits(bounds.Dx(), bounds.Dy(), root.pos, &r.problems)
	}
	if r.tilesets = r.readTilesets(root); r.failed() {
		return nil
	}
	if r.readLayers(root, &layer{tint: noTint}); r.failed() {
		return nil
	}
	figures, used := r.survey()
	if infinite {
		bounds = used
		if used.Empty() {
			bounds = image.Rect(0, 0, r.size(root, "width"), r.size(root, "height"))
		}
		if !r.options.fits(bounds.Dx(), bounds.Dy(), root.pos, &r.problems) {
			return nil
		}
	}
	figures.Width, figures.Height = bounds.Dx(), bounds.Dy()
	m := &Map{Pos: root.pos, Width: bounds.Dx(), Height: bounds.Dy(), Figures: figures}
	r.layGround(m, bounds.Min)
	m.Objects = r.sceneObjects(bounds.Min)
	if r.pixels > 0 {
		m.Art = &Art{
			bounds: bounds, tileSize: image.Pt(r.tileWidth, r.tileHeight), tilesets: r.tilesets, layers: r.layers,
			background: parseColor(root.get("backgroundcolor")), order: root.get("renderorder"),
		}
	}
	return m
}

func (r *tiled) readLayers(parent *element, group *layer) {
	for _, e := range parent.children {
		if e.name != "layer" && e.name != "objectgroup" && e.name != "imagelayer" && e.name != "group" {
			continue
		}
		l := &layer{
			pos: e.pos, kind: e.name,
			keys:       append([]string{e.get("name"), e.get("class")}, group.keys...),
			offset:     group.offset.Add(geom.V(r.number(e, "offsetx", 0), r.number(e, "offsety", 0))),
			hidden:     group.hidden || !flag(e, "visible", true),
			tint:       group.tint.times(parseColor(e.get("tintcolor")), r.number(e, "opacity", 1)),
			properties: properties(e),
		}
		r.spend(e.pos, len(group.keys)/8)
		l.terrain = r.terrainOf(l.properties).over(group.terrain)
		switch e.name {
		case "group":
			r.readLayers(e, l)
			continue
		case "layer":
			l.chunks = r.readChunks(e)
		case "objectgroup":
			l.objects, l.byIndex = r.readObjects(e), e.get("draworder") == "index"
		case "imagelayer":
			l.image = r.readImage(e.child("image"))
			l.repeatX, l.repeatY = flag(e, "repeatx", false), flag(e, "repeaty", false)
		}
		r.layers = append(r.layers, l)
	}
}

// survey counts what the layers hold, and returns the bounds of the cells that are not empty.
func (r *tiled) survey() (Figures, image.Rectangle) {
	figures := Figures{TileWidth: r.tileWidth, TileHeight: r.tileHeight}
	var used image.Rectangle
	for _, l := range r.layers {
		figures.Objects += len(l.objects)
		if l.kind == "layer" {
			figures.Layers++
		}
		for _, c := range l.chunks {
			for cell := range c.tiles {
				figures.Tiles++
				if !cell.In(used) {
					used = used.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
				}
			}
		}
	}
	return figures, used
}

// number returns an attribute that is a number, or usual if there is none.
func (r *tiled) number(e *element, name string, usual float64) float64 {
	if text := e.get(name); text != "" {
		return r.parseNumber(text, name, e.pos)
	}
	return usual
}

func (r *tiled) parseNumber(text, name string, at problem.Pos) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) {
		r.errorf(at, "%s must be a number, not %.20q%s", name, text, commaAdvice(text))
		return 1
	}
	if math.Abs(value) > MaxNumber {
		r.errorf(at, "%s is %.20s, which is beyond the limit of %.0f", name, text, MaxNumber)
		return 1
	}
	return value
}

// whole returns an attribute without its fraction, or 0 if there is none.
func (r *tiled) whole(e *element, name string) int { return int(r.number(e, name, 0)) }

// size returns an attribute that must be at least 1.
func (r *tiled) size(e *element, name string) int {
	value := r.whole(e, name)
	if value < 1 {
		r.errorf(e.pos, "the %s needs a %s of at least 1", e.name, name)
	}
	return max(value, 1)
}

func flag(e *element, name string, usual bool) bool {
	if value, err := strconv.ParseBool(e.get(name)); err == nil {
		return value
	}
	return usual
}

// parseColor reads Tiled's #RRGGBB or #AARRGGBB. Anything else gives the zero value.
func parseColor(text string) color.NRGBA {
	switch b, _ := hex.DecodeString(strings.TrimPrefix(text, "#")); len(b) {
	case 3:
		return color.NRGBA{R: b[0], G: b[1], B: b[2], A: 255}
	case 4:
		return color.NRGBA{R: b[1], G: b[2], B: b[3], A: b[0]}
	}
	return color.NRGBA{}
}
