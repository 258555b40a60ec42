package maps

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// ownFields are the fields that mean something to a scene. A project may write them with capitals.
var ownFields = []string{
	"name", "script", "count", "heading", "capacity", "player", "kind", "shape", "color", "radius", "loop", "when", "blocked", "cost", "tags",
}

// roles are what an entity can be to a scene. Any other has the role "entity".
var roles = []string{"place", "route", "obstacle", "npc"}

// readEntities reads the entities of a layer, which has this grid size and offset.
func (p *ldtk) readEntities(list jsonValue, grid int, offset geom.Vec) []*object {
	var objects []*object
	for _, text := range list.parts {
		var e ldtkEntity
		if !decode(p.reader, text, &e) {
			break
		}
		size := geom.V(float64(e.Width), float64(e.Height))
		pivot := geom.Rect{Max: geom.V(1, 1)}.Clamp(geom.V(e.Pivot[0], e.Pivot[1]))
		o := &object{
			label: label{pos: text.pos, kind: "object", classes: append([]string{e.Identifier}, e.Tags...)},
			id:    e.IID, at: geom.V(float64(e.Px[0]), float64(e.Px[1])).Sub(stretch(size, pivot)), size: size,
		}
		for _, text := range text.members()["fieldInstances"].parts {
			if field := (ldtkField{}); decode(p.reader, text, &field) {
				o.properties = append(o.properties, p.readField(field, text.pos, grid, offset))
			}
		}
		if !p.spend(o.pos, 1+weight(o.properties)) {
			break
		}
		p.cast(o, offset)
		objects = append(objects, o)
	}
	return objects
}

func (p *ldtk) readField(field ldtkField, at problem.Pos, grid int, offset geom.Vec) Property {
	property := Property{Pos: at, Name: field.Identifier, From: p.project, Optional: true}
	value := jsonValue{at, field.Value}
	if slices.Contains(ownFields, strings.ToLower(field.Identifier)) {
		property.Name = strings.ToLower(field.Identifier)
	}
	switch itemType, isList := strings.CutPrefix(field.Type, "Array<"); {
	case len(field.Value) == 0 || string(field.Value) == "null":
	case property.Name == "cost" && string(field.Value) == "0": // what a number is until somebody sets it
	case isList:
		property.Type = List
		for _, item := range value.parts {
			property.Items = append(property.Items, p.readField(ldtkField{Type: strings.TrimSuffix(itemType, ">"), Value: item.text}, at, grid, offset))
		}
	case field.Type == "Point":
		var cell struct{ CX, CY int32 }
		decode(p.reader, value, &cell)
		property.Type, property.Point = Point, p.inTiles(geom.V(float64(cell.CX)+0.5, float64(cell.CY)+0.5).Scale(float64(grid)).Add(offset))
	case field.Type == "EntityRef":
		var reference struct{ EntityIID string }
		decode(p.reader, value, &reference)
		property.Type, property.Value = Reference, reference.EntityIID
	case field.Value[0] == '"':
		property.Type = Text
		decode(p.reader, value, &property.Value)
	case field.Value[0] != '{' && field.Value[0] != '[': // a tile is only a picture
		property.Value = string(field.Value)
	}
	return property
}

// cast gives an entity its role, and the shape that an object in that role has in Tiled.
func (p *ldtk) cast(o *object, offset geom.Vec) {
	o.role = "entity"
	if isLua(valueOf(p.heeded(o.properties), "script")) {
		o.role = "npc"
		if slices.ContainsFunc(o.classes, func(class string) bool { return strings.EqualFold(class, "thing") }) {
			o.role = "thing"
		}
	}
	for _, class := range slices.Backward(o.classes) {
		if slices.Contains(roles, strings.ToLower(class)) {
			o.role = strings.ToLower(class)
		}
	}
	o.name = strings.TrimSpace(valueOf(o.properties, "name"))
	o.properties = slices.DeleteFunc(o.properties, func(field Property) bool { return field.Name == "name" })
	count, _ := strconv.ParseFloat(valueOf(o.properties, "count"), 64)
	center := o.at.Add(o.size.Scale(0.5))
	switch {
	case o.role == "npc" && count <= 1, o.role == "thing" && count <= 1, o.role == "place" && valueOf(o.properties, "radius") != "":
		o.shape, o.at = "point", center
	case o.role == "route":
		// As LDtk draws it, a path of points starts at its entity.
		o.shape, o.at, o.points = "polyline", geom.Vec{}, []geom.Vec{center}
		for _, field := range o.properties {
			for _, item := range append([]Property{field}, field.Items...) {
				if point := stretch(item.Point, vec(p.tileSize)).Sub(offset); item.Type == Point && point != o.points[len(o.points)-1] {
					o.points = append(o.points, point)
				}
			}
		}
	}
}

// nameEntities names the places and routes that have no name after their entity, with a number if there are several.
// Such a place is also of that kind.
func (p *ldtk) nameEntities() {
	unnamed := map[string][]*object{}
	for _, l := range p.layers {
		for _, o := range l.objects {
			stem := strings.ToLower(o.class())
			if o.role == "place" && stem != "place" && valueOf(o.properties, "kind") == "" {
				o.properties = append(o.properties, Property{Pos: o.pos, Name: "kind", Type: Text, Value: stem})
			}
			if o.name == "" && (o.role == "place" || o.role == "route") {
				unnamed[stem] = append(unnamed[stem], o)
			}
		}
	}
	for stem, objects := range unnamed {
		for i, o := range objects {
			if o.name = stem; len(objects) > 1 {
				o.name += "-" + strconv.Itoa(i+1)
			}
		}
	}
}
