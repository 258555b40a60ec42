package maps

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"sort"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// tileset is a sheet that is cut into tiles, or a collection of images.
type tileset struct {
	sheet                    image.Image // nil in a collection, or if it could not be read
	tileSize                 image.Point
	margin, spacing, columns int
	offset                   geom.Vec
	alignment                string
	fitGrid, keepAspect      bool
	label                    label
	tiles                    map[int]*tile // those that the file says something about
}

type tile struct {
	label
	// shapes has its collision shapes.
	shapes []*object
	image  image.Image // in a collection
	part   image.Rectangle
	size   image.Point // in a collection, even if the image is missing
	color  color.NRGBA // of an IntGrid value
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
	return tile{}
}

// labels returns those of the tile and of its tileset.
func (t tileRef) labels() []label {
	if t.set == nil {
		return []label{{}}
	}
	return []label{t.details().label, t.set.label}
}

// size returns that of the tile in its tileset.
func (t tileRef) size() image.Point {
	if own := t.details().size; own.X > 0 && own.Y > 0 {
		return own
	}
	return t.set.tileSize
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
func (r *reader) readTilesets(parent *element) []tilesetUse {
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
func (r *reader) open(file, kind string, namedAt problem.Pos) *element {
	if r.full() {
		return nil
	}
	if _, err := r.files.Bytes(file); err != nil {
		r.errorf(namedAt, "the %s is missing: %v", kind, err)
		return nil
	}
	root, err := r.parseFile(file, kind)
	if err != nil {
		r.problems.Add(namedAt, err)
		return nil
	}
	return root
}

func (r *reader) readTileset(e *element) *tileset {
	s := &tileset{
		sheet:    r.readImage(e.child("image")),
		tileSize: image.Pt(max(cmp.Or(r.whole(e, "tilewidth"), r.tileSize.X), 1), max(cmp.Or(r.whole(e, "tileheight"), r.tileSize.Y), 1)),
		margin:   max(r.whole(e, "margin"), 0), spacing: max(r.whole(e, "spacing"), 0), columns: r.whole(e, "columns"),
		alignment: e.get("objectalignment"),
		fitGrid:   e.get("tilerendersize") == "grid", keepAspect: e.get("fillmode") == "preserve-aspect-fit",
		label: label{properties: r.labelOf(e, "tile", "", e.get("class")).properties},
		tiles: map[int]*tile{},
	}
	if s.columns < 1 && s.sheet != nil {
		s.columns = max((s.sheet.Bounds().Dx()-s.margin+s.spacing)/(s.tileSize.X+s.spacing), 1)
	}
	if offset := e.child("tileoffset"); offset != nil {
		s.offset = geom.V(r.number(offset, "x", 0), r.number(offset, "y", 0))
	}
	for _, child := range e.children {
		if child.name == "tile" {
			s.tiles[r.whole(child, "id")] = r.readTile(child)
		}
	}
	return s
}

func (r *reader) readTile(e *element) *tile {
	t := &tile{label: r.labelOf(e, "tile", "", classOf(e))}
	if picture := e.child("image"); picture != nil {
		whole := image.Rect(0, 0, r.whole(picture, "width"), r.whole(picture, "height"))
		// The size that the file states goes first, so that walls do not depend on whether the art is there.
		t.size = image.Pt(cmp.Or(r.whole(e, "width"), whole.Dx()), cmp.Or(r.whole(e, "height"), whole.Dy()))
		if t.image = r.readImage(picture); t.image != nil {
			whole = t.image.Bounds()
			size := image.Pt(cmp.Or(r.whole(e, "width"), whole.Dx()), cmp.Or(r.whole(e, "height"), whole.Dy()))
			t.part = image.Rectangle{Max: size}.Add(image.Pt(r.whole(e, "x"), r.whole(e, "y"))).Intersect(whole)
			t.size = cmp.Or(t.size, size)
		}
	}
	if group := e.child("objectgroup"); group != nil {
		// A point in a tile marks a spot for the game, such as where a torch burns.
		t.shapes = slices.DeleteFunc(r.readObjects(group), func(o *object) bool {
			return o.shape == "text" || len(o.points) < 2 && (o.shape == "point" || o.size == geom.Vec{})
		})
		for _, shape := range t.shapes {
			shape.properties = override(r.defaults(shape.class(), shape.pos), shape.properties)
		}
	}
	return t
}
