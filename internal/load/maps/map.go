package maps

import (
	"cmp"
	"encoding/json"
	"image/color"
	"path"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/nav"
)

const (
	// MaxTerrains is the most kinds of ground in one map.
	MaxTerrains = 256
	// MaxSide is the most cells along one side.
	MaxSide = 1 << 16
	// MaxNumber is the largest length, cost or speed.
	MaxNumber = 1e9
	// maxProblems ends the reading of a file that is wrong throughout.
	maxProblems = 50
)

// Map is a grid of terrain.
type Map struct {
	Pos problem.Pos
	// Width and Height are in cells, of which Detail make a tile's side.
	Width, Height, Detail int
	// Terrains has the kinds of ground.
	Terrains []Terrain
	// Cells holds an index into Terrains for each cell, row by row.
	Cells []uint16
	// Figures describes the file.
	Figures Figures
	// Edited is set for a map from Tiled or LDtk. Only those have objects, obstacles and art.
	Edited    bool
	Objects   []Object
	Obstacles []Obstacle
	Patches   []Patch
	// Art is nil if the map has none.
	Art *Art
}

// At returns the terrain of the cell in column x and row y.
func (m *Map) At(x, y int) *Terrain { return &m.Terrains[m.Cells[y*m.Width+x]] }

// Terrain is a kind of ground.
type Terrain struct {
	Pos problem.Pos
	// Key is its character or, in a map from an editor, its class, layer or IntGrid value.
	Key string
	// Name is what people call it. It is never empty.
	Name string
	// Cost steers the choice of path, and Speed scales the pace. Both are above 0.
	Cost, Speed float64
	Blocked     bool
	Opacity     nav.Opacity
	// Color is the zero value if none was given.
	Color color.NRGBA
}

// Figures is what a check reports about a map.
type Figures struct {
	// Width and Height are in tiles.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Tiles counts the cells that are not empty, over all layers, hidden ones too.
	Tiles int `json:"tiles"`
	// Objects counts the objects of every class.
	Objects int `json:"objects"`
	// Layers counts the tile layers. It and the size of a tile in pixels are 0 except in a map from an editor.
	Layers     int `json:"layers,omitempty"`
	TileWidth  int `json:"tile_width,omitempty"`
	TileHeight int `json:"tile_height,omitempty"`
	// Detail is the cells to a tile's side.
	Detail int `json:"detail"`
	// Blocked is the area in tiles of the map's own walls and obstacles, without those that come and go.
	Blocked float64 `json:"blocked"`
	// Walls has what was taken for walls, and Suggested what else might be.
	Walls     []Mark `json:"walls"`
	Suggested []Mark `json:"suggested,omitempty"`
	// Level is the LDtk level that was read, and Levels has all of the project's.
	Level  string   `json:"level,omitempty"`
	Levels []string `json:"levels,omitempty"`
}

// Options is what a scene says about its map.
type Options struct {
	// Terrains is the scene's list. One that is not Blocked and whose Cost is 0 keeps what the map says of both;
	// a Speed of 0 and an empty Name likewise.
	Terrains []Terrain
	// MaxCells is the most cells that the map may have.
	MaxCells int
	// Walls has the layers, classes and properties that are walls, if WallsListed. Otherwise they are guessed.
	Walls       []Name
	WallsListed bool
	// Ignore has the layers, classes, objects and properties that are the game's own.
	Ignore []Name
	// Detail is the cells to a tile's side, or 0 to have it chosen.
	Detail int
	// Level names an LDtk level. Its zero value stands for the first.
	Level Name
	// Format1 reads a Tiled map as the program did that wrote saves of format 1.
	Format1 bool
}

// Name is a name that a scene gives, and where.
type Name struct {
	Pos  problem.Pos
	Text string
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
	t.Opacity = cmp.Or(t.Opacity, base.Opacity)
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
	case ".map", ".tmx", ".tmj", ".ldtk", ".ldtkl":
		return true
	case ".json":
		text, _ := files.Text(file) // whoever reads it next reports the error
		if isLDtk(text) {
			return true
		}
		var keys struct{ TileWidth, Layers json.RawMessage }
		if json.Unmarshal([]byte(text), &keys) != nil {
			return strings.Contains(text, `"tilewidth"`)
		}
		return keys.TileWidth != nil || keys.Layers != nil
	}
	return false
}

// MayBeTiled reports whether a file's name ends as that of a Tiled map can.
func MayBeTiled(file string) bool {
	return slices.Contains([]string{".tmx", ".xml", ".tmj", ".json"}, strings.ToLower(path.Ext(file)))
}

// Read reads a Moving AI map, a Tiled map or an LDtk level. A problem with finding the file is placed at namedAt.
// The map is nil if any of the problems is an error.
func Read(files *source.Set, file string, namedAt problem.Pos, options Options) (*Map, problem.List) {
	var problems problem.List
	text, err := files.Text(file)
	if err != nil {
		problems.Add(namedAt, err)
		return nil, problems
	}
	if options.Format1 {
		options.WallsListed, options.Detail = true, 1
	}
	switch ending := strings.ToLower(path.Ext(file)); {
	case ending == ".ldtk", ending == ".ldtkl", ending == ".json" && isLDtk(text):
		return readEdited(files, options, func(r *reader) { r.readLDtk(file) })
	case options.Level.Text != "":
		problems.Errorf(options.Level.Pos, "only an LDtk project has levels; leave level out")
	case ending == ".map":
		return readMovingAI(file, text, options)
	case MayBeTiled(file):
		return readEdited(files, options, func(r *reader) { r.readTiled(file) })
	default:
		problems.Errorf(namedAt, "%q is not a kind of map that can be read; use a Moving AI .map, a Tiled .tmx, .tmj or .json, or an LDtk .ldtk", file)
	}
	return nil, problems
}
