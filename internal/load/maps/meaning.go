package maps

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/nav"
)

// label is what the map's maker has written on a layer, an object, a tile or a tileset.
type label struct {
	pos problem.Pos
	// kind is "layer", "object", "tile", or "value" for an IntGrid value.
	kind string
	name string
	// classes has its class and, in LDtk, its tags and other names.
	classes    []string
	properties []Property
}

func (l label) class() string {
	if len(l.classes) == 0 {
		return ""
	}
	return l.classes[0]
}

// keys returns the names by which a scene's terrain can mean it.
func (l label) keys() []string {
	if l.kind == "object" {
		return l.classes
	}
	return append([]string{l.name}, l.classes...)
}

// marks returns its name and classes.
func (l label) marks() []Mark {
	var marks []Mark
	if l.name != "" {
		marks = append(marks, Mark{l.kind, l.name})
	}
	for _, class := range l.classes {
		if class != "" && l.kind == "value" {
			marks = append(marks, Mark{"value", class})
		} else if class != "" {
			marks = append(marks, Mark{"class", class})
		}
	}
	return marks
}

// The names by which games mark their walls, in lower case.
var (
	wallIfTrue     = []string{"collides", "collide", "collision", "collidable", "solid", "blocked"}
	wallIfFalse    = []string{"walkable", "passable"}
	collisionWords = []string{"collision", "collisions", "collider", "colliders"}
	negations      = []string{"no", "non", "not", "without"}
	wallValues     = []string{"wall", "walls", "solid"}
)

// shapesMark stands for the collision shapes of tiles.
var shapesMark = Mark{"shapes", "shapes"}

// words splits a name such as "NPCCollision_2" into "npc" and "collision".
func words(name string) []string {
	var spaced []rune
	letters := []rune(name)
	for i, c := range letters {
		if i > 0 && unicode.IsUpper(c) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, unicode.ToLower(c))
	}
	return strings.FieldsFunc(string(spaced), func(c rune) bool { return !unicode.IsLetter(c) })
}

// saysCollision reports whether a name has one of the collision words, other than as in "no collision".
func saysCollision(name string) bool {
	all := words(name)
	i := slices.IndexFunc(all, func(word string) bool { return slices.Contains(collisionWords, word) })
	return i == 0 || i > 0 && !slices.Contains(negations, all[i-1])
}

// lists reports whether one of the scene's lists has a name, in any letter case.
func lists(names []Name, name string) bool {
	return slices.ContainsFunc(names, func(n Name) bool { return strings.EqualFold(n.Text, name) })
}

// ignored reports whether the scene says to leave alone something that has one of these labels.
func (r *reader) ignored(labels ...label) bool {
	return len(r.options.Ignore) > 0 && slices.ContainsFunc(labels, func(l label) bool {
		return slices.ContainsFunc(l.marks(), func(m Mark) bool { return lists(r.options.Ignore, m.Name) })
	})
}

// heeded returns the properties that the scene does not say to ignore.
func (r *reader) heeded(properties []Property) []Property {
	if len(r.options.Ignore) == 0 {
		return properties
	}
	properties = slices.DeleteFunc(slices.Clone(properties), func(p Property) bool { return lists(r.options.Ignore, p.Name) })
	for i := range properties {
		properties[i].Items = r.heeded(properties[i].Items)
	}
	return properties
}

// nameMarksWall reports whether a name or class means a wall: by the scene's list or, without one, by a guess.
func (r *reader) nameMarksWall(m Mark) bool {
	if r.options.WallsListed {
		return lists(r.options.Walls, m.Name)
	}
	return saysCollision(m.Name) || m.Kind == "value" && slices.Contains(wallValues, strings.ToLower(m.Name))
}

// propertyMarksWall reports whether a property means a wall, and whether it is about walls at all.
func (r *reader) propertyMarksWall(p Property) (wall, relevant bool) {
	name := strings.ToLower(p.Name)
	value, err := strconv.ParseBool(strings.ToLower(p.Value))
	inverse := slices.Contains(wallIfFalse, name)
	if relevant = inverse || slices.Contains(wallIfTrue, name); r.options.WallsListed {
		relevant = lists(r.options.Walls, name)
	}
	return relevant && err == nil && value != inverse, relevant && err == nil
}

// meaning is what a tile or an object is for paths. Its zero value is decoration.
type meaning struct {
	// Terrain has neither a Cost nor Blocked if it leaves those as they are below it.
	Terrain
	// mark is what has decided the Cost or Blocked.
	mark Mark
	// shapesFirst is set for a wall that is only its tile's collision shapes, if the tile has any.
	shapesFirst bool
}

func (t Terrain) decided() bool { return t.Blocked || t.Cost > 0 }

// add fills in what m leaves unsaid from t.
func (m *meaning) add(t Terrain, mark Mark) {
	if !m.decided() && t.decided() {
		m.mark = mark
	}
	m.Terrain = m.over(t)
}

// addWall makes m a wall unless it is decided, or mark is the zero value.
func (m *meaning) addWall(mark Mark) {
	if !m.decided() && mark != (Mark{}) {
		m.Blocked, m.mark, m.shapesFirst = true, mark, true
	}
}

// meaningOf decides what something is from its labels. They come in ranks, the most particular first: a tile before its
// layer. In each rank the scene's terrain goes first, then its list of walls, then the properties blocked, cost and speed.
// A guess comes after all ranks. wrong reports a property with a wrong value.
func (r *reader) meaningOf(wrong reporter, ranks ...[]label) meaning {
	var m meaning
	var guess Mark
	var denied []string // the properties that have said "no wall"
	namedValue := false
	for _, rank := range ranks {
		if r.ignored(rank...) {
			return meaning{}
		}
		var found Mark
		var stated, listed Terrain
		for _, l := range rank {
			properties := flatten(r.heeded(l.properties))
			if stated = stated.over(terrainOf(properties, wrong)); r.options.Format1 {
				stated.Opacity = nav.OpaqueIfBlocked
			}
			for _, key := range l.keys() {
				listed = cmp.Or(listed, r.byKey[key])
			}
			marks := l.marks()
			if !r.options.WallsListed && (namedValue || l.kind == "value") {
				// An IntGrid value is guessed by its name alone, if it has one: a ladder on a layer named Collisions is no wall.
				marks = slices.DeleteFunc(marks, func(m Mark) bool { return namedValue || m.Name != l.name })
				namedValue = namedValue || l.name != ""
			}
			if i := slices.IndexFunc(marks, r.nameMarksWall); i >= 0 {
				found = cmp.Or(found, marks[i])
			}
			for _, p := range properties {
				if wall, relevant := r.propertyMarksWall(p); relevant && !wall {
					denied = append(denied, p.Name)
				} else if wall && p.Name != "blocked" && !slices.Contains(denied, p.Name) {
					found = cmp.Or(found, Mark{"property", p.Name})
				}
			}
		}
		m.add(listed, Mark{"terrain", listed.Key})
		if guess = cmp.Or(guess, found); r.options.WallsListed {
			m.addWall(found)
		}
		m.add(stated, Mark{"property", "blocked"})
	}
	m.addWall(guess)
	return m
}

// wallShapes returns those of a tile's collision shapes that are walls, given what the tile otherwise means, and why they are.
func (r *reader) wallShapes(t tile, m meaning) (shapes []*object, mark Mark) {
	if m.decided() && !m.shapesFirst || lists(r.options.Ignore, shapesMark.Name) {
		return nil, mark
	}
	if mark = m.mark; !m.Blocked && (!r.options.WallsListed || lists(r.options.Walls, shapesMark.Name)) {
		mark = shapesMark
	}
	var listed Mark
	for _, shape := range t.shapes {
		own := r.meaningOf(r.warnf, []label{shape.label})
		if own.Blocked || mark != (Mark{}) && !own.decided() && !r.ignored(shape.label) && !r.deniesWall(shape.properties) {
			shapes, listed = append(shapes, shape), cmp.Or(listed, own.mark)
		}
	}
	return shapes, cmp.Or(mark, listed)
}

// deniesWall reports whether one of the properties says, as a false "collides" does, that its holder is no wall.
func (r *reader) deniesWall(properties []Property) bool {
	return slices.ContainsFunc(flatten(r.heeded(properties)), func(p Property) bool {
		wall, relevant := r.propertyMarksWall(p)
		return relevant && !wall
	})
}

// noteWall records that something has been taken for a wall.
func (r *reader) noteWall(mark Mark) {
	if len(r.walls) < maxMarks && !slices.Contains(r.walls, mark) {
		r.walls = append(r.walls, mark)
	}
}

// reporter adds an error or a warning.
type reporter func(at problem.Pos, format string, args ...any)

// terrainOf returns what the properties blocked, cost, opaque and speed say, the first of each. It is the zero value if they say nothing.
func terrainOf(properties []Property, wrong reporter) Terrain {
	const otherwise = "or if it is the game's own, list it in the scene's map.ignore"
	var t Terrain
	open := false
	for _, p := range slices.Backward(properties) {
		switch p.Name {
		case "blocked":
			if blocked, err := strconv.ParseBool(p.Value); err == nil {
				t.Blocked, open = blocked, !blocked
			} else {
				wrong(p.Pos, "blocked must be true or false, not %.20q; mend it, %s", p.Value, otherwise)
			}
		case "cost":
			if cost, ok := parseNumber(p.Value, p.Name, p.Pos, wrong); ok && cost > 0 {
				t.Cost = cost
			} else if ok {
				wrong(p.Pos, "cost must be above 0, not %.20s; for a wall, set blocked to true, %s", p.Value, otherwise)
			}
		case "opaque":
			if opaque, err := strconv.ParseBool(p.Value); err == nil {
				t.Opacity = nav.OpacityOf(opaque)
			}
		case "speed":
			// Games use this name for much else, so anything but a pace is left alone.
			if speed, err := strconv.ParseFloat(p.Value, 64); err == nil && speed > 0 && speed <= MaxNumber {
				t.Speed = speed
			}
		}
	}
	if open && t.Cost == 0 {
		t.Cost = 1
	}
	return t
}
