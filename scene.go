package terrarium

// Scene is a scene as Go values, for [New]. Each field means what its key does in a scene file, and its zero value is that key's default.
// Paths are relative to the root of [Options.FS], or to the working directory.
type Scene struct {
	// Size is the far corner of the world. With Rows or a MapFile, leave it zero.
	Size Vec
	// Edges is "wall", "wrap" or "open".
	Edges string
	// Rate is the ticks in a second, Day the seconds in a day, and Hour the hour at the start.
	Rate, Day, Hour float64

	// Rows is a map with a character for each cell: "#" is a wall, and "." open ground. MapFile names a Tiled, LDtk or other map instead.
	Rows    []string
	MapFile string
	// Terrains describes other characters of Rows, or classes and layers of the MapFile.
	Terrains map[string]Terrain
	// Cell is the side of a cell, 1 by default. A scene with a Cell has a grid even if it has no map and no obstacles.
	Cell      float64
	Obstacles []Obstacle
	Ground    map[string]GroundValue

	Places       []Place
	Routes       []Route
	NPCs, Things []Entry
	// Tags declares tags that nobody need have yet. They also serve as kinds for [Sim.AddPlace].
	Tags []string

	Params map[string]float64
	Shared Values
	// Resources has starting values for the fields of an extension's resources.
	Resources map[string]Values
	// Watches has expressions by name.
	Watches map[string]string
	// Limits has the limits to change, by their keys in a scene file.
	Limits map[string]int
}

// Terrain is a kind of ground. It stops sight if it is Blocked and not SeeThrough, or if it is Opaque.
type Terrain struct {
	Name string
	// Cost steers the choice of path, and Speed scales the pace on it.
	Cost, Speed                 float64
	Blocked, SeeThrough, Opaque bool
}

// Obstacle is a shape that is drawn into the grid. It is blocked unless it has a Cost.
type Obstacle struct {
	Shape Shape
	// Terrain is the name by which a script's `body.terrain`, and [Sim.AddObstacle], know it.
	Terrain            string
	Cost               float64
	SeeThrough, Opaque bool
	// OpenTo lists the kinds and tags for which it is not there.
	OpenTo []string
	// When is an expression. If it is not empty, the obstacle is there only while it holds.
	When string
}

// GroundValue is a number in every cell. Max 0 stands for 100.
type GroundValue struct{ Value, Min, Max, Rate, Decay, Spread float64 }

// Place is a named area.
type Place struct {
	Name, Kind string
	// Area is a [Circle] or a [Rect].
	Area Shape
	// Capacity is how many NPCs can claim it at once; 0 stands for 1.
	Capacity int
	Tags     []string
	Values   Values
}

// Route is a named line to follow. Radius 0 stands for 1.
type Route struct {
	Name   string
	Points []Vec
	Loop   bool
	Radius float64
}

// Entry is some NPCs or things of one kind.
type Entry struct {
	Script string
	// Name names a single one. Several, and those without a name, are numbered.
	Name string
	// Count is how many there are; 0 stands for 1. With Later there are none, and the kind is only there to be spawned or brought.
	Count int
	Later bool
	// At is where each starts. If it is zero, each starts at a random open point of In or, if that is zero too, of the world.
	At Vec
	In Rect
	// Heading is the direction that an NPC faces, in degrees.
	Heading float64
	// Values overrides needs and vars, and Components attaches components with values for their fields.
	// A target among them must come from another Sim, and is found by its name.
	Values     Values
	Components map[string]Values
	Tags       []string
	// Capacity is how many NPCs can claim one at once; 0 stands for the default.
	Capacity int
}

// New starts a scene that is given as Go values. It keeps none of them. A problem in them has the field as its file, as in "Scene.NPCs[2]".
// The scene is part of every save, and [Sim.Reload] reads only the files that it names.
func New(scene Scene, options Options) (*Sim, error) {
	text, err := scene.text()
	if err != nil {
		return nil, err
	}
	return start(filesOn(options.FS, map[string][]byte{goSceneFile: text}), goSceneFile, options)
}
