package maps

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats of tile sheets
	_ "image/jpeg"
	_ "image/png"
	"slices"
	"sort"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// maxPixels caps the pixels of all of a map's images together.
const maxPixels = 8192 * 8192

// tileset is a sheet that is cut into tiles, or a collection of images.
type tileset struct {
	sheet                    image.Image // nil in a collection, or if it could not be read
	tileSize                 image.Point
	margin, spacing, columns int
	offset                   geom.Vec
	alignment                string
	fitGrid, keepAspect      bool
	terrain                  Terrain       // what its own properties say
	tiles                    map[int]*tile // those that the file says something about
}

type tile struct {
	class      string
	properties []Property
	terrain    Terrain
	image      image.Image // in a collection
	part       image.Rectangle
}

// tilesetUse gives a tileset the numbers from first on.
type tilesetUse struct {
	first gid
	set   *tileset
}

// tileRef is one tile of a tileset. Its zero value is no tile.
type tileRef struct {
	set *tileset
	id  int
}

// findTile looks a number up in tilesets, which are in order.
func findTile(tilesets []tilesetUse, g gid) tileRef {
	after := sort.Search(len(tilesets), func(i int) bool { return tilesets[i].first > g.plain() })
	if after == 0 {
		return tileRef{}
	}
	return tileRef{tilesets[after-1].set, int(g.plain() - tilesets[after-1].first)}
}

// details returns what the tileset says of the tile.
func (t tileRef) details() tile {
	if t.set == nil {
		return tile{}
	}
	if own := t.set.tiles[t.id]; own != nil {
		return *own
	}
	return tile{terrain: t.set.terrain}
}

// picture returns the tile's image and its part of that. The part is empty if there is nothing to draw.
func (t tileRef) picture() (image.Image, image.Rectangle) {
	if own := t.details(); own.image != nil {
		return own.image, own.part
	}
	s := t.set
	if s == nil || s.sheet == nil {
		return nil, image.Rectangle{}
	}
	step := s.tileSize.Add(image.Pt(s.spacing, s.spacing))
	column, row := t.id%s.columns, t.id/s.columns
	if column > s.sheet.Bounds().Dx()/step.X || row > s.sheet.Bounds().Dy()/step.Y {
		return nil, image.Rectangle{}
	}
	part := image.Rectangle{Max: s.tileSize}.Add(image.Pt(s.margin+column*step.X, s.margin+row*step.Y))
	return s.sheet, part.Intersect(s.sheet.Bounds())
}

// readTilesets reads the tilesets of a map or template.
func (r *tiled) readTilesets(parent *element) []tilesetUse {
	var uses []tilesetUse
	for _, e := range parent.children {
		if e.name != "tileset" {
			continue
		}
		use := tilesetUse{first: gid(r.size(e, "firstgid"))}
		if name := e.get("source"); name == "" {
			use.set = r.readTileset(e)
		} else {
			file := source.Resolve(e.pos.File, name)
			if _, tried := r.tilesetFiles[file]; !tried {
				r.tilesetFiles[file] = nil
				if root := r.open(file, "tileset", e.pos); root != nil {
					r.tilesetFiles[file] = r.readTileset(root)
				}
			}
			use.set = r.tilesetFiles[file]
		}
		uses = append(uses, use)
	}
	slices.SortStableFunc(uses, func(a, b tilesetUse) int { return cmp.Compare(a.first, b.first) })
	return uses
}

// open reads a tileset or template file, or reports why not and returns nil.
func (r *tiled) open(file, kind string, namedAt problem.Pos) *element {
	if len(r.problems) >= mostProblems && r.failed() {
		return nil
	}
	if _, err := r.files.Bytes(file); err != nil {
		r.errorf(namedAt, "the %s is missing: %v", kind, err)
		return nil
	}
	var root *element
	text, err := r.files.Text(file)
	if err == nil {
		root, err = parseElements(file, text, kind)
	}
	if err != nil {
		r.problems.Add(namedAt, err)
		return nil
	}
	return root
}

func (r *tiled) readTileset(e *element) *tileset {
	s := &tileset{
		sheet:    r.readImage(e.child("image")),
		tileSize: image.Pt(max(r.whole(e, "tilewidth"), 1), max(r.whole(e, "tileheight"), 1)),
		margin:   max(r.whole(e, "margin"), 0), spacing: max(r.whole(e, "spacing"), 0), columns: r.whole(e, "columns"),
		alignment: e.get("objectalignment"),
		fitGrid:   e.get("tilerendersize") == "grid", keepAspect: e.get("fillmode") == "preserve-aspect-fit",
		terrain: r.terrainOf(properties(e)),
		tiles:   map[int]*tile{},
	}
	if s.columns < 1 && s.sheet != nil {
		s.columns = max((s.sheet.Bounds().Dx()-s.margin+s.spacing)/(s.tileSize.X+s.spacing), 1)
	}
	if offset := e.child("tileoffset"); offset != nil {
		s.offset = geom.V(r.number(offset, "x", 0), r.number(offset, "y", 0))
	}
	for _, child := range e.children {
		if child.name != "tile" {
			continue
		}
		t := &tile{class: class(child), properties: properties(child), image: r.readImage(child.child("image"))}
		t.terrain = r.terrainOf(t.properties).over(s.terrain)
		if t.image != nil {
			whole := t.image.Bounds()
			size := image.Pt(cmp.Or(r.whole(child, "width"), whole.Dx()), cmp.Or(r.whole(child, "height"), whole.Dy()))
			t.part = image.Rectangle{Max: size}.Add(image.Pt(r.whole(child, "x"), r.whole(child, "y"))).Intersect(whole)
		}
		s.tiles[r.whole(child, "id")] = t
	}
	return s
}

// class returns the class of a tile or object, which Tiled 1.9 calls "class" and other versions "type".
func class(e *element) string { return cmp.Or(e.get("class"), e.get("type")) }

type imageKey struct {
	file  string
	clear color.NRGBA // the colour that stands for transparent, if any
}

// readImage returns the image that e names, or nil. Paths do not depend on art, so what is wrong is only a warning.
func (r *tiled) readImage(e *element) image.Image {
	if e == nil || e.get("source") == "" {
		return nil
	}
	key := imageKey{source.Resolve(e.pos.File, e.get("source")), parseColor(e.get("trans"))}
	if _, tried := r.images[key]; !tried && len(r.problems) < mostProblems {
		r.images[key] = r.decodeImage(key, e.pos)
	}
	return r.images[key]
}

func (r *tiled) decodeImage(key imageKey, at problem.Pos) image.Image {
	data, err := r.files.Bytes(key.file)
	if err != nil {
		r.warnf(at, "an image is left out: %v", err)
		return nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && config.Width > (maxPixels-r.pixels)/max(config.Height, 1) {
		r.warnf(at, "the image %q is left out: with it the map's images pass the limit of %d pixels", key.file, maxPixels)
		return nil
	}
	var decoded image.Image
	if err == nil {
		r.pixels += config.Width * config.Height
		err = r.files.Decode(key.file, func(data []byte) (err error) {
			decoded, _, err = image.Decode(bytes.NewReader(data))
			return err
		})
	}
	if err != nil {
		r.warnf(at, "the image %q is left out: it is damaged, or not a PNG, JPEG, GIF, BMP or WebP", key.file)
		return nil
	}
	picture := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	if key.clear.A != 0 {
		for pixel := range slices.Chunk(picture.Pix, 4) {
			if [4]byte(pixel) == [4]byte{key.clear.R, key.clear.G, key.clear.B, 255} {
				clear(pixel)
			}
		}
	}
	return picture
}
