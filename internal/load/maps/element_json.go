package maps

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// itemNames gives the XML name of the items of a JSON list, where that is not the list's own name.
var itemNames = map[string]string{
	"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk", "properties": "property",
}

// jsonReader turns Tiled's JSON into elements.
type jsonReader struct {
	*json.Decoder
	text    string
	pos     problem.Pos
	counted int // the offset in text that pos belongs to
	count   int
}

func parseJSON(file, text, root string) (*element, error) {
	r := jsonReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, pos: problem.Pos{File: file, Line: 1}}
	// Checking the whole first gives a syntax error an offset that counts from the start of the file.
	if err := checkJSON(file, []byte(text), "Tiled"); err != nil {
		return nil, err
	}
	r.UseNumber()
	document := &element{}
	if err := r.value(document, root, 0); err != nil {
		return nil, err
	}
	e := document.children[0]
	e.name = cmp.Or(e.get("type"), root)
	return e, nil
}

// here returns the position of the token that was read last.
func (r *jsonReader) here() problem.Pos {
	offset := int(r.InputOffset())
	r.pos.Line += strings.Count(r.text[r.counted:offset], "\n")
	r.counted = offset
	return r.pos
}

// value reads the next value into parent: a plain one as an attribute, and objects as children.
func (r *jsonReader) value(parent *element, name string, depth int) error {
	token, err := r.Token()
	if err != nil {
		return err
	}
	switch token {
	case nil:
		return nil
	case json.Delim('['), json.Delim('{'):
		r.count += 8
	default:
		r.count++
		parent.attributes = append(parent.attributes, attribute{name, fmt.Sprint(token)})
	}
	if err := tooMuch(r.here(), depth/2, r.count/8); err != nil {
		return err
	}
	switch token {
	case json.Delim('['):
		for r.More() {
			if err := r.value(parent, cmp.Or(itemNames[name], name), depth+1); err != nil {
				return err
			}
		}
	case json.Delim('{'):
		if name == "properties" || name == "tileproperties" || name == "tiles" {
			return r.keyed(parent, name, depth)
		}
		e := &element{pos: r.here(), name: name}
		if err := r.members(e, depth); err != nil {
			return err
		}
		parent.children = append(parent.children, e)
	default:
		return nil
	}
	_, err = r.Token()
	return err
}

func (r *jsonReader) members(e *element, depth int) error {
	var data *element
	for r.More() {
		key, err := r.Token()
		if err != nil {
			return err
		}
		switch {
		case key == "data" && (e.name == "layer" || e.name == "chunk"):
			data, err = r.tileData()
		case key == "value" && (e.name == "property" || e.name == "item" || e.name == "members"):
			_, err = r.propertyValue(e, depth+1)
		case key == "propertytypes" || key == "tilepropertytypes":
			err = r.Decode(new(json.RawMessage))
		default:
			err = r.value(e, fmt.Sprint(key), depth+1)
		}
		if err != nil {
			return err
		}
	}
	reshape(e, data)
	return nil
}

// propertyValue reads the value of a property into e, and returns the type that it appears to have.
func (r *jsonReader) propertyValue(e *element, depth int) (kind string, err error) {
	token, err := r.Token()
	if r.count += 8; err == nil {
		err = tooMuch(r.here(), depth/2, r.count/8)
	}
	switch {
	case err != nil || token == nil:
		return "", err
	case token == json.Delim('{'):
		holder := &element{pos: r.here(), name: "properties"}
		e.children = append(e.children, holder)
		return "class", r.keyed(holder, "properties", depth)
	case token == json.Delim('['):
		for err == nil && r.More() {
			err = r.value(e, "item", depth+1)
		}
		if err == nil {
			_, err = r.Token()
		}
		return "list", err
	}
	e.attributes = append(e.attributes, attribute{"value", fmt.Sprint(token)})
	if _, isText := token.(string); isText {
		return "string", nil
	}
	return "float", nil
}

// keyed reads the rest of an object whose keys are the names of properties or the ids of tiles. The members of a class are
// written so, and up to Tiled 1.1 all "properties", "tiles" and "tileproperties" were.
func (r *jsonReader) keyed(parent *element, name string, depth int) error {
	for r.More() {
		key, err := r.Token()
		if err != nil {
			return err
		}
		e := &element{pos: r.here(), name: "tile", attributes: []attribute{{"id", fmt.Sprint(key)}}}
		switch name {
		case "properties":
			var kind string
			kind, err = r.propertyValue(e, depth+1)
			e.name, e.attributes = "property", append(e.attributes, attribute{"name", fmt.Sprint(key)}, attribute{"type", kind})
		case "tileproperties":
			_, err = r.propertyValue(e, depth+1)
		default:
			if err = r.value(e, "tile", depth+1); len(e.children) > 0 {
				e.attributes, e.children = append(e.attributes, e.children[0].attributes...), e.children[0].children
			}
		}
		if err != nil {
			return err
		}
		parent.children = append(parent.children, e)
	}
	_, err := r.Token()
	return err
}

// tileData reads a list of tile ids as comma-separated text, or a string as it is.
func (r *jsonReader) tileData() (*element, error) {
	var raw json.RawMessage
	if err := r.Decode(&raw); err != nil {
		return nil, err
	}
	at := r.here()
	at.Line -= bytes.Count(raw, []byte("\n"))
	data := &element{pos: at, name: "data", text: bytes.Trim(raw, "[]"), textLine: at.Line}
	var encoded string
	if raw[0] == '"' && json.Unmarshal(raw, &encoded) == nil {
		data.text = []byte(encoded)
	}
	return data, nil
}

// reshape moves the parts of e to where the XML format has them. data is its tile data, if any.
func reshape(e, data *element) {
	add := func(name string, attributes ...attribute) *element {
		child := &element{pos: e.pos, name: name, attributes: attributes}
		e.children = append(e.children, child)
		return child
	}
	take := func(name string) []*element {
		var taken []*element
		e.children = slices.DeleteFunc(e.children, func(child *element) bool {
			if child.name == name {
				taken = append(taken, child)
			}
			return child.name == name
		})
		return taken
	}
	if properties := take("property"); properties != nil {
		add("properties").children = properties
	}
	if image := e.get("image"); image != "" {
		add("image", attribute{"source", image}, attribute{"trans", e.get("transparentcolor")},
			attribute{"width", e.get("imagewidth")}, attribute{"height", e.get("imageheight")})
	}
	switch e.name {
	case "tileset":
		byID := map[string]*element{} // up to Tiled 1.1 a tile's properties stood apart from the rest of it
		for _, tile := range take("tile") {
			if first := byID[tile.get("id")]; first != nil {
				first.attributes, first.children = append(first.attributes, tile.attributes...), append(first.children, tile.children...)
			} else {
				byID[tile.get("id")], e.children = tile, append(e.children, tile)
			}
		}
	case "chunk":
		if data != nil {
			e.text, e.textLine = data.text, data.textLine
		}
	case "layer":
		if kind := e.get("type"); kind == "objectgroup" || kind == "imagelayer" || kind == "group" {
			e.name = kind
			return
		}
		data = cmp.Or(data, &element{pos: e.pos, name: "data"})
		data.attributes = []attribute{{"encoding", e.get("encoding")}, {"compression", e.get("compression")}}
		data.children = take("chunk")
		e.children = append(e.children, data)
	case "object":
		for _, shape := range []string{"ellipse", "point", "capsule"} {
			if e.get(shape) == "true" {
				add(shape)
			}
		}
		for _, shape := range []string{"polygon", "polyline"} {
			var points []string
			for _, point := range take(shape) {
				points = append(points, point.get("x")+","+point.get("y"))
			}
			if points != nil {
				add(shape, attribute{"points", strings.Join(points, " ")})
			}
		}
	}
}
