package maps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// Property is a custom property in Tiled, or a field in LDtk.
type Property struct {
	Pos problem.Pos
	// From is the file to which a path in Value is relative.
	From string
	Name string
	Type Type
	// Each of these belongs to some types.
	Value  string
	Items  []Property
	Point  geom.Vec
	Object int
	// Optional is set if a script need not have a need or var for it, since it may be meant for the game.
	Optional bool
}

// Type tells how to read a [Property].
type Type int

// The types of property.
const (
	Plain     Type = iota // Value is a number, true, false or an expression
	Text                  // Value is text
	Color                 // Value is #RRGGBB
	Reference             // Object is an index into [Map.Objects]; while reading, Value is the object's id
	Point                 // in Point
	List                  // in Items, which have no names
	Table                 // in Items
)

// empty reports whether the property is left without a value.
func (p Property) empty() bool {
	return p.Value == "" && p.Type != Point && p.Type != List && p.Type != Table || p.Type == Reference && p.Value == "0"
}

// override returns the properties of base that own does not set, and then own. Tables merge by member.
func override(base, own []Property) []Property {
	if len(own) == 0 {
		return base
	} else if len(base) == 0 {
		return own
	}
	index := map[string]int{}
	for i, p := range own {
		index[p.Name] = i
	}
	var kept []Property
	own = slices.Clone(own)
	for _, p := range base {
		switch i, set := index[p.Name]; {
		case !set:
			kept = append(kept, p)
		case p.Type == Table && own[i].Type == Table:
			own[i].Items = override(p.Items, own[i].Items)
		case p.Type == Reference && own[i].Type == Plain, p.Type == Color && own[i].Type == Text:
			own[i].Type = p.Type // JSON does not give the types of a class's members
		}
	}
	return append(kept, own...)
}

// flatten returns the properties that hold one value, and then those inside tables, level by level.
func flatten(properties []Property) []Property {
	var plain, inner []Property
	for _, p := range properties {
		if p.Type == Table {
			inner = append(inner, p.Items...)
		} else if p.Value != "" {
			plain = append(plain, p)
		}
	}
	if inner == nil {
		return plain
	}
	return append(plain, flatten(inner)...)
}

func weight(properties []Property) int {
	total := len(properties)
	for _, p := range properties {
		total += weight(p.Items)
	}
	return total
}

// valueOf returns the value of the property of that name, or "".
func valueOf(properties []Property, name string) string {
	if i := slices.IndexFunc(properties, func(p Property) bool { return p.Name == name }); i >= 0 {
		return properties[i].Value
	}
	return ""
}

// properties returns the own properties of a Tiled element, empty ones too, since those override inherited ones.
func (r *reader) properties(e *element, inner bool) []Property {
	holder := e.child("properties")
	if holder == nil {
		return nil
	}
	var list []Property
	for _, p := range holder.children {
		list = append(list, r.property(p, inner))
	}
	return list
}

// property reads a property, a member of a class or an item of a list. A string is an expression only in the first.
func (r *reader) property(e *element, inner bool) Property {
	p := Property{Pos: e.pos, From: e.pos.File, Name: e.get("name"), Value: strings.TrimSpace(cmp.Or(e.get("value"), string(e.text)))}
	custom := cmp.Or(e.get("propertytype"), e.get("propertyType"))
	switch kind := cmp.Or(e.get("type"), "string"); {
	case kind == "class":
		p.Type, p.Optional, p.Items = Table, true, override(r.defaults(custom, e.pos), r.properties(e, true))
	case kind == "list":
		p.Type, p.Optional = List, true
		for _, item := range e.children {
			p.Items = append(p.Items, r.property(item, true))
		}
	case kind == "object":
		p.Type = Reference
	case kind == "color":
		p.Type = Color
	case kind == "file", kind == "string" && (inner || custom != ""):
		p.Type = Text
	}
	return p
}
