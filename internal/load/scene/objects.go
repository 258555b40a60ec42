package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/view/draw"
)

// A map's object is rewritten as the nodes that a scene file would have for it, so that one set of checks serves both.

// readObjects adds the map's obstacles, places and routes.
func (l *loader) readObjects() {
	if l.Map == nil {
		return
	}
	for i := range l.Map.Obstacles {
		l.addMapObstacle(&l.Map.Obstacles[i])
	}
	for _, o := range l.Map.Objects {
		switch w := l.newWriter(o); {
		case o.Class == "npc" || o.Class == "thing":
		case o.Name == "":
			l.errorf(o.Pos, "this %s has no name; give the object one, or if it is the game's own, give the scene map: { ignore: [%[1]s] }", o.Class)
		case o.Class == "place":
			l.readPlace(w.place())
		case len(o.Points) < 2:
			l.errorf(o.Pos, "the route %q is one point; draw it as a polyline or polygon, or in LDtk give it a field of points", o.Name)
		default:
			l.readRoute(w.route())
		}
	}
}

// ownProperties has, for each class of object, the properties that are neither its values nor its tags.
var ownProperties = map[string][]string{
	"npc":   {"script", "count", "heading", "capacity", "player"},
	"thing": {"script", "count", "capacity"},
	"place": append([]string{"shape", "color", "radius"}, agent.PlaceFields...),
}

// readMapCast adds the map's NPCs and things, and gives them and its places their values and tags.
// Those come last, since one may refer to an NPC or a thing that has no name until it is numbered.
func (l *loader) readMapCast() {
	if l.Map == nil {
		return
	}
	// With room for all, no entry moves, and pointers into them stay good.
	l.NPCs, l.Things = slices.Grow(l.NPCs, len(l.Map.Objects)), slices.Grow(l.Things, len(l.Map.Objects))
	type lists struct {
		values *[]Named
		tags   *[]Tag
	}
	names, of, places := make([]string, len(l.Map.Objects)), map[int]*lists{}, map[string]*lists{}
	for i := range l.Places {
		places[l.Places[i].Name] = &lists{&l.Places[i].Values, &l.Places[i].Tags}
	}
	for i, o := range l.Map.Objects {
		list, read := &l.NPCs, l.readEntry
		switch names[i] = o.Name; o.Class {
		case "place":
			of[i] = places[o.Name]
			continue
		case "route":
			continue
		case "thing":
			list, read = &l.Things, l.readThing
		}
		before := len(*list)
		if read(l.newWriter(o).entry()); len(*list) > before {
			e := &(*list)[before]
			names[i], of[i] = e.NameOf(0), &lists{&e.Values, &e.Tags}
		}
	}
	for i, o := range l.Map.Objects {
		if of[i] == nil || o.Class == "place" && l.format1 {
			continue
		}
		for _, p := range o.Properties {
			switch {
			case slices.Contains(ownProperties[o.Class], p.Name):
			case p.Name == "tags" && !l.format1:
				*of[i].tags = listedNames(p)
			case o.Class == "place" && slices.ContainsFunc(l.Ground, func(g GroundValue) bool { return g.Name == p.Name }): // it is a patch
			case o.Class == "place":
				*of[i].values = append(*of[i].values, l.namedValue(asConstant(p), names))
			default:
				*of[i].values = append(*of[i].values, l.namedValue(p, names))
			}
		}
	}
}

// asConstant takes a string that is no number or boolean for plain text. No script says which of a place's properties are meant for Terrarium,
// so one that is the game's own must not be compiled as an expression.
func asConstant(p maps.Property) maps.Property {
	n := scalarAt(p.Pos, p.Value)
	_, isBoolean := n.asBoolean()
	_, err := strconv.ParseFloat(p.Value, 64)
	if isNumber := err == nil && numberPattern.MatchString(p.Value); p.Type == maps.Plain && !isBoolean && !isNumber {
		p.Type = maps.Text
	}
	return p
}

// namedValue converts a property. names has the scene's name for each of the map's objects.
func (l *loader) namedValue(p maps.Property, names []string) Named {
	v := Value{Pos: p.Pos}
	switch p.Type {
	case maps.Plain:
		v = l.value(scalarAt(p.Pos, p.Value), `"`+p.Name+`"`)
	case maps.Text, maps.Color:
		v.Kind, v.Source = Text, p.Value
	case maps.Reference:
		v.Kind, v.Source = Target, names[p.Object]
	case maps.Point:
		v.Kind, v.Point = Point, p.Point.Scale(l.tile)
	case maps.List:
		v.Kind = List
		for _, item := range p.Items {
			v.Items = append(v.Items, l.namedValue(item, names).Value)
		}
	case maps.Table:
		v.Kind = Table
		for _, item := range p.Items {
			v.Fields = append(v.Fields, l.namedValue(item, names))
		}
	}
	v.FromMap, v.Optional = true, p.Optional
	return Named{p.Pos, p.Name, v}
}

// objectWriter builds the table for one object.
type objectWriter struct {
	maps.Object
	tile  float64
	table *node
}

func (l *loader) newWriter(o maps.Object) *objectWriter {
	return &objectWriter{o, l.tile, &node{pos: o.Pos, keyPos: o.Pos, key: o.Name, kind: table}}
}

func (w *objectWriter) set(key string, value *node) {
	value.key, value.keyPos = key, value.pos
	w.table.items = append(w.table.items, value)
}

func scalarAt(at problem.Pos, text string) *node { return &node{pos: at, kind: scalar, text: text} }

// lengths returns a list of lengths in tiles as one in world units.
func (w *objectWriter) lengths(tiles ...float64) *node {
	n := &node{pos: w.Pos, kind: list}
	for _, length := range tiles {
		n.items = append(n.items, scalarAt(w.Pos, plain(length*w.tile)))
	}
	return n
}

func (w *objectWriter) point(p geom.Vec) *node { return w.lengths(p.X, p.Y) }

func (w *objectWriter) rect(r geom.Rect) *node {
	return w.lengths(r.Min.X, r.Min.Y, r.Size().X, r.Size().Y)
}

// copyProperties sets those of the object's properties that have these names. They go before what its shape says.
func (w *objectWriter) copyProperties(names ...string) {
	for _, p := range w.Properties {
		if slices.Contains(names, p.Name) && p.Value != "" {
			value := scalarAt(p.Pos, p.Value)
			value.from = p.From
			w.set(p.Name, value)
		}
	}
}

func (w *objectWriter) place() *node {
	w.copyProperties("kind", "capacity", "shape", "color")
	switch area := w.Area.(type) {
	case nil:
		w.copyProperties("radius")
		w.set("at", w.point(geom.Polygon(w.Points).Bounds().Center()))
	case geom.Circle:
		w.set("at", w.point(area.Center))
		w.set("radius", w.lengths(area.Radius).items[0])
	default:
		w.set("rect", w.rect(area.Bounds()))
	}
	return w.table
}

func (w *objectWriter) route() *node {
	w.copyProperties("loop", "radius")
	if w.Area != nil {
		w.set("loop", scalarAt(w.Pos, "true"))
	}
	points := &node{pos: w.Pos, kind: list}
	for _, p := range w.Points {
		points.items = append(points.items, w.point(p))
	}
	w.set("points", points)
	return w.table
}

// entry returns the table for an NPC or a thing.
func (w *objectWriter) entry() *node {
	w.copyProperties(ownProperties[w.Class]...)
	if w.Name != "" {
		w.set("name", scalarAt(w.Pos, w.Name))
	}
	switch {
	case w.Area == nil:
		w.set("at", w.point(w.Points[0]))
	case w.Tile, w.Class == "thing" && !slices.ContainsFunc(w.Properties, func(p maps.Property) bool { return p.Name == "count" && p.Value != "1" }):
		w.set("at", w.point(w.Area.Bounds().Center()))
	default:
		w.set("in", w.rect(w.Area.Bounds()))
	}
	return w.table
}

func (l *loader) addMapObstacle(from *maps.Obstacle) {
	w := l.newWriter(maps.Object{Pos: from.Pos, Properties: from.Properties})
	w.copyProperties("when", "color")
	w.table.items = slices.DeleteFunc(w.table.items, func(n *node) bool {
		_, isColor := draw.ParseColor(n.text)
		return n.key == "color" && !isColor && !from.Named
	})
	f, _ := l.fields(w.table, obstacleKeys)
	o := Obstacle{
		Pos: from.Pos, Shape: maps.Transform(from.Shape, l.tile, geom.Vec{}), InArt: from.InArt, Terrain: from.Terrain.Name, Speed: from.Terrain.Speed,
		When: l.single(f.get("when"), "when"), Color: cmp.Or(l.color(f.get("color")), from.Terrain.Color),
	}
	if !from.Terrain.Blocked {
		o.Cost = from.Terrain.Cost
	}
	if !l.format1 {
		o.Cells, o.Opacity = from.Cells(l.Cell), from.Terrain.Opacity
		readPassage(&o, from.Properties)
	}
	l.Obstacles = append(l.Obstacles, o)
}

// readPassage reads an obstacle's properties terrain and open_to.
func readPassage(o *Obstacle, properties []maps.Property) {
	for _, p := range properties {
		if p.Name == "terrain" && p.Value != "" {
			o.Terrain = p.Value
		} else if p.Name == "open_to" {
			o.OpenTo = listedNames(p)
		}
	}
}

// listedNames reads a property that is a list of names, or names with commas between.
func listedNames(p maps.Property) (names []Tag) {
	for _, item := range append([]maps.Property{p}, p.Items...) {
		for name := range strings.SplitSeq(item.Value, ",") {
			if name = strings.Trim(name, " []"); name != "" {
				names = append(names, Tag{p.Pos, name})
			}
		}
	}
	return names
}

// warnOfNoWalls warns of a map from an editor in which nothing is in anyone's way, unless the scene says that that is so.
func (l *loader) warnOfNoWalls() {
	m := l.Map
	if m == nil || !m.Edited || l.wallsListed || l.format1 || len(m.Figures.Walls) > 0 || slices.ContainsFunc(l.Obstacles, func(o Obstacle) bool { return o.Cost == 0 }) {
		return
	}
	advice := "mark them with a layer named Collision"
	if might := m.Figures.Suggested; len(might) > 0 {
		advice = "they might be " + maps.Describe(might) + "; list those that are under the scene's map.walls"
	}
	l.warnf(m.Pos, "this map has no walls, so NPCs can walk anywhere; %s, or if it is meant to have none, give the scene map: { walls: [] }", advice)
}
