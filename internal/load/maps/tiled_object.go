package maps

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

func (r *reader) readObjects(group *element) []*object {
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
		if o.class() == "" {
			o.classes = o.tile.details().classes
		}
		if !r.spend(e.pos, len(o.points)+weight(o.properties)) {
			break
		}
		objects = append(objects, o)
	}
	return objects
}

func (r *reader) readTemplate(file string, namedAt problem.Pos) *object {
	if _, tried := r.templates[file]; !tried {
		r.templates[file] = nil
		if root := r.open(file, "template", namedAt); root != nil && root.child("object") != nil {
			r.templates[file] = r.readObject(root.child("object"), object{opacity: 1}, r.readTilesets(root))
		}
	}
	return r.templates[file]
}

// readObject returns o with what e says in place of what it had.
func (r *reader) readObject(e *element, o object, tilesets []tilesetUse) *object {
	o.label = label{
		pos: e.pos, kind: "object", name: cmp.Or(e.get("name"), o.name), classes: []string{cmp.Or(classOf(e), o.class())},
		properties: override(o.properties, r.properties(e, false)),
	}
	o.id, o.at = e.get("id"), geom.V(r.number(e, "x", 0), r.number(e, "y", 0))
	o.size = geom.V(r.number(e, "width", o.size.X), r.number(e, "height", o.size.Y))
	o.degrees, o.opacity = r.number(e, "rotation", o.degrees), r.number(e, "opacity", o.opacity)
	o.hidden = !flag(e, "visible", !o.hidden)
	if text := e.get("gid"); text != "" {
		id, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			r.errorf(e.pos, "%.20q is not a tile's number", text)
		}
		o.tile, o.flips = findTile(tilesets, gid(id)), gid(id)-gid(id).plain()
	}
	if o.tile.set != nil && o.size == (geom.Vec{}) {
		if o.size = vec(o.tile.size()); r.options.Format1 {
			o.size = vec(o.tile.set.tileSize)
		}
	}
	for _, child := range e.children {
		switch child.name {
		case "ellipse", "capsule", "point", "text":
			o.shape = child.name
		case "polygon", "polyline":
			o.shape, o.points = child.name, nil
			for pair := range strings.FieldsSeq(child.get("points")) {
				first, second, _ := strings.Cut(pair, ",")
				x, _ := parseNumber(first, "x", child.pos, r.errorf)
				y, _ := parseNumber(second, "y", child.pos, r.errorf)
				if o.points = append(o.points, geom.V(x, y)); len(o.points) > maxParts {
					break
				}
			}
		}
	}
	return &o
}

// classOf returns the class of a tile or object, which Tiled 1.9 calls "class" and other versions "type".
func classOf(e *element) string { return cmp.Or(e.get("class"), e.get("type")) }
