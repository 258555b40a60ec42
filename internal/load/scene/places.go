package scene

import (
	"maps"
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

func (l *loader) readPlace(n *node) {
	what := "the place " + strconv.Quote(n.key)
	if n.kind == list {
		l.errorf(n.pos, "%s is written { at: [x, y] } or { rect: [x, y, width, height] }", what)
		l.areas[n.key] = nil
		return
	}
	f, ok := l.fields(n, placeKeys)
	p := Place{
		Pos: n.keyPos, Name: n.key,
		Kind:     l.text(f.get("kind"), "kind"),
		Capacity: l.whole(f.get("capacity"), "capacity", 0, maxCapacity, 1),
		Values:   l.placeValues(f.get("values")),
		Tags:     l.tags(f.get("tags")),
		Shape:    l.shape(f.get("shape")),
		Color:    l.color(f.get("color")),
	}
	switch at, rect := f.get("at"), f.get("rect"); {
	case !ok:
	case at != nil && rect == nil:
		circle := geom.Circle{Radius: l.positive(f.get("radius"), "radius", 1)}
		circle.Center, ok = l.point(at, "at")
		p.Area = circle
	case at == nil && rect != nil && f.get("radius") == nil:
		p.Area, ok = l.rect(rect, "rect")
	default:
		l.errorf(n.keyPos, "%s needs either at: [x, y], with a radius if you like, or rect: [x, y, width, height]", what)
		ok = false
	}
	if !ok {
		l.areas[n.key] = nil
		return
	}
	l.addPlace(p)
}

// maxCapacity is the most room that a place or NPC can have for claims.
const maxCapacity = 1_000_000_000

func (l *loader) shape(n *node) string {
	if n != nil && n.kind == scalar && draw.FindFigure(n.text) != nil {
		return n.text
	}
	return l.choice(n, "shape", draw.FigureNames())
}

func (l *loader) addPlace(p Place) {
	l.onMap(p.Center(), p.Pos, "the place "+strconv.Quote(p.Name)+" at")
	if p.Kind != "" {
		l.declare(p.Kind, placeKind, p.Pos)
	}
	if l.declareMember(p.Name, p.Kind, placeName, p.Pos) {
		l.Places = append(l.Places, p)
		l.areas[p.Name] = &p
	}
}

// place looks up the place that n names. It returns nil if there is none.
func (l *loader) place(n *node) *Place {
	name := l.text(n, "a place's name")
	p, ok := l.areas[name]
	switch {
	case ok || name == "" || !l.sized && l.Map == nil: // a map that failed may have had it
	case l.errors >= maxProblems:
		l.errors++
	case len(l.areas) == 0:
		l.errorf(n.pos, "unknown place %q; list it under places, or write a point as [x, y]", name)
	default:
		l.errorf(n.pos, "unknown place %q%s", name, l.suggest(name, slices.Collect(maps.Keys(l.areas))))
	}
	return p
}

func (l *loader) readRoute(n *node) {
	what := "the route " + strconv.Quote(n.key)
	if n.kind == list {
		l.errorf(n.pos, "%s is written { points: [[x, y], [x, y]] }", what)
		return
	}
	f, ok := l.fields(n, routeKeys)
	route := Route{Pos: n.keyPos, Name: n.key, Loop: l.boolean(f.get("loop"), "loop"), Radius: l.positive(f.get("radius"), "radius", 1)}
	points := f.get("points")
	if points == nil {
		if ok {
			l.errorf(n.keyPos, "%s needs points, as in points: [[0, 0], [4, 3]]", what)
		}
		return
	}
	if route.Points, ok = l.points(points, "points", 2); !ok {
		return
	}
	for i, p := range route.Points {
		l.onMap(p, points.items[i].pos, "the point")
	}
	if l.declare(route.Name, routeName, route.Pos) {
		l.Routes = append(l.Routes, route)
	}
}

func (l *loader) readGraph(n *node) {
	f, ok := l.fields(n, graphKeys)
	if n == nil || !ok {
		return
	}
	g := &Graph{Pos: n.keyPos}
	index := map[string]int{}
	var names []string
	for _, entry := range l.entries(f.get("nodes"), "nodes") {
		at, _ := l.point(entry, "the node "+strconv.Quote(entry.key))
		index[entry.key], names = len(g.Nodes), append(names, entry.key)
		g.Nodes = append(g.Nodes, Node{entry.keyPos, entry.key, at})
		l.addPlace(Place{Pos: entry.keyPos, Name: entry.key, Area: geom.Circle{Center: at, Radius: 1}, Capacity: 1, Node: true})
	}
	if len(g.Nodes) == 0 {
		l.errorf(n.keyPos, "the graph needs nodes, as in nodes: { A: [2, 5], B: [4, 5] }")
		return
	}
	end := func(n *node) int {
		name := l.text(n, "a node's name")
		i, ok := index[name]
		if !ok && name != "" {
			l.errorf(n.pos, "unknown node %q%s", name, l.suggest(name, names))
		}
		return i
	}
	for _, key := range []string{"links", "one_way"} {
		for _, item := range l.list(f.get(key), key) {
			before := l.errors
			parts, ok := l.tuple(item, "a link", "[from, to] or [from, to, cost]", 2, 3)
			if !ok {
				continue
			}
			link := Link{Pos: item.pos, From: end(parts[0]), To: end(parts[1]), OneWay: key == "one_way"}
			link.Cost = g.Nodes[link.From].At.Dist(g.Nodes[link.To].At)
			if len(parts) == 3 {
				link.Cost = l.positive(parts[2], "cost", 1)
			}
			switch {
			case l.errors > before:
			case link.From == link.To:
				l.errorf(item.pos, "this link leads from %q to itself", names[link.From])
			case link.Cost == 0:
				l.errorf(item.pos, "this link has no length, since its nodes are on one point; give it a cost above 0")
			default:
				g.Links = append(g.Links, link)
			}
		}
	}
	l.Graph = g
}
