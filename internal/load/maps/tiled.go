package maps

import (
	"cmp"
	"encoding/hex"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// readTiled reads a Tiled map in either format.
func (r *reader) readTiled(file string) {
	root, err := r.parseFile(file, "map")
	if err != nil {
		r.problems.Add(problem.Pos{File: file}, err)
		return
	}
	if orientation := cmp.Or(root.get("orientation"), "orthogonal"); orientation != "orthogonal" {
		r.errorf(root.pos, "this map's orientation is %.20s, and only orthogonal maps can be used; change it in Tiled's map properties", strconv.Quote(orientation))
		return
	}
	r.pos, r.tileSize = root.pos, image.Pt(r.size(root, "tilewidth"), r.size(root, "tileheight"))
	r.background, r.order = parseColor(root.get("backgroundcolor")), root.get("renderorder")
	if r.infinite = flag(root, "infinite", false); r.infinite {
		r.bounds.Max = image.Pt(max(r.whole(root, "width"), 1), max(r.whole(root, "height"), 1))
	} else {
		r.bounds.Max = image.Pt(r.size(root, "width"), r.size(root, "height"))
		r.options.fits(r.bounds.Dx(), r.bounds.Dy(), root.pos, &r.problems)
	}
	if r.tilesets = r.readTilesets(root); !r.failed() {
		r.readLayers(root, &layer{tint: noTint})
	}
}

// parseFile reads a map, tileset, template or project, as kind says.
func (r *reader) parseFile(file, kind string) (*element, error) {
	text, err := r.files.Text(file)
	if err != nil {
		return nil, err
	}
	root, err := parseElements(file, text, kind)
	if err == nil && r.options.Format1 {
		stripToFormat1(root)
	}
	return root, err
}

// labelOf returns the label of a layer, tile or tileset, with the defaults of its class.
func (r *reader) labelOf(e *element, kind, name, class string) label {
	return label{e.pos, kind, name, []string{class}, override(r.defaults(class, e.pos), r.properties(e, false))}
}

func (r *reader) readLayers(parent *element, group *layer) {
	for _, e := range parent.children {
		if e.name != "layer" && e.name != "objectgroup" && e.name != "imagelayer" && e.name != "group" {
			continue
		}
		l := &layer{
			labels: append([]label{r.labelOf(e, "layer", e.get("name"), e.get("class"))}, group.labels...),
			offset: group.offset.Add(geom.V(r.number(e, "offsetx", 0), r.number(e, "offsety", 0))),
			hidden: group.hidden || !flag(e, "visible", true),
			tint:   group.tint.times(parseColor(e.get("tintcolor")), r.number(e, "opacity", 1)),
		}
		if !r.spend(e.pos, len(group.labels)) {
			return
		}
		switch e.name {
		case "group":
			r.readLayers(e, l)
			continue
		case "layer":
			if unknownLayer(e) {
				r.errorf(e.pos, "unknown type of layer %.20q; save the map again from Tiled", e.get("type"))
			}
			l.grid, l.chunks = r.tileSize, r.readChunks(e)
		case "objectgroup":
			l.objects, l.byIndex = r.readObjects(e), e.get("draworder") == "index"
		case "imagelayer":
			l.image = r.readImage(e.child("image"))
			l.repeatX, l.repeatY = flag(e, "repeatx", false), flag(e, "repeaty", false)
		}
		r.layers = append(r.layers, l)
	}
}

// unknownLayer reports whether a layer in JSON has a type that Tiled does not write.
func unknownLayer(e *element) bool { return cmp.Or(e.get("type"), "tilelayer") != "tilelayer" }

// number returns an attribute that is a number, or usual if there is none.
func (r *reader) number(e *element, name string, usual float64) float64 {
	if text := e.get(name); text != "" {
		value, _ := parseNumber(text, name, e.pos, r.errorf)
		return value
	}
	return usual
}

// parseNumber returns 1 and false for text that is no number within the limit.
func parseNumber(text, name string, at problem.Pos, wrong reporter) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) {
		wrong(at, "%s must be a number, not %.20q%s", name, text, commaAdvice(text))
		return 1, false
	}
	if math.Abs(value) > MaxNumber {
		wrong(at, "%s is %.20s, which is beyond the limit of %.0f", name, text, MaxNumber)
		return 1, false
	}
	return value, true
}

// whole returns an attribute without its fraction, or 0 if there is none.
func (r *reader) whole(e *element, name string) int { return int(r.number(e, name, 0)) }

// size returns an attribute that must be at least 1.
func (r *reader) size(e *element, name string) int {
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
