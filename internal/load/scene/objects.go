package scene

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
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
		case o.Class == "npc":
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

// npcProperties are those of an NPC on a map that are not among its values.
var npcProperties = []string{"script", "count", "heading", "capacity", "player"}

// readMapNPCs adds the map's NPCs. Their values come last, since one may refer to an NPC that has no name until it is numbered.
func (l *loader) readMapNPCs() {
	if l.Map == nil {
		return
	}
	names, entries := make([]string, len(l.Map.Objects)), map[int]int{}
	for i, o := range l.Map.Objects {
		if names[i] = o.Name; o.Class != "npc" {
			continue
		}
		before := len(l.NPCs)
		if l.readEntry(l.newWriter(o).npc()); len(l.NPCs) > before {
			names[i], entries[i] = l.NPCs[before].NameOf(0), before
		}
	}
	for i, o := range l.Map.Objects {
		entry, read := entries[i]
		for _, p := range o.Properties {
			if read && !slices.Contains(npcProperties, p.Name) {
				l.NPCs[entry].Values = append(l.NPCs[entry].Values, l.namedValue(p, names))
			}
		}
	}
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

func (w *objectWriter) npc() *node {
	w.copyProperties(npcProperties...)
	if w.Name != "" {
		w.set("name", scalarAt(w.Pos, w.Name))
	}
	switch {
	case w.Area == nil:
		w.set("at", w.point(w.Points[0]))
	case w.Tile:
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

// readPassage reads an obstacle's properties terrain and open_to. The latter is a list, or names with commas between.
func readPassage(o *Obstacle, properties []maps.Property) {
	for _, p := range properties {
		if p.Name == "terrain" && p.Value != "" {
			o.Terrain = p.Value
		} else if p.Name == "open_to" {
			for _, item := range append([]maps.Property{p}, p.Items...) {
				for name := range strings.SplitSeq(item.Value, ",") {
					if name = strings.Trim(name, " []"); name != "" {
						o.OpenTo = append(o.OpenTo, Tag{p.Pos, name})
					}
				}
			}
		}
	}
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
