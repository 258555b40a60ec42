package maps

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// maxParts caps the corners, properties and different tiles of a map, counted anew at each use of a template.
const maxParts = 4_000_000

// Object is a Tiled object that stands for something in a scene.
type Object struct {
	Pos problem.Pos
	// Class is "place", "route", "obstacle" or "npc".
	Class string
	Name  string
	// Area is a geom.Rect, a geom.Circle or a geom.Polygon. It is nil for a point and for a line.
	Area geom.Shape
	// Points has the one point, the points of the line, or the corners of the area.
	Points []geom.Vec
	// Tile tells whether it is drawn as a tile.
	Tile bool
	// Cost belongs to an obstacle, and is 0 if that is blocked.
	Cost float64
	// Properties includes those of its template and tile.
	Properties []Property
}

// object is any Tiled object, in pixels, with its template applied.
type object struct {
	pos         problem.Pos
	name, class string
	at, size    geom.Vec
	degrees     float64
	shape       string     // "ellipse", "point", "polygon", "polyline", or "" for a rectangle
	points      []geom.Vec // of a polygon or polyline, from at
	tile        tileRef
	flips       gid
	hidden      bool
	opacity     float64
	properties  []Property
}

// spend counts parts that take time or memory at each use, and reports whether they are within the limit.
func (r *tiled) spend(at problem.Pos, count int) bool {
	if r.parts <= maxParts {
		if r.parts += count; r.parts > maxParts {
			r.errorf(at, "the map has more than the limit of %d corners, properties and different tiles", maxParts)
		}
	}
	return r.parts <= maxParts
}

func (r *tiled) readObjects(group *element) []*object {
	var objects []*object
	for _, e := range group.children {
		if e.name != "object" {
			continue
		}
		base := object{opacity: 1}
		if name := e.get("template"); name != "" {
			if t := r.readTemplate(source.Resolve(e.pos.File, name), e.pos); t != nil {
				base = *t
			}
		}
		o := r.readObject(e, base, r.tilesets)
		if !r.spend(e.pos, len(o.points)+len(o.properties)+len(o.tile.details().properties)) {
			break
		}
		objects = append(objects, o)
	}
	return objects
}

func (r *tiled) readTemplate(file string, namedAt problem.Pos) *object {
	if _, tried := r.templates[file]; !tried {
		r.templates[file] = nil
		if root := r.open(file, "template", namedAt); root != nil && root.child("object") != nil {
			r.templates[file] = r.readObject(root.child("object"), object{opacity: 1}, r.readTilesets(root))
		}
	}
	return r.templates[file]
}

// readObject returns o with what e says in place of what it had.
func (r *tiled) readObject(e *element, o object, tilesets []tilesetUse) *object {
	o.pos = e.pos
	o.name, o.class = cmp.Or(e.get("name"), o.name), cmp.Or(class(e), o.class)
	o.at = geom.V(r.number(e, "x", 0), r.number(e, "y", 0))
	o.size = geom.V(r.number(e, "width", o.size.X), r.number(e, "height", o.size.Y))
	o.degrees, o.opacity = r.number(e, "rotation", o.degrees), r.number(e, "opacity", o.opacity)
	o.hidden = !flag(e, "visible", !o.hidden)
	o.properties = override(o.properties, properties(e))
	if text := e.get("gid"); text != "" {
		id, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			r.errorf(e.pos, "%.20q is not a tile's number", text)
		}
		o.tile, o.flips = findTile(tilesets, gid(id)), gid(id)-gid(id).plain()
	}
	if o.tile.set != nil && o.size == (geom.Vec{}) {
		o.size = vec(o.tile.set.tileSize)
	}
	for _, child := range e.children {
		switch child.name {
		case "ellipse", "point":
			o.shape = child.name
		case "polygon", "polyline":
			o.shape, o.points = child.name, nil
			for pair := range strings.FieldsSeq(child.get("points")) {
				x, y, _ := strings.Cut(pair, ",")
				if o.points = append(o.points, geom.V(r.parseNumber(x, "x", child.pos), r.parseNumber(y, "y", child.pos))); len(o.points) > maxParts {
					break
				}
			}
		}
	}
	return &o
}

// override returns the properties of base that own does not set, and then own.
func override(base, own []Property) []Property {
	if len(own) == 0 {
		return base
	}
	set := map[string]bool{}
	for _, p := range own {
		set[p.Name] = true
	}
	return append(slices.DeleteFunc(slices.Clone(base), func(p Property) bool { return set[p.Name] }), own...)
}

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

// box returns the object's rectangle, measured from o.at, before it is turned.
func (o *object) box() geom.Rect {
	var anchor geom.Vec
	if o.tile.set != nil {
		alignment := o.tile.set.alignment
		if alignment == "" || alignment == "unspecified" {
			alignment = "bottomleft"
		}
		anchor = geom.V(fraction(alignment, "left", "right"), fraction(alignment, "top", "bottom"))
	}
	return geom.R(-float64(anchor.X*o.size.X), -float64(anchor.Y*o.size.Y), o.size.X, o.size.Y)
}

func fraction(alignment, start, end string) float64 {
	switch {
	case strings.Contains(alignment, start):
		return 0
	case strings.Contains(alignment, end):
		return 1
	}
	return 0.5
}

// outline returns the object's points in the pixels of its layer.
func (o *object) outline() []geom.Vec {
	const ellipseCorners = 24
	box := o.box()
	var points []geom.Vec
	switch {
	case len(o.points) > 0:
		points = slices.Clone(o.points)
	case o.shape == "point" || o.size == geom.Vec{}:
		points = []geom.Vec{{}}
	case o.shape == "ellipse":
		for i := range ellipseCorners {
			toward := geom.Direction(float64(i * 360 / ellipseCorners)).Scale(0.5)
			points = append(points, box.Center().Add(geom.V(float64(toward.X*o.size.X), float64(toward.Y*o.size.Y))))
		}
	default:
		points = []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	}
	turn := geom.Direction(o.degrees)
	for i, p := range points {
		points[i] = p.Rotate(turn).Add(o.at)
	}
	return points
}

// sceneObjects returns the objects that mean something to a scene, in cells from origin.
func (r *tiled) sceneObjects(origin image.Point) []Object {
	var list []Object
	for _, l := range r.layers {
		fromLayer := r.listed(l.keys...).over(l.terrain)
		for _, o := range l.objects {
			out, ok := r.classify(o, fromLayer)
			if !ok {
				continue
			}
			out.Points = o.outline()
			if !r.spend(o.pos, len(out.Points)) {
				return nil
			}
			for i, p := range out.Points {
				p = p.Add(l.offset)
				out.Points[i] = geom.V(p.X/float64(r.tileWidth), p.Y/float64(r.tileHeight)).Sub(vec(origin))
			}
			out.Area = r.area(o, out.Points)
			list = append(list, out)
		}
	}
	return list
}

// classify tells what an object stands for, if anything.
func (r *tiled) classify(o *object, fromLayer Terrain) (Object, bool) {
	t := o.tile.details()
	written := cmp.Or(o.class, t.class)
	out := Object{Pos: o.pos, Class: strings.ToLower(written), Name: o.name, Tile: o.tile.set != nil}
	out.Properties = override(t.properties, o.properties)
	switch out.Class {
	case "place", "route":
		return out, true
	case "npc":
		// Many games have a class "NPC" of their own, which says nothing to us unless it names a script.
		return out, written == "npc" || slices.ContainsFunc(out.Properties, func(p Property) bool { return p.Name == "script" })
	}
	terrain := r.terrainOf(o.properties).over(r.listed(written).over(t.terrain).over(fromLayer))
	if out.Class != "obstacle" && !terrain.Blocked && terrain.Cost == 0 {
		return out, false
	}
	if out.Class = "obstacle"; !terrain.Blocked {
		out.Cost = terrain.Cost
	}
	return out, true
}

// area returns the simplest shape that has these corners.
func (r *tiled) area(o *object, corners []geom.Vec) geom.Shape {
	if len(corners) < 3 || o.shape == "polyline" {
		return nil
	}
	bounds := geom.Polygon(corners).Bounds()
	switch {
	case o.shape == "ellipse" && o.size.X == o.size.Y && r.tileWidth == r.tileHeight:
		return geom.Circle{Center: bounds.Center(), Radius: o.size.X / float64(2*r.tileWidth)}
	case o.shape == "" && (corners[0].X == corners[1].X || corners[0].Y == corners[1].Y):
		return bounds
	}
	return geom.Polygon(corners)
}
