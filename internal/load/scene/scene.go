package scene

import (
	"image/color"
	"strconv"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/systems/nav"
)

// Scene is a scene file with its defaults filled in. Lengths are in world units, and every number is finite.
// Lists are in the order of the file; what a map adds comes after. No two places, routes or NPCs share a name.
type Scene struct {
	// File is the scene's path.
	File string
	// About is one line that says what the scene shows. It may be empty.
	About string
	// Size is the far corner of the world, which starts at (0, 0).
	Size  geom.Vec
	Edges Edges
	Seed  uint64
	// Rate is ticks per second, Seconds the length of a headless run, and Day the seconds in a day.
	Rate, Seconds, Day float64
	// Hour is the hour of the day at the start, from 0 to 24.
	Hour float64
	// Light tells whether the picture darkens with the hour.
	Light  bool
	Params []Param
	// Map is nil unless the scene has rows or a map file. It covers the world exactly.
	Map *maps.Map
	// Cell is the side of a grid cell, of which a tile of the map may have several. It is above 0 even when there is no grid.
	Cell float64
	// Grid is whether the scene asks for a grid, which it has anyway with a map, obstacles or ground values.
	Grid      bool
	Obstacles []Obstacle
	Ground    []GroundValue
	// Graph is nil unless the scene has one.
	Graph *Graph
	// Places includes the graph's nodes.
	Places []Place
	Routes []Route
	NPCs   []Entry
	Things []Entry
	// Tags declares those that nobody in the scene need have.
	Tags []Tag
	// Shared sets the scripts' shared values, or makes new ones.
	Shared  []Named
	Watches []Named
	// Resources has starting values for those that a Go program has added.
	Resources []Named
	Limits    Limits
}

// Edges says what happens at the rim of the world.
type Edges string

// The kinds of edge.
const (
	Wall Edges = "wall"
	Wrap Edges = "wrap"
	Open Edges = "open"
)

// Param sets a script's param, or makes a new one. Min and Max count only if the scene gave them.
type Param struct {
	Pos             problem.Pos
	Name            string
	Value, Min, Max float64
	HasMin, HasMax  bool
}

// Obstacle is a shape drawn into the grid.
type Obstacle struct {
	Pos problem.Pos
	// Shape is a geom.Rect, a geom.Circle or a geom.Polygon.
	Shape geom.Shape
	// Cells, if not nil, is the cells that it takes, as its map has worked them out. Otherwise it takes all that Shape reaches into.
	Cells geom.Shape
	// Cost is that of the ground under it, or 0 if it is blocked.
	Cost float64
	// Terrain is the name of that ground, and Speed its speed. They are zero values if none was given.
	Terrain string
	Speed   float64
	Opacity nav.Opacity
	// OpenTo has the kinds, tags and NPCs for which it is not there.
	OpenTo []Tag
	// InArt tells whether the map's art, if it has any, shows it already.
	InArt bool
	// When is nil for an obstacle that is always there.
	When *Value
	// Color is the zero value if none was given.
	Color color.NRGBA
}

// Graph is a set of waypoints and the links between them.
type Graph struct {
	Pos   problem.Pos
	Nodes []Node
	Links []Link
}

// Node is a waypoint. There is a [Place] of the same name.
type Node struct {
	Pos  problem.Pos
	Name string
	At   geom.Vec
}

// Link joins two nodes, given by their index in [Graph.Nodes].
type Link struct {
	Pos      problem.Pos
	From, To int
	Cost     float64
	OneWay   bool
}

// Place is a named area.
type Place struct {
	Pos  problem.Pos
	Name string
	// Area is a geom.Circle or a geom.Rect.
	Area geom.Shape
	// Kind groups places, as "house" does. It may be empty.
	Kind     string
	Capacity int
	// Shape and Color are for drawing. They are zero values if none was given.
	Shape  string
	Color  color.NRGBA
	Values []Named
	Tags   []Tag
	// Node tells whether the place is a node of the graph.
	Node bool
}

// Center returns the middle of the place.
func (p *Place) Center() geom.Vec {
	if circle, ok := p.Area.(geom.Circle); ok {
		return circle.Center
	}
	return p.Area.Bounds().Center()
}

// Route is a named line of at least two points.
type Route struct {
	Pos    problem.Pos
	Name   string
	Points []geom.Vec
	Loop   bool
	// Radius is how far from the line still counts as on it.
	Radius float64
}

// Tag is a name that works as a kind does.
type Tag struct {
	Pos  problem.Pos
	Name string
}

// Entry is an item of the list "npcs" or "things": Count of one kind.
type Entry struct {
	Pos problem.Pos
	// Script is the script's path, ready for a source.Set. The file has not been read.
	Script string
	// Kind is the script's file name without ".lua". Entries of one kind have one Script.
	Kind string
	// Name is the name that the scene gave, if any. See [Entry.NameOf].
	Name  string
	Count int
	// First is the number in the name of the entry's first NPC, or 0 if its one NPC is called just Name.
	// The unnamed NPCs of a kind are numbered from 1 through all entries.
	First int
	// At is where each starts. In is a geom.Rect or geom.Circle in which each starts at a random open point.
	// At most one is set; with neither they start anywhere open. Names of places are already looked up.
	At *geom.Vec
	In geom.Shape
	// Velocity has no values, or x and y. Heading is nil if none was given.
	Velocity []Value
	Heading  *Value
	Values   []Named
	// Components are those of a Go program that it has, each with a table of starting values.
	Components []Named
	Tags       []Tag
	// Capacity is less than 0 for a thing that is to have its script's.
	Capacity int
	// Player tells whether a person may steer it, and Keys which keys then send it messages.
	Player bool
	Keys   []Key
}

// NameOf returns the name of the entry's NPC number i, counted from 0.
func (e *Entry) NameOf(i int) string {
	if e.First == 0 {
		return e.Name
	}
	return e.stem() + "-" + strconv.Itoa(e.First+i)
}

// stem returns what stands before the number in a name.
func (e *Entry) stem() string {
	if e.Name != "" {
		return e.Name
	}
	return e.Kind
}

// Key makes a key of the keyboard send a message to a player's NPC.
type Key struct {
	Pos problem.Pos
	// Key is in lower case: a letter, a digit, "space", "enter", "tab", "shift" or "control".
	Key     string
	Message string
}
