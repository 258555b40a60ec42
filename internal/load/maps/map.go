package maps

import (
	"cmp"
	"encoding/json"
	"image/color"
	"path"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

const (
	// MaxTerrains is the most kinds of ground in one map.
	MaxTerrains = 256
	// MaxSide is the most cells along one side.
	MaxSide = 1 << 16
	// MaxNumber is the largest length, cost or speed.
	MaxNumber = 1e9
	// mostProblems ends the reading of a file that is wrong throughout.
	mostProblems = 50
)

// Map is a grid of terrain.
type Map struct {
	Pos           problem.Pos
	Width, Height int
	// Terrains has the kinds of ground.
	Terrains []Terrain
	// Cells holds an index into Terrains for each cell, row by row.
	Cells []uint16
	// Objects has those of a Tiled map's objects that mean something to a scene.
	Objects []Object
	// Figures describes the file.
	Figures Figures
	// Art is a Tiled map's picture. It is nil if the map has none.
	Art *Art
}

// At returns the terrain of the cell in column x and row y.
func (m *Map) At(x, y int) *Terrain { return &m.Terrains[m.Cells[y*m.Width+x]] }

// Terrain is a kind of ground.
type Terrain struct {
	Pos problem.Pos
	// Key is its character or, in a Tiled map, its tile class or layer name.
	Key string
	// Name is what people call it. It is never empty.
	Name string
	// Cost steers the choice of path, and Speed scales the pace. Both are above 0.
	Cost, Speed float64
	Blocked     bool
	// Color is the zero value if none was given.
	Color color.NRGBA
}

// Figures is what a check reports about a map.
type Figures struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Tiles counts the cells that are not empty, over all layers, hidden ones too.
	Tiles int `json:"tiles"`
	// Objects counts the objects of every class.
	Objects int `json:"objects"`
	// Layers counts the tile layers. It and the size of a tile in pixels are 0 except in a Tiled map.
	Layers     int `json:"layers,omitempty"`
	TileWidth  int `json:"tile_width,omitempty"`
	TileHeight int `json:"tile_height,omitempty"`
}

// Options is what a scene says about its map.
type Options struct {
	// Terrains is the scene's list. One that is not Blocked and whose Cost is 0 keeps what the map says of both;
	// a Speed of 0 and an empty Name likewise.
	Terrains []Terrain
	// MaxCells is the most cells that the map may have.
	MaxCells int
}

// fits reports whether a map of this size is within the limit, and adds a problem if it is not.
func (o Options) fits(width, height int, at problem.Pos, problems *problem.List) bool {
	if width > o.MaxCells/height || max(width, height) > MaxSide {
		problems.Errorf(at, "a map of %d by %d cells is too large: limits.cells is %d, and a side may have %d", width, height, o.MaxCells, MaxSide)
		return false
	}
	return true
}

// over returns t with whatever it leaves unsaid taken from base.
func (t Terrain) over(base Terrain) Terrain {
	if t.Cost == 0 && !t.Blocked {
		t.Cost, t.Blocked = base.Cost, base.Blocked
	}
	if t.Cost == 0 {
		t.Cost = base.Cost
	}
	if t.Key == "" {
		t.Key, t.Pos = base.Key, base.Pos
	}
	t.Name = cmp.Or(t.Name, base.Name)
	t.Speed = cmp.Or(t.Speed, base.Speed)
	t.Color = cmp.Or(t.Color, base.Color)
	return t
}

// complete returns t with defaults for whatever it leaves unsaid.
func (t Terrain) complete() Terrain {
	return t.over(Terrain{Name: cmp.Or(t.Key, "ground"), Cost: 1, Speed: 1})
}

// IsMap reports whether the file is a map rather than a scene. Only for ".json" does it need to look inside.
func IsMap(files *source.Set, file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".map", ".tmx", ".tmj":
		return true
	case ".json":
		text, _ := files.Text(file) // whoever reads it next reports the error
		var keys struct{ TileWidth, Layers json.RawMessage }
		if json.Unmarshal([]byte(text), &keys) != nil {
			return strings.Contains(text, `"tilewidth"`)
		}
		return keys.TileWidth != nil || keys.Layers != nil
	}
	return false
}

// Read reads a Moving AI or Tiled map. A problem with finding the file is placed at namedAt.
// The map is nil if any of the problems is an error.
func Read(files *source.Set, file string, namedAt problem.Pos, options Options) (*Map, problem.List) {
	var problems problem.List
	text, err := files.Text(file)
	if err != nil {
		problems.Add(namedAt, err)
		return nil, problems
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".map":
		return readMovingAI(file, text, options)
	case ".tmx", ".xml", ".tmj", ".json":
		return readTiled(files, file, text, options)
	}
	problems.Errorf(namedAt, "%q is not a kind of map that can be read; use a Moving AI .map, or a Tiled .tmx, .tmj or .json", file)
	return nil, problems
}
