package scene

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/internal/load/source"
)

// maxProblems is how many errors, and how many warnings, are listed.
const maxProblems = 200

// Load reads the scene or bare map at path, and returns every problem in it, sorted.
// The scene can run if the list's Err is nil. Otherwise it is nil, or holds the parts that were sound,
// so that a check can go on to the scripts.
func Load(files *source.Set, path string) (*Scene, problem.List) {
	path = source.Clean(path)
	l := &loader{files: files, Scene: &Scene{File: path}, areas: map[string]*Place{}, names: newNames()}
	l.format1 = isFormat1(files)
	text, err := files.Text(path)
	if err != nil {
		l.problems.Add(problem.Pos{File: path}, err)
		return nil, l.problems
	}
	var root *node
	switch {
	case maps.IsMap(files, path):
		l.bareMap = true
	case strings.HasSuffix(strings.ToLower(path), ".lua"):
		l.errorf(problem.Pos{File: path}, "this is a script, not a scene; name it in a scene file, as in: npcs: [{ script: %s }]", path[strings.LastIndex(path, "/")+1:])
		return nil, l.problems
	default:
		if root = parse(path, text, &l.problems); root == nil {
			return nil, l.listed()
		}
		if root.kind == empty {
			l.errorf(root.pos, "the scene is empty; start with its size, as in: size: [60, 40]")
			return nil, l.problems
		}
	}
	f, ok := l.fields(root, sceneKeys)
	if !ok {
		return nil, l.listed()
	}
	l.read(f)
	return l.Scene, l.listed()
}

// loader is the state of reading one scene.
type loader struct {
	*Scene
	files   *source.Set
	bareMap bool
	// format1 is set for the files of a save of format 1.
	format1 bool
	// tile is the side of a tile of the map, and wallsListed whether the scene says what its walls are.
	tile        float64
	wallsListed bool
	problems    problem.List
	errors      int // counts those that are not listed too
	// sized is false if a wrong size or map has left the extent of the world unknown.
	sized bool
	// areas has each place by name, and nil for one that is wrong.
	areas              map[string]*Place
	names              names
	population, things int
}

func (l *loader) errorf(at problem.Pos, format string, args ...any) {
	if l.errors++; l.errors <= maxProblems {
		l.problems.Errorf(at, format, args...)
	}
}

func (l *loader) warnf(at problem.Pos, format string, args ...any) {
	if len(l.problems) < maxProblems {
		l.problems.Warnf(at, format, args...)
	}
}

// suggest is problem.Suggest, but spends no time on a message that will not be listed.
func (l *loader) suggest(name string, known []string) string {
	if l.errors >= maxProblems {
		return ""
	}
	return problem.Suggest(name, known)
}

func (l *loader) listed() problem.List {
	sorted := l.problems.Sorted()
	if len(sorted) > 2*maxProblems || l.errors > maxProblems {
		sorted = sorted[:min(len(sorted), 2*maxProblems)]
		sorted.Errorf(problem.Pos{File: l.File}, "there are more problems; mend these first")
	}
	return sorted
}

// read goes through the parts in an order in which each needs only earlier ones.
func (l *loader) read(f fields) {
	l.readSettings(f)
	l.readLimits(f.get("limits"))
	l.readParams(f.get("params"))
	l.Resources = l.values(f.get("resources"), "resources")
	l.readWorld(f.get("size"), f.get("map"))
	for _, n := range l.list(f.get("obstacles"), "obstacles") {
		l.readObstacle(n)
	}
	l.readGroundValues(f.get("ground"))
	l.readGraph(f.get("graph"))
	for _, n := range l.entries(f.get("places"), "places") {
		l.readPlace(n)
	}
	for _, n := range l.entries(f.get("routes"), "routes") {
		l.readRoute(n)
	}
	l.readObjects()
	l.warnOfNoWalls()
	for _, n := range l.list(f.get("npcs"), "npcs") {
		l.readEntry(n)
	}
	for _, n := range l.list(f.get("things"), "things") {
		l.readThing(n)
	}
	l.readMapCast()
	l.Tags, l.Shared = l.tags(f.get("tags")), l.values(f.get("shared"), "shared")
	for _, n := range l.entries(f.get("watch"), "watch") {
		l.Watches = append(l.Watches, Named{n.keyPos, n.key, *l.single(n, "the watch "+strconv.Quote(n.key))})
	}
	l.checkNumberedNames()
	l.checkGridSize(cmp.Or(f.get("map"), f.get("size"), f.get("obstacles"), f.get("ground")))
}

func (l *loader) readSettings(f fields) {
	l.About = strings.Join(strings.Fields(l.text(f.get("about"), "about")), " ")
	l.Edges = cmp.Or(Edges(l.choice(f.get("edges"), "edges", edgeNames)), Wall)
	l.Rate = l.within(f.get("rate"), "rate", 1, 10_000, 60)
	l.Seconds = l.within(f.get("seconds"), "seconds", 0, maps.MaxNumber, 60)
	l.Day = l.within(f.get("day"), "day", 0.001, maps.MaxNumber, 240)
	l.Hour = l.within(f.get("hour"), "hour", 0, 24, 0)
	l.Light = l.boolean(f.get("light"), "light")
	l.Seed = 1
	if n := f.get("seed"); n != nil {
		var err error
		if l.Seed, err = strconv.ParseUint(strings.ReplaceAll(n.text, "_", ""), 10, 64); err != nil {
			l.errorf(n.pos, "seed must be a whole number, 0 or more, not %s", n.describe())
		}
	}
}

func (l *loader) readLimits(n *node) {
	f, _ := l.fields(n, limitKeys)
	for _, row := range limitTable {
		*row.field(&l.Limits) = l.whole(f.get(row.key), "limits."+row.key, 1, row.ceiling, row.usual)
	}
}

func (l *loader) readParams(params *node) {
	for _, n := range l.entries(params, "params") {
		what := "the param " + strconv.Quote(n.key)
		number := func(n *node, what string) float64 { return l.within(n, what, -math.MaxFloat64, math.MaxFloat64, 0) }
		p := Param{Pos: n.keyPos, Name: n.key}
		if n.kind != table {
			p.Value = number(n, what)
			l.Params = append(l.Params, p)
			continue
		}
		before := l.errors
		f, _ := l.fields(n, paramKeys)
		p.Value, p.Min, p.Max = number(f.get("value"), "value"), number(f.get("min"), "min"), number(f.get("max"), "max")
		p.HasMin, p.HasMax = f.get("min") != nil, f.get("max") != nil
		switch {
		case l.errors > before:
		case f.get("value") == nil:
			l.errorf(n.keyPos, "%s needs a value, as in { value: 5, min: 0, max: 20 }", what)
		case p.HasMin && p.HasMax && p.Min > p.Max:
			l.errorf(n.keyPos, "%s has a min of %v, which is above its max of %v", what, p.Min, p.Max)
		case p.HasMin && p.Value < p.Min:
			l.errorf(n.keyPos, "%s has a value of %v, which is below its min of %v", what, p.Value, p.Min)
		case p.HasMax && p.Value > p.Max:
			l.errorf(n.keyPos, "%s has a value of %v, which is above its max of %v", what, p.Value, p.Max)
		}
		l.Params = append(l.Params, p)
	}
}

// onMap reports a point that is outside the world, unless the world's edges are open.
func (l *loader) onMap(p geom.Vec, at problem.Pos, what string) {
	if l.sized && l.Edges != Open && !(geom.Rect{Max: l.Size}).Contains(p) {
		l.errorf(at, "%s (%.6g, %.6g) is off the map, which runs from (0, 0) to (%.6g, %.6g)", what, p.X, p.Y, l.Size.X, l.Size.Y)
	}
}
