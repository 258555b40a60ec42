package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/nav"
)

// WallTerrain is the plain wall that every grid has, to paint with.
var WallTerrain = nav.Terrain{Name: "wall", Cost: 1, Speed: 1, Blocked: true}

// NavGrid builds a fresh grid from the map and the obstacles, or returns nil if the scene has no use for one.
//
// The grid's obstacle i is s.Obstacles[i]. Each starts switched on, and is Switchable if it has a When. Two have the same terrain
// only if they have the same OpenTo. The palette starts with s.Map.Terrains, in order, or without a map with open ground.
func (s *Scene) NavGrid() (*nav.Grid, error) {
	if s.Map == nil && !s.Grid && len(s.Obstacles)+len(s.Ground) == 0 {
		return nil, nil
	}
	return s.NavGridWith(nil)
}

// NavGridWith is [Scene.NavGrid] for a scene that must have a grid. The palette ends with the given terrains.
func (s *Scene) NavGridWith(terrains []nav.Terrain) (*nav.Grid, error) {
	if excess := s.gridExcess(); excess != "" {
		return nil, problem.Pos{File: s.File}.Errorf("things that block, and painting, need %s", excess)
	}
	options := nav.GridOptions{CellSize: s.Cell, OpenEdges: s.Edges != Wall}
	if s.Map == nil {
		width, height := s.gridSize()
		options.Width, options.Height = int(width), int(height)
		options.Palette = []nav.Terrain{{Name: nav.OpenGround, Cost: 1, Speed: 1}}
	} else {
		options.Width, options.Height, options.Cells = s.Map.Width, s.Map.Height, s.Map.Cells
		for _, t := range s.Map.Terrains {
			options.Palette = append(options.Palette, nav.Terrain{
				Name: t.Name, Color: hex(t.Color), Cost: t.Cost, Speed: t.Speed, Blocked: t.Blocked, Opacity: t.Opacity,
			})
		}
	}
	type sort struct {
		terrain nav.Terrain
		openTo  string
	}
	added := map[sort]int{}
	for _, o := range s.Obstacles {
		t := nav.Terrain{Name: o.Terrain, Color: hex(o.Color), Cost: cmp.Or(o.Cost, 1), Speed: cmp.Or(o.Speed, 1), Blocked: o.Cost == 0, Opacity: o.Opacity}
		key := sort{terrain: t}
		for _, name := range o.OpenTo {
			key.openTo += strconv.Quote(name.Name)
		}
		if _, ok := added[key]; !ok {
			added[key], t.Name = len(options.Palette), o.terrainName()
			options.Palette = append(options.Palette, t)
		}
		shape := o.Shape
		if o.Cells != nil {
			shape = o.Cells
		}
		options.Obstacles = append(options.Obstacles, nav.Obstacle{Shape: shape, Terrain: added[key], Switchable: o.When != nil})
	}
	if !slices.ContainsFunc(options.Palette, func(t nav.Terrain) bool { return t.Name == WallTerrain.Name && t.Blocked && t.StopsSight() }) {
		options.Palette = append(options.Palette, WallTerrain)
	}
	options.Palette = append(options.Palette, terrains...)
	grid, err := nav.NewGrid(options)
	if err != nil {
		return nil, problem.Pos{File: s.File}.Errorf("%v", err)
	}
	return grid, nil
}

// terrainName returns the name of the obstacle's terrain in the grid.
func (o *Obstacle) terrainName() string {
	if o.Cost == 0 {
		return cmp.Or(o.Terrain, WallTerrain.Name)
	}
	return cmp.Or(o.Terrain, "obstacle")
}

// hex returns a colour as draw.ParseColor reads it, or "" for none.
func hex(c color.NRGBA) string {
	if c == (color.NRGBA{}) {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// NavGraph builds the waypoint graph, with its nodes in the order of s.Graph.Nodes, or returns nil if the scene has none.
func (s *Scene) NavGraph() (*nav.Graph, error) {
	if s.Graph == nil {
		return nil, nil
	}
	var nodes []nav.Node
	for _, n := range s.Graph.Nodes {
		nodes = append(nodes, nav.Node{Name: n.Name, At: n.At})
	}
	var links []nav.Link
	for _, link := range s.Graph.Links {
		links = append(links, nav.Link{From: link.From, To: link.To, Cost: link.Cost, OneWay: link.OneWay})
	}
	graph, err := nav.NewGraph(nodes, links)
	if err != nil {
		return nil, s.Graph.Pos.Errorf("%v", err)
	}
	return graph, nil
}
