package maps

import (
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Mark is something by which a map tells its walls, or might.
type Mark struct {
	// Kind is "layer", "class", "object", "property", "value", "terrain" or "shapes".
	Kind string
	// Name is what the scene's map.walls calls it.
	Name string
}

// maxMarks is the longest list of marks.
const maxMarks = 24

// String describes the mark for a message.
func (m Mark) String() string {
	if m == shapesMark {
		return "the tiles' collision shapes"
	}
	if m.Kind == "value" {
		m.Kind = "IntGrid value"
	}
	return "the " + m.Kind + " " + strconv.Quote(m.Name)
}

// MarshalText returns the name alone.
func (m Mark) MarshalText() ([]byte, error) { return []byte(m.Name), nil }

// Describe lists marks for a message.
func Describe(marks []Mark) string {
	texts := make([]string, len(marks))
	for i, m := range marks {
		texts[i] = m.String()
	}
	return strings.Join(texts, ", ")
}

// labels yields every label of the map and its tilesets, in a fixed order.
func (r *reader) labels(yield func(label) bool) {
	each := func(labels ...label) bool {
		return !slices.ContainsFunc(labels, func(l label) bool { return !yield(l) })
	}
	for _, l := range r.layers {
		if !l.artOnly && (!each(l.labels...) || slices.ContainsFunc(l.objects, func(o *object) bool { return !each(o.label, o.tile.details().label) })) {
			return
		}
	}
	seen := map[*tileset]bool{}
	for _, use := range r.tilesets {
		if seen[use.set] {
			continue
		}
		if seen[use.set] = true; !each(use.set.label) {
			return
		}
		for _, id := range slices.Sorted(maps.Keys(use.set.tiles)) {
			if t := use.set.tiles[id]; !each(t.label) || slices.ContainsFunc(t.shapes, func(o *object) bool { return !each(o.label) }) {
				return
			}
		}
	}
}

// checkNames reports the names in the scene's terrain, walls and ignore that the map does not have.
func (r *reader) checkNames() {
	if len(r.options.Terrains)+len(r.options.Walls)+len(r.options.Ignore) == 0 {
		return
	}
	keys, names := map[string]bool{}, map[string]string{shapesMark.Name: shapesMark.Name}
	var addProperties func([]Property)
	addProperties = func(properties []Property) {
		for _, p := range properties {
			names[strings.ToLower(p.Name)] = p.Name
			addProperties(p.Items)
		}
	}
	for l := range r.labels {
		for _, key := range l.keys() {
			keys[key] = true
		}
		for _, m := range l.marks() {
			names[strings.ToLower(m.Name)] = m.Name
		}
		addProperties(l.properties)
	}
	delete(keys, "")
	delete(names, "")
	for _, terrain := range r.options.Terrains {
		if !keys[terrain.Key] && !r.full() {
			r.errorf(terrain.Pos, "the map has no layer, class or IntGrid value called %q%s", terrain.Key, problem.Suggest(terrain.Key, slices.Collect(maps.Keys(keys))))
		}
	}
	for _, name := range slices.Concat(r.options.Walls, r.options.Ignore) {
		if names[strings.ToLower(name.Text)] == "" && !r.full() {
			r.errorf(name.Pos, "the map has no layer, class, object or property called %q%s", name.Text, problem.Suggest(name.Text, slices.Collect(maps.Values(names))))
		}
	}
}

// wallStems are parts of names that hint at walls.
var wallStems = []string{"wall", "colli", "block", "solid", "obstacle", "obstruct", "barrier", "impass", "unwalk", "fence"}

// suggestWalls returns what might be walls and has not been taken for them. On a map with no walls and no telling
// names, that is every layer, IntGrid value and true property.
func (r *reader) suggestWalls() []Mark {
	if r.options.WallsListed {
		return nil
	}
	var likely, others []Mark
	seen := map[Mark]bool{}
	add := func(m Mark, plausible bool) {
		if seen[m] {
			return
		}
		seen[m] = true
		_, listed := r.byKey[m.Name]
		name := strings.ToLower(m.Name)
		switch {
		case listed || slices.Contains(roles, name) || slices.Contains(r.walls, m) || r.nameMarksWall(m) || lists(r.options.Ignore, name):
		case slices.ContainsFunc(wallStems, func(stem string) bool { return strings.Contains(name, stem) }):
			likely = append(likely, m)
		case plausible:
			others = append(others, m)
		}
	}
	for _, l := range r.layers { // a layer of nothing but places, routes and NPCs is no candidate
		if !l.artOnly && l.grid == (image.Point{}) && !slices.ContainsFunc(l.objects, func(o *object) bool { return !o.isTarget() }) {
			seen[Mark{"layer", l.labels[0].name}] = true
		}
	}
	for l := range r.labels {
		properties := flatten(l.properties)
		if terrainOf(properties, func(problem.Pos, string, ...any) {}).decided() {
			continue
		}
		for i, m := range l.marks() {
			add(m, i == 0 && (m.Kind == "layer" || m.Kind == "value"))
		}
		for _, p := range properties {
			if _, relevant := r.propertyMarksWall(p); !relevant && strings.EqualFold(p.Value, "true") {
				add(Mark{"property", p.Name}, true)
			}
		}
	}
	if len(likely) == 0 && len(r.walls) == 0 {
		likely = others
	}
	return likely[:min(len(likely), maxMarks)]
}
