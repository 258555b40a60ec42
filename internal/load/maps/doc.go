// Package maps reads grids of terrain: rows of text, Moving AI maps and scenarios, and Tiled maps with
// their objects and art. It imports internal/load/source, internal/base/problem and ecs/geom.
//
// Everything here is measured in cells, from the top left corner of the map.
package maps
