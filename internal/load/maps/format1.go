package maps

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
)

// A save holds its map's files, and refers to cells, terrains and obstacles by their numbers. So the map in a save of
// format 1 has to be read as the program that wrote it did; see [Options.Format1].

// stripToFormat1 takes out of a Tiled file what was not read then: shapes of tiles, capsules, text, the types of
// properties, and properties that are empty or hold several values.
func stripToFormat1(e *element) {
	e.children = slices.DeleteFunc(e.children, func(child *element) bool {
		switch child.name {
		case "objectgroup":
			return e.name == "tile"
		case "layer":
			return unknownLayer(child)
		case "property":
			if child.get("type") != "color" {
				child.attributes = slices.DeleteFunc(child.attributes, func(a attribute) bool { return a.name != "name" && a.name != "value" })
			}
			return strings.TrimSpace(child.get("value")+string(child.text)) == ""
		}
		return child.name == "capsule" || child.name == "text"
	})
	for _, child := range e.children {
		stripToFormat1(child)
	}
}

// format1Tile returns what a tile covered then: one cell, whatever its size, moved by whole cells.
func (r *reader) format1Tile(l *layer) outline {
	corner := vec(round(r.inTiles(l.offset)))
	return outline{corners(geom.R(corner.X, corner.Y, 1, 1)), true}
}
