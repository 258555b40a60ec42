// Package maps reads grids of terrain: rows of text, Moving AI maps and scenarios, and Tiled maps and LDtk levels
// with their objects and art. It imports internal/load/source, internal/base/problem and ecs/geom.
//
// Tiled and LDtk files are read into one model of layers, tiles and objects (reader.go). From there on they are
// treated alike: meaning.go decides what each tile and object is, raster.go turns shapes into cells, ground.go
// paints the cells, and detail.go chooses how fine they are.
//
// What the package exports is measured in tiles, from the top left corner of the map, unless it says cells.
package maps
