package maps

import (
	"cmp"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/nav"
)

// Object is a place, a route, an NPC or a thing on a map.
type Object struct {
	Pos problem.Pos
	// Class is "place", "route", "npc" or "thing".
	Class string
	Name  string
	// Area is a geom.Rect, a geom.Circle or a geom.Polygon. It is nil for a point and for a line.
	Area geom.Shape
	// Points has the one point, the points of the line, or the corners of the area.
	Points []geom.Vec
	// Tile tells whether it is drawn as a tile.
	Tile bool
	// Properties includes those of its template, tile and class, and none that is empty.
	Properties []Property
}

// Obstacle is an object that is a wall or has a cost, or one part of such an object.
type Obstacle struct {
	Pos problem.Pos
	// Shape is a geom.Rect, a geom.Circle or a geom.Polygon. A point or a segment of a line is something thin.
	Shape geom.Shape
	// Terrain is Blocked or has a Cost. It has a Name, a Speed and a Color only from the scene's terrain.
	Terrain    Terrain
	Properties []Property
	// InArt tells whether the map's art shows all of it that is meant to be seen.
	InArt bool
	// Named tells whether its class says that it is an obstacle. The properties of any other may be meant for the game.
	Named bool

	outline   outline
	footprint *footprint
	runs      []run // at the map's detail
}

// Patch is an area or a point that has properties and is no NPC, thing or route. They may be starting ground values.
type Patch struct {
	Shape      geom.Shape
	Properties []Property
}

// Cells returns the cells that the obstacle takes, on a grid whose cells have the given side.
func (o *Obstacle) Cells(side float64) geom.Shape { return shapeOf(o.runs, side) }

// sortObjects gives the map the objects that mean something to a scene.
func (r *reader) sortObjects(m *Map) {
	targets := map[string]Property{} // what a reference to each object stands for, by its id
	for _, l := range r.layers {
		place := func(p geom.Vec) geom.Vec { return r.inTiles(p.Add(l.offset)) }
		for _, o := range l.objects {
			t := o.tile.details()
			if l.artOnly || !r.spend(o.pos, len(l.labels)+weight(t.properties)) {
				break
			}
			shape := r.outlineOf(o).moved(place)
			targets[o.id] = Property{Type: Point, Point: geom.Polygon(shape.points).Bounds().Center()}
			inherited := override(r.defaults(o.class(), o.pos), t.properties)
			properties := slices.DeleteFunc(slices.Clone(r.heeded(override(inherited, o.properties))), Property.empty)
			class := o.roleOf()
			isThing := class == "thing" && isLua(valueOf(properties, "script")) && !r.options.Format1 // without a script it is the game's own
			if r.ignored(o.label, t.label) || r.ignored(l.labels...) {
				continue
			}
			if len(properties) > 0 && class != "npc" && class != "route" && !isThing && o.shape != "text" {
				m.addPatch(shape.area(o), shape.points, properties)
			}
			switch {
			case class == "npc" && valueOf(properties, "script") == "": // many games have a class of that name
			case class == "npc" && !isLua(valueOf(properties, "script")):
				r.warnf(o.pos, "this NPC is left out, since its script %q is not a .lua file; if it is the game's own, give the scene map: { ignore: [script] }",
					valueOf(properties, "script"))
			case o.isTarget() || isThing:
				o.hidden = o.hidden || isThing // a thing may move or go, so it is no part of the art
				targets[o.id] = Property{Type: Reference, Object: len(m.Objects)}
				m.Objects = append(m.Objects, Object{
					Pos: o.pos, Class: class, Name: o.name, Area: shape.area(o), Points: shape.points, Tile: o.tile.set != nil, Properties: properties,
				})
			case o.shape != "text":
				base := Obstacle{Pos: o.pos, Properties: properties, InArt: o.role == "", outline: shape, Named: class == "obstacle"}
				m.Obstacles = append(m.Obstacles, r.obstaclesOf(o, l, inherited, base, place)...)
			}
		}
	}
	for i, o := range m.Objects {
		m.Objects[i].Properties = r.resolve(o.Properties, targets, o.Class == "npc" || o.Class == "thing")
	}
	for i, o := range m.Obstacles {
		m.Obstacles[i].Properties = r.resolve(o.Properties, targets, false)
	}
}

// addPatch adds an area or, if that is nil, a point. It passes over a line.
func (m *Map) addPatch(area geom.Shape, points []geom.Vec, properties []Property) {
	if area == nil && len(points) == 1 {
		area = geom.Circle{Center: points[0]}
	}
	if area != nil {
		m.Patches = append(m.Patches, Patch{area, properties})
	}
}

func isLua(file string) bool { return strings.EqualFold(path.Ext(file), ".lua") }

// resolve returns properties in their final form. A reference to an object that the scene has no name for becomes its point.
func (r *reader) resolve(properties []Property, targets map[string]Property, warn bool) []Property {
	var resolved []Property
	for _, p := range properties {
		if p.empty() && (p.Name != "" || p.Type != Text) { // an empty string keeps its place in a list
			continue
		}
		if p.Type == Color && len(p.Value) == len("#AARRGGBB") {
			p.Value = "#" + p.Value[3:]
		}
		if p.Type == Reference {
			target, found := targets[p.Value]
			if !found {
				if warn {
					r.warnf(p.Pos, "%s is left out, since it refers to an object that is not on this map", cmp.Or(p.Name, "an item"))
				}
				continue
			}
			p.Type, p.Value, p.Object, p.Point = target.Type, "", target.Object, target.Point
		}
		p.Items = r.resolve(p.Items, targets, warn)
		resolved = append(resolved, p)
	}
	return resolved
}

// obstaclesOf returns the obstacles that an object makes, if any: base, or copies of it with the shapes of the object's tile.
func (r *reader) obstaclesOf(o *object, l *layer, inherited []Property, base Obstacle, place func(geom.Vec) geom.Vec) []Obstacle {
	wrong := r.warnf
	if base.Named {
		wrong = r.errorf
	}
	// An object's own properties go before the scene's terrain for its class. One that is left empty hides what it would inherit.
	own := label{kind: "object", name: o.name, properties: o.properties}
	classed := label{kind: "object", classes: o.classes, properties: slices.DeleteFunc(slices.Clone(inherited), func(p Property) bool {
		return slices.ContainsFunc(o.properties, func(q Property) bool { return q.Name == p.Name && q.empty() })
	})}
	ranks := [][]label{{own}, append([]label{classed}, o.tile.labels()[1:]...), l.labels}
	m := r.meaningOf(wrong, ranks...)
	if base.Named && (!m.decided() || m.shapesFirst) {
		m.Blocked, m.mark, m.shapesFirst = true, Mark{"class", "obstacle"}, true
	}
	if !base.Named && !m.Blocked && m.Key == "" && m.Cost > 0 {
		r.warnOfPrice(o, flatten(base.Properties))
	}
	if !m.decided() && m.Opacity == nav.Opaque {
		m.Cost = 1
	}
	base.Terrain = Terrain{Blocked: m.Blocked, Cost: m.Cost, Opacity: m.Opacity}
	if listed := r.byKey[m.Key]; !r.options.Format1 {
		base.Terrain.Name, base.Terrain.Speed, base.Terrain.Color = cmp.Or(listed.Name, listed.Key), listed.Speed, listed.Color
	}
	shapes, mark := r.wallShapes(o.tile.details(), m)
	if len(shapes) == 0 || !m.Blocked && r.deniesWall(o.properties) {
		if m.Blocked {
			r.noteWall(m.mark)
		} else if m.Cost == 0 {
			return nil
		}
		return base.parts(o)
	}
	r.noteWall(mark)
	var obstacles []Obstacle
	drawn := o.drawn()
	for i, shape := range r.outlines(shapes, func(p geom.Vec) geom.Vec { return place(o.inLayer(drawn.apply(p))) }) {
		base.Terrain.Blocked, base.outline = true, shape
		obstacles = append(obstacles, base.parts(shapes[i])...)
	}
	return obstacles
}

// warnOfPrice warns of an object that is ground only because it has a cost, which games also use for prices.
func (r *reader) warnOfPrice(o *object, properties []Property) {
	what, cost := cmp.Or(o.class(), o.name), valueOf(properties, "cost")
	if what == "" || cost == "" || valueOf(properties, "blocked") != "" || r.priced[what] {
		return
	}
	r.priced[what] = true
	r.warnf(o.pos, "%s is taken for ground that costs %.20s to cross, since it has a cost; if that is a price, give the scene map: { ignore: [%s] }, "+
		"and if it is ground, set its blocked to false", strconv.Quote(cmp.Or(o.name, what)), cost, strconv.Quote(what))
}

// parts returns the obstacle with its Shape, or for a line one for each segment.
func (o Obstacle) parts(of *object) []Obstacle {
	const thin = 0.05
	points := o.outline.points
	if o.Shape = o.outline.area(of); len(points) == 1 {
		o.Shape = geom.Circle{Center: points[0], Radius: thin}
	}
	if o.Shape != nil {
		return []Obstacle{o}
	}
	var segments []Obstacle
	for i, to := range points[1:] {
		if from := points[i]; from != to {
			side := to.Sub(from).Unit().Perp().Scale(thin)
			o.Shape, o.outline = geom.Polygon{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}, outline{points: []geom.Vec{from, to}}
			segments = append(segments, o)
		}
	}
	return segments
}

// enclose sets the bounds of an infinite map: round its tiles, and whatever of the scene's would otherwise lie outside.
func (r *reader) enclose(m *Map) {
	var used image.Rectangle
	add := func(tile image.Point) {
		if !tile.In(used) {
			used = used.Union(image.Rectangle{tile, tile.Add(image.Pt(1, 1))})
		}
	}
	for _, l := range r.layers {
		shift := round(r.inTiles(l.offset))
		if r.options.Format1 {
			shift = image.Point{}
		}
		for i := range l.chunks {
			for tile := range l.chunks[i].tiles {
				add(tile.Add(shift))
			}
		}
	}
	if used.Empty() {
		used = r.bounds
	}
	if r.bounds = used; r.options.Format1 {
		return
	}
	tiles := geom.Rect{Min: vec(used.Min), Max: vec(used.Max)}
	addAll := func(box geom.Rect) {
		add(image.Pt(floor(box.Min.X), floor(box.Min.Y)))
		add(image.Pt(floor(max(box.Max.X-nudge, box.Min.X)), floor(max(box.Max.Y-nudge, box.Min.Y))))
	}
	for _, o := range m.Objects {
		if box := geom.Polygon(o.Points).Bounds(); !tiles.Contains(box.Center()) || o.Class == "route" && (!tiles.Contains(box.Min) || !tiles.Contains(box.Max)) {
			addAll(box)
		}
	}
	for _, o := range m.Obstacles {
		if box := o.Shape.Bounds(); o.Named && !box.Grow(-nudge).Contains(tiles.Clamp(box.Center())) {
			addAll(box)
		}
	}
	r.bounds = used
}

// shift moves the map's objects, obstacles and patches.
func (m *Map) shift(by geom.Vec) {
	if by == (geom.Vec{}) {
		return
	}
	move := func(p geom.Vec) geom.Vec { return p.Add(by) }
	var moveProperties func([]Property)
	moveProperties = func(properties []Property) {
		for i, p := range properties {
			if moveProperties(p.Items); p.Type == Point {
				properties[i].Point = move(p.Point)
			}
		}
	}
	for i, o := range m.Objects {
		m.Objects[i].Area, m.Objects[i].Points = Transform(o.Area, 1, by), outline{points: o.Points}.moved(move).points
		moveProperties(o.Properties)
	}
	for i, o := range m.Obstacles {
		m.Obstacles[i].Shape, m.Obstacles[i].outline = Transform(o.Shape, 1, by), o.outline.moved(move)
	}
	for i, p := range m.Patches {
		m.Patches[i].Shape = Transform(p.Shape, 1, by)
	}
}

// Transform returns an object's or obstacle's shape scaled, and then moved.
func Transform(shape geom.Shape, scale float64, by geom.Vec) geom.Shape {
	move := func(p geom.Vec) geom.Vec { return p.Scale(scale).Add(by) }
	switch shape := shape.(type) {
	case geom.Circle:
		return geom.Circle{Center: move(shape.Center), Radius: shape.Radius * scale}
	case geom.Rect:
		return geom.Rect{Min: move(shape.Min), Max: move(shape.Max)}
	case geom.Polygon:
		return geom.Polygon(outline{points: shape}.moved(move).points)
	}
	return nil
}
