package compile

import (
	"image/color"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
	"github.com/terrarium/terrarium/view/draw"
)

var edges = map[scene.Edges]space.Edges{scene.Wall: space.Wall, scene.Wrap: space.Wrap, scene.Open: space.Open}

// layOut copies into the model all of the scene that needs no script.
func (c *compiler) layOut() {
	w, s := c.model, c.scene
	w.Space, w.Rate, w.Day, w.StartHour = space.World{Size: s.Size, Edges: edges[s.Edges]}, s.Rate, s.Day, s.Hour
	l := s.Limits
	w.Limits = model.Limits{
		NPCs: l.NPCs, Things: l.Things, Births: min(l.Births, int(ecs.Shared)-2), Messages: l.Messages, Spawns: l.Spawns, Turnover: l.Turnover,
		PathWork: l.PathWork, Join: l.Join, Plan: l.Plan, Stored: l.Stored, Around: l.Around,
	}
	if c.problems.Err() == nil && s.Map == nil { // with a map, a graph's nodes are only places
		var err error
		w.Graph, err = s.NavGraph()
		c.problems.Add(problem.Pos{File: s.File}, err)
	}
	for i, p := range s.Places {
		w.Places = append(w.Places, c.place(p))
		w.Names[p.Name] = expr.RefOf(expr.Place, i)
	}
	w.PlaceHolders = make([]ecs.ID, len(w.Places))
	c.groupPlaces()
	for i, r := range s.Routes {
		w.Routes = append(w.Routes, &model.Route{
			Name: r.Name, Points: r.Points, Loop: r.Loop, Radius: r.Radius, Lane: steer.NewRoute(r.Points, r.Loop, r.Radius),
		})
		w.Names[r.Name] = expr.RefOf(expr.Route, i)
	}
	id := ecs.ID(1)
	for _, e := range s.NPCs {
		if e.First == 0 && e.Count == 1 {
			c.npcs[e.Name] = namedNPC{id, e.Kind, tagNames(e.Tags)}
		}
		id += ecs.ID(e.Count)
	}
}

func (c *compiler) place(p scene.Place) ecs.Place {
	place := ecs.Place{
		Name: p.Name, Kind: p.Kind, Center: p.Center(), Bounds: p.Area.Bounds(), Capacity: p.Capacity, Node: p.Node,
		Shape: p.Shape, Color: packed(p.Color),
	}
	if circle, ok := p.Area.(geom.Circle); ok {
		place.Radius = circle.Radius
	}
	return place
}

func packed(c color.NRGBA) draw.Color {
	return draw.Color(c.R)<<24 | draw.Color(c.G)<<16 | draw.Color(c.B)<<8 | draw.Color(c.A)
}

// addGroup adds a group, and returns it as expressions know it.
func (c *compiler) addGroup(g *model.Group) expr.Value {
	c.model.Groups = append(c.model.Groups, g)
	c.addQuery(g)
	return expr.RefOf(expr.Group, len(c.model.Groups)-1)
}

// groupPlaces makes a group of each kind of place. A place that is named after its kind gives way to the kind.
func (c *compiler) groupPlaces() {
	w := c.model
	for i, p := range w.Places {
		if p.Kind == "" {
			continue
		}
		if w.Names[p.Kind].Type() != expr.Group {
			w.Names[p.Kind] = c.addGroup(&model.Group{Name: p.Kind, PlaceKinds: []string{p.Kind}})
		}
		g := w.Groups[w.Names[p.Kind].Index()]
		g.Places = append(g.Places, i)
	}
}
